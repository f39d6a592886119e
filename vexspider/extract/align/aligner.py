"""Cross-record propagation (DeepDesign, section 4, step 3): in each region, the piece that each slot stands for."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from statistics import fmean, median_low
from typing import NamedTuple

from vexspider.extract.align.candidates import Candidates, CostedPiece
from vexspider.extract.align.costs import COST_LIMIT, OTHER_STATE, SURE_MARGIN
from vexspider.extract.align.cues import ALONE, column_of, cues_of
from vexspider.extract.align.label_assign import label_assign
from vexspider.extract.align.lists import list_around
from vexspider.extract.align.neighbours import moved_in
from vexspider.extract.align.nesting import part_nested
from vexspider.extract.align.odd import take_links, take_words
from vexspider.extract.align.rivals import Rivals, Sure
from vexspider.extract.align.shared import (
    closing_headings,
    covers,
    is_one_wide_cell,
    own_date,
    shared_cells,
    spans_down_to,
    with_other_date_headings,
)
from vexspider.extract.align.slots import holds_dates
from vexspider.extract.align.states import Found, States
from vexspider.extract.cut.spans import cells_of
from vexspider.extract.goal import Goal
from vexspider.extract.table import Cell, Row
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.wrapper.model import Slot

RIVAL_SAMPLE = 12  # sure records whose pieces a doubtful one is compared with


class Aligned(NamedTuple):
    region: Region
    row: Row
    costs: dict[str, float]
    form: float
    """The mean cost of how its pieces are built and set, wherever they stand."""


def _end_of(record: Aligned) -> int:
    """A run goes on up to the next one, and so takes in that one's heading. It ends with its last value here."""
    return max(cells[0].piece.end for cells in record.row.values()) if record.region.is_run else record.region.end


class Aligner:
    """Aligns regions of one page with one set of slots."""

    def __init__(self, page: Page, slots: Mapping[str, Slot], goal: Goal) -> None:
        self._page = page
        self._goal = goal
        self._slots = slots
        self._candidates = Candidates(page, slots, goal)
        self._twins = {
            name: [other for other in slots if slots[other].cues == slot.cues].index(name)
            for name, slot in slots.items()
        }
        self._states = States(page)

    def align(self, regions: Sequence[Region]) -> list[Aligned]:
        own = [name for name, slot in self._slots.items() if not slot.shared]
        columns = {name: self._column(name, regions) for name in own}
        aligned = [self._assign(region, {name: columns[name][i] for name in own}) for i, region in enumerate(regions)]
        part_nested([(entry.row, entry.costs) for entry in aligned], self._goal.cuts)
        records = [entry[:3] for entry in aligned if entry.row]
        for name in filter(self._goal.is_one_learned_value, own):
            take_words(self._page, records, name, self._goal.cuts[name])
            take_links(self._page, records, name, self._goal.cuts[name])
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
        named = [name for name in self._candidates.sufficient if self._goal.is_one_learned_value(name)]
        counts = []
        for name in named if len(named) > 1 else ():
            first, *others = self._candidates.programs[name]
            taken = ((r.region, piece) for r in records for piece in first.run(r.region)[1:])
            more = {piece for region, piece in taken if all(program.takes(region, piece) for program in others)}
            counts.append(len(more - {r.row[name][0].piece for r in records if name in r.row}) if more else 0)
        return median_low(counts or [0])

    def _column(self, name: str, regions: Sequence[Region]) -> list[list[CostedPiece]]:
        """For each region, the pieces that may hold the field."""
        ranked = self._in_its_column(name, regions, [self._candidates.ranked(name, region) for region in regions])
        ranked = self._without_neighbours(name, regions, ranked)
        limit = min((matches[0].cost for matches in ranked if matches), default=0.0) + SURE_MARGIN
        sure = [Found(r, m[0].piece) for r, m in zip(regions, ranked, strict=True) if m and m[0].cost <= limit]

        @cache
        def rivals() -> Rivals:
            sample = [Sure(*each, self._pieces(name, *each)) for each in sure[:: max(1, len(sure) // RIVAL_SAMPLE)]]
            costs, programs = self._candidates.costs[name], self._candidates.programs[name]
            return Rivals(self._page, sample, self._goal.cuts[name], costs, programs)

        def admitted(region: Region, matches: list[CostedPiece]) -> list[CostedPiece]:
            placed = [own for own in matches if len(matches) > 1 and rivals().is_its_paragraph(region, own.piece)]
            fit = (own for own in matches[:3] if own.is_named or own.cost <= limit or rivals().admit(region, own.piece))
            return placed or list(fit) or self._candidates.by_name(name, region)

        column = list(map(admitted, regions, ranked))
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
        page, costs, costed = self._page, self._candidates.costs[name], defaultdict(list)
        taken = {region: own[0].piece if own else None for region, own in column.items()}
        for region, piece in self._states.others(sure, taken, self._goal.cuts[name]):
            costed[region].append(CostedPiece(OTHER_STATE * costs.of(cues_of(page, region, piece)), piece))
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

    def _pieces(self, name: str, region: Region, piece: Piece) -> list[Piece]:
        spec, cut = self._goal.specs[name], self._goal.cuts[name]
        if not spec.many:
            return [piece]
        if spec.selector:
            return [match.piece for match in self._candidates.ranked(name, region)]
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
        form = self._candidates.form
        exact = {k for n, k, cost in entries if cost < COST_LIMIT / 2 and not form(n, region, found[n, k][0])}
        chosen = label_assign([e for e in entries if e[1] not in exact or not form(e[0], region, found[e[:2]][0])])
        taken = {name: found[name, chosen[name][0]] for name in candidates if name in chosen}
        row = {n: self._cells(n, region, p) if self._goal.specs[n].many else cells for n, (p, cells) in taken.items()}
        for name in (name for name in row if self._slots[name].exclusive):
            others = [piece for piece, _ in taken.values() if not piece.is_same(taken[name][0])]
            row[name] = [cell for cell in row[name] if not any(map(cell.piece.is_same, others))]
        forms = [form(name, region, piece) for name, (piece, _) in taken.items()]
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
        records = [(entry, _end_of(entry)) for entry in aligned if entry.row]
        extents = [range(entry.region.start, end) for entry, end in records]
        if is_a_date := holds_dates(self._slots[name]) or self._goal.cuts[name].kind == "date":
            full = [own for own, (entry, _) in zip(extents, records, strict=True) if 2 * len(entry.row) > fullest]
            cells = cells and with_other_date_headings(page, cells, full)
        starts, ends = [cell.piece.start for cell in cells], closing_headings(page, cells, extents)
        firsts: dict[int, int] = {}
        for (region, row, costs, _), end in records:
            if not (index := bisect_left(starts, end)):
                continue
            # A closing heading before the value's first record shows that ranks mean nothing here.
            is_past = firsts.setdefault(index, region.start) < (ends[index - 1] or 0) <= region.start
            if is_one_wide_cell(page, region) and any(
                own[0].piece.overlaps(cells[index - 1].piece) for own in row.values()
            ):
                row.clear()  # it is the heading's row
                costs.clear()
            elif not is_past and covers(page, cells[index - 1].piece, region):
                row[name] = [cells[index - 1]]
            elif is_past and is_a_date and (dated := own_date(page, region, row)):
                row[name] = dated
