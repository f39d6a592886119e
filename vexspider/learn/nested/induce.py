"""Learning all that is shown of a record: its own fields, and then each nested one by a wrapper of its own."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from vexspider.assemble.owners import shared_out
from vexspider.assemble.shown import list_key, members_of, read_flat, read_shown, regions_of
from vexspider.assemble.tree import Member, values_of
from vexspider.errors import ExampleError
from vexspider.layer.text import fold
from vexspider.learn.example import Example, Given
from vexspider.learn.flat import learn_layout, learn_list, settled
from vexspider.learn.nested.groups import grouped_list, names_of
from vexspider.learn.nested.mapping import table_rows
from vexspider.learn.places import Place
from vexspider.learn.readback import difference
from vexspider.learn.reject import Rejection
from vexspider.page.model import Page
from vexspider.page.pieces import Region
from vexspider.wrapper.model import GroupNames, Nesting, Wrapper

MOST_OTHERS = 100  # lists of the training page that are remembered


def learn_shown(
    wrapper: Wrapper,
    page: Page,
    examples: Sequence[Example],
    *,
    correct: bool = False,
    rejections: Sequence[Rejection] = (),
    records: int | None = None,
    is_inner: bool = False,
    progress: Callable[[str], None] = lambda _: None,
) -> Wrapper:
    """The wrapper has the examples' fields already."""
    flat = [own for example in examples if (own := {name: g for name, g in example.items() if not g.records})]
    within = _inner_value(page, examples[0])
    taught = wrapper
    if flat:
        taught = learn_layout(
            wrapper,
            page,
            flat,
            correct=correct,
            rejections=rejections,
            inner=within,
            records=records,
            is_inner=is_inner,
            progress=progress,
        )
    if not (names := list(dict.fromkeys(name for example in examples for name, g in example.items() if g.records))):
        return taught
    regions, members = regions_of(page, read_flat(page, taught)), {}
    for name in names:
        progress(f"Working out the rules of {name}")
        givens = [example[name] for example in examples if name in example]
        given = replace(givens[0], records=tuple(record for own in givens for record in own.records))
        try:
            taught = _with_nested(taught, page, name, given, regions != [page.whole], correct and name in taught.nested)
        except ExampleError as error:
            joint = "." if str(error).startswith(tuple(taught.fields[name].fields)) else ": "
            raise ExampleError(f"{name}{joint}{str(error).removeprefix(f'{name}: ')}") from error
        members[name] = members_of(page, taught, name, read_shown(page, taught.inner(name)))
    # In a table, the inner records' rows may be so like the outer ones that they are taken for those too.
    extents = {(member.piece.start, member.piece.end) for own in members.values() for member in own}
    inner = [region for region in regions if (region.start, region.end) in extents]
    if flat and 0 < len(inner) < len(regions):
        start = taught.model_copy(update={"layouts": wrapper.layouts})
        rejected = [*rejections, *map(Rejection.of_record, inner)]
        taught = learn_layout(start, page, flat, correct=correct, rejections=rejected)
        regions = regions_of(page, read_flat(page, taught))
    for name in names:
        taught = _placed(taught, page, name, regions, members[name])
    return taught


def _inner_value(page: Page, example: Example) -> Given | None:
    """The longest text among its first nested records."""
    texts, level = [], [given.records[0] for given in example.values() if given.records]
    while level:
        givens = [given for record in level for given in record.values()]
        texts += [given.values[0] for given in givens if given.kind == "text"]
        level = [given.records[0] for given in givens if given.records]
    shown = [text for text in texts if fold(text) in fold(page.layer.text)]
    return Given((max(shown, key=len),)) if shown else None


def _with_nested(wrapper: Wrapper, page: Page, name: str, given: Given, in_a_list: bool, correct: bool) -> Wrapper:
    if given.kind == "mapping":
        rows = table_rows(page, name, given, in_each_record=in_a_list)
        places = [Place(row, (0, len(page.layer.text_of(row.start, row.end)))) for row in rows]
        return wrapper.with_inner(name, learn_list(wrapper.inner(name), page, places, correct=correct))
    grouped = None if in_a_list else _as_groups(wrapper, page, name, given, correct)
    return grouped or _as_records(wrapper, page, name, given, correct)


def _placed(wrapper: Wrapper, page: Page, name: str, regions: Sequence[Region], members: Sequence[Member]) -> Wrapper:
    """With how the field's members stand to the outer records, and to the page's other lists."""
    nesting, spec = wrapper.nested[name], wrapper.fields[name]
    wrapped = 2 * sum(map(len, shared_out(page, regions, members, wrapped=True))) > len(members)
    others = list(dict.fromkeys([*nesting.others, *_other_lists(page, members)]))[:MOST_OTHERS]
    # A product may well have no reviews, while a recipe has its ingredients.
    may_have_none = list(regions) == [page.whole] and spec.type == "records" and not nesting.groups
    optional = may_have_none or not all(shared_out(page, regions, members, wrapped=wrapped))
    nested = wrapper.nested | {name: nesting.model_copy(update={"wrapped": wrapped, "others": others})}
    fields = wrapper.fields | {name: settled(spec, [], optional=optional)}
    return wrapper.model_copy(update={"fields": fields, "nested": nested})


def _other_lists(page: Page, members: Sequence[Member]) -> list[str]:
    """The keys of the runs of like blocks that hold none of the members, the longest first."""
    layer = page.layer
    blocks = [element for element in range(1, len(layer.tags)) if page.shown_count(element) > 1]
    lengths = Counter((layer.parents[element], page.steps[element]) for element in blocks)
    own = {list_key(page, e) for member in members[:MOST_OTHERS] for e in layer.ancestors(member.piece.element)[:-1]}
    keys = (list_key(page, parent + 1) for (parent, _), length in lengths.most_common() if length > 1)
    return [key for key in keys if key not in own]


def _as_records(wrapper: Wrapper, page: Page, name: str, given: Given, correct: bool) -> Wrapper:
    """As few of the inner records are taught as have all the fields, unless the others are then not read."""
    if name in wrapper.nested and wrapper.nested[name].groups:
        raise ExampleError("the names of its groups do not stand over their items: use --replace")
    needed: list[Example] = []
    for record in sorted(given.records, key=len, reverse=True):
        needed += [record] * bool(record.keys() - {field for each in needed for field in each})
    inner = learn_shown(wrapper.inner(name), page, needed, correct=correct, is_inner=True)
    rows = [values_of(page, row, inner.fields) for row in read_shown(page, inner).rows]
    if unread := [record for record in given.records if difference(rows, record)]:
        inner = learn_shown(wrapper.inner(name), page, [*needed, *unread], correct=correct, is_inner=True)
    if inner.taught_counts[-1] == 1:
        raise ExampleError("only one such record is found: teach it on a page that shows several")
    return wrapper.with_inner(name, inner)


def _as_groups(wrapper: Wrapper, page: Page, name: str, given: Given, correct: bool) -> Wrapper | None:
    """Records of a name and a list are one list with lines between its groups, if the names stand so."""
    specs, old = wrapper.fields[name].fields, wrapper.nested.get(name, Nesting()).groups
    field = next((key for key, spec in specs.items() if not spec.many and spec.type in ("text", "number")), None)
    listed = next((key for key, spec in specs.items() if spec.many), None)
    lists = [group[listed] for group in given.records if listed in group] if listed else []
    if len(specs) != 2 or not field or not listed or not lists or (name in wrapper.nested and not old):
        return None
    names = [group[field].values[0] for group in given.records if field in group]
    inner = wrapper.with_inner(name, wrapper.inner(name), GroupNames(field=field)).inner(name)
    if lists[0].records:
        records = replace(lists[0], records=tuple(record for own in lists for record in own.records))
        inner = learn_shown(inner, page, [{listed: records}], correct=correct)
    else:
        inner = grouped_list(inner, page, lists, field, names, correct=correct)
    rows = read_shown(page, inner).rows
    if len(rows) != 1 or not (groups := names_of(page, field, names, rows[0][listed])):
        return None
    kept = {key: sorted({*getattr(old, key), *getattr(groups, key)}) for key in ("steps", "looks", "above") if old}
    return wrapper.with_inner(name, inner, groups.model_copy(update=kept))
