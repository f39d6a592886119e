"""What a click or a drag may mean: a text or more of it, a link's or an image's address, or an attribute."""

from collections.abc import Iterator
from typing import NamedTuple

from vexspider.errors import ExampleError
from vexspider.extract.cut.spans import Span, span_of, text_of
from vexspider.extract.table import Cell
from vexspider.labeller.outline import Keys
from vexspider.labeller.spots import Spot
from vexspider.learn.example import GivenKind
from vexspider.learn.nested.mapping import rows_around
from vexspider.learn.places import TEXT_ATTRIBUTES, Place, place_at
from vexspider.page.model import HIGHLIGHTS, Page
from vexspider.page.pairs import pairs_in
from vexspider.page.pieces import Piece
from vexspider.wrapper.cut import Cut

_EXTENTS = {-2: "Still less", -1: "Less", 0: "Text", 1: "More", 2: "Still more"}
_STOPS = (".", "!", "?", "…", "。", "！", "？")
WIDER = 2  # longer texts around the clicked one that are offered
LONGEST_WIDER = 2000  # characters
PROSE = 80  # characters from which a line counts as a paragraph, even if it ends no sentence
MOST_ATTRIBUTES = 6
ATTRIBUTE_LEVELS = 3  # the clicked element and those around it whose attributes are offered


class Choice(NamedTuple):
    label: str
    kind: GivenKind
    value: str
    place: Place | None = None
    keys: Keys = ()
    """In place of `place`, for a value of the data."""
    row_label: str = ""
    """For a mapping: that of the row whose value it is."""
    is_long: bool = False

    @classmethod
    def at(cls, page: Page, label: str, place: Place) -> "Choice":
        return cls(label, kind_at(place), value_at(page, place), place)


def kind_at(place: Place) -> GivenKind:
    return "link" if place.piece.unit == "link" else "image" if place.piece.unit == "image" else "text"


def value_at(page: Page, place: Place) -> str:
    return text_of(page, place.piece, place.attribute, elements=False).string[slice(*place.span)]


def span_on_page(page: Page, place: Place) -> Span | None:
    """Where the value lies in the layer's text. None if it is no visible text."""
    shown = page.layer.shown_in(place.piece.start, place.piece.end)
    if place.attribute or kind_at(place) != "text" or not shown:
        return None
    origin = page.layer.text_start[shown[0]]
    return origin + place.span[0], origin + place.span[1]


def narrowed(page: Page, place: Place, span: Span) -> Place:
    """The place of a span of the same piece's text, as if just that had been dragged over."""
    place = place._replace(span=span)
    on_page = span_on_page(page, place)
    return place_at(page, *on_page) if on_page else place


def places_of(page: Page, cells: list[Cell], cut: Cut) -> list[Place]:
    """Where the values of one field of a record were cut from."""
    places = []
    ends: dict[Piece, int] = {}
    for value, piece in cells:
        text = text_of(page, piece, cut.attribute, elements=cut.needs_elements)
        start = text.string.find(value, ends.get(piece, (span_of(text, cut) or (0, 0))[0]))
        span = (start, start + len(value)) if start >= 0 else (0, len(text.string))
        ends[piece] = span[1]
        places.append(narrowed(page, Place(piece, span, cut.attribute), span))
    return places


def choices_at(page: Page, spot: Spot, dragged: Span | None) -> list[Choice]:
    """The likeliest first. `dragged` is a span of the layer's text."""
    if dragged:
        start, end = dragged
        text = page.layer.text[start:end]
        if not 0 <= start < end <= len(page.layer.text) or text != text.strip():
            raise ExampleError("that is no part of the page's text")
        return [_as_text(page, "Text", start, end)]
    choices: dict[object, Choice] = {}
    for choice in (*_texts(page, spot), *_addresses(page, spot), *_unseen(page, spot), *_blocks(page, spot)):
        if choice.value and (choice.is_long or (choice.kind, choice.value) not in choices):
            choices[choice.kind, choice.value] = choice
    return list(choices.values())


def _as_text(page: Page, label: str, start: int, end: int) -> Choice:
    """A text that runs over several paragraphs keeps them apart."""
    first, last = page.tokens_at(start, end)
    paragraphs = [line for line in page.lines_between(first, last + 1) if _is_prose(page, line)]
    return Choice.at(page, label, place_at(page, start, end))._replace(is_long=len(paragraphs) > 1)


def _is_prose(page: Page, line: Piece) -> bool:
    text = page.layer.text_of(line.start, line.end)
    return len(text) >= PROSE or (page.layer.tags[line.element] == "p" and text.rstrip("\"'”’»)").endswith(_STOPS))


def _blocks(page: Page, spot: Spot) -> Iterator[Choice]:
    """The long text, or the table of labels and values, that the spot may be a part of."""
    layer = page.layer
    if spot.token is None or not spot.words:
        return
    line = page.line_at(spot.token)
    around = (page.element_piece(element) for element in layer.ancestors(line.element)[:-1])
    if _is_prose(page, line) and (block := next((e for e in around if e.end - e.start > line.end - line.start), None)):
        prose = [each for each in page.lines_between(block.start, block.end) if _is_prose(page, each)]
        if len(prose) > 1:
            yield _as_text(page, "All paragraphs", layer.text_start[prose[0].start], layer.text_end[prose[-1].end - 1])
    own = page.element_piece(layer.owners[spot.token])
    if layer.tags[line.element] == "dd":  # its label stands before it
        terms = (e for e in reversed(layer.children[layer.parents[line.element]]) if e < line.element)
        own = page.element_piece(next((e for e in terms if layer.tags[e] == "dt"), line.element))
    for row in rows_around(page, own):
        is_row = layer.tags[row.element] in ("tr", "dt") or len(page.lines_between(row.start, row.end)) <= 2
        for label, value in pairs_in(page, row, None)[: is_row and _has_its_like(page, row)]:
            yield Choice("All labels and values", "mapping", value, Place(row, (0, len(label))), row_label=label)
            return


def _has_its_like(page: Page, row: Piece) -> bool:
    siblings = page.layer.children[page.layer.parents[row.element]] if row.element else []
    return row.unit == "line" or sum(page.layer.tags[each] == page.layer.tags[row.element] for each in siblings) > 1


def _texts(page: Page, spot: Spot) -> Iterator[Choice]:
    layer = page.layer
    if spot.token is None or not spot.words:
        return
    line = page.line_at(spot.token)
    ranges = {(layer.token_start[e], layer.token_end[e]) for e in layer.ancestors(spot.element)} | {line[2:]}
    shown = (layer.shown_in(*tokens) for tokens in ranges)
    around = sorted({(own[0], own[-1]) for own in shown if len(own) > 1}, key=lambda ends: ends[1] - ends[0])
    wider = [ends for ends in around if layer.text_end[ends[1]] - layer.text_start[ends[0]] <= LONGEST_WIDER][:WIDER]
    ordered = [(spot.token, spot.token), *wider]
    whole = next((ends for ends in wider if _reads_as_one(page, *ends)), ordered[0])
    at = ordered.index(whole)
    for step in sorted(range(-at, len(ordered) - at), key=abs):
        first, last = ordered[at + step]
        yield _as_text(page, _EXTENTS[step], layer.text_start[first], layer.text_end[last])


def _reads_as_one(page: Page, first: int, last: int) -> bool:
    """A title with a search word stressed in it, or a price whose parts are set apart and stand with no space."""
    layer = page.layer
    tokens = layer.shown_in(first, last + 1)
    around = page.common_ancestor(layer.owners[first], layer.owners[last])
    inner = {layer.owners[token] for token in tokens} - {around}
    is_title = layer.links[first] == layer.links[last] >= 0 or layer.tags[around] in ("h1", "h2", "h3", "h4", "h5")
    if is_title and all(layer.tags[element] in HIGHLIGHTS for element in inner):
        return True
    text = layer.text_of(first, last + 1)
    return " " not in text and len(text) < 16 and sum(map(str.isalpha, text)) <= 3 and any(map(str.isdigit, text))


def _addresses(page: Page, spot: Spot) -> Iterator[Choice]:
    layer = page.layer
    pieces = []
    if spot.token is not None and layer.is_image(spot.token):
        pieces.append(Piece("image", spot.element, spot.token, spot.token + 1))
    around = [element for element in layer.ancestors(spot.element) if element in layer.hrefs]
    pieces += [page.element_piece(link, "link") for link in (around or list(_links_over(page, spot)))[:1]]
    for piece in pieces:
        yield Choice.at(page, piece.unit.title(), Place(piece, (0, len(text_of(page, piece).string))))


def _links_over(page: Page, spot: Spot) -> Iterator[int]:
    """A card may have an empty link stretched over it."""
    layer = page.layer
    x, y = spot.box[0] + spot.box[2] / 2, spot.box[1] + spot.box[3] / 2
    for link in layer.hrefs:
        left, top, width, height = layer.element_boxes[link].tolist()
        is_empty = not layer.shown_in(layer.token_start[link], layer.token_end[link])
        if is_empty and left <= x < left + width and top <= y < top + height:
            yield link


def _unseen(page: Page, spot: Spot) -> list[Choice]:
    layer, choices = page.layer, []
    for element in layer.ancestors(spot.element)[:ATTRIBUTE_LEVELS]:
        piece = page.element_piece(element)
        for name in layer.attributes[element]:
            if name in TEXT_ATTRIBUTES or name.startswith("data-"):
                span = (0, len(text_of(page, piece, name).string))
                choices.append(Choice.at(page, f"Its {name}", Place(piece, span, name)))
        if not layer.shown_in(piece.start, piece.end):
            choices.append(Choice.at(page, "Hidden text", Place(piece, (0, len(text_of(page, piece).string)))))
    return choices[:MOST_ATTRIBUTES]
