"""Further examples: one layout that reads them all back, and keeps what earlier examples taught."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from vexspider.errors import ExampleError
from vexspider.extract.align.costs import RECORD_PATH_LIMIT
from vexspider.extract.cut.search import find_cut
from vexspider.extract.cut.spans import text_of
from vexspider.extract.cut.taught import Taught
from vexspider.extract.goal import Goal
from vexspider.extract.propose.template import own_places, read_by, record_places, template_of
from vexspider.extract.table import Row, Table
from vexspider.learn.grow import Grown, beside
from vexspider.learn.layout import layout_of
from vexspider.learn.refine import same_record
from vexspider.learn.reject import Rejection, without_rejected
from vexspider.page.model import Page
from vexspider.page.paths import path_distance
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.model import FieldSpec, Layout, Options, Slot, Template
from vexspider.wrapper.part import Shares

NEW_AGAINST_OLD = (3, 20)  # what the new examples' pieces count for, in turn, against all that was known


def corrected(
    page: Page,
    grown: Sequence[Grown],
    layouts: Sequence[Layout],
    specs: Mapping[str, FieldSpec],
    options: Options,
    rejections: Sequence[Rejection],
    absent: Collection[str] = (),
) -> tuple[int, Layout]:
    """Which of `layouts` the examples belong to, if any are given, and that layout as they correct it.

    Nothing is learned of the `absent` fields: what the template takes for those is something else.
    """
    listed = next((each for each in grown if len(each.table.rows) > 1), grown[0])
    number = nearest_layout(page, listed, layouts) if layouts else 0
    old = layouts[number] if layouts else None
    taught = (
        {name: [Taught.of(*parts) for parts in profile.taught] for name, profile in old.profiles.items()} if old else {}
    )
    cuts = {name: profile.cut for name, profile in old.profiles.items()} if old else {}
    fills = {name: profile.fill for name, profile in old.profiles.items()} if old else {}
    for name in dict.fromkeys(name for each in grown for name in each.taught):
        own = [each for each in grown if name in each.taught]
        taught[name] = [*taught.get(name, ()), *(each.taught[name] for each in own)]
        cuts[name] = _cut(page, name, own, taught[name], specs[name], cuts.get(name))
        fills[name] = min(each.goal.fills[name] for each in own)
    goal = Goal(specs, options, {name: cuts[name] for name in specs if name in cuts}, fills)
    before = _read_before(page, old, goal)
    earlier = _earlier_rows(old, before, grown) if old else []
    for template in _templates(page, grown, before, goal):
        if template.pivot and template.pivot not in template.slots:
            continue
        table = read_by(page, template, goal, next(record_places(page, template), [0]))
        if all(_has_once(table, each) for each in grown) and all(_has(table, row) for row in earlier):
            table = without_rejected(page, table.without(set(absent) - {template.pivot}), grown, rejections)
            layout = layout_of(page, table, specs, {name: [t.parts for t in own] for name, own in taught.items()})
            return number, overlaid(old, layout, old.profiles.keys() - layout.profiles.keys()) if old else layout
    raise ExampleError("no one layout reads all the examples back: teach the odd one with --add-layout")


def nearest_layout(page: Page, grown: Grown, layouts: Sequence[Layout]) -> int:
    """That whose records are built most like the example's or, if none is near, one that has records on the page."""
    assert grown.table.template
    record = grown.table.template.record
    apart = [
        path_distance(record, layout.template.record) if layout.template else RECORD_PATH_LIMIT for layout in layouts
    ]
    if min(apart) <= RECORD_PATH_LIMIT or any(layout.single != (not record) for layout in layouts):
        return apart.index(min(apart))
    for number, layout in enumerate(layouts):
        if layout.template and own_places(page, layout.template):
            return number
    raise ExampleError("the page has none of the wrapper's layouts, so there is nothing to correct: use --add-layout")


def _cut(
    page: Page, name: str, grown: Sequence[Grown], taught: Sequence[Taught], spec: FieldSpec, old: Cut | None
) -> Cut:
    """One that gives all the examples. The `old` cut is known to give the earlier ones, whose markup is not kept."""
    latest = grown[-1].goal.cuts[name]
    if spec.pattern or spec.is_url:
        return latest
    pieces = dict.fromkeys(cell.piece for cell in grown[-1].table.column(name))
    column = [text_of(page, piece, latest.attribute) for piece in pieces]
    shown = {text.string: text for text in column}
    taught = [lesson._replace(text=shown.get(lesson.text.string, lesson.text)) for lesson in taught]
    # Of two examples of one text, the later corrects the earlier.
    taught = list({lesson.text.string: lesson for lesson in taught}.values())
    cut = find_cut(taught, column, Cut(attribute=latest.attribute, split=latest.split))
    if all(lesson.is_given_by(cut) for lesson in taught):
        return cut
    if old and all(each.taught[name].is_given_by(old) for each in grown):
        return old
    lost = next(lesson for lesson in taught if not lesson.is_given_by(cut))
    raise ExampleError(f"{name}: no one cut gives {lost.parts[1]!r} and the other examples; give it a --pattern")


def _read_before(page: Page, old: Layout | None, goal: Goal) -> Table:
    """What the old layout's template reads, with that template as it is stored."""
    if not old or not old.template:
        return Table([])
    old_goal = goal.with_cuts({name: known.cut for name, known in old.profiles.items()})
    table = read_by(page, old.template, old_goal, next(record_places(page, old.template), [0]))
    return replace(table, template=old.template)


def _earlier_rows(old: Layout, before: Table, grown: Sequence[Grown]) -> list[Row]:
    """The earlier examples that are on this page, less any that is now taught anew."""
    values = {name: {value for _, value, _ in known.taught} for name, known in old.profiles.items() if known.taught}
    rows = before.rows if values else []
    taught = [row for row in rows if all(name in row and row[name][0].value in own for name, own in values.items())]
    pieces = [cell.piece for each in grown for cells in each.row.values() for cell in cells[:1]]
    return [
        row for row in taught if not any(cells[0].piece.overlaps(piece) for cells in row.values() for piece in pieces)
    ]


def _has(table: Table, row: Row) -> bool:
    def values(own: Row) -> list[list[str]]:
        return [[cell.value for cell in own.get(name, ())] for name in row]

    return values(row) in map(values, table.rows)


def _has_once(table: Table, grown: Grown) -> bool:
    """A template that has the paths of a record and of a box around it reads that record twice."""
    now, alone = (sum(same_record(grown.row, row) for row in own.rows) for own in (table, grown.table))
    return grown.is_in(table) and now <= max(alone, 1)


def _templates(page: Page, grown: Sequence[Grown], before: Table, goal: Goal) -> Iterator[Template]:
    """All that is known, merged; and should that still misread an example, the examples' own pieces above all else.

    Then the old list, with the examples that lie outside its records as more of them; and last, the old one as it is.
    """
    old = before.template
    yield _merged([*filter(None, [old]), *_templates_of(grown)])
    exact = [_of_example(page, each, goal) for each in grown]
    if not old:
        yield _merged(exact)
        return
    yield from (_merged([old, *exact * times]) for times in NEW_AGAINST_OLD)
    missed = [beside(page, each, before.regions) for each in grown if not _lies_in(each, before)]
    if missed and old.record and not old.pivot:
        yield _merged([*_templates_of(missed), old])
    yield old


def _templates_of(grown: Sequence[Grown]) -> list[Template]:
    return [each.table.template for each in grown if each.table.template]


def _lies_in(grown: Grown, table: Table) -> bool:
    """A shared value may lie before its record, so the last value stands for that."""
    start = max(cells[0].piece.start for cells in grown.row.values())
    return any(region.start <= start < region.end for region in table.regions)


def _of_example(page: Page, grown: Grown, goal: Goal) -> Template:
    table: Table = grown.table
    assert table.template
    shared = [name for name, slot in table.template.slots.items() if slot.shared]
    own = template_of(page, [grown.row], [grown.region], goal, shared=shared)
    return table.template.model_copy(update={"slots": own.slots})


def _merged(templates: Sequence[Template]) -> Template:
    """The last list's boundaries, every path where one lay with the same boundaries, and the mean of the slots."""
    main = next((template for template in reversed(templates) if template.record), templates[-1])
    alike = [template for template in templates if _is_bounded_alike(template, main)]
    paths = {path for template in alike for path in (template.record, *template.also)}
    slots = {}
    for name in dict.fromkeys(name for template in alike for name in template.slots):
        own = [template.slots[name] for template in alike if name in template.slots]
        slots[name] = _mean_slot([slot for slot in own if (slot.unit, slot.shared) == (own[-1].unit, own[-1].shared)])
    others = {path for template in alike for path in template.others} - paths
    return main.model_copy(update={"also": sorted(paths - {main.record}), "others": sorted(others), "slots": slots})


def _is_bounded_alike(one: Template, other: Template) -> bool:
    return (one.pivot, one.lead, not one.record) == (other.pivot, other.lead, not other.record)


def _mean_slot(slots: Sequence[Slot]) -> Slot:
    cues = {cue: _mean([slot.cues.get(cue, {}) for slot in slots]) for slot in slots for cue in slot.cues}
    inner = sorted({step for slot in slots for step in slot.inner})
    span = max((slot.span for slot in slots if slot.span is not None), default=None)
    columns, variety = sorted({column for slot in slots for column in slot.columns}), max(s.variety for s in slots)
    return slots[-1].model_copy(
        update={"cues": cues, "inner": inner, "span": span, "variety": variety, "columns": columns}
    )


def _mean(all_shares: Sequence[Shares]) -> Shares:
    values = dict.fromkeys(value for shares in all_shares for value in shares)
    return {value: round(sum(shares.get(value, 0) for shares in all_shares) / len(all_shares), 2) for value in values}


def overlaid(old: Layout, new: Layout, absent: Collection[str]) -> Layout:
    """The new page's layout, with what only the old page showed: other fields, and other kinds of value."""
    profiles = {n: p.model_copy(update={"fill": p.fill / 2}) if n in absent else p for n, p in old.profiles.items()}
    for name, profile in new.profiles.items():
        was = old.profiles.get(name, profile)
        mixed = {
            trait: _mean([getattr(was, trait), getattr(profile, trait)]) for trait in ("kinds", "shapes", "labels")
        }
        profiles[name] = profile.model_copy(update={**mixed, "order": profile.order or was.order})
    if (template := new.template) and old.template and _is_bounded_alike(old.template, template):
        template = template.model_copy(update={"slots": old.template.slots | template.slots})
    return new.model_copy(update={"profiles": profiles, "template": template})
