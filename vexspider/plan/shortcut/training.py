"""What one rendered page teaches a plan: where to walk, and what the render made of each block."""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from itertools import groupby

from selectolax.lexbor import LexborNode

from vexspider.extract.table import Row, Table
from vexspider.layer import Layer
from vexspider.page.model import Page, is_serial
from vexspider.page.pieces import Piece, Region
from vexspider.plan.document import HtmlDocument
from vexspider.plan.pairing import Pairing
from vexspider.plan.refusal import Refusal
from vexspider.plan.shortcut.recipe import GIVEN, INHERITED, BlockReading, PieceStart, TextDisplay
from vexspider.plan.shortcut.runs import Runs, children_of, split_at
from vexspider.plan.shortcut.walk import Block, NodeKind, Walk

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


class TrainingPage:
    """Raises `Refusal` where the table has something that the document does not."""

    def __init__(self, document: HtmlDocument, layer: Layer, table: Table) -> None:
        self.pairing = Pairing(document, layer)
        self._layer = layer
        self._page = Page(layer)
        self._table = table
        self._regions = table.regions or [self._around(row) for row in table.rows]
        self.expected: dict[tuple[int, str], list[str]] = defaultdict(list)
        """The values of each field, by the number of the block that holds them."""

    def _around(self, row: Row) -> Region:
        elements = [cell.piece.element for cells in row.values() for cell in cells]
        return Region.of(self._layer, reduce(self._page.common_ancestor, elements))

    def _node(self, element: int) -> LexborNode:
        if element not in self.pairing.elements:
            raise Refusal
        return self.pairing.elements[element]

    def chart(self, walk: Walk) -> None:
        """Mark the kinds that hold records and values, and those of the headings and labels that name them."""
        layer = self._layer
        for region in self._regions:
            kind = _open(walk, self._node(region.root), whole=True)
            kind.runs |= region.is_run
            kind.record |= not region.is_run
        pieces = {cell.piece for row in self._table.rows for cells in row.values() for cell in cells}
        for piece in pieces:
            _open(walk, self._node(piece.element), whole=piece.unit in ("element", "line"))
        for element in self._naming(self._regions[0].start, {region.root for region in self._regions}):
            if node := self.pairing.elements.get(element):
                _open(walk, node, whole=layer.tags[element] in (*HEADINGS, "tr"))

    def _naming(self, start: int, roots: set[int]) -> Iterator[int]:
        layer = self._layer
        headings = [element for element, tag in enumerate(layer.tags) if tag in HEADINGS]
        yield from (element for element in headings if layer.tags[element] == "h1")
        yield from (layer.owners[token] for token in layer.shown_in(0, start)[-2:])
        yield from [element for element in headings if layer.token_end[element] <= start][-1:]
        holders = {layer.parents[root] for root in roots if root} | roots
        tables = {next((e for e in layer.ancestors(holder) if self._is_table(e)), -1) for holder in holders} - {-1}
        for table in tables:
            for element in range(table, layer.element_end[table]):
                if layer.tags[element] == "th" or layer.attributes[element].get("role") == "columnheader":
                    yield from (element, *(layer.owners[t] for t in layer.shown_in(*self._tokens(element))))
                elif layer.tags[element] == "tr" and layer.tags[layer.parents[element]] == "thead":
                    yield element

    def _tokens(self, element: int) -> tuple[int, int]:
        return self._layer.token_start[element], self._layer.token_end[element]

    def _is_table(self, element: int) -> bool:
        return self._layer.tags[element] == "table" or self._layer.attributes[element].get("role") in ("table", "grid")

    def lookalikes(self) -> set[str]:
        """Selectors for elements that might be records, wherever they are, and for what a verdict would look at."""
        layer = self._layer
        selectors = {"h1", "input[type=password i]"}
        for region in self._regions:
            if (element := region.first) < region.last and layer.tags[element].isalnum():
                names = [name for name in layer.classes[element] if name.replace("-", "_").isidentifier()]
                tag, parent = layer.tags[element], layer.tags[layer.parents[element]]
                named = {f"{tag}.{name}" for name in names if not is_serial(name) and name[0] != "-"}
                selectors |= named or {self._built_like(element, f"{parent} > {tag}" if parent.isalnum() else tag)}
        return selectors

    def _built_like(self, element: int, selector: str) -> str:
        """With no class to go by, an element is like a record if it has a child like the record's last."""
        tags = [self._layer.tags[child] for child in self._layer.children[element]]
        return (
            f"{selector} > {tags[-1]}:nth-of-type({tags.count(tags[-1])})" if tags and tags[-1].isalnum() else selector
        )

    def split(self, blocks: list[Block], runs: dict[NodeKind, Runs]) -> list[Block]:
        """The blocks, with each container of runs cut as the render did."""
        edges: dict[int, set[int]] = defaultdict(set)
        for region in self._regions:
            if region.is_run:
                edges[self._node(region.root).mem_id] |= {region.start, region.end}
        parts = []
        for block in blocks:
            if not block.root.runs:
                parts.append(block)
                continue
            own = edges[block.nodes[0].mem_id]
            starts = {item for item in children_of(block) if self._first_token(block.nodes[item]) in own}
            runs.setdefault(block.root, Runs()).learn(block, starts)
            parts += split_at(block, starts)
        return parts

    def _first_token(self, node: LexborNode) -> int | None:
        if (element := self.pairing.element_at.get(node.mem_id)) is None:
            return self.pairing.token_at.get(node.mem_id)
        start, end = self._tokens(element)
        return start if start < end else None

    def answers(self, blocks: list[Block]) -> list[BlockReading]:
        places = {
            node.mem_id: (number, item) for number, block in enumerate(blocks) for item, node in enumerate(block.nodes)
        }

        def place(node: LexborNode | None) -> tuple[int, int]:
            if node is None or node.mem_id not in places:
                raise Refusal
            return places[node.mem_id]

        homes = [place(self.pairing.tokens.get(r.start) if r.is_run else self._node(r.root))[0] for r in self._regions]
        spots: list[dict[str, list[PieceStart]]] = [defaultdict(list) for _ in blocks]
        for home, row in zip(homes, self._table.rows, strict=True):
            for name, cells in row.items():
                for piece, same in groupby(cells, key=lambda cell: cell.piece):
                    number, item = place(self._start(piece))
                    spot, key = PieceStart(piece.unit, item), name
                    if number != home:
                        spots[home][name].append(INHERITED)
                        key = GIVEN + name
                    if number == home or spot not in (*spots[number].get(name, ()), *spots[number].get(key, ())):
                        spots[number][key].append(spot)
                        self.expected[number, key] += [cell.value for cell in same]
        records = set(homes)
        return [
            BlockReading(
                number in records, {name: tuple(own) for name, own in spots[number].items()}, self._displays(block)
            )
            for number, block in enumerate(blocks)
        ]

    def _start(self, piece: Piece) -> LexborNode | None:
        return self.pairing.tokens.get(piece.start) if piece.unit in ("text", "line") else self._node(piece.element)

    def _displays(self, block: Block) -> tuple[TextDisplay | None, ...]:
        layer = self._layer
        displays: list[TextDisplay | None] = []
        previous = -2
        for kind, node in zip(block.kinds, block.nodes, strict=True):
            if (token := self.pairing.token_at.get(node.mem_id)) is None:
                if not kind.step and (element := self.pairing.element_at.get(node.mem_id)) is not None:
                    kind.step = self._page.steps[element]
                displays.append(None)
            elif not layer.is_shown_text(token):
                displays.append(TextDisplay(False))
            elif layer.shown_before[token] != previous + 1:  # it follows a text that the block does not have
                displays.append(TextDisplay(True, " ", True))
            else:
                joint = layer.text[layer.text_end[layer.shown[previous]] : layer.text_start[token]]
                displays.append(TextDisplay(True, joint, layer.starts_line(token)))
            if token is not None and layer.is_shown_text(token):
                previous = layer.shown_before[token]
        return tuple(displays)


def _open(walk: Walk, node: LexborNode, *, whole: bool) -> NodeKind:
    kind = walk.kind_of(node)
    kind.whole |= whole
    above: NodeKind | None = kind
    while above and not above.spine:
        above.spine = True
        above = above.parent
    return kind
