"""What every engine gives: records as cells that know where on the page they came from."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from vexspider.page.pieces import Piece, Region
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.model import Template


class Cell(NamedTuple):
    """One value, and the piece that it was cut from."""

    value: str
    piece: Piece


Row = dict[str, list[Cell]]
"""A record: the cells of each field that it has."""


@dataclass
class Table:
    """A proposal: records in reading order, and how they were found."""

    rows: list[Row]
    regions: list[Region] = field(default_factory=list)
    """The extent of each row, if the engine knows it."""
    template: Template | None = None
    """The markup that the rows were read by, if any."""
    fit: dict[str, float] = field(default_factory=dict)
    """For each field, from 0 to 1: how closely its pieces match its slot, or its share of its programs' votes."""
    cuts: dict[str, Cut] = field(default_factory=dict)
    """How each field's values were cut."""
    doubts: dict[str, dict[str, float]] = field(default_factory=dict)
    """For each field, features that only its proposer can tell, such as how close the runner-up came."""
    layout: int = 0
    """Which of the wrapper's layouts the table was judged against."""
    unread: int = 0
    """How many of the records' siblings are named as they are, and gave no record."""
    stored: bool = False
    """True if the layout's programs or its template proposed this table."""
    moved: bool = False
    """True if the template's records were not at its path."""
    in_place: bool = False
    """True if they have moved only in that an element far above them is named otherwise."""
    barred: Sequence[range] = ()
    """The tokens of sections that are known to list something else."""

    @property
    def is_at_home(self) -> bool:
        """True if the stored rules read it, where the records have always been."""
        return self.stored and (self.in_place or not self.moved)

    def without(self, names: Collection[str]) -> "Table":
        """A copy that lacks these fields, and the rows that had no other."""
        rows = [{name: cells for name, cells in row.items() if name not in names} for row in self.rows]
        regions = [region for region, row in zip(self.regions, rows, strict=True) if row]
        return replace(self, rows=list(filter(None, rows)), regions=regions)

    def column(self, name: str) -> list[Cell]:
        return [cell for row in self.rows for cell in row.get(name, ())]

    @property
    def values(self) -> list[dict[str, list[str]]]:
        """The rows, whichever pieces they were cut from."""
        return [{name: [cell.value for cell in cells] for name, cells in row.items()} for row in self.rows]

    @property
    def names(self) -> list[str]:
        """The fields that some row has."""
        return list(dict.fromkeys(name for row in self.rows for name in row))
