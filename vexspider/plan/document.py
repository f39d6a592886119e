"""A response as an HTML5 tree, with the addresses and styles that a browser would find in it."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from selectolax.lexbor import LexborHTMLParser, LexborNode

from vexspider.layer.addresses import resolve

Attributes = Mapping[str, str | None]
Sheets = Callable[[str], str]
"""The text of the stylesheet at an address, as the browser got it, or "" if it got none."""

LAZY_SOURCES = ("data-src", "data-lazy-src", "data-original", "data-lazy")
LAZY_SETS = ("data-srcset", "data-lazy-srcset")
LAZY_BACKGROUNDS = ("data-bg", "data-background", "data-background-image")

_PAINT = re.compile(r"(background(?:-image|-color)?\s*:)[^;}]*")
_IMPORT = re.compile(r"""@import\s*(?:url\(\s*)?["']?([^"')\s;]+)""")
_BACKGROUND = re.compile(r"""url\(\s*["']?(.+?)["']?\s*\)""")
_DOCTYPE = re.compile(r"<!doctype[^>]*>", re.IGNORECASE)
_DOCTYPE_WITHIN = 2000  # characters


class HtmlDocument:
    def __init__(self, url: str, html: str, encoding: str = "utf-8") -> None:
        self.url = url
        self._encoding = encoding
        self.tree = LexborHTMLParser(html)
        doctype = _DOCTYPE.search(html, 0, _DOCTYPE_WITHIN)
        self._doctype = doctype[0] if doctype else ""
        self._head = self.tree.css("base[href], link[rel~=stylesheet i], style")
        assert self.tree.root
        self.root: LexborNode = self.tree.root
        base = next((node.attributes["href"] for node in self._head if node.tag == "base"), None)
        self._base = (base and resolve(url, base, "utf-8")) or url

    @property
    def language(self) -> str:
        return self.root.attributes.get("lang") or ""

    def absolute(self, address: str) -> str | None:
        return resolve(self._base, address, self._encoding)

    @cached_property
    def styling(self) -> int:
        """Equal for pages that are styled by the same rules. Backgrounds are left out, since they hide no text."""
        parts: list[object] = [self._doctype]
        for node in self._head:
            attributes = node.attributes
            if node.tag == "style":
                parts.append((_PAINT.sub(r"\1", node.text()), attributes.get("media")))
            elif node.tag == "link":
                address = self.absolute(attributes.get("href") or "")
                parts.append((address, attributes.get("media"), attributes["rel"], "disabled" in attributes))
        return hash(tuple(parts))

    def stylesheets(self, sheets: Sheets) -> Iterator[str]:
        """The text of each, imported ones included."""
        pending = [(self._base, node.text()) for node in self._head if node.tag == "style"]
        links = [(self._base, node.attributes.get("href") or "") for node in self._head if node.tag == "link"]
        seen = set()
        while pending or links:
            if links:
                if (address := resolve(*links.pop(), "utf-8")) and address not in seen:
                    seen.add(address)
                    pending.append((address, sheets(address.partition("#")[0])))
                continue
            address, text = pending.pop()
            links += [(address, imported) for imported in _IMPORT.findall(text)]
            yield text


def image_address(tag: str | None, attributes: Attributes, parent: LexborNode | None = None) -> str:
    """The address as written, chosen as `imageAddress` in browser/capture.js does."""
    if tag not in ("img", "input"):
        lazy = next(_lazy(attributes, LAZY_BACKGROUNDS), "")
        found = _BACKGROUND.search(lazy or attributes.get("style") or "")
        return found[1] if found else lazy
    first = parent.css_first("source") if parent and parent.tag == "picture" else None
    source = first.attributes if first else {}
    written = [
        *_lazy(attributes, LAZY_SOURCES),
        *(_first(holder.get(name)) for holder in (attributes, source) for name in LAZY_SETS),
        attributes.get("src"),
        *(_first(holder.get("srcset")) for holder in (attributes, source)),
    ]
    return min(filter(None, written), key=lambda address: address.startswith("data:"), default="")


def _lazy(attributes: Attributes, names: tuple[str, ...]) -> Iterator[str]:
    return (value for name in names if (value := attributes.get(name)) and ("/" in value or "." in value))


def _first(sources: str | None) -> str:
    return re.split(r",?\s+", sources.strip())[0] if sources else ""
