"""Renaming and removing fields, wherever a draft names them."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import permutations
from typing import TypeVar

from vexspider.extract.exclusions import RECORD, exclusions_of, with_exclusions
from vexspider.labeller.draft import Draft, Marks
from vexspider.wrapper.changes import Names
from vexspider.wrapper.data import DataRules
from vexspider.wrapper.model import Layout, Template, relation_key

T = TypeVar("T")


def renamed(draft: Draft, names: Names) -> Draft:
    """The draft with just the fields that `names` has, each under the name that it gives."""
    base = draft.base
    layouts = [_layout(layout, names) for layout in base.layouts]
    draft = draft.with_base(fields=_keys(base.fields, names), layouts=[each for each in layouts if each.profiles])
    data = [_data(rules, names) for rules in base.data if names.keys() >= set(rules.join)]
    draft = draft.with_base(nested=_keys(base.nested, names), data=[each for each in data if each.fields])
    keys = base.navigation.keys
    draft = draft.with_navigation(
        details=_keys(base.navigation.details, names),
        # Fewer keys would take different records for one.
        keys=[names.get(key, key) for key in keys] if {*names, "_url"} >= set(keys) else [],
    )
    for marks in draft.marks:
        draft = draft.with_marks(_marks(marks, names))
    return replace(draft, guessed=frozenset(names[name] for name in draft.guessed if name in names))


def pruned(draft: Draft) -> Draft:
    """Without the fields that nothing teaches any more."""
    taught = {name for marks in draft.marks for example in marks.examples for name in example}
    taught |= draft.base.shown_fields | draft.base.stated_fields
    if taught >= draft.base.fields.keys():
        return draft
    return renamed(draft, {name: name for name in draft.base.fields if name in taught})


def _keys(mapping: Mapping[str, T], names: Names) -> dict[str, T]:
    return {names[name]: value for name, value in mapping.items() if name in names}


def _data(rules: DataRules, names: Names) -> DataRules:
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
