"""Learning from rejections: the most general trait that the wrong records or values have, and no example has."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from vexspider.extract.exclusions import (
    RECORD,
    Exclusion,
    exclude,
    exclusions_of,
    record_traits,
    value_traits,
    with_exclusions,
)
from vexspider.extract.table import Cell, Row, Table
from vexspider.learn.grow import Grown
from vexspider.learn.refine import same_record
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region

MINORITY = 0.4  # the share of the rest that one rejection may take with it; higher needs fewer, and drops good data
# What a trait says about other records, from the most to the least.
_GENERALITY = ("class", "within", "badge", "element", "path", "header", "label", "look", "kind", "text")


class Rejection(NamedTuple):
    """A field's wrong value. For a wrong record, the field is `RECORD` and the cell's piece spans the record."""

    field: str
    cell: Cell

    @classmethod
    def of_record(cls, region: Region) -> "Rejection":
        return cls(RECORD, Cell("", Piece("element", region.root, region.start, region.end)))

    @property
    def is_of_record(self) -> bool:
        return self.field == RECORD

    def is_record(self, row: Row) -> bool:
        """A shared value may lie before the record, so its last value stands for it."""
        pieces = [cell.piece for cells in row.values() for cell in cells]
        last = max([piece for piece in pieces if piece.start < piece.end] or pieces, key=lambda piece: piece.start)
        return self.is_of_record and self.cell.piece.start <= last.start < self.cell.piece.end

    def is_value(self, name: str, cell: Cell) -> bool:
        return self.field == name and self.cell.value == cell.value and self.cell.piece.overlaps(cell.piece)


class _Case(NamedTuple):
    """A record or a value of the table."""

    traits: set[Exclusion]
    taught: bool
    rejected: bool


def without_rejected(page: Page, table: Table, grown: Sequence[Grown], rejections: Sequence[Rejection]) -> Table:
    """The table less what is rejected, now or earlier, with a template that keeps it out. An example always stays."""
    assert table.template
    exclusions = _exclusions(page, table, [each.row for each in grown], rejections)
    table = replace(table, template=with_exclusions(table.template, exclusions))
    exclude(page, table, exclusions)
    return table


def _exclusions(page: Page, table: Table, examples: Sequence[Row], rejections: Sequence[Rejection]) -> list[Exclusion]:
    known = exclusions_of(table.template)
    exclusions = []
    for name in dict.fromkeys([*(each.field for each in known), *(each.field for each in rejections)]):
        cases = _cases(page, table, name, examples, rejections)
        spared = {trait for case in cases if case.taught for trait in case.traits}
        chosen = [exclusion for exclusion in known if exclusion.field == name and exclusion not in spared]
        rest = [case.traits for case in cases if not case.rejected]
        while wrong := [c.traits for c in cases if c.rejected and c.traits - spared and c.traits.isdisjoint(chosen)]:
            chosen.append(_best(wrong, rest, spared))
        exclusions += chosen
    return exclusions


def _cases(
    page: Page, table: Table, name: str, examples: Sequence[Row], rejections: Sequence[Rejection]
) -> list[_Case]:
    def is_taught(field: str, cell: Cell) -> bool:
        given = (other for example in examples for other in example.get(field, ()))
        return any(cell.piece.overlaps(other.piece) and cell.value in other.value for other in given)

    cases = []
    for region, row in zip(table.regions, table.rows, strict=True):
        if name == RECORD:
            taught = any(same_record(example, row) for example in examples)
            rejected = any(rejection.is_record(row) for rejection in rejections)
            cases.append(_Case(set(record_traits(page, region)), taught and not rejected, rejected))
        for cell in row.get(name, ()):
            rejected = any(rejection.is_value(name, cell) for rejection in rejections)
            traits = set(value_traits(page, region, name, cell))
            cases.append(_Case(traits, is_taught(name, cell) and not rejected, rejected))
    return cases


def _best(wrong: Sequence[set[Exclusion]], rest: Sequence[set[Exclusion]], spared: set[Exclusion]) -> Exclusion:
    covered = Counter(trait for traits in wrong for trait in traits - spared)
    taken = Counter(trait for traits in rest for trait in traits)

    def is_sweeping(trait: Exclusion) -> bool:
        if trait.trait == "badge":  # any element's text is rare; it is a badge only if the element is
            trait = Exclusion(RECORD, "element", trait.value.partition(" ")[0])
        # Where it lies is the one trait that two rejections can make count against most of the page.
        confirmed = trait.trait in ("within", "path") and covered[trait] > 1
        return trait in spared or (taken[trait] > MINORITY * len(rest) and not confirmed)

    def rank(trait: Exclusion) -> tuple[object, ...]:
        generality = _GENERALITY.index(trait.trait)
        return is_sweeping(trait), -covered[trait], generality, taken[trait], -len(trait.value), trait

    return min(covered, key=rank)
