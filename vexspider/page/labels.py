"""Label and value pairs: each short text that may name what follows it."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from vexspider.page.model import Page

LONGEST = 40  # characters of a label
LABEL_TAGS = ("th", "dt", "label")
_LEADING = re.compile(rf"([^:：]{{1,{LONGEST}}}[:：])\s+(?=\S)")
_PLURAL = re.compile(r"\(s\)|(?<=\w\w\w)s\b")
_COUNT = re.compile(r"(?<!\w)(?<![^\W\d]-)\d+(?:[.,]\d+)*")
_EDGES = re.compile(r"^\W+|\W+$")


class Label(NamedTuple):
    text: str
    token: int
    """The token in which its value starts."""
    offset: int
    """Where its value starts in the page's text."""
    is_caption: bool
    """It names its value outright: by a colon, by its tag, or as the first of a row's two cells."""


@lru_cache(maxsize=2**14)
def label_key(text: str) -> str:
    """What two spellings of one label share: `Author:` and `AUTHORS` are both `author`. `ISBN-13` keeps its number."""
    return _EDGES.sub("", _PLURAL.sub("", _COUNT.sub("9", text.casefold())))


def labels_of(page: Page) -> list[Label]:
    """In document order."""
    layer = page.layer
    labels = []
    previous, colon = None, False
    for token in layer.shown:
        text = layer.texts[token]
        if not any(map(str.isalnum, text)) and len(text) <= 2 and text[0] in ":：-–|":
            colon |= text[0] in ":："
            continue
        if previous is not None:
            skipped = len(text) - len(text.lstrip(":： "))
            is_caption = colon or skipped > 0 or is_captioning(page, previous, token)
            labels.append(Label(layer.texts[previous], token, layer.text_start[token] + skipped, is_caption))
        if (leading := _LEADING.match(text)) and any(map(str.isalpha, leading[1])):
            labels.append(Label(leading[1], token, layer.text_start[token] + leading.end(), True))
        previous, colon = (token if len(text) <= LONGEST and any(map(str.isalpha, text)) else None), False
    return labels


def is_evident(page: Page, label: Label) -> bool:
    """True for a caption, and for mere words that run on into a value and are set otherwise."""
    layer = page.layer
    if label.is_caption or layer.starts_line(label.token):
        return label.is_caption
    before = layer.shown[layer.shown_before[label.token] - 1]
    is_worded = layer.texts[before] == label.text and label.text.replace(" ", "").isalpha()
    return is_worded and layer.texts[label.token][0] not in ",;|·•-–(" and layer.look(before) != layer.look(label.token)


def is_captioning(page: Page, label: int, value: int) -> bool:
    """True if the one token names the other outright."""
    layer = page.layer
    owner = layer.owners[label]
    if layer.texts[label].endswith((":", "：")):
        return True
    if layer.tags[owner] in LABEL_TAGS or layer.tags[layer.parents[owner]] in LABEL_TAGS:
        return True
    row = page.common_ancestor(owner, layer.owners[value])
    return layer.tags[row] == "tr" and len(layer.children[row]) == 2 and layer.token_start[row] == label
