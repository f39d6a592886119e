"""Steps that are not taken until the person has answered a question."""

from collections.abc import Mapping

from vexspider.errors import VexspiderError
from vexspider.wrapper.model import Wrapper


class AnswerNeededError(VexspiderError):
    """`answers` has the wording of each answer, and the arguments with which it takes the step again."""

    def __init__(self, question: str, answers: Mapping[str, Mapping[str, object]]) -> None:
        super().__init__(question)
        self.answers = answers


def losses(old: Wrapper, new: Wrapper) -> list[str]:
    """What a step takes with it that the person set up earlier and has not asked to drop, in words."""
    before, after, lost = old.navigation, new.navigation, []
    if gone := [name for name in old.fields if name not in new.fields and len(new.fields) < len(old.fields)]:
        if before.keys and not after.keys:
            lost.append(f"records are told apart by {', '.join(before.keys)}, and will have no key")
        linked = [name for name in gone if name in before.details]
        lost += [f"{name} leads to the detail page {before.details[name]}, which will not be read" for name in linked]
        if unjoined := [
            name for name in new.fields if name in old.stated_fields - new.stated_fields - new.shown_fields
        ]:
            lost.append(f"{', '.join(unjoined)} can no longer be found in the page's data")
    for name in (name for name in old.fields if name in new.fields):
        for rule in ("selector", "pattern"):
            if (text := getattr(old.fields[name], rule)) and not getattr(new.fields[name], rule):
                lost.append(f"{name} is read by the {rule} “{text[:80]}”, which must go for the click to count")
    return lost
