"""Plan ranking (section 3.2.3): choosing valid tuples that share no element, for the greatest sum of scores."""

import heapq
from collections.abc import Hashable, Iterator, Sequence

Scored = Sequence[tuple[float, frozenset[Hashable]]]
"""Valid tuples: the score of each, and the elements that it uses."""

FEW_TUPLES = 14  # up to here all maximal plans are ranked; their number can triple with every three tuples


def greedy_plan(tuples: Sequence[tuple[float, frozenset[Hashable]]]) -> list[int]:
    """Greedy matching: the indices of the tuples taken, best first. Of equal scores the earlier tuple goes first."""
    plan: list[int] = []
    used: set[Hashable] = set()
    for index in sorted(range(len(tuples)), key=lambda index: -tuples[index][0]):
        if used.isdisjoint(elements := tuples[index][1]):
            plan.append(index)
            used |= elements
    return plan


def top_plans(tuples: Scored, k: int) -> list[list[int]]:
    """Top-k ranking: the `k` maximal plans of the highest plan-rank (equation 3.1), best first."""
    return heapq.nlargest(k, _maximal_plans(tuples, [], 0), key=lambda plan: sum(tuples[index][0] for index in plan))


def _maximal_plans(tuples: Scored, plan: list[int], start: int) -> Iterator[list[int]]:
    used = frozenset[Hashable]().union(*(tuples[index][1] for index in plan))
    free = [index for index, (_, elements) in enumerate(tuples) if index not in plan and used.isdisjoint(elements)]
    if not free:
        yield plan
    for index in free:
        if index >= start:
            yield from _maximal_plans(tuples, [*plan, index], index + 1)


def best_plan(tuples: Scored) -> list[int]:
    """The top plan where the tuples are few enough to find it, and the greedy one otherwise."""
    return top_plans(tuples, 1)[0] if len(tuples) <= FEW_TUPLES else greedy_plan(tuples)
