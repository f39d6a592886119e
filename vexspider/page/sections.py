"""Sections: what stands under a marked heading, within the block that holds both. Ranks alone reach too far."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from vexspider.layer.text import fold
from vexspider.page.headings import UNMARKED

if TYPE_CHECKING:
    from vexspider.page.model import Page


class Section(NamedTuple):
    key: str
    """Its heading's."""
    look: tuple[int, float]
    """The rank and the size of that."""
    tokens: range


def sections_of(page: Page) -> list[Section]:
    """In document order. The page's own title heads none, nor does a link, which is the title of another page."""
    layer, before, title = page.layer, page.layer.shown_before, fold(page.layer.title)
    found = []
    for heading in (heading for heading in page.headings if heading.rank < UNMARKED):
        line = heading.line
        blocks = (e for e in layer.ancestors(line.element) if before[layer.token_end[e]] > before[line.end])
        found.append((heading, next(blocks, 0)))
    counts = Counter(block for _, block in found)
    sections = []
    for (line, rank, key, end), block in found:
        if (
            key
            and not page.is_in_a_margin(line.element)
            and layer.links[line.end - 1] < 0
            and fold(layer.text_of(line.start, line.end)) not in title
        ):
            last = layer.token_end[block] if counts[block] == 1 else min(end, layer.token_end[block])
            sections.append(Section(key, (rank, layer.look(line.start).size), range(line.end, last)))
    return sections
