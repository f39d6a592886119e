"""Asides: a badge or an old price that some records put in the same element as the value."""

from collections.abc import Sequence

from vexspider.extract.cut.spans import cells_of
from vexspider.extract.table import Table
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.wrapper.model import Slot

OTHER_SIZE = 0.1  # by how much an aside's font size differs from the value's; a highlighted word keeps its size
ASIDE_TAGS = ("span", "div", "p", "small", "s", "del", "strike", "label", "a", "button", "font", "sup")
STOCK = 3  # phrases that the badges of one column may have


def drop_asides(page: Page, table: Table, name: str, slot: Slot) -> None:
    """Cut the field again without the elements at its values' edges that it never had, and that are set apart."""
    cut = table.cuts[name]
    if slot.unit not in ("element", "line") or cut.attribute or cut.split:
        return
    pieces = [cell.piece for cell in table.column(name)]
    asides = {element for piece in pieces for element in _asides(page, piece)}
    steps = {page.steps[element] for element in asides} - {*slot.inner, *cut.drop}
    steps = {step for step in steps if "." in step or _only_badges(page, pieces, step, asides)}
    if steps:
        cut = table.cuts[name] = cut.model_copy(update={"drop": sorted({*cut.drop, *steps})})
        for row in table.rows:
            if name in row:
                row[name] = [again for cell in row[name] for again in cells_of(page, cell.piece, cut) or [cell]]


def _only_badges(page: Page, pieces: Sequence[Piece], step: str, asides: set[int]) -> bool:
    """A bare tag names nothing, so each such element in the column must be an aside: a stock phrase, or struck."""
    layer = page.layer
    inner = [
        element
        for piece in pieces
        for element in range(piece.element + 1, layer.element_end[piece.element])
        if page.steps[element] == step and piece.start <= layer.token_start[element] < piece.end
    ]
    phrases = {layer.element_text(element) for element in inner if not layer.look(layer.token_start[element]).struck}
    return asides.issuperset(inner) and len(phrases) <= STOCK and all(len(phrase.split()) <= 2 for phrase in phrases)


def _asides(page: Page, piece: Piece) -> list[int]:
    layer = page.layer
    shown = layer.shown_in(piece.start, piece.end)
    asides = []
    for edge in (shown[0], shown[-1]) if len(shown) > 1 else ():
        inside = [
            e
            for e in layer.ancestors(layer.owners[edge])
            if len(layer.shown_in(*page.element_piece(e)[2:])) < len(shown)
        ]
        if not inside or not piece.start <= layer.token_start[inside[-1]] <= layer.token_end[inside[-1]] <= piece.end:
            continue
        element = inside[-1]
        rest = [token for token in shown if not layer.contains(element, layer.owners[token])]
        look, usual = layer.look(edge), layer.look(max(rest, key=lambda token: len(layer.texts[token])))
        text = layer.element_text(element)
        worded = sum(map(str.isalpha, text)) >= 3 and len(text) < 30
        smaller = look.size < (1 - OTHER_SIZE) * usual.size
        if layer.tags[element] in ASIDE_TAGS and ((look.struck and not usual.struck) or (worded and smaller)):
            asides.append(element)
    return asides
