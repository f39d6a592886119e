"""A file keeps each layout's profiles in two sections: the fields' meanings, and their looks."""

from collections.abc import Callable
from functools import partial
from typing import Any

from vexspider.wrapper.document import NO_MAPPING, Document, KeyPath
from vexspider.wrapper.profile import FieldLook, FieldMeaning

SECTIONS = {"meanings": FieldMeaning.model_fields, "looks": FieldLook.model_fields}

Data = dict[str, Any]


def parted(wrapper: Data) -> Any:
    return _with_layouts(wrapper, (), _parted)


def joined(document: Document) -> Any:
    """The document's data as the model has it. Format 1 has the `profiles` whole."""
    return _with_layouts(document.data, (), partial(_joined, document))


def place_in_file(document: Document, place: KeyPath) -> KeyPath:
    """Where the file has what the model has at a place."""
    for depth in (depth for depth, step in enumerate(place) if step == "profiles"):
        for section in SECTIONS:
            if document.has((*place[:depth], section, *place[depth + 1 : depth + 3])):
                return (*place[:depth], section, *place[depth + 1 :])
    return place


def _with_layouts(holder: Any, place: KeyPath, change: Callable[[Data, KeyPath], Data]) -> Any:
    """A wrapper, or one of its nested fields, with each layout changed. What has another shape is left to the model."""
    if not isinstance(holder, dict):
        return holder
    holder = dict(holder)
    if isinstance(layouts := holder.get("layouts"), list):
        own = enumerate(layouts)
        holder["layouts"] = [change(e, (*place, "layouts", n)) if isinstance(e, dict) else e for n, e in own]
    if isinstance(nested := holder.get("nested"), dict):
        holder["nested"] = {name: _with_layouts(e, (*place, "nested", name), change) for name, e in nested.items()}
    return holder


def _parted(layout: Data, _: KeyPath) -> Data:
    def section(name: str) -> Data:
        profiles = layout["profiles"].items()
        return {field: {key: own[key] for key in SECTIONS[name] if key in own} for field, own in profiles}

    looks = {field: own for field, own in section("looks").items() if own}
    sections = {"meanings": section("meanings")} | ({"looks": looks} if looks else {})
    return {"records": layout["records"], **sections, **{k: v for k, v in layout.items() if k != "profiles"}}


def _joined(document: Document, layout: Data, place: KeyPath) -> Data:
    if "profiles" in layout:
        return layout
    profiles: dict[str, Data] = {}
    for section, keys in SECTIONS.items():
        if not isinstance(fields := layout.get(section, {}), dict):
            raise document.fault((*place, section), NO_MAPPING)
        for name, own in fields.items():
            if not isinstance(own, dict):
                raise document.fault((*place, section, name), NO_MAPPING)
            if section == "looks" and name not in profiles:
                raise document.fault((*place, section, name), "this field is not among the layout's `meanings`")
            if unknown := [key for key in own if key not in keys]:
                raise document.fault((*place, section, name, unknown[0]), "unknown key")
            profiles[name] = profiles.get(name, {}) | own
    if not profiles:
        raise document.fault((*place, "meanings"), "a layout needs the meaning of at least one field")
    return {key: own for key, own in layout.items() if key not in SECTIONS} | {"profiles": profiles}
