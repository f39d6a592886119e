import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vexspider.baselines.vex.model import Attribute, Relation, reduce_model, relations_of

ONE, MANY = Attribute("title"), Attribute("author", 0, 3, nullable=True)


def test_reduction_leaves_single_values_and_nullable_lists():
    assert reduce_model({"title": "1", "used": "?", "author": "+", "tag": "*"}, 3) == [
        Attribute("title"),
        Attribute("used", nullable=True),
        Attribute("author"),
        Attribute("author", 1, 3, nullable=True),
        Attribute("tag", 0, 3, nullable=True),
    ]


def test_both_halves_of_a_list_inherit_its_relations():
    relations = relations_of(reduce_model({"title": "1", "author": "+"}, 3), {"top(title, author)": 0.9})
    assert {r.name: r.probability for r in relations} == {"top(title, author)": 0.9, "top(title, author*)": 0.9}


def test_an_alignment_counts_once():
    attributes = reduce_model({"cover": "1", "title": "1"}, 3)
    relations = relations_of(attributes, {"aligny(cover, title)": 0.5, "aligny(title, cover)": 0.5})
    assert [relation.name for relation in relations] == ["aligny(cover, title)"]


@given(st.sampled_from([(ONE, ONE, 2), (ONE, MANY, 4), (MANY, MANY, 10)]), st.floats(0, 1))
def test_instantiations_are_binomial(case, probability):
    first, second, count = case
    distribution = Relation("left", first, second, probability).distribution
    assert len(distribution) == count
    assert distribution.sum() == pytest.approx(1)
    assert distribution @ np.arange(count) == pytest.approx((count - 1) * probability)


@pytest.mark.parametrize(("probability", "held"), [(0.5, 2), (0.49, 1)])
def test_a_null_relation_takes_the_likelier_side(probability, held):
    title = np.array([[[100, 0, 50, 10]]])
    authors = np.array([[[200, 0, 50, 10], [0, 0, 50, 10], [0, 0, 0, 0]]])
    relation = Relation("left", ONE, MANY, probability)
    found = relation.instantiation(title, np.array([[False]]), authors, np.array([[False, False, True]]))
    assert found.tolist() == [held]
