"""Reading a page by a template, and drawing a template from rows that were read."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from statistics import fmean, median

from vexspider.extract.align.aligner import Aligned, Aligner, Goal
from vexspider.extract.align.costs import COST_LIMIT, PIVOT_LIMIT, RECORD_COST, RECORD_PATH_LIMIT, STRANGER_COST
from vexspider.extract.align.cues import look_of
from vexspider.extract.align.slots import Costs, slot_of
from vexspider.extract.cut.asides import without_asides
from vexspider.extract.cut.spans import cells_of
from vexspider.extract.propose.regions import relatives, runs, with_siblings
from vexspider.extract.propose.transposed import read_across
from vexspider.extract.table import Row, Table
from vexspider.page.model import JOIN, Page
from vexspider.page.paths import path_distance
from vexspider.page.pieces import Region
from vexspider.page.values import kind_of
from vexspider.wrapper.model import Slot, Template

NEAREST_PATHS = 3  # paths other than the template's own that are tried
CHANCE = 0.04  # that a container's records all lack a field, below which they are taken for something else
USUAL_KIND = 0.6  # the share of a column from which a kind of value is its usual one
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
        found = [(page.whole if name in shared else region, row[name]) for region, row in pairs if name in row]
        if found:
            slots[name] = slot_of(page, found[:: max(1, len(found) // SLOT_SAMPLE)], cut, shared=name in shared)
    return Template(record=page.path(0, regions[0].root), pivot=pivot, lead=lead, slots=slots)


def redrawn(page: Page, table: Table, goal: Goal) -> Template:
    """The table's template, drawn again from all its rows."""
    old = table.template
    assert old
    if old.rows:
        return old
    shared = [name for name, slot in old.slots.items() if slot.shared]
    new = template_of(page, table.rows, table.regions, goal, pivot=old.pivot, lead=old.lead, shared=shared)
    return new.model_copy(
        update={"record": old.record, "also": old.also, "others": old.others, "slots": old.slots | new.slots}
    )


def same_path(page: Page, element: int) -> list[int]:
    tags, path = page.tag_paths[element], page.path(0, element)
    return [other for other, number in enumerate(page.tag_paths) if number == tags and page.path(0, other) == path]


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
    for path in template.others:
        by_path.pop(path, None)
    if exact := [element for path in (template.record, *template.also) for element in by_path.pop(path, ())]:
        yield exact
    nearest = sorted((path_distance(template.record, path), path) for path in by_path)[:NEAREST_PATHS]
    yield from (by_path[path] for distance, path in nearest if distance <= RECORD_PATH_LIMIT)


def stored_tables(page: Page, template: Template | None, goal: Goal) -> Iterator[Table]:
    """What the stored template reads, at its own path and at the nearest ones."""
    for places in places_of(page, template) if template else ():
        assert template
        moved = page.path(0, places[0]) not in (template.record, *template.also)
        yield replace(read_by(page, template, goal, places), stored=True, moved=moved)


def read_by(page: Page, template: Template, goal: Goal, places: Sequence[int]) -> Table:
    """The records at `places`, beside them, and in what is like them elsewhere on the page."""
    if template.rows:
        return read_across(page, template, goal, places[0])
    aligner = Aligner(page, template.slots, goal)
    roots = with_siblings(page, places)
    records = _records(page, aligner.align(_regions(page, template, goal, roots)), template, goal)
    strangers: set[str] = set()
    if records and template.record:
        typical = min(records, key=lambda record: (-len(record.row), sum(record.costs.values()))).region.root
        alike = set(relatives(page, typical, goal.options.tolerance)) - set(roots)
        if more := {element for element in alike if page.path(0, element) not in template.others}:
            found = _records(
                page, aligner.align(_regions(page, template, goal, sorted({*roots, *more}))), template, goal
            )
            records = _without_strangers(page, found, more)
            strangers = {page.path(0, r.region.root) for r in found} - {page.path(0, r.region.root) for r in records}
    template = template.model_copy(update={"others": sorted({*template.others, *strangers})})
    table = Table(
        [record.row for record in records], [record.region for record in records], template, cuts=dict(goal.cuts)
    )
    table.unread = _unread(page, roots, table.regions)
    for name, slot in template.slots.items():
        _drop_asides(page, table, name, slot)
        if costs := [record.costs[name] for record in records if name in record.costs]:
            table.fit[name] = 1 - fmean(costs) / COST_LIMIT
    return table


def _drop_asides(page: Page, table: Table, name: str, slot: Slot) -> None:
    cut = without_asides(page, [cell.piece for cell in table.column(name)], table.cuts[name], slot.inner, badges=True)
    if cut != table.cuts[name]:
        table.cuts[name] = cut
        for row in table.rows:
            if name in row:
                row[name] = [again for cell in row[name] for again in cells_of(page, cell.piece, cut) or [cell]]


def _unread(page: Page, roots: Sequence[int], regions: Sequence[Region]) -> int:
    """How many of the records' siblings are named as they are and hold as much, yet gave no record."""
    if not regions or regions[0].is_run:
        return 0
    layer = page.layer
    steps = {page.steps[region.root] for region in regions if "." in page.steps[region.root]}
    sizes = [region.end - region.start for region in regions]
    starts = [region.start for region in regions]
    spans = [(layer.token_start[root], layer.token_end[root]) for root in roots if page.steps[root] in steps]
    return sum(
        min(sizes) <= end - start <= max(sizes) and bisect_left(starts, start) == bisect_left(starts, end)
        for start, end in spans
    )


def _regions(page: Page, template: Template, goal: Goal, roots: Sequence[int]) -> list[Region]:
    if not template.pivot:
        return [Region.of(page.layer, root) for root in roots if not page.layer.is_heading_row(root)]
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
    """Leave out each other container that lists something else, as an advertisement or another section may.

    Its records lack a field too often for chance, or are all built another way, while those at home are many.
    """
    own = [record for record in records if record.region.root not in relatives]
    groups: dict[int, list[Aligned]] = defaultdict(list)
    for record in records:
        groups[page.layer.parents[record.region.root]].append(record)
    names = {name for record in own for name in record.row}
    absent = {name: (sum(name not in r.row for r in own) + 0.5) / (len(own) + 1) for name in names}
    usual = median([record.form for record in own] or [0.0])

    def belongs(group: Sequence[Aligned]) -> bool:
        if len(own) > 2 * len(group) and min(record.form for record in group) > usual + STRANGER_COST:
            return False
        shown = {name for record in group for name, cost in record.costs.items() if cost < COST_LIMIT / 2}
        return len(own) < len(group) or all(
            name in shown or chance ** len(group) > CHANCE for name, chance in absent.items()
        )

    return [r for r in records if r.region.root not in relatives or belongs(groups[page.layer.parents[r.region.root]])]


def _records(page: Page, aligned: Sequence[Aligned], template: Template, goal: Goal) -> list[Aligned]:
    """The regions that are records: enough of the usual fields, at a low enough cost, and no mere box around others."""
    if not template.record:
        return [entry for entry in aligned if entry.row]
    fills = {name: goal.fills[name] for name, slot in template.slots.items() if not slot.shared}
    needed = goal.options.optionality * sum(fills.values())
    full = [entry for entry in aligned if entry.costs and sum(fills.get(name, 0) for name in entry.row) >= needed]
    if not (full := _of_the_usual_kinds(full)):
        return []
    means = [fmean(entry.costs.values()) for entry in full]
    usual = median(sorted(means)[: len(means) // 4 + 1])
    best = full[means.index(min(means))]
    named = any(page.path(0, entry.region.root) == template.record for entry in full)
    records: list[Aligned] = []
    for entry, mean in zip(full, means, strict=True):
        share = min(sum(map(fills.__getitem__, entry.costs)) / sum(fills.values()), 1.0)
        step = page.steps[entry.region.root]
        # A sparse record is as good as a full one if it is named and built like one.
        is_twin = (
            "." in step and not entry.region.is_run and step == page.steps[best.region.root] and entry.form <= best.form
        )
        # Where the record is itself its value's element, only its own name tells it from its neighbours.
        is_bare = all(
            cells[0].piece.element == entry.region.root for name, cells in entry.row.items() if name in entry.costs
        )
        if is_bare and _is_named_otherwise(step, template.record.rpartition(JOIN)[2]) and named:
            continue
        if mean - usual > RECORD_COST * (1.0 if is_twin else share**1.5):
            continue
        if records and entry.region.start < records[-1].region.end and _reaches(records[-1], entry.region.start):
            outer = records[-1]
            if len(outer.costs) >= len(entry.costs) and fmean(outer.costs.values()) < mean:
                continue
            records.pop()
        records.append(entry)
    return records


def _is_named_otherwise(step: str, own: str) -> bool:
    names, own_names = set(step.split(".")[1:]), set(own.split(".")[1:])
    return bool(names and own_names) and names.isdisjoint(own_names) and all(len(name) > 4 for name in own_names)


def _of_the_usual_kinds(aligned: Sequence[Aligned]) -> list[Aligned]:
    """Less the rows, such as a pager's or a repeated heading's, in which most values are of another kind than usual."""
    kinds = [{name: kind_of(entry.row[name][0].value) for name in entry.costs} for entry in aligned]
    counts = Counter(pair for own in kinds for pair in own.items())
    usual = {name: kind for (name, kind), count in counts.items() if count > USUAL_KIND * len(aligned)}
    odd = [sum(usual.get(name, kind) != kind != "placeholder" for name, kind in own.items()) for own in kinds]
    return [entry for entry, own, count in zip(aligned, kinds, odd, strict=True) if count < 2 or 2 * count <= len(own)]


def _reaches(record: Aligned, token: int) -> bool:
    return any(record.row[name][0].piece.end > token for name in record.costs)
