"""Where in a tree of data an example's values are, and the paths that lead there."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote

from vexspider.extract.cut.spans import Text, same_value
from vexspider.extract.cut.taught import Taught
from vexspider.extract.data.rules import formatted
from vexspider.layer.addresses import resolve
from vexspider.layer.text import fold, fold_with_offsets
from vexspider.learn.example import Given
from vexspider.learn.places import address_tail, spans_of, splits_word
from vexspider.page.documents.fragments import addresses_in, line_of
from vexspider.page.documents.tree import MEMBERS, TEXT, VALUES, Node, step_for, walk
from vexspider.page.values import KINDS
from vexspider.wrapper.data import NUMBER_FORMATS, DataField

# What it costs to take a leaf for the one that was meant, on the scale of one step out of the record.
PART, REWRITTEN = 1.5, 2.0
SIBLINGS = 50  # values of a mapping that show whether they are alike
MOST_MATCHES = 2000  # of one value
NAME_KEYS = ("name", "key", "label", "type", "property", "@name", "@rel", "@type")
VALUE_KEYS = ("value", "values", "text", "content", "href", "@href", "@value", TEXT)
"""A list of objects with one key of each sort is a mapping, whatever the order of its members."""


class Leaf(NamedTuple):
    chain: tuple[Node, ...]
    """From the top down to it."""
    text: str
    folded: str


class Match(NamedTuple):
    leaf: Leaf
    cost: float
    rule: DataField
    """With no path or cut yet."""
    taught: Taught


def leaves_of(top: Node) -> list[Leaf]:
    leaves = []
    for node in (node for node in walk(top) if node.text):
        chain = [node]
        while chain[-1] is not top and (parent := chain[-1].parent):
            chain.append(parent)
        leaves.append(Leaf(tuple(reversed(chain)), text := line_of(node.text), fold(text)))
    return leaves


def matches_of(leaves: Sequence[Leaf], given: Given, value: str, url: str) -> list[Match]:
    """The cheapest first."""
    found = _texts(leaves, value) if given.kind == "text" else _addresses(leaves, value, url)
    return sorted(found, key=lambda match: match.cost)[:MOST_MATCHES]


def _whole(leaf: Leaf, text: str, cost: float = 0.0, **rule: object) -> Match:
    return Match(leaf, cost, DataField().model_copy(update=rule), Taught(Text(text), (0, len(text))))


def _texts(leaves: Sequence[Leaf], value: str) -> Iterator[Match]:
    wanted, amount = fold(value), KINDS["price"].fullmatch(value) and KINDS["number"].search(value)
    for leaf in leaves:
        if wanted == leaf.folded or (abs(len(wanted) - len(leaf.folded)) <= 2 and same_value(leaf.text, value)):
            yield _whole(leaf, leaf.text)
        elif wanted in leaf.folded:
            spans = spans_of(wanted, *fold_with_offsets(leaf.text))
            if span := next((s for s in spans if not any(splits_word(leaf.text, edge) for edge in s)), None):
                cost = PART + 1 - len(wanted) / len(leaf.folded)
                yield Match(leaf, cost, DataField(), Taught(Text(leaf.text), span))
        elif amount and leaf.text[:1].isdigit():
            formats = NUMBER_FORMATS[::-1] if re.search(r"\.\d\d$|,", amount[0]) else NUMBER_FORMATS[:1]
            if (own := next((f for f in formats if formatted(leaf.text, f) == amount[0]), None)) is not None:
                around = value[: amount.start()], value[amount.end() :]
                yield _whole(leaf, leaf.text, REWRITTEN, number=own, around=around)


def _addresses(leaves: Sequence[Leaf], value: str, url: str) -> Iterator[Match]:
    """An address may be written in full, be a link in HTML, or be made of an identifier."""
    tail, whole = address_tail(value), resolve(url, value, "utf-8") or value

    def is_it(written: str) -> bool:
        address = unquote(resolve(url, written, "utf-8") or "")
        return address == unquote(whole) or (len(tail) > 1 and "//" not in value and address.endswith(tail))

    for leaf in leaves:
        written = leaf.chain[-1].text
        if "<" in written:
            for attribute in ("href", "src"):
                for nth, address in enumerate(addresses_in(written, attribute)):
                    yield from [_whole(leaf, address, 0.5, address=(attribute, nth))] * is_it(address)
        elif leaf.text and is_it(leaf.text):
            yield _whole(leaf, leaf.text)
        elif len(leaf.text) > 0 and (
            part := re.search(rf"(?<=[/=_-]){re.escape(leaf.text)}(?![^\W_])", tail) if leaf.text in tail else None
        ):
            start = unquote(whole).rfind(part[0], 0, len(unquote(whole)) - len(tail) + part.end())
            around = unquote(whole)[:start], unquote(whole)[start + len(part[0]) :]
            yield _whole(leaf, leaf.text, REWRITTEN + 1 / len(leaf.text), around=around)


def is_repeated(node: Node) -> bool:
    """True for a member of a list, or of a mapping that is one by its identifiers."""
    if not node.parent or not isinstance(node.value, dict | list):
        return False
    if isinstance(node.key, int):
        return True
    siblings = list(islice(node.parent.value.values(), SIBLINGS))
    alike = sum(
        isinstance(own, dict) and isinstance(node.value, dict) and own.keys() == node.value.keys() for own in siblings
    )
    return (alike > 1 and bool(re.search(r"\d", node.key))) or alike == len(siblings) > 3


def records_path(chain: Sequence[Node]) -> list[str]:
    """The path to all that are like the last of the chain. The first is where it starts."""
    return [
        MEMBERS if isinstance(node.key, int) else VALUES if is_repeated(node) else step_for(node.key)
        for node in chain[1:]
    ]


def field_path(chain: Sequence[Node], *, many: bool) -> tuple[list[str], int]:
    """The path to the last of the chain, or to its like too; and how often it counts its way into a list."""
    path, counted = [], 0
    for place, node in enumerate(chain[1:], 1):
        if isinstance(node.key, str):
            path.append(step_for(node.key))
        elif named := _named_member(chain[place:]):
            path.append(named)
        elif many and place > 1:
            path.append(MEMBERS)
        else:
            path.append(f"[{node.key}]")
            counted += isinstance(node.value, dict | list) and len(chain[place - 1].value) > 1
    return path, counted


def _named_member(chain: Sequence[Node]) -> str | None:
    member = chain[0].value
    if not isinstance(member, dict) or (len(chain) > 1 and chain[1].key not in VALUE_KEYS):
        return None
    key = next((key for key in NAME_KEYS if isinstance(member.get(key), str)), None)
    return key and f"[{key}={member[key]}]"
