"""Γ-clusters (section 3.2.3, Definitions 5 and 6): elements that follow each other down the page at a constant step."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

ROUNDING = 2  # pixels by which two distances may differ and count as one
LEAST = 3  # rows in a cluster
LOOK_AHEAD = 12  # rows of candidates below an element that may hold the next of its cluster


class Cluster(NamedTuple):
    step: int
    rows: frozenset[int]
    """The top edges of its elements. Elements side by side, as in a grid, share a row."""


def gamma_clusters(tops: Iterable[int]) -> list[Cluster]:
    """The maximal clusters among elements with these top edges, less those that only skip rows of another."""
    rows = sorted(set(tops))
    clusters: list[Cluster] = []
    together: dict[int, set[int]] = {row: set() for row in rows}
    for index, first in enumerate(rows):
        for second in rows[index + 1 : index + 1 + LOOK_AHEAD]:
            step = second - first
            if step > ROUNDING and together[first].isdisjoint(together[second]):
                chain = _chain(rows, first, step)
                if len(chain) >= LEAST:
                    for row in chain:
                        together[row].add(len(clusters))
                    clusters.append(Cluster(step, frozenset(chain)))
    return clusters


def _chain(rows: Sequence[int], first: int, step: int) -> list[int]:
    chain = [first]
    while (index := bisect_left(rows, chain[-1] + step - ROUNDING)) < len(rows):
        if rows[index] > chain[-1] + step + ROUNDING:
            break
        chain.append(rows[index])
    return chain


def preserved(clusters: Mapping[str, Sequence[Cluster]]) -> dict[str, list[Cluster]]:
    """Claim 2: each attribute's clusters whose step every other attribute has too."""
    steps = [
        {cluster.step + off for cluster in own for off in range(-ROUNDING, ROUNDING + 1)} for own in clusters.values()
    ]
    return {name: [c for c in own if all(c.step in other for other in steps)] for name, own in clusters.items()}


def rows_of(clusters: Iterable[Cluster]) -> set[int]:
    return {row for cluster in clusters for row in cluster.rows}
