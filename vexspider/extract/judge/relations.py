"""The visual relations between the fields of a table (Vex, section 4.2), and how well two sets of them agree."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np

from vexspider.extract.table import Row
from vexspider.layer import Layer
from vexspider.layer.geometry import RELATIONS, Boxes, distance, left, top
from vexspider.wrapper.model import Layout, relation_key
from vexspider.wrapper.part import Shares

NEAR = 150  # pixels, within which distances are much the same
NEIGHBOURS = 7  # later fields that each is compared with

Placed = Mapping[int, Boxes]
"""The box of a field's first value, by the number of each record that has one."""


def placed(layer: Layer, rows: Sequence[Row], name: str) -> Placed:
    return {number: row[name][0].piece.box(layer) for number, row in enumerate(rows) if name in row}


def _paired(first: Placed, second: Placed) -> tuple[Boxes, Boxes]:
    both = [number for number in first if number in second]
    return np.array([first[n] for n in both]).reshape(-1, 4), np.array([second[n] for n in both]).reshape(-1, 4)


def neighbours(names: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The pairs of fields that are compared: all of a usual record's, and in a wide table those near each other."""
    return ((first, second) for n, first in enumerate(names, 1) for second in names[n : n + NEIGHBOURS])


def estimate(columns: Mapping[str, Placed], *, every_pair: bool = False) -> Shares:
    """Equation 4.2, over the records that have both fields."""
    relations = {}
    pairs = combinations(columns, 2) if every_pair else neighbours(list(columns))
    boxes = {(first, second): _paired(columns[first], columns[second]) for first, second in pairs}
    boxes |= {pair[::-1]: own[::-1] for pair, own in boxes.items()}
    for (first, second), (a, b) in boxes.items():
        for predicate, holds in RELATIONS.items():
            if len(a) and (probability := round(int(np.count_nonzero(holds(a, b))) / len(a), 2)):
                relations[relation_key(predicate, first, second)] = probability
    return relations


def bond_of(layout: Layout, first: str, second: str, one: Placed, other: Placed) -> dict[str, float]:
    """The features of how two columns stand to each other."""
    pair = layout, first, second, one, other
    return {"relations": agreement(*pair), "far": _apartness(*pair)}


def _apartness(layout: Layout, first: str, second: str, one: Placed, other: Placed) -> float:
    """From 0 to 1: how much further from each other a single record's two values are than the two fields were."""
    a, b = _paired(one, other)
    if not layout.single or not len(a):
        return 0.0
    was = math.dist(layout.profiles[first].offset, layout.profiles[second].offset)
    return min(max(math.log((float(distance(a, b)[0]) + NEAR) / (was + NEAR)), 0.0) / 2, 1.0)


def agreement(layout: Layout, first: str, second: str, one: Placed, other: Placed) -> float:
    """From 1, where two columns stand to each other as the two fields did, to -1 where they stand the other way round.

    Above and below count in full. Left and right count for fields on one level, since elsewhere they hang on the
    length of the values. `alignx` and `aligny` are what is left when neither of a pair holds.
    """
    a, b = _paired(one, other)
    if not len(a):
        return 0.0
    was_above = layout.relation("top", first, second) - layout.relation("top", second, first)
    was_left = layout.relation("left", first, second) - layout.relation("left", second, first)
    above = (np.count_nonzero(top(a, b)) - np.count_nonzero(top(b, a))) / len(a)
    beside = (np.count_nonzero(left(a, b)) - np.count_nonzero(left(b, a))) / len(a)
    was_level, level = layout.relation("aligny", first, second), 1 - abs(above)
    same = was_above * above + was_level * level * (was_left * beside if was_left or beside else 1.0)
    # A row that became a stack keeps its reading order, if little else.
    return same + 0.4 * (was_level * was_left * above + was_above * level * beside)
