"""A long page with most of its records left out, on which a step can be answered at once."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace

from vexspider.extract.table import Table
from vexspider.layer.excerpt import Excerpt
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region

LONG = 1000  # tokens of a page from which learning may take a second
VERY_LONG = 2000  # and from which its likely tables are looked for in its opening only
REACH = 100  # tokens that are kept from the start of each run, and on either side of what was pointed at
RUN = 10  # like siblings that make a run, none of which is more than such a part of the page


class Abridged:
    """The page with each run cut to its start and to what lies `near` some tokens. A short page stays as it is."""

    def __init__(self, whole: Page, near: Collection[int], long: int = LONG) -> None:
        tokens = len(whole.layer.texts)
        excerpt = Excerpt(whole.layer, _far_members(whole, near)) if tokens > long else None
        self._excerpt = excerpt if excerpt and 2 * len(excerpt.tokens) < tokens else None
        self.is_whole = not self._excerpt
        self.page = Page(self._excerpt.layer) if self._excerpt else whole

    def element_here(self, element: int) -> int:
        return self._excerpt.elements_before[element] if self._excerpt else element

    def piece_here(self, piece: Piece) -> Piece:
        """For a piece of the whole page that lies near one of the tokens."""
        if not self._excerpt:
            return piece
        before = self._excerpt.tokens_before
        return Piece(piece.unit, self.element_here(piece.element), before[piece.start], before[piece.end])

    def piece_there(self, piece: Piece) -> Piece:
        """The piece of the whole page that one of this page is."""
        if not self._excerpt:
            return piece
        return Piece(piece.unit, self._excerpt.elements[piece.element], *_range(self._excerpt.tokens, *piece[2:]))

    def table_there(self, table: Table) -> Table:
        if not (excerpt := self._excerpt):
            return table
        rows = [
            {name: [cell._replace(piece=self.piece_there(cell.piece)) for cell in cells] for name, cells in row.items()}
            for row in table.rows
        ]
        regions = [
            Region(excerpt.elements[root], *_range(excerpt.elements, first, last), *_range(excerpt.tokens, start, end))
            for root, first, last, start, end in table.regions
        ]
        return replace(table, rows=rows, regions=regions)


def opening_of(page: Page) -> Abridged:
    return Abridged(page, (), VERY_LONG)


def _range(kept: list[int], start: int, end: int) -> tuple[int, int]:
    after = kept[end - 1] + 1 if end else 0
    return kept[start] if start < end else after, after


def _far_members(page: Page, near: Collection[int]) -> Iterator[int]:
    layer = page.layer
    for children in (children for children in layer.children if len(children) >= RUN):
        counts = Counter(layer.tags[child] for child in children)
        members = [child for child in children if counts[layer.tags[child]] >= RUN]
        for member in members[RUN // 2 :]:
            start, end = layer.token_start[member], layer.token_end[member]
            is_near = any(start - REACH < token < end + REACH for token in (layer.token_start[members[0]], *near))
            if not is_near and RUN * (end - start) < len(layer.texts):
                yield member
