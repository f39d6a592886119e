"""Reading a table the other way up: each column is a record, and each field has a row."""

from collections import defaultdict
from statistics import fmean

from vexspider.extract.align.aligner import Aligner
from vexspider.extract.align.costs import COST_LIMIT
from vexspider.extract.goal import Goal
from vexspider.extract.table import Row, Table
from vexspider.page.labels import label_key
from vexspider.page.model import Page
from vexspider.page.pieces import Region
from vexspider.wrapper.model import Template


def rows_of(page: Page, table: int) -> dict[str, dict[int, int]]:
    """The cells of each row by their column, under the row's heading. A row with none goes by its number, as `#0`."""
    rows: dict[int, dict[int, int]] = defaultdict(dict)
    for cell, place in page.grid.items():
        if place.table == table:
            rows[place.row][place.column] = cell
    named: dict[str, dict[int, int]] = {}
    for number, cells in rows.items():
        heading = label_key(page.layer.element_text(cells.pop(0))) if 0 in cells else ""
        named[heading if heading and heading not in named else f"#{number}"] = cells
    return named


def read_across(page: Page, template: Template, goal: Goal, table: int) -> Table:
    """A record's values lie apart in the markup, so the cell of its first stands for it."""
    named = rows_of(page, table)
    rows: dict[int, Row] = defaultdict(dict)
    regions: dict[int, Region] = {}
    fit = {}
    for name, heading in template.rows.items():
        cells = named.get(heading, {})
        aligner = Aligner(page, {name: template.slots[name]}, goal)
        aligned = aligner.align([Region.of(page.layer, cell) for cell in cells.values()])
        for column, entry in zip(cells, aligned, strict=True):
            if entry.row:
                rows[column] |= entry.row
                regions.setdefault(column, entry.region)
        if costs := [entry.costs[name] for entry in aligned if entry.row]:
            fit[name] = 1 - fmean(costs) / COST_LIMIT
    columns = sorted(column for column in rows if len(rows[column]) >= goal.options.optionality * len(template.rows))
    return Table(
        [rows[column] for column in columns], [regions[column] for column in columns], template, fit, dict(goal.cuts)
    )
