"""The visual token layer of one page."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import orjson

from vexspider.errors import PageError
from vexspider.layer.arrays import array_of, counts_before
from vexspider.layer.checks import NEEDED_PROPERTIES, check
from vexspider.layer.geometry import Boxes, Flags, union
from vexspider.layer.headers import column_headers
from vexspider.layer.joints import joints_of

VERSION = 1

# Bits of a token's flags, as the in-page script sets them.
IMAGE, SPACE, BREAK, UNSEEN, STRUCK = 1, 2, 4, 8, 16

FARTHEST = 2**28  # pixels; sums of a few such lengths still fit the arrays


@dataclass(frozen=True, slots=True)
class Look:
    """How a piece of text is set."""

    size: float
    bold: bool
    italic: bool
    colour: str
    struck: bool


def _boxes(numbers: list[float | None]) -> Boxes:
    """A CSS transform can scale a box beyond any integer, and JSON has null for an infinite one."""
    lengths = np.fromiter(numbers, np.float64, len(numbers))
    lengths[np.isnan(lengths)] = 0
    return lengths.clip(-FARTHEST, FARTHEST).astype(np.int32).reshape(-1, 4)


class Layer:
    """The rendered elements of a page and the tokens (texts and images) in them, both in document order.

    Elements and tokens are numbers that index the lists and arrays below. Element 0 is the root. An element's
    descendants are `range(e + 1, element_end[e])` and its tokens `range(token_start[e], token_end[e])`.
    """

    def __init__(self, raw: dict[str, Any]) -> None:
        self._raw = raw
        self.url: str = raw["url"]
        self.title: str = raw["title"]
        self.language: str = raw["language"]
        self.status: int = raw["status"]
        """The HTTP status that the page came with."""
        self.scripts_pending: bool = raw["scriptsPending"]
        """The page has scripts and they were not run, so it may look different live."""
        self.asks_password: bool = raw["asksPassword"]

        self.tags: list[str] = raw["tags"]
        self.attributes: list[dict[str, str]] = raw["attributes"]
        self.parents: list[int] = raw["parents"]
        self.sibling_index: list[int] = raw["siblingIndex"]
        """Counts hidden siblings too, as `:nth-child` does, from 0."""
        self.element_end: list[int] = raw["elementEnd"]
        self.token_start: list[int] = raw["tokenStart"]
        self.token_end: list[int] = raw["tokenEnd"]
        self.element_boxes: Boxes = _boxes(raw["elementBoxes"])
        self.style_index: list[int] = raw["styleIndex"]
        self.styles: list[dict[str, str]] = [dict(zip(raw["properties"], s, strict=True)) for s in raw["styles"]]
        """The distinct computed styles."""
        self.hrefs: dict[int, str] = dict(raw["hrefs"])
        """The absolute address of each element that is a link."""

        self.texts: list[str] = raw["texts"]
        """A token's text, or an image's absolute address."""
        self.owners: list[int] = raw["owners"]
        """The element that a token lies directly in."""
        self.links: list[int] = raw["links"]
        """The link element around a token, or -1."""
        self.flags: list[int] = raw["flags"]
        self.token_boxes: Boxes = _boxes(raw["tokenBoxes"])

        self.json_ld: list[str] = raw.get("jsonLd", [])
        """The text of each JSON-LD script."""
        self.metas: list[list[str]] = raw.get("metas", [])
        """The name and content of each meta tag."""
        self.markup: str = raw.get("markup", "")
        """The page's HTML, in which data may be embedded, or the text of a feed."""
        self.is_feed: bool = bool(raw.get("feed"))
        """It is JSON or XML, and shows nothing."""
        self.was_unfolded: bool = bool(raw.get("unfolded"))
        """Something on the page has been opened."""
        self.stored_only: bool = bool(raw.get("storedOnly"))
        """It is to be read by stored rules and not searched: a plan may have left the rest of the page out."""
        self.carried_over: list[int] = raw.get("carriedOver", [])
        """The elements whose insides are as on an earlier page, and have the styles and sizes measured there."""
        self.link_header: str = raw.get("linkHeader", "")
        """Of a feed's response."""
        self.encoding: str = raw.get("encoding", "UTF-8")
        """What the queries of its addresses are written in, by the name that a browser gives it."""
        self.missing_stylesheets: list[str] = raw.get("missingStylesheets", [])
        """Those that did not arrive, so that the page may not look as it should."""

    def lacking(self, stylesheets: Collection[str]) -> Self:
        """The layer, with these as its missing stylesheets."""
        return type(self)(self._raw | {"missingStylesheets": sorted(stylesheets)}) if stylesheets else self

    @classmethod
    def of_feed(cls, url: str, text: str, status: int = 200, link_header: str = "") -> Self:
        """It has one element and no tokens."""
        style = dict.fromkeys(NEEDED_PROPERTIES, "")
        root = {"tags": ["html"], "attributes": [{}], "parents": [-1], "elementEnd": [1], "elementBoxes": [0] * 4}
        return cls(
            {"version": VERSION, "url": url, "title": "", "language": "", "status": status, **root}
            | {"feed": True, "markup": text, "linkHeader": link_header, "scriptsPending": False, "asksPassword": False}
            | {"properties": list(style), "styles": [list(style.values())]}
            | {key: [0] for key in ("siblingIndex", "tokenStart", "tokenEnd", "styleIndex")}
            | {key: [] for key in ("hrefs", "texts", "owners", "links", "flags", "tokenBoxes")}
        )

    @classmethod
    def from_json(cls, text: str | bytes, **parts: object) -> Self:
        """`parts` are those that the in-page script has left out."""
        try:
            raw = parts | orjson.loads(text)
            if raw["version"] != VERSION:
                raise PageError(f"the layer has version {raw['version']}, and this release reads version {VERSION}")
            check(raw)
            return cls(raw)
        except (ValueError, KeyError, TypeError) as error:
            raise PageError(f"not a token layer: {error!r}") from error

    def to_json(self) -> str:
        return orjson.dumps(self._raw).decode()

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls.from_json(path.read_bytes())

    def save(self, path: Path) -> None:
        path.write_text(self.to_json(), encoding="utf-8")

    # Tokens

    def is_image(self, token: int) -> bool:
        return bool(self.flags[token] & IMAGE)

    def is_shown_text(self, token: int) -> bool:
        """Neither an image nor text for screen readers only."""
        return not self.flags[token] & (IMAGE | UNSEEN)

    def follows_space(self, token: int) -> bool:
        return bool(self.flags[token] & SPACE)

    def starts_line(self, token: int) -> bool:
        """A block boundary or a `<br>` comes before the token."""
        return bool(self.flags[token] & BREAK)

    def look(self, token: int) -> Look:
        return self._looks[self.style_index[self.owners[token]]][bool(self.flags[token] & STRUCK)]

    @cached_property
    def _looks(self) -> list[list[Look]]:
        return [
            [
                Look(
                    size=round(float(style["fontSize"].removesuffix("px") or 0), 1),
                    bold=float(style["fontWeight"] or 0) >= 600,
                    italic=style["fontStyle"] != "normal",
                    colour=style["color"],
                    struck=struck,
                )
                for struck in (False, True)
            ]
            for style in self.styles
        ]

    def flagged(self, flags: int) -> Flags:
        """Whether each token has any of these."""
        return np.asarray(array_of(self.flags) & flags != 0)

    @cached_property
    def shown(self) -> list[int]:
        """The tokens that are visible text."""
        return np.flatnonzero(~self.flagged(IMAGE | UNSEEN)).tolist()

    @cached_property
    def shown_before(self) -> list[int]:
        """How many of `shown` come before each token, and before the end."""
        counts: list[int] = counts_before(~self.flagged(IMAGE | UNSEEN)).tolist()
        return counts

    def shown_in(self, start: int, end: int) -> list[int]:
        return self.shown[self.shown_before[start] : self.shown_before[end]]

    # Text

    @cached_property
    def joints(self) -> dict[int, str]:
        """What a reader puts before each visible text."""
        return joints_of(self, self.flagged(SPACE), self.flagged(BREAK))

    @cached_property
    def _reading(self) -> tuple[str, list[int], list[int]]:
        parts = [""] * (2 * len(self.texts))
        for token, joint in self.joints.items():
            parts[2 * token], parts[2 * token + 1] = joint, self.texts[token]
        ends = array_of(list(map(len, parts))).cumsum()
        return "".join(parts), ends[::2].tolist(), ends[1::2].tolist()

    @property
    def text(self) -> str:
        """All visible text of the page, on one line."""
        return self._reading[0]

    @property
    def text_start(self) -> list[int]:
        """Where each token starts in `text`. Images and unseen text take no room there."""
        return self._reading[1]

    @property
    def text_end(self) -> list[int]:
        return self._reading[2]

    def text_of(self, start: int, end: int) -> str:
        """The visible text of a range of tokens, or its screen-reader text if it has no other."""
        first, last = self.shown_before[start], self.shown_before[end] - 1
        if first <= last:
            text, starts, ends = self._reading
            return text[starts[self.shown[first]] : ends[self.shown[last]]]
        return " ".join(self.texts[token] for token in range(start, end) if not self.is_image(token))

    def box_of(self, start: int, end: int) -> Boxes:
        """The box around the visible text of a non-empty range of tokens, or around all of them if there is none."""
        return union(self.token_boxes[self.shown_in(start, end) or slice(start, end)])

    # Elements

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.tags]
        for element, parent in enumerate(self.parents[1:], 1):
            children[parent].append(element)
        return children

    @cached_property
    def classes(self) -> list[tuple[str, ...]]:
        return [tuple(attributes.get("class", "").split()) for attributes in self.attributes]

    def style(self, element: int) -> dict[str, str]:
        return self.styles[self.style_index[element]]

    def contains(self, ancestor: int, element: int) -> bool:
        """An element contains itself."""
        return ancestor <= element < self.element_end[ancestor]

    def ancestors(self, element: int) -> list[int]:
        """The element and all above it, innermost first."""
        chain = []
        while element >= 0:
            chain.append(element)
            element = self.parents[element]
        return chain

    def element_text(self, element: int) -> str:
        return self.text_of(self.token_start[element], self.token_end[element])

    def header(self, element: int) -> str:
        """The heading of the table column that an element lies in, or ""."""
        return self._headers[0][element]

    def is_heading_row(self, element: int) -> bool:
        """True for a row that serves its table and holds no record: its column headings, its pager or its foot."""
        return element in self._headers[1]

    @cached_property
    def _headers(self) -> tuple[list[str], set[int]]:
        return column_headers(self)
