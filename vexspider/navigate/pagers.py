"""Numbered pagers: rows of rising numbers, one of which is the page itself."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from vexspider.layer import Layer
from vexspider.navigate.words import DOTS, address_from, is_off, number_in

_CURRENT = re.compile(r"(?i)(?<![a-z:])(?:current|active|selected)(?![a-z:])")

Pager = dict[int, int]
"""Each number's token."""


def pagers(layer: Layer, tokens: Sequence[int]) -> Iterator[Pager]:
    """Those among some shown tokens. Dots and bars may part the numbers, but words may not."""
    row: Pager = {}
    for token in tokens:
        number = number_in(layer.texts[token])
        if number is None and not any(map(str.isalnum, layer.texts[token])):
            continue
        if row and (number is None or number <= max(row) or not _level(layer, row[max(row)], token)):
            yield from [row] * _counts_up(row)
            row = {}
        if number is not None:
            row[number] = token
    yield from [row] * _counts_up(row)


def current(layer: Layer, pager: Pager, expected: int | None) -> int | None:
    """The number of the page itself: the one that says so, that is no link, or that looks unlike the rest."""
    near = {number: layer.ancestors(layer.owners[token])[:3] for number, token in pager.items()}
    said = {number: [layer.attributes[element] for element in elements] for number, elements in near.items()}
    looks = {number: _look(layer, token, near[number]) for number, token in pager.items()}
    usual = Counter(looks.values())
    for found in (
        [n for n in pager if any(each.get("aria-current", "false") != "false" for each in said[n])],
        [n for n in pager if not address_from(layer.url, layer.hrefs.get(layer.links[pager[n]]))],
        [n for n in pager if any(_CURRENT.search(each.get("class", "")) for each in said[n])],
        [n for n in pager if any(map(is_off, said[n]))],
        [n for n in pager if layer.links[pager[n]] < 0 and "button" not in (layer.tags[e] for e in near[n])],
        [n for n in pager if usual[looks[n]] == 1],
    ):
        if len(found) == 1:
            return found[0]
    return expected if expected in pager else None


def token_after(layer: Layer, pager: Pager, number: int) -> int | None:
    """The token that leads to the next page: its number, or the linked dots after the last number that is shown."""
    if number != max(pager):
        return pager.get(number + 1)
    dots = next(iter(layer.shown_in(pager[number] + 1, len(layer.texts))), None)
    if dots is None or layer.texts[dots] not in DOTS or not _level(layer, pager[number], dots):
        return None
    return dots if layer.links[dots] >= 0 else None


def _look(layer: Layer, token: int, near: list[int]) -> object:
    return layer.look(token), *(layer.style(element)["backgroundColor"] for element in near)


def _level(layer: Layer, one: int, other: int) -> bool:
    """On one line, or on the next if the row wraps."""
    first, second = layer.token_boxes[one], layer.token_boxes[other]
    return bool(abs(first[1] - second[1]) <= 3 * max(first[3], second[3]))


def _counts_up(row: Pager) -> bool:
    return any(number + 1 in row for number in row)
