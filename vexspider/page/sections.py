"""Sections: what stands under a marked heading, within the block that holds both. Ranks alone reach too far."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from vexspider.layer.text import fold
from vexspider.page.headings import UNMARKED
from vexspider.page.pieces import Piece

if TYPE_CHECKING:
    from vexspider.page.model import Page


class Section(NamedTuple):
    key: str
    """Its heading's."""
    look: tuple[int, float]
    """The rank and the size of that."""
    tokens: range


def block_of(page: Page, line: Piece) -> int:
    """The lowest element that holds a heading's line and some text after it."""
    layer, before = page.layer, page.layer.shown_before
    return next((e for e in layer.ancestors(line.element) if before[layer.token_end[e]] > before[line.end]), 0)


def sections_of(page: Page) -> list[Section]:
    """In document order. The page's own title heads none, nor does a link, which is the title of another page."""
    layer, title = page.layer, fold(page.layer.title)
    found = [(heading, block_of(page, heading.line)) for heading in page.headings if heading.rank < UNMARKED]
    counts = Counter(block for _, block in found)
    sections = []
    for (line, rank, key, end), block in found:
        if (
            key
            and not page.is_in_a_margin(block)
            and layer.links[line.end - 1] < 0
            and fold(layer.text_of(line.start, line.end)) not in title
        ):
            last = layer.token_end[block] if counts[block] == 1 else min(end, layer.token_end[block])
            sections.append(Section(key, (rank, layer.look(line.start).size), range(line.end, last)))
    return sections
