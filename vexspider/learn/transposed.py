"""Learning a table that has a record in each column."""

from collections.abc import Mapping

from vexspider.extract.align.slots import slot_of
from vexspider.extract.goal import Goal
from vexspider.extract.propose.template import read_by
from vexspider.extract.propose.transposed import rows_of
from vexspider.extract.table import Row, Table
from vexspider.learn.refine import same_record
from vexspider.page.model import Page
from vexspider.page.pieces import Region
from vexspider.wrapper.model import Slot, Template

COMPLETE = 0.85  # the share of its cells that such a table must fill


def transposed(page: Page, row: Row, goal: Goal) -> Table | None:
    """If the example is one of a table's like columns, their records."""
    cells = {name: page.cell_around(own[0].piece.element) for name, own in row.items()}
    places = {(cell.table, cell.column) if cell else (0, 0) for cell in cells.values()}
    table, column = places.pop()
    if places or not column or len({cell.row for cell in cells.values() if cell}) < 2:
        return None
    named = rows_of(page, table)
    in_column = {page.grid[own[column]]: (heading, own[column]) for heading, own in named.items() if column in own}
    headings: dict[str, str] = {}
    slots: dict[str, Slot] = {}
    for name, cell in cells.items():
        assert cell
        headings[name], element = in_column[cell]
        slot = slot_of(page, [(Region.of(page.layer, element), row[name])], goal.cuts[name])
        # The columns' headings are values, and differ from record to record.
        slots[name] = slot.model_copy(update={"cues": {cue: own for cue, own in slot.cues.items() if cue != "header"}})
    found = read_by(page, Template(record=page.path(0, table), rows=headings, slots=slots), goal, [table])
    is_complete = sum(map(len, found.rows)) >= COMPLETE * len(found.cuts) * len(found.rows)
    is_table = len(found.rows) > 1 and is_complete and _has_row_headings(page, named)
    return found if is_table and any(same_record(row, other) for other in found.rows) else None


def _has_row_headings(page: Page, named: Mapping[str, Mapping[int, int]]) -> bool:
    """A table of labels and values, two pairs to a row, has none in its values' columns."""
    texts = [page.layer.element_text(cell) for cells in named.values() for cell in cells.values()]
    return not any(text.endswith(":") for text in texts) and 2 * sum(key[0] != "#" for key in named) >= len(named)
