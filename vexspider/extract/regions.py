"""Record boundaries (DeepDesign, section 4, steps 1 and 2): elements that are like a known record, or runs of siblings."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from vexspider.extract.deepdesign.pqgram import pq_distance, pq_grams
from vexspider.extract.page import Page
from vexspider.extract.paths import step_distance
from vexspider.extract.table import Region

SAME_PLACE = 4  # pixels by which the left edges, or the widths, of records in different containers may differ
SAME_STEP = 0.7  # step distance up to which two elements are the same thing in another state


def with_siblings(page: Page, elements: Iterable[int]) -> list[int]:
    """The elements and their siblings of the same tag, in document order, less those with nothing in them."""
    layer = page.layer
    kinds = {(layer.parents[element], layer.tags[element]) for element in elements}
    if (-1, layer.tags[0]) in kinds:
        return [0]
    found = (child for parent, tag in kinds for child in layer.children[parent] if layer.tags[child] == tag)
    return sorted(element for element in found if layer.token_start[element] < layer.token_end[element])


def relatives(page: Page, record: int, tolerance: float) -> list[int]:
    """Elements in other containers that are built like a record and stand like it: a second table, but no carousel.

    Those of another width count only if there are many more of them, as when the record is one of a few featured ones.
    """
    layer, steps = page.layer, page.steps
    x, _, width, _ = layer.element_boxes[record].tolist()
    parent = layer.parents[record]
    grams = pq_grams(layer, [record])
    found, elsewhere = [], []
    for element, tag in enumerate(layer.tags):
        holder = layer.parents[element]
        if tag != layer.tags[record] or holder == parent or step_distance(steps[element], steps[record]) > SAME_STEP:
            continue
        other_x, _, other_width, _ = layer.element_boxes[element].tolist()
        same_width, same_left = abs(other_width - width) <= SAME_PLACE, abs(other_x - x) <= SAME_PLACE
        nested = layer.contains(parent, element) and steps[element] == steps[record]
        placed = same_width or nested or (same_left and (tag == "tr" or steps[holder] == steps[parent]))
        if placed and layer.tags[holder] == layer.tags[parent]:
            found.append(element)
        elif steps[element] == steps[record] and "." in steps[record]:
            elsewhere.append(element)
    if len(elsewhere) > 3 * (len(found) + len(with_siblings(page, [record]))):
        found += elsewhere
    return [element for element in found if pq_distance(grams, pq_grams(layer, [element])) <= tolerance]


class Child(NamedTuple):
    """A child with something in it: an element or a bare text. Its first element, if any, is `first`."""

    start: int
    first: int


def children_of(page: Page, container: int) -> list[Child]:
    layer = page.layer
    children = []
    token = layer.token_start[container]
    for element in layer.children[container]:
        children += [Child(bare, element) for bare in range(token, layer.token_start[element])]
        if (token := layer.token_end[element]) > layer.token_start[element]:
            children.append(Child(layer.token_start[element], element))
    return children + [Child(bare, layer.element_end[container]) for bare in range(token, layer.token_end[container])]


def child_at(children: Sequence[Child], token: int) -> int:
    return bisect_right(children, token, key=lambda child: child.start) - 1


def runs(page: Page, container: int, pivots: Iterable[int], lead: int) -> list[Region]:
    """The container's children in runs. Each starts `lead` children before one that holds a pivot token."""
    layer = page.layer
    children = children_of(page, container)
    heads = sorted({child_at(children, token) for token in pivots})
    starts = [max(head - lead, previous + 1) for previous, head in zip([-1, *heads], heads, strict=False)]
    edges = [*(children[start] for start in starts), Child(layer.token_end[container], layer.element_end[container])]
    return [Region(container, a.first, b.first, a.start, b.start) for a, b in zip(edges, edges[1:], strict=False)]
