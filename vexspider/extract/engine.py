"""The default engine: tables are proposed from the stored template, repeated structure and geometry; the best wins."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from vexspider.extract.align import Goal
from vexspider.extract.assign import Assignment, assign, shortlists
from vexspider.extract.judge import judge
from vexspider.extract.mine import UNITS, Repeat, columns, repeats
from vexspider.extract.page import Page
from vexspider.extract.table import Table
from vexspider.extract.template import places_of, read_by, template_of
from vexspider.extract.weights import FIELD_FLOOR
from vexspider.wrapper.model import Cut, Layout, Wrapper
import math

MINED = 4  # sets of repeated regions that are read in full


def goal_of(wrapper: Wrapper, layout: Layout) -> Goal:
    cuts = {}
    for name, profile in layout.profiles.items():
        pattern = wrapper.fields[name].pattern
        cuts[name] = Cut(attribute=profile.cut.attribute, pattern=pattern) if pattern else profile.cut
    return Goal(wrapper.fields, wrapper.options, cuts, {name: p.fill for name, p in layout.profiles.items()})


def best_table(page: Page, wrapper: Wrapper) -> Table | None:
    tables: list[Table] = []
    for propose in (_by_template, _by_structure):
        for number, layout in enumerate(wrapper.layouts):
            for table in propose(page, layout, goal_of(wrapper, layout)):
                if table.rows:
                    table.layout = number
                    judge(page, table, layout)
                    if is_certain(table, layout):
                        return table
                    tables.append(table)
    best = max(tables, key=lambda table: table.score, default=None)
    if best:
        for name, evidence in best.evidence.items():
            if evidence <= FIELD_FLOOR:
                for row in best.rows:
                    row.pop(name, None)
    return best


def is_certain(table: Table, layout: Layout) -> bool:
    """The template fits and the profiles agree with it, so that nothing else need be tried."""
    usual = [name for name, profile in layout.profiles.items() if profile.fill > 0.6 or name in table.evidence]
    return table.stored and all(table.evidence.get(name, 0) > 3 and table.fit.get(name, 1) > 0.7 for name in usual)


def _by_template(page: Page, layout: Layout, goal: Goal) -> Iterator[Table]:
    for places in places_of(page, layout.template) if layout.template else ():
        assert layout.template
        table = read_by(page, layout.template, goal, places)
        table.stored = True
        yield table


def _by_structure(page: Page, layout: Layout, goal: Goal) -> Iterator[Table]:
    types = {goal.specs[name].type for name in layout.profiles}
    units = [unit for unit in UNITS if unit in types or unit not in ("link", "image")]
    sets = [Repeat([page.whole], 1)] if layout.single else repeats(page, 1 + (len(layout.profiles) > 3))
    ranked = []
    for repeat in sets:
        assignment = assign(
            shortlists(page, repeat.sample, columns(page, repeat.sample, units), layout, goal.specs), layout
        )
        if 2 * len(assignment.chosen) >= len(layout.profiles) - 1 and assignment.chosen:
            ranked.append(
                (
                    (assignment.score + 2 * len(assignment.chosen)) * (1 + 0.25 * math.log(repeat.count)),
                    repeat,
                    assignment,
                )
            )
    for _, repeat, assignment in sorted(ranked, key=lambda entry: -entry[0])[:MINED]:
        yield _propagate(page, repeat.sample, assignment, goal)


def _propagate(page: Page, sample: Sequence, assignment: Assignment, goal: Goal) -> Table:
    """Draw a template from the sample's columns, and read the whole page by it."""
    pairs = sorted(zip(assignment.rows(len(sample)), sample, strict=True), key=lambda pair: -len(pair[0]))
    rows, regions = [row for row, _ in pairs], [region for _, region in pairs]
    cuts = {
        name: option.cut.model_copy(update={"split": goal.cuts[name].split})
        for name, option in assignment.chosen.items()
    }
    goal = replace(goal, cuts={name: cuts[name] for name in goal.cuts if name in cuts})
    pivot = None
    if regions[0].is_run:
        heads = [
            name for name, cells in rows[0].items() if page.layer.contains(regions[0].first, cells[0].piece.element)
        ]
        if not heads:
            return Table([])
        pivot = max(heads, key=lambda name: len(assignment.chosen[name].values))
    template = template_of(page, rows, regions, goal, pivot=pivot)
    return read_by(page, template, goal, [region.root for row, region in pairs if len(row) == len(rows[0])])
