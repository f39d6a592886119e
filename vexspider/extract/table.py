"""What every engine gives: records as cells that know where on the page they came from."""

from dataclasses import dataclass, field
from typing import NamedTuple

from vexspider.page.pieces import Piece, Region
from vexspider.wrapper.model import Cut, Profile, Template


class Cell(NamedTuple):
    """One value, and the piece that it was cut from."""

    value: str
    piece: Piece


Row = dict[str, list[Cell]]
"""A record: the cells of each field that it has."""


@dataclass
class Table:
    """Records in reading order, and how far they can be trusted."""

    rows: list[Row]
    regions: list[Region] = field(default_factory=list)
    """The extent of each row, if the engine knows it."""
    template: Template | None = None
    """The markup that the rows were read by, if any."""
    fit: dict[str, float] = field(default_factory=dict)
    """For each field, how closely its pieces match the template's slot, from 0 to 1."""
    cuts: dict[str, Cut] = field(default_factory=dict)
    """How each field's values were cut."""
    layout: int = 0
    """Which of the wrapper's layouts the table was judged against."""
    score: float = 0.0
    evidence: dict[str, float] = field(default_factory=dict)
    """For each field that was found, the log-odds that its column is the right one."""
    signals: dict[str, dict[str, float]] = field(default_factory=dict)
    """What that evidence is made of."""
    profiles: dict[str, Profile] = field(default_factory=dict)
    """What each column looks like on this page."""
    samples: dict[str, str] = field(default_factory=dict)
    """A value of each column, to quote."""
    unread: int = 0
    """How many regions stand like the records, and are not among them."""
    trusted: bool = False
    """There is enough evidence that these are the wrapper's records."""
    certain: bool = False
    """The stored template fits and the profiles agree with it, so that nothing else need be tried."""
    stored: bool = False
    """It was read by the layout's stored template."""

    def column(self, name: str) -> list[Cell]:
        return [cell for row in self.rows for cell in row.get(name, ())]
