"""The pq-gram distance between subtrees (section 4, step 2), after Augsten, Böhlen and Gamper."""

from collections import Counter
from collections.abc import Sequence

from vexspider.layer import Layer

P, Q = 2, 3
NONE = "*"

Grams = Counter[tuple[str, ...]]


def pq_grams(layer: Layer, roots: Sequence[int]) -> Grams:
    """The profile of a subtree, by tags. Several roots are taken as the children of one that wraps them."""
    grams: Grams = Counter()
    wrapped = len(roots) == 1
    pending = [
        ((NONE,) * (P - 1) + (layer.tags[roots[0]] if wrapped else "",), layer.children[roots[0]] if wrapped else roots)
    ]
    while pending:
        stem, children = pending.pop()
        padding = [NONE] * (Q - 1)
        row = [*padding, *(layer.tags[child] for child in children), *padding] if children else [NONE] * Q
        grams.update((*stem, *row[start : start + Q]) for start in range(len(row) - Q + 1))
        pending += [((*stem[1:], layer.tags[child]), layer.children[child]) for child in children]
    return grams


def pq_distance(first: Grams, second: Grams) -> float:
    """From 0 for equal trees to 1 for trees that share no pq-gram."""
    return 1 - 2 * (first & second).total() / (first.total() + second.total())
