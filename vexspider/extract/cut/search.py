"""Finding the cut that gives the examples' values and reads the rest of their column best."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from vexspider.extract.cut.asides import without_notes
from vexspider.extract.cut.candidates import by_characters, candidates, marks
from vexspider.extract.cut.likeness import Likeness
from vexspider.extract.cut.margins import USUAL
from vexspider.extract.cut.spans import BARS, LINE, SEPARATORS, Span, Text, occurrences, span_of
from vexspider.extract.cut.taught import LONGEST_TEXT, Taught
from vexspider.extract.judge.model import cut_odds
from vexspider.page.model import CODE
from vexspider.page.values import kind_of
from vexspider.wrapper.cut import Cut, Mark

SAMPLE = 40  # texts of the column that a cut is tried on
CLOSE = 1.0  # log-odds within which a cut is as good as another
LESSONS = 4  # taught values that a column's are compared with


class Ranked(NamedTuple):
    odds: float
    cut: Cut


class Trial:
    """Tries cuts on a sample of a column."""

    def __init__(self, taught: Sequence[Taught], column: Sequence[Text]) -> None:
        self.texts = _varied(column)
        self.weight: float = max(len(self.texts), 1) ** -0.25
        """Of each text. They are much alike, so many say less than each would alone."""
        self._lessons = [Likeness(lesson) for lesson in taught[-LESSONS:]]
        self._known: dict[tuple[int, Span | None], float] = {}

    def odds(self, cut: Cut) -> float:
        """What the values, and what the cut leaves on either side of them, say for it."""
        keys = [(index, span_of(text, cut)) for index, text in enumerate(self.texts)]
        for index, span in keys:
            if (index, span) not in self._known:
                self._known[index, span] = max(cut_odds(own.of(self.texts[index], span)) for own in self._lessons)
        return self.weight * sum(self._known[key] for key in keys)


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
    trial = Trial(taught := list(map(_trimmed, taught)), column)
    if not (sources := [lesson for lesson in taught if lesson.span != (0, len(lesson.text.string))]):
        whole = base.model_copy(update={"drop": sorted({*base.drop, *_badges(taught, trial.texts)})})
        are_dates = all(kind_of(lesson.text.string) == "date" for lesson in taught)
        return [Ranked(0.0, without_notes([text.string for text in trial.texts], whole) if are_dates else whole)]
    cuts = [entry for lesson in (*sources[:1], *sources[1:][-2:]) for entry in candidates(lesson, base)]
    given = [sum(lesson.is_given_by(cut) for lesson in taught) for cut, _ in cuts]
    if not (most := max(given, default=0)) and (not cuts or len(sources[0].parts[1]) <= LONGEST_TEXT):
        return [Ranked(0.0, by_characters(sources[0], base))]
    ranked = [
        Ranked(sum(map(cut_odds, parts)) + trial.odds(cut), cut)
        for (cut, parts), count in zip(cuts, given, strict=True)
        if count == most
    ]
    ranked.sort(key=lambda entry: -entry.odds)
    ranked[0] = ranked[0]._replace(cut=_closed(_guarded(ranked[0].cut, taught, trial), taught))
    return ranked


def _varied(column: Sequence[Text]) -> list[Text]:
    """A sample in which the odd texts, which tell cuts apart, are not lost among the usual ones."""
    by_signs = {re.sub(r"[\w\s]", "", text.string[:LONGEST_TEXT]): text for text in column}
    usual = list(column[:: len(column) // SAMPLE + 1])
    odd = [text for text in by_signs.values() if text not in usual]
    return usual + odd[:: len(odd) * 2 // SAMPLE + 1]


def _guarded(cut: Cut, taught: Sequence[Taught], trial: Trial) -> Cut:
    """A value may come to hold the bare sign that ends it. So what usually goes with that sign is looked for first."""
    column, least_odds = trial.texts, trial.odds(cut) - CLOSE
    for side in ("after", "before"):
        if not (mark := getattr(cut, side)) or not mark.text or any(map(str.isalnum, mark.text)):
            continue
        start = side == "after"
        lesson = max(taught, key=lambda each: bool(each.parts[0 if start else 2]))
        for longer, _ in marks(lesson, start=start):
            is_worded = longer.pattern or longer.kind or any(map(str.isalnum, longer.text or ""))
            if not is_worded or longer.nth != 1 or longer.required != mark.required:
                continue
            guarded = cut.model_copy(update={side: longer.model_copy(update={"otherwise": mark})})
            # One text alone cannot show that a word is the template's, yet a value seldom starts in lower case.
            least = 1 if (longer.text or "").islower() and len(column) == 1 else max(USUAL * len(column), 2)
            is_usual = sum(bool(occurrences(text, longer)) for text in column) >= least
            is_no_worse = is_usual and trial.odds(guarded) >= least_odds
            if is_no_worse and all(lesson.is_given_by(guarded) == lesson.is_given_by(cut) for lesson in taught):
                cut = guarded
                break
    return cut


def _closed(cut: Cut, taught: Sequence[Taught]) -> Cut:
    """The last of a line's parts may not be the last in another record. A bar that starts a value ends it too."""
    before, _, after = taught[0].parts
    bar = before.rstrip()[-1:]
    is_open = bar and bar in BARS and cut.after and not (after or cut.before or cut.kind or cut.pattern or cut.split)
    closed = cut.model_copy(update={"before": Mark(text=f" {bar} ")}) if is_open else cut
    return closed if all(lesson.is_given_by(closed) for lesson in taught) else cut


def _runs_on(text: Text, step: str, start: int, end: int, taught: str) -> bool:
    """True if a sentence goes on out of these words at its start, or into a link at its end."""
    string = text.string
    if (LINE, start, end) in text.elements:
        return False
    if start:
        return step.partition(".")[0] == "a" and string[:start].rstrip()[-1:].isalpha() and string[start].islower()
    word = next(iter(string[end:].split()), "")
    return (word.islower() and not taught[:1].islower()) or word.startswith(tuple(",:;'’"))


def _badges(taught: Sequence[Taught], column: Sequence[Text]) -> list[str]:
    """Named elements and links that the examples lack, and that only ever put a stock phrase at the edge of a value."""
    phrases: dict[str, Counter[str]] = {}
    inner = {step for lesson in taught for step, _, _ in lesson.text.elements}
    for text in column:
        for step, start, end in text.elements:
            phrases.setdefault(step, Counter())[text.string[start:end]] += 1
            if (start and end < len(text.string)) or _runs_on(text, step, start, end, taught[0].text.string):
                inner.add(step)
    values = " ".join(lesson.text.string for lesson in taught).casefold()
    return sorted(
        step
        for step, seen in phrases.items()
        if step.partition(".")[0] not in CODE
        and ("." in step or (step == "a" and len(seen) == 1 < seen.total()))
        and step not in inner
        and len(seen) <= 3
        and all(len(phrase) < 30 and phrase.casefold() not in values for phrase in seen)
        and not any(map(str.isdigit, "".join(seen)))
    )
