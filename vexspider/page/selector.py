"""CSS selectors given by hand, run over the layer's elements."""

from contextlib import suppress
from functools import lru_cache

from lxml import etree
from lxml.cssselect import CSSSelector

from vexspider.layer import Layer

INDEX = "vexspider-element"


@lru_cache(maxsize=1)
def _tree(layer: Layer) -> etree._Element:
    nodes = [etree.Element("html", {INDEX: "0"})]
    counts = [0] * len(layer.tags)
    for element in range(1, len(layer.tags)):
        parent = layer.parents[element]
        for _ in range(counts[parent], layer.sibling_index[element]):
            etree.SubElement(nodes[parent], "hidden")  # keeps :nth-child true
        counts[parent] = layer.sibling_index[element] + 1
        node = etree.SubElement(nodes[parent], "unknown")
        with suppress(ValueError):  # HTML allows names that XML does not
            node.tag = layer.tags[element]
        for name, value in layer.attributes[element].items():
            with suppress(ValueError):
                node.set(name, value)
        node.set(INDEX, str(element))
        nodes.append(node)
    return nodes[0]


@lru_cache(maxsize=16)
def select(layer: Layer, selector: str) -> frozenset[int]:
    """The rendered elements that match."""
    nodes = CSSSelector(selector, translator="html")(_tree(layer))
    return frozenset(int(node.get(INDEX)) for node in nodes if node.get(INDEX))
