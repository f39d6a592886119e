"""Where a record has a field for sure, its other pieces are known not to be it.

A doubtful piece that is more like one of those rivals than like a sure one is a neighbour that has moved into an absent
field's place.
"""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from vexspider.extract.align.costs import CUES
from vexspider.extract.align.cues import Cues, cues_of, look_of, place_of
from vexspider.extract.align.programs import RecordProgram
from vexspider.extract.align.slots import Costs, cue_distance, distance
from vexspider.extract.cut.margins import LONGEST_WORDING
from vexspider.extract.cut.spans import cells_of, span_of, text_of, with_marks
from vexspider.page.headings import is_prose
from vexspider.page.labels import label_key
from vexspider.page.model import Page
from vexspider.page.paths import is_variant
from vexspider.page.pieces import Piece, Region
from vexspider.page.terms import JOIN
from vexspider.page.titles import as_known
from vexspider.page.values import KINDS, kind_of
from vexspider.wrapper.cut import Cut

MOST = 30  # rivals in one record
OWN = 2  # how many times more what a piece is counts than where it stands
_LAST_WORD = re.compile(r"[^\W\d]{2,}[.#]? ?$")


class Sure(NamedTuple):
    region: Region
    piece: Piece
    taken: Sequence[Piece]
    """It, or the list that it is an item of."""


class Apart(NamedTuple):
    """How two pieces differ, in the order in which that counts."""

    in_name: bool
    in_own_cues: bool
    in_all: float


def _is_named_otherwise(first: Cues, second: Cues) -> bool:
    """A class says what a piece is, however many words it shares with another: `item-unit` is not `item-name`."""
    own, other = (cues.path.rpartition(JOIN)[2] for cues in (first, second))
    return own != other and "." in own


class Rivals:
    """Those of one field on one page."""

    def __init__(self, page: Page, sure: Sequence[Sure], cut: Cut, costs: Costs, programs: Sequence[RecordProgram]):
        self._page, self._sure, self._cut, self._costs, self._programs = page, sure, cut, costs, programs
        self._known: dict[Cues, bool] = {}
        self._is_whole = cut == Cut(drop=cut.drop)

    def admit(self, region: Region, piece: Piece) -> bool:
        """True if the piece may be the field's. In a record that labels its values, the labels decide."""
        if self._is_a_box(region, piece):
            return False
        if self._is_named_by_its_id(region, piece):
            return True
        own, others = self._labels
        keys = {label_key(label.text) for label in self._page.labels_between(piece.start, piece.end)}
        if keys & (own | others):
            return not keys.isdisjoint(own)
        if any(
            own and usual == {own} for own, usual in zip(self._signs(region, piece), self._usual_signs, strict=True)
        ):
            return True
        if self._is_stand_in(region, piece):
            return False
        if not own and (where := self._where(region, piece)) in self._in_full_records and where[0] > 1:
            return True
        if (cues := cues_of(self._page, region, piece)) not in self._known:
            nearest, shapes = min(self._apart(cues, own) for own in self._usual), {own.shape for own in self._usual}
            # A rival that never has a value to cut cannot be a piece that has one, in the field's own shape.
            has_one = cues.shape in shapes and cells_of(self._page, piece, with_marks(self._cut, required=True))
            able = (rival for rival, fits in self._rivals.items() if fits or not has_one)
            self._known[cues] = not any(self._is_nearer(cues, rival, nearest) for rival in able)
        return self._known[cues]

    def is_its_paragraph(self, region: Region, piece: Piece) -> bool:
        """Only its place tells one paragraph of prose from the next: how each starts and ends is chance."""
        return bool(self._paragraph) and self._as_a_paragraph(region, piece) == self._paragraph

    @cached_property
    def _paragraph(self) -> tuple[str, ...] | None:
        found = {self._as_a_paragraph(each.region, each.piece) for each in self._sure}
        return found.pop() if len(found) == 1 and self._is_whole else None

    def _as_a_paragraph(self, region: Region, piece: Piece) -> tuple[str, ...] | None:
        page, is_one = self._page, piece.unit == "element" and self._page.layer.tags[piece.element] == "p"
        if not is_one or not is_prose(page.layer.element_text(piece.element)):
            return None
        return page.path(region.root, piece.element), place_of(page, region, piece), look_of(page, piece)

    @cached_property
    def _usual(self) -> set[Cues]:
        return {cues_of(self._page, each.region, each.piece) for each in self._sure}

    def _cell_filled(self, region: Region, piece: Piece) -> tuple[int, int] | None:
        """Its column and their number, if it is all that a cell of a full row shows. No neighbour moves into that."""
        page, layer = self._page, self._page.layer
        if region.is_run or piece.unit in ("link", "image") or not page.is_full_row(region.root):
            return None
        cells = layer.children[region.root]
        shown = [layer.shown_in(layer.token_start[cell], layer.token_end[cell]) for cell in cells]
        own = layer.shown_in(piece.start, piece.end)
        return (shown.index(own), len(cells)) if own in shown and len(cells) > 1 else None

    def _word_before(self, piece: Piece) -> str:
        """The one that stands right before the value in its own text, as "Sleeps" and "No." do before a number."""
        text = text_of(self._page, piece, self._cut.attribute)
        span = span_of(text, self._cut) if (self._cut.kind or self._cut.pattern) and not self._cut.attribute else None
        word = _LAST_WORD.search(text.string[: span[0]][-LONGEST_WORDING:]) if span else None
        return word[0] if word else ""

    def _signs(self, region: Region, piece: Piece) -> tuple[object, ...]:
        """Each says what a piece is, however it is set, if all the sure ones share it."""
        return self._cell_filled(region, piece), self._word_before(piece)

    @cached_property
    def _usual_signs(self) -> list[set[object]]:
        return [set(own) for own in zip(*(self._signs(each.region, each.piece) for each in self._sure), strict=True)]

    def _where(self, region: Region, piece: Piece) -> tuple[int, int, str, str]:
        """How many pieces of its record have its path, which of them it is, the path, and its look."""
        page, path = self._page, self._page.path(region.root, piece.element)
        pieces = page.pieces(region, piece.unit, self._cut.attribute)
        alike = [other for other in pieces if page.path(region.root, other.element) == path]
        return len(alike), alike.index(piece), path, look_of(page, piece)

    @cached_property
    def _in_full_records(self) -> set[tuple[int, int, str, str]]:
        """Where the field is if none of its like is absent, so that none can have moved into its place."""
        found = {self._where(each.region, each.piece) for each in self._sure}
        most = max(count for count, *_ in found)
        full = {where for where in found if where[0] == most}
        return full if len(full) == 1 else set()

    def _apart(self, first: Cues, second: Cues) -> Apart:
        own = self._own_distance(first, second)
        return Apart(_is_named_otherwise(first, second), own > 0, distance(first, second) + OWN * own)

    def _is_nearer(self, cues: Cues, rival: Cues, nearest: Apart) -> bool:
        """As `_apart` would say. Most rivals have another path, and that alone settles it."""
        least = CUES["path"] * cue_distance("path", cues.path, rival.path)
        bound = Apart(_is_named_otherwise(cues, rival), least > 0, (1 + OWN) * least)
        return bound < nearest and self._apart(cues, rival) < nearest

    def _own_distance(self, first: Cues, second: Cues) -> float:
        """In what a piece keeps when its neighbours are absent: its form, its label and its kind."""
        cues = ["path", "look", "icon", "header"] + ["shape"] * (first.shape in KINDS or second.shape in KINDS)
        if self._cut.after or first.opens.endswith(":") or second.opens.endswith(":"):
            cues.append("opens")
        if not first.opens.endswith(":") and (first.follows_a_word or second.follows_a_word):
            cues.append("before")
        return sum(CUES[cue] * cue_distance(cue, getattr(first, cue), getattr(second, cue)) for cue in cues)

    @cached_property
    def _rivals(self) -> dict[Cues, bool]:
        """Each with whether the field's cut fits it, marks and all."""
        page, strict = self._page, with_marks(self._cut, required=True)
        rivals: dict[Cues, bool] = {}
        for region, own, taken in self._sure:
            others = [p for p in page.pieces(region, own.unit, strict.attribute) if not any(map(p.overlaps, taken))]
            if own.unit == "link":  # another link to the same place would have done as well
                others = [p for p in others if page.layer.hrefs[p.element] != page.layer.hrefs[own.element]]
            others.sort(key=lambda piece: self._costs.of_cue("path", page.path(region.root, piece.element)))
            for piece in others[:MOST]:
                cues = cues_of(page, region, piece)
                rivals[cues] = rivals.get(cues) or bool(cells_of(page, piece, strict))
        return rivals

    @cached_property
    def _labels(self) -> tuple[set[str], set[str]]:
        """The keys of the field's labels, and of the others in the records that label it."""
        layer, own, others = self._page.layer, set(), set()
        for region, piece, _ in self._sure if not self._cut.attribute else ():
            shown = layer.shown_in(piece.start, piece.end) if piece.unit not in ("link", "image") else []
            if shown and (span := span_of(text_of(self._page, piece), self._cut)):
                labels = self._page.labels_between(region.start, region.end)
                start = layer.text_start[shown[0]] + span[0]
                if keys := {label_key(label.text) for label in labels if label.offset == start}:
                    own |= keys
                    others |= {label_key(label.text) for label in labels} - keys
        return own, others

    def _is_named_by_its_id(self, region: Region, piece: Piece) -> bool:
        """A heading's own name says nothing against it."""
        page, paths = self._page, {own.path for own in self._usual}
        return as_known(page, region.root, piece.element, paths) != page.path(region.root, piece.element)

    def _is_a_box(self, region: Region, piece: Piece) -> bool:
        """True for an element that in the sure records holds the value and more, and here lines, or just the rest."""
        page, layer, path = self._page, self._page.layer, self._page.path(region.root, piece.element)
        if piece.unit != "element" or not self._is_whole or not any(c.path.startswith(path) for c in self._usual):
            return False

        def lines_of(element: int) -> int:
            return max(len(page.lines_between(*page.element_piece(element)[2:])), 1)

        def paths_in(root: int, part: Piece) -> set[str]:
            return {page.path(root, layer.owners[token]) for token in layer.shown_in(part.start, part.end)}

        boxes = [
            (own, box)
            for own in self._sure
            for box in layer.ancestors(own.piece.element)
            if page.path(own.region.root, box) == path and len(own.taken) == 1
        ]
        held = set().union(*(paths_in(own.region.root, page.element_piece(box)) for own, box in boxes))
        rest = held.difference([path], *(paths_in(own.region.root, own.piece) for own, _ in boxes))
        longer = {own.region for own, box in boxes if lines_of(box) > lines_of(own.piece.element)}
        return paths_in(region.root, piece) <= rest or (lines_of(piece.element) > 1 and len(longer) == len(self._sure))

    def _is_stand_in(self, region: Region, piece: Piece) -> bool:
        """True for plain words that only their place speaks for, in a record like one in which all programs agree."""
        page, programs = self._page, self._programs
        if len(programs) < 2 or piece.unit in ("link", "image") or any(own.takes(region, piece) for own in programs):
            return False
        alike = (each[:2] for each in self._sure if page.steps[each.region.root] == page.steps[region.root])
        if not (usual := next((pair for pair in alike if all(own.takes(*pair) for own in programs)), None)):
            return False
        now, then = cues_of(page, region, piece), cues_of(page, *usual)
        is_plain = kind_of(cells_of(page, piece, self._cut)[0].value) == "text"
        return is_plain and now.labels.isdisjoint(then.labels) and not is_variant(now.path, then.path)
