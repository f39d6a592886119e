"""The labels and values in the rows of a table of facts, however it is marked up."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from vexspider.page.model import Page
from vexspider.page.pieces import Piece

_LABELLED = re.compile(r"(.{1,80}?)\s*(?::\s+|：\s*)(.+)")


def pairs_in(page: Page, row: Piece, following: Piece | None) -> list[tuple[str, str]]:
    """A row may be only its label, as a `dt` is. Its value then runs up to the `following` row."""
    pairs = ((label.rstrip(" :："), value.lstrip(" :：")) for label, value in _pairs(page, row, following))
    return [(label, value) for label, value in pairs if label and value]


def _pairs(page: Page, row: Piece, following: Piece | None) -> Iterator[tuple[str, str]]:
    layer = page.layer
    text = layer.text_of(row.start, row.end)
    if row.unit == "element" and layer.tags[row.element] == "tr":
        cells = layer.children[row.element]
        texts = list(map(layer.element_text, cells))
        if _alternate(page, cells):
            yield from zip(texts[::2], texts[1::2], strict=True)
        elif texts:
            yield texts[0], " ".join(filter(None, texts[1:]))
        return
    if not (shown := layer.shown_in(row.start, row.end)):
        return
    root = page.common_ancestor(layer.owners[shown[0]], layer.owners[shown[-1]])
    first = next((e for e in layer.ancestors(layer.owners[shown[0]]) if layer.parents[e] == root), None)
    if first is not None and layer.token_end[first] <= shown[-1]:
        yield layer.element_text(first), layer.text_of(layer.token_end[first], row.end)
    elif match := _LABELLED.fullmatch(text):
        yield match[1], match[2]
    elif len(shown) > 1 and layer.tags[row.element] != "dt":
        yield layer.texts[shown[0]], layer.text_of(shown[1], row.end)
    elif row.unit == "element" and layer.tags[row.element] != "li":
        yield text, _after(page, row, following)


def _alternate(page: Page, cells: Sequence[int]) -> bool:
    """True if a row has several labels, each before its value."""
    layer = page.layer
    if len(cells) < 4 or len(cells) % 2:
        return False
    forms = [(page.steps[cell], layer.style_index[cell], layer.element_text(cell).endswith(":")) for cell in cells]
    return forms[0] == forms[2] != forms[1]


def _after(page: Page, label: Piece, following: Piece | None) -> str:
    """The text of the like siblings that follow the label."""
    layer = page.layer
    limit = following.start if following else len(layer.texts)
    parent, element = layer.parents[label.element], layer.element_end[label.element]
    texts, kind = [], None
    while element < layer.element_end[parent] and layer.token_start[element] < limit:
        if page.steps[element] == page.steps[label.element] or layer.tags[element] != (kind or layer.tags[element]):
            break
        texts.append(layer.element_text(element))
        kind, element = layer.tags[element], layer.element_end[element]
    return ", ".join(filter(None, texts))


def with_following(rows: Sequence[Piece]) -> Iterator[tuple[Piece, Piece | None]]:
    return ((row, following) for row, following in zip_longest(rows, rows[1:]) if row)
