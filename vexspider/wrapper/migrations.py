"""Bringing a wrapper of an earlier format up to the present one."""

from vexspider.wrapper.model import Layout, Wrapper


def from_format_1(wrapper: Wrapper) -> Wrapper:
    """Every key of format 1 keeps its meaning. Its slots held each field's look, which is now in the profile too."""
    return wrapper.model_copy(update={"layouts": list(map(_with_looks, wrapper.layouts))})


def _with_looks(layout: Layout) -> Layout:
    slots = layout.template.slots if layout.template else {}
    profiles = {
        name: profile.model_copy(update={"looks": slots[name].cues.get("look", {})}) if name in slots else profile
        for name, profile in layout.profiles.items()
    }
    return layout.model_copy(update={"profiles": profiles})
