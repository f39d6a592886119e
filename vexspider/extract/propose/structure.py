"""Proposing tables with no stored rule: the columns of repeated regions, assigned to fields by their profiles."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from vexspider.extract.align.aligner import Goal
from vexspider.extract.align.cues import look_of
from vexspider.extract.judge.model import Features
from vexspider.extract.propose.assign import Assignment, assign, doubts_of, runners_up, shortlists
from vexspider.extract.propose.mine import UNITS, Repeat, columns, repeats
from vexspider.extract.propose.options import Sample
from vexspider.extract.propose.regions import outermost
from vexspider.extract.propose.template import may_be_at, read_by, template_of
from vexspider.extract.table import Table
from vexspider.page.model import Page
from vexspider.page.pieces import Region
from vexspider.wrapper.model import Layout

MINED = 4  # sets of repeated regions that are read in full


def mined_tables(page: Page, layout: Layout, goal: Goal, *, rivals: bool = False) -> Iterator[Table]:
    """With `rivals`, each table is followed by one that has the runner-up for its most contested field."""
    types = {goal.specs[name].type for name in layout.profiles}
    units = [unit for unit in UNITS if unit in types or unit not in ("link", "image")]
    sets = [Repeat([page.whole])] if layout.single else repeats(page, 1 + (len(layout.profiles) > 3))
    sets = [repeat for repeat in sets if any(may_be_at(page, layout.template, own.root) for own in repeat.sample)]
    ranked, seen = [], set()
    # Only where a page has kept the look of every field does that say which is which.
    usual = [max(own.looks, key=own.looks.__getitem__) for own in layout.profiles.values() if own.kinds and own.looks]
    shown = {look_of(page, piece) for piece in page.pieces(page.whole, "text")}
    looks = usual if shown.issuperset(usual) else []
    samples: dict[tuple[str, Sample], tuple[float, Features]] = {}
    for repeat in sets:
        options = shortlists(
            page, repeat.sample, columns(page, repeat.sample, units, looks), layout, goal.specs, samples
        )
        assignment = assign(options, layout)
        if 2 * len(assignment.chosen) >= len(layout.profiles) - 1 and assignment.chosen:
            merit = (assignment.score + 2 * len(assignment.chosen)) * (1 + 0.25 * math.log(len(repeat.regions)))
            ranked.append((merit, repeat, assignment, options))
    for _, repeat, assignment, options in sorted(ranked, key=lambda entry: -entry[0])[:MINED]:
        assignments = [assignment]
        if rivals and (others := runners_up(options, assignment)):
            name = min(others, key=lambda name: others[name][0])
            assignments.append(replace(assignment, chosen=assignment.chosen | {name: others[name][1]}))
        for own in assignments:
            table = replace(_propagate(page, repeat.sample, own, goal), doubts=doubts_of(options, own))
            cells = frozenset((name, c.piece.start, c.value) for name in table.cuts for c in table.column(name))
            if cells not in seen:
                seen.add(cells)
                yield table


def _propagate(page: Page, sample: Sequence[Region], assignment: Assignment, goal: Goal) -> Table:
    """Draw a template from the sample's columns, and read the whole page by it."""
    pairs = sorted(zip(assignment.rows(len(sample)), sample, strict=True), key=lambda pair: -len(pair[0]))
    rows = [row for row, _ in pairs if len(row) >= 0.65 * len(pairs[0][0])]
    regions = [region for _, region in pairs[: len(rows)]]
    cuts = {
        name: option.cut.model_copy(update={"split": option.cut.split or goal.cuts[name].split})
        for name, option in assignment.chosen.items()
    }
    goal = goal.with_cuts(cuts)
    pivot = None
    if regions[0].is_run:
        heads = [
            name for name, cells in rows[0].items() if page.layer.contains(regions[0].first, cells[0].piece.element)
        ]
        if not heads:
            return Table([])
        pivot = max(heads, key=lambda name: len(assignment.chosen[name].values))
    fullest = sum(len(row) == len(rows[0]) for row in rows)
    tables = [
        read_by(
            page, template_of(page, rows, level, goal, pivot=pivot), goal, [region.root for region in level[:fullest]]
        )
        for level in _levels(page, regions)
    ]
    return max(reversed(tables), key=lambda table: sum(len(row) ** 2 for row in table.rows))


def _levels(page: Page, regions: list[Region]) -> list[list[Region]]:
    """The regions, and the outermost elements that hold one each: there, records with extra wrappers are siblings."""
    roots = outermost(page, [region.root for region in regions])
    if regions[0].is_run or roots[0] == regions[0].root:
        return [regions]
    return [regions, [Region.of(page.layer, root) for root in roots]]
