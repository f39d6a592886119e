"""Rendering a source's pages one after another, and measuring only the parts of each in which its records can be."""

import numpy as np

from vexspider.browser import Download, Renderer
from vexspider.layer import Layer
from vexspider.layer.arrays import counts_before
from vexspider.reader.reading import Reading
from vexspider.reader.visit import render
from vexspider.wrapper.model import Wrapper


class Series:
    """What is as on the page before is taken to hold no value. Once it has held one, all of each page is measured."""

    def __init__(self, renderer: Renderer, wrapper: Wrapper) -> None:
        self.wrapper = wrapper
        self._renderer = renderer
        self._carrying = True

    async def render(self, page: Download) -> tuple[Layer, Reading]:
        layer, reading = await render(self._renderer, self.wrapper, page, carrying=self._carrying)
        if layer.carried_over and _has_a_carried_value(layer, reading):
            self._carrying = False
            return await render(self._renderer, self.wrapper, page)
        return layer, reading


def _has_a_carried_value(layer: Layer, reading: Reading) -> bool:
    elements, tokens = np.zeros(len(layer.tags), bool), np.zeros(len(layer.texts), bool)
    for root in layer.carried_over:
        elements[root + 1 : layer.element_end[root]] = True
        tokens[layer.token_start[root] : layer.token_end[root]] = True
    rows = reading.table.rows if reading.table else []
    pieces = [cell.piece for row in rows for cells in row.values() for cell in cells]
    pieces += reading.nested_pieces
    owners, starts, ends = np.array([piece[1:] for piece in pieces], np.int64).reshape(-1, 3).T
    before = counts_before(tokens)
    return bool((elements[owners] | (before[starts] < before[ends])).any())
