"""A JSON, RSS or Atom response as a tree."""

import json
import re
from collections import defaultdict
from typing import Any

from lxml import etree

from vexspider.errors import RefusedError
from vexspider.page.documents.tree import DECODER, DEEPEST, TEXT, depth_of

ALWAYS_LISTS = ("item", "entry")  # a feed with one entry is still a list
_PROLOG = re.compile(r"(?:\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE(?:[^>\[]|\[.*?\])*+>)*+", re.DOTALL | re.IGNORECASE)
_FEED_ROOT = re.compile(r"<(?:\w+:)?(?:rss|feed|RDF)[\s>]")
_PAGE_ROOT = re.compile(r"(?!<)|<(?:\w+:)?(?:html|head|body|title|meta|div|table|h\d|p|svg)[\s>]", re.IGNORECASE)
_JSON_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:[\[\]{"\d-]|null))')
_ENTITY = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)", re.DOTALL)
_CONTROL_CHARACTER = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f]")


class MalformedFeedError(ValueError):
    pass


def _content(text: str) -> str:
    """What follows an XML declaration, comments and a document type."""
    prolog = _PROLOG.match(text)
    return text[prolog.end() if prolog else 0 :]


def is_feed(text: str) -> bool:
    """By how it starts, since servers give feeds any content type."""
    content = _content(text)
    is_other_xml = text[:100].lstrip().startswith("<?xml") and not _PAGE_ROOT.match(content)
    return bool(_JSON_START.match(text) or _FEED_ROOT.match(content) or is_other_xml)


def is_xml(text: str) -> bool:
    return not _JSON_START.match(text)


def tree_of(text: str) -> Any:
    if not is_feed(text):
        raise MalformedFeedError("it is neither JSON, RSS nor Atom")
    try:
        tree = _from_xml(text) if is_xml(text) else DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise MalformedFeedError(f"its JSON is malformed at line {error.lineno}, column {error.colno}") from error
    except RecursionError:
        tree = None
    if tree is None or depth_of(tree) > DEEPEST:
        raise RefusedError(f"its data is nested more than {DEEPEST} deep")
    return tree


def _from_xml(text: str) -> dict[str, Any] | None:
    """The document type is left out and references to entities become text, so none can be expanded."""
    content = _ENTITY.sub(lambda match: match[1] or "&amp;", _CONTROL_CHARACTER.sub("", _content(text)))
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        if "depth" in str(error.msg):
            return None
        raise MalformedFeedError(f"its XML is malformed: {str(error.msg).partition(', line')[0]}") from error
    return {_name(root): _value(root)}


def _name(element: Any) -> str:
    name = etree.QName(element).localname
    return f"{element.prefix}:{name}" if element.prefix else str(name)


def _value(element: Any) -> Any:
    """An element with no attributes or children is its text. Attributes have keys that start with `@`."""
    value: dict[str, Any] = {f"@{etree.QName(name).localname}": text for name, text in element.attrib.items()}
    text = (element.text or "").strip()
    if len(element) and (text or element.get("type") == "xhtml"):  # markup that is a part of the value
        text = (element.text or "") + "".join(etree.tostring(child, encoding="unicode") for child in element)
    else:
        children = defaultdict(list)
        for child in element:
            children[_name(child)].append(_value(child))
        value |= {name: own if len(own) > 1 or name in ALWAYS_LISTS else own[0] for name, own in children.items()}
    return value | ({TEXT: text} if text else {}) if value else text
