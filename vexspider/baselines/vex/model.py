"""The model as a generator of configurations (section 3.2.1): model reduction and the instantiations of a relation."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from math import comb, log

import numpy as np
from numpy.typing import NDArray

from vexspider.layer.geometry import RELATIONS, Boxes, Flags
from vexspider.wrapper.model import relation_key


@dataclass(frozen=True)
class Attribute:
    """An attribute of the reduced model. It stands for `instances` values of its field, from the `first` on."""

    field: str
    first: int = 0
    instances: int = 1
    nullable: bool = False

    @property
    def name(self) -> str:
        return f"{self.field}*" if self.first else self.field

    @property
    def places(self) -> slice:
        return slice(self.first, self.first + self.instances)


def reduce_model(quantifiers: Mapping[str, str], instance_bound: int) -> list[Attribute]:
    """Quantifier decomposition (Definition 3), then optional removal (Definition 4).

    What is left has either one value, or as many as the instance bound, any of which may be null.
    """
    attributes = []
    for field, quantifier in quantifiers.items():
        if quantifier != "*":
            attributes.append(Attribute(field, nullable=quantifier == "?"))
        if quantifier in ("+", "*"):
            attributes.append(Attribute(field, int(quantifier == "+"), instance_bound, nullable=True))
    return attributes


@dataclass(frozen=True)
class Relation:
    predicate: str
    first: Attribute
    second: Attribute
    probability: float

    @property
    def name(self) -> str:
        return relation_key(self.predicate, self.first.name, self.second.name)

    @cached_property
    def distribution(self) -> NDArray[np.float64]:
        """At `k`, the probability that exactly `k` of its primitive relations hold (equations 3.2 to 3.4)."""
        n, p = self.first.instances * self.second.instances, self.probability
        if p in (0, 1):
            return np.where(np.arange(n + 1) == n * p, 1.0, 0.0)
        # Two long lists have more ways to hold than a float can count.
        ways = np.array([log(comb(n, k)) for k in range(n + 1)])
        return np.asarray(np.exp(ways + np.arange(n + 1) * log(p) + np.arange(n, -1, -1) * log(1 - p)))

    def instantiation(self, a: Boxes, a_null: Flags, b: Boxes, b_null: Flags) -> NDArray[np.int64]:
        """How many primitive relations hold in each tuple, given its instances of the two attributes on the next axis.

        A null relation (section 3.2.3) takes the likelier side.
        """
        holds = RELATIONS[self.predicate](a[:, :, None], b[:, None, :])
        null = a_null[:, :, None] | b_null[:, None, :]
        return np.asarray(np.where(null, self.probability >= 0.5, holds).sum(axis=(1, 2)))


def relations_of(attributes: Iterable[Attribute], probabilities: Mapping[str, float]) -> list[Relation]:
    """The reduced model's relations: both halves of a decomposed attribute inherit all of its own.

    An alignment is the same fact from either side, and is counted once.
    """
    relations = []
    for first, second in permutations(attributes, 2):
        for predicate in RELATIONS:
            key = relation_key(predicate, first.field, second.field)
            mirrored = relation_key(predicate, second.field, first.field)
            twice = predicate.startswith("align") and mirrored in probabilities and second.field < first.field
            if key in probabilities and not twice:
                relations.append(Relation(predicate, first, second, probabilities[key]))
    return relations
