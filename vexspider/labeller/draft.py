"""All that a person has said about one wrapper so far. It never changes, so that undoing is going back to one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from vexspider.labeller.outline import Keys
from vexspider.labeller.snapshot import Snapshot
from vexspider.learn.example import GivenKind
from vexspider.learn.locate import Seed
from vexspider.learn.reject import Rejection
from vexspider.page.pieces import Piece
from vexspider.wrapper.model import FieldSpec, Wrapper

FieldPath = tuple[str, ...]
"""The names of the fields that one is nested in, and its own."""


class Pick(NamedTuple):
    """A value of a nested field or of the data. These are taught by their values, as `learn` teaches them."""

    path: FieldPath
    kind: GivenKind
    value: str
    piece: Piece | None = None
    """Where the page shows it."""
    keys: Keys = ()
    """Or else, where the data has it."""
    label: str = ""
    """Of the row of a mapping."""


@dataclass(frozen=True)
class Marks:
    """What was pointed at on one page."""

    snapshot: Snapshot
    corrects: bool
    """The page has a layout that the wrapper reads well. Otherwise it gets one of its own, and the others stay."""
    examples: tuple[Seed, ...] = ()
    rejections: tuple[Rejection, ...] = ()
    control: int | None = None
    """The element that leads to the next page."""
    picks: tuple[Pick, ...] = ()
    root: int | None = None
    """An element that is said to wrap one record. With 0, the page is one record."""

    @property
    def teaches(self) -> bool:
        return bool(self.examples or self.picks)

    @property
    def pieces(self) -> Iterator[Piece]:
        yield from (place.piece for example in self.examples for places in example.values() for place in places)
        yield from (rejection.cell.piece for rejection in self.rejections)
        yield from (pick.piece for pick in self.picks if pick.piece)

    def moved(self, snapshot: Snapshot, piece: Callable[[Piece], Piece], element: Callable[[int], int]) -> "Marks":
        """The same marks on another render, given where each piece and element is there."""
        examples = tuple(
            {name: [place._replace(piece=piece(place.piece)) for place in places] for name, places in example.items()}
            for example in self.examples
        )
        return Marks(
            snapshot,
            self.corrects,
            examples,
            tuple(each._replace(cell=each.cell._replace(piece=piece(each.cell.piece))) for each in self.rejections),
            self.control and element(self.control),
            tuple(pick._replace(piece=pick.piece and piece(pick.piece)) for pick in self.picks),
            self.root and element(self.root),
        )


@dataclass(frozen=True)
class Draft:
    name: str
    base: Wrapper
    """The layouts that the wrapper was opened with, and the fields, options and navigation as they are now."""
    snapshot: Snapshot
    """The page on show."""
    pages: tuple[Snapshot, ...]
    """All that are open, the one on show among them."""
    marks: tuple[Marks, ...] = ()
    guessed: frozenset[str] = frozenset()
    """The fields of which nobody has said whether they are lists."""
    suggested: Mapping[str, float] = field(default_factory=dict)
    """The fields that nobody has yet said anything of, each with the chance that it is what its name says."""
    wanted: Sequence[str] = ()
    """The siblings' fields that were not found."""
    table: int = 0
    """Which of the page's likely tables was suggested last."""
    is_untouched: bool = False
    """Nothing has been changed since."""
    is_detail: bool = False
    """Its pages are one record each, unless the person says otherwise."""
    repaired: frozenset[Snapshot] = frozenset()
    """The pages from which it has taken a repair."""
    merged: int = 0
    """How many of the edits that others have made to its file it has taken in."""

    def with_base(self, **changes: object) -> "Draft":
        return replace(self, base=self.base.model_copy(update=changes))

    def with_navigation(self, **changes: object) -> "Draft":
        return self.with_base(navigation=self.base.navigation.model_copy(update=changes))

    def with_marks(self, marks: Marks) -> "Draft":
        """In place of those of the same page."""
        pages = {each.snapshot: each for each in (*self.marks, marks)}
        return replace(self, marks=tuple(each for each in pages.values() if each.teaches or each.control is not None))

    def without_controls(self) -> "Draft":
        return replace(self, marks=tuple(replace(each, control=None) for each in self.marks if each.teaches))

    def showing(self, snapshot: Snapshot) -> "Draft":
        return replace(self, snapshot=snapshot, pages=tuple(dict.fromkeys((*self.pages, snapshot))))

    def spec_at(self, path: Sequence[str]) -> FieldSpec | None:
        spec = self.base.fields.get(path[0])
        for name in path[1:]:
            spec = spec and spec.fields.get(name)
        return spec

    def with_field(self, path: Sequence[str], spec: FieldSpec) -> "Draft":
        """Any fields that it is nested in are made. It is then no mere suggestion."""
        suggested = {name: chance for name, chance in self.suggested.items() if name != path[0]}
        return replace(self.with_base(fields=_with_spec(self.base.fields, path, spec)), suggested=suggested)

    def as_list(self, path: Sequence[str], many: bool) -> "Draft":
        """A field that stops being a list keeps the first of each example's values."""
        spec, name = self.spec_at(path), path[0]
        assert spec
        quantifier = ("*" if spec.optional else "+") if many else "?" if spec.optional else "1"
        marks = tuple(
            replace(
                each, examples=tuple(e if many or name not in e else e | {name: e[name][:1]} for e in each.examples)
            )
            for each in self.marks
        )
        return replace(self.with_field(path, spec.model_copy(update={"quantifier": quantifier})), marks=marks)


def _with_spec(fields: Mapping[str, FieldSpec], path: Sequence[str], spec: FieldSpec) -> dict[str, FieldSpec]:
    if len(path) > 1:
        outer = fields.get(path[0]) or FieldSpec().model_copy(update={"type": "records", "quantifier": "+"})
        spec = outer.model_copy(update={"fields": _with_spec(outer.fields, path[1:], spec)})
    return {**fields, path[0]: spec}
