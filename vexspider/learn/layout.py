"""Estimating a layout from a table (Vex, section 4.2): profiles, relations and quantifiers."""

from collections.abc import Mapping, Sequence

import numpy as np

from vexspider.extract.page import Page
from vexspider.extract.profile import describe, spread
from vexspider.extract.relations import estimate, placed
from vexspider.extract.surroundings import surroundings
from vexspider.extract.table import Table
from vexspider.wrapper.model import Layout

SAMPLE = 200
CONTEXT = 80  # characters kept on either side of a taught value


def layout_of(page: Page, table: Table, taught: Mapping[str, Sequence[tuple[str, str, str]]]) -> Layout:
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
                "taught": [
                    (before[-CONTEXT:], value, after[:CONTEXT]) for before, value, after in taught.get(name, ())
                ],
            }
        )
    return Layout(
        records=len(table.rows),
        profiles=profiles,
        relations=estimate(boxes),
        surroundings=surroundings(page, table),
        template=table.template,
    )
