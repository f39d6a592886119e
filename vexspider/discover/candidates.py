"""A candidate: the values that one field may have in a set of records."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from vexspider.extract.cut.spans import WHOLE, cells_of, text_of
from vexspider.extract.judge.profile import describe, describe_values
from vexspider.extract.propose.programs import Answer
from vexspider.extract.table import Cell
from vexspider.layer.text import fold
from vexspider.learn.example import Given
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.profile import Profile

AGREEING = 0.9  # the agreement from which two candidates are one
COLLIDING = 0.3  # the share of their records in which two candidates take the same text, from which they are rivals

Values = dict[int, tuple[str, ...]]
"""By the number of each record that has any."""


@dataclass(eq=False)
class Candidate:
    page: Page
    records: int
    values: Values
    kind: Literal["text", "link", "image"] = "text"
    many: bool = False
    path: str = ""
    """Where the page's data has the values. They then have no cells."""
    regions: Sequence[Region] = ()
    cells: dict[int, list[Cell]] = field(default_factory=dict)
    cut: Cut = WHOLE
    is_shared: bool = False
    """Each value heads a group of records."""

    @classmethod
    def of(
        cls,
        page: Page,
        regions: Sequence[Region],
        pieces: Mapping[int, Sequence[Piece]],
        cut: Cut = WHOLE,
        *,
        many: bool = False,
    ) -> "Candidate":
        cells = {
            number: found
            for number, own in pieces.items()
            if (found := [cell for piece in own for cell in cells_of(page, piece, cut)])
        }
        return cls._with(page, regions, cells, cut, many)

    @classmethod
    def read(cls, page: Page, answer: Answer, *, many: bool) -> "Candidate":
        return cls._with(page, [page.whole], {0: answer.cells}, answer.cut, many)

    @classmethod
    def _with(
        cls, page: Page, regions: Sequence[Region], cells: dict[int, list[Cell]], cut: Cut, many: bool
    ) -> "Candidate":
        values = {number: tuple(cell.value for cell in own) for number, own in cells.items()}
        unit = next((own[0].piece.unit for own in cells.values()), "text")
        kind: Literal["text", "link", "image"] = "link" if unit == "link" else "image" if unit == "image" else "text"
        return cls(page, len(regions), values, kind, many, regions=regions, cells=cells, cut=cut)

    @property
    def fill(self) -> float:
        return len(self.values) / self.records

    @cached_property
    def texts(self) -> list[str]:
        return [value for own in self.values.values() for value in own]

    @cached_property
    def first(self) -> Piece | None:
        return next((own[0].piece for own in self.cells.values()), None)

    @cached_property
    def profile(self) -> Profile:
        if not self.cells:
            traits = describe_values(self.texts, urls=self.kind != "text")
            return Profile().model_copy(update={"fill": self.fill, **traits})
        regions = [self.page.whole] * self.records if self.is_shared else self.regions
        return describe(self.page, [(regions[number], own) for number, own in self.cells.items()], self.records)

    @cached_property
    def margins(self) -> list[tuple[str, str]]:
        """What is cut off before and after each record's first value."""
        texts = ((text_of(self.page, own[0].piece, elements=False).string, own[0].value) for own in self.cells.values())
        return [(before, after) for before, _, after in (text.partition(value) for text, value in texts)]

    @cached_property
    def extents(self) -> dict[int, tuple[object, int, int]]:
        """Each record's span in the page's text. What is not shown there is known by its value."""
        layer = self.page.layer
        extents: dict[int, tuple[object, int, int]] = {n: (own, 0, 1) for n, own in self.values.items()}
        for (number, cells), (before, _) in zip(self.cells.items(), self.margins, strict=True):
            shown = layer.shown_in(cells[0].piece.start, cells[-1].piece.end)
            if shown and self.kind == "text":
                start = layer.text_start[shown[0]] + len(before)
                extents[number] = None, start, layer.text_end[shown[-1]] if self.many else start + len(cells[0].value)
        return extents

    def collides(self, other: "Candidate") -> bool:
        pairs = [(own, other.extents[n]) for n, own in self.extents.items() if n in other.extents]
        same = sum(a[0] == b[0] and a[1] < b[2] and b[1] < a[2] for a, b in pairs)
        return same > COLLIDING * min(len(self.values), len(other.values))

    @cached_property
    def _folded(self) -> set[tuple[int, int, str]]:
        return {(number, nth, fold(text)) for number, own in self.values.items() for nth, text in enumerate(own)}

    def agreement(self, other: "Candidate") -> float:
        """The F1 of their values, from whichever places. Two lists of one record are the same, or are not."""
        share = 2 * len(self._folded & other._folded) / (len(self._folded) + len(other._folded))
        return share if self.records > 1 else float(share == 1)

    def agrees(self, other: "Candidate") -> bool:
        return self.agreement(other) >= AGREEING

    def given(self, number: int) -> Given:
        """One record's values, as an example has them."""
        return Given(self.values.get(number, ()), self.kind, self.many)


def distinct(candidates: Iterable[Candidate], least: int) -> list[Candidate]:
    """The least cut of those that take the same values from the same places, if at least so many records have one."""
    found: dict[object, Candidate] = {}
    for each in sorted((each for each in candidates if len(each.values) >= least), key=_cut_off):
        found.setdefault((each.many, each.path, *each.values.items(), *each.extents.values()), each)
    return list(found.values())


def _cut_off(candidate: Candidate) -> int:
    return sum(len(before) + len(after) for before, after in candidate.margins)
