"""Asides: a badge, an old price or a checkbox that some records put in the same element as the value."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence

from vexspider.extract.cut.spans import BRACKETS, cells_of
from vexspider.page.model import CODE, Page
from vexspider.page.pieces import Piece
from vexspider.page.values import KINDS, kind_of, words_of
from vexspider.wrapper.cut import Cut

OTHER_SIZE = 0.1  # by how much a badge's font size differs from the value's; a highlighted word keeps its size
LONGEST_BADGE = 30  # characters
ASIDE_TAGS = ("span", "div", "p", "small", "s", "del", "strike", "label", "a", "button", "font", "sup", "i", "em")
LONGEST_WEEKDAY = 12  # characters, with its comma
MOST_PARTS = 20  # texts of a piece in which an old price is looked for
STOCK = 3  # phrases that the badges of one column may have


def without_asides(page: Page, pieces: Sequence[Piece], cut: Cut, known: Collection[str], *, badges: bool) -> Cut:
    """The cut, dropping the elements that are set apart from the values, and are not among the `known` ones."""
    if not pieces or pieces[0].unit not in ("element", "line") or cut.attribute or cut.split:
        return cut
    asides = {element for piece in pieces for element in _asides(page, piece, badges)}
    asides.update(_old_prices_of_column(page, pieces, cut))
    steps = {page.steps[element] for element in asides} - {*known, *cut.drop}
    steps = {step for step in steps if _marks_asides(page, pieces, step, asides)}
    return cut.model_copy(update={"drop": sorted({*cut.drop, *steps})}) if steps else cut


def without_notes(texts: Sequence[str], cut: Cut) -> Cut:
    """For a column of dates: the cut that leaves out the notes which some of them have beside them."""
    noted = [text for text in texts if kind_of(text) != "date"]
    is_whole = not (cut.after or cut.before or cut.kind or cut.pattern or cut.split)
    if is_whole and noted and all(_is_a_noted_date(text) for text in noted):
        return cut.model_copy(update={"kind": "date"})
    return cut


def _is_a_noted_date(text: str) -> bool:
    """One date, and apart from it some words. A range, a weekday or a zone is a part of the date."""
    rest, dates = KINDS["date"].subn(" ", text)
    return dates == 1 and len(words_of(rest)) > 1 and len(rest) > LONGEST_WEEKDAY


def edge_elements(page: Page, piece: Piece) -> list[int]:
    """The outermost elements at the start and at the end of a piece's text that hold only a part of it."""
    layer = page.layer
    shown = layer.shown_in(piece.start, piece.end)
    edges = []
    for edge in (shown[0], shown[-1]) if len(shown) > 1 else ():
        element, above = None, layer.owners[edge]
        while piece.start <= layer.token_start[above] and layer.token_end[above] <= piece.end:
            if page.shown_count(above) == len(shown):
                break
            element, above = above, layer.parents[above]
        if element is not None:
            edges.append(element)
    return edges


def _marks_asides(page: Page, pieces: Sequence[Piece], step: str, asides: set[int]) -> bool:
    """True if half of the column's elements of this name are asides.

    A bare tag names nothing, so each must then be one: a stock phrase, or struck.
    """
    layer = page.layer
    inner = [
        element
        for piece in pieces
        for element in range(piece.element + 1, layer.element_end[piece.element])
        if page.steps[element] == step and piece.start <= layer.token_start[element] < piece.end
    ]
    if "." in step:
        return 2 * len(asides.intersection(inner)) >= len(inner)
    phrases = {layer.element_text(element) for element in inner if not page.is_struck(page.element_piece(element))}
    return asides.issuperset(inner) and len(phrases) <= STOCK and all(len(phrase.split()) <= 2 for phrase in phrases)


def _asides(page: Page, piece: Piece, badges: bool) -> list[int]:
    layer = page.layer
    asides = []
    for element in edge_elements(page, piece):
        own, text = page.element_piece(element), layer.element_text(element)
        is_old = page.is_struck(own) and not page.is_struck(piece)
        is_ornament = len(text) == 1 and unicodedata.category(text) == "So" and text not in "°®™©"
        if layer.tags[element] in ASIDE_TAGS and (is_old or is_ornament or (badges and _is_badge(page, piece, own))):
            asides.append(element)
    return asides


def _old_prices_of_column(page: Page, pieces: Sequence[Piece], cut: Cut) -> list[int]:
    """There are none if its other values show that the field is no price, and only mentions one."""
    old = {piece: old_prices(page, piece) for piece in pieces}
    if not any(old.values()):
        return []
    kinds = {kind_of(cell.value) for piece in pieces if not old[piece] for cell in cells_of(page, piece, cut)}
    return [element for own in old.values() for element in own] if "price" in kinds or not kinds else []


def old_price_steps(page: Page, pieces: Iterable[Piece]) -> list[str]:
    """What a lesson is to go without: an example that is on sale stands for the records that are not, too."""
    return sorted({page.steps[element] for piece in pieces for element in old_prices(page, piece)})


def old_prices(page: Page, piece: Piece) -> list[int]:
    """The elements within it that hold a struck price, wherever they stand, if it has a current price too."""
    layer = page.layer
    shown = layer.shown_in(piece.start, piece.end)
    if not 1 < len(shown) <= MOST_PARTS or not (struck := page.superseded(shown)):
        return []
    above = (element for token in struck for element in layer.ancestors(layer.owners[token]))
    inner = {own for element in above if page.is_struck(own := page.element_piece(element))}
    return [own.element for own in inner if KINDS["price"].search(layer.text_of(own.start, own.end))]


def _is_badge(page: Page, piece: Piece, part: Piece) -> bool:
    """True for a few words in smaller type than the rest, or set otherwise on a line of their own or in brackets."""
    layer = page.layer
    text = layer.text_of(part.start, part.end)
    rest = [*layer.shown_in(piece.start, part.start), *layer.shown_in(part.end, piece.end)]
    main = max(rest, key=lambda token: len(layer.texts[token]))
    is_a_link = layer.links[part.start] not in (-1, layer.links[main])  # a whole card may be one
    # A few small signs may be a unit or an exponent, unless they link to a footnote or are initials with a class.
    is_named = is_a_link or ("." in page.steps[part.element] and text.isupper())
    if len(text) >= LONGEST_BADGE or not (sum(map(str.isalpha, text)) >= 3 or kind_of(text) == "percent" or is_named):
        return False
    if any(tag in CODE for tag in layer.tags[part.element : layer.element_end[part.element]]):
        return False
    usual, own = layer.look(main), layer.look(layer.shown_in(part.start, part.end)[0])
    is_a_note = own.italic > usual.italic and page.is_alone(part)
    is_a_note |= own.colour != usual.colour and BRACKETS.get(text[0]) == text[-1] and not is_a_link
    return is_a_note or own.size < (1 - OTHER_SIZE) * usual.size
