"""Local label propagation (section 4, step 4): from one labelled author to all of a record's authors."""

from collections.abc import Mapping, Sequence
from itertools import combinations, groupby

from vexspider.baselines.deepdesign.distance import style_distance
from vexspider.extract.align.clustering import clusters
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region

MOST_NODES = 80  # that are clustered, around the labelled one
STYLE = 3.0  # a layer has a dozen properties, of which two that differ should part two nodes


def spread(
    page: Page, region: Region, assigned: Mapping[str, Piece], name: str, attribute: str | None, grouping: float
) -> list[Piece]:
    """The nodes that get a label by the vote of their cluster, in document order.

    Nodes inside one that has another label keep that.
    """
    layer, own = page.layer, assigned[name]
    like = [p for p in page.pieces(region, own.unit, attribute) if layer.tags[p.element] == layer.tags[own.element]]
    nodes = sorted([own, *(piece for piece in like if not piece.overlaps(own))], key=lambda piece: piece.start)
    nodes = nodes[max(nodes.index(own) - MOST_NODES // 2, 0) :][:MOST_NODES]
    line = _Line(page, region, assigned)
    numbers = clusters([line.distance(a, b) for a, b in combinations(nodes, 2)], grouping)
    cluster = [node for node, number in zip(nodes, numbers, strict=True) if number == numbers[nodes.index(own)]]
    labels = {node: label for node in cluster for label, piece in assigned.items() if _holds(piece, node, own)}
    labels[own] = name
    return [node for node in cluster if (labels.get(node) or _vote(node, labels)) == name]


def _holds(piece: Piece, node: Piece, own: Piece) -> bool:
    """Another label's piece has the node, and not the whole list. A link and its text are not each other's rivals."""
    return piece.overlaps(node) and not piece.overlaps(own) and (piece.unit == "link") == (node.unit == "link")


def _vote(node: Piece, labels: Mapping[Piece, str]) -> str:
    """Step 3 gives each label once, so a cluster with two labels is always tied. The one last before the node wins."""
    return labels[min(labels, key=lambda other: (other.start > node.start, abs(other.start - node.start)))]


class _Line:
    """A record's elements in document order, on which discontinuities are counted."""

    def __init__(self, page: Page, region: Region, assigned: Mapping[str, Piece]) -> None:
        self._page = page
        self._assigned = sorted(assigned.items(), key=lambda entry: entry[1].start)
        depths = {region.root: 0}
        for element in range(max(region.first, region.root + 1), region.last):
            depths[element] = depths.get(page.layer.parents[element], 0) + 1
        self._depth = max(*depths.values(), 1)

    def distance(self, a: Piece, b: Piece) -> float:
        """Tag equality, style, and the two discontinuities over the record's depth.

        All the nodes have one tag, so it is the tags on the way down to them that must be equal. So must the
        headings of their columns, since nothing else parts two cells of a table.
        """
        paths, header = self._page.tag_paths, self._page.layer.header
        if paths[a.element] != paths[b.element] or header(a.element) != header(b.element):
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
