"""The cuts that may give a taught value, each with the features of its own parts."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import product

from vexspider.extract.cut.margins import is_in_a_run
from vexspider.extract.cut.spans import LINE, SEPARATORS, occurrences, span_of, value_spans
from vexspider.extract.cut.taught import LONGEST_TEXT, Taught, are_codes
from vexspider.extract.judge.model import Features
from vexspider.page.labels import is_a_label
from vexspider.page.values import AMOUNT, JOINT, KINDS, LONGEST_TYPED, kind_of
from vexspider.wrapper.cut import Cut, Mark

MARK_PARTS = 4  # the longest mark, in words and signs
FEW_LETTERS = 20  # so few beside a value may be the same in every record
SUFFIXES = r"(?:-[^\W_]+)*"  # that another record's code may have
_PART = re.compile(r"[A-Za-zÀ-ɏЀ-ӿ]+|\d+|\S")
_UNIT = re.compile(r" ([^\W\d]{3,}?)s?\b")
_WORD = re.compile(r"(?<![\w-])[^\W\d]++(?![\d:])")  # that is no label, and no part of a code
_SIGNS = re.compile(r"\W{0,4}")
_CODE = re.compile(r"[A-Z]+(?![a-z])")


def candidates(lesson: Taught, base: Cut) -> Iterator[tuple[Cut, list[Features]]]:
    """By marks, and by the value's own shape. `base` has the parts that are set."""
    before, _, after = lesson.parts
    no_mark: list[tuple[Mark | None, Features]] = [(None, {})]
    starts = [*marks(lesson, start=True)] if before else no_mark
    ends = [*marks(lesson, start=False)] if after else no_mark
    for (first, own), (last, other) in product(starts, ends):
        yield base.model_copy(update={"after": first, "before": last}), [own, other]
    for shape, name in _shapes(*lesson.parts):
        runs = not is_in_a_run(lesson.text, lesson.span, Cut().model_copy(update=shape))
        for first, own in [*no_mark, *(entry for entry in starts if entry[0] and entry[0].required)]:
            cut = base.model_copy(update={**shape, "after": first, "runs": runs})
            origin = (span_of(lesson.text, base.model_copy(update={"after": first})) or (0, 0))[0]
            if lesson.span in (found := value_spans(lesson.text.string, cut, origin)):
                nth = found.index(lesson.span) + 1
                features = {name: 1.0, "shape_after_mark": bool(first)}
                features["kind_after_label"] = own.get("label", 0.0) * (name == "kind")
                yield cut.model_copy(update={"nth": nth}), [own, features, {"shape_counted": nth - 1}]
                if not first and nth == len(found):
                    from_the_end = {"shape_last": 1.0, "shape_last_of_prose": _lean(before, after)}
                    yield cut.model_copy(update={"nth": -1}), [features, from_the_end]


def by_characters(lesson: Taught, base: Cut) -> Cut:
    """The value as the nth run of characters of its own classes, for where nothing else fits."""
    cut = base.model_copy(update={"pattern": _loose_pattern(lesson.parts[1])})
    found = value_spans(lesson.text.string, cut)
    return cut.model_copy(update={"nth": found.index(lesson.span) + 1 if lesson.span in found else 1})


def _shapes(before: str, value: str, after: str) -> Iterator[tuple[dict[str, str], str]]:
    """The keys of a cut, and the name of its feature."""
    if before.endswith("(") and after.startswith(")") and kind_of(value) in ("text", "number"):
        yield {"pattern": "(?&bracketed)"}, "bracketed"
    if is_amount := _is_amount(before, value, after):
        yield {"pattern": "(?&amount)"}, "amount"
    if kind_of(value) == "number" and (unit := _UNIT.match(after)) and unit[1].islower():
        yield {"pattern": f"((?&count)) {unit[1]}"}, "count"
    if kind := next((kind for kind, pattern in KINDS.items() if pattern.fullmatch(value)), None):
        yield {"kind": kind}, "number" if kind == "number" else "kind"
    code = JOINT.split(value)[0] if are_codes(value) else value
    is_short = len(code) < 40 and len(code.split()) <= MARK_PARTS
    if kind in (None, "number") and not is_amount and any(map(str.isdigit, code)) and is_short:
        yield {"pattern": "(?&code)"}, "identifier"
        yield {"pattern": _loose_pattern(code) + SUFFIXES * code[-1].isalnum()}, "loose_code"


def _is_amount(before: str, value: str, after: str) -> bool:
    """True for a price without its currency."""
    before = before[-LONGEST_TYPED:]
    prices = KINDS["price"].finditer(before + value + after[:LONGEST_TYPED]) if re.fullmatch(AMOUNT, value) else ()
    return any(price.start() <= len(before) and len(before + value) <= price.end() for price in prices)


def _loose_pattern(value: str) -> str:
    parts = re.findall(r"\d+(?:[.,]\d+)*|[^\W\d_]+|.", value)
    return "".join(
        r"\d+(?:[.,]\d+)*" if p[0].isdigit() else r"[^\W\d_]+" if p.isalpha() else re.escape(p) for p in parts
    )


def marks(lesson: Taught, *, start: bool) -> Iterator[tuple[Mark, Features]]:
    """The marks that stand right before the value, or right after it, counted from either side and required or not."""
    (before, value, after), (begin, end) = lesson.parts, lesson.span
    side, follows_a_prefix = "start" if start else "end", start and lesson.has_named_prefix
    lean = _lean(before, value + after) if start else _lean(value, after)
    for mark, own in [*_text_marks(lesson, start=start), *_other_marks(lesson, start=start)]:
        spans = occurrences(lesson.text, mark, 0 if start else begin + 1)
        nth = sum(stop <= begin for _, stop in spans) if start else 1 + sum(first < end for first, _ in spans)
        choices: dict[int, Features] = {nth: {"counted": nth - 1}}
        # No value holds its own label, or the element that ends it, so a second one is another value's.
        is_the_first = nth == 1 and ("label" in own or (mark.element and not start))
        if nth == len(spans) and not is_the_first:
            choices[-1] = {f"{side}_last": 1.0, "last_of_prose": lean}
        required = {f"{side}_required": 1.0, f"{side}_label_required": own.get("label", 0.0)}
        required["prefix_required"] = follows_a_prefix
        for choice, counted in choices.items():
            yield mark.model_copy(update={"nth": choice}), own | counted
            yield mark.model_copy(update={"nth": choice, "required": True}), own | counted | required


def _lean(before: str, after: str) -> float:
    """From -1 to 1, on which side the words are. Another record's may hold a mark too, which upsets a count."""
    passed, left = (len("".join(_WORD.findall(text))) for text in (before[-LONGEST_TEXT:], after[:LONGEST_TEXT]))
    return (passed - left) / (passed + left + FEW_LETTERS)


def _text_marks(lesson: Taught, *, start: bool) -> Iterator[tuple[Mark, Features]]:
    before, _, after = lesson.parts
    if start:
        edges = [part.start() for part in _PART.finditer(before)][::-1][:MARK_PARTS]
        texts = [before[edge - (before[edge - 1 : edge] == " ") * (not before[edge].isalpha()) :] for edge in edges]
        texts += [before[edges[0] :]] if edges else []
    else:
        edges = [part.end() for part in _PART.finditer(after)][:MARK_PARTS]
        texts = [after[: edge + (after[edge : edge + 1] == " ") * (not after[edge - 1].isalpha())] for edge in edges]
        texts += [after[: edges[0]]] if edges else []
    set_apart = {lesson.text.string[first:last] for step, first, last in lesson.text.elements if start and step != LINE}
    for text in dict.fromkeys(texts):
        words = re.findall(r"\w+", text)
        features: Features = {"signs": len(re.findall(r"[^\w ]", text)), "padded_sign": not words and text.count(" ")}
        if any(map(str.isdigit, text)):
            pattern = re.sub(r"\d+", r"\\d+", re.escape(text).replace("\\ ", " "))
            features |= {"numbered": 1.0, "words": len(words)}
            yield from ((Mark(pattern=own), features) for own in dict.fromkeys([pattern, _CODE.sub("[A-Z]+", pattern)]))
        elif is_a_label(text) or (words and text.strip() in set_apart):
            yield Mark(text=text), features | {"label": 1.0, "label_words": len(words) - 1}
        else:
            yield Mark(text=text), features | Counter("words" if word.islower() else "names" for word in words)
    if (before[-1] if start else after[0]) == " ":
        yield Mark(text=" "), {"space": 1.0}


def _other_marks(lesson: Taught, *, start: bool) -> Iterator[tuple[Mark, Features]]:
    """A value of some kind, codes, or an element."""

    def gaps(mark: Mark) -> list[str]:
        """What stands between the value and each of its occurrences on that side."""
        string, (begin, end) = lesson.text.string, lesson.span
        spans = ((last, begin) if start else (end, first) for first, last in occurrences(lesson.text, mark))
        return [string[first:last] for first, last in spans if first <= last]

    def adjoins(mark: Mark) -> bool:
        return any(not gap.strip(SEPARATORS + "-") for gap in gaps(mark))

    typed = [Mark(kind="date"), Mark(kind="price"), Mark(kind="time")]
    typed.append(Mark(pattern="^(?&codes)" if start else "(?&codes)$"))
    adjoining = list(filter(adjoins, typed))
    yield from ((mark, {"typed_mark" if mark.kind else "codes_at_edge": 1.0}) for mark in adjoining)
    if not adjoining and adjoins(codes := Mark(pattern="(?&codes)")):
        yield codes, {"codes": 1.0}
    for step in dict.fromkeys(step for step, _, _ in lesson.text.elements):
        if (gap := min(gaps(Mark(element=step)), key=len, default=None)) is not None and _SIGNS.fullmatch(gap):
            signs = "".join(sign for sign in gap if sign not in SEPARATORS)
            yield (
                Mark(element=step, signs=signs),
                {"signs": len(signs), "named_element" if "." in step else "element": 1.0},
            )
