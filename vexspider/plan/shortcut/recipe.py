"""Getting a block's values, once it is known where they are and how its texts are shown."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from vexspider.extract.cut.spans import Text, parted, span_of
from vexspider.layer.joints import decimal_mark
from vexspider.layer.markup import LONGEST_ATTRIBUTE
from vexspider.plan.document import TEXT, HtmlDocument, image_address, odd_characters
from vexspider.plan.refusal import Refusal
from vexspider.plan.shortcut.walk import Block, NodeKind
from vexspider.wrapper.cut import Cut

GIVEN = "+"
"""Before a field's name: the block holds this value for the records that follow, as a heading does."""


class TextDisplay(NamedTuple):
    """How the layer has a text."""

    shown: bool
    joint: str = ""
    """What stands between it and the shown text before it."""
    starts_line: bool = False


class PieceStart(NamedTuple):
    """A piece, by the block's item at which it starts."""

    unit: str
    item: int


INHERITED = PieceStart("inherited", -1)


class BlockReading(NamedTuple):
    """What a render made of a block."""

    is_record: bool
    spots: dict[str, tuple[PieceStart, ...]]
    displays: tuple[TextDisplay | None, ...]
    """For each item; None for an element, and for a text that is not in the layer."""


class TextSource(NamedTuple):
    """Where one piece's text comes from."""

    spot: PieceStart
    parts: tuple[tuple[str, int], ...] = ()
    """Each joint, and the item whose text follows it."""
    inner: tuple[tuple[str, int, int], ...] = ()
    """Each inner element's step, with its first and last part."""


class Recipe(NamedTuple):
    is_record: bool
    sources: dict[str, list[TextSource]]


def end_of(kinds: Sequence[NodeKind], item: int) -> int:
    """The first item after an element's inside."""
    depth = kinds[item].depth
    return next((later for later in range(item + 1, len(kinds)) if kinds[later].depth <= depth), len(kinds))


def items_of(kinds: Sequence[NodeKind], displays: Sequence[TextDisplay | None], spot: PieceStart) -> range:
    if spot.unit != "line":
        return range(spot.item, end_of(kinds, spot.item)) if spot != INHERITED else range(0)
    breaks = (
        i
        for i in range(spot.item + 1, len(kinds))
        if (display := displays[i]) and display.shown and display.starts_line
    )
    return range(spot.item, next(breaks, len(kinds)))


def recipe_of(kinds: Sequence[NodeKind], answer: BlockReading, cuts: Mapping[str, Cut]) -> Recipe:
    sources = {}
    for name, spots in answer.spots.items():
        cut = cuts[name.removeprefix(GIVEN)]
        textual = [spot.unit in ("element", "line", "text") and not cut.attribute for spot in spots]
        sources[name] = [
            _source(kinds, answer.displays, spot, cut) if is_text else TextSource(spot)
            for spot, is_text in zip(spots, textual, strict=True)
        ]
    return Recipe(answer.is_record, sources)


def _source(
    kinds: Sequence[NodeKind], displays: Sequence[TextDisplay | None], spot: PieceStart, cut: Cut
) -> TextSource:
    present = [(item, display) for item in items_of(kinds, displays, spot) if (display := displays[item])]
    shown = [(display.joint, item) for item, display in present if display.shown]
    parts = shown or [(" ", item) for item, _ in present]
    inner = []
    if cut.needs_elements and len(shown) > 1:
        for element in range(parts[-1][1]):
            if kinds[element].tag != TEXT:
                inside = [
                    i for i in range(element, end_of(kinds, element)) if (display := displays[i]) and display.shown
                ]
                own = [number for number, (_, item) in enumerate(parts) if item in inside]
                if 0 < len(inside) == len(own) < len(parts):
                    inner.append((kinds[element].step, own[0], own[-1]))
    return TextSource(spot, tuple((joint if n else "", item) for n, (joint, item) in enumerate(parts)), tuple(inner))


class Values:
    """Reads sources in one document."""

    def __init__(self, document: HtmlDocument, odd: set[str], *, learning: bool = False) -> None:
        """`odd` holds the unusual characters that addresses may have. Learning adds to it."""
        self._document = document
        self._odd = odd
        self._learning = learning

    def of(self, block: Block, source: TextSource, cut: Cut) -> list[str]:
        text = self._text(block, source, cut)
        if not (span := span_of(text, cut)):
            raise Refusal
        value = text.string[span[0] : span[1]]
        values = parted(value, cut)
        if not values:
            raise Refusal
        return values

    def _text(self, block: Block, source: TextSource, cut: Cut) -> Text:
        if len(source.parts) == 1:
            return Text(block.texts[source.parts[0][1]])
        if source.parts:
            return _joined(block.texts, source)
        node = block.nodes[source.spot.item]
        if cut.attribute:
            value = node.attributes.get(cut.attribute) or ""
            return Text(" ".join(value.split()) if len(value) <= LONGEST_ATTRIBUTE else "")
        if source.spot.unit == "link":
            return Text(self._absolute(node.attributes.get("href") or ""))
        if source.spot.unit == "image" and (address := image_address(node.tag, node.attributes, node)):
            return Text(self._absolute(address))
        raise Refusal

    def _absolute(self, address: str) -> str:
        if odd := odd_characters(address):
            if self._learning:
                self._odd.update(odd)
            elif not self._odd.issuperset(odd):
                raise Refusal
        return self._document.absolute(address) or ""


def _joined(texts: Sequence[str], source: TextSource) -> Text:
    string, previous, spans = "", "", []
    for joint, item in source.parts:
        text = texts[item]
        if joint not in ("", " ") and decimal_mark(previous, text, joint) != joint:
            raise Refusal
        string += joint + text
        spans.append((len(string) - len(text), len(string)))
        previous = text
    return Text(string, [(step, spans[first][0], spans[last][1]) for step, first, last in source.inner])
