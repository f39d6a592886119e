"""Paths in a tree of data. docs/wrapper-format.md lists their steps."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

DEEPEST = 100  # levels of mappings and lists
MEMBERS, VALUES, PARENT, KEY = "[]", "*", "..", "(key)"
TEXT = "#text"
"""The key for the text of an XML element that has attributes too."""
DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)
"""Numbers are kept as they are spelled."""

_PICK = re.compile(r"\[(?:(\d{1,9})|([^=]+)=(.*))\]", re.DOTALL)


class Node(NamedTuple):
    value: Any
    parent: "Node | None" = None
    key: str | int = ""

    def children(self) -> list["Node"]:
        members = self.value.items() if isinstance(self.value, dict) else enumerate(_as_list(self.value, ()))
        return [self.child(key, value) for key, value in members]

    def child(self, key: str | int, value: Any) -> "Node":
        """Some servers put JSON into a text of their JSON."""
        if isinstance(value, str) and value.startswith(('{"', "[{")):
            with suppress(ValueError, RecursionError):
                value = DECODER.decode(value)
        return Node(value, self, key)

    def members(self) -> list["Node"]:
        """A list of one is often written as its member."""
        return self.children() if isinstance(self.value, list) else [] if self.value is None else [self]

    @property
    def text(self) -> str:
        """As it is written, or "" for a mapping, a list or null."""
        value = self.value.get(TEXT) if isinstance(self.value, dict) else self.value
        text = value if isinstance(value, str) else str(value).lower() if isinstance(value, bool) else ""
        return text if text.isascii() else text.encode(errors="replace").decode()  # JSON can escape half a character


def _as_list(value: Any, otherwise: Sequence[Any]) -> Sequence[Any]:
    return value if isinstance(value, list) else otherwise


def step_for(key: str) -> str:
    """The step to this key, escaped if it would mean something else."""
    return f"\\{key}" if key in (VALUES, PARENT, KEY) or key.startswith(("[", "\\")) else key


def select(nodes: Iterable[Node], path: Sequence[str]) -> list[Node]:
    """The nodes at the end of the path, null ones too."""
    for step in path:
        nodes = [found for node in nodes for found in _follow(node, step)]
    return list(nodes)


def _follow(node: Node, step: str) -> Sequence[Node]:
    if step == MEMBERS:
        return node.members()
    if step == VALUES:
        return node.children()
    if step == PARENT:
        return [node.parent] if node.parent else []
    if step == KEY:
        return [Node(str(node.key), node)]
    if pick := _PICK.fullmatch(step):
        if pick[1]:
            return node.members()[int(pick[1]) : int(pick[1]) + 1]
        return [each for each in node.members() if isinstance(each.value, dict) and each.value.get(pick[2]) == pick[3]]
    key = step.removeprefix("\\")
    return [
        each.child(key, each.value[key])
        for each in node.members()
        if isinstance(each.value, dict) and key in each.value
    ]


def walk(node: Node, depth: int = 0) -> Iterator[Node]:
    """The node and all below it, as far as `DEEPEST`, in the order of the document."""
    pending = [(node, depth)]
    while pending:
        node, depth = pending.pop()
        yield node
        if depth < DEEPEST:
            pending += ((child, depth + 1) for child in reversed(node.children()) if child.key != TEXT)


def depth_of(value: Any) -> int:
    depth, level = 0, [value]
    while level := [each for each in level if isinstance(each, dict | list)]:
        depth += 1
        level = [member for each in level for member in (each.values() if isinstance(each, dict) else each)]
    return depth


def spelled(path: Sequence[str]) -> str:
    """For people: `items[].offers.price`."""
    return "".join(step if step.startswith("[") else f".{step}" for step in path).removeprefix(".") or "the top"
