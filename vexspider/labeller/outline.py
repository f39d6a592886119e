"""A feed, or what a page holds and does not show, as lines that can be pointed at."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

from vexspider.layer.text import fold
from vexspider.page.documents.fragments import line_of
from vexspider.page.documents.tree import DEEPEST, TEXT, Node
from vexspider.page.model import Page

MOST_LINES = 10_000
MOST_MEMBERS = 50  # of a list; any of them teaches them all
MOST_HIDDEN = 200  # texts
HIDDEN = "hidden text"

Keys = tuple[str | int, ...]
"""The way from the top of a document to one of its nodes."""


class Line(NamedTuple):
    depth: int
    label: str
    value: str = ""
    keys: Keys | None = None
    """None for a text that the page's markup hides, and for a remark."""


class Outline:
    def __init__(self, page: Page) -> None:
        self.top = page.document()
        self.lines = list(islice(_lines(self.top, ()), MOST_LINES))
        if len(self.lines) == MOST_LINES:
            self.lines.append(Line(0, "… the rest is not listed"))
        if hidden := [] if page.layer.is_feed else list(islice(_hidden_texts(page), MOST_HIDDEN)):
            self.lines += [Line(0, HIDDEN), *(Line(1, "", text) for text in hidden)]

    def node(self, keys: Keys) -> Node | None:
        node = self.top
        for key in keys:
            is_member = isinstance(node.value, list) and isinstance(key, int) and key < len(node.value)
            if not is_member and not (isinstance(node.value, dict) and key in node.value):
                return None
            node = node.child(key, node.value[key])
        return node


def keys_of(node: Node) -> Keys:
    return (*keys_of(node.parent), node.key) if node.parent else ()


def _lines(parent: Node, keys: Keys, depth: int = 0) -> Iterator[Line]:
    children = [child for child in parent.children() if child.key != TEXT] if len(keys) < DEEPEST else []
    left_out = len(children) - MOST_MEMBERS if isinstance(parent.value, list) else 0
    for node in children[:MOST_MEMBERS] if left_out > 0 else children:
        own, label = (*keys, node.key), f"[{node.key + 1}]" if isinstance(node.key, int) else node.key
        while isinstance(node.value, list) and len(node.value) == 1:  # a list of one needs no line of its own
            node, own = node.children()[0], (*own, 0)
        inner = _lines(node, own, depth + 1)
        first, text = next(inner, None), line_of(node.text)
        if text or first:
            yield Line(depth, label, text, own)
            yield from [first] if first else ()
            yield from inner
    if left_out > 0:
        yield Line(depth, f"… and {left_out} more")


def _hidden_texts(page: Page) -> Iterator[str]:
    tree, shown = LexborHTMLParser(page.layer.markup), fold(" ".join(page.layer.texts))
    tree.strip_tags(["script", "style", "template", "noscript", "select", "textarea", "svg"])
    known = set(page.layer.texts)
    for node in tree.body.traverse(include_text=True) if tree.body else ():
        text = " ".join((node.text_content or "").split()) if node.is_text_node else ""
        if text not in known and any(map(str.isalnum, text)) and fold(text) not in shown:
            known.add(text)
            yield text
