"""What differs between two versions of a wrapper, in words."""

from collections.abc import Iterator

from pydantic import BaseModel

from vexspider.wrapper.model import Layout, Profile, Wrapper


def changes(old: Wrapper, new: Wrapper) -> list[str]:
    lines = list(_settings(old, new, apart={"fields", "layouts"}))
    lines += [f"field {name} is removed" for name in old.fields if name not in new.fields]
    for name, spec in new.fields.items():
        if name in old.fields:
            lines += [f"field {name}: {line}" for line in _settings(old.fields[name], spec)]
        else:
            lines.append(f"field {name} is added")
    gone = [layout for layout in old.layouts if layout not in new.layouts]
    for number, layout in enumerate(new.layouts, 1):
        if layout in old.layouts:
            lines.append(f"layout {number} is kept")
            continue
        records = f"{layout.records} record{'s' * (layout.records != 1)}"
        lines.append(f"layout {number} is {'learned anew' if gone else 'added'}, from a page of {records}")
        lines += [f"  {line}" for line in _layout(gone.pop(0) if gone else old.layouts[-1], layout)]
    return lines + [f"the former layout {old.layouts.index(layout) + 1} is removed" for layout in gone]


def _settings(old: BaseModel, new: BaseModel, apart: set[str] | None = None) -> Iterator[str]:
    before = old.model_dump(exclude=apart)
    for key, value in new.model_dump(exclude=apart).items():
        if value != before[key]:
            yield f"{key} {before[key] or 'none'} → {value or 'none'}"


def _layout(old: Layout, new: Layout) -> Iterator[str]:
    if old.template and new.template and old.template.record != new.template.record:
        yield f"records: {old.template.record} → {new.template.record}"
    for name in old.profiles | new.profiles:
        if name not in new.profiles:
            yield f"{name}: not shown"
            continue
        after = _traits(new.profiles[name])
        before = _traits(old.profiles[name]) if name in old.profiles else dict.fromkeys(after, "none")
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
