"""The cues by which a piece is recognised from one record to the next."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from vexspider.layer.layer import Look
from vexspider.page.labels import COLONS, is_captioning
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.page.values import KINDS, kind_of, masked, shape_of, url_shape

LABEL_WORDS = 4
ICON_TAGS, ICON_SIZE = ("i", "svg", "img", "span"), 32
_UNIT = re.compile(r"[\d.,]+[Kk+]? ?([^\W\d]+)")
_SEPARATED = re.compile(r"^.*[/|·•;,.)\]] (?=\w)")
_DATED = re.compile(rf"(?:{KINDS['date'].pattern})(?= ?:)")  # a date before a colon differs from record to record
_FOLDER = re.compile(r"https?://[^/]+(/[^\W\d]{1,20}/)[^/]")
ALONE = 0  # in place of a column, which count from 1
EDGE = "|"  # stands for the text before a record's first piece, and after its last


class Cues(NamedTuple):
    path: str
    place: str
    """Its position among like siblings, at each step."""
    look: str
    before: str
    """The end of the text before it. If that is set as a label, it ends in a colon."""
    after: str
    opens: str
    """How its own text starts."""
    unit: str
    """The word after its leading number, as in `3 beds`."""
    icon: str
    """The picture that stands right before it in place of a label."""
    header: str
    shape: str
    edges: str
    """Whether it starts its line, and whether it ends it."""
    x: str

    @property
    def labels(self) -> set[str]:
        """The one before it, and the one that it opens with."""
        return {text for text in (self.before, self.opens) if text.endswith(":")}

    @property
    def follows_a_word(self) -> bool:
        """A label stands before it, or on its line a word that may be one."""
        return self.before.endswith(":") or (self.before[-1:].isalpha() and self.edges in ("middle", "end"))


def cues_of(page: Page, region: Region, piece: Piece) -> Cues:
    if (cues := page.cues.get((region, piece))) is None:
        cues = page.cues[region, piece] = _cues(page, region, piece)
    return cues


def _cues(page: Page, region: Region, piece: Piece) -> Cues:
    layer = page.layer
    if piece.unit == "image":
        text, shape = "", url_shape(layer.texts[piece.start])
    else:
        text = layer.text_of(piece.start, piece.end)
        kind = kind_of(text)
        shape = url_shape(layer.hrefs[piece.element]) if piece.unit == "link" else kind
        shape = shape_of(text)[:4] if shape == "text" else shape
    following = layer.shown_in(piece.end, min(region.end, piece.end + 8))[:1]
    origin = region.first if region.first < region.last else region.root
    left = layer.element_boxes[piece.element, 0] - layer.element_boxes[origin, 0]
    before = label_before(page, region, piece)
    return Cues(
        path=page.path(region.root, piece.element),
        place=place_of(page, region, piece),
        look=look_of(page, piece),
        before=before,
        after=_opening(layer.texts[following[0]]) if following else EDGE,
        opens=_opening(text),
        unit=_unit(page, piece, text, () if before.endswith(":") else following),
        icon=_icon(page, piece),
        header=masked(layer.header(piece.element)),
        shape=shape,
        edges=edges_of(page, piece),
        x=str(left // 8),
    )


def _unit(page: Page, piece: Piece, text: str, following: Sequence[int]) -> str:
    if not text[:1].isdigit() or len(text) > 30:
        return ""
    parent = page.layer.parents[piece.element]
    beside = (
        following and page.layer.contains(parent, page.layer.owners[following[0]]) and page.layer.tags[parent] != "tr"
    )
    match = _UNIT.match(f"{text} {page.layer.texts[following[0]][:20]}" if beside else text)
    return match[1].casefold() if match else ""


def _icon(page: Page, piece: Piece) -> str:
    layer = page.layer
    if piece.unit != "element":
        return ""
    siblings = layer.children[layer.parents[piece.element]]
    before = (
        siblings[siblings.index(piece.element) - 1 :][:1]
        if 1 < len(siblings) < 4 and siblings[0] != piece.element
        else []
    )
    for element in (*layer.children[piece.element][:1], *before):
        start, end = layer.token_start[element], layer.token_end[element]
        is_small = layer.tags[element] in ICON_TAGS and layer.element_boxes[element, 2] <= ICON_SIZE
        if is_small and layer.shown_before[start] == layer.shown_before[end] == layer.shown_before[piece.start]:
            return layer.texts[start].rpartition("/")[2][:40] if start < end else page.steps[element]
    return ""


def edges_of(page: Page, piece: Piece) -> str:
    if page.layer.shown_before[piece.start] == page.layer.shown_before[piece.end]:
        return ""
    starts, ends = page.line_edges(piece)
    return ("middle", "end", "start", "whole")[2 * starts + ends]


def place_of(page: Page, region: Region, piece: Piece) -> str:
    layer = page.layer
    places = []
    element = piece.element
    while not layer.contains(element, region.root):
        place = page.nth_of_type[element]
        if region.is_run and layer.parents[element] == region.root:
            sibling = region.first
            while sibling < element and layer.tags[sibling] != layer.tags[element]:
                sibling = layer.element_end[sibling]
            place -= page.nth_of_type[min(sibling, element)]
        places.append(place)
        element = layer.parents[element]
    places.reverse()
    if piece.unit in ("line", "text"):
        start = max(region.start, layer.token_start[piece.element])
        earlier = layer.shown_in(start, piece.start + 1)[1:]
        places.append(sum(map(layer.starts_line, earlier)) if piece.unit == "line" else len(earlier))
    while places and not places[-1]:
        places.pop()
    return ".".join(map(str, places))


def column_of(page: Page, piece: Piece) -> int:
    """That of the table's cell that it lies in. It is `ALONE` outside tables, and where its row has no other text."""
    cell = page.cell_around(piece.element)
    if not cell or page.shown_count(cell.element) == page.shown_count(page.layer.parents[cell.element]):
        return ALONE
    return cell.column + 1


def link_folder(page: Page, piece: Piece) -> str | None:
    """The first folder in the address of the link that is the piece, or that all its text lies in."""
    layer = page.layer
    links = {piece.element} if piece.unit == "link" else {layer.links[t] for t in range(piece.start, piece.end)[:9]}
    match = len(links) == 1 and _FOLDER.match(layer.hrefs.get(links.pop(), ""))
    return match[1] if match else None


def look_of(page: Page, piece: Piece) -> str:
    if (look := page.looks.get(piece)) is None:
        look = page.looks[piece] = _look(page, piece)
    return look


def _look(page: Page, piece: Piece) -> str:
    layer = page.layer
    if piece.unit == "image":
        width, height = layer.token_boxes[piece.start, 2:].tolist()
        return f"image {width.bit_length()} {height.bit_length()}"
    token = page.main_token(piece)
    if token is None:
        return "unseen" if piece.start < piece.end and not layer.is_image(piece.start) else "no text"
    return _described(layer.look(token))


@lru_cache(maxsize=2**10)
def _described(look: Look) -> str:
    weight = "bold" if look.bold else "italic" if look.italic else "plain"
    return f"{look.size:g} {weight} {look.colour.replace(' ', '')}" + " struck" * look.struck


@lru_cache(maxsize=2**15)
def _opening(text: str) -> str:
    """A leading label whole, or else the first word."""
    words = masked(_DATED.sub("9", text[:60], 1)).split()[:LABEL_WORDS]
    labelled = next((count for count, word in enumerate(words, 1) if word.endswith(COLONS)), 1)
    return " ".join(words[:labelled])


def label_before(page: Page, region: Region, piece: Piece) -> str:
    layer = page.layer
    last = layer.shown_before[piece.start]
    tokens = layer.shown[max(last - 2, layer.shown_before[region.start]) : last]
    if not tokens:
        return EDGE
    if any(map(str.isalnum, layer.texts[tokens[-1]])):
        tokens = tokens[-1:]
    ending = " ".join(layer.texts[token][-80:] for token in tokens).replace("：", ":")
    ending = masked(_DATED.sub("9", ending) if ending.endswith(":") else ending)
    words = _SEPARATED.sub("", ending).split()
    text = " ".join(words[-LABEL_WORDS:])
    is_short = len(words) <= LABEL_WORDS and last < len(layer.shown)
    if text.endswith(":") or (is_short and is_captioning(page, tokens[0], layer.shown[last])):
        return text.rstrip(": ") + ":"
    return text
