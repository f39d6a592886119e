from hypothesis import given
from hypothesis import strategies as st

from vexspider.baselines.vex.clusters import Cluster, gamma_clusters, preserved, rows_of


def test_example_4_drops_the_menu_links():
    menu, titles, prices = [10, 27, 44, 61], [300, 450, 600], [340, 490, 640]
    kept = preserved({"title": gamma_clusters(menu + titles), "price": gamma_clusters(prices)})
    assert rows_of(gamma_clusters(menu + titles)) == {*menu, *titles}
    assert rows_of(kept["title"]) == set(titles)
    assert rows_of(kept["price"]) == set(prices)


def test_two_rows_or_uneven_ones_are_no_cluster():
    assert gamma_clusters([0, 100]) == gamma_clusters([0, 100, 230, 390]) == []


def test_a_missing_value_breaks_a_cluster_in_two_of_one_step():
    clusters = gamma_clusters([0, 50, 100, 275, 325, 375])
    assert clusters == [Cluster(50, frozenset([0, 50, 100])), Cluster(50, frozenset([275, 325, 375]))]


@given(st.floats(10, 300), st.integers(3, 40), st.integers(1, 4))
def test_a_grid_of_any_step_is_one_cluster_despite_rounding(step, rows, columns):
    tops = [round(row * step) for row in range(rows)]
    assert [cluster.rows for cluster in gamma_clusters(tops * columns)] == [set(tops)]
