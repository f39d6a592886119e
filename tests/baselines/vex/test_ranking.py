from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from vexspider.extract.propose.ranking import FEW_TUPLES, best_plan, greedy_plan, top_plans

STRADDLING = [(0.9, frozenset("bc")), (0.6, frozenset("ab")), (0.6, frozenset("cd"))]
pools = st.lists(st.tuples(st.integers(1, 9), st.frozensets(st.integers(0, 9), min_size=1, max_size=3)), max_size=8)


def rank(tuples, plan):
    return sum(tuples[index][0] for index in plan)


def is_plan(tuples, plan):
    return all(tuples[a][1].isdisjoint(tuples[b][1]) for a, b in combinations(plan, 2))


def test_greedy_takes_the_best_tuple_and_top_k_the_best_plan():
    assert greedy_plan(STRADDLING) == [0]
    assert top_plans(STRADDLING, 5) == [[1, 2], [0]]
    assert best_plan(STRADDLING) == [1, 2]


def test_many_tuples_are_matched_greedily():
    tuples = STRADDLING + [(0.1, frozenset([number])) for number in range(FEW_TUPLES)]
    assert best_plan(tuples) == [0, *range(3, len(tuples))]


@given(pools)
def test_a_greedy_plan_is_maximal(tuples):
    plan = greedy_plan(tuples)
    assert is_plan(tuples, plan)
    assert not any(is_plan(tuples, [*plan, index]) for index in range(len(tuples)))


@given(pools)
def test_no_plan_beats_the_top_one(tuples):
    subsets = (plan for size in range(len(tuples) + 1) for plan in combinations(range(len(tuples)), size))
    assert rank(tuples, top_plans(tuples, 1)[0]) == max(rank(tuples, p) for p in subsets if is_plan(tuples, p))
