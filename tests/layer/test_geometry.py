import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vexspider.layer.geometry import OVERLAP, RELATIONS, alignx, aligny, distance, left, top, union

places, sizes = st.integers(-60, 60), st.integers(0, 40)
boxes = st.tuples(places, places, sizes, sizes).map(lambda box: np.array(box, dtype=np.int32))


def box(*values):
    return np.array(values, dtype=np.int32)


@given(boxes, boxes)
def test_along_each_axis_two_boxes_are_in_order_or_aligned_and_never_both(a, b):
    assert int(left(a, b)) + int(left(b, a)) + int(alignx(a, b)) == 1
    assert int(top(a, b)) + int(top(b, a)) + int(aligny(a, b)) == 1


@given(boxes, boxes)
def test_top_is_left_with_the_axes_swapped(a, b):
    assert top(a, b) == left(a[[1, 0, 3, 2]], b[[1, 0, 3, 2]])


@given(boxes, boxes, places, places)
def test_moving_both_boxes_changes_nothing(a, b, x, y):
    shift = box(x, y, 0, 0)
    for measure in (*RELATIONS.values(), distance):
        assert measure(a, b) == measure(a + shift, b + shift)


@given(st.lists(boxes, min_size=1, max_size=5))
def test_arrays_of_boxes_give_what_each_pair_gives(some):
    stacked = np.stack(some)
    for measure in (*RELATIONS.values(), distance):
        assert measure(stacked[:, None], stacked[None]).tolist() == [[measure(a, b) for b in some] for a in some]


@given(st.lists(boxes, min_size=1, max_size=5))
def test_the_union_just_holds_every_box(some):
    x, y, width, height = union(np.stack(some))
    assert (x, y) == (min(b[0] for b in some), min(b[1] for b in some))
    assert (x + width, y + height) == (max(b[0] + b[2] for b in some), max(b[1] + b[3] for b in some))


@given(boxes, boxes)
def test_distance_is_mutual_and_zero_within_a_union(a, b):
    assert distance(a, b) == distance(b, a) >= 0
    assert distance(a, union(np.stack([a, b]))) == 0


def test_distance_runs_from_corner_to_corner():
    assert distance(box(0, 0, 10, 10), box(13, 14, 5, 5)) == 5


@pytest.mark.parametrize(("overlap", "expected"), [(0, True), (OVERLAP, True), (OVERLAP + 1, False)])
def test_neighbours_may_overlap_a_little(overlap, expected):
    assert left(box(0, 0, 20, 10), box(20 - overlap, 0, 20, 10)) == expected
