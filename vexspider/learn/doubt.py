"""Whether one example has settled a wrapper: another reading of its page may give it back just as well."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from vexspider.assemble.shown import read_flat
from vexspider.errors import ExampleError
from vexspider.extract.cut.spans import comparable
from vexspider.extract.judge.leftovers import unread_pieces, unread_records
from vexspider.extract.table import Row, Table
from vexspider.layer import Layer
from vexspider.learn.abbreviations import spelled_out
from vexspider.learn.check import Question
from vexspider.learn.example import Example
from vexspider.learn.grow import best_of, grown_from
from vexspider.learn.locate import places_of
from vexspider.learn.ranking import Proposal
from vexspider.learn.readback import row_of_example
from vexspider.learn.regrow import from_other_records
from vexspider.learn.seeds import all_proposals
from vexspider.page.model import Page
from vexspider.wrapper.model import Wrapper

OTHER_SORTS = {"lone": ["plain", "transposed"], "plain": ["lone"], "shared": ["lone", "plain"], "transposed": []}
"""The sorts of reading that each is mistaken for. Other pairs, such as two plain lists, are often close to no harm."""
CLOSE = 1.0  # by which the rank of another sort may trail. Higher doubts more readings that are right
LEFT_OVER = 3  # look-alikes that may be a part of the list. One or two are mostly a note or an advertisement
AGREED = 0.9  # the share of their records that two readings must have in common for either to be `ok`


class Doubt(NamedTuple):
    """How another reading differs from the one that was learned."""

    agreement: float
    records: int
    """How many it has."""
    odd: Sequence[str]
    """The texts of a record that only one of them has."""
    question: Question | None = None
    """Set if they have the same records, and differ in a value."""
    is_left_over: bool = False
    """Its further records are only blocks like those that are read, and no rule reads them yet."""

    @property
    def is_grave(self) -> bool:
        return self.agreement < AGREED


def cross_checked(
    wrapper: Wrapper, layer: Layer, example: Example, *, is_counted: bool = False
) -> tuple[Wrapper, Doubt | None]:
    """The first grave doubt about a wrapper learned from this alone, which is written into it, or else the widest.

    With `is_counted`, the number of the page's records is known to be right.
    """
    page = Page(layer)
    table = read_flat(page, wrapper).table if wrapper.engine == "default" and not wrapper.nested else None
    if not table or not table.template:
        return wrapper, None
    shown = spelled_out(page, {name: example[name] for name in table.names})
    doubts = []
    with suppress(ExampleError):
        differences = (_difference(table.rows, rows) for rows in _other_readings(page, wrapper, table, shown))
        for doubt in chain(differences, [] if is_counted else [_left_over(page, table)]):
            if doubt and (doubt.question or not is_counted):
                if doubt.is_grave:
                    return wrapper.model_copy(update={"doubt": _in_words(doubt, len(table.rows))}), doubt
                doubts.append(doubt)
    return wrapper, min(doubts, key=lambda doubt: doubt.agreement, default=None)


def _other_readings(page: Page, wrapper: Wrapper, table: Table, example: Example) -> Iterator[list[Row]]:
    row = row_of_example(table, example)
    found = all_proposals(page, places_of(page, example, wrapper.fields), wrapper.fields, wrapper.options)
    best = best_of(found)
    for sort in OTHER_SORTS[_sort_of(best)]:
        if (own := [each for each in found if _sort_of(each) == sort]) and best.rank - best_of(own).rank < CLOSE:
            yield [row] if sort == "lone" else grown_from(best_of(own)).table.rows
    for other in from_other_records(page, table, row, wrapper.fields, wrapper.options):
        yield other.table.rows


def _left_over(page: Page, table: Table) -> Doubt | None:
    """Later pages are allowed as many look-alikes as this one has, so only here can they raise a doubt."""
    if (left := unread_records(page, table)) < LEFT_OVER:
        return None
    records, odd = len(table.rows), [page.layer.text_of(p.start, p.end) for p in unread_pieces(page, table)[:1]]
    return Doubt(2 * records / (2 * records + left), records + left, list(filter(None, odd)), is_left_over=True)


def _sort_of(proposal: Proposal) -> str:
    if not proposal.table or not proposal.table.template:
        return "lone"
    return "transposed" if proposal.table.template.rows else "shared" if proposal.features["shared"] else "plain"


def _difference(rows: Sequence[Row], others: Sequence[Row]) -> Doubt | None:
    own, theirs = Counter(map(_texts, rows)), Counter(map(_texts, others))
    if own == theirs:
        return None
    agreement = 2 * (own & theirs).total() / (len(rows) + len(others))
    if len(rows) != len(others):
        longer, more = (rows, own - theirs) if len(rows) > len(others) else (others, theirs - own)
        odd = next(row for row in longer if _texts(row) in more)
        return Doubt(agreement, len(others), [cells[0].value for cells in odd.values()])
    row, other = next(pair for pair in zip(rows, others, strict=True) if _texts(pair[0]) != _texts(pair[1]))
    name = min(name for name, _ in _texts(row) ^ _texts(other))
    return Doubt(agreement, len(others), [], Question(0, name, row, tuple(c.value for c in other.get(name, ()))))


def _texts(row: Row) -> frozenset[tuple[str, tuple[str, ...]]]:
    return frozenset((name, tuple(comparable(cell.value) for cell in cells)) for name, cells in row.items())


def _in_words(doubt: Doubt, records: int) -> str:
    if doubt.question:
        problem = f"{doubt.question.field}: the taught page's records can be read in two ways"
        return f"{problem}; teach one with `learn --correct`"
    remedy = "say how many with `learn --replace --records N`, or teach one more with `learn --correct`"
    return f"the taught page may have {records} or {doubt.records} records; {remedy}"
