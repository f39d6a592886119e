"""All of a page's pieces of one unit, found at once, so that those of a region are a slice."""

from bisect import bisect_left
from itertools import repeat

import numpy as np

from vexspider.layer import Layer
from vexspider.layer.arrays import Numbers, array_of, counts_before
from vexspider.layer.layer import IMAGE
from vexspider.page.pieces import Piece, Region
from vexspider.page.terms import Unit

THIN = 2  # pixels; such an image is a rule or a spacer, while one that has not loaded may have no size at all


class Units:
    """Elements with text, links, images or texts."""

    def __init__(self, layer: Layer, unit: Unit) -> None:
        self._layer, self._unit = layer, unit
        self._are_tokens = unit in ("image", "text")
        elements, starts, ends = _tokens(layer, unit) if self._are_tokens else _elements(layer, unit)
        self._keys: list[int] = (starts if self._are_tokens else elements).tolist()
        columns = repeat(unit), elements.tolist(), starts.tolist(), ends.tolist()
        self._pieces = list(map(Piece._make, zip(*columns, strict=False)))

    def within(self, region: Region) -> list[Piece]:
        """A link around the region counts as one of its own."""
        start, end = (region.start, region.end) if self._are_tokens else (region.first, region.last)
        own = self._pieces[bisect_left(self._keys, start) : bisect_left(self._keys, end)]
        if self._unit != "link":
            return own
        around = (each for each in self._layer.ancestors(region.root)[1:] if each in self._layer.hrefs)
        return [self._pieces[bisect_left(self._keys, element)] for element in around] + own


def _elements(layer: Layer, unit: Unit) -> tuple[Numbers, Numbers, Numbers]:
    starts, ends = array_of(layer.token_start), array_of(layer.token_end)
    if unit == "link":
        elements = array_of(sorted(layer.hrefs))
    else:
        texts = counts_before(~layer.flagged(IMAGE))
        elements = np.flatnonzero(texts[ends] > texts[starts])
    return elements, starts[elements], ends[elements]


def _tokens(layer: Layer, unit: Unit) -> tuple[Numbers, Numbers, Numbers]:
    is_image = layer.flagged(IMAGE)
    ends = np.arange(len(is_image)) + 1
    if unit == "image":
        side = layer.token_boxes[:, 2:].min(axis=1)
        tokens = np.flatnonzero(is_image & ((side <= 0) | (side > THIN)))
    else:
        tokens = np.flatnonzero(~is_image)
        # A price takes in its raised cents.
        ends[[token - 1 for token, joint in layer.joints.items() if joint.strip()]] += 1
    return array_of(layer.owners)[tokens], tokens, ends[tokens]
