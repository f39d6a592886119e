"""Column headings: which heading stands above each table cell."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vexspider.layer.layer import Layer, Look

LONGEST_HEADING = 60  # characters; a longer cell is content
LONGEST_PAGER_WORD = 12  # characters, as of "Previous" with an arrow


def column_headers(layer: Layer) -> tuple[list[str], set[int]]:
    """For each element, the heading of the column that it lies in; and the rows that hold no record.

    Cells meet their heading by place, not by count.
    """
    rows = set()
    headers = [""] * len(layer.tags)
    headings: dict[int, list[tuple[int, int, str]]] = {}
    lefts, rights = layer.element_boxes[:, ::2].cumsum(axis=1).T.tolist()
    displays = [style["display"] for style in layer.styles]
    above: dict[tuple[int, int, int], str] = {}
    latest: list[str] = []

    @cache
    def table_of(element: int) -> int:
        return next((each for each in layer.ancestors(element)[:-1] if _is_table(layer, each)), -1)

    for element, (tag, attributes, style) in enumerate(
        zip(layer.tags, layer.attributes, layer.style_index, strict=True)
    ):
        if not element or (tag != "tr" and displays[style] != "table-row" and attributes.get("role") != "row"):
            continue
        table = element if _is_table(layer, element) else table_of(layer.parents[element])
        cells = layer.children[element]
        if _is_heading_row(layer, element, first=table not in headings) or _repeats(layer, cells, latest):
            latest = [layer.element_text(cell) for cell in cells]
            headings[table] = [(lefts[cell], rights[cell], layer.element_text(cell)) for cell in cells]
            above.clear()
            rows.add(element)
            continue
        if _is_pager_row(layer, element) or layer.tags[layer.parents[element]] == "tfoot":
            rows.add(element)
        known = headings.setdefault(table, [])
        for cell in cells if known else ():
            if (place := (table, lefts[cell], rights[cell])) not in above:
                above[place] = _heading_above(known, lefts[cell], rights[cell])
            if text := above[place]:
                headers[cell : layer.element_end[cell]] = [text] * (layer.element_end[cell] - cell)
    return headers, rows


def _repeats(layer: Layer, cells: Sequence[int], headings: Sequence[str]) -> bool:
    """True for a row that has the last column headings again."""
    return len(cells) == len(headings) > 1 and all(map(str.__eq__, map(layer.element_text, cells), headings))


def _heading_above(headings: list[tuple[int, int, str]], start: int, end: int) -> str:
    return next((text for left, right, text in headings if min(end, right) - max(start, left) > (end - start) / 2), "")


def _is_table(layer: Layer, element: int) -> bool:
    is_marked = layer.tags[element] == "table" or layer.attributes[element].get("role") in ("table", "grid")
    return is_marked or layer.style(element)["display"] == "table"


def _is_heading_row(layer: Layer, row: int, *, first: bool) -> bool:
    cells = [cell for cell in layer.children[row] if layer.token_start[cell] < layer.token_end[cell]]
    is_marked = (
        layer.tags[layer.parents[row]] == "thead"
        or layer.style(layer.parents[row])["display"] == "table-header-group"
        or all(layer.tags[cell] == "th" or layer.attributes[cell].get("role") == "columnheader" for cell in cells)
    )
    if not (is_marked or first) or len(cells) < 2 or max(map(len, map(layer.element_text, cells))) > LONGEST_HEADING:
        return False
    if is_marked:
        return True
    if len(cells) < 3 or any(map(str.isdigit, layer.element_text(row))):
        return False
    # In a table with no marked headings, a first row is one if each of its cells is set unlike the rows below.
    below = layer.children[layer.parents[row]]
    below = [
        other for other in below[below.index(row) + 1 :][:8] if len(layer.children[other]) == len(layer.children[row])
    ]
    others = {style for other in below for style in _cell_styles(layer, other)}
    own = _cell_styles(layer, row)
    return len(below) >= 2 and len(own) >= 3 and others.isdisjoint(own) and len({look for _, look, _ in own}) <= 2


def _is_pager_row(layer: Layer, row: int) -> bool:
    """It is one cell across the table, with linked page numbers or nothing but short links that run scripts."""
    cells = layer.children[row]
    if len(cells) != 1 or layer.attributes[cells[0]].get("colspan", "1") == "1":
        return False
    tokens = layer.shown_in(layer.token_start[row], layer.token_end[row])
    if any(len(layer.texts[token]) > LONGEST_PAGER_WORD for token in tokens):
        return False
    links = [layer.hrefs.get(layer.links[token], "") for token in tokens]
    numbers = [int(layer.texts[token]) for token in tokens if re.fullmatch(r"\d+", layer.texts[token])]
    counts_up = any(following == number + 1 for number, following in pairwise(numbers))
    return any(links) and (counts_up or all(link.startswith("javascript:") for link in links))


def _cell_styles(layer: Layer, row: int) -> list[tuple[int, Look, str]]:
    fill = layer.style(row)["backgroundColor"]
    return [
        (column, layer.look(shown[0]), fill + layer.style(cell)["backgroundColor"])
        for column, cell in enumerate(layer.children[row])
        if (shown := layer.shown_in(layer.token_start[cell], layer.token_end[cell]))
    ]
