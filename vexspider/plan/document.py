"""A response as an HTML5 tree, with the addresses and styles that a browser would find in it."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from vexspider.layer.addresses import resolve
from vexspider.layer.markup import IMAGE_FILE, LAZY_BACKGROUNDS, LAZY_SETS, LAZY_SOURCES, LONGEST_ATTRIBUTE, SKIPPED
from vexspider.page.labels import LONGEST, label_key
from vexspider.page.model import NAMING_ATTRIBUTES

Attributes = Mapping[str, str | None]
Sheets = Callable[[str], str]
"""The text of the stylesheet at an address, as the browser got it, or "" if it got none."""

TEXT = "-text"
PASSED = frozenset([*SKIPPED, "-comment", None])
"""The tags of the nodes that are in no layer."""

_IMAGE_FILE = re.compile(IMAGE_FILE, re.IGNORECASE)
_PAINTING = frozenset(["style", *LAZY_BACKGROUNDS])
_PAINT = re.compile(r"(background(?:-image|-color)?\s*:)[^;}]*")
_IMPORT = re.compile(r"""@import\s*(?:url\(\s*)?["']?([^"')\s;]+)""")
_BACKGROUND = re.compile(r"""url\(\s*["']?(.+?)["']?\s*\)""")
# Chromium departs from the URL standard over some of these.
_ODD_IN_ADDRESS = re.compile(r"[^\w./?=&#:,;+@!$*()~-]|%(?![\dA-Fa-f]{2})|%2[eE]")
_DOCTYPE = re.compile(r"<!doctype[^>]*>", re.IGNORECASE)
_DOCTYPE_WITHIN = 2000  # characters


class HtmlDocument:
    def __init__(self, url: str, html: str, encoding: str = "utf-8") -> None:
        self.url = url
        self.html = html
        self.encoding = encoding
        self._matching: dict[str, set[int] | None] = {}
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

    @property
    def title(self) -> str:
        return " ".join(node.text().split()) if (node := self.tree.css_first("title:not(svg *)")) else ""

    @property
    def asks_password(self) -> bool:
        return bool(self.tree.css_first("input[type=password i]"))

    @property
    def json_ld(self) -> list[str]:
        return [script.text() for script in self.tree.css('script[type="application/ld+json" i]')]

    @property
    def metas(self) -> list[list[str]]:
        tags = (meta.attributes for meta in self.tree.css("meta[content]"))
        pairs = ((own.get("itemprop") or own.get("property") or own.get("name"), own["content"] or "") for own in tags)
        return [[name, content] for name, content in pairs if name and len(content) <= LONGEST_ATTRIBUTE]

    @cached_property
    def labels(self) -> Counter[str]:
        """Shown or not."""
        return count_labels((self.tree.body or self.root).text(separator="\0", strip=True).split("\0"))

    def count_named(self, name: str) -> int:
        """How many elements have it as a class, an id or the like, shown or not."""
        selector = ", ".join(f'[{key}~="{name}"]' for key in ("class", "id", *NAMING_ATTRIBUTES))
        return len({node.mem_id for node in self.tree.css(selector)}) if re.fullmatch(r"[\w-]+", name) else 0

    def matches(self, node: LexborNode, selector: str) -> bool | None:
        """None if the parser does not know the selector."""
        if selector not in self._matching:
            try:
                self._matching[selector] = {each.mem_id for each in self.tree.css(selector)}
            except SelectolaxError:
                self._matching[selector] = None
        return None if (found := self._matching[selector]) is None else node.mem_id in found

    def absolute(self, address: str) -> str | None:
        return resolve(self._base, address, self.encoding)

    @cached_property
    def styling(self) -> str:
        """Equal for pages that are styled by the same rules."""
        parts: list[object] = [self._doctype]
        for node in self._head:
            attributes = node.attributes
            if node.tag == "style":
                parts.append((without_paint(node.text()), attributes.get("media")))
            elif node.tag == "link":
                address = self.absolute(attributes.get("href") or "")
                parts.append((address, attributes.get("media"), attributes["rel"], "disabled" in attributes))
        return digest(repr(parts))

    def stylesheets(self, sheets: Sheets) -> Iterator[tuple[str, str]]:
        """The address and the text of each, imported ones included. One within the page has no address."""
        pending = [("", node.text()) for node in self._head if node.tag == "style"]
        links = [(self._base, node.attributes.get("href") or "") for node in self._head if node.tag == "link"]
        seen = set()
        while pending or links:
            if links:
                base, written = links.pop()
                address = written.strip() and (resolve(base, written, "utf-8") or "").partition("#")[0]
                if address and address not in seen:
                    seen.add(address)
                    pending.append((address, sheets(address)))
                continue
            address, text = pending.pop()
            links += [(address or self._base, imported) for imported in _IMPORT.findall(text)]
            yield address, text


def count_labels(texts: Iterable[str]) -> Counter[str]:
    """The keys of the short texts, and of what stands before a colon in the others."""
    return Counter(label_key(head) for text in texts if len(head := text.partition(":")[0]) <= 2 * LONGEST)


def without_paint(stylesheet: str) -> str:
    """Backgrounds hide no text, and may differ from page to page."""
    return _PAINT.sub(r"\1", stylesheet)


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=12).hexdigest()


def odd_characters(address: str) -> list[str]:
    """Each must have been seen to give the same address as in a render."""
    return _ODD_IN_ADDRESS.findall(address)


def image_address(tag: str | None, attributes: Attributes, node: LexborNode | None = None) -> str:
    """The address as written, chosen as `imageAddress` in browser/capture.js does."""
    if tag != "img" and (tag != "input" or (attributes.get("type") or "").lower() != "image"):
        if _PAINTING.isdisjoint(attributes):
            return ""
        lazy = next(_lazy(attributes, LAZY_BACKGROUNDS), "")
        found = _BACKGROUND.search(lazy or attributes.get("style") or "")
        return found[1] if found else lazy
    parent = node.parent if node else None
    first = parent.css_first("source") if parent and parent.tag == "picture" else None
    source = first.attributes if first else {}
    written = [
        *_lazy(attributes, LAZY_SOURCES),
        *(_first(holder.get(name)) for holder in (attributes, source) for name in LAZY_SETS),
        attributes.get("src"),
        *(_first(holder.get("srcset")) for holder in (attributes, source)),
    ]
    files = (own for own in attributes.values() if own and len(own) <= LONGEST_ATTRIBUTE and _IMAGE_FILE.match(own))
    real = (address for address in chain(written, files) if address and not address.startswith("data:"))
    return next(chain(real, filter(None, written)), "")


def _lazy(attributes: Attributes, names: tuple[str, ...]) -> Iterator[str]:
    return (value for name in names if (value := attributes.get(name)) and ("/" in value or "." in value))


def _first(sources: str | None) -> str:
    return re.split(r",?\s+", sources.strip())[0] if sources else ""
