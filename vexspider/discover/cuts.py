"""The ways to cut values out of texts, when nothing is known of the field."""

import re
from collections.abc import Iterator, Sequence

from vexspider.extract.cut.spans import WHOLE
from vexspider.extract.propose.options import LEADING_LABEL, LONGEST_CUT, plain_cuts
from vexspider.page.terms import Kind
from vexspider.page.values import IDENTIFIER, KINDS, kind_of
from vexspider.wrapper.cut import Cut, Mark

MOST = 0.7  # the share of the texts that must have what a cut goes by
SHORTEST_IDENTIFIER = 4  # characters
TYPED: tuple[Kind, ...] = ("price", "date", "number", "percent", "version", "phone", "email", "address")
_IDENTIFIER = re.compile(IDENTIFIER)
_ORNAMENT = re.compile(r"[^\w\s(\[\"'“‘¿¡$€£]+ ?")
_COUNTER = re.compile(r"^(?:[^\W\d]+ )?(\d\d?)[.):]? ")
_OF_KIND = {kind: [Cut(kind=kind, nth=nth) for nth in (1, 2, -1)] for kind in TYPED}
_IDENTIFIERS = [Cut(pattern="(?&code)", nth=nth) for nth in (1, 2, -1)]
_BESIDE_A_DATE = [Cut(before=Mark(kind="date")), Cut(after=Mark(kind="date", required=True))]
_BESIDE_AN_IDENTIFIER = [
    Cut(before=Mark(pattern="(?&code)")),
    Cut(after=Mark(pattern=r"^(?&code)\.?", required=True)),
]
_BEFORE_BRACKETS = Cut(before=Mark(text=" ("))


def is_identifier(text: str) -> bool:
    """One word with a digit in it, which is no amount or date."""
    is_word = len(text) >= SHORTEST_IDENTIFIER and bool(_IDENTIFIER.fullmatch(text))
    return is_word and (text.isdigit() or kind_of(text) not in ("price", "date", "number", "time"))


def cuts_for(texts: Sequence[str]) -> Iterator[Cut]:
    """For the texts of one column. Several may give the same values."""
    short = [text for text in texts if len(text) <= LONGEST_CUT]
    yield from plain_cuts(texts, 2 * len(short) > len(texts))

    def most_have(pattern: re.Pattern[str], *, at_start: bool = False) -> bool:
        return sum(bool(pattern.match(t) if at_start else pattern.search(t)) for t in short) >= MOST * len(texts)

    if most_have(LEADING_LABEL, at_start=True):
        yield Cut(after=Mark(pattern=f"^(?:{LEADING_LABEL.pattern})"))
    if any(" (" in text for text in short):
        yield _BEFORE_BRACKETS
    if any(character.isdigit() or character in "@/" for text in short for character in text):
        yield from (cut for kind in TYPED if most_have(KINDS[kind]) for cut in _OF_KIND[kind])
        yield from _IDENTIFIERS + _BESIDE_AN_IDENTIFIER if most_have(_IDENTIFIER) else ()
        yield from _BESIDE_A_DATE if most_have(KINDS["date"]) else ()


def item_cut(texts: Sequence[str]) -> Cut:
    """For the items of one list: without the bullet or the checkbox that all start with, or their numbers."""
    numbers = [match and int(match[1]) for match in map(_COUNTER.match, texts)]
    if len(texts) > 2 and numbers == list(range(1, len(texts) + 1)):
        return Cut(after=Mark(pattern=_COUNTER.pattern.replace("(\\d", "(?:\\d")))
    leads = {match and match[0].strip() for match in map(_ORNAMENT.match, texts)}
    return Cut(after=Mark(text=lead)) if len(leads) == 1 and (lead := leads.pop()) else WHOLE
