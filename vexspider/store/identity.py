"""What tells a record from all others, in every crawl and on every machine."""

import hashlib
import json
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from vexspider.extract.records import Record
from vexspider.wrapper.model import Wrapper

_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode


class Sighting(NamedTuple):
    """A record, as one crawl saw it."""

    id: str
    record: Record | None
    """None if it is there, and its values cannot be used."""
    doubted: Collection[str] = ()
    """The fields whose values, or whose lack of one, must not replace what is known."""
    sessions: Collection[str] = ()
    """The session ids in its links."""


def identity(source: str, keys: Sequence[Any] | Record) -> str:
    """The `_id` of a record with these values in its key fields. Stored records depend on it, so it never changes."""
    return hashlib.blake2b(_canonical([source, keys]).encode(), digest_size=12).hexdigest()


def likely_keys(wrapper: Wrapper) -> list[str]:
    """The fields that every record of the training pages had, and no two alike. Links come first."""
    if max(wrapper.taught_counts) == 1:
        return ["_url"]
    unique = []
    for name, spec in wrapper.fields.items():
        profiles = wrapper.profiles_of(name)
        if not (spec.many or spec.is_nested) and all(each.fill == each.distinct == 1 for each in profiles):
            unique.append(name)
    return sorted(unique, key=lambda name: wrapper.fields[name].type != "link")
