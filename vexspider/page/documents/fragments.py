"""HTML within a value: as text, as cleaned HTML, and its addresses."""

import re

import nh3
from selectolax.lexbor import LexborHTMLParser

LINES = frozenset(["br", "li", "tr", "dt", "dd"])
PARAGRAPHS = frozenset(
    ["p", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "pre", "ul", "ol", "dl", "table", "figure", "figcaption"]
)
KEPT = (
    LINES | PARAGRAPHS | frozenset(["a", "img", "b", "strong", "i", "em", "u", "s", "sub", "sup", "code", "td", "th"])
)
"""The tags of cleaned HTML."""
_ATTRIBUTES = {"a": {"href"}, "img": {"src", "alt"}, "td": {"colspan", "rowspan"}, "th": {"colspan", "rowspan"}}
_MARKUP = re.compile(r"</[a-z]+\d?>|<(?:br|hr|p|img|li)\b[^<>]*>|&(?:[a-z]{2,8}\d{0,2}|#\d{2,6}|#x[\da-f]{2,5});", re.I)
_LINE, _PARAGRAPH = "\ufdd0", "\ufdd1"  # Unicode sets these aside for a program's own use


def paragraphs_of(html: str) -> str:
    """Its text, with an empty line between paragraphs, and each item of a list or row of a table on a line."""
    if not _MARKUP.search(html):
        marked = re.sub(r"\r\n?|\n", _LINE, html)
    else:
        tree = LexborHTMLParser(html)
        tree.strip_tags(["script", "style", "template"])
        for element in tree.css(",".join([*PARAGRAPHS, *LINES, "div", "td", "th"])):
            mark = _LINE if element.tag in LINES else " " if element.tag in ("td", "th") else _PARAGRAPH
            element.insert_before(mark)
            element.insert_after(mark if mark == _PARAGRAPH else "")
        marked = tree.text()
    marked = re.sub(rf" ?([{_LINE}{_PARAGRAPH}]) ?", r"\1", " ".join(marked.split())).strip(_LINE + _PARAGRAPH)
    return re.sub(rf"[{_LINE}{_PARAGRAPH}]+", lambda marks: "\n" if marks[0] == _LINE else "\n\n", marked)


def line_of(html: str) -> str:
    """Its text on one line."""
    return " ".join((paragraphs_of(html) if _MARKUP.search(html) else html).split())


def cleaned(html: str, url: str) -> str:
    """Nothing is left that runs or styles, and addresses are absolute."""
    if not _MARKUP.search(html):
        html = "".join(f"<p>{nh3.clean_text(text)}</p>" for text in paragraphs_of(html).split("\n\n"))
    return nh3.clean(
        html,
        set(KEPT),
        attributes=_ATTRIBUTES,
        url_schemes={"http", "https", "mailto", "tel"},
        url_relative=("rewrite_with_base", url),
        link_rel=None,
    )


def addresses_in(html: str, attribute: str) -> list[str]:
    elements = LexborHTMLParser(html).css(f"[{attribute}]") if attribute in html else []
    return [address for element in elements if (address := element.attributes[attribute])]
