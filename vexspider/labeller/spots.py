"""What can be pointed at on a page: the layer's texts word by word, its images, and controls that hold neither."""

import re
from collections import defaultdict
from collections.abc import Iterator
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


def spots_of(layer: Layer, measured: dict[str, Any]) -> list[Spot]:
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
    seen = (spot for spot in spots if min(spot.box[2:]) > 1 and min(spot.box[0] + spot.box[2], sum(spot.box[1::2])) > 0)
    return sorted(seen, key=lambda spot: layer.token_start[spot.element] if spot.token is None else spot.token)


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
