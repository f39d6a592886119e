"""A wrapper in words."""

from collections.abc import Iterator, Mapping

from vexspider.cli.output import counted
from vexspider.wrapper.changes import next_page_in_words, sitemap_in_words
from vexspider.wrapper.model import FieldSpec, Layout, Wrapper
from vexspider.wrapper.navigation import Navigation

USUALLY = 0.8  # the share of records from which something is said of them all
LONGEST = 60  # characters of a value that are quoted

_TYPES = {"records": "nested record", "mapping": "table of labels and values"}
_QUANTITIES = {"1": "one {}", "?": "one {} or none", "+": "one or more {}s", "*": "any number of {}s"}


def _navigation(navigation: Navigation) -> Iterator[str]:
    if navigation.sitemap:
        yield f"Its pages are those of the sitemap at {sitemap_in_words(navigation.sitemap)}"
    for links in navigation.follow:
        yield f"Links like {links.text!r} are followed."
    if form := navigation.form:
        yield f"A query is typed into {form.field!r} on {form.url}"
    if control := navigation.next:
        what = "numbered pager" if control.text.isdecimal() else f"control {control.text!r}"
        yield f"A list goes on by a {control.action} {'on' if control.action == 'click' else 'in'} the {what}."
    if navigation.next_page:
        yield f"A list goes on by {next_page_in_words(navigation.next_page)}."
    if navigation.scroll:
        yield "A list is scrolled to its end."
    for field, name in navigation.details.items():
        yield f"The page behind {field} is read with {name}."
    if navigation.keys:
        yield f"Records with the same {' and '.join(navigation.keys)} are emitted once."
    if navigation.newest_first:
        yield "A list has its newest records first."
    if navigation.newest_only:
        yield "A list shows only its newest records, so none is ever gone."


def describe(wrapper: Wrapper) -> Iterator[str]:
    if wrapper.start_url and not wrapper.navigation.sitemap:
        yield f"A crawl starts at {wrapper.start_url}"
    if wrapper.query_url:
        yield f"A query goes to {wrapper.query_url}"
    yield from _navigation(wrapper.navigation)
    mode = (
        "live, with their scripts running" if wrapper.render == "live" else "without their scripts where that is enough"
    )
    if wrapper.is_feed:
        yield "It is a feed, and is read with no browser."
        yield from [f"It is asked for with a POST of {wrapper.post}"] if wrapper.post is not None else []
    else:
        yield f"Pages are read {mode}, by the {wrapper.engine} engine."
    if wrapper.doubt:
        yield f"No page is ok until this is settled: {wrapper.doubt}."
    if wrapper.unfold:
        yield "Their tabs, accordions and the like are opened first."
    yield from (f"If a dialog has the button “{text}”, it is pressed." for text in wrapper.dismiss)
    fields = dict(_flattened(wrapper.fields))
    yield from ("", "Each record has")
    for name, spec in fields.items():
        yield f"  {name:{max(map(len, fields))}}  {', '.join(_spec(spec))}"
    yield from _layouts(wrapper, "")
    for rules in wrapper.data:
        paired = f", paired with the shown ones by {' and '.join(rules.join)}" if rules.join else ""
        yield from ("", f"In the data, learned from {counted(rules.records, 'record')}{paired}")
        for name, place in rules.places.items():
            spare = ", if the page does not show it" if name in wrapper.shown_fields and name not in rules.join else ""
            yield f"  {name:{max(map(len, rules.fields))}}  at {place}{spare}"


def _flattened(fields: Mapping[str, FieldSpec], prefix: str = "") -> Iterator[tuple[str, FieldSpec]]:
    for name, spec in fields.items():
        yield prefix + name, spec
        yield from _flattened(spec.fields, f"{prefix}{name}.")


def _layouts(wrapper: Wrapper, within: str) -> Iterator[str]:
    names = [name for name in wrapper.fields if name not in wrapper.nested]
    width = max(map(len, wrapper.fields))
    for number, layout in enumerate(wrapper.layouts, 1):
        page = "a single-record page" if layout.single else f"a page of {counted(layout.records, 'record')}"
        yield from ("", f"Layout {number}{within}, learned from {page}")
        for name in names:
            for index, line in enumerate(_look(name, layout) if name in layout.profiles else ["not shown"]):
                yield f"  {'' if index else name:{width}}  {line}"
    for name, nesting in wrapper.nested.items():
        yield from _layouts(wrapper.inner(name), f" of {name}")
        if nesting.groups:
            yield f"  The list is parted into groups by the lines between its items, which give {nesting.groups.field}."


def _spec(spec: FieldSpec) -> Iterator[str]:
    yield _QUANTITIES[spec.quantifier].format(_TYPES.get(spec.type, spec.type))
    if spec.selector:
        yield f"in the element `{spec.selector}`"
    if spec.pattern:
        yield f"matching `{spec.pattern}`"
    if spec.parse:
        yield f"given as {spec.parse}" if spec.is_long else f"parsed as a {spec.parse}"


def _look(name: str, layout: Layout) -> Iterator[str]:
    profile = layout.profiles[name]
    facts = ["in every record" if profile.fill == 1 else f"in {profile.fill:.0%} of records"]
    facts += [f"labelled {_quoted(label)}" for label, share in profile.labels.items() if label and share >= USUALLY][:1]
    facts += [f"from the attribute {profile.cut.attribute}"] if profile.cut.attribute else []
    yield ", ".join(facts)
    if places := _places(name, layout):
        yield places


def _places(name: str, layout: Layout) -> str:
    """Where a field lies, against those in its own row or column."""
    places: dict[str, list[str]] = {"left of": [], "right of": [], "above": [], "below": []}
    for other in layout.profiles:
        for words, order, pair, aligned in (
            ("left of", "left", (name, other), "aligny"),
            ("right of", "left", (other, name), "aligny"),
            ("above", "top", (name, other), "alignx"),
            ("below", "top", (other, name), "alignx"),
        ):
            level = max(layout.relation(aligned, name, other), layout.relation(aligned, other, name))
            if min(layout.relation(order, *pair), level) >= USUALLY:
                places[words].append(other)
    return "; ".join(f"{words} {', '.join(others)}" for words, others in places.items() if others)


def _quoted(text: str) -> str:
    return f"“{text if len(text) <= LONGEST else text[: LONGEST - 1] + '…'}”"
