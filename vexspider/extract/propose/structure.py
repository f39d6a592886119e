"""Proposing tables with no stored rule: the columns of repeated regions, assigned to fields by their profiles."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from vexspider.extract.goal import Goal
from vexspider.extract.judge.model import Features
from vexspider.extract.propose.assign import Assignment, Shortlists, assign, doubts_of, runners_up, shortlists
from vexspider.extract.propose.looks import kept_looks, tables_by_look
from vexspider.extract.propose.mine import UNITS, Repeat, columns, repeats
from vexspider.extract.propose.options import Sample
from vexspider.extract.propose.sections import barred_tokens, is_barred
from vexspider.extract.propose.template import may_be_at, propagated
from vexspider.extract.propose.votes import Vote
from vexspider.extract.table import Table
from vexspider.page.model import Page
from vexspider.page.pieces import Region
from vexspider.wrapper.model import Layout

MINED = 4  # sets of repeated regions that are read in full

Mined = tuple[float, Repeat, Assignment, Shortlists]
"""A set of regions with its merit, and its columns."""


def mined_tables(
    page: Page, layout: Layout, goal: Goal, votes: Mapping[str, Vote], *, rivals: bool = False
) -> Iterator[Table]:
    """With `rivals`, each table is followed by one that has the runner-up for its most contested field."""
    types = {goal.specs[name].type for name in layout.profiles}
    units = [unit for unit in UNITS if unit in types or unit not in ("link", "image")]
    ranked, seen = [], set()
    looks = kept_looks(page, layout)
    samples: dict[tuple[str, Sample], tuple[float, Features]] = {}
    for repeat in _sets(page, layout, len(layout.profiles)):
        options = shortlists(
            page, repeat.sample, columns(page, repeat.sample, units, looks), layout, goal.specs, votes, samples
        )
        assignment = assign(options, layout)
        if 2 * len(assignment.chosen) >= len(layout.profiles) - 1 and assignment.chosen:
            merit = (assignment.score + 2 * len(assignment.chosen)) * (1 + 0.25 * math.log(len(repeat.regions)))
            ranked.append((merit, repeat, assignment, options))
    for _, repeat, assignment, options in _likeliest(ranked):
        assignments = [assignment]
        if rivals and (others := runners_up(options, assignment)):
            name = min(others, key=lambda name: others[name][0])
            assignments.append(replace(assignment, chosen=assignment.chosen | {name: others[name][1]}))
        for own in assignments:
            table = replace(_table_of(page, repeat.sample, own, goal), doubts=doubts_of(options, own))
            cells = frozenset((name, c.piece.start, c.value) for name in table.cuts for c in table.column(name))
            if cells not in seen:
                seen.add(cells)
                yield table
    if looks and layout.template and not layout.single:
        # The stored cuts still apply, and may take several fields from one text.
        places = {known.offset for known in layout.profiles.values()}
        yield from tables_by_look(page, layout.template, goal, _sets(page, layout, len(places)))


def _likeliest(ranked: Sequence[Mined]) -> list[Mined]:
    """Sets of one size are mostly the same records with other bounds, and must leave room for the rest."""
    sizes: Counter[int] = Counter()
    kept = []
    for entry in sorted(ranked, key=lambda entry: -entry[0]):
        sizes[size := len(entry[1].regions)] += 1
        kept += [entry] * (sizes[size] < MINED)
    return kept[:MINED]


def _sets(page: Page, layout: Layout, values: int) -> Iterator[Repeat]:
    """The sets of regions that may be records of so many separate values."""
    sets = [Repeat([page.whole])] if layout.single else repeats(page, 1 + (values > 3))
    if barred := barred_tokens(page, layout):
        kept = ([region for region in repeat.regions if not is_barred(region, barred)] for repeat in sets)
        sets = [Repeat(regions) for regions in kept if len(regions) > 1]
    yield from (repeat for repeat in sets if any(may_be_at(page, layout.template, own.root) for own in repeat.sample))


def _table_of(page: Page, sample: Sequence[Region], assignment: Assignment, goal: Goal) -> Table:
    cuts = {
        name: option.cut.model_copy(update={"split": option.cut.split or goal.cuts[name].split})
        for name, option in assignment.chosen.items()
    }
    rows = assignment.rows(len(sample))
    most = max(map(len, rows))
    full = [(region, row) for region, row in zip(sample, rows, strict=True) if len(row) >= 0.65 * most]
    return propagated(page, [region for region, _ in full], [row for _, row in full], goal.with_cuts(cuts))
