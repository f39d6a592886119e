"""Reading a page by a template, and drawing a template from rows that were read."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from statistics import fmean, median

from vexspider.extract.align import Aligned, Aligner, Goal
from vexspider.extract.asides import drop_asides
from vexspider.extract.cues import Costs, look_of, slot_of
from vexspider.extract.cut import cells_of
from vexspider.extract.page import Page
from vexspider.extract.paths import path_distance
from vexspider.extract.regions import relatives, runs, with_siblings
from vexspider.extract.table import Region, Row, Table
from vexspider.extract.weights import COST_LIMIT, PIVOT_LIMIT, RECORD_COST, RECORD_PATH_LIMIT
from vexspider.wrapper.model import Template

NEAREST_PATHS = 3  # paths other than the template's own that are tried
SLOT_SAMPLE = 100  # rows that slots are drawn from


def template_of(
    page: Page,
    rows: Sequence[Row],
    regions: Sequence[Region],
    goal: Goal,
    *,
    pivot: str | None = None,
    lead: int = 0,
    shared: Collection[str] = (),
) -> Template:
    """The template of rows. Its record path is that of the first region."""
    slots = {}
    for name, cut in goal.cuts.items():
        pairs = zip(regions, rows, strict=True)
        found = [(page.whole if name in shared else region, row[name][0].piece) for region, row in pairs if name in row]
        if found:
            slots[name] = slot_of(page, found[:: max(1, len(found) // SLOT_SAMPLE)], cut, shared=name in shared)
    return Template(record=page.path(0, regions[0].root), pivot=pivot, lead=lead, slots=slots)


def redrawn(page: Page, table: Table, goal: Goal) -> Template:
    """The table's template, drawn again from all its rows."""
    old = table.template
    assert old
    shared = [name for name, slot in old.slots.items() if slot.shared]
    new = template_of(page, table.rows, table.regions, goal, pivot=old.pivot, lead=old.lead, shared=shared)
    return new.model_copy(update={"record": old.record, "also": old.also, "slots": old.slots | new.slots})


def places_of(page: Page, template: Template) -> Iterator[list[int]]:
    """Sets of elements that may be what the template's record path named, the likeliest first."""
    if not template.record:
        yield [0]
        return
    layer = page.layer
    by_path = defaultdict(list)
    for element in range(1, len(layer.tags)):
        if layer.token_start[element] < layer.token_end[element]:
            by_path[page.path(0, element)].append(element)
    if exact := [element for path in (template.record, *template.also) for element in by_path.pop(path, ())]:
        yield exact
    nearest = sorted((path_distance(template.record, path), path) for path in by_path)[:NEAREST_PATHS]
    yield from (by_path[path] for distance, path in nearest if distance <= RECORD_PATH_LIMIT)


def read_by(page: Page, template: Template, goal: Goal, places: Sequence[int]) -> Table:
    """The records at `places`, beside them, and in what is like them elsewhere on the page."""
    aligner = Aligner(page, template.slots, goal)
    roots = with_siblings(page, places)
    records = _records(aligner.align(_regions(page, template, goal, roots)), template, goal)
    if records and template.record:
        typical = min(records, key=lambda record: (-len(record.row), sum(record.costs.values()))).region.root
        if more := set(relatives(page, typical, goal.options.tolerance)) - set(roots):
            regions = _regions(page, template, goal, sorted({*roots, *more}))
            records = _without_strangers(page, _records(aligner.align(regions), template, goal), more)
    table = Table(
        [record.row for record in records], [record.region for record in records], template, cuts=dict(goal.cuts)
    )
    for name, slot in template.slots.items():
        drop_asides(page, table, name, slot)
        if costs := [record.costs[name] for record in records if name in record.costs]:
            table.fit[name] = 1 - fmean(costs) / COST_LIMIT
    return table


def _regions(page: Page, template: Template, goal: Goal, roots: Sequence[int]) -> list[Region]:
    if not template.pivot:
        return [Region.of(page.layer, root) for root in roots]
    return [run for root in roots for run in runs(page, root, pivots_in(page, template, goal, root), template.lead)]


def pivots_in(page: Page, template: Template, goal: Goal, container: int) -> list[int]:
    """The first token of each piece that has the pivot's path and look, and a value."""
    assert template.pivot
    slot, cut = template.slots[template.pivot], goal.cuts[template.pivot]
    costs, region = Costs(slot), Region.of(page.layer, container)
    return [
        piece.start
        for piece in page.pieces(region, slot.unit, cut.attribute)
        if (cost := costs.of_cue("path", page.path(container, piece.element))) <= PIVOT_LIMIT
        and cost + costs.of_cue("look", look_of(page, piece)) <= PIVOT_LIMIT
        and piece.start < piece.end
        and cells_of(page, piece, cut)
    ]


def _without_strangers(page: Page, records: Sequence[Aligned], relatives: Collection[int]) -> list[Aligned]:
    """Leave out each other container whose records all lack a field that the others all have: it lists something else."""
    own = [set(record.row) for record in records if record.region.root not in relatives]
    always = set.intersection(*own) if len(own) >= 3 else set()
    shown: dict[int, set[str]] = defaultdict(set)
    for record in records:
        shown[page.layer.parents[record.region.root]] |= set(record.row)
    return [r for r in records if r.region.root not in relatives or always <= shown[page.layer.parents[r.region.root]]]


def _records(aligned: Sequence[Aligned], template: Template, goal: Goal) -> list[Aligned]:
    """The regions that are records: enough of the usual fields, at a low enough cost, and no mere box around others."""
    if not template.record:
        return [entry for entry in aligned if entry.row]
    fills = {name: goal.fills[name] for name, slot in template.slots.items() if not slot.shared}
    needed = goal.options.optionality * sum(fills.values())
    full = [entry for entry in aligned if entry.costs and sum(map(fills.__getitem__, entry.costs)) >= needed]
    if not full:
        return []
    means = [fmean(entry.costs.values()) for entry in full]
    usual = median(sorted(means)[: len(means) // 4 + 1])
    records: list[Aligned] = []
    for entry, mean in zip(full, means, strict=True):
        share = min(sum(map(fills.__getitem__, entry.costs)) / sum(fills.values()), 1.0)
        if mean - usual > RECORD_COST * share**1.5:
            continue
        while records and entry.region.start < records[-1].region.end and _reaches(records[-1], entry.region.start):
            records.pop()
        records.append(entry)
    return records


def _reaches(record: Aligned, token: int) -> bool:
    return any(record.row[name][0].piece.end > token for name in record.costs)
