"""An example's value within the text that holds it."""

import re
from collections.abc import Container
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from vexspider.extract.cut.spans import SEPARATORS, Span, Text, span_of
from vexspider.page.values import IDENTIFIER, JOINT
from vexspider.wrapper.cut import Cut

LONGEST_TEXT = 300  # characters that are looked at on either side of a value, and of the value itself
_SPACED_CODE = re.compile(rf"(?=.*\d)(?:[A-Z]{{1,4}}|{IDENTIFIER})(?: (?:[A-Z]{{1,4}}|{IDENTIFIER})){{1,3}}")

Parts = tuple[str, str, str]
"""The text before a value, the value, and the text after it."""


class Taught(NamedTuple):
    text: Text
    span: Span

    @property
    def parts(self) -> Parts:
        return parts_of(self.text, self.span)

    @property
    def has_named_prefix(self) -> bool:
        """True if all that stands before the value is an element with a class, as a badge is."""
        end = len(self.parts[0].rstrip())
        return any("." in step and (first, last) == (0, end) for step, first, last in self.text.elements)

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
        return span is not None and parts_of(self.text, span)[1].strip(SEPARATORS) == self.parts[1].strip(SEPARATORS)


def parts_of(text: Text, span: Span) -> Parts:
    return text.string[: span[0]], text.string[span[0] : span[1]], text.string[span[1] :]


@lru_cache(maxsize=2**12)
def are_codes(value: str) -> bool:
    """One or several, such as `25-cv-1733` or `2021 ND 45`."""
    return all(re.fullmatch(IDENTIFIER, part) or _SPACED_CODE.fullmatch(part) for part in JOINT.split(value))
