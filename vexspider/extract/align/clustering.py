"""Agglomerative clustering, as local label propagation uses it (section 4, step 4)."""

from collections.abc import Sequence
from itertools import accumulate


def clusters(distances: Sequence[float], grouping: float) -> list[int]:
    """A cluster number for each of n things, from the distances of their pairs in `itertools.combinations` order.

    Clusters merge while their nearest members are at most the grouping factor apart.
    """
    if not distances:
        return [1]
    from scipy.cluster.hierarchy import fcluster, linkage  # slow to import, and most wrappers have no list

    numbers: list[int] = fcluster(linkage(distances, "single"), grouping, "distance").tolist()
    return numbers


def chain_clusters(gaps: Sequence[float], grouping: float) -> list[int]:
    """`clusters` for things in a row, each `gaps[i]` from the next and farther from the rest, in linear time."""
    return list(accumulate((gap > grouping for gap in gaps), initial=1))
