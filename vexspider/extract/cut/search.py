"""Finding the cut that gives the examples' values and reads the rest of their column best."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, product
from statistics import fmean
from typing import NamedTuple

from vexspider.extract.cut.asides import without_notes
from vexspider.extract.cut.margins import USUAL, is_in_a_run
from vexspider.extract.cut.spans import (
    BRACKETS,
    JOINT,
    LINE,
    RANGED,
    SEPARATORS,
    Span,
    Text,
    occurrences,
    span_of,
    splits_word,
    value_spans,
)
from vexspider.page.labels import COLONS, is_a_label
from vexspider.page.values import AMOUNT, IDENTIFIER, KINDS, LONGEST_TYPED, THOUSANDS, kind_of, shape_likeness, shape_of
from vexspider.wrapper.cut import Cut, Mark

SAMPLE = 40  # texts of the column that a cut is tried on
LESSONS = 4  # taught values that a column's are compared with
LONGEST_TEXT = 300  # characters that are looked at on either side of a value, and of the value itself
MARK_PARTS = 4  # the longest mark, in words and signs
COUNTED = 0.1  # the doubt of a cut that counts words
NO_VALUE = 0.45  # a cut that gives nothing is better than one whose value fits worse than this
NO_TAIL = 0.55  # the fit of a text that ends with its value, where the example's went on
NAMED = 0.7  # the least fit of all that follows the example's label: a size may be "36", or "S / M"
_PART = re.compile(r"[A-Za-zÀ-ɏЀ-ӿ]+|\d+|\S")
_NEXT_WORD = re.compile(r"[^\w\s] ?[^\W\d]{3,}")
_UNIT = re.compile(r" ([^\W\d]{3,}?)s?\b")
COUNT = rf"({THOUSANDS}|\d[\d.,]*[kKM]?) "
_CODE = re.compile(r"[A-Z]+(?![a-z])")
_SIGNS = re.compile(r"\W{0,2}")
IDENTIFIERS = rf"(?>{IDENTIFIER})(?:(?:{JOINT.pattern})(?>{IDENTIFIER})){{0,20}}"  # bounded, to search in linear time
_SPACED_CODE = re.compile(rf"(?=.*\d)(?:[A-Z]{{1,4}}|{IDENTIFIER})(?: (?:[A-Z]{{1,4}}|{IDENTIFIER})){{1,3}}")
_CODES = Cut(pattern=IDENTIFIER, runs=True)


class Taught(NamedTuple):
    """An example's value within the text of its piece."""

    text: Text
    span: Span

    @property
    def parts(self) -> tuple[str, str, str]:
        return _parts(self.text, self.span)

    @classmethod
    def of(cls, before: str, value: str, after: str) -> "Taught":
        return cls(Text(before + value + after), (len(before), len(before) + len(value)))

    def without(self, steps: Container[str]) -> "Taught":
        """As if the text had no such elements beside the value."""
        string, (start, end) = self.text.string, self.span
        gone: set[int] = set()
        for step, begin, stop in self.text.elements:
            if step in steps and stop <= start:
                gone.update(range(begin, stop + (string[stop] == " ")))
            elif step in steps and end <= begin:
                gone.update(range(begin - (string[begin - 1] == " "), stop))
        if not gone:
            return self
        at = list(accumulate((offset not in gone for offset in range(len(string))), initial=0))
        elements = [(step, at[begin], at[stop]) for step, begin, stop in self.text.elements if at[begin] < at[stop]]
        rest = "".join(character for offset, character in enumerate(string) if offset not in gone)
        return Taught(Text(rest, elements), (at[start], at[end]))

    def is_given_by(self, cut: Cut) -> bool:
        span = span_of(self.text, cut)
        return span is not None and _parts(self.text, span)[1].strip(SEPARATORS) == self.parts[1].strip(SEPARATORS)


class Ranked(NamedTuple):
    merit: float
    cut: Cut


def _parts(text: Text, span: Span) -> tuple[str, str, str]:
    return text.string[: span[0]], text.string[span[0] : span[1]], text.string[span[1] :]


def _trimmed(lesson: Taught) -> Taught:
    """A separator that was typed at an edge of the value is no part of it, where text goes on beyond that."""
    (before, value, after), (start, end), signs = lesson.parts, lesson.span, SEPARATORS.removesuffix("/")
    start += len(value) - len(value.lstrip(signs)) if before else 0
    end -= len(value) - len(value.rstrip(signs)) if after else 0
    return lesson._replace(span=(start, end)) if start < end else lesson


def find_cut(taught: Sequence[Taught], column: Sequence[Text], base: Cut) -> Cut:
    return find_cuts(taught, column, base)[0].cut


def find_cuts(taught: Sequence[Taught], column: Sequence[Text], base: Cut) -> list[Ranked]:
    """The cuts that give the most taught values back, the best first. `base` has the parts that are set."""
    column, taught = _varied(column), list(map(_trimmed, taught))
    if all(lesson.span == (0, len(lesson.text.string)) for lesson in taught):
        whole = base.model_copy(update={"drop": sorted({*base.drop, *_badges(taught, column)})})
        are_dates = all(kind_of(lesson.text.string) == "date" for lesson in taught)
        return [Ranked(1.0, without_notes([text.string for text in column], whole) if are_dates else whole)]
    sources = [lesson for lesson in taught if lesson.span != (0, len(lesson.text.string))]
    cuts = [entry for lesson in (*sources[:1], *sources[1:][-2:]) for entry in _candidates(lesson, base)]
    given = [sum(lesson.is_given_by(cut) for lesson in taught) for cut, _ in cuts]
    most = max(given)
    fits: dict[tuple[int, Span | None], float] = {}
    ranked = [
        Ranked(prior + _merit(cut, taught[-LESSONS:], column, fits), cut)
        for (cut, prior), count in zip(cuts, given, strict=True)
        if count == most
    ]
    ranked.sort(key=lambda entry: -entry.merit)
    ranked[0] = ranked[0]._replace(cut=_guarded(ranked[0].cut, taught, column))
    return ranked


def _varied(column: Sequence[Text]) -> list[Text]:
    """A sample in which the odd texts, which tell cuts apart, are not lost among the usual ones."""
    by_signs = {re.sub(r"[\w\s]", "", text.string[:LONGEST_TEXT]): text for text in column}
    usual = list(column[:: len(column) // SAMPLE + 1])
    odd = [text for text in by_signs.values() if text not in usual]
    return usual + odd[:: len(odd) * 2 // SAMPLE + 1]


def _guarded(cut: Cut, taught: Sequence[Taught], column: Sequence[Text]) -> Cut:
    """A value may come to hold the bare sign that ends it. So what usually goes with that sign is looked for first."""
    fits: dict[tuple[int, Span | None], float] = {}
    for side in ("after", "before"):
        if not (mark := getattr(cut, side)) or not mark.text or any(map(str.isalnum, mark.text)):
            continue
        start = side == "after"
        lesson = max(taught, key=lambda each: bool(each.parts[0 if start else 2]))
        for longer, _ in _marks(lesson, start=start):
            is_worded = longer.pattern or longer.kind or any(map(str.isalnum, longer.text or ""))
            if not is_worded or longer.nth != 1 or longer.required != mark.required:
                continue
            guarded = cut.model_copy(update={side: longer.model_copy(update={"otherwise": mark})})
            # One text alone cannot show that a word is the template's, yet a value seldom starts in lower case.
            least = 1 if (longer.text or "").islower() and len(column) == 1 else max(USUAL * len(column), 2)
            is_usual = sum(bool(occurrences(text, longer)) for text in column) >= least
            is_no_worse = is_usual and _merit(guarded, taught, column, fits) >= _merit(cut, taught, column, fits)
            if is_no_worse and all(lesson.is_given_by(guarded) == lesson.is_given_by(cut) for lesson in taught):
                cut = guarded
                break
    return cut


def _badges(taught: Sequence[Taught], column: Sequence[Text]) -> list[str]:
    """Named elements and links that the examples lack, and that only ever put a stock phrase at the edge of a value."""
    phrases: dict[str, Counter[str]] = {}
    inner = {step for lesson in taught for step, _, _ in lesson.text.elements}
    for text in column:
        for step, start, end in text.elements:
            phrases.setdefault(step, Counter())[text.string[start:end]] += 1
            if start and end < len(text.string):
                inner.add(step)
    values = " ".join(lesson.text.string for lesson in taught).casefold()
    return sorted(
        step
        for step, seen in phrases.items()
        if ("." in step or (step == "a" and len(seen) == 1 < seen.total()))
        and step not in inner
        and len(seen) <= 3
        and all(len(phrase) < 30 and phrase.casefold() not in values for phrase in seen)
        and not any(map(str.isdigit, "".join(seen)))
    )


def _candidates(lesson: Taught, base: Cut) -> Iterator[tuple[Cut, float]]:
    """Cuts that may give the lesson's value, each with a small prior that settles what the column leaves open."""
    before, value, after = lesson.parts
    starts = list(_marks(lesson, start=True)) if before else [(None, 0.0)]
    ends = list(_marks(lesson, start=False)) if after else [(None, 0.0)]
    for (first, first_prior), (last, last_prior) in product(starts, ends):
        yield base.model_copy(update={"after": first, "before": last}), first_prior + last_prior
    for shape, prior in _shapes(*lesson.parts):
        runs = not is_in_a_run(lesson.text, lesson.span, Cut().model_copy(update=shape))
        for first, first_prior in [(None, 0.0), *(entry for entry in starts if entry[0] and entry[0].required)]:
            cut = base.model_copy(update={**shape, "after": first, "runs": runs})
            origin = (span_of(lesson.text, base.model_copy(update={"after": first})) or (0, 0))[0]
            found = value_spans(lesson.text.string, cut, origin)
            if lesson.span in found:
                nth = found.index(lesson.span) + 1
                label = 0.01 if first and (first.text or "").rstrip().endswith(COLONS) else -0.01 * bool(first)
                yield cut.model_copy(update={"nth": nth}), prior + first_prior + label - 0.02 * (nth - 1)
                if not first and not after and cut.pattern == IDENTIFIER:
                    yield cut.model_copy(update={"nth": -1}), prior - 0.01
    if len(value) > LONGEST_TEXT and starts and ends:
        return
    # Where nothing else fits, the value is the nth run of characters of its own classes.
    loose = base.model_copy(update={"pattern": _loose_pattern(value)})
    found = value_spans(lesson.text.string, loose)
    yield loose.model_copy(update={"nth": found.index(lesson.span) + 1 if lesson.span in found else 1}), -0.3


def _shapes(before: str, value: str, after: str) -> Iterator[tuple[dict[str, str], float]]:
    if is_amount := _is_amount(before, value, after):
        yield {"pattern": AMOUNT}, -0.01
    if kind_of(value) == "number" and (unit := _UNIT.match(after)) and unit[1].islower():
        yield {"pattern": COUNT + unit[1]}, 0.03  # what it counts tells it from the text's other numbers
    for kind, pattern in KINDS.items():
        if pattern.fullmatch(value):
            yield {"kind": kind}, 0.02 if kind != "number" else -0.02
            if kind != "number":
                return
            break
    code = JOINT.split(value)[0] if _are_codes(value) else value
    if not is_amount and any(map(str.isdigit, code)) and len(code) < 40 and len(code.split()) <= MARK_PARTS:
        yield {"pattern": IDENTIFIER}, -0.01
        yield {"pattern": _loose_pattern(code)}, -0.04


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


def _marks(lesson: Taught, *, start: bool) -> Iterator[tuple[Mark, float]]:
    """The marks that stand right before the value, or right after it."""
    before, value, after = lesson.parts
    string, (begin, end) = lesson.text.string, lesson.span
    marks: list[tuple[Mark, float]] = []
    if start:
        edges = [part.start() for part in _PART.finditer(before)][::-1][:MARK_PARTS]
        texts = [before[edge - (before[edge - 1 : edge] == " ") * (not before[edge].isalpha()) :] for edge in edges]
        texts += [before[edges[0] :]] if edges else []
    else:
        edges = [part.end() for part in _PART.finditer(after)][:MARK_PARTS]
        texts = [after[: edge + (after[edge : edge + 1] == " ") * (not after[edge - 1].isalpha())] for edge in edges]
        texts += [after[: edges[0]]] if edges else []
    set_apart = {string[first:last] for step, first, last in lesson.text.elements if start and step != LINE}
    for text in dict.fromkeys(texts):
        words = len(re.findall(r"\w+", text))
        prior = -0.015 * words - 0.002 * (len(text.strip()) - text.count(" "))
        if any(map(str.isdigit, text)):
            pattern = re.sub(r"\d+", r"\\d+", re.escape(text).replace("\\ ", " "))
            patterns = dict.fromkeys([pattern, _CODE.sub("[A-Z]+", pattern)])
            marks += [(Mark(pattern=each), prior - 0.015) for each in patterns]
        else:
            is_label = is_a_label(text) or (words and text.strip() in set_apart)
            marks.append((Mark(text=text), 0.01 if is_label else prior))
    if (before[-1] if start else after[0]) == " ":
        marks.append((Mark(text=" "), -0.06))

    def adjoins(first: int, last: int) -> bool:
        between = string[last:begin] if start else string[end:first]
        return (last <= begin if start else first >= end) and not between.strip(SEPARATORS + "-")

    typed = [Mark(kind="date"), Mark(kind="price"), Mark(kind="time")]
    typed.append(Mark(pattern=f"^{IDENTIFIERS}" if start else f"{IDENTIFIERS}$"))
    adjoining = [mark for mark in typed if any(adjoins(*span) for span in occurrences(lesson.text, mark))]
    marks += [(mark, -0.01) for mark in adjoining]
    if not adjoining and any(adjoins(*span) for span in occurrences(lesson.text, Mark(pattern=IDENTIFIERS))):
        marks.append((Mark(pattern=IDENTIFIERS), -0.04))
    steps = [step for step, first, last in lesson.text.elements if adjoins(first, last)]
    marks += [(Mark(element=step), 0.015 if "." in step else 0.005) for step in steps]
    # Another record's words may hold the mark too, so it is counted from the side that has few.
    passed, left = (before, value + after) if start else (value, after)
    counts_from_the_end = sum(map(str.islower, passed)) > 2 * sum(map(str.islower, left))
    for mark, prior in marks:
        spans = occurrences(lesson.text, mark, 0 if start else begin + 1)
        nth = sum(stop <= begin for _, stop in spans) if start else 1 + sum(first < end for first, _ in spans)
        choices = {nth: -0.02 * (nth - 1) - COUNTED * (nth > 1 and mark.text == " ")}
        choices |= {-1: 0.003 if counts_from_the_end else -0.005} if nth == len(spans) else {}
        for choice, order_prior in choices.items():
            # A value with no start mark is usually absent; one with no end mark usually runs to the end.
            for required in (start, not start):
                usual = 0.0 if required == start else -0.004
                yield mark.model_copy(update={"nth": choice, "required": required}), prior + order_prior + usual


def _merit(
    cut: Cut, taught: Sequence[Taught], column: Sequence[Text], fits: dict[tuple[int, Span | None], float]
) -> float:
    """How much the column's values, and what the cut leaves on either side of them, resemble the examples'."""
    keys = [(index, span_of(text, cut)) for index, text in enumerate(column)]
    for index, span in keys:
        if (index, span) not in fits:
            fit = max(_fit(_parts(column[index], span), lesson.parts) for lesson in taught) if span else NO_VALUE
            fits[index, span] = fit
    merits = [fits[key] for key in keys]
    if cut.after and not cut.after.required:
        # A text that lacks the mark has the value only if the mark is a mere prefix that most lack, or by its kind.
        lacking = [index for index, text in enumerate(column) if not occurrences(text, cut.after)]
        before, value, _ = taught[0].parts
        is_named = "." in (cut.after.element or "")
        is_prefix = cut.after.element or len(before) <= len(cut.after.text or "")
        is_prefix = is_prefix and (is_named or 2 * len(lacking) > len(column))
        for index in lacking if kind_of(value) == "text" else ():
            found = _parts(column[index], keys[index][1] or (0, 0))[1]
            alone = 0.3 + 0.5 * _value_fit(found, value)
            merits[index] = alone if is_prefix and not before.rstrip().endswith((":", "(", "[")) else 0.0
    return fmean(merits or [0.0])


def _is_free_text(value: str) -> bool:
    return kind_of(value) == "text" and not _are_codes(value)


@lru_cache(maxsize=2**12)
def _are_codes(value: str) -> bool:
    """One or several, such as `25-cv-1733` or `2021 ND 45`."""
    return all(re.fullmatch(IDENTIFIER, part) or _SPACED_CODE.fullmatch(part) for part in JOINT.split(value))


def _value_fit(value: str, taught: str) -> float:
    if _are_codes(taught) and _are_codes(value):  # a record may have several numbers
        value, taught = (JOINT.split(text)[0] for text in (value, taught))
    fit = shape_likeness(value, taught)
    if _are_codes(taught) and not _are_codes(value) and any(map(_are_codes, JOINT.split(value))):
        fit /= 3  # it has taken in words from beside the code
    if kind_of(taught) != "text":
        fit = 1.0 if kind_of(value) == kind_of(taught) else fit / 3 if _is_free_text(value) else fit * 0.8
    return fit - 0.3 * _has_a_lone_bracket(value)


def _has_a_lone_bracket(value: str) -> bool:
    return any(value.count(a) != value.count(b) or value.find(b) < value.find(a) for a, b in BRACKETS.items())


def _splits_codes(before: str, value: str, after: str) -> bool:
    """True if a cut falls within a list of codes of one shape, as of a case that has several numbers."""
    string, start = before[-LONGEST_TYPED:] + value + after[:LONGEST_TYPED], len(before[-LONGEST_TYPED:])
    if not any(JOINT.search(string, max(edge - 2, 0), edge + 5) for edge in (start, start + len(value))):
        return False
    runs = value_spans(string, _CODES) if len(value) <= LONGEST_TEXT else []
    return any(first < edge < last for first, last in runs for edge in (start, start + len(value)))


def _fit(found: tuple[str, str, str], taught: tuple[str, str, str]) -> float:
    (before, value, after), (taught_before, taught_value, taught_after) = found, taught
    sides = [_side_fit(before[-60:][::-1], taught_before[-60:][::-1])] if taught_before else []
    sides += [_side_fit(after, taught_after) if after else NO_TAIL] if taught_after else []
    # The word that went on after the example's value has been taken into this one.
    if (word := _NEXT_WORD.match(taught_after)) and word[0] in value and word[0] not in taught_value:
        sides.append(0.0)
    if any(splits(*found) and not splits(*taught) for splits in (splits_word, _splits_codes)):
        sides.append(0.0)
    # Free text varies more in shape than what stands around it.
    own = 0.25 if _is_free_text(taught_value) else 0.6
    fit = own * _value_fit(value, taught_value) + (1 - own) * min(sides, default=1.0)
    is_named = before == taught_before and is_a_label(before) and not (after or taught_after)
    return max(fit, NAMED) if is_named and kind_of(taught_value) not in RANGED else fit


def _side_fit(found: str, taught: str) -> float:
    """Of two texts that were cut off, each read away from its value. The signs right at the cut say the most."""
    signs = [_SIGNS.match(text) for text in (found, taught)]
    is_same = all(signs) and len({sign[0] for sign in signs if sign}) == 1
    return (shape_likeness(found, taught) + is_same + (shape_of(found) == shape_of(taught))) / 3
