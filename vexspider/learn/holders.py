"""Which piece holds a taught value: the element that it fills, or one around it that other records fill further."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from vexspider.extract.cut.asides import old_price_steps
from vexspider.extract.cut.margins import USUAL
from vexspider.extract.cut.spans import Span, text_of
from vexspider.extract.cut.taught import Taught
from vexspider.extract.propose.programs import CLOSING
from vexspider.extract.propose.template import same_path
from vexspider.extract.table import Cell
from vexspider.learn.places import Place, in_its_line
from vexspider.page.model import Page
from vexspider.page.paths import FORMATTING
from vexspider.page.pieces import Piece, Region
from vexspider.page.values import kind_of
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.model import FieldSpec

_SIGN = r"[,;|/·•、，]"
_CONJUNCTION = r"(?:and|&|und|et|y)"
LONGEST_ITEM = 60  # characters of a list's value that the example does not give
SHORT_ITEM = 3  # words of a lone value up to which a comma in another record is taken to part values


@dataclass(frozen=True)
class Holder:
    pieces: list[Piece]
    """One for each value of a list, unless they share one."""
    taught: Taught
    base: Cut
    """The parts of the cut that the example alone settles."""
    many: bool


def holder_of(page: Page, places: Sequence[Place], spec: FieldSpec) -> Holder:
    first = places[0]
    text = text_of(page, first.piece, first.attribute)
    pieces = [_unformatted(page, place) for place in places]
    if spec.is_long and not spec.many and not first.attribute and first.span == (0, len(text.string)):
        pieces = [_around_paragraphs(page, pieces[0])]
    base = Cut(attribute=first.attribute, address=spec.is_url and bool(first.attribute))
    holder = Holder(pieces, Taught(text, first.span), base, spec.many)
    if not spec.many or spec.is_url:
        return _without_old_price(page, holder)
    if len({place.piece for place in places}) == 1:
        return _list_in_text(page, first, [place.span for place in places])
    if len(set(pieces)) == len(pieces) and {(p.unit, page.layer.tags[p.element]) for p in pieces} == {
        ("element", page.layer.tags[pieces[0].element])
    }:
        return holder
    line = in_line(page, places)
    return line if line and line.base.split else holder


def in_line(page: Page, places: Sequence[Place], *, many: bool = True) -> Holder | None:
    """The values as part of their line's text, whatever elements they are in. None if they are not on one line."""
    found = [own for place in places if (own := in_its_line(page, place))]
    if len(found) < len(places) or len({own.piece for own in found}) > 1:
        return None
    place = Place(line := found[0].piece, (found[0].span[0], found[-1].span[1]))
    if place.span[1] > len(page.layer.text_of(line.start, line.end)):
        return None
    if many:
        return _list_in_text(page, place, [own.span for own in found])
    return _without_old_price(page, Holder([line], Taught(text_of(page, line), place.span), Cut(), many=False))


def _without_old_price(page: Page, holder: Holder) -> Holder:
    steps = old_price_steps(page, holder.pieces[:1])
    taught, base = holder.taught.without(steps), holder.base.model_copy(update={"drop": steps})
    is_current = taught != holder.taught and kind_of(taught.parts[1]) == "price"
    return replace(holder, taught=taught, base=base) if is_current else holder


def _list_in_text(page: Page, place: Place, spans: Sequence[Span]) -> Holder:
    """A list whose values stand in one text. It takes in the given values' neighbours, and learns their joints."""
    text = text_of(page, place.piece, place.attribute)
    string = text.string
    start, end = spans[0][0], spans[-1][1]
    joints = [string[one[1] : other[0]] for one, other in pairwise(spans)]
    joints += re.findall(rf"^ ?{_SIGN}|^ {_CONJUNCTION} ", string[end:]) + re.findall(rf"{_SIGN} ?$", string[:start])
    signs = [sign for joint in joints[: max(len(spans) - 1, 1)] for sign in re.findall(_SIGN, joint)[:1]]
    words = [word for joint in joints for word in re.findall(rf"\s{_CONJUNCTION}\s", joint)]
    values = [string[slice(*span)] for span in spans]
    if not signs and (
        words or (len(spans) == 1 and len(values[0].split()) <= SHORT_ITEM and not _is_an_item(page, place))
    ):
        signs = [","]
    split = [joint for joint in dict.fromkeys([*signs, *words]) if not any(joint in value for value in values)]
    if signs and not joints[: len(spans) - 1]:
        item = rf"[^{re.escape(signs[0])}:()]{{1,{LONGEST_ITEM}}}"
        before = re.search(rf"(?:{item}{re.escape(signs[0])} ?)*$", string[max(start - 500, 0) : start])
        after = re.match(rf"(?: ?{re.escape(signs[0])}{item}| {_CONJUNCTION} {item})*", string[end:])
        assert before and after
        start, end = start - len(before[0].lstrip()), end + len(after[0].rstrip())
        split += re.findall(rf" {_CONJUNCTION} ", after[0])[:1] if not words else []
    cut = Cut(attribute=place.attribute, split=split or list(filter(None, joints[: len(spans) - 1]))[:1])
    return Holder([_unformatted(page, place)], Taught(text, (start, end)), cut, many=True)


def _is_an_item(page: Page, place: Place) -> bool:
    """A link, or all of a list's item. Further values would each have their own."""
    layer, piece = page.layer, place.piece
    if piece.unit != "element" or place.attribute:
        return False
    items = (layer.element_text(element) for element in layer.ancestors(piece.element) if layer.tags[element] == "li")
    return layer.links[piece.start] >= 0 or next(items, "") == layer.text_of(piece.start, piece.end)[slice(*place.span)]


def _unformatted(page: Page, place: Place) -> Piece:
    """Emphasis around a whole value is not part of the template: the next record may stress one word, or none."""
    piece, layer = place.piece, page.layer
    while piece.unit == "element" and not place.attribute and page.steps[piece.element] in FORMATTING - {"a"}:
        parent = page.element_piece(layer.parents[piece.element])
        if not _same_text(page, parent, piece):
            break
        piece = parent
    return piece


def _around_paragraphs(page: Page, piece: Piece) -> Piece:
    """A long text may have one paragraph here, and several in the next record."""
    parent = page.element_piece(page.layer.parents[piece.element])
    return parent if page.layer.tags[piece.element] == "p" and _same_text(page, parent, piece) else piece


def _same_text(page: Page, first: Piece, second: Piece) -> bool:
    layer = page.layer
    return layer.text_of(first.start, first.end) == layer.text_of(second.start, second.end)


def narrow(page: Page, holder: Holder, column: Sequence[Cell]) -> Holder:
    """Move in to the emphasis around the value if every record starts with that, and some go on after it."""
    layer, piece = page.layer, holder.pieces[0]
    if piece.unit != "element" or holder.many or holder.base.attribute or not page.shown_count(piece.element):
        return holder
    inner = page.element_piece(layer.owners[layer.shown_in(piece.start, piece.end)[0]])
    if inner == piece or not _same_text(page, inner, piece):
        return holder
    step, outer_step = page.steps[inner.element], page.steps[piece.element]
    pairs = []
    for cell in column:
        outer = next(
            (e for e in layer.ancestors(cell.piece.element) if page.steps[e] == outer_step), cell.piece.element
        )
        alike = [page.element_piece(e) for e in range(outer + 1, layer.element_end[outer]) if page.steps[e] == step]
        if len(alike) == 1 and alike[0].start == layer.token_start[outer]:
            pairs.append((alike[0], page.element_piece(outer)))
    is_begun = any(layer.text_of(start.start, start.end).endswith(":") for start, _ in pairs)  # as before a subtitle
    if len(pairs) < USUAL * len(column) or is_begun or all(_same_text(page, *pair) for pair in pairs):
        return holder
    return replace(holder, pieces=[inner], taught=Taught(text_of(page, inner), holder.taught.span))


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
        longer = [(inner, outer) for inner, outer in pairs if not _same_text(page, inner, outer)]
        is_stock = len(longer) > 1 == len({layer.text_of(inner.end, outer.end) for inner, outer in longer} - {""})
        # The same further link after several values, as "Errata" is, goes on with none of them.
        more = [_goes_on(page, *pair, step) and not (is_stock and _is_all_linked(page, pair[1])) for pair in longer]
        has_twin = _has_bare_twin(page, wider)
        if not all(more) and not has_twin:
            break
        if more or has_twin:
            holder = replace(holder, pieces=[wider], taught=Taught(text_of(page, wider), holder.taught.span))
        others = [outer for _, outer in pairs]
    return holder


def _has_bare_twin(page: Page, outer: Piece) -> bool:
    """True if in another record the one element of that name has such a value with no element around it."""
    layer, kind = page.layer, kind_of(page.layer.text_of(outer.start, outer.end))
    twins = same_path(page, outer.element) if "." in page.steps[outer.element] else []
    counts = Counter(layer.parents[twin] for twin in twins)
    bare = (twin for twin in twins if not layer.children[twin] and counts[layer.parents[twin]] == 1)
    return any(kind_of(layer.element_text(twin) or "-") == kind for twin in bare)


def _goes_on(page: Page, inner: Piece, outer: Piece, step: str) -> bool:
    """The rest of `outer` is more of the same: like elements with joints, plain running text, or paragraphs."""
    layer = page.layer
    rest = [child for child in layer.children[outer.element] if child != inner.element and layer.element_text(child)]
    steps = {page.steps[child] for child in rest}
    if not all(map(page.is_inline, [inner.element, *rest])):
        return step == "p" and steps <= {step, *CLOSING}
    # A link goes on only in further links, however it is wrapped: what stands before a title is a tag.
    if _is_all_linked(page, inner) and not any(_is_all_linked(page, page.element_piece(child)) for child in rest):
        return False
    return steps <= {step, *FORMATTING} and (step in steps or step in FORMATTING - {"a"})


def _is_all_linked(page: Page, piece: Piece) -> bool:
    return all(page.layer.links[token] >= 0 for token in page.layer.shown_in(piece.start, piece.end))
