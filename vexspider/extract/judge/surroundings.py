"""The texts around the records, such as menus and footers, by which a source's own pages are known."""

from collections.abc import Sequence

from vexspider.extract.judge.profile import spread
from vexspider.extract.table import Table
from vexspider.page.data import title_parts
from vexspider.page.model import Page
from vexspider.page.values import masked

KEPT = 30
NAMES = 2  # more, from the page's title, where the site's name is
LONGEST = 40  # characters


def extent(table: Table) -> tuple[int, int]:
    """The first token of any value, and the token after the last."""
    pieces = [cell.piece for row in table.rows for cells in row.values() for cell in cells]
    return min(piece.start for piece in pieces), max(piece.end for piece in pieces)


def surroundings(page: Page, start: int, end: int) -> list[str]:
    layer = page.layer
    outside = [*layer.shown_in(0, start), *layer.shown_in(end, len(layer.texts))]
    texts = (masked(layer.texts[token]) for token in outside if len(layer.texts[token]) <= LONGEST)
    worded = list(dict.fromkeys(text for text in texts if sum(map(str.isalpha, text)) > 1 and "@" not in text))
    own, parts = masked(layer.text_of(start, end)), map(masked, title_parts(layer.title))
    names = [part for part in parts if len(part) <= LONGEST and part not in own][-NAMES:]
    return list(dict.fromkeys([*names, *(worded[index] for index in spread(worded, KEPT))]))


def familiarity(page: Page, known: Sequence[str]) -> float:
    """The share of the known texts that the page shows."""
    shown = {masked(text) for text in (*page.layer.texts, *title_parts(page.layer.title)) if len(text) <= LONGEST}
    return sum(text in shown for text in known) / len(known) if known else 0.0
