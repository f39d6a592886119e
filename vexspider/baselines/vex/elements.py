"""Data elements and the type recogniser (sections 3.1 and 3.2.3).

The thesis leaves its set of types open, and derives its own from tags. Style sheets now do what `<b>` and `<font>`
did, so a type here is a tag together with how the element is set, and the kind of its value.
"""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from vexspider.extract.cut.spans import cells_of
from vexspider.extract.table import Cell
from vexspider.layer.geometry import Boxes
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.page.values import kind_of, masked
from vexspider.wrapper.baselines import DataType
from vexspider.wrapper.cut import Cut

Traits = dict[str, str]

LONGEST_JOINT = 16  # characters between two values of a list
LONGEST_CAPTION = 30
FEW_VALUES = 4
ICON = 24  # pixels; an image with a side below this is an icon, a spacer or a rule


@dataclass(frozen=True)
class Element:
    piece: Piece
    cells: list[Cell]
    traits: Traits

    @property
    def parts(self) -> Iterable[int]:
        """Numbers that two elements share if they overlap: its tokens, or a number of its own if it has none."""
        return range(self.piece.start, self.piece.end) or [-1 - self.piece.element]


def element_of(page: Page, piece: Piece, cut: Cut) -> Element | None:
    """None if the cut finds no value in the piece."""
    cells = cells_of(page, piece, cut)
    return Element(piece, cells, _traits(page, piece, cells[0].value)) if cells else None


def _traits(page: Page, piece: Piece, value: str) -> Traits:
    layer = page.layer
    traits = {"tag": layer.tags[piece.element], "caption": _caption(page, piece)}
    if piece.unit == "image":
        return traits | {"kind": "icon" if layer.token_boxes[piece.start, 2:].min() < ICON else "picture"}
    if piece.unit != "link":
        traits["kind"] = kind_of(value)
    if (token := page.main_token(piece)) is None:
        return traits | dict.fromkeys(["font", "colour", "lines"], "")
    look = layer.look(token)
    first, *rest = layer.shown_in(piece.start, piece.end)
    styles = {"bold": look.bold, "italic": look.italic, "struck": look.struck}
    traits["font"] = " ".join([f"{look.size:g}px", *(style for style, holds in styles.items() if holds)])
    traits["colour"] = look.colour
    traits["lines"] = "several" if any(map(layer.starts_line, rest)) else "own" if layer.starts_line(first) else "part"
    return traits


def _caption(page: Page, piece: Piece) -> str:
    """What names a value for a reader: the heading of its column, or words and a colon right before it."""
    layer = page.layer
    if header := layer.header(piece.element):
        return masked(header)[:LONGEST_CAPTION]
    count = layer.shown_before[piece.start]
    if not count or piece.unit == "image":
        return ""
    before = layer.texts[layer.shown[count - 1]].strip()
    return masked(before) if before.endswith((":", "：")) and len(before) <= LONGEST_CAPTION else ""


def type_of(elements: Sequence[Element]) -> DataType:
    """The narrowest type that has all the elements. A trait that takes many values is data, and is left free."""
    traits = {trait: sorted({element.traits[trait] for element in elements}) for trait in elements[0].traits}
    return DataType(unit=elements[0].piece.unit, traits={t: own for t, own in traits.items() if len(own) <= FEW_VALUES})


def mismatches(element: Element, kind: DataType) -> int:
    return sum(element.traits.get(trait) not in values for trait, values in kind.traits.items())


class Candidates:
    """Data elements that may stand for one attribute, in reading order."""

    def __init__(self, page: Page, elements: Sequence[Element]) -> None:
        self._page = page
        self.elements = elements
        self.boxes: Boxes = np.array([e.piece.box(page.layer) for e in elements], dtype=np.int32).reshape(-1, 4)

    @classmethod
    def recognise(cls, page: Page, kind: DataType, cut: Cut, leeway: int = 0) -> "Candidates":
        """The page's elements of a type, or that differ from it in `leeway` traits other than the tag."""
        tags = kind.traits.get("tag")
        found: dict[frozenset[int], Element] = {}
        for piece in page.pieces(page.whole, kind.unit, cut.attribute):
            element = element_of(page, piece, cut) if not tags or page.layer.tags[piece.element] in tags else None
            if element and mismatches(element, kind) <= leeway:
                found[frozenset(element.parts)] = element
        return cls(page, list(found.values()))

    def on_rows(self, rows: Container[int]) -> "Candidates":
        return Candidates(self._page, [e for e, top in zip(self.elements, self.tops, strict=True) if top in rows])

    @cached_property
    def tops(self) -> list[int]:
        return [int(top) for top in self.boxes[:, 1]]

    def lists(self) -> list[range]:
        """The elements in groups that may each be the values of one list, since no more than a joint parts them.

        The thesis relates the values of a list to other attributes, but not to each other.
        """
        layer = self._page.layer
        starts = [0]
        for index, (one, other) in enumerate(pairwise(self.elements), 1):
            between = layer.shown_in(one.piece.end, other.piece.start)
            joint = "".join(layer.texts[token] for token in between[:LONGEST_JOINT])
            own_line = any(map(layer.starts_line, between)) and any(map(str.isalnum, joint))
            if own_line or len(joint) > LONGEST_JOINT or ":" in joint or one.piece.overlaps(other.piece):
                starts.append(index)
        return [range(start, end) for start, end in pairwise([*starts, len(self.elements)]) if start < end]


ElementRecord = dict[str, list[Element]]
"""A tuple: the elements of each attribute that is not null."""


def parts_of(record: ElementRecord) -> frozenset[int]:
    return frozenset(part for elements in record.values() for element in elements for part in element.parts)
