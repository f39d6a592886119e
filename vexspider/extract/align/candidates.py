"""The pieces of one region that may hold a field, each with its cost, before other regions have a say."""

from collections.abc import Mapping
from itertools import product
from statistics import fmean
from typing import NamedTuple

from vexspider.extract.align.costs import COST_LIMIT, SURE_MARGIN
from vexspider.extract.align.cues import cues_of, look_of, place_of
from vexspider.extract.align.lists import holds_list
from vexspider.extract.align.programs import RecordProgram, agreed, named, suffice
from vexspider.extract.align.slots import Costs, cue_distance
from vexspider.extract.cut.spans import BRACKETS, cells_of, find, text_of
from vexspider.extract.goal import Goal
from vexspider.page.labels import is_a_label
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.page.selector import select
from vexspider.page.terms import JOIN, Unit
from vexspider.wrapper.model import Slot

COSTED = 12  # pieces that a field's programs agree on, whose cues are worked out


class CostedPiece(NamedTuple):
    cost: float
    piece: Piece
    is_named: bool = False
    """True if no neighbour can have moved in: the field's programs take it, or it is in its column of a full row."""


def _fills_a_cell(page: Page, region: Region, piece: Piece) -> bool:
    """True if the region is a table's full row, and nothing in the piece's cell is built as it is."""
    if not page.is_full_row(region.root):
        return False
    layer, own = page.layer, page.tag_paths[piece.element]
    cell = next((e for e in layer.ancestors(piece.element) if layer.parents[e] == region.root), region.root)
    return len(layer.children[region.root]) > 1 and page.tag_paths[cell : layer.element_end[cell]].count(own) == 1


class Candidates:
    """Those of one page for one set of slots."""

    def __init__(self, page: Page, slots: Mapping[str, Slot], goal: Goal) -> None:
        self._page = page
        self._goal = goal
        self._slots = slots
        self.costs = {name: Costs(slot) for name, slot in slots.items()}
        self.programs = {n: [RecordProgram(page, p, goal.cuts[n]) for p in slot.programs] for n, slot in slots.items()}
        self.sufficient = {name for name, own in self.programs.items() if suffice(own) and not goal.specs[name].many}
        """The fields whose piece is taken where their programs agree."""
        self._by_place: dict[tuple[Region, Unit, str | None], dict[tuple[str, str], Piece]] = {}
        self._ranked: dict[tuple[str, Region], list[CostedPiece]] = {}
        self._forms: dict[tuple[str, int, Piece], float] = {}
        self._agreed: dict[str, list[float]] = {name: [] for name in slots}

    def ranked(self, name: str, region: Region) -> list[CostedPiece]:
        """The cheapest pieces that the field's cut fits, cheapest first. Paths are cheap to compare and go first."""
        if (name, region) in self._ranked:
            return self._ranked[name, region]
        page, costs, cut = self._page, self.costs[name], self._goal.cuts[name]
        pieces = page.pieces(region, self._slots[name].unit, cut.attribute)
        if selector := self._goal.specs[name].selector:
            chosen = [
                page.element_piece(e) for e in range(region.first, region.last) if e in select(page.layer, selector)
            ]
            pieces = [piece for piece in pieces if piece.element in {p.element for p in chosen}] or [
                piece for piece in pieces if any(page.layer.contains(p.element, piece.element) for p in chosen)
            ]
            ranked = [CostedPiece(0.0, piece) for piece in pieces if cells_of(page, piece, cut)]
        elif piece := self._named(name, region):
            ranked = [CostedPiece(self._cost_of_agreed(name, region, piece), piece, is_named=True)]
        elif exact := self._at_its_place(name, region):
            ranked = [exact]
        else:
            ranked, bound = [], COST_LIMIT
            if self._goal.specs[name].many and not cut.split:
                pieces = [piece for piece in pieces if not holds_list(page, piece, self._slots[name])]
            for floor, piece in sorted((costs.of_cue("path", page.path(region.root, p.element)), p) for p in pieces):
                if floor > bound:
                    break
                if floor + costs.of_cue("look", look_of(page, piece)) > bound:
                    continue
                if (cost := costs.of(cues_of(page, region, piece))) <= bound and cells_of(page, piece, cut):
                    ranked.append(CostedPiece(cost, piece))
                    bound = min(bound, 2 * cost + SURE_MARGIN)
            ranked = [own._replace(piece=self._unwrapped(name, own.piece)) for own in ranked]
            ranked.sort(key=lambda match: (match.cost, match.piece.start))
        self._ranked[name, region] = ranked
        return ranked

    def _unwrapped(self, name: str, piece: Piece) -> Piece:
        """A value that was a link's text is that link's, and not what else a record sets after it, but for more links.

        One in brackets is a note.
        """
        page, slot = self._page, self._slots[name]
        steps = (path.rpartition(JOIN)[2] for path in slot.cues.get("path", ()))
        if slot.unit != "element" or not all(step.partition(".")[0] == "a" for step in steps):
            return piece
        links = [page.layer.links[token] for token in page.layer.shown_in(piece.start, piece.end)]
        if len(set(links)) != 2 or links[0] <= piece.element:
            return piece
        further = page.layer.element_text(links[-1]) if links[-1] > piece.element else ""
        if further and BRACKETS.get(further[0]) != further[-1]:
            return piece
        return link if cells_of(page, link := page.element_piece(links[0]), self._goal.cuts[name]) else piece

    def _named(self, name: str, region: Region) -> Piece | None:
        piece = agreed(self.programs[name], region) if name in self.sufficient else None
        return piece or self._with_its_label(name, region)

    def _with_its_label(self, name: str, region: Region) -> Piece | None:
        """The one piece at the field's path that has its label within it, whatever else shares that line."""
        page, slot, cut = self._page, self._slots[name], self._goal.cuts[name]
        if not (cut.after and is_a_label(cut.after.text or "")) or region == page.whole:
            return None
        paths = slot.cues.get("path", {})
        around = {path.rpartition(JOIN)[0] for path in paths}  # where the value has no element of its own

        def is_in_place(piece: Piece) -> bool:
            path = page.path(region.root, piece.element)
            return piece.end - piece.start == 1 if path in around else path in paths

        pieces = filter(is_in_place, page.pieces(region, slot.unit, cut.attribute))
        found = [p for p in pieces if find(text_of(page, p, cut.attribute), cut.after) and cells_of(page, p, cut)]
        return found[0] if len(found) == 1 else None

    def _cost_of_agreed(self, name: str, region: Region, piece: Piece) -> float:
        """Its cues take long to work out, so after the first few such pieces, they cost what those did."""
        form, known = self.form(name, region, piece), self._agreed[name]
        if len(known) < COSTED:
            known.append(min(self.costs[name].of(cues_of(self._page, region, piece)) - form, COST_LIMIT / 2))
            return form + known[-1]
        return form + fmean(known)

    def form(self, name: str, region: Region, piece: Piece) -> float:
        """The cost of how the piece is built and set, wherever it stands."""
        if (form := self._forms.get(key := (name, region.root, piece))) is None:
            path, look = self._page.path(region.root, piece.element), look_of(self._page, piece)
            form = self._forms[key] = self.costs[name].of_form(path, look)
        return form

    def _at_its_place(self, name: str, region: Region) -> CostedPiece | None:
        """The piece where the field always stood, if it fits so well that no other could do much better."""
        page, slot, costs, cut = self._page, self._slots[name], self.costs[name], self._goal.cuts[name]
        paths, places = slot.cues.get("path", {}), slot.cues.get("place", {})
        if len(places) != 1 or region == page.whole or self._goal.specs[name].many:
            return None
        if (key := (region, slot.unit, cut.attribute)) not in self._by_place:
            pieces = reversed(page.pieces(*key))
            self._by_place[key] = {(page.path(region.root, p.element), place_of(page, region, p)): p for p in pieces}
        for where in product(paths, places):
            if piece := self._by_place[key].get(where):
                cues = cues_of(page, region, piece)
                cost = costs.of(cues)
                as_ever = costs.of_form(cues.path, cues.look) + costs.of_cue("header", cues.header) == 0
                is_in_column = as_ever and _fills_a_cell(page, region, piece)
                if cost <= (COST_LIMIT / 2 if is_in_column else SURE_MARGIN) and cells_of(page, piece, cut):
                    return CostedPiece(cost, piece, is_in_column)
        return None

    def by_name(self, name: str, region: Region) -> list[CostedPiece]:
        """A value in another state, as "Sold out" is of "In stock", keeps only its name and its kind."""
        page, slot = self._page, self._slots[name]
        if not (piece := named(self.programs[name], region)) or page.is_struck(piece):
            return []
        cues = cues_of(page, region, piece)
        is_alike = any(cue_distance("shape", cues.shape, shape) < 1 for shape in slot.cues.get("shape", [cues.shape]))
        return [CostedPiece(COST_LIMIT / 2, piece, is_named=True)] if is_alike else []
