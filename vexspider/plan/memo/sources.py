"""Which nodes of a block the engine took a value from, and the value that they hold in another block."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from vexspider.extract.cut.spans import Text, text_of, values_in
from vexspider.layer.joints import decimal_mark
from vexspider.layer.markup import LONGEST_ATTRIBUTE, token_text
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.plan.document import HtmlDocument, image_address, odd_characters
from vexspider.plan.pairing import Pairing
from vexspider.plan.refusal import Refusal
from vexspider.wrapper.cut import Cut


class Source(NamedTuple):
    cut: Cut
    unit: str
    nodes: Sequence[int]
    """By their places in the block: a text's parts, or one element."""
    joints: Sequence[tuple[str, bool]] = ()
    """What stands between two parts, and whether they could be a price and its cents."""
    inner: Sequence[tuple[str, int, int]] = ()
    """Each inner element's step, with its first and last part."""

    @classmethod
    def of(cls, page: Page, pairing: Pairing, places: Mapping[int, int], piece: Piece, cut: Cut) -> "Source":
        """It raises `KeyError` if the piece is not among the nodes whose `places` are given."""
        layer = page.layer
        if cut.attribute or piece.unit in ("link", "image"):
            return cls(cut, piece.unit, [places[pairing.elements[piece.element].mem_id]])
        shown = layer.shown_in(piece.start, piece.end)
        tokens = shown or [token for token in range(piece.start, piece.end) if not layer.is_image(token)]
        joints = [
            (layer.text[layer.text_end[a] : layer.text_start[b]] if shown else " ", _is_cents(layer.texts, a, b, "."))
            for a, b in pairwise(tokens)
        ]
        starts, ends = (
            {offsets[token] - layer.text_start[shown[0]]: part for part, token in enumerate(shown)}
            for offsets in (layer.text_start, layer.text_end)
        )
        spans = text_of(page, piece, elements=cut.needs_elements).elements
        inner = [(step, starts[start], ends[end]) for step, start, end in spans if start in starts and end in ends]
        return cls(cut, piece.unit, [places[pairing.tokens[token].mem_id] for token in tokens], joints, inner)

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
        if not (values := values_in(text, self.cut, document.url)):
            raise Refusal
        return values

    def _joined(self, nodes: Sequence[LexborNode]) -> Text:
        texts = [token_text(nodes[place].text_content or "") for place in self.nodes]
        string, spans = texts[0], [(0, len(texts[0]))]
        for part, (joint, is_cents) in enumerate(self.joints, 1):
            if _is_cents(texts, part - 1, part, joint.strip() or ".") != is_cents:
                raise Refusal
            string += joint + texts[part]
            spans.append((len(string) - len(texts[part]), len(string)))
        return Text(string, [(step, spans[first][0], spans[last][1]) for step, first, last in self.inner])


def _is_cents(texts: Sequence[str], first: int, second: int, mark: str) -> bool:
    return decimal_mark(texts[first], texts[second], mark) == mark
