"""Where a result is unsure: odd cells, what is left over on the page, and the records that would settle a doubt."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vexspider.extract.cut.spans import Span
from vexspider.extract.judge.leftovers import items_left, unread_pieces
from vexspider.extract.table import Table
from vexspider.labeller.choices import places_of, span_on_page
from vexspider.labeller.examples import examples_in
from vexspider.labeller.result import DraftResult
from vexspider.labeller.snapshot import Snapshot
from vexspider.learn.check import Read, questions
from vexspider.page.pieces import Piece
from vexspider.page.values import kind_of
from vexspider.reader.reading import Reading

USUAL = 0.8  # the share of a column's records from which what they have is expected of the others


class OddCell(NamedTuple):
    row: int
    field: str
    why: str


class OpenQuestion(NamedTuple):
    """A record that good rules read in two ways. Naming either value settles it."""

    snapshot: Snapshot
    row: int
    field: str
    values: list[tuple[str, Span]]


def odd_cells(now: DraftResult) -> Iterator[OddCell]:
    """Those that lack what their column nearly always has: a value, or a value of its kind.

    A record that lacks several values is likelier of another sort than misread.
    """
    rows = now.table.rows if now.table else []
    fills = Counter(name for row in rows for name in row)
    expected = {name for name, count in fills.items() if count >= USUAL * len(rows)}
    for name in fills:
        is_url = now.wrapper.fields[name].is_url
        kinds = [("address" if is_url else kind_of(row[name][0].value)) if name in row else None for row in rows]
        [(usual, count)] = Counter(kinds).most_common(1)
        for number, kind in enumerate(kinds if usual and count >= USUAL * len(rows) else ()):
            # Among mere texts, one may well look like a number or a date.
            is_odd = kind != usual != "text" if kind else expected - rows[number].keys() == {name}
            if is_odd and not examples_in(now, number):
                yield OddCell(number, name, f"most are {usual}s, and this is none" if kind else "most records have one")


def leftovers(now: DraftResult) -> list[Piece]:
    """What is like the records or like a list's items, and was neither read nor rejected."""
    table, page = now.table, now.draft.snapshot.page
    if not table:
        return []
    if table.regions[0] != page.whole:
        pieces = unread_pieces(page, table)
    else:
        layout = now.wrapper.layouts[table.layout]
        lists = [name for name in table.names if now.wrapper.fields[name].many]
        pieces = [p for n in lists for p in items_left(page, layout, table, n)]
    return [piece for piece in pieces if not any(each.cell.piece.overlaps(piece) for each in now.marks.rejections)]


def open_questions(now: DraftResult, readings: Sequence[tuple[Snapshot, Reading]]) -> Iterator[OpenQuestion]:
    """Over all the pages that the first one's layout reads."""
    tables = [(snapshot, reading.table) for snapshot, reading in readings if reading.table]
    tables = [(snapshot, table) for snapshot, table in tables if table.layout == tables[0][1].layout]
    for asked in questions(now.wrapper, [Read(each.page, table) for each, table in tables]) if tables else ():
        snapshot, table = tables[asked.page]
        number, cells = table.rows.index(asked.row), asked.row[asked.field]
        own = span_on_page(snapshot.page, places_of(snapshot.page, cells, table.cuts[asked.field])[0])
        other = _span_of(snapshot, table, number, cells[0].piece, asked.other[0])
        if own and other and len(cells) == len(asked.other) == 1 and not _is_settled(now, snapshot, asked.field, own):
            yield OpenQuestion(snapshot, number, asked.field, [(cells[0].value, own), (asked.other[0], other)])


def _span_of(snapshot: Snapshot, table: Table, row: int, piece: Piece, value: str) -> Span | None:
    """Where the value stands: in the same piece, or else in the record."""
    layer, region = snapshot.layer, table.regions[row]
    for start, end in ((piece.start, piece.end), (region.start, region.end)):
        if (shown := layer.shown_in(start, end)) and (offset := layer.text_of(start, end).find(value)) >= 0:
            return layer.text_start[shown[0]] + offset, layer.text_start[shown[0]] + offset + len(value)
    return None


def _is_settled(now: DraftResult, snapshot: Snapshot, name: str, span: Span) -> bool:
    examples = (example for marks in now.draft.marks if marks.snapshot is snapshot for example in marks.examples)
    return any(span_on_page(snapshot.page, place) == span for example in examples for place in example.get(name, ()))
