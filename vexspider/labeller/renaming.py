"""Renaming and removing fields, wherever a draft names them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import permutations
from typing import TypeVar

from vexspider.errors import ExampleError
from vexspider.extract.exclusions import RECORD, exclusions_of, with_exclusions
from vexspider.labeller.draft import Draft, FieldPath, Marks, Pick
from vexspider.wrapper.changes import Names
from vexspider.wrapper.data import DataRules
from vexspider.wrapper.model import Layout, Template, Wrapper, relation_key

T = TypeVar("T")


def renamed(draft: Draft, names: Names, within: FieldPath = ()) -> Draft:
    """The draft with just the fields that `names` has, each under the name that it gives.

    They are those of the nested field at `within`, if that is given.
    """
    data = [_data(rules, names, within) for rules in draft.base.data if within or names.keys() >= set(rules.join)]
    base = _wrapper(draft.base, names, within).model_copy(update={"data": [each for each in data if each.fields]})
    draft = replace(draft, base=base)
    for marks in draft.marks:
        marks = replace(marks, picks=tuple(_picks(marks.picks, names, within)))
        draft = draft.with_marks(marks if within else _marks(marks, names))
    if within:
        return draft
    keys = base.navigation.keys
    draft = draft.with_navigation(
        details=_keys(base.navigation.details, names),
        # Fewer keys would take different records for one.
        keys=[names.get(key, key) for key in keys] if {*names, "_url"} >= set(keys) else [],
    )
    guessed = frozenset(names[name] for name in draft.guessed if name in names)
    return replace(draft, guessed=guessed, suggested=_keys(draft.suggested, names))


def without(draft: Draft, gone: Collection[str], within: FieldPath = ()) -> Draft:
    """A nested field goes with the last of its own."""
    fields = outer.fields if within and (outer := draft.spec_at(within)) else draft.base.fields
    kept = {name: name for name in fields if name not in gone}
    return renamed(draft, kept, within) if kept or not within else without(draft, within[-1:], within[:-1])


def pruned(draft: Draft) -> Draft:
    """Without the fields that nothing teaches any more."""
    taught = {name for marks in draft.marks for example in marks.examples for name in example}
    taught |= {pick.path[0] for marks in draft.marks for pick in marks.picks}
    untaught = draft.base.fields.keys() - taught - draft.base.shown_fields - draft.base.stated_fields
    return without(draft, untaught) if untaught else draft


def _wrapper(wrapper: Wrapper, names: Names, within: FieldPath) -> Wrapper:
    if not within:
        layouts = [own for layout in wrapper.layouts if (own := _layout(layout, names)).profiles]
        parts = {"fields": _keys(wrapper.fields, names), "layouts": layouts, "nested": _keys(wrapper.nested, names)}
        return wrapper.model_copy(update=parts)
    name, spec = within[0], wrapper.fields[within[0]]
    inner = _wrapper(wrapper.inner(name).model_copy(update={"fields": spec.fields}), names, within[1:])
    fields, nested = wrapper.fields | {name: spec.model_copy(update={"fields": inner.fields})}, dict(wrapper.nested)
    if nesting := nested.get(name):
        groups = nesting.groups
        if groups and not within[1:]:
            if len(inner.fields) < len(spec.fields):
                raise ExampleError(f"the groups of {name} need both their fields: remove {name} as a whole")
            groups = groups.model_copy(update={"field": names[groups.field]})
        nested[name] = nesting.model_copy(update={"layouts": inner.layouts, "nested": inner.nested, "groups": groups})
    return wrapper.model_copy(update={"fields": fields, "nested": nested})


def _picks(picks: Sequence[Pick], names: Names, within: FieldPath) -> Iterator[Pick]:
    depth = len(within)
    for pick in picks:
        if pick.path[:depth] != within:
            yield pick
        elif pick.path[depth] in names:
            yield pick._replace(path=(*within, names[pick.path[depth]], *pick.path[depth + 1 :]))


def _keys(mapping: Mapping[str, T], names: Names) -> dict[str, T]:
    return {names[name]: value for name, value in mapping.items() if name in names}


def _data(rules: DataRules, names: Names, within: FieldPath) -> DataRules:
    if within:
        if not (rule := rules.fields.get(within[0])) or not rule.inner:
            return rules
        rule = rule.model_copy(update={"inner": _data(rule.inner, names, within[1:])})
        return rules.model_copy(update={"fields": rules.fields | {within[0]: rule}})
    changes = {
        "fields": _keys(rules.fields, names),
        "join": [names[name] for name in rules.join],
        "known": [_keys(record, names) for record in rules.known],
    }
    return rules.model_copy(update=changes)


def _marks(marks: Marks, names: Names) -> Marks:
    names = {**names, RECORD: RECORD}
    return replace(
        marks,
        examples=tuple(filter(None, (_keys(example, names) for example in marks.examples))),
        rejections=tuple(each._replace(field=names[each.field]) for each in marks.rejections if each.field in names),
    )


def _layout(layout: Layout, names: Names) -> Layout:
    keys = {
        relation_key(predicate, first, second): relation_key(predicate, names[first], names[second])
        for predicate in {key.partition("(")[0] for key in layout.relations}
        for first, second in permutations(names, 2)
    }
    changes = {
        "profiles": _keys(layout.profiles, names),
        "relations": _keys(layout.relations, keys),
        "known": [_keys(record, names) for record in layout.known],
        "programs": _keys(layout.programs, names),
        "template": layout.template and _template(layout.template, names),
    }
    return layout.model_copy(update=changes)


def _template(template: Template, names: Names) -> Template | None:
    """Runs of siblings cannot be told apart without their pivot."""
    if template.pivot and template.pivot not in names:
        return None
    names = {**names, RECORD: RECORD}
    exclusions = [each._replace(field=names[each.field]) for each in exclusions_of(template) if each.field in names]
    changes = {
        "slots": _keys(template.slots, names),
        "pivot": template.pivot and names[template.pivot],
        "rows": _keys(template.rows, names),
    }
    return with_exclusions(template, exclusions).model_copy(update=changes)
