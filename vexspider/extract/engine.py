"""The default engine: tables are proposed from the stored template, repeated structure and geometry; the best wins."""

import math
from collections.abc import Iterator, Sequence

from vexspider.extract.align.aligner import Goal
from vexspider.extract.cut.spans import by_hand
from vexspider.extract.exclusions import exclude, exclusions_of
from vexspider.extract.judge.tables import judge
from vexspider.extract.propose.assign import Assignment, assign, shortlists
from vexspider.extract.propose.mine import UNITS, Repeat, columns, repeats
from vexspider.extract.propose.regions import outermost
from vexspider.extract.propose.spatial import spatial_tables
from vexspider.extract.propose.template import places_of, read_by, redrawn, template_of
from vexspider.extract.table import Table
from vexspider.extract.weights import CLOSE_FIT, DRIFTED_FIT, FIELD_FLOOR, STAND_IN_FLOOR
from vexspider.page.model import Page
from vexspider.page.pieces import Region
from vexspider.wrapper.model import Layout, Wrapper

MINED = 4  # sets of repeated regions that are read in full


def goal_of(wrapper: Wrapper, layout: Layout) -> Goal:
    cuts = {name: by_hand(wrapper.fields[name], profile.cut) for name, profile in layout.profiles.items()}
    return Goal(wrapper.fields, wrapper.options, cuts, {name: p.fill for name, p in layout.profiles.items()})


def best_table(page: Page, wrapper: Wrapper) -> Table | None:
    """The likeliest table, trusted or not. A field with too little evidence is left out of its rows."""
    tables: list[Table] = []
    for propose in (_by_template, _by_structure, _by_geometry):
        for number, layout in reversed(list(enumerate(wrapper.layouts))):
            for table in propose(page, wrapper, layout):
                exclude(page, table, exclusions_of(layout.template))
                if table.rows:
                    table.layout = number
                    judge(page, table, layout)
                    if table.certain:
                        return table
                    tables.append(table)
    best = max(tables, key=lambda table: table.score, default=None)
    for table in tables:
        if best and _extends(table, best):
            best = table
    if best:
        doubtful = [name for name, evidence in best.evidence.items() if evidence <= _floor(name, best, tables)]
        rows = [{name: cells for name, cells in row.items() if name not in doubtful} for row in best.rows]
        if any(rows):
            best.regions = [region for region, row in zip(best.regions, rows, strict=True) if row]
            best.rows = list(filter(None, rows))
            # Less its stand-ins, it may be what the stored template read, and then the page has not changed.
            same = (t for t in tables if t.stored and t.trusted and t.rows == best.rows and t.layout == best.layout)
            best = best if best.stored or not doubtful else next(same, best)
        else:
            best.rows, best.trusted = rows, False
    return best


def _floor(name: str, best: Table, tables: Sequence[Table]) -> float:
    """Where the stored template still fits and shows no such field, a stand-in for it needs far more evidence."""
    for table in tables:
        fitting = sum(fit > CLOSE_FIT for fit in table.fit.values())
        if (
            table.stored
            and table.layout == best.layout
            and name not in table.fit
            and fitting >= max(len(best.evidence) - 1, 2)
        ):
            return STAND_IN_FLOOR
    return FIELD_FLOOR


def _extends(table: Table, other: Table) -> bool:
    """It has the other's values and more, in records that are no less complete, so the other is only part of it."""
    fits = other.stored and all(other.fit.get(name, 0.0) > CLOSE_FIT for name in table.fit)
    if fits and len(table.rows) <= len(other.rows):
        return False  # where the stored template fits, a value that it finds absent is absent
    own, others = _cells(table), _cells(other)
    complete = len(own) - len(others) >= 0.65 * (len(table.rows) - len(other.rows)) * len(others) / len(other.rows)
    return (
        complete
        and len(own) > len(others)
        and len(others - own) <= len(others) / 20
        and table.score > 0.75 * other.score
    )


def _cells(table: Table) -> frozenset[tuple[str, int, str]]:
    kept = (name for name in table.cuts if table.evidence.get(name, math.inf) > FIELD_FLOOR)
    return frozenset((name, cell.piece.start, cell.value) for name in kept for cell in table.column(name))


def _by_geometry(page: Page, wrapper: Wrapper, layout: Layout) -> Iterator[Table]:
    if not layout.single:
        yield from spatial_tables(page, layout, goal_of(wrapper, layout))


def _by_template(page: Page, wrapper: Wrapper, layout: Layout) -> Iterator[Table]:
    goal = goal_of(wrapper, layout)
    for places in places_of(page, layout.template) if layout.template else ():
        assert layout.template
        table = read_by(page, layout.template, goal, places)
        table.stored = True
        yield table
        moved = page.path(0, places[0]) not in (layout.template.record, *layout.template.also)
        if moved and min(table.fit.values(), default=1.0) < DRIFTED_FIT:
            # Near its limit, a drifted template finds a field in some records only. Those show where it now is.
            again = read_by(page, redrawn(page, table, goal), goal, places)
            again.stored, again.fit = True, {name: table.fit.get(name, 0.0) for name in again.fit}
            yield again


def _by_structure(page: Page, wrapper: Wrapper, layout: Layout) -> Iterator[Table]:
    goal = goal_of(wrapper, layout)
    types = {goal.specs[name].type for name in layout.profiles}
    units = [unit for unit in UNITS if unit in types or unit not in ("link", "image")]
    sets = [Repeat([page.whole], 1)] if layout.single else repeats(page, 1 + (len(layout.profiles) > 3))
    ranked, seen = [], set()
    for repeat in sets:
        assignment = assign(
            shortlists(page, repeat.sample, columns(page, repeat.sample, units), layout, goal.specs), layout
        )
        if 2 * len(assignment.chosen) >= len(layout.profiles) - 1 and assignment.chosen:
            ranked.append(
                (
                    (assignment.score + 2 * len(assignment.chosen)) * (1 + 0.25 * math.log(repeat.size)),
                    repeat,
                    assignment,
                )
            )
    for _, repeat, assignment in sorted(ranked, key=lambda entry: -entry[0])[:MINED]:
        table = _propagate(page, repeat.sample, assignment, goal)
        if (cells := _cells(table)) not in seen:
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
