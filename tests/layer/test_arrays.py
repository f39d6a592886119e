from hypothesis import given
from hypothesis import strategies as st

from vexspider.layer.arrays import array_of, codes_of, counts_before, ranks_of

numbers = st.lists(st.integers(-3, 3), max_size=30)


@given(numbers)
def test_a_rank_counts_the_equal_values_before(values):
    assert ranks_of(codes_of(values)).tolist() == [values[:n].count(value) for n, value in enumerate(values)]


@given(numbers)
def test_counts_go_from_nothing_to_the_sum(values):
    assert counts_before(array_of(values)).tolist() == [sum(values[:n]) for n in range(len(values) + 1)]
