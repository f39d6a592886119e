"""Growing a list again from others of its own records. One that was learned rightly comes out the same from each."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from statistics import fmean

from vexspider.errors import ExampleError
from vexspider.extract.cut.spans import same_value
from vexspider.extract.judge.profile import spread
from vexspider.extract.table import Cell, Row, Table
from vexspider.learn.grow import Grown, grow
from vexspider.learn.holders import holder_of
from vexspider.learn.locate import Seed
from vexspider.learn.places import places_of_cells
from vexspider.learn.refine import same_record
from vexspider.page.model import Page
from vexspider.page.values import shape_likeness, shape_of
from vexspider.wrapper.model import FieldSpec, Options

USUAL, ODD = 3, 2  # records to grow from: spread over the list, and least like the others. More take longer
SAMPLE = 12  # records that each is compared with


def seed_of(page: Page, table: Table, row: Row) -> Seed:
    return {name: places_of_cells(page, cells, table.cuts[name]) for name, cells in row.items()}


def from_other_records(
    page: Page, table: Table, example: Row, specs: Mapping[str, FieldSpec], options: Options
) -> Iterator[Grown]:
    """The lists that give the example back too, each as if it had grown from that."""
    starts = {_outline(page, row): row for row in _starts(table, example, specs)}
    starts.pop(_outline(page, example), None)
    for row in starts.values():
        with suppress(ExampleError):
            other = grow(page, seed_of(page, table, row), specs, options)
            for region, own in zip(other.table.regions, other.table.rows, strict=True):
                if region != page.whole and _gives(own, example):
                    seed = seed_of(page, other.table, own)
                    holders = {name: holder_of(page, places, specs[name]) for name, places in seed.items()}
                    yield replace(other, seed=seed, holders=holders, region=region)
                    break


def _starts(table: Table, example: Row, specs: Mapping[str, FieldSpec]) -> list[Row]:
    rows = [row for row in table.rows if row.keys() == example.keys() and not same_record(example, row)]
    sample, texts = [rows[n] for n in spread(rows, SAMPLE)], [name for name in example if not specs[name].is_url]

    def likeness(number: int) -> float:
        columns = ([shape_likeness(rows[number][n][0].value, other[n][0].value) for other in sample] for n in texts)
        return min(map(fmean, columns), default=1.0)

    usual = {(2 * part + 1) * len(rows) // (2 * USUAL) for part in range(USUAL if rows else 0)}
    odd = sorted((number for number in range(len(rows)) if number not in usual), key=likeness)[:ODD]
    return [rows[number] for number in (*sorted(usual), *odd)]


def _outline(page: Page, row: Row) -> frozenset[object]:
    """Records that are built and written alike teach the same."""

    def of(cell: Cell) -> object:
        element, text = cell.piece.element, page.layer.text_of(cell.piece.start, cell.piece.end)
        return page.path(0, element), page.nth_of_type[element], shape_of(cell.value), shape_of(text)

    return frozenset((name, of(cell)) for name, cells in row.items() for cell in cells)


def _gives(row: Row, example: Row) -> bool:
    values = ((cell.value, row[name]) for name, cells in example.items() for cell in cells)
    return same_record(example, row) and all(any(same_value(c.value, value) for c in own) for value, own in values)
