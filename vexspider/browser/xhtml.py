"""XHTML as the HTML that gives the same page. To an HTML parser, `<script/>` or `<title/>` would swallow the rest."""

import re
from html.entities import html5

from lxml import etree, html

_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(\w+;)")
_SUFFIXES = (".xhtml", ".xht")


def as_html(url: str, text: str, content_type: str) -> str:
    """The text itself, unless it came as XHTML and is well formed."""
    is_file = url.startswith("file:") and url.partition("#")[0].lower().endswith(_SUFFIXES)
    if not is_file and "xhtml+xml" not in content_type.lower():
        return text
    parser = etree.XMLParser(encoding="utf-8", resolve_entities="internal", no_network=True)
    try:
        root = etree.fromstring(_ENTITY.sub(_by_number, text).encode(errors="replace"), parser)
    except etree.XMLSyntaxError:
        return text
    html.xhtml_to_html(root)
    etree.cleanup_namespaces(root)
    return f"<!doctype html>{etree.tostring(root, method='html', encoding='unicode')}"


def _by_number(entity: re.Match[str]) -> str:
    """A browser knows HTML's named characters without fetching the DTD."""
    return "".join(f"&#{ord(character)};" for character in html5.get(entity[1], "")) or entity[0]
