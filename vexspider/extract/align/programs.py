"""Running a field's programs in the records of a list. Each names its piece outright, so none counts."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from vexspider.extract.align.cues import label_before, link_folder, look_of
from vexspider.extract.cut.spans import cells_of
from vexspider.page.labels import label_key
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.page.values import masked
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.program import Program

NAMING = ("column", "label", "take", "within")
"""The anchors that say what a piece is. A neighbour that has moved into its place may satisfy the others."""

_column_key = lru_cache(maxsize=2**10)(masked)


def _label(page: Page, region: Region, piece: Piece) -> list[str]:
    before = label_before(page, region, piece)
    return [label_key(before)] if before.endswith(":") else []


def _container(page: Page, region: Region, piece: Piece) -> Sequence[str]:
    """The classes of the nearest element around it that has any, below the record's own."""
    element = page.layer.parents[piece.element]
    while element > region.root and "." not in page.steps[element]:
        element = page.layer.parents[element]
    return page.names_of(element) if element > region.root else []


KEYS: dict[str, Callable[[Page, Region, Piece], Iterable[str | None]]] = {
    "column": lambda page, _, piece: [_column_key(page.layer.header(piece.element))],
    "take": lambda page, _, piece: [page.layer.tags[piece.element] + name for name in page.names_of(piece.element)],
    "within": _container,
    "path": lambda page, region, piece: [page.path(region.root, piece.element)],
    "label": _label,
    "link": lambda page, _, piece: [link_folder(page, piece)],
    "look": lambda page, _, piece: [look_of(page, piece)],
}
"""For each kind of anchor, the cheapest first: the keys that a piece can be found by."""


class RecordProgram:
    """A program, ready to run in the records of one page."""

    def __init__(self, page: Page, program: Program, cut: Cut) -> None:
        self.anchor = program.anchor
        self._keys = KEYS[self.anchor]
        self._page, self._cut, self._unit, self._struck = page, cut, program.unit, program.struck
        self._key, self._tag = getattr(program, self.anchor), program.take.partition(".")[0]

    def takes(self, region: Region, piece: Piece) -> bool:
        page = self._page
        return self._tag in ("", page.layer.tags[piece.element]) and self._key in self._keys(page, region, piece)

    def run(self, region: Region) -> list[Piece]:
        return list(self.pieces_in(region))

    def pieces_in(self, region: Region) -> Iterator[Piece]:
        """The record's pieces that it takes, and that hold a value."""
        page, where = self._page, (region, self._unit, self._cut.attribute)
        if (index := page.anchored.get(key := (*where, self.anchor, self._tag))) is None:
            index = page.anchored[key] = defaultdict(list)
            pieces, tags, tag = page.pieces(*where), page.layer.tags, self._tag
            for piece in [piece for piece in pieces if tags[piece.element] == tag] if tag else pieces:
                for own in self._keys(page, region, piece):
                    index[own].append(piece)
        found: Sequence[Piece] = index.get(self._key, ())
        return (piece for piece in found if page.is_struck(piece) == self._struck and cells_of(page, piece, self._cut))


def suffice(programs: Sequence[RecordProgram]) -> bool:
    """True if a piece that all of them take is the field's: by its heading or label, or by a class and one more."""
    anchors = {program.anchor for program in programs}
    return not anchors.isdisjoint(NAMING if len(anchors) > 1 else ("column", "label"))


def agreed(programs: Sequence[RecordProgram], region: Region) -> Piece | None:
    """The one piece that all the programs take."""
    if len(found := programs[0].run(region)) != 1:
        return None
    return found[0] if all(program.takes(region, found[0]) for program in programs[1:]) else None


def named(programs: Sequence[RecordProgram], region: Region) -> Piece | None:
    """The one piece that has the field's class or label, however it is set, if no program takes another."""
    cast = [(program, program.run(region)) for program in programs]
    pieces = {piece for _, found in cast for piece in found}
    is_named = any(found and program.anchor in ("take", "label") for program, found in cast)
    return pieces.pop() if is_named and len(pieces) == 1 else None
