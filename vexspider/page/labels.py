"""Label and value pairs: each short text that may name what follows it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from rapidfuzz import fuzz

if TYPE_CHECKING:
    from vexspider.layer.layer import Look
    from vexspider.page.model import Page

LONGEST = 40  # characters of a label
FACTS = 3  # labels in a row from which their setting alone marks them
COLONS = (":", "：")
LABEL_TAGS = ("th", "dt", "label")
NEXT_LABEL = r" \S+: "  # where no sign parts the labelled values of a line, the next one's last word
_LEADING = re.compile(rf"([^:：]{{1,{LONGEST}}}[:：])\s+(?=\S)")
_JOINT = re.compile(r"[:： ]+|[-–—] ")  # between a label and its value
_WORDS = re.compile(r"[^\W\d]\S*(?: [^\s\d]+){0,2}")
_CAPTION = re.compile(r"\w[^\w:：]{0,2}[:：] ?$")
_PARTED = re.compile(rf"( [^\w\s:]|[,;]) [^\W\d][\w .]{{0,{LONGEST}}}:")
_PLURAL = re.compile(r"\(s\)|(?<=\w\w\w)s\b")
_COUNT = re.compile(r"(?<!\w)(?<![^\W\d]-)\d+(?:[.,]\d+)*")
_EDGES = re.compile(r"^\W+|\W+$")


class Label(NamedTuple):
    text: str
    start: int
    """Its own token."""
    token: int
    """The token in which its value starts."""
    offset: int
    """Where its value starts in the page's text."""
    is_caption: bool
    """It names its value outright: by a colon, by its tag, as the first of a row's two cells, or in a row of facts."""


def is_a_label(text: str) -> bool:
    """True if its wording alone shows it: a word, and then a colon."""
    return bool(_CAPTION.search(text))


def parted_label(before: str, after: str) -> str | None:
    """A pattern for any label after the sign that parts them on a line, from its text on either side of a value."""
    if not (parted := _PARTED.match(after) if after else _PARTED.search(before)):
        return None
    sign = re.escape(parted[1][-1])
    return rf"{parted[1][:-1]}{sign}(?: [^:{sign}]{{1,{LONGEST}}}:|$)"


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
            skipped = joint.end() if (joint := _JOINT.match(text)) else 0
            is_caption = colon or text.startswith(COLONS) or is_captioning(page, previous, token)
            labels.append(Label(layer.texts[previous], previous, token, layer.text_start[token] + skipped, is_caption))
        if (leading := _LEADING.match(text)) and any(map(str.isalpha, leading[1])):
            labels.append(Label(leading[1], token, token, layer.text_start[token] + leading.end(), True))
        previous, colon = (token if len(text) <= LONGEST and any(map(str.isalpha, text)) else None), False
    facts = _of_facts(page, [label for label in labels if not label.is_caption])
    labels = [label._replace(is_caption=True) if label in facts else label for label in labels]
    captions = {label.start for label in labels if label.is_caption and label.start != label.token}
    return [label for label in labels if label.token not in captions or not _has_no_value(page, label)]


def _has_no_value(page: Page, label: Label) -> bool:
    """A caption follows it. That is the next one, and not its value, if the two are built and set alike."""
    is_alike = form_of(page, label.start) == form_of(page, label.token)
    return is_alike and label.start != label.token and not _are_a_row(page, label.start, label.token)


def form_of(page: Page, token: int) -> tuple[int, Look]:
    """How a label is built and set."""
    return page.tag_paths[page.layer.owners[token]], page.layer.look(token)


def _of_facts(page: Page, labels: Sequence[Label]) -> set[Label]:
    """Those that only their setting shows to be captions: like elements of a few words, each before one line."""
    layer = page.layer
    rows: dict[tuple[int, str, Look], list[list[Label]]] = defaultdict(list)
    for label in labels:
        owner, look = layer.owners[label.start], layer.look(label.start)
        if look == layer.look(label.token) or layer.links[label.start] >= 0 or page.shown_count(owner) > 1:
            continue
        if page.heading_ranks[owner] or not _WORDS.fullmatch(label.text):
            continue
        runs = rows[page.tag_paths[owner], page.steps[owner], look]
        if runs and not layer.shown_in(page.line_at(runs[-1][-1].token).end, label.start):
            runs[-1].append(label)
        # A value is followed by the next label too, but it does not open the element that holds the two.
        elif not layer.shown_in(layer.token_start[page.common_ancestor(owner, layer.owners[label.token])], label.start):
            runs.append([label])
    runs = [run for own in rows.values() for run in own]
    return {label for run in runs if len({each.text for each in run}) >= FACTS for label in run}


def is_evident(page: Page, label: Label) -> bool:
    """True for a caption, and for mere words that run on into a value and are set otherwise."""
    layer = page.layer
    if label.is_caption or layer.starts_line(label.token):
        return label.is_caption
    adjoins = not layer.shown_in(label.start + 1, label.token) and layer.texts[label.token][0] not in ",;|·•-–("
    return adjoins and label.text.replace(" ", "").isalpha() and layer.look(label.start) != layer.look(label.token)


def is_captioning(page: Page, label: int, value: int) -> bool:
    """True if the one token names the other outright."""
    layer = page.layer
    owner = layer.owners[label]
    if layer.texts[label].endswith(COLONS):
        return True
    if layer.tags[owner] in LABEL_TAGS or layer.tags[layer.parents[owner]] in LABEL_TAGS:
        return True
    return _are_a_row(page, label, value)


def _are_a_row(page: Page, label: int, value: int) -> bool:
    layer = page.layer
    row = page.common_ancestor(layer.owners[label], layer.owners[value])
    return layer.tags[row] == "tr" and len(layer.children[row]) == 2 and layer.token_start[row] == label


def label_likeness(first: str, second: str) -> float:
    """1 for equal labels, less for one within the other or a changed ending, and 0 for the rest."""
    likeness = max(fuzz.ratio(first, second), 0.85 * fuzz.token_set_ratio(first, second)) / 100
    return likeness if likeness >= 0.75 else 0.0
