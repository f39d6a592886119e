"""Local label propagation (section 4, step 4): from one labelled author to all of a record's authors."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, groupby

from vexspider.extract.deepdesign.clustering import clusters
from vexspider.extract.deepdesign.distance import style_distance
from vexspider.extract.page import Page
from vexspider.extract.table import Piece, Region

MOST_NODES = 80  # that are clustered, around the labelled one
STYLE = 3.0  # a layer has a dozen properties, of which two that differ should part two nodes


def spread(
    page: Page, region: Region, assigned: Mapping[str, Piece], name: str, attribute: str | None, grouping: float
) -> list[Piece]:
    """The nodes that get a label by the vote of their cluster, in document order.

    Nodes that have another label keep it, and a tied vote goes to the label of the nearest node.
    """
    layer, own = page.layer, assigned[name]
    like = [p for p in page.pieces(region, own.unit, attribute) if layer.tags[p.element] == layer.tags[own.element]]
    nodes = [piece for piece in like if piece == own or not piece.overlaps(own)]
    nodes = nodes[max(nodes.index(own) - MOST_NODES // 2, 0) :][:MOST_NODES]
    line = _Line(page, region, assigned)
    numbers = clusters([line.distance(a, b) for a, b in combinations(nodes, 2)], grouping)
    cluster = [node for node, number in zip(nodes, numbers, strict=True) if number == numbers[nodes.index(own)]]
    labels = {
        node: label
        for node in cluster
        for label, piece in [*assigned.items(), (name, own)]
        if piece.unit == node.unit and piece == node
    }
    return [node for node in cluster if (labels.get(node) or _vote(node, labels)) == name]


def _vote(node: Piece, labels: Mapping[Piece, str]) -> str:
    nearest_first = sorted(labels, key=lambda other: (other.start > node.start, abs(other.start - node.start)))
    return Counter(labels[other] for other in nearest_first).most_common(1)[0][0]


class _Line:
    """A record's elements in document order, on which discontinuities are counted."""

    def __init__(self, page: Page, region: Region, assigned: Mapping[str, Piece]) -> None:
        self._page, self._root = page, region.root
        self._assigned = sorted(assigned.items(), key=lambda entry: entry[1].start)
        depths = {region.root: 0}
        for element in range(max(region.first, region.root + 1), region.last):
            depths[element] = depths.get(page.layer.parents[element], 0) + 1
        self._depth = max(*depths.values(), 1)

    def distance(self, a: Piece, b: Piece) -> float:
        """Tag equality, style, and the two discontinuities over the record's depth.

        All the nodes have one tag, so it is the tags and classes on the way down to them that must be equal.
        """
        page, layer = self._page, self._page.layer
        if page.path(self._root, layer.parents[a.element]) != page.path(self._root, layer.parents[b.element]):
            return 1.0 + self._style(a, b)
        return self._style(a, b) + (self._tag_discontinuity(a, b) + self._field_discontinuity(a, b)) / self._depth

    def _style(self, a: Piece, b: Piece) -> float:
        layer = self._page.layer
        return STYLE * style_distance(layer.style(a.element), layer.style(b.element))

    def _tag_discontinuity(self, a: Piece, b: Piece) -> int:
        """Sequences of other tags between the two. What wraps the second is not between them."""
        layer = self._page.layer
        others = [e for e in range(layer.element_end[a.element], b.element) if not layer.contains(e, b.element)]
        return _sequences([layer.tags[e] for e in others], layer.tags[a.element])

    def _field_discontinuity(self, a: Piece, b: Piece) -> int:
        """Sequences of labels between the two, on nodes of another tag."""
        tags = self._page.layer.tags
        labels = [n for n, p in self._assigned if a.end <= p.start < b.start and tags[p.element] != tags[a.element]]
        return _sequences(labels, "")


def _sequences(items: Sequence[str], own: str) -> int:
    return sum(item != own for item, _ in groupby(items))
