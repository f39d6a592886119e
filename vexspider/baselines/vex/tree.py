"""The configuration tree and its parsing order (section 3.2.2)."""

from collections.abc import Sequence
from itertools import permutations
from math import prod

import numpy as np
from numpy.typing import NDArray

from vexspider.baselines.vex.model import Relation
from vexspider.layer.geometry import Flags

Probabilities = NDArray[np.float64]

# Every order is tried for a model this small. Six fields already have some forty relations.
FEW_RELATIONS, FEW_CONFIGURATIONS = 6, 1000
ROUNDING = 1e-9


class ConfigurationTree:
    """The pruned tree for one parsing order. Level `i` holds the partial configurations of the first `i` relations.

    Whether a node survives pruning depends only on its level and its probability, so nodes are not stored.
    """

    def __init__(self, order: Sequence[Relation], threshold: float) -> None:
        self.order = order
        self._threshold = threshold * (1 - ROUNDING)
        likeliest = [float(relation.distribution.max()) for relation in order]
        self._best_rest = [prod(likeliest[level:]) for level in range(len(order) + 1)]

    def keeps(self, level: int, probabilities: Probabilities) -> Flags:
        """Which of these nodes have a valid configuration (equation 3.5) below them."""
        return (probabilities > 0) & (probabilities * self._best_rest[level] >= self._threshold)

    def levels(self) -> list[Probabilities]:
        """The probabilities of the nodes on each level below the root. The last holds the valid configurations."""
        levels = [np.ones(1)]
        for level, relation in enumerate(self.order, 1):
            children = np.outer(levels[-1], relation.distribution).ravel()
            levels.append(children[self.keeps(level, children)])
        return levels[1:]

    @property
    def size(self) -> int:
        return sum(map(len, self.levels()))


def best_order(relations: Sequence[Relation], threshold: float) -> list[Relation]:
    """The order with the smallest tree. For a large model it is the thesis's heuristic: the relation with the least
    likely instantiation comes first. Ties keep the given order.
    """
    order = sorted(relations, key=lambda relation: float(relation.distribution.min()))
    if len(order) > FEW_RELATIONS or prod(len(relation.distribution) for relation in order) > FEW_CONFIGURATIONS:
        return order
    return list(min(permutations(order), key=lambda tried: ConfigurationTree(tried, threshold).size))
