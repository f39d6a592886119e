from itertools import permutations, product
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vexspider.baselines.vex.model import Attribute, Relation
from vexspider.baselines.vex.tree import ConfigurationTree, best_order

TITLE, AUTHOR, USED = Attribute("title"), Attribute("author", 0, 2, nullable=True), Attribute("used")
R1, R2, R3 = Relation("left", TITLE, USED, 0.7), Relation("left", AUTHOR, USED, 0.6), Relation("top", TITLE, USED, 1)

models = st.lists(
    st.builds(Relation, st.just("left"), st.sampled_from([TITLE, AUTHOR]), st.just(USED), st.floats(0, 1)),
    min_size=1,
    max_size=4,
)


def test_example_3_distributions():
    """The thesis prints 0.24 for one of two, which leaves out the binomial coefficient."""
    assert R1.distribution == pytest.approx([0.3, 0.7])
    assert R2.distribution == pytest.approx([0.16, 0.48, 0.36])
    assert R3.distribution == pytest.approx([0, 1])


def test_example_3_has_five_valid_configurations_of_twelve():
    leaves = ConfigurationTree([R1, R2, R3], 0.1).levels()[-1]
    assert sorted(leaves) == pytest.approx([0.108, 0.112, 0.144, 0.252, 0.336])


def test_example_3_is_best_parsed_from_its_certain_relation():
    order = best_order([R1, R2, R3], 0.1)
    assert order == [R3, R1, R2]
    assert (ConfigurationTree(order, 0.1).size, ConfigurationTree([R1, R2, R3], 0.1).size) == (8, 12)


def test_a_large_model_starts_with_its_least_likely_instantiation():
    relations = [Relation("left", TITLE, USED, p) for p in (0.5, 0.6, 0.3, 0.8, 0.1, 0.95, 1)]
    assert best_order(relations, 0.01) == relations[::-1]


@given(models, st.sampled_from([0.0013, 0.057, 0.31]))
def test_pruning_keeps_exactly_the_valid_configurations(relations, threshold):
    every = map(prod, product(*(relation.distribution for relation in relations)))
    leaves = ConfigurationTree(relations, threshold).levels()[-1]
    assert sorted(leaves) == pytest.approx(sorted(p for p in every if p >= threshold))


@given(models)
def test_no_order_has_a_smaller_tree_than_the_best(relations):
    best = ConfigurationTree(best_order(relations, 0.05), 0.05).size
    assert best == min(ConfigurationTree(order, 0.05).size for order in permutations(relations))
