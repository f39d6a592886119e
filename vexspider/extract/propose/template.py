"""Reading a page by a template, and drawing a template from rows that were read."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from statistics import fmean

from vexspider.extract.align.aligner import Aligned, Aligner
from vexspider.extract.align.costs import COST_LIMIT, PIVOT_LIMIT, RECORD_PATH_LIMIT
from vexspider.extract.align.cues import label_before, look_of
from vexspider.extract.align.leads import has_its_own_lead
from vexspider.extract.align.odd import choose_again
from vexspider.extract.align.slots import Costs, holds_dates, slot_of, without_labels
from vexspider.extract.cut.asides import without_asides, without_notes
from vexspider.extract.cut.margins import USUAL
from vexspider.extract.cut.spans import WHOLE, cells_of
from vexspider.extract.goal import Goal
from vexspider.extract.propose.records import records_among, unread_lines, unread_siblings, without_strangers
from vexspider.extract.propose.regions import outermost, relatives, rewritten, runs, with_plain_siblings, with_siblings
from vexspider.extract.propose.transposed import read_across
from vexspider.extract.table import Row, Table
from vexspider.page.labels import label_key
from vexspider.page.margins import margins_among
from vexspider.page.model import Page
from vexspider.page.paths import path_distance
from vexspider.page.pieces import Piece, Region
from vexspider.page.terms import JOIN
from vexspider.page.titles import as_known, title_around
from vexspider.wrapper.cut import Cut, Mark
from vexspider.wrapper.model import Slot, Template

NEAREST_PATHS = 3  # paths other than the template's own that are tried
SLOT_SAMPLE = 100  # rows that slots are drawn from
_NAMES = re.compile(r"\.\S+")
_STRIPE = re.compile(r"(?i)\.[\w-]*?(?:odd|even(?!t)|alt)[\w-]*")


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
            if has_its_own_lead(page, found[0][0], next(row for row in rows if name in row), name):
                slots[name] = without_labels(slots[name])
            if goal.specs[name].many and len(goal.cuts) > 1 and _is_exclusive(rows[:SLOT_SAMPLE], name):
                slots[name] = slots[name].model_copy(update={"exclusive": True})
    return Template(record=page.path(0, regions[0].root), pivot=pivot, lead=lead, slots=slots)


def _is_exclusive(rows: Sequence[Row], name: str) -> bool:
    others = ((row[name], cells[0].piece) for row in rows if name in row for n, cells in row.items() if n != name)
    return not any(item.piece.is_same(piece) for items, piece in others for item in items)


def redrawn(page: Page, table: Table, goal: Goal) -> Template:
    """The table's template, drawn again from all its rows."""
    old = table.template
    assert old
    if old.rows:
        return old
    shared = [name for name, slot in old.slots.items() if slot.shared]
    goal = goal.with_cuts({name: table.cuts.get(name, cut) for name, cut in goal.cuts.items()})
    new = template_of(page, table.rows, table.regions, goal, pivot=old.pivot, lead=old.lead, shared=shared)
    return new.model_copy(
        update={"record": old.record, "also": old.also, "others": old.others, "slots": old.slots | new.slots}
    )


def propagated(
    page: Page, sample: Sequence[Region], found: Sequence[Row], goal: Goal, shared: Collection[str] = ()
) -> Table:
    """The whole page, read by a template that is drawn from the rows of a sample of its regions."""
    pairs = sorted((pair for pair in zip(found, sample, strict=True) if pair[0]), key=lambda pair: -len(pair[0]))
    rows, regions = [row for row, _ in pairs], [region for _, region in pairs]
    pivot = None
    if regions[0].is_run:
        heads = [n for n, cells in rows[0].items() if page.layer.contains(regions[0].first, cells[0].piece.element)]
        if not (heads := [name for name in heads if name not in shared]):
            return Table([])
        pivot = max(heads, key=lambda name: sum(name in row for row in rows))
    fullest = sum(len(row) == len(rows[0]) for row in rows)
    tables = []
    for level in _levels(page, regions):
        template = template_of(page, rows, level, goal, pivot=pivot, shared=shared)
        tables.append(read_by(page, template, goal, [region.root for region in level[:fullest]]))
    return max(reversed(tables), key=lambda table: sum(len(row) ** 2 for row in table.rows))


def _levels(page: Page, regions: list[Region]) -> list[list[Region]]:
    """The regions, and the outermost elements that hold one each: there, records with extra wrappers are siblings."""
    roots = outermost(page, [region.root for region in regions])
    if regions[0].is_run or roots[0] == regions[0].root:
        return [regions]
    return [regions, [Region.of(page.layer, root) for root in roots]]


def same_path(page: Page, element: int) -> list[int]:
    tags, path = page.tag_paths[element], page.path(0, element)
    return [other for other, number in enumerate(page.tag_paths) if number == tags and page.path(0, other) == path]


def own_places(page: Page, template: Template) -> list[int]:
    """The elements at the template's record paths."""
    own = [path for path in dict.fromkeys((template.record, *template.also)) if path not in template.others]
    ends = {path.rpartition(JOIN)[2] for path in own}
    by_path = _by_path(page, (element for element, step in enumerate(page.steps) if step in ends))
    return [element for path in own for element in by_path.get(path, ())]


def record_places(page: Page, template: Template) -> Iterator[list[int]]:
    """Sets of elements that may be what the template's record path named, the likeliest first."""
    if not template.record:
        yield [0]
        return
    if exact := own_places(page, template):
        yield exact
    by_path = _by_path(page, range(len(page.steps)))
    for path in (template.record, *template.also, *template.others):
        by_path.pop(path, None)
    by_path = {path: own for path, own in by_path.items() if may_be_at(page, template, own[0])}
    nearest = sorted((path_distance(template.record, path), path) for path in by_path)[:NEAREST_PATHS]
    yield from (by_path[path] for distance, path in nearest if distance <= RECORD_PATH_LIMIT)


def may_be_at(page: Page, template: Template | None, element: int) -> bool:
    """Records that stood in a page's content do not move to its margins."""
    return not template or _is_in_a_margin(template.record) or not page.is_aside(element, 0)


@lru_cache(maxsize=2**8)
def _is_in_a_margin(path: str) -> bool:
    return bool(margins_among(_NAMES.sub("", path).split(JOIN)))


def _by_path(page: Page, elements: Iterable[int]) -> dict[str, list[int]]:
    """Those of them that hold something, but for the root."""
    by_path = defaultdict(list)
    for element in elements:
        if element and page.layer.token_start[element] < page.layer.token_end[element]:
            by_path[page.path(0, element)].append(element)
    return by_path


def stored_tables(page: Page, template: Template | None, goal: Goal) -> Iterator[Table]:
    """What the stored template reads, at its own path and at the nearest ones."""
    for places in record_places(page, template) if template else ():
        assert template
        path = page.path(0, places[0])
        moved, in_place = path not in (template.record, *template.also), _is_in_place(path, template.record)
        yield replace(read_by(page, template, goal, places), stored=True, moved=moved, in_place=in_place)


def _is_in_place(path: str, known: str) -> bool:
    """Only one element above the list has other names, as a site's pages of authors and of years may have."""
    own, other = path.split(JOIN), known.split(JOIN)
    is_alike = _NAMES.sub("", path) == _NAMES.sub("", known) and own[-2:] == other[-2:]
    return is_alike and sum(map(str.__ne__, own, other)) == 1


def read_by(page: Page, template: Template, goal: Goal, places: Sequence[int]) -> Table:
    """The records at `places`, beside them, and in what is like them elsewhere on the page."""
    if template.rows:
        return read_across(page, template, goal, places[0])
    goal = goal.with_cuts({n: _after_its_label(page, template.slots.get(n), cut) for n, cut in goal.cuts.items()})
    aligner = Aligner(page, template.slots, goal)
    roots = with_siblings(page, places) if template.pivot else with_plain_siblings(page, places)
    records = records_among(page, aligner.align(_regions(page, template, goal, roots)), template, goal)
    if inner := _within(page, records, template):
        roots = sorted({*roots, *with_siblings(page, inner)})
        records = records_among(page, aligner.align(_regions(page, template, goal, roots)), template, goal)
    strangers: set[str] = set()
    if records and template.record:
        typical = min(records, key=lambda record: (-len(record.row), sum(record.costs.values()))).region.root
        alike = {*relatives(page, typical, goal.options.tolerance), *rewritten(page, typical)} - set(roots)
        if more := {element for element in alike if page.path(0, element) not in template.others}:
            found = records_among(
                page, aligner.align(_regions(page, template, goal, sorted({*roots, *more}))), template, goal
            )
            records = without_strangers(page, found, more)
            strangers = {page.path(0, r.region.root) for r in found} - {page.path(0, r.region.root) for r in records}
    template = template.model_copy(update={"others": sorted({*template.others, *strangers})})
    table = Table(
        [record.row for record in records], [record.region for record in records], template, cuts=dict(goal.cuts)
    )
    table.unread = unread_siblings(page, roots, table.regions)
    table.unread += max(aligner.records_within(records), unread_lines(page, table.regions))
    for name, slot in template.slots.items():
        _drop_asides(page, table, name, slot, badges=bool(template.record) or not goal.specs[name].many)
        if not slot.shared and goal.is_one_learned_value(name):
            choose_again(page, table.rows, name, table.cuts[name])
        if costs := [record.costs[name] for record in records if name in record.costs]:
            table.fit[name] = 1 - fmean(costs) / COST_LIMIT
    # A shared value is taken only where it fits, so it is as sure as the records that it belongs to.
    shared = [name for name in template.slots if name not in table.fit and table.column(name)]
    table.fit |= {name: fmean(table.fit.values()) for name in shared}
    return table


def _after_its_label(page: Page, slot: Slot | None, cut: Cut) -> Cut:
    """A value that was a link after its label may be bare text in another record, and in one text with that label."""
    if not slot or slot.unit != "element" or cut != WHOLE:
        return cut
    before, opens = (slot.cues.get(cue, {}) for cue in ("before", "opens"))
    own = (text for text, share in before.items() if text.endswith(":") and share + opens.get(text, 0.0) > USUAL)
    labels = (label for text in own for label in page.labels.get(label_key(text), ()))
    return next((Cut(after=Mark(text=label.text)) for label in labels if label.start == label.token), cut)


def _within(page: Page, records: Sequence[Aligned], template: Template) -> list[int]:
    """Where a box around records has taken their place, it gives the first one's values. These are such first ones."""
    step, inner = template.record.rpartition(JOIN)[2], []
    for record in records if template.record and not template.pivot else ():
        root, elements = record.region.root, {name: record.row[name][0].piece.element for name in record.costs}
        if not any(page.path(root, e) in template.slots[name].cues.get("path", ()) for name, e in elements.items()):
            above = page.layer.ancestors(reduce(page.common_ancestor, elements.values()))
            inner += [element for element in above if element > root and page.steps[element] == step][:1]
    return inner


def _drop_asides(page: Page, table: Table, name: str, slot: Slot, *, badges: bool) -> None:
    cut = without_asides(page, [cell.piece for cell in table.column(name)], table.cuts[name], slot.inner, badges=badges)
    if holds_dates(slot):
        cut = without_notes([cell.value for cell in table.column(name)], cut)
    if cut != table.cuts[name]:
        table.cuts[name] = cut
        for row in table.rows:
            if name in row:
                row[name] = [again for cell in row[name] for again in cells_of(page, cell.piece, cut) or [cell]]


def _regions(page: Page, template: Template, goal: Goal, roots: Sequence[int]) -> list[Region]:
    if not template.pivot:
        return [Region.of(page.layer, root) for root in roots if not page.layer.is_heading_row(root)]
    return [run for root in roots for run in runs(page, root, pivots_in(page, template, goal, root), template.lead)]


def pivots_in(page: Page, template: Template, goal: Goal, container: int) -> list[int]:
    """The first token of each piece that has the pivot's path and look, and a value."""
    assert template.pivot
    slot, cut = template.slots[template.pivot], goal.cuts[template.pivot]
    costs, region, paths = Costs(slot), Region.of(page.layer, container), slot.cues.get("path", {})
    # Where each pivot had a name of its own, as headings have ids, only its tags say what it is.
    tags = {_NAMES.sub("", path) for path in paths} if len(paths) > 3 and max(paths.values()) < 1 / 3 else set()
    unstriped = {_STRIPE.sub("", path) for path in paths}
    titles = {*paths, *(path.removesuffix(f"{JOIN}a") for path in paths)}

    def cost_of(piece: Piece) -> float:
        title = title_around(page, piece.element)
        if title and title > container and as_known(page, container, piece.element, titles) in titles:
            return 0.0  # whatever its font, and though it may have no link this time
        path = page.path(container, piece.element)
        is_known = (tags and _NAMES.sub("", path) in tags) or _STRIPE.sub("", path) in unstriped
        cost = 0.0 if is_known else costs.of_cue("path", path)
        if cost > PIVOT_LIMIT:
            return cost
        # A line has the look of its longest text, which is not the same one in each record.
        texts = page.layer.shown_in(piece.start, piece.end) if piece.unit == "line" else []
        parts = [piece, *(piece._replace(start=token, end=token + 1) for token in texts)]
        return cost + min(costs.of_cue("look", look_of(page, part)) for part in parts)

    pieces = page.pieces(region, slot.unit, cut.attribute)
    found = [p for p in pieces if cost_of(p) <= PIVOT_LIMIT and p.start < p.end and cells_of(page, p, cut)]
    # Where all of a record's values are built alike, as the rows of a table of facts are, only its label tells it.
    labels = [text for text, share in slot.cues.get("before", {}).items() if text.endswith(":") and share > USUAL]
    starts = {piece.start for piece in found}
    labelled = {piece.start for piece in found if label_before(page, region, piece) in labels} if labels else set()
    return sorted(labelled if 0 < 2 * len(labelled) <= len(starts) else starts)
