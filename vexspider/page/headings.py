"""Headings, marked as such or only set like them, each with the stretch of the page that it governs."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from vexspider.page.labels import COLONS, label_key
from vexspider.page.pieces import Piece

if TYPE_CHECKING:
    from vexspider.page.model import Page

RANKS = {f"h{rank}": rank for rank in range(1, 7)}
UNMARKED = 7  # the rank of a line that is only set like a heading
LONGEST = 80  # characters of such a line


class Heading(NamedTuple):
    line: Piece
    rank: int
    """From `UNMARKED` on, the smaller and plainer it is set, the higher."""
    key: str
    end: int
    """The first token that it no longer governs: that of the next heading of its rank or above."""


def headings_of(page: Page) -> list[Heading]:
    ranked = [(line, rank) for line in page.lines if (rank := rank_of(page, line))]
    looks = {line: page.layer.look(line.start) for line, rank in ranked if rank == UNMARKED}
    settings = sorted({(look.size, look.bold) for look in looks.values()}, reverse=True)
    headings: list[Heading] = []
    ends = [len(page.layer.texts)] * (UNMARKED + len(settings))
    for line, marked in reversed(ranked):
        rank = marked + (settings.index((look.size, look.bold)) if (look := looks.get(line)) else 0)
        headings.append(Heading(line, rank, label_key(page.layer.text_of(line.start, line.end)), ends[rank]))
        ends[rank:] = [line.start] * (len(ends) - rank)
    return headings[::-1]


def rank_of(page: Page, piece: Piece) -> int:
    """From 1 to `UNMARKED`, or 0 if the piece is no heading."""
    layer = page.layer
    shown = layer.shown_in(piece.start, piece.end)
    if not shown:
        return 0
    text = layer.text_of(piece.start, piece.end)
    marked = page.heading_ranks[layer.owners[shown[0]]]
    if marked and marked == page.heading_ranks[layer.owners[shown[-1]]]:
        return marked
    if is_prose(text) or not any(map(str.isalpha, text)):
        return 0
    worded = [token for token in shown if any(map(str.isalnum, layer.texts[token]))]
    is_bold = all(layer.look(token).bold for token in worded)
    return UNMARKED if is_bold or text.endswith(COLONS) else 0


def is_prose(text: str) -> bool:
    """It ends as a sentence does, or is too long for a heading."""
    return len(text) > LONGEST or text.endswith((".", "!"))


def marked_ranks(page: Page) -> list[int]:
    """For each element, the rank of the heading element that it is or lies in, or 0."""
    layer = page.layer
    ranks = [0] * len(layer.tags)
    for element in range(1, len(ranks)):
        own = RANKS.get(layer.tags[element], UNMARKED * (layer.attributes[element].get("role") == "heading"))
        ranks[element] = own or ranks[layer.parents[element]]
    return ranks
