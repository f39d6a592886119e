"""LABEL-ASSIGN (section 4, step 3): one element for each label, by the greedy rule of Sakai, Togasaki and Yamazaki."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import TypeVar

LabelT = TypeVar("LabelT", bound=Hashable)
ElementT = TypeVar("ElementT", bound=Hashable)


def label_assign(candidates: Iterable[tuple[LabelT, ElementT, float]]) -> dict[LabelT, tuple[ElementT, float]]:
    """From `(label, element, distance)`, take the least `distance / (occurrences + 1)` until none is left.

    No label gets two elements, and no element two labels. Ties go to the earlier candidate.
    """
    remaining = list(candidates)
    if len({label for label, _, _ in remaining}) == len({element for _, element, _ in remaining}) == len(remaining):
        return {label: (element, distance) for label, element, distance in remaining}
    solution: dict[LabelT, tuple[ElementT, float]] = {}
    while remaining:
        occurrences = Counter(element for _, element, _ in remaining)
        label, element, distance = min(remaining, key=lambda entry: entry[2] / (occurrences[entry[1]] + 1))
        solution[label] = (element, distance)
        remaining = [entry for entry in remaining if entry[0] != label and entry[1] != element]
    return solution
