"""Where the markup is new and the look is not: the stored slots, with only the cues that a reader sees."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import nlargest
from statistics import fmean

from vexspider.extract.align.aligner import Aligner
from vexspider.extract.align.costs import SEEN_LIMIT
from vexspider.extract.align.cues import look_of
from vexspider.extract.cut.spans import LINE
from vexspider.extract.goal import Goal
from vexspider.extract.judge.profile import spread
from vexspider.extract.propose.mine import Repeat
from vexspider.extract.propose.template import SLOT_SAMPLE, propagated
from vexspider.extract.table import Cell, Table
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.page.terms import JOIN
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.model import Layout, Slot, Template

OF_THE_MARKUP = ("path", "place", "icon")
READ = 2  # sets of regions that are read in full

Column = dict[Region, list[Cell]]


def kept_looks(page: Page, layout: Layout) -> list[str]:
    """The usual look of each field. Only where a page has kept all of them do they say which is which."""
    usual = [max(own.looks, key=own.looks.__getitem__) for own in layout.profiles.values() if own.kinds and own.looks]
    return usual if {look_of(page, piece) for piece in page.pieces(page.whole, "text")}.issuperset(usual) else []


def tables_by_look(page: Page, template: Template, goal: Goal, sets: Iterable[Repeat]) -> Iterator[Table]:
    """The tables of those sets of regions in which the most records look as the template's did."""
    slots = {name: _as_seen(slot) for name, slot in template.slots.items() if not _is_lost(page, goal.cuts[name])}
    own = {name: slot for name, slot in slots.items() if not slot.shared}
    aligner = Aligner(page, own, goal)

    def merit(repeat: Repeat) -> float:
        costs = (entry.costs.items() for entry in aligner.align(repeat.sample))
        fits = (sum(goal.fills[name] * max(1 - cost / SEEN_LIMIT, 0) for name, cost in each) for each in costs)
        return fmean(fit**3 for fit in fits) * len(repeat.regions)

    for repeat in nlargest(READ, sets if own and _is_built_anew(page, template) else (), key=merit):
        regions = [repeat.regions[index] for index in spread(repeat.regions, SLOT_SAMPLE)]
        columns = _columns(page, slots, goal, regions)
        rows = [{name: column[region] for name, column in columns.items() if region in column} for region in regions]
        if columns.keys() & own.keys():
            cuts = {name: goal.cuts[name] for name in columns}
            yield propagated(page, regions, rows, goal.with_cuts(cuts), slots.keys() - own.keys())


def _is_built_anew(page: Page, template: Template) -> bool:
    """True unless the page still has most of the steps of the template's paths."""
    paths = [template.record, *(path for slot in template.slots.values() for path in slot.cues.get("path", ()))]
    steps = {step for path in paths for step in path.split(JOIN)}
    named = {step for step in steps if "." in step} or steps
    return 2 * len(named.intersection(page.steps)) <= len(named)


def _is_lost(page: Page, cut: Cut) -> bool:
    """A cut that goes by the name of an element finds no end to the value where that has another."""
    steps = {mark.element for mark in (cut.after, cut.before) if mark and mark.element}
    return not steps <= {LINE, *page.steps}


def _as_seen(slot: Slot) -> Slot:
    cues = {cue: shares for cue, shares in slot.cues.items() if cue not in OF_THE_MARKUP}
    return slot.model_copy(update={"cues": cues, "programs": []})


def _columns(page: Page, slots: Mapping[str, Slot], goal: Goal, regions: Sequence[Region]) -> dict[str, Column]:
    columns: dict[str, Column] = defaultdict(dict)
    for region, row, costs, _ in Aligner(page, slots, goal).align(regions):
        for name in (name for name in row if costs.get(name, 0.0) <= SEEN_LIMIT):
            columns[name][region] = [cell._replace(piece=_innermost(page, cell.piece)) for cell in row[name]]
    return {name: own if slots[name].shared else _without_neighbours(page, own) for name, own in columns.items()}


def _innermost(page: Page, piece: Piece) -> Piece:
    """The elements around a value look just as it does, and in other records they may hold more."""
    shown = page.layer.shown_in(piece.start, piece.end) if piece.unit == "element" else []
    owners = [page.layer.owners[token] for token in shown]
    return page.element_piece(page.common_ancestor(owners[0], owners[-1])) if owners else piece


def _without_neighbours(page: Page, column: Column) -> Column:
    """A record has a field once. So a path that stands beside a commoner one is a neighbour's that looks the same."""
    by_path: dict[str, Column] = defaultdict(dict)
    for region, cells in column.items():
        by_path[page.path(region.root, cells[0].piece.element)][region] = cells
    kept: Column = {}
    paths: set[str] = set()
    for path, own in sorted(by_path.items(), key=lambda entry: -len(entry[1])):
        beside = ({page.path(r.root, p.element) for p in page.pieces(r, own[r][0].piece.unit)} for r in own)
        if 2 * sum(map(paths.isdisjoint, beside)) > len(own):
            kept |= own
            paths.add(path)
    return kept
