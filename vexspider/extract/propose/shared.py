"""Proposing, for a field that no record holds, the lines that head groups of records, as a day heads its events."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from vexspider.extract.align.cues import look_of
from vexspider.extract.cut.spans import cells_of
from vexspider.extract.table import Cell, Table
from vexspider.page.headings import rank_of
from vexspider.page.model import Page
from vexspider.page.pieces import Region
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.model import Layout

REACH = 8  # lines before a record, such as a table's headings, among which its group's heading is looked for
LONGEST = 120  # characters of such a line


def with_group_headings(page: Page, table: Table, layout: Layout) -> Table:
    """The table, with each date or formerly shared field that it lacks taken from the line above each group."""
    for name, known in layout.profiles.items():
        slot = layout.template.slots.get(name) if layout.template else None
        is_date = known.kinds.get("date", 0.0) > 0.5
        if not known.kinds or not (is_date or (slot and slot.shared)) or layout.single:
            continue
        # In a new design, the first record of each group may have taken in its heading, or the last one the next.
        # One date alone may be that of a featured record.
        filled = sum(name in row for row in table.rows)
        if filled and (table.stored or not is_date or known.fill < 1 or not 1 < filled <= len(table.rows) / 2):
            continue
        rows = [{other: cells for other, cells in row.items() if other != name} for row in table.rows]
        pieces = [[cell.piece for cells in row.values() for cell in cells] for row in rows]
        if not all(pieces):
            continue
        cut, regions = Cut(kind="date") if is_date else known.cut, table.regions
        if filled:
            regions = [own._replace(start=min(p.start for p in of)) for own, of in zip(regions, pieces, strict=True)]
        if cells := group_headings(page, regions, [max(piece.end for piece in own) for own in pieces], cut):
            starts = [cell.piece.start for cell in cells]
            above = (bisect_right(starts, region.start) for region in regions)
            rows = [row | {name: [cells[n - 1]]} if n else row for row, n in zip(rows, above, strict=True)]
            fit = {name: min(table.fit.values(), default=0.0)} if slot and slot.shared else {}
            table = replace(table, rows=rows, cuts=table.cuts | {name: cut}, fit=table.fit | fit)
    return table


def group_headings(page: Page, regions: Sequence[Region], ends: Sequence[int], cut: Cut) -> list[Cell]:
    """Of the lines shortly before records, those of the one look that heads the most groups and has the first.

    `ends` are the tokens at which the records' own values end.
    """
    layer = page.layer
    by_look: dict[str, list[Cell]] = defaultdict(list)
    read = 0
    for end, region in zip(ends, regions, strict=True):
        before = page.lines_between(read, region.start)[-REACH:]
        read = end
        short = (line for line in before if len(layer.text_of(line.start, line.end)) <= LONGEST)
        cells = (cell for line in short if cut.kind or rank_of(page, line) for cell in cells_of(page, line, cut)[:1])
        for look, cell in {
            look_of(page, cell.piece._replace(end=cell.piece.start + 1)): cell for cell in cells
        }.items():
            by_look[look].append(cell)
    from_the_first = [cells for cells in by_look.values() if cells[0].piece.start < regions[0].start]
    return max(from_the_first, key=lambda cells: (len(cells), cells[0].piece.start), default=[])
