"""Reading a list from memory: a record with a known outline has its values where the engine found them before."""

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from itertools import groupby

from vexspider.extract.records import Record, records_of
from vexspider.extract.table import Row, Table
from vexspider.layer import Layer
from vexspider.page.model import Page
from vexspider.plan.document import HtmlDocument
from vexspider.plan.memo.outline import Block, Outliner, Walk
from vexspider.plan.memo.ranges import Ranges, Texts
from vexspider.plan.memo.sources import Source, StrayValueError
from vexspider.plan.pairing import Pairing
from vexspider.plan.places import ALL, Places, add_places, found_in
from vexspider.plan.plan import Plan
from vexspider.plan.refusal import Refusal
from vexspider.plan.steps import Steps
from vexspider.wrapper.cut import Cut

PROOFS = 2  # pages that it must foretell before it stands in for the engine
MOST_NODES = 500_000  # in the outlines that it keeps, which bounds its memory
PATIENCE = 30  # pages learned from with none answered, after which only every tenth is: its records may all differ

Entry = Mapping[str, Sequence[Source]]
"""Empty for a block that is no record."""


class Memo:
    def __init__(self, plan: Plan, stylesheets: Sequence[str]) -> None:
        self._plan, self._stylesheets = plan, stylesheets
        self._outliner: Outliner | None = None
        self._places: Places = {"thead": ALL, "[role=columnheader]": ALL}
        self._frame: set[Hashable] = set()
        self._entries: dict[tuple[Hashable, ...], Entry | None] = {}
        """None for an outline that the engine has read in two ways."""
        self._ranges = Ranges(plan.wrapper.fields)
        self._proofs = self._nodes = self._fruitless = 0
        templates = [layout.template for layout in plan.wrapper.layouts]
        self._is_of_use = all(own and not any(slot.shared for slot in own.slots.values()) for own in templates)
        """Each record is one element, which holds all its values."""

    def read(self, document: HtmlDocument) -> list[Record] | None:
        """The records that the engine would give, or None if anything on the page is new."""
        records = self._recalled(document) if self._is_of_use and self._proofs >= PROOFS else None
        self._fruitless *= records is None
        return records

    def learn(self, document: HtmlDocument, layer: Layer, records: list[Record], table: Table) -> None:
        """Take in what the engine has read, and called `ok`."""
        self._fruitless += 1
        self._is_of_use &= all(region.root and not region.is_run for region in table.regions)
        if not self._is_of_use or (self._fruitless > PATIENCE and self._fruitless % 10):
            return
        if self._proofs < PROOFS and (recalled := self._recalled(document)) is not None:
            self._proofs = self._proofs + 1 if recalled == records else 0
        try:
            with suppress(Refusal):
                self._learn(document, Pairing(document, layer), table)
        except StrayValueError:
            self._is_of_use = False
        self._is_of_use &= self._nodes < MOST_NODES

    def _recalled(self, document: HtmlDocument) -> list[Record] | None:
        with suppress(Refusal):
            if self._entries and (walk := self._walk(document, learning=False)).frame <= self._frame:
                found = (self._values(document, own, self._entries.get(tuple(own.outline))) for own in walk.blocks)
                self._ranges.check(rows := list(filter(None, found)))
                records, doubts = records_of(self._plan.wrapper, rows, document.language)
                return None if doubts else records
        return None

    def _walk(self, document: HtmlDocument, *, learning: bool) -> Walk:
        if not self._outliner:
            wrapper = self._plan.wrapper
            self._outliner = Outliner(wrapper, self._plan.styles, Steps.for_reading(wrapper, self._stylesheets))
        return Walk(self._outliner, document, *found_in(document, self._places), learning=learning)

    def _values(self, document: HtmlDocument, block: Block, entry: Entry | None) -> Texts:
        if entry is None:
            raise Refusal
        nodes, odd = block.nodes, self._plan.odd
        return {name: [v for source in own for v in source.values(document, nodes, odd)] for name, own in entry.items()}

    def _learn(self, document: HtmlDocument, pairing: Pairing, table: Table) -> None:
        page, roots = Page(pairing.layer), [region.root for region in table.regions]
        if not pairing.elements.keys() >= set(roots):
            raise StrayValueError
        add_places(self._places, document, pairing, dict.fromkeys(roots, True))
        holders = {pairing.elements[page.layer.parents[root]].mem_id for root in roots}
        walk = self._walk(document, learning=True)
        if new := [path for node, path in walk.entered.items() if node in holders and not path.holds_records]:
            for path in new:
                path.holds_records = True
            walk = self._walk(document, learning=True)
        blocks = {block.nodes[0].mem_id: block for block in walk.blocks}
        rows = {pairing.elements[root].mem_id: row for root, row in zip(roots, table.rows, strict=True)}
        if not blocks.keys() >= rows.keys():
            raise StrayValueError
        for node, block in blocks.items():
            row, outline = rows.get(node, {}), tuple(block.outline)
            entry = (
                self._entries[outline] if outline in self._entries else _entry(page, pairing, block, row, table.cuts)
            )
            with suppress(Refusal):  # such a block will be refused again
                is_right = self._values(document, block, entry) == _texts(row)
                self._nodes += len(block.nodes) * (outline not in self._entries)
                self._entries[outline] = entry if is_right else None
        self._frame |= walk.frame
        self._ranges.learn(list(map(_texts, table.rows)))


def _entry(page: Page, pairing: Pairing, block: Block, row: Row, cuts: Mapping[str, Cut]) -> Entry:
    places = {node.mem_id: place for place, node in enumerate(block.nodes)}
    return {
        name: [Source.of(page, pairing, places, piece, cuts[name]) for piece, _ in groupby(c.piece for c in cells)]
        for name, cells in row.items()
    }


def _texts(row: Row) -> Texts:
    return {name: [cell.value for cell in cells] for name, cells in row.items()}
