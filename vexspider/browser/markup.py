"""Refusing oversized HTML before a tree is built of it, which takes time by the square of its depth."""

from lxml.etree import HTMLParser

from vexspider.limits import Limits

# A page below both is cheap to parse whatever its shape, and is measured in the browser.
MANY_TAGS = 20_000
MANY_UNCLOSED = 3_000
CHUNK = 2**16  # characters; the parser goes on to the end of one after a refusal
_HOLDERS = ("table", "ul", "ol", "dl", "select")
_ITEMS = ("tr", "td", "th", "li", "dt", "dd", "option")
_NEED_NO_END = ("a", "p", "wbr", "source", "track", "embed")


def check_markup(url: str, html: str, limits: Limits) -> None:
    limits.check("page_bytes", len(html), url)
    tags, ends = html.count("<"), html.count("</")
    if tags > min(MANY_TAGS, limits.elements) or tags - 2 * ends > MANY_UNCLOSED:
        parser = HTMLParser(target=_Counter(url, limits), huge_tree=True)
        for start in range(0, len(html), CHUNK):
            parser.feed(html[start : start + CHUNK])


class _Counter:
    """It errs on the shallow side. This parser nests cells and items in one another where a browser ends the first."""

    def __init__(self, url: str, limits: Limits) -> None:
        self._url = url
        self._limits = limits
        self._elements = 0
        self._open = [(0, 0)]
        """For each open element, its depth and that of the nearest table or list."""

    def start(self, tag: str, attributes: object) -> None:
        depth, holder = self._open[-1]
        depth = holder + 1 if tag in _ITEMS else depth + (tag not in _NEED_NO_END)
        self._open.append((depth, depth if tag in _HOLDERS else holder))
        self._elements += 1
        self._limits.check("elements", self._elements, self._url)
        self._limits.check("nesting", depth, self._url)

    def end(self, tag: str) -> None:
        self._open.pop()

    def close(self) -> None:
        pass
