"""Locating an example: every place where each value occurs, and the sets of places that look like one record."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import unquote, urljoin

from rapidfuzz import fuzz, process

from vexspider.errors import ExampleError
from vexspider.extract.align.cues import label_before
from vexspider.extract.cut.spans import SEPARATORS, Span, text_of
from vexspider.layer import Layer
from vexspider.layer.text import fold, fold_with_offsets
from vexspider.learn.example import Example, Given
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.page.selector import select
from vexspider.page.values import CURRENCY, KINDS, name_words

# What it costs to take a place for the one that was meant, against the logarithm of the tokens that a record spans.
PART_OF_PIECE, PART_OF_WORD, UNSEEN, IN_ATTRIBUTE, TAKEN_TWICE = 0.6, 4.0, 1.5, 3.0, 3.0
PART_OF_DATE, OUT_OF_ORDER = 1.5, 0.5
ANCHORS = 40  # places of the rarest value that a record is sought around
SEEDS = 5
RECORD_SIZE = 100  # tokens
CLOSE = 3.0  # seeds dearer than the cheapest by this much are not tried
TEXT_ATTRIBUTES = ("title", "datetime", "aria-label", "alt", "content", "value")


class Place(NamedTuple):
    """A value's span within the text of a piece, or of one of its attributes."""

    piece: Piece
    span: Span
    attribute: str | None = None
    cost: float = 0.0


Seed = dict[str, list[Place]]
"""One record on the page: the places of each field's values."""


def is_shown(layer: Layer, example: Example) -> bool:
    """Every value of the example is somewhere on the page."""
    finder = _Finder(Page(layer))
    return all(finder.places(name, given, value) for name, given in example.items() for value in given.values)


def locate(page: Page, example: Example, selectors: dict[str, str] | None = None) -> list[Seed]:
    """The likeliest places of the whole record, best first. A value often occurs twice; the record seldom does."""
    finder = _Finder(page)
    options: list[tuple[str, list[Place]]] = []
    for name, given in example.items():
        for value in given.values:
            if not (places := finder.places(name, given, value)):
                raise ExampleError(f"{name}: {value!r} is not on the page{finder.nearest(given, value)}")
            if selector := (selectors or {}).get(name):
                inside = select(page.layer, selector)
                places = [p for p in places if not inside.isdisjoint(page.layer.ancestors(p.piece.element))]
                if not places:
                    raise ExampleError(f"{name}: {value!r} is on the page, but in no element that {selector!r} selects")
            options.append((name, places))
    options.sort(key=lambda option: len(option[1]))
    ranks = [list(example).index(name) for name, _ in options]
    seeds: dict[tuple[Place, ...], float] = {}
    for anchor in sorted(options[0][1], key=lambda place: place.cost)[:ANCHORS]:
        beam: list[tuple[float, tuple[Place, ...]]] = [(anchor.cost, (anchor,))]
        for _, places in options[1:]:
            near = sorted(places, key=lambda place: abs(place.piece.start - anchor.piece.start))[:ANCHORS]
            grown = [(_cost(page, (*chosen, place)), (*chosen, place)) for _, chosen in beam for place in near]
            beam = sorted(grown, key=lambda entry: entry[0])[:SEEDS]
        seeds |= {chosen: cost + OUT_OF_ORDER * _disorder(chosen, ranks) for cost, chosen in beam}
    cheapest = min(seeds.values())
    ranked = sorted((chosen for chosen in seeds if seeds[chosen] <= cheapest + CLOSE), key=seeds.__getitem__)
    # The best way to read each other part of the page comes before the second best way to read the first.
    firsts = list({chosen[0]: chosen for chosen in reversed(ranked)}.values())
    ranked = list(dict.fromkeys([*sorted(firsts, key=seeds.__getitem__)[: SEEDS - 2], *ranked]))[:SEEDS]
    names = [name for name, _ in options]

    def offset(place: Place) -> tuple[int, int]:
        return (page.layer.text_start[place.piece.start] if place.piece.end > place.piece.start else 0) + place.span[
            0
        ], place.piece.element

    return [
        {
            name: sorted((p for owner, p in zip(names, chosen, strict=True) if owner == name), key=offset)
            for name in example
        }
        for chosen in sorted(ranked, key=seeds.__getitem__)
    ]


def place_at(page: Page, start: int, end: int) -> Place:
    """The place of a span of the layer's text: in the element around it, or in its line if that is shorter."""
    layer = page.layer
    first, last = bisect_right(layer.text_end, start), bisect_left(layer.text_end, end)
    element = page.common_ancestor(layer.owners[first], layer.owners[last])
    piece, line = page.element_piece(element), page.line_at(first)
    if last < line.end and len(layer.text_of(line.start, line.end)) < len(layer.element_text(element)):
        piece = line
    origin = layer.text_start[layer.shown_in(piece.start, piece.end)[0]]
    return Place(piece, (start - origin, end - origin))


def _cost(page: Page, places: Sequence[Place]) -> float:
    layer = page.layer
    root = places[0].piece.element
    for place in places[1:]:
        root = page.common_ancestor(root, place.piece.element)
    starts = [place.piece.start for place in places]
    sizes = (1 + layer.token_end[root] - layer.token_start[root], 2 + max(starts) - min(starts))
    # Past the size of a record, the page is the record, and nearness means little.
    extent = sum(math.log(min(size, RECORD_SIZE)) + 0.3 * math.log(max(size / RECORD_SIZE, 1)) for size in sizes)
    twice = sum(_collide(a, b) for index, a in enumerate(places) for b in places[:index])
    links = {place.piece.element for place in places if place.piece.unit == "link"}
    worded = {layer.links[place.piece.start] for place in places if place.piece.unit in ("element", "line", "text")
              and place.piece.start < place.piece.end}  # fmt: skip
    return extent / 2 + sum(place.cost for place in places) + TAKEN_TWICE * twice - 0.5 * len(links & worded)


def _disorder(places: Sequence[Place], ranks: Sequence[int]) -> int:
    """How often a text comes before the one that the example lists ahead of it. People mostly keep to reading order."""
    listed = [
        place for _, place in sorted(zip(ranks, places, strict=True)) if place.piece.unit not in ("link", "image")
    ]
    return sum(later.piece.start < earlier.piece.start for earlier, later in pairwise(listed))


def _collide(first: Place, second: Place) -> bool:
    if first.piece == second.piece and first.attribute == second.attribute:
        return first.span[0] < second.span[1] and second.span[0] < first.span[1]
    return False


class _Finder:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._layer = page.layer

    @cached_property
    def _folded(self) -> tuple[str, list[int]]:
        return fold_with_offsets(self._layer.text)

    def places(self, name: str, given: Given, value: str) -> list[Place]:
        if given.kind != "text":
            return self._addresses(given, value)
        bare = re.sub(CURRENCY, "", value)
        for spelling in dict.fromkeys([value, value.strip(SEPARATORS + ".\"'“”"), bare]):
            if wanted := fold(spelling):
                places = [*self._in_text(name, wanted), *self._out_of_sight(wanted)]
                if places:
                    return places
        return []

    def _addresses(self, given: Given, value: str) -> list[Place]:
        page = self._page
        assert given.kind != "text"
        found = [(piece, text_of(page, piece).string) for piece in page.pieces(page.whole, given.kind)]
        wanted = unquote(urljoin(self._layer.url, value.strip()))
        exact = [entry for entry in found if unquote(entry[1]) == wanted]
        # The page may have a <base>, or be a saved copy of the one that the address was taken from.
        tail = unquote(re.sub(r"^(\w+:)?//[^/]*|^[./]+", "", value.strip()))
        chosen = exact or [entry for entry in found if len(tail) > 1 and unquote(entry[1]).endswith(tail)]
        return [Place(piece, (0, len(url)), cost=0.3 * (piece.start == piece.end)) for piece, url in chosen]

    def _in_text(self, name: str, wanted: str) -> Iterator[Place]:
        page, layer = self._page, self._layer
        for start, end in _spans(wanted, *self._folded):
            first, last = bisect_right(layer.text_end, start), bisect_left(layer.text_end, end)
            piece, span, *_ = place_at(page, start, end)
            origin = start - span[0]
            length = len(layer.text_of(piece.start, piece.end))
            cost = 0.0
            if end - start < length:
                aligned = start == layer.text_start[first] and end == layer.text_end[last]
                cost += PART_OF_PIECE * (0.5 if aligned else 1 + math.log10(length / (end - start)))
                before, after = layer.text[origin:start].rstrip()[-1:], layer.text[end : origin + length].lstrip()[:1]
                cost += PART_OF_PIECE * (before.isalnum() + after.isalnum()) * (not aligned)
                cost += PART_OF_DATE * _splits_date(layer.text, start, end)
            cost += PART_OF_WORD * (start != layer.text_start[first] and _splits_word(layer.text, start))
            cost += PART_OF_WORD * (end != layer.text_end[last] and _splits_word(layer.text, end))
            yield Place(
                piece,
                span,
                cost=cost - self._standing(name, piece, first) * ((end - start) / length) ** 0.5,
            )

    def _standing(self, name: str, piece: Piece, token: int) -> float:
        """A heading or a labelled value is meant sooner than a mention in a breadcrumb or a paragraph."""
        page, layer = self._page, self._layer
        size = max(layer.look(token).size, 1) / max(page.usual_size, 1)
        around = layer.ancestors(piece.element)[:3]
        label = label_before(page, page.whole, piece)
        naming = " ".join([label, layer.header(piece.element), *(page.steps[element] for element in around[:2])])
        named = bool(name_words(name) & name_words(naming))
        heading = any(layer.tags[element] == "h1" for element in around)
        return 0.8 * min(math.log2(size), 1) + 0.5 * heading + 0.5 * named + 0.3 * label.endswith(":")

    def _out_of_sight(self, wanted: str) -> Iterator[Place]:
        for piece, attribute, text, folded in self._hidden_texts:
            if wanted in folded:
                for start, end in _spans(wanted, *fold_with_offsets(text)):
                    if not _splits_word(text, start) and not _splits_word(text, end):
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
        pieces = page.lines if given.kind == "text" else page.pieces(page.whole, given.kind)
        texts = [text_of(page, piece, elements=False).string for piece in pieces]
        texts += [self._layer.texts[token] for token in self._layer.shown] if given.kind == "text" else []
        match = process.extractOne(value, texts, scorer=fuzz.ratio, processor=str.casefold)
        return f"; the nearest {given.kind} is {match[0][:200]!r}" if match else f", which shows no {given.kind} at all"


def _spans(wanted: str, folded: str, offsets: Sequence[int]) -> Iterator[Span]:
    start = folded.find(wanted)
    while start >= 0:
        yield offsets[start], offsets[start + len(wanted) - 1] + 1
        start = folded.find(wanted, start + 1)


def _splits_date(text: str, start: int, end: int) -> bool:
    origin = max(start - 30, 0)
    dates = (match.span() for match in KINDS["date"].finditer(text[origin : end + 30]))
    return end - start < 4 and any(origin + first <= start and end <= origin + last for first, last in dates)


def _splits_word(text: str, offset: int) -> bool:
    """The offset is inside a number, or a word of a script that has spaces."""
    before, after = text[max(offset - 2, 0) : offset], text[offset : offset + 2]
    if re.search(r"\d[.,]?$", before) and after[:1].isdigit():
        return True
    if before[-1:].isdigit() and re.match(r"[.,]\d", after):
        return True
    pair = before[-1:] + after[:1]
    return len(pair) == 2 and pair.isalpha() and pair.lower() != pair.upper()
