"""The distance between two nodes (section 4, step 1): style, tree, text and XPath."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import LCSseq, Levenshtein

from vexspider.extract.cut.spans import text_of
from vexspider.extract.propose.pqgram import Grams, pq_distance, pq_grams
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.page.terms import Unit
from vexspider.page.values import masked
from vexspider.wrapper.baselines import Node, Tree

# The paper gives no weights. Style and XPath name a field; its tree and text change from record to record.
STYLE, TREE, TEXT, XPATH = 0.4, 0.05, 0.15, 0.4
NEIGHBOUR = 0.15  # the share of the text before a text node in its distance
HALF_WAY = 4  # edits at which two XPaths are 0.5 apart
LONGEST_TEXT = 80


@dataclass(frozen=True, eq=False)
class Sight:
    """A node as the distance sees it. `Node` is its stored form."""

    unit: Unit
    xpath: str
    text: str
    style: Mapping[str, str]
    grams: Grams
    neighbour: "Sight | None" = None

    @classmethod
    def of(cls, node: Node) -> "Sight":
        neighbour = cls.of(node.neighbour) if node.neighbour else None
        return cls(node.unit, node.xpath, node.text, node.style, grams_of(node.tree), neighbour)

    def stored(self) -> Node:
        return Node(
            unit=self.unit,
            xpath=self.xpath,
            text=self.text,
            style=dict(self.style),
            tree=tree_of(self.grams),
            neighbour=self.neighbour.stored() if self.neighbour else None,
        )


def tree_of(grams: Grams) -> Tree:
    return {"/".join(gram): count for gram, count in grams.items()}


def grams_of(tree: Tree) -> Grams:
    return Counter({tuple(gram.split("/")): count for gram, count in tree.items()})


def style_distance(first: Mapping[str, str], second: Mapping[str, str]) -> float:
    """Δs: the share of computed properties that differ."""
    same = len(first.items() & second.items())
    different = len(first.keys() | second.keys()) - same
    return different / max(different + same, 1)


def text_distance(first: str, second: str) -> float:
    """One less the ratio of the longest common subsequence to the longer text."""
    return LCSseq.normalized_distance(first, second)


@lru_cache(maxsize=2**14)
def xpath_distance(first: str, second: str) -> float:
    """Levenshtein's, over names and positions instead of characters, and brought below 1."""
    edits = Levenshtein.distance(_symbols(first), _symbols(second))
    return edits / (edits + HALF_WAY)


def _symbols(xpath: str) -> list[str]:
    return xpath.replace(".", "/.").split("/")


def dist(x: Sight, y: Sight) -> float:
    """From 0 to 1."""
    own: float = (
        STYLE * style_distance(x.style, y.style) ** 0.5
        + TREE * pq_distance(x.grams, y.grams)
        + TEXT * text_distance(x.text, y.text)
        + XPATH * xpath_distance(x.xpath, y.xpath)
    )
    if not (x.neighbour and y.neighbour):
        return own
    a, b = x.neighbour, y.neighbour
    return (1 - NEIGHBOUR) * own + NEIGHBOUR * (text_distance(a.text, b.text) + style_distance(a.style, b.style)) / 2


class Eye:
    """Sees the nodes of one page, and keeps their pq-grams."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._grams: dict[tuple[int, ...], Grams] = {}

    def grams(self, roots: Sequence[int]) -> Grams:
        if (key := tuple(roots)) not in self._grams:
            self._grams[key] = pq_grams(self.page.layer, roots)
        return self._grams[key]

    def record_grams(self, region: Region) -> Grams:
        layer = self.page.layer
        if not region.is_run:
            return self.grams([region.root])
        return self.grams([child for child in layer.children[region.root] if region.first <= child < region.last])

    def see(self, region: Region, piece: Piece, attribute: str | None = None) -> Sight:
        """A piece of a record. A line stands for a text node, and has the style of its text."""
        page, layer = self.page, self.page.layer
        is_text = piece.unit in ("line", "text")
        token = page.main_token(piece)
        styled = layer.owners[token] if token is not None else piece.element
        xpath = self._xpath(region, piece.element)
        if is_text:
            earlier = page.pieces(region, "line")
            xpath += f"/text()[{1 + sum(p.element == piece.element and p.end <= piece.start for p in earlier)}]"
        text = _plain(text_of(page, piece, attribute, elements=False).string.removeprefix(self._origin))
        grams = self.grams([] if is_text else [piece.element])
        return Sight(
            piece.unit, xpath, text, layer.style(styled), grams, self._neighbour(region, piece) if is_text else None
        )

    @property
    def _origin(self) -> str:
        return "/".join(self.page.layer.url.split("/")[:3])

    def _neighbour(self, region: Region, piece: Piece) -> Sight:
        layer = self.page.layer
        count = layer.shown_before[piece.start]
        if count <= layer.shown_before[region.start]:
            return Sight("text", "", "", {}, self.grams([]))
        token = layer.shown[count - 1]
        return Sight("text", "", _plain(layer.texts[token]), layer.style(layer.owners[token]), self.grams([]))

    def _xpath(self, region: Region, element: int) -> str:
        """From the record down. A run's children are counted from its first."""
        page, layer = self.page, self.page.layer
        steps = []
        while not layer.contains(element, region.root):
            place, parent = page.nth_of_type[element], layer.parents[element]
            if region.is_run and parent == region.root:
                place = sum(
                    layer.parents[e] == parent and layer.tags[e] == layer.tags[element]
                    for e in range(region.first, element)
                )
            steps.append(f"{layer.tags[element]}[{place + 1}]")
            element = parent
        return "/".join(reversed(steps))


def _plain(text: str) -> str:
    """Numbers are blanked, so that two prices are alike whatever their digits."""
    return masked(text[:LONGEST_TEXT])
