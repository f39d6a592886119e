"""Merging a draft with an edit that was made to its file meanwhile."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

from pydantic import ValidationError

from vexspider.labeller.asking import AnswerNeededError
from vexspider.labeller.draft import Draft
from vexspider.labeller.result import DraftResult
from vexspider.wrapper.model import Wrapper

Side = Literal["mine", "file"]
RULES = ("layouts", "nested", "data")
"""They were learned together, so they are merged as one."""
_RULES = "the learned rules"
_ABSENT = object()


def conflict(message: str, *sides: Side) -> AnswerNeededError:
    wording = {"mine": "Keep mine", "file": "Keep the file's"}
    return AnswerNeededError(message, {wording[side]: {"keep": side} for side in sides})


def merged_draft(mine: DraftResult, before: Wrapper, after: Wrapper, keep: Side | None) -> Draft:
    """The draft with the edit from `before` to `after`. Where both changed one thing, `keep` says whose stays."""
    draft, conflicts = mine.draft, list[str]()
    parts = _merged(list(map(_parts, (before, mine.wrapper, after))), keep, "", conflicts)
    if not (merged := _wrapper(parts, mine.wrapper, after, keep)):
        merged, conflicts = after if keep == "file" else mine.wrapper, conflicts or ["which fields there are"]
    if conflicts and not keep:
        changed = f"the file of {draft.name} has been changed meanwhile"
        raise conflict(f"{changed}, and differs from yours in {', '.join(conflicts)}", "mine", "file")
    # Clicks are learned from anew at each step, which would undo what the file says of the same things.
    if any(getattr(merged, key) != getattr(mine.wrapper, key) for key in (*RULES, "render")):
        return replace(draft, base=merged, marks=(), guessed=frozenset(), suggested={})
    draft = replace(draft, base=merged.model_copy(update={key: getattr(draft.base, key) for key in RULES}))
    return draft if merged.navigation.next == mine.wrapper.navigation.next else draft.without_controls()


def _parts(wrapper: Wrapper) -> dict[str, Any]:
    return wrapper.model_dump(exclude=set(RULES)) | {
        _RULES: [list(wrapper.fields), *(getattr(wrapper, key) for key in RULES)]
    }


def _wrapper(parts: dict[str, Any], mine: Wrapper, theirs: Wrapper, keep: Side | None) -> Wrapper | None:
    """The rules say which fields there are. None if the other parts do not fit them."""
    names, *rules = parts.pop(_RULES)
    if keep == "file" and any(name in theirs.fields and name not in names for name in parts["fields"]):
        return None
    fields = {name: parts["fields"].get(name) or (theirs.fields | mine.fields)[name] for name in names}
    with suppress(ValidationError):
        return Wrapper.model_validate(parts | {"fields": fields} | dict(zip(RULES, rules, strict=True)))
    return None


def _merged(versions: list[Any], keep: Side | None, place: str, conflicts: list[str]) -> Any:
    before, mine, theirs = versions
    if theirs in (before, mine):
        return mine
    if mine == before:
        return theirs
    if not all(isinstance(each, dict) for each in versions):
        conflicts.append(place.removeprefix("."))
        return theirs if keep == "file" else mine
    values = {
        key: _merged([own.get(key, _ABSENT) for own in versions], keep, f"{place}.{key}", conflicts)
        for key in mine | theirs
    }
    return {key: value for key, value in values.items() if value is not _ABSENT}
