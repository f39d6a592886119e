"""Exclusions: records and values that a person has rejected, known again by a trait that the right ones lack."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from vexspider.extract.align.cues import label_before, look_of
from vexspider.extract.table import Cell, Table
from vexspider.page.model import Page
from vexspider.page.pieces import Region
from vexspider.page.values import kind_of, masked
from vexspider.wrapper.model import Template

RECORD = "_record"
"""Stands in place of a field's name where the whole record is meant."""
LONGEST_BADGE = 30  # characters
_WRITTEN = re.compile(r"([^:]+): (\w+) = (.*)", re.DOTALL)


class Exclusion(NamedTuple):
    field: str
    trait: str
    value: str

    def __str__(self) -> str:
        """As it is kept among a template's `others`. No path has a colon."""
        return f"{self.field}: {self.trait} = {self.value}"


def exclusions_of(template: Template | None) -> list[Exclusion]:
    written = map(_WRITTEN.fullmatch, template.others if template else ())
    return [Exclusion(*match.groups()) for match in written if match]


def with_exclusions(template: Template, exclusions: Iterable[Exclusion]) -> Template:
    """The template with these in place of its own."""
    paths = (other for other in template.others if not _WRITTEN.fullmatch(other))
    return template.model_copy(update={"others": sorted({*paths, *map(str, exclusions)})})


def record_traits(page: Page, region: Region) -> Iterator[Exclusion]:
    layer = page.layer
    if region.is_run:
        yield Exclusion(RECORD, "within", page.path(0, region.root))
    elif region.root:
        yield Exclusion(RECORD, "within", page.path(0, layer.parents[region.root]))
        yield from (Exclusion(RECORD, "class", name) for name in page.steps[region.root].split(".")[1:])
    for element in range(region.first + (not region.is_run), region.last):
        yield Exclusion(RECORD, "element", page.steps[element])
        if 0 < len(text := layer.element_text(element)) <= LONGEST_BADGE:
            yield Exclusion(RECORD, "badge", f"{page.steps[element]} {masked(text)}")
    for token in layer.shown_in(region.start, region.end):
        yield Exclusion(RECORD, "text", layer.texts[token])


def value_traits(page: Page, region: Region, name: str, cell: Cell) -> Iterator[Exclusion]:
    piece = cell.piece
    label = label_before(page, region, piece)
    traits = {
        "path": page.path(region.root, piece.element),
        "header": masked(page.layer.header(piece.element)),
        "label": label if label.endswith(":") else "",
        "look": look_of(page, piece),
        "kind": kind_of(cell.value),
        "text": cell.value,
    }
    return (Exclusion(name, trait, value) for trait, value in traits.items() if value)


def exclude(page: Page, table: Table, exclusions: Sequence[Exclusion]) -> None:
    """Take what they match out of the table."""
    if not exclusions:
        return
    barred, names = set(exclusions), {exclusion.field for exclusion in exclusions}
    rows, regions = [], []
    for region, row in zip(table.regions, table.rows, strict=True):
        if RECORD in names and not barred.isdisjoint(record_traits(page, region)):
            continue
        for name in names & row.keys():
            row = row | {
                name: [cell for cell in row[name] if barred.isdisjoint(value_traits(page, region, name, cell))]
            }
        if row := {name: cells for name, cells in row.items() if cells}:
            rows.append(row)
            regions.append(region)
    table.rows, table.regions = rows, regions
