"""Which field of one version of a wrapper is which field of another, so that its baseline can follow it.

A wrapper's file gives a field nothing but its name to be known by. So history keeps an outline of each version that was
crawled with, and knows a field again by the values that it was learned from, or failing that by its name.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence

from pydantic import BaseModel

from vexspider.wrapper.model import Layout, Nesting, Wrapper

SAME_FIELD = 0.5  # two fields are one if they share more than this part of their marks


class FieldOutline(BaseModel):
    """It holds digests, and no text from a page."""

    identity: str
    """The same in every version that has the field, whatever its name there."""
    is_url: bool | None = None
    rules: str | None = None
    """What a person has said about the form of its values."""
    taught: list[str] = []
    """The examples' values."""
    marks: list[str] = []
    """The examples' values, those of the known records, and its profiles."""


class Version(BaseModel):
    key: str
    fields: dict[str, FieldOutline]
    layouts: list[str] = []
    """Empty for a version from a history of format 1, whose `key` is its lineage and whose fields are only named."""

    def names_in(self, other: "Version") -> dict[str, str]:
        """For each field that the other version has too, what it is called there."""
        theirs = {field.identity: name for name, field in other.fields.items()}
        return {name: theirs[field.identity] for name, field in self.fields.items() if field.identity in theirs}


def is_version_of(key: str, wrapper: Wrapper) -> bool:
    """False if the wrapper is known to have changed since it had that key."""
    return key == _key(wrapper) or (bool(wrapper.taught_counts) and key == lineage(wrapper))


def lineage(wrapper: Wrapper, names: Sequence[str] | None = None) -> str:
    """A digest of the fields, under these `names`, and of the first layout's examples. A repair keeps it."""
    profiles = wrapper.layouts[0].profiles if wrapper.layouts else {}
    meaning = {
        alias: (spec.parse, spec.selector, spec.pattern, profiles[name].taught if name in profiles else [])
        for alias, (name, spec) in zip(names or wrapper.fields, wrapper.fields.items(), strict=True)
    }
    return _digest(meaning)


def identify(wrapper: Wrapper, stored: Sequence[Version]) -> tuple[Version, list[Version]]:
    """The wrapper's own version, and the `stored` ones with what it tells of them. They come newest first."""
    stored = [_completed(version, wrapper) for version in stored]
    key = _key(wrapper)
    if known := next((version for version in stored if version.key == key), None):
        return known, stored
    present = _outline(wrapper, wrapper.layouts, key)
    identities: dict[str, str] = {}
    for match in (_by_marks, _by_name):
        for version in stored:
            for name, earlier in match(present.fields, version.fields):
                if name not in identities and earlier.identity not in identities.values():
                    identities[name] = earlier.identity
    for name, identity in identities.items():
        present.fields[name].identity = identity
    return present, stored


Fields = Mapping[str, FieldOutline]


def _by_marks(present: Fields, earlier: Fields) -> Iterator[tuple[str, FieldOutline]]:
    """The pairs that share most come first, and of those the namesakes."""
    pairs = []
    for name, field in present.items():
        for former, other in earlier.items():
            shared = len(set(field.marks) & set(other.marks)) / (min(len(field.marks), len(other.marks)) or 1)
            if shared > SAME_FIELD:
                pairs.append((shared, name == former, name, former))
    return ((name, earlier[former]) for *_, name, former in sorted(pairs, reverse=True))


def _by_name(present: Fields, earlier: Fields) -> Iterator[tuple[str, FieldOutline]]:
    namesakes = ((name, earlier[name]) for name in present if name in earlier)
    return ((name, other) for name, other in namesakes if other.is_url in (None, present[name].is_url))


def _completed(version: Version, wrapper: Wrapper) -> Version:
    """A version of format 1 in full, if its lineage shows that it is this wrapper but for names and later layouts."""
    names = list(version.fields)
    if version.layouts or not wrapper.layouts or len(names) != len(wrapper.fields):
        return version
    for order in (list(wrapper.fields), names):
        if set(order) == set(names) and lineage(wrapper, order) == version.key:
            outline = _outline(wrapper, wrapper.layouts[:1], version.key)
            fields = {
                name: field.model_copy(update={"identity": version.fields[name].identity})
                for name, field in zip(order, outline.fields.values(), strict=True)
            }
            return outline.model_copy(update={"fields": fields})
    return version


def _outline(wrapper: Wrapper, layouts: Sequence[Layout], key: str) -> Version:
    fields = {}
    for name, spec in wrapper.fields.items():
        profiles = [layout.profiles[name] for layout in layouts if name in layout.profiles]
        rules = [own for own in wrapper.data if name in own.fields and name not in wrapper.shown_fields]
        profiles += [own.fields[name].profile for own in rules if not own.fields[name].inner]
        profiles += [p for own in wrapper.nested.get(name, Nesting()).layouts for p in own.profiles.values()]
        taught = {_digest(["taught", value]) for profile in profiles for _, value, _ in profile.taught}
        known = {_digest(record[name]) for layout in layouts for record in layout.known if name in record}
        looks = {_digest(profile.model_dump(mode="json", exclude_defaults=True)) for profile in profiles}
        fields[name] = FieldOutline(
            identity=f"{key} {name}",
            is_url=spec.is_url,
            rules=_digest([spec.parse, spec.selector, spec.pattern]),
            taught=sorted(taught),
            marks=sorted(taught | known | looks),
        )
    return Version(key=key, fields=fields, layouts=list(map(_layout_key, layouts)))


def _key(wrapper: Wrapper) -> str:
    return _digest(wrapper.model_dump(mode="json", exclude_defaults=True))


def _layout_key(layout: Layout) -> str:
    """It depends on the training page and the examples, and on no field's name."""
    examples = sorted(parts for profile in layout.profiles.values() for parts in profile.taught)
    return _digest([layout.records, layout.title, layout.template and layout.template.record, examples])


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
