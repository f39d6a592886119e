"""Cross-record propagation (DeepDesign, section 4, step 3): in each region, the piece that each slot stands for."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise, product
from statistics import fmean, median_low
from typing import NamedTuple

from vexspider.extract.align.costs import COST_LIMIT, OTHER_STATE, SURE_MARGIN
from vexspider.extract.align.cues import ALONE, column_of, cues_of, look_of, place_of
from vexspider.extract.align.label_assign import label_assign
from vexspider.extract.align.lists import holds_list, list_around
from vexspider.extract.align.neighbours import moved_in
from vexspider.extract.align.nesting import part_nested
from vexspider.extract.align.odd import take_words
from vexspider.extract.align.programs import RecordProgram, agreed, named, suffice
from vexspider.extract.align.rivals import Rivals, Sure
from vexspider.extract.align.shared import covers, is_one_wide_cell, shared_cells, spans_down_to
from vexspider.extract.align.slots import Costs, cue_distance
from vexspider.extract.align.states import Found, States
from vexspider.extract.cut.spans import cells_of, find, text_of
from vexspider.extract.table import Cell, Row
from vexspider.page.labels import is_a_label
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.page.selector import select
from vexspider.page.terms import JOIN, Unit
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.model import FieldSpec, Options, Slot

RIVAL_SAMPLE = 12  # sure records whose pieces a doubtful one is compared with


@dataclass(frozen=True)
class Goal:
    """What is looked for: the wrapper's fields and options, and for each field its cut and how often it is there."""

    specs: Mapping[str, FieldSpec]
    options: Options
    cuts: Mapping[str, Cut]
    fills: Mapping[str, float]

    def is_one_learned_value(self, name: str) -> bool:
        """It is no list, and no person has said how to find it."""
        spec = self.specs[name]
        return not (spec.many or spec.pattern or spec.selector)

    def with_cuts(self, cuts: Mapping[str, Cut]) -> "Goal":
        """The goal of just these fields."""
        return replace(self, cuts={name: cuts[name] for name in self.specs if name in cuts})


class CostedPiece(NamedTuple):
    cost: float
    piece: Piece
    is_named: bool = False
    """True if no neighbour can have moved in: the field's programs take it, or it is in its column of a full row."""


class Aligned(NamedTuple):
    region: Region
    row: Row
    costs: dict[str, float]
    form: float
    """The mean cost of how its pieces are built and set, wherever they stand."""


def _fills_a_cell(page: Page, region: Region, piece: Piece) -> bool:
    """True if the region is a table's full row, and nothing in the piece's cell is built as it is."""
    if not page.is_full_row(region.root):
        return False
    layer, own = page.layer, page.tag_paths[piece.element]
    cell = next((e for e in layer.children[region.root] if layer.contains(e, piece.element)), region.root)
    return len(layer.children[region.root]) > 1 and page.tag_paths[cell : layer.element_end[cell]].count(own) == 1


class Aligner:
    """Aligns regions of one page with one set of slots."""

    def __init__(self, page: Page, slots: Mapping[str, Slot], goal: Goal) -> None:
        self._page = page
        self._goal = goal
        self._slots = slots
        self._costs = {name: Costs(slot) for name, slot in slots.items()}
        self._programs = {n: [RecordProgram(page, p, goal.cuts[n]) for p in slot.programs] for n, slot in slots.items()}
        self._sufficient = {name for name, own in self._programs.items() if suffice(own) and not goal.specs[name].many}
        self._twins = {
            name: [other for other in slots if slots[other].cues == slot.cues].index(name)
            for name, slot in slots.items()
        }
        self._states = States(page)
        self._by_place: dict[tuple[Region, Unit, str | None], dict[tuple[str, str], Piece]] = {}
        self._ranked: dict[tuple[str, Region], list[CostedPiece]] = {}
        self._forms: dict[tuple[str, int, Piece], float] = {}
        self._agreed: dict[str, list[float]] = {name: [] for name in slots}

    def align(self, regions: Sequence[Region]) -> list[Aligned]:
        own = [name for name, slot in self._slots.items() if not slot.shared]
        columns = {name: self._column(name, regions) for name in own}
        aligned = [self._assign(region, {name: columns[name][i] for name in own}) for i, region in enumerate(regions)]
        part_nested([(entry.row, entry.costs) for entry in aligned], self._goal.cuts)
        records = [entry[:3] for entry in aligned if entry.row]
        for name in filter(self._goal.is_one_learned_value, own):
            take_words(self._page, records, name, self._goal.cuts[name])
        for name in (name for name, slot in self._slots.items() if slot.shared):
            self._hand_down(name, aligned)
        for above, below in pairwise(aligned) if any(cell.rows > 1 for cell in self._page.grid.values()) else ():
            for name in above.row if below.row else ():
                if spans_down_to(self._page, above.row[name][0].piece, below.region):
                    below.row[name] = above.row[name]
                    below.costs.pop(name, None)
        return aligned

    def records_within(self, records: Sequence[Aligned]) -> int:
        """How many further records these hold: the programs of most of their fields take more pieces than were read."""
        named = [name for name in self._sufficient if self._goal.is_one_learned_value(name)]
        counts = []
        for name in named if len(named) > 1 else ():
            first, *others = self._programs[name]
            taken = ((r.region, piece) for r in records for piece in first.run(r.region)[1:])
            more = {piece for region, piece in taken if all(program.takes(region, piece) for program in others)}
            counts.append(len(more - {r.row[name][0].piece for r in records if name in r.row}) if more else 0)
        return median_low(counts or [0])

    def _rank(self, name: str, region: Region) -> list[CostedPiece]:
        """The cheapest pieces that the field's cut fits, cheapest first. Paths are cheap to compare and go first."""
        if (name, region) in self._ranked:
            return self._ranked[name, region]
        page, costs, cut = self._page, self._costs[name], self._goal.cuts[name]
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
        """A value that was a link's text is that link's, and not what else a record sets after it."""
        page, slot = self._page, self._slots[name]
        steps = (path.rpartition(JOIN)[2] for path in slot.cues.get("path", ()))
        if slot.unit != "element" or not all(step.partition(".")[0] == "a" for step in steps):
            return piece
        links = [page.layer.links[token] for token in page.layer.shown_in(piece.start, piece.end)]
        if len(set(links)) != 2 or links[0] <= piece.element or links[-1] > piece.element:
            return piece
        return link if cells_of(page, link := page.element_piece(links[0]), self._goal.cuts[name]) else piece

    def _named(self, name: str, region: Region) -> Piece | None:
        piece = agreed(self._programs[name], region) if name in self._sufficient else None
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
        form, known = self._form(name, region, piece), self._agreed[name]
        if len(known) < RIVAL_SAMPLE:
            known.append(min(self._costs[name].of(cues_of(self._page, region, piece)) - form, COST_LIMIT / 2))
            return form + known[-1]
        return form + fmean(known)

    def _form(self, name: str, region: Region, piece: Piece) -> float:
        if (form := self._forms.get(key := (name, region.root, piece))) is None:
            path, look = self._page.path(region.root, piece.element), look_of(self._page, piece)
            form = self._forms[key] = self._costs[name].of_form(path, look)
        return form

    def _at_its_place(self, name: str, region: Region) -> CostedPiece | None:
        """The piece where the field always stood, if it fits so well that no other could do much better."""
        page, slot, costs, cut = self._page, self._slots[name], self._costs[name], self._goal.cuts[name]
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

    def _column(self, name: str, regions: Sequence[Region]) -> list[list[CostedPiece]]:
        """For each region, the pieces that may hold the field."""
        ranked = self._in_its_column(name, regions, [self._rank(name, region) for region in regions])
        ranked = self._without_neighbours(name, regions, ranked)
        limit = min((matches[0].cost for matches in ranked if matches), default=0.0) + SURE_MARGIN
        sure = [Found(r, m[0].piece) for r, m in zip(regions, ranked, strict=True) if m and m[0].cost <= limit]

        @cache
        def rivals() -> Rivals:
            sample = [Sure(*each, self._pieces(name, *each)) for each in sure[:: max(1, len(sure) // RIVAL_SAMPLE)]]
            return Rivals(self._page, sample, self._goal.cuts[name], self._costs[name], self._programs[name])

        column = [
            [own for own in matches[:3] if own.is_named or own.cost <= limit or rivals().admit(region, own.piece)]
            or self._by_name(name, region)
            for region, matches in zip(regions, ranked, strict=True)
        ]
        if not sure or len(sure) == len(regions) or not self._goal.is_one_learned_value(name):
            return column
        others = self._in_other_states(name, sure, dict(zip(regions, column, strict=True)))
        return [others.get(region, own) for region, own in zip(regions, column, strict=True)]

    def _without_neighbours(
        self, name: str, regions: Sequence[Region], ranked: list[list[CostedPiece]]
    ) -> list[list[CostedPiece]]:
        best = sorted((own[0], region) for region, own in zip(regions, ranked, strict=True) if own)
        if all(own.is_named for own, _ in best) or not self._goal.is_one_learned_value(name):
            return ranked
        moved = moved_in(self._page, {region: own.piece for own, region in best}, self._goal.cuts[name])
        return [
            [each for each in own if each.is_named or not each.piece.overlaps(own[0].piece)] if region in moved else own
            for region, own in zip(regions, ranked, strict=True)
        ]

    def _in_other_states(
        self, name: str, sure: Sequence[Found], column: Mapping[Region, list[CostedPiece]]
    ) -> dict[Region, list[CostedPiece]]:
        """That they are built and set otherwise is to be expected, and costs little."""
        page, costed = self._page, defaultdict(list)
        taken = {region: own[0].piece if own else None for region, own in column.items()}
        for region, piece in self._states.others(sure, taken, self._goal.cuts[name]):
            costed[region].append(CostedPiece(OTHER_STATE * self._costs[name].of(cues_of(page, region, piece)), piece))
        return {region: sorted(own)[:3] for region, own in costed.items()}

    def _in_its_column(
        self, name: str, regions: Sequence[Region], ranked: list[list[CostedPiece]]
    ) -> list[list[CostedPiece]]:
        """Less the pieces in another column of a table than the best one. A cell that is empty keeps its place."""
        page, slot = self._page, self._slots[name]
        if len(slot.cues.get("place", ())) != 1 or self._goal.specs[name].selector:
            return ranked
        widths = [len(page.layer.children[r.root]) * (page.is_full_row(r.root) and not r.is_run) for r in regions]
        rows = [(own[0], width) for own, width in zip(ranked, widths, strict=True) if own and width > 1]
        best, usual = min(rows, default=(None, 0))
        if not best or (column := column_of(page, best.piece)) == ALONE:
            return ranked
        return [
            [each for each in own if each.is_named or width != usual or column_of(page, each.piece) in (column, ALONE)]
            for own, width in zip(ranked, widths, strict=True)
        ]

    def _by_name(self, name: str, region: Region) -> list[CostedPiece]:
        """A value in another state, as "Sold out" is of "In stock", keeps only its name and its kind."""
        page, slot = self._page, self._slots[name]
        if not (piece := named(self._programs[name], region)) or page.is_struck(piece):
            return []
        cues = cues_of(page, region, piece)
        is_alike = any(cue_distance("shape", cues.shape, shape) < 1 for shape in slot.cues.get("shape", [cues.shape]))
        return [CostedPiece(COST_LIMIT / 2, piece, is_named=True)] if is_alike else []

    def _pieces(self, name: str, region: Region, piece: Piece) -> list[Piece]:
        spec, cut = self._goal.specs[name], self._goal.cuts[name]
        if not spec.many:
            return [piece]
        if spec.selector:
            return [match.piece for match in self._rank(name, region)]
        return list_around(self._page, region, piece, self._slots[name], cut, self._goal.options.grouping)

    def _cells(self, name: str, region: Region, piece: Piece) -> list[Cell]:
        cut = self._goal.cuts[name]
        return [cell for each in self._pieces(name, region, piece) for cell in cells_of(self._page, each, cut)]

    def _assign(self, region: Region, candidates: Mapping[str, list[CostedPiece]]) -> Aligned:
        """No value goes to two fields, unless they were taught on the same one."""
        found: dict[tuple[object, ...], tuple[Piece, list[Cell]]] = {}
        entries = []
        for name, matches in candidates.items():
            for cost, piece, _ in matches:
                cells = cells_of(self._page, piece, self._goal.cuts[name])
                key = (self._page.layer.shown_before[piece.start], cells[0].value, self._twins[name])
                if (name, key) not in found:
                    found[name, key] = piece, cells
                    entries.append((name, key, cost))
        # Where a field is absent its neighbours have moved, so of two fields the value is the one's that it looks like.
        exact = {k for n, k, cost in entries if cost < COST_LIMIT / 2 and not self._form(n, region, found[n, k][0])}
        chosen = label_assign(
            [e for e in entries if e[1] not in exact or not self._form(e[0], region, found[e[:2]][0])]
        )
        taken = {name: found[name, chosen[name][0]] for name in candidates if name in chosen}
        row = {n: self._cells(n, region, p) if self._goal.specs[n].many else cells for n, (p, cells) in taken.items()}
        forms = [self._form(name, region, piece) for name, (piece, _) in taken.items()]
        return Aligned(region, row, {name: cost for name, (_, cost) in chosen.items()}, fmean(forms or [0.0]))

    def _hand_down(self, name: str, aligned: Sequence[Aligned]) -> None:
        """Give each record the last value of a shared field that starts before the record ends."""
        page = self._page
        fullest = max((len(entry.row) for entry in aligned), default=0)
        rows = [
            entry.row for entry in aligned if 2 * len(entry.row) > fullest and not is_one_wide_cell(page, entry.region)
        ]
        own = [cell.piece for row in rows for cells in row.values() for cell in cells]
        taken = {token for piece in own if piece.unit != "link" for token in range(piece.start, piece.end)}
        cells = shared_cells(page, self._slots[name], self._goal.cuts[name], taken)
        starts = [cell.piece.start for cell in cells]
        for region, row, costs, _ in (entry for entry in aligned if entry.row):
            # A run goes on up to the next one, and so takes in that one's heading.
            end = max(cells[0].piece.end for cells in row.values()) if region.is_run else region.end
            if not (index := bisect_left(starts, end)):
                continue
            if is_one_wide_cell(page, region) and any(
                own[0].piece.overlaps(cells[index - 1].piece) for own in row.values()
            ):
                row.clear()  # it is the heading's row
                costs.clear()
            elif covers(page, cells[index - 1].piece, region):
                row[name] = [cells[index - 1]]
