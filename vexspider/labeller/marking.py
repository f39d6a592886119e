"""Naming a value: the field that it makes or adds to, and how that is taught."""

from dataclasses import replace

from vexspider.assemble.shown import read_shown
from vexspider.errors import ExampleError
from vexspider.labeller.choices import Choice
from vexspider.labeller.draft import Draft, FieldPath, Pick
from vexspider.labeller.examples import collide, row_at, seed_of, with_value
from vexspider.labeller.picks import found_around, kind_of_field
from vexspider.labeller.renaming import renamed, without
from vexspider.labeller.result import DraftResult
from vexspider.learn.example import MOST_LEVELS
from vexspider.learn.places import Place
from vexspider.wrapper.model import FieldSpec

_HOLDS = {"text": "texts", "link": "links", "image": "images", "records": "records", "mapping": "labels and values"}


def marked(now: DraftResult, path: FieldPath, choice: Choice, example: int | None) -> Draft:
    draft, place, name = now.draft, choice.place, path[0]
    is_flat = len(path) == 1 and choice.kind != "mapping"
    if place and is_flat and name not in draft.base.fields and (same := _suggestion_at(now, place)):
        draft = renamed(draft, {each: each for each in draft.base.fields} | {same: name})
        return draft.with_field(path, draft.base.fields[name])
    is_new = not draft.spec_at(path)
    draft = draft.with_field(path, spec := _spec(draft, path, choice))
    if not place or not is_flat:
        return _with_pick(now, draft, path, choice)
    marks = with_value(now, name, place, spec.many, example)
    draft = draft.with_marks(replace(marks, picks=tuple(pick for pick in marks.picks if pick.path[0] != name)))
    for other in _lists_at(now, place) & (draft.guessed - {name}):
        draft = draft.as_list([other], False)
    return replace(draft, guessed=draft.guessed | {name}) if is_new and not spec.is_long else draft


def _spec(draft: Draft, path: FieldPath, choice: Choice) -> FieldSpec:
    """A selector or a pattern would overrule the click."""
    if len(path) > MOST_LEVELS + 1:
        raise ExampleError(f"records can be nested {MOST_LEVELS} levels deep, and no more")
    for size in range(1, len(path)):
        if (outer := draft.spec_at(path[:size])) and outer.type != "records":
            raise ExampleError(f"{path[size - 1]} holds {_HOLDS[kind_of_field(outer)]}, so nothing can be nested in it")
    if not (spec := draft.spec_at(path)):
        many = choice.kind != "mapping" and bool(choice.keys) and isinstance(choice.keys[-1], int)
        return FieldSpec(
            type=choice.kind, quantifier="+" if many else "1", parse="paragraphs" if choice.is_long else None
        )
    if (held := kind_of_field(spec)) != choice.kind:
        raise ExampleError(f"{path[-1]} holds {_HOLDS[held]}: choose one of those, or another name")
    return spec.model_copy(update={"selector": None, "pattern": None})


def _with_pick(now: DraftResult, draft: Draft, path: FieldPath, choice: Choice) -> Draft:
    marks, page, name = now.marks, draft.snapshot.page, path[0]
    pick = Pick(path, choice.kind, choice.value, choice.place and choice.place.piece, choice.keys, choice.row_label)
    is_shown = name in now.wrapper.shown_fields or any(each.piece and each.path[0] == name for each in marks.picks)
    if name in now.draft.base.fields and is_shown != bool(pick.piece):
        raise ExampleError(f"{name} is taken from {'the page' if is_shown else 'the data'}: choose another name")
    found = []
    if pick.piece and name in now.wrapper.nested and len(path) > 1:
        found = found_around(page, read_shown(page, now.wrapper).rows, draft.base.fields, pick)
    known = {(each.path, each.piece) for each in (*marks.picks, pick)}
    more = [each for each in found if (each.path, each.piece) not in known and each.path != path]
    draft = draft.with_marks(replace(marks, picks=(*marks.picks, *more, pick)))
    # A suggestion that has this value as a column of its own gives way.
    return without(draft, [same]) if choice.place and (same := _suggestion_at(now, choice.place)) else draft


def _suggestion_at(now: DraftResult, place: Place) -> str | None:
    """The suggested field that has just this value."""
    if not now.draft.suggested or (row := row_at(now, place)) is None:
        return None
    page = now.draft.snapshot.page
    value = Choice.at(page, "", place).value
    suggested = ((name, places) for name, places in seed_of(now, row).items() if name in now.draft.suggested)
    own = ((name, each) for name, places in suggested for each in places if collide(page, each, place))
    return next((name for name, each in own if Choice.at(page, "", each).value == value), None)


def _lists_at(now: DraftResult, place: Place) -> set[str]:
    """The lists that have the place among several values of its record."""
    row = row_at(now, place)
    lists = ((name, places) for name, places in (seed_of(now, row) if row is not None else {}).items() if places[1:])
    return {name for name, places in lists if any(collide(now.draft.snapshot.page, each, place) for each in places)}
