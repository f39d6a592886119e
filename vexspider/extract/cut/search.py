"""Finding the cut that gives the examples' values and reads the rest of their column best."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from statistics import fmean
from typing import NamedTuple

from vexspider.extract.cut.spans import SEPARATORS, Span, Text, matches, occurrences, span_of
from vexspider.page.values import KINDS, kind_of, shape_likeness
from vexspider.wrapper.model import Cut, Mark

SAMPLE = 40  # texts of the column that a cut is tried on
MARK_PARTS = 4  # the longest mark, in words and signs
NO_VALUE = 0.45  # a cut that gives nothing is better than one whose value fits worse than this
NO_TAIL = 0.55  # the fit of a text that ends with its value, where the example's went on
_PART = re.compile(r"[A-Za-zÀ-ɏЀ-ӿ]+|\d+|\S")
_BRACKETS = ("()", "[]", "（）")


class Taught(NamedTuple):
    """An example's value within the text of its piece."""

    text: Text
    span: Span

    @property
    def parts(self) -> tuple[str, str, str]:
        return _parts(self.text, self.span)


def _parts(text: Text, span: Span) -> tuple[str, str, str]:
    return text.string[: span[0]], text.string[span[0] : span[1]], text.string[span[1] :]


def find_cut(taught: Sequence[Taught], column: Sequence[Text], base: Cut) -> Cut:
    """The best cut by `_merit`, of those that give the most taught values back. `base` has the parts that are set."""
    column = column[:: max(1, len(column) // SAMPLE)]
    if all(lesson.span == (0, len(lesson.text.string)) for lesson in taught):
        return base.model_copy(update={"drop": _badges(taught, column)})
    cuts = [(cut, prior) for lesson in taught for cut, prior in _candidates(lesson, base)]
    given = [sum(_gives(cut, lesson) for lesson in taught) for cut, _ in cuts]
    most = max(given)
    fitting = [entry for entry, count in zip(cuts, given, strict=True) if count == most]
    fits: dict[tuple[int, Span | None], float] = {}
    return max(fitting, key=lambda entry: entry[1] + _merit(entry[0], taught, column, fits))[0]


def _gives(cut: Cut, lesson: Taught) -> bool:
    span = span_of(lesson.text, cut)
    return bool(span) and _parts(lesson.text, span or (0, 0))[1].strip(SEPARATORS) == lesson.parts[1].strip(SEPARATORS)


def _badges(taught: Sequence[Taught], column: Sequence[Text]) -> list[str]:
    """Named elements that the examples lack, and that only ever put a stock phrase at the edge of a value."""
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
        if "." in step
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
    for shape, prior in _shapes(value):
        for first, first_prior in [(None, 0.0), *(entry for entry in starts if entry[0] and entry[0].required)]:
            cut = base.model_copy(update={**shape, "after": first})
            origin = (span_of(lesson.text, base.model_copy(update={"after": first})) or (0, 0))[0]
            found = matches(lesson.text.string, cut, origin, len(lesson.text.string))
            if lesson.span in found:
                nth = found.index(lesson.span) + 1
                label = 0.01 if first and first.text and first.text.rstrip().endswith(":") else -0.01 * bool(first)
                yield cut.model_copy(update={"nth": nth}), prior + first_prior + label - 0.02 * (nth - 1)
    # Where nothing else fits, the value is the nth run of characters of its own classes.
    runs = base.model_copy(update={"pattern": _loose_pattern(value)})
    found = matches(lesson.text.string, runs, 0, len(lesson.text.string))
    yield runs.model_copy(update={"nth": found.index(lesson.span) + 1 if lesson.span in found else 1}), -0.3


def _shapes(value: str) -> Iterator[tuple[dict[str, str], float]]:
    for kind, pattern in KINDS.items():
        if pattern.fullmatch(value):
            yield {"kind": kind}, 0.02
            return
    if any(map(str.isdigit, value)) and len(value) < 40:
        yield {"pattern": _loose_pattern(value)}, -0.04


def _loose_pattern(value: str) -> str:
    parts = re.findall(r"\d+(?:[.,]\d+)*|[^\W\d_]+|.", value)
    return "".join(
        r"\d+(?:[.,]\d+)*" if p[0].isdigit() else r"[^\W\d_]+" if p.isalpha() else re.escape(p) for p in parts
    )


def _marks(lesson: Taught, *, start: bool) -> Iterator[tuple[Mark, float]]:
    """The marks that stand right before the value, or right after it."""
    before, _, after = lesson.parts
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
    for text in dict.fromkeys(texts):
        if not any(map(str.isdigit, text)):
            words = len(re.findall(r"\w+", text))
            label = words and text.rstrip().endswith((":", "："))
            prior = 0.01 if label else -0.015 * words - 0.002 * (len(text.strip()) - text.count(" "))
            marks.append((Mark(text=text), prior))
    if (before[-1] if start else after[0]) == " ":
        marks.append((Mark(text=" "), -0.06))
    for step, first, last in lesson.text.elements:
        between = string[last:begin] if start else string[end:first]
        if (last <= begin if start else first >= end) and not between.strip(SEPARATORS):
            marks.append((Mark(element=step), 0.0 if "." in step else -0.01))
    for mark, prior in marks:
        spans = occurrences(lesson.text, mark, 0 if start else begin + 1)
        nth = sum(stop <= begin for _, stop in spans) if start else 1 + sum(first < end for first, _ in spans)
        choices = {nth: -0.02 * (nth - 1)} | ({-1: -0.005} if nth == len(spans) else {})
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
        is_prefix = 2 * len(lacking) > len(column) and (cut.after.element or len(before) <= len(cut.after.text or ""))
        for index in lacking if kind_of(value) == "text" else ():
            found = _parts(column[index], keys[index][1] or (0, 0))[1]
            alone = 0.3 + 0.5 * _value_fit(found, value)
            merits[index] = alone if is_prefix and not before.rstrip().endswith((":", "(", "[")) else 0.0
    return fmean(merits or [0.0])


def _value_fit(value: str, taught: str) -> float:
    fit = shape_likeness(value, taught)
    if kind_of(taught) != "text":
        fit = 1.0 if kind_of(value) == kind_of(taught) else fit / 3 if kind_of(value) == "text" else fit * 0.8
    return fit - 0.3 * any(value.count(pair[0]) != value.count(pair[1]) for pair in _BRACKETS)


def _fit(found: tuple[str, str, str], taught: tuple[str, str, str]) -> float:
    (before, value, after), (taught_before, taught_value, taught_after) = found, taught
    sides = [shape_likeness(before[-60:][::-1], taught_before[-60:][::-1])] if taught_before else []
    sides += [shape_likeness(after, taught_after) if after else NO_TAIL] if taught_after else []
    # Free text varies more in shape than what stands around it.
    own = 0.4 if kind_of(taught_value) == "text" else 0.6
    return own * _value_fit(value, taught_value) + (1 - own) * min(sides, default=1.0)
