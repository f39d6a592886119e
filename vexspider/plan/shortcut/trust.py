"""When a shortcut may stand in for the engine: once it has foretold what the engine then read."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from vexspider.extract.records import Record
from vexspider.extract.table import Table
from vexspider.layer import Layer
from vexspider.plan.document import HtmlDocument
from vexspider.plan.refusal import Refusal
from vexspider.plan.shortcut.shortcut import Shortcut
from vexspider.wrapper.model import Wrapper

PROOFS = 2  # pages that it must foretell
MOST_LESSONS = 2000  # pages that it learns from, which bounds its memory
PATIENCE = 10  # pages learned from with none answered, after which only every tenth is: it may never hold


class TrustedShortcut:
    def __init__(self, wrapper: Wrapper, stylesheets: Sequence[str]) -> None:
        self._wrapper, self._stylesheets = wrapper, stylesheets
        self._proofs = self._lessons = self._fruitless = 0

    def read(self, document: HtmlDocument) -> list[Record] | None:
        records = self._foretold(document) if self._proofs >= PROOFS else None
        self._fruitless *= records is None
        return records

    def learn(self, document: HtmlDocument, layer: Layer, records: list[Record], table: Table) -> None:
        """Take in what the engine has read, and called `ok`."""
        self._fruitless += 1
        if not table.regions[0].root or (self._fruitless > PATIENCE and self._fruitless % PATIENCE):
            return
        if self._proofs < PROOFS and self._lessons and (foretold := self._foretold(document)) is not None:
            self._proofs = self._proofs + 1 if foretold == records else 0
        if self._lessons < MOST_LESSONS:
            self._lessons += 1
            with suppress(Refusal):
                self._shortcut.learn(document, layer, table)

    @cached_property
    def _shortcut(self) -> Shortcut:
        return Shortcut(self._wrapper, self._stylesheets)

    def _foretold(self, document: HtmlDocument) -> list[Record] | None:
        with suppress(Refusal):
            return self._shortcut.read(document)
        return None
