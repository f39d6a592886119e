"""Values that several records share: where they are, and which records each belongs to."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence, Set
from itertools import pairwise

from vexspider.extract.align.costs import COST_LIMIT, SURE_MARGIN
from vexspider.extract.align.cues import ALONE, Cues, column_of, cues_of
from vexspider.extract.align.slots import Costs, holds_dates
from vexspider.extract.cut.spans import cells_of
from vexspider.extract.table import Cell, Row
from vexspider.page.headings import UNMARKED
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.page.sections import block_of
from vexspider.page.titles import as_known
from vexspider.page.values import KINDS
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.model import Slot

DATE = Cut(kind="date")


def shared_cells(page: Page, slot: Slot, cut: Cut, taken: Set[int]) -> list[Cell]:
    """A shared field's values outside the `taken` tokens. Of pieces within one another, the best fitting has it."""
    costs, shapes, paths = Costs(slot), slot.cues.get("shape", {}), slot.cues.get("path", {})
    found: list[tuple[float, Cell]] = []
    for piece in page.pieces(page.whole, slot.unit, cut.attribute):
        is_heading = page.heading_ranks[piece.element]
        path = as_known(page, 0, piece.element, paths) if is_heading else page.path(0, piece.element)
        form = costs.of_cue("path", path)
        is_free = form <= COST_LIMIT / 2 and taken.isdisjoint(range(piece.start, piece.end))
        if not is_free or not (cells := cells_of(page, piece, cut)):
            continue
        cues = cues_of(page, page.whole, piece)
        setting = costs.of_cue("header", cues.header) + costs.of_cue("x", cues.x)
        setting += costs.of_cue("look", cues.look) * (not is_heading or path not in paths)
        # A date that is set like the dates is one of them, whatever an editor has wrapped it in.
        is_typed = bool(cut.kind) or (cues.shape in KINDS and cues.shape in shapes)
        is_typed &= not page.lines_between(piece.start + 1, piece.end) and costs.of(cues) <= COST_LIMIT / 2
        is_undated = holds_dates(slot) and not any(map(str.isdigit, cells[0].value))
        is_alike = is_typed or _stands_as_they_did(page, piece, cues, slot, form)
        if is_undated or setting > SURE_MARGIN or not is_alike:
            continue
        if not found or piece.start >= found[-1][1].piece.end:
            found.append((form, cells[0]))
        elif form < found[-1][0]:
            found[-1] = form, cells[0]
    return [cell for _, cell in found]


def with_other_date_headings(page: Page, cells: Sequence[Cell], records: Sequence[range]) -> list[Cell]:
    """Between the records, a heading or a bold line that is worded as these dates' are is one, however it is built."""

    def wording(line: Piece) -> str:
        return KINDS["date"].sub("9", page.layer.text_of(line.start, line.end))

    known = {page.line_at(cell.piece.end - 1) for cell in cells}
    wordings = {"9", *map(wording, known)}
    lines = (line for one, other in pairwise(records) for line in page.lines_between(one.stop, other.start))
    marked = (own for own in lines if page.heading_ranks[own.element] or page.layer.look(own.start).bold)
    alike = (line for line in marked if line not in known and wording(line) in wordings)
    more = [cell for line in alike for cell in cells_of(page, line, DATE)]
    # Where most records are followed by one, it is a value of theirs.
    return sorted([*cells, *more * (2 * len(more) < len(records))], key=lambda cell: cell.piece.start)


def _stands_as_they_did(page: Page, piece: Piece, cues: Cues, slot: Slot, form: float) -> bool:
    """Any cell of a table may hold words. The field's are in its column, or alone in a row and as bold as they were."""
    column = column_of(page, piece)
    is_as_bold = any(("bold" in look) == ("bold" in cues.look) for look in slot.cues.get("look", [cues.look]))
    if column == ALONE or not slot.columns:
        return is_as_bold and form <= SURE_MARGIN and column in (slot.columns or [column])
    is_under_its_heading = cues.header in slot.cues.get("header", {}).keys() - {""} and slot.columns != [ALONE]
    return (is_under_its_heading or column in slot.columns) and form <= 2 * SURE_MARGIN  # rows differ in their stripes


def closing_headings(page: Page, cells: Sequence[Cell], records: Iterable[range]) -> list[int | None]:
    """For each value that is a heading, where one that closes it starts before the next, outside the `records`.

    That is a higher one, or a like one past the block that the value's shares with what it heads.
    """
    found: list[int | None] = [None] * len(cells)
    if not any(page.heading_ranks[cell.piece.element] for cell in cells):
        return found
    starts, taken = [cell.piece.start for cell in cells], set().union(*records)
    for line, rank, *_ in reversed(page.headings):
        last = bisect_left(starts, line.start) - 1
        if last < 0 or line.start in taken or (own := page.heading_ranks[cells[last].piece.element]) == UNMARKED:
            continue
        block = block_of(page, page.line_at(cells[last].piece.end - 1)) if rank == own else 0
        if rank < own or line.start >= page.layer.token_end[block]:
            found[last] = line.start
    return found


def own_date(page: Page, region: Region, row: Row) -> list[Cell]:
    """A record's one date that is no part of its other values."""
    values = [cell.value for cells in row.values() for cell in cells]
    lines = (line for line in page.pieces(region, "line") if not page.heading_ranks[line.element])
    found = [cell for line in lines for cell in cells_of(page, line, DATE)]
    found = [cell for cell in found if not any(cell.value in value for value in values)]
    return found if len(found) == 1 else []


def covers(page: Page, piece: Piece, region: Region) -> bool:
    """A heading covers all that follows it.

    A cell that stands beside others in the records' table covers the rows that it spans. One that opens its row also
    covers those that are blank there.
    """
    layer = page.layer
    cell, own = page.cell_around(piece.element), page.grid.get(region.first + 1)
    if not cell or not own or cell.table != own.table or cell.row == own.row:
        return True
    beside = layer.children[layer.parents[cell.element]]
    filled = sum(layer.token_start[each] < layer.token_end[each] for each in beside)
    below = layer.children[region.first]
    is_blank = cell.column == own.column == 0 and not page.shown_count(own.element)
    return is_blank or spans_down_to(page, piece, region) or (cell.rows == 1 and filled < max(len(below), 2))


def is_one_wide_cell(page: Page, region: Region) -> bool:
    """True for a table's row that has one cell where others have several, as a heading's row has."""
    is_row = not region.is_run and page.layer.tags[region.root] == "tr" and region.root + 1 in page.grid
    return is_row and len(page.layer.children[region.root]) == 1 and not page.is_full_row(region.root)


def spans_down_to(page: Page, piece: Piece, region: Region) -> bool:
    """True if the region is a table's row, and the piece is in a cell that spans it."""
    own = page.grid.get(region.first + 1)
    cell = page.cell_around(piece.element) if own else None
    return bool(own and cell and cell.table == own.table and cell.row < own.row < cell.row + cell.rows)
