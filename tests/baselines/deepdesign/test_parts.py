from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vexspider.baselines.deepdesign.distance import Eye, Sight, dist, style_distance, text_distance, xpath_distance
from vexspider.extract.align.clustering import chain_clusters, clusters
from vexspider.extract.align.label_assign import label_assign
from vexspider.extract.propose.pqgram import pq_distance, pq_grams
from vexspider.page.model import Page
from vexspider.page.pieces import Region


def test_pq_grams_grade_trees_by_what_they_share(render):
    trees = ["<p><a>1</a><b>2</b></p>", "<p><a>3</a><b>4</b></p>", "<p><a>5</a><a>6</a><b>7</b></p>", "<h1>8</h1>"]
    layer = render("".join(trees))
    first, *others = (pq_grams(layer, [root]) for root in layer.children[layer.tags.index("body")])
    assert first.total() == 6
    assert [pq_distance(first, other) for other in others] == pytest.approx([0, 1 - 2 * 5 / 14, 1])


def test_the_parts_of_the_distance():
    assert (
        style_distance({"color": "red", "size": "9", "font": "x"}, {"color": "red", "size": "9", "font": "y"}) == 1 / 3
    )
    assert style_distance({}, {}) == 0
    assert text_distance("abcd", "axcdy") == pytest.approx(1 - 3 / 5)
    assert 0 == xpath_distance("p[1]/a[1]", "p[1]/a[1]") < xpath_distance("p[1]/a[1]", "p[1]/a[2]")
    assert xpath_distance("p[1]/a[1]", "p[1]/a[2]") < xpath_distance("p[1]/a[1]", "ul[1]/li[2]/b[1]") < 1


def test_a_field_is_nearer_to_itself_in_another_record_than_to_its_neighbour(render):
    layer = render("<p><b>$4.50</b> <s>$6.00</s></p><p><b>$310.25</b> <s>$4.50</s></p>")
    eye = Eye(page := Page(layer))
    price, _, other_price, other_was = (
        eye.see(Region.of(layer, layer.parents[element]), page.element_piece(element))
        for element, tag in enumerate(layer.tags)
        if tag in ("b", "s")
    )
    assert dist(Sight.of(price.stored()), other_price) == 0
    assert dist(price, other_was) == dist(other_was, price) > 0.1


def test_label_assign_gives_a_contested_element_to_the_nearer_label():
    candidates = [("title", "x", 0.1), ("venue", "x", 0.2), ("venue", "y", 0.3), ("year", "x", 0.4)]
    assert label_assign(candidates) == {"title": ("x", 0.1), "venue": ("y", 0.3)}


@given(st.lists(st.tuples(st.sampled_from("abcd"), st.integers(0, 4), st.floats(0, 1))))
def test_label_assign_finds_a_maximal_independent_set(candidates):
    solution = label_assign(candidates)
    elements = [element for element, _ in solution.values()]
    assert len(set(elements)) == len(elements)
    assert all((label, *chosen) in candidates for label, chosen in solution.items())
    assert all(label in solution or element in elements for label, element, _ in candidates)


@given(st.lists(st.integers(0, 5), max_size=8), st.sampled_from([0.5, 1.5, 3.5]))
def test_clustering_things_in_a_row_cuts_at_the_wide_gaps(gaps, grouping):
    pairs = list(combinations(range(len(gaps) + 1), 2))
    full, chain = clusters([float(sum(gaps[a:b])) for a, b in pairs], grouping), chain_clusters(gaps, grouping)
    for a, b in pairs:
        assert (full[a] == full[b]) == (chain[a] == chain[b]) == (max(gaps[a:b]) <= grouping)
