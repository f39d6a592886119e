"""Tables as grids: the column that each cell starts in, once the cells that span are accounted for."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import TYPE_CHECKING, NamedTuple

from vexspider.layer.arrays import array_of, codes_of, ranks_of

if TYPE_CHECKING:
    from vexspider.layer import Layer

CELLS = ("td", "th")
MOST_COLUMNS, MOST_ROWS = 1000, 65534  # that one cell spans, as HTML limits them


class GridCell(NamedTuple):
    element: int
    table: int
    row: int
    """Counted from the table's first."""
    column: int
    rows: int
    """How many it spans."""


def grid_of(layer: Layer) -> dict[int, GridCell]:
    """The place of each cell element, in document order."""
    grid = {}
    counts: dict[int, int] = {}
    # For each section of a table, the row up to which each column is taken by a cell from above.
    taken: dict[int, dict[int, int]] = {}
    for element, tag in enumerate(layer.tags):
        if tag != "tr":
            continue
        section = layer.parents[element]
        table = section if layer.tags[section] == "table" else layer.parents[section]
        row = counts[table] = counts.get(table, -1) + 1
        above, column = taken.setdefault(section, {}), 0
        for cell in (child for child in layer.children[element] if layer.tags[child] in CELLS):
            while above.get(column, 0) > row:
                column += 1
            own = layer.attributes[cell]
            rows = _span(own["rowspan"], MOST_ROWS, zero=MOST_ROWS) if "rowspan" in own else 1
            columns = _span(own["colspan"], MOST_COLUMNS, zero=1) if "colspan" in own else 1
            grid[cell] = GridCell(cell, table, row, column, rows)
            if rows > 1:
                above.update(dict.fromkeys(range(column, column + columns), row + rows))
            column += columns
    return grid


def places_of(layer: Layer, grid: dict[int, GridCell]) -> list[int]:
    """Each element's place among its siblings of the same tag. Cells that span push later ones along."""
    places: list[int] = ranks_of(array_of(layer.parents) * len(layer.tags) + codes_of(layer.tags)).tolist()
    if not any("rowspan" in layer.attributes[cell] or "colspan" in layer.attributes[cell] for cell in grid):
        return places
    cells_before: Counter[int] = Counter()
    spanning: dict[int, list[GridCell]] = defaultdict(list)
    for element, cell in sorted(grid.items()):
        row, is_heading = layer.parents[element], layer.tags[element] == "th"
        places[element] += cell.column - cells_before[row]
        cells_before[row] += 1
        # A heading cell pushes none along in its own row, and so none in the rows that it spans.
        section = layer.parents[row]
        above = spanning[section] = [th for th in spanning[section] if th.row + th.rows > cell.row]
        places[element] -= sum(th.row < cell.row and th.column < cell.column for th in above) * (not is_heading)
        above += [cell] * (is_heading and cell.rows > 1)
    return places


def _span(written: str, most: int, *, zero: int) -> int:
    if (given := written.strip()) == "0":
        return zero
    return min(max(int(given), 1), most) if given.isascii() and given.isdigit() else 1
