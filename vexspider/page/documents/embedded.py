"""The data that a page embeds. None of it is run."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import chompjs
from selectolax.lexbor import LexborHTMLParser

from vexspider.layer import Layer
from vexspider.page.documents.tree import DECODER

LONGEST_SCRIPT = 5_000_000  # characters
MOST_LITERALS = 200  # on one page
_ASSIGNED = re.compile(
    r"""(?<![\w$])([\w$]{1,80}+)(?:["']\]|\.push)?\s{0,9}[=(]\s{0,9}(JSON\.parse\(\s?)?(?=[{\["'])"""
)
_STRING = re.compile(r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'""")
_RDFA = {"typeof": "itemtype", "property": "itemprop"}

Source = dict[str, Any]


def _grouped(pairs: Iterable[tuple[str, Any]]) -> Source:
    groups = defaultdict(list)
    for name, value in pairs:
        groups[name].append(value)
    return dict(groups)


def _by_type(items: Iterable[Any]) -> Source:
    """Objects are found by their type, whatever their order on the page."""
    objects = (item for item in items if isinstance(item, dict))
    return _grouped((re.split(r"[/#:]", str(_listed(item.get("@type") or "")[0]))[-1], item) for item in objects)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _json(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return DECODER.decode(text) if len(text) <= LONGEST_SCRIPT else None


def _json_ld(layer: Layer) -> Source:
    tops = (top for script in layer.json_ld for top in _listed(_json(script)) if isinstance(top, dict))
    return _by_type(item for top in tops for item in (top, *_listed(top.get("@graph", []))))


def _microdata(layer: Layer) -> Source:
    """RDFa Lite has the same structure under other names."""
    if not re.search(r"(?i)\s(?:itemscope|typeof=)", layer.markup):
        return {}
    from extruct.utils import parse_html  # it takes over half a second to load
    from extruct.w3cmicrodata import MicrodataExtractor

    tree = parse_html(layer.markup.encode(errors="replace"), encoding="UTF-8")
    for element in tree.xpath("//*[@typeof or @property]"):
        element.attrib.update({ours: element.get(theirs) for theirs, ours in _RDFA.items() if element.get(theirs)})
        element.attrib.update({"itemscope": ""} if element.get("typeof") else {})
    for element in tree.xpath("//*[@itemprop and @content]"):
        element.tag = "meta"
    try:
        return _by_type(map(_as_json_ld, MicrodataExtractor().extract_items(tree, layer.url)))
    except (ValueError, RecursionError):  # an address that is none, or items within items without end
        return {}


def _as_json_ld(value: Any) -> Any:
    if isinstance(value, dict):
        properties = value.get("properties", {})
        return {"@type": value.get("type")} | {name: _as_json_ld(each) for name, each in properties.items()}
    return list(map(_as_json_ld, value)) if isinstance(value, list) else value


def _metas(layer: Layer) -> Source:
    return _grouped((name, content) for name, content in layer.metas)


def _scripts(layer: Layer) -> Source:
    """JSON scripts by their ids, and the literals of other scripts by the names that they are given or passed to."""
    found: list[tuple[str, Any]] = []
    code = []
    for script in LexborHTMLParser(layer.markup).css("script:not([src])"):
        kind, text = (script.attributes.get("type") or "").lower(), script.text()
        if "json" not in kind:
            code += [text] * (len(text) <= LONGEST_SCRIPT)
        elif "ld+json" not in kind:
            found.append((script.id or "json", _json(text)))
    found += islice((literal for text in code for literal in _literals(text)), MOST_LITERALS)
    return _grouped((name, value) for name, value in found if value)


def _literals(code: str) -> Iterator[tuple[str, Any]]:
    """The value is None where one starts and cannot be read."""
    position = 0
    while match := _ASSIGNED.search(code, position):
        position, value = match.end(), None
        if code[position] in "\"'" and not match[2]:
            continue
        with suppress(ValueError, RecursionError):
            if string := _STRING.match(code, position):
                value, position = _json(_javascript(f"[{string[0]}]")[0]), string.end()
            else:
                value, position = DECODER.raw_decode(code, position)
        with suppress(ValueError, RecursionError):
            value = value if position > match.end() else _javascript(code[position:])
        yield match[1], value


def _javascript(text: str) -> Any:
    return chompjs.parse_js_object(text, loader=DECODER.decode)


def _attributes(layer: Layer) -> Source:
    """JSON in attributes, and the values of hidden inputs."""
    found: list[tuple[str, Any]] = []
    for element in LexborHTMLParser(layer.markup).css("*"):
        attributes = element.attributes
        found += ((name, _json(text)) for name, text in attributes.items() if text and text[0] in "{[")
        if element.tag == "input" and attributes.get("type") == "hidden":
            found.append((f"input {attributes.get('name')}", attributes.get("value")))
    return _grouped((name, value) for name, value in found if value)


SOURCES: dict[str, Callable[[Layer], Source]] = {
    "json-ld": _json_ld,
    "script": _scripts,
    "microdata": _microdata,
    "attribute": _attributes,
    "meta": _metas,
}
"""The first step of a path in a page's data. The likelier to last come first."""
