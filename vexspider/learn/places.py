"""Finding the places where a typed value stands on a page, and how likely each is to be the one that was meant."""

import math
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial
from typing import NamedTuple
from urllib.parse import unquote, urljoin

from rapidfuzz import fuzz, process

from vexspider.extract.align.cues import label_before
from vexspider.extract.cut.spans import SEPARATORS, Span, span_of, text_of
from vexspider.extract.table import Cell
from vexspider.layer.text import fold, fold_with_offsets
from vexspider.learn.example import Given
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.page.values import CURRENCY, KINDS, masked, name_words
from vexspider.wrapper.cut import Cut

# What it costs to take a place for the one that was meant, against the logarithm of the tokens that a record spans.
PART_OF_PIECE, PART_OF_WORD, PART_OF_DATE, UNSEEN, IN_ATTRIBUTE = 0.6, 4.0, 1.5, 1.5, 3.0
SHORT = 4  # characters of a value that may well be on the page by chance
LABEL_ROOM = 20  # characters that a line may have beside a value, and be no prose
TEXT_ATTRIBUTES = ("title", "datetime", "aria-label", "alt", "content", "value")
_QUOTED = re.compile(r"""(?<=['"])[^'"]+(?=['"])|^[^'"]+$""")


class Place(NamedTuple):
    """A value's span within the text of a piece, or of one of its attributes."""

    piece: Piece
    span: Span
    attribute: str | None = None
    cost: float = 0.0

    def overlaps(self, other: "Place") -> bool:
        is_one_text = (self.piece, self.attribute) == (other.piece, other.attribute)
        return is_one_text and self.span[0] < other.span[1] and other.span[0] < self.span[1]


class Occurrence(NamedTuple):
    """A short value occurs thousands of times, so its place is worked out only if it is asked for."""

    token: int
    place: Callable[[], Place]

    @classmethod
    def at(cls, place: Place) -> "Occurrence":
        return cls(place.piece.start, lambda: place)


def address_tail(typed: str) -> str:
    """What must match of an address. The page may have a <base>, or be a saved copy of another."""
    return unquote(re.sub(r"^(\w+:)?//[^/]*|^[./]+", "", typed.strip()))


def in_its_line(page: Page, place: Place) -> Place | None:
    """The same place in the text of the line that its piece starts on, if it is in a text that is shown."""
    layer, (piece, (start, end), *_) = page.layer, place
    first, last = layer.shown_before[piece.start], layer.shown_before[piece.end]
    if place.attribute or piece.unit in ("link", "image") or first == last:
        return None
    line = page.line_at(layer.shown[first])
    shift = layer.text_start[layer.shown[first]] - layer.text_start[line.start]
    return Place(line, (shift + start, shift + end))


def place_at(page: Page, start: int, end: int) -> Place:
    """The place of a span of the layer's text: in the element around it, or in its line if that is shorter."""
    layer = page.layer
    first, last = page.tokens_at(start, end)
    element = page.common_ancestor(layer.owners[first], layer.owners[last])
    piece, line = page.element_piece(element), page.line_at(first)
    if last < line.end and len(layer.text_of(line.start, line.end)) < len(layer.element_text(element)):
        piece = line
    origin = layer.text_start[layer.shown_in(piece.start, piece.end)[0]]
    return Place(piece, (start - origin, end - origin))


def prose_around(page: Page, token: int, length: int) -> float:
    """How far a text of this length is only a small part of its line."""
    line = page.line_at(token)
    return math.log(max(len(page.layer.text_of(line.start, line.end)) / (length + LABEL_ROOM), 1)) / 3


def places_of_cells(page: Page, cells: Sequence[Cell], cut: Cut) -> list[Place]:
    """Where values that have been read stand in their pieces."""
    places = []
    for cell in cells:
        text = text_of(page, cell.piece, cut.attribute)
        whole = span_of(text, cut) or (0, len(text.string))
        start = text.string.find(cell.value, whole[0])
        span = (start, start + len(cell.value)) if start >= 0 else whole if cut.address else (0, len(text.string))
        places.append(Place(cell.piece, span, cut.attribute))
    return places


class Finder:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._layer = page.layer

    @cached_property
    def _folded(self) -> tuple[str, list[int]]:
        return fold_with_offsets(self._layer.text)

    def occurrences(self, name: str, given: Given, value: str) -> list[Occurrence]:
        """In document order."""
        if given.kind != "text":
            return sorted(map(Occurrence.at, self._addresses(given, value)), key=lambda each: each.token)
        bare = re.sub(CURRENCY, "", value)
        for spelling in dict.fromkeys([value, value.strip(SEPARATORS + ".\"'“”"), bare]):
            if wanted := fold(spelling):
                found = [
                    Occurrence(
                        bisect_right(self._layer.text_end, start), cache(partial(self._in_text, name, start, end))
                    )
                    for start, end in spans_of(wanted, *self._folded)
                ]
                if found := [*found, *map(Occurrence.at, self._out_of_sight(wanted))]:
                    return sorted(found, key=lambda each: each.token)
        return []

    def _addresses(self, given: Given, value: str) -> list[Place]:
        page = self._page
        assert given.kind in ("link", "image")
        found = [(piece, text_of(page, piece).string) for piece in page.pieces(page.whole, given.kind)]
        wanted = unquote(urljoin(self._layer.url, value.strip()))
        exact = [entry for entry in found if unquote(entry[1]) == wanted]
        tail = address_tail(value)
        chosen = exact or [entry for entry in found if len(tail) > 1 and unquote(entry[1]).endswith(tail)]
        places = [Place(piece, (0, len(url)), cost=self._cost_of_address(piece)) for piece, url in chosen]
        return places or list(self._addresses_in_attributes(tail))

    def _cost_of_address(self, piece: Piece) -> float:
        """A link with nothing in it is seldom meant, and one within prose is a mention."""
        if not (shown := self._layer.shown_in(piece.start, piece.end)):
            return 0.3 * (piece.start == piece.end)
        return prose_around(self._page, shown[0], len(self._layer.text_of(piece.start, piece.end)))

    def _addresses_in_attributes(self, tail: str) -> Iterator[Place]:
        """An address may be an attribute's value, or a quoted text in `onclick` or in a `javascript:` link."""
        for element, attributes in enumerate(self._layer.attributes):
            for name in (name for name in attributes if len(tail) > 1 and tail in unquote(attributes[name])):
                text = text_of(self._page, piece := self._page.element_piece(element), name).string
                for match in _QUOTED.finditer(text):
                    if unquote(match[0]).endswith(tail):
                        yield Place(piece, match.span(), name, IN_ATTRIBUTE)

    def _in_text(self, name: str, start: int, end: int) -> Place:
        layer = self._layer
        first, last = self._page.tokens_at(start, end)
        piece, span, *_ = place_at(self._page, start, end)
        origin = start - span[0]
        length = len(layer.text_of(piece.start, piece.end))
        cost, label = 0.0, label_before(self._page, self._page.whole, piece)
        labels = (each for each in self._page.labels_between(first, first + 1) if each.start >= piece.start)
        # After a label that names the field, the rest of the text stands as if alone.
        if own := next((e for e in labels if e.offset == start and name_words(name) & name_words(e.text)), None):
            label, length, origin = masked(own.text), length - span[0], start
        if end - start < length:
            aligned = start == layer.text_start[first] and end == layer.text_end[last]
            cost += PART_OF_PIECE * (0.5 if aligned else 1 + math.log10(length / (end - start)))
            before, after = layer.text[origin:start].rstrip()[-1:], layer.text[end : origin + length].lstrip()[:1]
            cost += PART_OF_PIECE * (before.isalnum() + after.isalnum()) * (not aligned)
            cost += PART_OF_DATE * _splits_date(layer.text, start, end)
        cost += PART_OF_WORD * (start != layer.text_start[first] and splits_word(layer.text, start))
        cost += PART_OF_WORD * (end != layer.text_end[last] and splits_word(layer.text, end))
        standing = self._standing(name, piece, first, label)
        return Place(piece, span, cost=cost - standing * ((end - start) / length) ** 0.5)

    def _standing(self, name: str, piece: Piece, token: int, label: str) -> float:
        """A heading or a labelled value is meant sooner than a mention in a breadcrumb or a paragraph."""
        page, layer = self._page, self._layer
        size = max(layer.look(token).size, 1) / max(page.usual_size, 1)
        around = layer.ancestors(piece.element)[:3]
        naming = " ".join([label, layer.header(piece.element), *(page.steps[element] for element in around[:2])])
        named = bool(name_words(name) & name_words(naming)) + 2 * (name_words(name) == name_words(label) != set())
        heading = any(layer.tags[element] == "h1" for element in around)
        return 0.8 * min(math.log2(size), 1) + 0.5 * heading + 0.5 * named + 0.3 * label.endswith(":")

    def _out_of_sight(self, wanted: str) -> Iterator[Place]:
        for piece, attribute, text, folded in self._hidden_texts:
            if wanted in folded:
                for start, end in spans_of(wanted, *fold_with_offsets(text)):
                    if not splits_word(text, start) and not splits_word(text, end):
                        rank = TEXT_ATTRIBUTES.index(attribute) if attribute in TEXT_ATTRIBUTES else 10
                        cost = IN_ATTRIBUTE + 0.1 * rank if attribute else UNSEEN
                        yield Place(piece, (start, end), attribute, cost + PART_OF_PIECE * (end - start < len(text)))

    @cached_property
    def _hidden_texts(self) -> list[tuple[Piece, str | None, str, str]]:
        page, layer = self._page, self._layer
        found: list[tuple[Piece, str | None]] = []
        for token, owner in enumerate(layer.owners):
            if not layer.is_image(token) and not layer.is_shown_text(token):
                found.append((page.element_piece(owner), None))
        for element, attributes in enumerate(layer.attributes):
            found += [(page.element_piece(element), name) for name in attributes if name not in ("href", "src")]
        texts = [
            (piece, name, text_of(page, piece, name, elements=False).string) for piece, name in dict.fromkeys(found)
        ]
        return [(piece, name, text, fold(text)) for piece, name, text in texts]

    def nearest(self, given: Given, value: str) -> str:
        page = self._page
        pieces = page.pieces(page.whole, given.kind) if given.kind in ("link", "image") else page.lines
        texts = [text_of(page, piece, elements=False).string for piece in pieces]
        texts += [self._layer.texts[token] for token in self._layer.shown] if given.kind == "text" else []
        match = process.extractOne(value, texts, scorer=fuzz.ratio, processor=str.casefold)
        return f"; the nearest {given.kind} is {match[0][:200]!r}" if match else f", which shows no {given.kind} at all"


def spans_of(wanted: str, folded: str, offsets: Sequence[int]) -> Iterator[Span]:
    start = folded.find(wanted)
    while start >= 0:
        yield offsets[start], offsets[start + len(wanted) - 1] + 1
        start = folded.find(wanted, start + 1)


def _splits_date(text: str, start: int, end: int) -> bool:
    origin = max(start - 30, 0)
    dates = (match.span() for match in KINDS["date"].finditer(text[origin : end + 30]))
    return end - start < 4 and any(origin + first <= start and end <= origin + last for first, last in dates)


def splits_word(text: str, offset: int) -> bool:
    """The offset is inside a number, or a word of a script that has spaces."""
    before, after = text[max(offset - 2, 0) : offset], text[offset : offset + 2]
    if re.search(r"\d[.,]?$", before) and after[:1].isdigit():
        return True
    if before[-1:].isdigit() and re.match(r"[.,]\d", after):
        return True
    pair = before[-1:] + after[:1]
    return len(pair) == 2 and pair.isalpha() and pair.lower() != pair.upper()
