"""Estimating a layout from a table (Vex, section 4.2): profiles, relations and quantifiers."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from vexspider.extract.cut.dates import proven_order
from vexspider.extract.judge.leftovers import unread_records
from vexspider.extract.judge.profile import describe, spread
from vexspider.extract.judge.relations import estimate, placed
from vexspider.extract.judge.surroundings import extent, surroundings
from vexspider.extract.judge.witness import witness_of
from vexspider.extract.propose.sections import other_sections
from vexspider.extract.table import Row, Table
from vexspider.health.verdict.kind import notices
from vexspider.learn.programs import with_programs
from vexspider.page.model import Page
from vexspider.page.values import masked
from vexspider.wrapper.model import FieldSpec, Layout

SAMPLE = 200
LONGEST_KNOWN = 300  # characters of a value in them
KNOWN = 4  # records that a layout keeps
CONTEXT = 80  # characters kept on either side of a taught value


def layout_of(
    page: Page, table: Table, specs: Mapping[str, FieldSpec], taught: Mapping[str, Sequence[tuple[str, str, str]]]
) -> Layout:
    rows = [table.rows[index] for index in spread(table.rows, SAMPLE)]
    boxes = {name: placed(page.layer, rows, name) for name in table.cuts if table.column(name)}
    corners = [np.min([column[n][:2] for column in boxes.values() if n in column], axis=0) for n in range(len(rows))]
    profiles = {}
    for name, column in boxes.items():
        found = [(region, row[name]) for region, row in zip(table.regions, table.rows, strict=True) if name in row]
        offset = np.median([box[:2] - corners[n] for n, box in column.items()] or [(0, 0)], axis=0)
        profiles[name] = describe(page, found, len(table.rows)).model_copy(
            update={
                "offset": (int(offset[0]), int(offset[1])),
                "cut": table.cuts[name],
                "order": None if specs[name].is_url else proven_order([cell.value for cell in table.column(name)]),
                "data": witness_of(page, table.column(name)) if len(table.rows) > 1 else {},
                "taught": [
                    (before[-CONTEXT:], value, after[:CONTEXT])
                    for before, value, after in taught.get(name, ())
                    if not specs[name].is_url
                ],
            }
        )
    start, end = extent(table)
    return Layout(
        records=len(table.rows),
        profiles=profiles,
        relations=estimate(boxes, every_pair=not table.template),
        surroundings=surroundings(page, start, end),
        surrounding_length=len(page.layer.text_of(0, start)) + len(page.layer.text_of(end, len(page.layer.texts))),
        unread=round(table.unread / len(table.rows), 2),
        look_alikes=round(unread_records(page, table) / len(table.rows), 2),
        title=masked(page.layer.title)[:CONTEXT],
        notices=notices(page, start, end),
        other_sections=other_sections(page, table),
        known=[_known(table.rows[index], specs) for index in spread(table.rows, KNOWN)],
        template=with_programs(page, table, specs),
    )


def _known(row: Row, specs: Mapping[str, FieldSpec]) -> dict[str, str | list[str]]:
    """Addresses are kept without their host, which the wrapper has no other tie to."""
    record: dict[str, str | list[str]] = {}
    for name, cells in row.items():
        values = [re.sub(r"^\w+://[^/]*", "", cell.value) if specs[name].is_url else cell.value for cell in cells]
        if sum(map(len, values)) <= LONGEST_KNOWN and not cells[0].value.startswith(("file:", "data:")):
            record[name] = values if specs[name].many else values[0]
    return record
