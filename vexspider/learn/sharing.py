"""Learning which fields several records share, as those under one heading share its date."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise

from vexspider.extract.align.aligner import Goal
from vexspider.extract.table import Row, Table
from vexspider.learn.boundaries import tables_around
from vexspider.page.model import Page
from vexspider.page.pieces import Piece

MOST_SHARED = 2  # fields that may stand above the records, as a day and a hall do


def _sharings(page: Page, row: Row, goal: Goal, best: Table | None) -> Iterator[list[str]]:
    """Sets of fields that several records may share: cells that span rows, or what stands above the other fields."""
    layer = page.layer
    columns = {name: best.column(name) if best else cells for name, cells in row.items()}
    spanning = [name for name in row if any(_spans_rows(page, cell.piece) for cell in [*row[name], *columns[name]])]
    if 0 < len(spanning) < len(row):
        yield spanning
    ordered = sorted(row, key=lambda name: row[name][0].piece.start)
    for count in range(1, min(MOST_SHARED, len(row) - 1) + 1):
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


def tables_sharing(page: Page, row: Row, goal: Goal, plain: Table | None) -> Iterator[Table]:
    """The tables in which some fields are shared, and that have more records than `plain`, in which none is."""
    whole, counts = _whole_rows(plain) if plain else 1, Counter(page.tag_paths)
    for names in _sharings(page, row, goal, plain):
        # The example may be built unlike the other records.
        own = (cell for name in row.keys() - names for cell in (*row[name], *(plain.column(name) if plain else ())))
        paths = {page.tag_paths[cell.piece.element] for cell in own}
        if max(map(counts.__getitem__, paths)) > whole:
            for table in tables_around(page, row, goal, names):
                is_shared = all(len({cell.piece for cell in table.column(name)}) < len(table.rows) for name in names)
                if (
                    is_shared
                    and _whole_rows(table) - _repeated(table, names, whole) > whole
                    and not _run_on(page, table)
                ):
                    yield table


def _run_on(page: Page, table: Table) -> bool:
    """True if most of its records go on in the line of the one before, as a paper's authors do under its title."""
    shown = filter(None, (page.layer.shown_in(region.start, region.end) for region in table.regions))
    return 2 * sum(page.line_at(one[-1]) == page.line_at(other[0]) for one, other in pairwise(shown)) > len(table.rows)


def _repeated(table: Table, shared: Sequence[str], records: int) -> int:
    """How many rows only have what each of so many records has, as "Read more" is."""
    counts = Counter(tuple(cells[0].value for name, cells in row.items() if name not in shared) for row in table.rows)
    return sum(count for count in counts.values() if count >= records > 1)


def _whole_rows(table: Table) -> int:
    """How many different records have every field. A link that each record repeats is no further record."""
    whole = (row for row in table.rows if len(row) == len(table.cuts))
    return len({tuple(cells[0].value for cells in row.values() if cells[0].piece.unit != "link") for row in whole})


def _spans_rows(page: Page, piece: Piece) -> bool:
    cell = page.cell_around(piece.element)
    return cell is not None and cell.rows > 1
