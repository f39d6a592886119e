"""The parts of a page that hold a value or a record."""

from typing import NamedTuple

from vexspider.layer import Layer
from vexspider.layer.geometry import Boxes
from vexspider.page.terms import Unit


class Piece(NamedTuple):
    """A part of a page that can hold a value: tokens `start` to `end`, in `element`."""

    unit: Unit
    element: int
    start: int
    end: int

    def box(self, layer: Layer) -> Boxes:
        if self.start == self.end:
            return layer.element_boxes[self.element]  # type: ignore[no-any-return]
        return layer.token_boxes[self.start] if self.unit == "image" else layer.box_of(self.start, self.end)

    def is_same(self, other: "Piece") -> bool:
        """True for one text, whichever element it is taken by, and for one link or picture."""
        are_texts = {self.unit, other.unit}.isdisjoint(("link", "image")) and self.start < self.end
        return self[2:] == other[2:] if are_texts else self == other

    def overlaps(self, other: "Piece") -> bool:
        return self == other or (self.start < other.end and other.start < self.end)


class Region(NamedTuple):
    """The extent of a record: tokens `start` to `end` and elements `first` to `last`, both ends exclusive.

    `root` wraps the record. If nothing does, it holds this run of siblings and others, and is not among the elements.
    """

    root: int
    first: int
    last: int
    start: int
    end: int

    @classmethod
    def of(cls, layer: Layer, element: int) -> "Region":
        return cls(element, element, layer.element_end[element], layer.token_start[element], layer.token_end[element])

    @property
    def is_run(self) -> bool:
        return self.first != self.root
