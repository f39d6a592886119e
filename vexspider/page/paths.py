"""How far apart two paths of steps are. Renamed classes and added wrappers make them drift, not snap."""

import re
from functools import lru_cache

from rapidfuzz.distance import Indel

from vexspider.page.terms import JOIN

# A link or emphasis around a value comes and goes from record to record.
FORMATTING = frozenset(["a", "b", "i", "em", "strong", "span", "font", "u", "nobr", "code", "small"])


@lru_cache(maxsize=2**15)
def _parts(path: str) -> tuple[list[int], list[int], str, frozenset[str]]:
    """A path's tags and classes; its tags alone; and its last step's tag and the parts of its class names."""
    steps = [step.split(".") for step in path.split(JOIN)] if path else [[""]]
    while len(steps) > 1 and len(steps[-1]) == 1 and steps[-1][0] in FORMATTING:
        steps.pop()
    tags = [re.sub(r"^h\d$", "h", step[0]) for step in steps]
    own = frozenset(steps[-1][1:]).union(*(re.split(r"[-_]+", name) for name in steps[-1][1:]))
    return [hash(name) for step in steps for name in step], list(map(hash, tags)), tags[-1], own


@lru_cache(maxsize=2**16)
def path_distance(first: str, second: str) -> float:
    """From 0 for equal paths towards 1. The last step, which names the value, weighs as much as all the others."""
    if first == second:
        return 0.0
    (names, tags, tag, own), (other_names, other_tags, other_tag, other_own) = _parts(first), _parts(second)
    by_names, by_tags = Indel.distance(names, other_names), Indel.distance(tags, other_tags)
    by_own = 0.3 * (tag != other_tag)
    if own or other_own:
        by_own += (0.7 if own and other_own else 0.4) * (1 - len(own & other_own) / len(own | other_own))
    above = 0.22 * by_names / (by_names + 4) + 0.2 * by_tags / (by_tags + 2)
    # An element that keeps its own name is the same thing, wherever it is wrapped.
    return 0.08 + above * (0.6 if own and not by_own else 1.0) + 0.5 * by_own


def step_distance(first: str, second: str) -> float:
    """The share of the two steps' tags and classes that only one has."""
    one, other = set(first.split(".")), set(second.split("."))
    return 1 - len(one & other) / len(one | other)


def is_variant(path: str, usual: str) -> bool:
    """True if it keeps each tag and some class of each step, as far as both go: a title may lack its link."""
    steps = zip(*([step.split(".") for step in each.split(JOIN)] for each in (path, usual)), strict=False)
    return all(own[0] == known[0] and not (known[1:] and set(own[1:]).isdisjoint(known[1:])) for own, known in steps)
