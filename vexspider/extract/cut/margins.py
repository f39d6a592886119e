"""A cut by kind takes the nth price or date of a text. Where one record has more or none, its column's margins decide.

A margin is what stands right before, or right after, the value in nearly all records: "Price: ", " | ", or nothing.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Self

from vexspider.extract.cut.spans import RANGE, Span, Text, span_of, value_spans
from vexspider.page.values import kind_of
from vexspider.wrapper.cut import Cut

USUAL = 0.8  # the share of a column's texts from which a mark counts as always there
FEWEST = 3  # records that show a margin
LONGEST_WORDING = 30  # characters that stand in for a price or a date, as "Free" and "Yesterday" do
_ENDINGS = [re.compile(r"[^\W\d]+\W+$"), re.compile(r"\s*[^\w\s]\s*$")]
_OPENINGS = [re.compile(r"^\W+[^\W\d]+"), re.compile(r"^\s*[^\w\s]\s*")]


def count_in(text: Text, cut: Cut) -> int:
    """How many values of the cut's kind the text has."""
    return len(value_spans(text.string, cut)) if cut.kind or cut.pattern else 0


def is_in_a_run(text: Text, span: Span, cut: Cut) -> bool:
    """True for an end of a range too, whose other end may be a word: "May 2019 – today"."""
    string, (start, end) = text.string, span
    is_ranged = RANGE.match(string, end) or RANGE.fullmatch(string[:start][-len(" - ") :])
    runs = value_spans(string, cut.model_copy(update={"runs": True}))
    return bool(is_ranged and cut.kind) or any(first <= start < last and (first, last) != span for first, last in runs)


class Margins(NamedTuple):
    before: str | None
    after: str | None
    """Either is "" for the edge of the text, and None if nothing steady stands there."""
    layout: tuple[int, int, int] | None
    """How often each stands in a text, and which of the first the value follows, if that is steady too."""

    @classmethod
    def of(cls, texts: Sequence[Text], cut: Cut) -> Self | None:
        """From the texts that are as usual."""
        cuts = [(text.string, span) for text in texts if (span := span_of(text, cut))]
        before = _steady([string[:start] for string, (start, _) in cuts], _ENDINGS, slice(-LONGEST_WORDING, None))
        after = _steady([string[end:] for string, (_, end) in cuts], _OPENINGS, slice(LONGEST_WORDING))
        if len(cuts) < FEWEST or (before is None and after is None):
            return None
        layouts = Counter(
            (*_counts(string, before, after), _count(string[:start], before)) for string, (start, _) in cuts
        )
        [(layout, count)] = layouts.most_common(1)
        return cls(before, after, layout if count >= USUAL * len(cuts) else None)

    def typed(self, text: Text, cut: Cut) -> str | None:
        """The one value of the cut's kind that stands between the margins."""
        string = text.string
        values = [string[start:end] for start, end in value_spans(string, cut) if self._enclose(string, start, end)]
        return values[0] if len(values) == 1 else None

    def has_a_side(self, text: Text, cut: Cut) -> bool:
        """True if the cut's value has the word beside it that the others have, or if they have none."""
        start, end = span_of(text, cut) or (0, 0)
        sides = (self.before, text.string[:start].endswith), (self.after, text.string[end:].startswith)
        found = [has(margin) for margin, has in sides if margin and any(map(str.isalpha, margin))]
        return any(found) or not found

    def worded(self, text: Text) -> str | None:
        """The few words that stand between the margins, in a text that is laid out as the others are."""
        string = text.string
        is_known = None not in self[:2] and any(self[:2])
        if not self.layout or not is_known or _counts(string, self.before, self.after) != self.layout[:2]:
            return None
        rest = string.split(self.before, self.layout[2])[-1] if self.before else string
        words = (rest.partition(self.after)[0] if self.after else rest).strip()
        return words if 0 < len(words) <= LONGEST_WORDING and kind_of(words) in ("text", "number") else None

    def _enclose(self, string: str, start: int, end: int) -> bool:
        opens = not start if self.before == "" else string.endswith(self.before or "", 0, start)
        return opens and (end == len(string) if self.after == "" else string.startswith(self.after or "", end))


def _steady(sides: Sequence[str], patterns: Sequence[re.Pattern[str]], near: slice) -> str | None:
    """A word with its signs says more than a sign alone, and so goes first."""
    for pattern in patterns:
        found = Counter(match[0] if (match := pattern.search(side[near])) else side and None for side in sides)
        for margin, count in found.most_common(1):
            if margin is not None and count >= USUAL * len(sides):
                return margin
    return None


def _count(string: str, margin: str | None) -> int:
    return string.count(margin) if margin else 0


def _counts(string: str, before: str | None, after: str | None) -> tuple[int, int]:
    return _count(string, before), _count(string, after)
