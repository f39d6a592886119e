"""Hidden text that an example gives. It is wanted, then, though the page shows no way to open it that we know."""

import re
from collections.abc import Iterator, Sequence

from selectolax.lexbor import LexborHTMLParser, LexborNode

from vexspider.layer import Layer
from vexspider.layer.text import fold
from vexspider.learn.abbreviations import first_words
from vexspider.learn.example import Example

STEPS = 4  # of a selector
_LASTING_NAME = re.compile(r"[A-Za-z][A-Za-z_-]*\d?")


def hidden_holders(layer: Layer, examples: Sequence[Example]) -> list[str]:
    """A selector for the like of each element that holds a text of the examples which is not shown."""
    shown = fold(layer.text)
    hidden = [text for example in examples for text in _texts(example) if text and text not in shown]
    if not hidden or layer.is_feed:
        return []
    tree = LexborHTMLParser(layer.markup)
    tree.strip_tags(["script", "style", "template"])
    holders = (_innermost(tree.body, text) for text in hidden if tree.body and text in fold(tree.body.text()))
    return list(dict.fromkeys(filter(None, map(_selector, holders))))


def _texts(example: Example) -> Iterator[str]:
    for given in example.values():
        yield from (fold(first_words(value)) for value in given.values if given.kind == "text")
        yield from (text for record in given.records for text in _texts(record))


def _innermost(node: LexborNode, text: str) -> LexborNode:
    while inner := next((child for child in node.iter() if text in fold(child.text())), None):
        node = inner
    return node


def _selector(node: LexborNode | None) -> str:
    """Up to the first element that has a class or an id. It is empty if there is none so near."""
    steps: list[str] = []
    while node and len(steps) < STEPS and _LASTING_NAME.fullmatch(tag := node.tag or ""):
        names = [f".{name}" for name in (node.attributes.get("class") or "").split() if _LASTING_NAME.fullmatch(name)]
        names += [f"#{node.id}"] if _LASTING_NAME.fullmatch(node.id or "") else []
        steps.append(tag + "".join(names[:1]))
        if names or tag == "body":
            return " > ".join(reversed(steps))
        node = node.parent
    return ""
