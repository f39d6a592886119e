"""Which nodes of a block the engine took a value from, and the value that they hold in another block."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from vexspider.extract.cut.margins import count_in
from vexspider.extract.cut.spans import Text, text_of, values_in
from vexspider.layer.joints import could_be_cents
from vexspider.layer.markup import LONGEST_ATTRIBUTE, token_text
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.plan.document import HtmlDocument, image_address, odd_characters
from vexspider.plan.pairing import Pairing
from vexspider.plan.refusal import Refusal
from vexspider.wrapper.cut import Cut


class StrayValueError(Exception):
    """A value, or a record, lies outside the blocks that a memo could find it in."""


class Source(NamedTuple):
    cut: Cut
    unit: str
    nodes: Sequence[int]
    """By their places in the block: a text's parts, or one element."""
    joints: Sequence[tuple[str, bool]] = ()
    """What stands between two parts, and whether they could be a price and its cents."""
    inner: Sequence[tuple[str, int, int]] = ()
    """Each inner element's step, with its first and last part."""
    matches: int = 0
    """How many values of the cut's kind its text has. With more, the engine goes by the column's margins."""

    @classmethod
    def of(cls, page: Page, pairing: Pairing, places: Mapping[int, int], piece: Piece, cut: Cut) -> "Source":
        """`places` are those of the block's nodes."""
        layer = page.layer
        matches = count_in(text_of(page, piece, cut.attribute, elements=False), cut)
        if cut.attribute or piece.unit in ("link", "image"):
            return cls(cut, piece.unit, [_place(places, pairing.elements.get(piece.element))], matches=matches)
        shown = layer.shown_in(piece.start, piece.end)
        tokens = shown or [token for token in range(piece.start, piece.end) if not layer.is_image(token)]
        joints = []
        for a, b in pairwise(tokens):
            joint = layer.text[layer.text_end[a] : layer.text_start[b]] if shown else " "
            joints.append((joint, could_be_cents(layer.texts[a], layer.texts[b], joint.strip())))
        starts, ends = (
            {offsets[token] - layer.text_start[shown[0]]: part for part, token in enumerate(shown)}
            for offsets in (layer.text_start, layer.text_end)
        )
        spans = text_of(page, piece, elements=cut.needs_elements).elements
        inner = [(step, starts[start], ends[end]) for step, start, end in spans if start in starts and end in ends]
        return cls(
            cut, piece.unit, [_place(places, pairing.tokens.get(token)) for token in tokens], joints, inner, matches
        )

    def values(self, document: HtmlDocument, nodes: Sequence[LexborNode], odd: set[str]) -> list[str]:
        """`odd` are the unusual characters that an address may have."""
        node = nodes[self.nodes[0]]
        if self.cut.attribute:
            written = node.attributes.get(self.cut.attribute) or ""
            text = Text(" ".join(written.split()) if len(written) <= LONGEST_ATTRIBUTE else "")
        elif self.unit in ("link", "image"):
            own = node.attributes
            written = own.get("href") or "" if self.unit == "link" else image_address(node.tag, own, node)
            if not odd.issuperset(odd_characters(written)) or not (written or self.unit == "link"):
                raise Refusal
            text = Text(document.absolute(written) or "")
        else:
            text = self._joined(nodes) if self.joints else Text(token_text(node.text_content or ""))
        if count_in(text, self.cut) != self.matches or not (values := values_in(text, self.cut, document.url)):
            raise Refusal
        return values

    def _joined(self, nodes: Sequence[LexborNode]) -> Text:
        texts = [token_text(nodes[place].text_content or "") for place in self.nodes]
        string, spans = texts[0], [(0, len(texts[0]))]
        for part, (joint, is_cents) in enumerate(self.joints, 1):
            if could_be_cents(texts[part - 1], texts[part], joint.strip()) != is_cents:
                raise Refusal
            string += joint + texts[part]
            spans.append((len(string) - len(texts[part]), len(string)))
        return Text(string, [(step, spans[first][0], spans[last][1]) for step, first, last in self.inner])


def _place(places: Mapping[int, int], node: LexborNode | None) -> int:
    if node is None or node.mem_id not in places:
        raise StrayValueError
    return places[node.mem_id]
