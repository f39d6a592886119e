"""What differs between two versions of a wrapper, in words."""

from collections.abc import Iterator, Mapping

from pydantic import BaseModel

from vexspider.page.documents.tree import spelled
from vexspider.wrapper.model import Layout, Wrapper
from vexspider.wrapper.navigation import Control, Form, Navigation, NextPage, Sitemap
from vexspider.wrapper.profile import Profile

_QUANTIFIERS = {"1": "one value", "?": "one value or none", "+": "a list", "*": "a list or none"}

Names = Mapping[str, str]
"""For each field that is renamed, its new name."""


def changes(old: Wrapper, new: Wrapper) -> list[str]:
    names = _renamed(old, new)
    return [
        *_settings(old, new, apart={"options", "navigation", "fields", "layouts", "nested", "data"}),
        *_settings(old.options, new.options),
        *_navigation(old.navigation, new.navigation, names),
        *_fields(old, new, names),
        *_layouts(old, new, names),
        *_nested(old, new),
        *_data(old, new),
    ]


def _renamed(old: Wrapper, new: Wrapper) -> Names:
    """A field that is gone has been renamed if a new one has a profile that it had."""

    def profiles(wrapper: Wrapper, name: str) -> list[Profile]:
        return [layout.profiles[name] for layout in wrapper.layouts if name in layout.profiles]

    names: dict[str, str] = {}
    for former in (name for name in old.fields if name not in new.fields):
        free = (name for name in new.fields if name not in old.fields and name not in names.values())
        if name := next((n for n in free if any(p in profiles(old, former) for p in profiles(new, n))), None):
            names[former] = name
    return names


def _settings(old: BaseModel, new: BaseModel, apart: set[str] | None = None) -> Iterator[str]:
    before = old.model_dump(exclude=apart)
    for key, value in new.model_dump(exclude=apart).items():
        if value != before[key]:
            subject = "holds" if key == "quantifier" else key
            yield f"{subject} {_setting(key, before[key])} → {_setting(key, value)}"


def _setting(key: str, value: object) -> str:
    if key == "quantifier":
        return _QUANTIFIERS[str(value)]
    if isinstance(value, tuple):
        return " × ".join(map(str, value))
    return "none" if value is None else str(value)


def _navigation(old: Navigation, new: Navigation, names: Names) -> Iterator[str]:
    if old.next != new.next:
        before, after = _control(old.next), _control(new.next)
        yield f"next page: {before} → {after}" if before != after else f"next page: {after}, learned anew"
    if old.next_page != new.next_page:
        yield f"next page: {next_page_in_words(old.next_page)} → {next_page_in_words(new.next_page)}"
    if old.scroll != new.scroll:
        yield f"the list is {'now' if new.scroll else 'no longer'} scrolled for more records"
    if old.form != new.form:
        yield f"search form: {_form(old.form)} → {_form(new.form)}"
    details = {names.get(field, field): wrapper for field, wrapper in old.details.items()}
    for field in details | new.details:
        before, after = details.get(field, "none"), new.details.get(field, "none")
        if before != after:
            yield f"wrapper of the pages behind {field}: {before} → {after}"
    if (keys := [names.get(key, key) for key in old.keys]) != new.keys:
        yield f"keys: {', '.join(keys) or 'none'} → {', '.join(new.keys) or 'none'}"
    if old.sitemap != new.sitemap:
        yield f"sitemap: {sitemap_in_words(old.sitemap)} → {sitemap_in_words(new.sitemap)}"
    if old.follow != new.follow:
        before, after = (", then ".join(f"“{each.text}”" for each in way.follow) or "none" for way in (old, new))
        yield f"links to follow: {before} → {after}" if before != after else f"links to follow: {after}, learned anew"
    if old.newest_first != new.newest_first:
        yield f"the list {'now' if new.newest_first else 'no longer'} has its newest records first"
    if old.newest_only != new.newest_only:
        yield f"the list {'now' if new.newest_only else 'no longer'} shows only its newest records"


def sitemap_in_words(sitemap: Sitemap | None) -> str:
    if not sitemap:
        return "none"
    return f"{sitemap.url}, with the pages that match {sitemap.match}" if sitemap.match else sitemap.url


def _control(control: Control | None) -> str:
    if not control:
        return "none"
    what = "link" if control.action == "link" else "button"
    return f"the {what} “{control.text}”" if control.text else f"a {what} with no text"


def next_page_in_words(way: NextPage | None) -> str:
    if not way:
        return "none"
    return {
        "link": f"the link at {spelled(way.path)}",
        "header": "the Link header",
        "cursor": f"the cursor at {spelled(way.path)}, sent as {way.parameter}",
        "offset": f"the offset {way.parameter}",
        "page": f"the page number {way.parameter}",
    }[way.by]


def _form(form: Form | None) -> str:
    return f"the input {form.field} on {form.url}" if form else "none"


def _fields(old: Wrapper, new: Wrapper, names: Names) -> Iterator[str]:
    specs = {names.get(name, name): spec for name, spec in old.fields.items()}
    yield from (f"field {former} is renamed to {name}" for former, name in names.items())
    yield from (f"field {name} is removed" for name in specs if name not in new.fields)
    for name, spec in new.fields.items():
        if name in specs:
            yield from (f"field {name}: {line}" for line in _settings(specs[name], spec, apart={"fields"}))
        else:
            yield f"field {name} is added"


def _layouts(old: Wrapper, new: Wrapper, names: Names) -> Iterator[str]:
    def is_kept(before: Layout, after: Layout) -> bool:
        return before == after or (bool(names) and _profiles(before, names) == after.profiles)

    gone = [layout for layout in old.layouts if not any(is_kept(layout, other) for other in new.layouts)]
    for number, layout in enumerate(new.layouts, 1):
        if any(is_kept(other, layout) for other in old.layouts):
            yield f"layout {number} is kept"
            continue
        records = f"{layout.records} record{'s' * (layout.records != 1)}"
        yield f"layout {number} is {'learned anew' if gone else 'added'}, from a page of {records}"
        if old.layouts:
            yield from (f"  {line}" for line in _layout(gone.pop(0) if gone else old.layouts[-1], layout, names))
    yield from (f"the former layout {old.layouts.index(layout) + 1} is removed" for layout in gone)


def _nested(old: Wrapper, new: Wrapper) -> Iterator[str]:
    for name in new.nested:
        if name in old.nested and (before := old.inner(name)) != (after := new.inner(name)):
            yield from (f"in {name}, {line.strip()}" for line in changes(before, after))


def _data(old: Wrapper, new: Wrapper) -> Iterator[str]:
    before, after = ({name: where for own in each.data for name, where in own.places.items()} for each in (old, new))
    for name, place in after.items():
        if place != before.get(name):
            yield f"{name} in the data: {before.get(name, 'none')} → {place}"


def _profiles(layout: Layout, names: Names) -> dict[str, Profile]:
    return {names.get(name, name): profile for name, profile in layout.profiles.items()}


def _layout(old: Layout, new: Layout, names: Names) -> Iterator[str]:
    if old.template and new.template and old.template.record != new.template.record:
        yield f"records: {old.template.record} → {new.template.record}"
    profiles = _profiles(old, names)
    for name in profiles | new.profiles:
        if name not in new.profiles:
            yield f"{name}: not shown"
            continue
        after = _traits(new.profiles[name])
        before = _traits(profiles[name]) if name in profiles else dict.fromkeys(after, "none")
        differences = [f"{trait} {before[trait]} → {value}" for trait, value in after.items() if value != before[trait]]
        yield f"{name}: {'; '.join(differences) or 'looks as before'}"


def _traits(profile: Profile) -> dict[str, str]:
    def usual(shares: dict[str, float]) -> str:
        return ", ".join(sorted(value for value, share in shares.items() if value and share > 0.5)) or "none"

    return {
        "filled": f"{profile.fill:.0%}",
        "kind": usual(profile.kinds),
        "label": usual(profile.labels),
        "class": usual(profile.class_words),
        "style": usual(profile.styles),
    }
