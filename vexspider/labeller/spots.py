"""What can be pointed at on a page: the layer's texts word by word, its images, and controls that hold neither."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from vexspider.layer import Layer

Box = tuple[int, int, int, int]
Word = tuple[int, int, int, int, int, int]
"""Its start and end in the layer's text, and its box."""

NAMING_ATTRIBUTES = ("title", "datetime", "aria-label", "alt")


class Spot(NamedTuple):
    element: int
    token: int | None
    """None for an element that shows no token, such as a link around an icon."""
    box: Box
    words: tuple[Word, ...] = ()
    covers: bool = False
    """It is on a dialog that lies over the page."""


class Boxes:
    """Where things are in the screenshots, which show panes at their full length."""

    def __init__(self, layer: Layer, moved: Iterable[Sequence[Sequence[int]]] = ()) -> None:
        self._layer = layer
        self._moved: dict[Any, Any] = {tuple(before): tuple(after) for before, after in moved}

    def now(self, box: Box) -> Box:
        after: Box = self._moved.get(box, box)
        return after

    def of(self, element: int) -> Box:
        return self.now(tuple(self._layer.element_boxes[element].tolist()))


def spots_of(layer: Layer, boxes: Boxes, measured: dict[str, Any]) -> list[Spot]:
    """In reading order, leaving out what is cut off from view. `measured` is the answer of measure.js."""
    texts = defaultdict(list)
    for box, words in measured["texts"]:
        texts[tuple(box)].append(words)
    clipped = set(map(tuple, measured["clipped"]))
    spots = []
    for token, box in enumerate(map(tuple, layer.token_boxes.tolist())):
        if layer.is_shown_text(token):
            if words := _words(layer, token, box, texts.get(box, [])):
                spots.append(Spot(layer.owners[token], token, box, words))
        elif layer.is_image(token) and box not in clipped:
            spots.append(Spot(layer.owners[token], token, box))
    spots += (spot for spot in _bare_elements(layer) if spot.box not in clipped)
    covering = set(map(tuple, measured["covering"]))
    frames = [e for e, tag in enumerate(layer.tags) if tag == "iframe" and tuple(layer.element_boxes[e]) in covering]
    spots = [
        spot._replace(covers=True)
        if spot.box in covering or any(layer.contains(frame, spot.element) for frame in frames)
        else spot._replace(box=_around(spot.words) if spot.words else boxes.now(spot.box))
        for spot in spots
    ]
    seen = (spot for spot in spots if min(spot.box[2:]) > 1 and min(spot.box[0] + spot.box[2], sum(spot.box[1::2])) > 0)
    return sorted(seen, key=lambda spot: layer.token_start[spot.element] if spot.token is None else spot.token)


def _around(words: Sequence[Word]) -> Box:
    left, top = min(word[2] for word in words), min(word[3] for word in words)
    return left, top, max(word[2] + word[4] for word in words) - left, max(word[3] + word[5] for word in words) - top


def _words(layer: Layer, token: int, box: Box, candidates: list[list[list[Any]]]) -> tuple[Word, ...]:
    """A text that was not measured, as one in another site's frame is not, counts as one word."""
    text, origin = layer.texts[token], layer.text_start[token]
    for words in candidates:
        found: list[Word] = []
        end = 0
        for word, *word_box in words:
            if (start := text.find(word, end)) < 0:
                break
            end = start + len(word)
            if word_box:
                x, y, width, height = word_box
                found.append((origin + start, origin + end, x, y, width, height))
        else:
            if not re.search(r"\w", text[end:]):
                return tuple(found)
    return ((origin, layer.text_end[token], *box),)


def _bare_elements(layer: Layer) -> Iterator[Spot]:
    for element, (tag, attributes) in enumerate(zip(layer.tags, layer.attributes, strict=True)):
        tokens = range(layer.token_start[element], layer.token_end[element])
        is_control = tag in ("a", "button") or attributes.get("role") in ("button", "link")
        is_control |= tag == "input" and attributes.get("type") in ("submit", "button")
        says_something = any(attributes.get(name) for name in NAMING_ATTRIBUTES)
        if (is_control or says_something) and not any(layer.is_image(t) or layer.is_shown_text(t) for t in tokens):
            yield Spot(element, None, tuple(layer.element_boxes[element].tolist()))
