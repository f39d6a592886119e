"""Which piece holds a taught value: the element that it fills, or one around it that other records fill further."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from vexspider.extract.cut import text_of
from vexspider.extract.cutting import Taught
from vexspider.extract.page import Page
from vexspider.extract.paths import FORMATTING
from vexspider.extract.table import Cell, Piece, Region
from vexspider.learn.locate import Place
from vexspider.wrapper.model import Cut, FieldSpec


@dataclass(frozen=True)
class Holder:
    pieces: list[Piece]
    """One for each value of a list, unless they share one."""
    taught: Taught
    base: Cut
    """The parts of the cut that the example alone settles."""
    many: bool


def holder_of(page: Page, places: Sequence[Place], spec: FieldSpec) -> Holder:
    first, last = places[0], places[-1]
    text = text_of(page, first.piece, first.attribute)
    span, split = first.span, None
    if spec.many and not spec.is_url and first.piece == last.piece:
        span, split = _list_in_text(text.string, [place.span for place in places])
    pieces = [_unformatted(page, place) for place in places if place is first or not split]
    return Holder(pieces, Taught(text, span), Cut(attribute=first.attribute, split=split), spec.many)


def _list_in_text(text: str, spans: Sequence[tuple[int, int]]) -> tuple[tuple[int, int], str | None]:
    """The extent of a list whose values stand in one text, and what parts them."""
    start, end = spans[0][0], spans[-1][1]
    joint = text[end:] if len(spans) == 1 else text[spans[0][1] : spans[1][0]]
    sign = re.match(r" ?([,;|/·•、])", joint) or re.search(r"([,;|/·•、]) ?$", text[:start])
    if not sign:
        short = len(text[start:end].split()) <= 3 and "," not in text[start:end]
        return (start, end), joint if len(spans) > 1 else "," if short else None
    item = rf"[^{re.escape(sign[1])}:()]+"
    before = re.search(rf"(?:{item}{re.escape(sign[1])} ?)*$", text[max(start - 500, 0) : start])
    after = re.match(rf"(?: ?{re.escape(sign[1])}{item})*", text[end:])
    assert before and after
    return (start - len(before[0].lstrip()), end + len(after[0].rstrip())), sign[1]


def _unformatted(page: Page, place: Place) -> Piece:
    """Emphasis around a whole value is not part of the template: the next record may stress one word, or none."""
    piece, layer = place.piece, page.layer
    while piece.unit == "element" and not place.attribute and page.steps[piece.element] in FORMATTING - {"a"}:
        parent = page.element_piece(layer.parents[piece.element])
        if not _same_text(page, parent, piece):
            break
        piece = parent
    return piece


def _same_text(page: Page, first: Piece, second: Piece) -> bool:
    layer = page.layer
    return layer.text_of(first.start, first.end) == layer.text_of(second.start, second.end)


def widen(page: Page, holder: Holder, column: Sequence[Cell], region: Region) -> Holder:
    """Move out to an element around the piece if, in other records, the value goes on there."""
    layer = page.layer
    piece = holder.pieces[0]
    if piece.unit != "element" or holder.many or holder.base.attribute:
        return holder
    others = [cell.piece for cell in column if page.steps[cell.piece.element] == page.steps[piece.element]]
    wider = piece
    while wider.element != region.root:
        step = page.steps[wider.element]
        wider = page.element_piece(layer.parents[wider.element])
        if not _same_text(page, wider, piece) or (region.is_run and wider.element == region.root):
            break
        pairs = [(other, page.element_piece(layer.parents[other.element])) for other in others if other.element]
        more = [_goes_on(page, inner, outer, step) for inner, outer in pairs if not _same_text(page, inner, outer)]
        if not all(more):
            break
        if more:
            holder = replace(holder, pieces=[wider], taught=Taught(text_of(page, wider), holder.taught.span))
        others = [outer for _, outer in pairs]
    return holder


def _goes_on(page: Page, inner: Piece, outer: Piece, step: str) -> bool:
    """The rest of `outer` is more of the same: like elements with joints between them, or plain running text."""
    layer = page.layer
    rest = [child for child in layer.children[outer.element] if child != inner.element and layer.element_text(child)]
    steps = {page.steps[child] for child in rest}
    if not all(map(page.is_inline, [inner.element, *rest])):
        return False
    return steps <= {step, *FORMATTING} and (step in steps or step in FORMATTING - {"a"})
