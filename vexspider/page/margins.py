"""A page's margins: its sidebars, menus and footer, as they are marked or as a reader sees them."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from vexspider.layer import Layer
from vexspider.layer.geometry import alignx, aligny

MARGINS = ("aside", "nav", "footer")
SECTIONS = ("main", "article", "section", "li")  # a header in one of these is not the page's
NARROW = 0.3  # the share of the page's width that a sidebar has at most
MOST = 2  # sidebars of one width
LEAST_TOKENS = 8  # of a sidebar. A picture with its caption, or a byline, may stand beside the text too


def margins_among(tags: Iterable[str]) -> list[int]:
    """Of the tags on the way down from the root, the depths of sidebars, menus, footers and the page's header."""
    depths, is_in_a_section = [], False
    for depth, tag in enumerate(tags):
        if tag in MARGINS or (tag == "header" and not is_in_a_section):
            depths.append(depth)
        is_in_a_section |= tag in SECTIONS
    return depths


def margins_of(layer: Layer) -> list[range]:
    """The elements of each outermost one, in document order. A header may hold the record's title, so it is none."""
    marked = (
        element for element, tag in enumerate(layer.tags) if tag in MARGINS and not _ends_a_section(layer, element)
    )
    found: list[range] = []
    for element in sorted({*marked, *_sidebars(layer)}):
        if not found or element not in found[-1]:
            found.append(range(element, layer.element_end[element]))
    return found


def _ends_a_section(layer: Layer, element: int) -> bool:
    return layer.tags[element] == "footer" and any(layer.tags[above] in SECTIONS for above in layer.ancestors(element))


def _sidebars(layer: Layer) -> list[int]:
    """Narrow, upright columns with something twice as wide beside them."""
    boxes = layer.element_boxes
    widths, heights = boxes[:, 2], boxes[:, 3]
    upright = np.flatnonzero((widths <= NARROW * widths[0]) & (heights > widths) & (widths > 0)).tolist()

    def size(element: int) -> int:
        return layer.token_end[element] - layer.token_start[element]

    def is_beside_content(element: int) -> bool:
        around = next((above for above in layer.ancestors(element) if size(above) > size(element)), element)
        siblings = [each for each in layer.children[around] if size(each) and not layer.contains(each, element)]
        pair = boxes[siblings], boxes[element]  # a box around floats has no height, and a padded one reaches under it
        return bool(np.any((widths[siblings] >= 2 * widths[element]) & (aligny(*pair) | ~alignx(*pair))))

    full = [element for element in upright if size(element) >= LEAST_TOKENS]
    # A grid's cards are upright too, and so is a column in each row of a list.
    forms = [(len(layer.ancestors(element)), widths[element]) for element in full]
    counts = Counter(forms)
    return [
        element
        for element, form in zip(full, forms, strict=True)
        if counts[form] <= MOST and is_beside_content(element)
    ]
