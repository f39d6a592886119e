"""Tables as grids: the column that each cell starts in, once the cells that span are accounted for."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from vexspider.layer import Layer

CELLS = ("td", "th")
MOST_COLUMNS, MOST_ROWS = 1000, 65534  # that one cell spans, as HTML limits them


class GridCell(NamedTuple):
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
            rows, columns = _span(layer, cell, "rowspan", MOST_ROWS), _span(layer, cell, "colspan", MOST_COLUMNS)
            grid[cell] = GridCell(table, row, column, rows)
            if rows > 1:
                above.update(dict.fromkeys(range(column, column + columns), row + rows))
            column += columns
    return grid


def _span(layer: Layer, cell: int, attribute: str, most: int) -> int:
    given = layer.attributes[cell].get(attribute, "").strip()
    if given == "0" and attribute == "rowspan":
        return most
    return min(max(int(given), 1), most) if given.isascii() and given.isdigit() else 1
