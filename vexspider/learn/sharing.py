"""Learning which fields several records share, as those under one heading share its date."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise

from vexspider.extract.align.cues import cues_of
from vexspider.extract.goal import Goal
from vexspider.extract.propose.regions import outermost
from vexspider.extract.table import Cell, Row, Table
from vexspider.learn.boundaries import tables_around
from vexspider.page.headings import rank_of
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.page.values import kind_of

MOST_SHARED = 2  # fields that may stand above the records, as a day and a hall do


def _sharings(page: Page, row: Row, goal: Goal, best: Table | None) -> Iterator[list[str]]:
    """Sets of fields that several records may share: cells that span rows, or what stands above the other fields."""
    layer = page.layer
    columns = {name: best.column(name) if best else cells for name, cells in row.items()}
    spanning = [name for name in row if any(_spans_rows(page, cell.piece) for cell in [*row[name], *columns[name]])]
    spanning = spanning or [name for name in row if best and _is_written_once(page, best, name)]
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
        # Beside a cell of several fields, which may list several records, it need not stand in another row.
        is_beside = len(ordered) - count > 1 and page.cell_around(lowest) in cells - {None}
        stands_above &= is_beside or len(cells) == 1 or len({cell and (cell.table, cell.row) for cell in cells}) > 1
        are_texts = not any(goal.specs[name].many or goal.specs[name].is_url for name in names)
        if stands_above and last.end <= first and are_texts and names != spanning:
            yield names


def tables_sharing(page: Page, row: Row, goal: Goal, plain: Table | None) -> Iterator[Table]:
    """The tables in which some fields are shared, and more records have them, or are whole, than with fewer shared."""
    counts, simpler = Counter(page.tag_paths), [plain] if plain else []
    for names in _sharings(page, row, goal, plain):
        least = {own: max((_rows_with(t, own) for t in simpler), default=1) for own in (tuple(row), tuple(names))}
        # The example may be built unlike the other records.
        own = (cell for name in row.keys() - names for cell in (*row[name], *(plain.column(name) if plain else ())))
        paths = {page.tag_paths[cell.piece.element] for cell in own}
        if max(map(counts.__getitem__, paths)) > min(least.values()):
            for table in tables_around(page, row, goal, names):
                if (
                    all(_heads_groups(page, table, name) for name in names)
                    and any(_rows_with(table, own) - _repeated(table, names, n) > n for own, n in least.items())
                    and not _run_on(page, table)
                ):
                    simpler.append(table)
                    yield table


def _heads_groups(page: Page, table: Table, name: str) -> bool:
    """True unless its values are the records' own: each record's, some records', or each the last of the one before."""
    firsts = [
        (number, table.regions[number], row[name][0])
        for number, row in enumerate(table.rows)
        if name in row and (not number or row[name] != table.rows[number - 1].get(name))
    ]
    extents = table.regions
    if not extents[0].is_run:
        extents = [Region.of(page.layer, root) for root in outermost(page, [region.root for region in extents])]
    inside = [cell for number, _, cell in firsts if extents[number].start <= cell.piece.start < extents[number].end]
    is_optional = bool(inside) and not _are_implied_below(page, inside)
    trailing = sum(
        page.common_ancestor(cell.piece.element, table.regions[number - 1].root)
        > page.common_ancestor(cell.piece.element, region.root)
        for number, region, cell in firsts
        if number
    )
    return len(firsts) < len(table.rows) and not is_optional and 2 * trailing <= len(firsts)


def _are_implied_below(page: Page, cells: Sequence[Cell]) -> bool:
    """True if values within records hold for the next ones that have none, as a timetable's day does and no badge.

    Such a value is a heading, a time on a line of its own, or a table's cell. It is never written twice running.
    """
    if any(_spans_rows(page, cell.piece) for cell in cells):
        return True
    kind, piece = kind_of(cells[0].value), cells[0].piece
    around = (page.element_piece(element) for element in page.layer.ancestors(piece.element) if element in page.grid)
    is_a_cell = any(len(page.lines_between(cell.start, cell.end)) == 1 for cell in around)
    is_labelled = bool(cues_of(page, page.whole, piece).labels)
    heads = not is_labelled and page.is_alone(piece) and (kind in ("date", "time") or rank_of(page, piece))
    can_head = heads or (is_a_cell and kind not in ("price", "percent"))
    return bool(can_head) and all(one.value != other.value for one, other in pairwise(cells))


def _run_on(page: Page, table: Table) -> bool:
    """True if most of its records go on in the line of the one before, as a paper's authors do under its title."""
    shown = filter(None, (page.layer.shown_in(region.start, region.end) for region in table.regions))
    return 2 * sum(page.line_at(one[-1]) == page.line_at(other[0]) for one, other in pairwise(shown)) > len(table.rows)


def _repeated(table: Table, shared: Sequence[str], records: int) -> int:
    """How many rows only have what each of so many records has, as "Read more" is."""
    counts = Counter(_shown(row, without=shared) for row in table.rows)
    return sum(count for shown, count in counts.items() if shown and count >= records > 1)


def _rows_with(table: Table, names: Sequence[str]) -> int:
    """How many different records have these fields. A link that each record repeats is no further record."""
    return len({_shown(row) for row in table.rows if row.keys() >= set(names)})


def _shown(row: Row, without: Sequence[str] = ()) -> tuple[str, ...]:
    return tuple(cell.value for name, (cell, *_) in row.items() if name not in without and cell.piece.unit != "link")


def _is_written_once(page: Page, table: Table, name: str) -> bool:
    """True for a date or a time that opens a table's first row, and is left out of some further ones.

    Blank ones that all come after several others may only be undated.
    """
    filled = [number for number, row in enumerate(table.rows) if name in row]
    if not filled or filled[0] or (len(filled) > 1 and filled[-1] < len(filled)):
        return False
    value, piece = table.rows[0][name][0][:2]
    cell = page.cell_around(piece.element)
    return cell is not None and not cell.column and kind_of(value) in ("date", "time")


def _spans_rows(page: Page, piece: Piece) -> bool:
    cell = page.cell_around(piece.element)
    return cell is not None and cell.rows > 1
