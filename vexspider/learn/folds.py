"""Which of a page's hidden text a wrapper needs."""

import re
from collections.abc import Iterator, Sequence

from selectolax.lexbor import LexborHTMLParser, LexborNode

from vexspider.extract.records import Record
from vexspider.layer import Layer
from vexspider.layer.text import fold
from vexspider.learn.abbreviations import first_words
from vexspider.learn.example import Example
from vexspider.wrapper.model import Wrapper

PROSE = 80  # characters that a field's longer values reach, from which a site may cut one short
STEPS = 4  # of a selector
_LASTING_NAME = re.compile(r"[A-Za-z][A-Za-z_-]*\d?")


def hidden_holders(layer: Layer, examples: Sequence[Example]) -> list[str]:
    """A selector for the like of each element that holds a text of the examples which is not shown.

    It is wanted, then, though the page shows no way to open it that we know.
    """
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


def needs_unfolding(wrapper: Wrapper, opened: Sequence[Record], closed: Sequence[Record]) -> bool:
    """From what is read on the taught page with its folds open, and with them closed.

    Opening them also brings out other tabs and panels, which a redesign may be mistaken for. So they stay closed unless
    they have more of the same records, or a later page may well fold a part of one: a long text, or a list.
    """
    if opened != closed:
        return all(any(_continues(record, short) for record in opened) for short in closed)
    profiles = (profile for name in wrapper.fields for profile in wrapper.profiles_of(name))
    is_long = any(profile.length[0] * profile.length[1] >= PROSE for profile in profiles)
    return is_long or any(spec.many or spec.is_long or spec.is_nested for spec in wrapper.fields.values())


def _continues(whole: object, part: object) -> bool:
    """True if the one has all that the other has. A teaser ends in an ellipsis or in the words of its control."""
    if isinstance(whole, dict) and isinstance(part, dict):
        return all(_continues(whole.get(name), value) for name, value in part.items())
    if isinstance(whole, list) and isinstance(part, list):
        return all(any(_continues(own, member) for own in whole) for member in part)
    if isinstance(whole, str) and isinstance(part, str):
        return fold(whole).startswith(fold(part)[: len(fold(part)) // 2 + 1])
    return part is None or whole == part
