"""Bringing a wrapper of an earlier format up to the present one."""

from collections import Counter

from vexspider.page.terms import JOIN
from vexspider.wrapper.model import Layout, Slot, Wrapper
from vexspider.wrapper.program import Program

STEADY = 0.8  # the share of the records from which a cue's value is the field's


def from_format_1(wrapper: Wrapper) -> Wrapper:
    """Every key of format 1 keeps its meaning. Its slots give each field's look, and in a list its programs."""
    return wrapper.model_copy(update={"layouts": list(map(_migrated, wrapper.layouts))})


def _migrated(layout: Layout) -> Layout:
    if not (template := layout.template):
        return layout
    slots = template.slots
    profiles = {
        name: profile.model_copy(update={"looks": slots[name].cues.get("look", {})}) if name in slots else profile
        for name, profile in layout.profiles.items()
    }
    if not layout.single:
        paths = Counter(path for slot in slots.values() if slot.unit != "link" for path in slot.cues.get("path", ()))
        slots = {
            name: slot.model_copy(update={"programs": slot.programs or _programs(slot, paths)})
            for name, slot in slots.items()
        }
    return layout.model_copy(update={"profiles": profiles, "template": template.model_copy(update={"slots": slots})})


def _programs(slot: Slot, paths: Counter[str]) -> list[Program]:
    """By its look, and by its column's heading or else a path that no other field has, with a class near its end."""
    steady = {cue: value for cue, shares in slot.cues.items() for value, share in shares.items() if share >= STEADY}
    steps = steady.get("path", "").split(JOIN)
    tag, classes = steps[-1].partition(".")[0], any("." in step for step in steps[-2:])
    if (
        slot.shared
        or not tag
        or not steady.get("look")
        or not (steady.get("header") or (classes and paths[steady["path"]] < 2))
    ):
        return []
    anchor = {"column": steady["header"]} if steady.get("header") else {"path": steady["path"]}
    common = {"take": tag, "unit": slot.unit, "struck": steady["look"].endswith("struck")}
    return [Program.model_validate(common | own) for own in (anchor, {"look": steady["look"]})]
