"""Records whose values know where on the page they are, however deep they are nested."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from vexspider.extract.records import Values
from vexspider.extract.table import Cell
from vexspider.page.documents.fragments import cleaned, paragraphs_of
from vexspider.page.long_text import html_of
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.wrapper.model import FieldSpec


class InnerRecord(NamedTuple):
    fields: "Tree"
    piece: Piece


Member = Cell | InnerRecord
Tree = dict[str, Sequence[Member]]


def values_of(page: Page, tree: Tree, specs: Mapping[str, FieldSpec]) -> Values:
    return {name: [_value(page, member, specs[name]) for member in members] for name, members in tree.items()}


def _value(page: Page, member: Member, spec: FieldSpec) -> str | Values:
    if isinstance(member, InnerRecord):
        return values_of(page, member.fields, spec.inner_fields)
    if not spec.is_long:
        return member.value
    layer, piece, html = page.layer, member.piece, member.value
    shown = layer.shown_in(piece.start, piece.end)
    if shown and (offset := layer.text_of(piece.start, piece.end).find(member.value)) >= 0:
        start = layer.text_start[shown[0]] + offset
        html = html_of(page, start, start + len(member.value))
    return cleaned(html, layer.url) if spec.parse == "html" else paragraphs_of(html)


def pieces_of(trees: Sequence[Tree]) -> dict[str, list[list[Piece]]]:
    """For each field of texts, named like `reviews.author`: its pieces in each record that has it."""
    found: dict[str, list[list[Piece]]] = defaultdict(list)
    for tree in trees:
        for name, members in tree.items():
            inner = [member.fields for member in members if isinstance(member, InnerRecord)]
            for key, own in pieces_of(inner).items():
                found[f"{name}.{key}"] += own
            if not inner:
                found[name].append([member.piece for member in members])
    return dict(found)
