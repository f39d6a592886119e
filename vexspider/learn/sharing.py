"""Learning which fields several records share, as those under one heading share its date."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce

from vexspider.extract.align.aligner import Goal
from vexspider.extract.table import Row, Table
from vexspider.learn.boundaries import best_of, completeness, is_complete, tables_around
from vexspider.page.model import Page
from vexspider.page.pieces import Piece

MOST_SHARED = 2  # fields that may stand above the records, as a day and a hall do
SHARED_GAIN = 1.05  # how many times better a table must be for some of its fields to be taken as shared


def _sharings(page: Page, row: Row, goal: Goal, best: Table | None) -> Iterator[list[str]]:
    """Sets of fields that several records may share: cells that span rows, or what stands above the other fields."""
    layer = page.layer
    columns = {name: best.column(name) if best else cells for name, cells in row.items()}
    spanning = [name for name in row if any(_spans_rows(page, cell.piece) for cell in [*row[name], *columns[name]])]
    if 0 < len(spanning) < len(row):
        yield spanning
    ordered = sorted(row, key=lambda name: row[name][0].piece.start)
    for count in range(1, min(MOST_SHARED, len(row) - 2) + 1):
        names, rest = ordered[:count], [cell.piece for name in ordered[count:] for cell in row[name]]
        last = row[names[-1]][-1].piece
        lowest = reduce(page.common_ancestor, (piece.element for piece in rest))
        first = min((piece.start for piece in rest if piece.start < piece.end), default=0)
        stands_above = not layer.contains(lowest, last.element) or any(
            layer.starts_line(token) for token in layer.shown_in(last.end, first + 1)
        )
        cells = {page.cell_around(piece.element) for piece in (last, rest[0])}
        stands_above &= len(cells) == 1 or len({cell and (cell.table, cell.row) for cell in cells}) > 1
        are_texts = not any(goal.specs[name].many or goal.specs[name].is_url for name in names)
        if stands_above and last.end <= first and are_texts and names != spanning:
            yield names


def with_shared(page: Page, row: Row, goal: Goal, best: Table | None) -> Table | None:
    """The best table in which some fields are shared, if it explains more of the page than `best`."""
    found: Table | None = None
    for names in _sharings(page, row, goal, best):
        rival = _own_quality(so_far, names) if (so_far := found or best) else 2
        own = min(row.keys() - names, key=lambda name: (row[name][0].piece.start, name))
        # The example may be built unlike the other records.
        paths = {page.tag_paths[cell.piece.element] for cell in (*row[own], *(best.column(own) if best else ()))}
        if sum(path in paths for path in page.tag_paths) <= SHARED_GAIN * rival:
            continue
        if table := best_of(tables_around(page, row, goal, names)):
            # Parts of one record, such as its authors, also stand under its title. They are seldom complete records.
            is_shared = len({cell.piece for cell in table.column(names[0])}) < len(table.rows)
            if is_complete(table) and is_shared and _own_quality(table, names) > SHARED_GAIN * rival:
                found = table
    return found


def _own_quality(table: Table, shared: Sequence[str]) -> float:
    """The quality of the rows that say something of their own. A link that each record repeats is no further record."""
    texts = [
        tuple(c[0].value for name, c in row.items() if name not in shared and c[0].piece.unit != "link")
        for row in table.rows
    ]
    counts = Counter(texts)
    rows = [
        row for row, text in zip(table.rows, texts, strict=True) if counts[text] <= max(2, len(texts) / 5) or not text
    ]
    return completeness(replace(table, rows=rows))


def _spans_rows(page: Page, piece: Piece) -> bool:
    cell = page.cell_around(piece.element)
    return cell is not None and cell.rows > 1
