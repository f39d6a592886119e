"""Writing a crawl's records to the database: in batches, from a thread, while the crawl goes on."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from vexspider.crawl.records.findings import Findings
from vexspider.crawl.records.misfits import MisfitLog
from vexspider.crawl.sources.selection import Selection
from vexspider.errors import StoreError
from vexspider.store.changes import Census
from vexspider.store.columns import columns_of
from vexspider.store.database import Database
from vexspider.store.identity import Sighting
from vexspider.store.table import RecordTable, Row, TableCrawl
from vexspider.store.table_layout import FORMAT, formats

BATCH = 20_000  # rows; each batch rewrites much of an SQLite index, so few large ones are cheaper
WAIT = 2.0  # seconds that a row waits for its batch to fill
PAUSES = (1.0, 3.0)  # seconds before each further try of a batch, which outlast a server's restart


class TableWriter:
    def __init__(
        self, place: str, selection: Selection, misfits: MisfitLog, failed: Callable[[StoreError], None]
    ) -> None:
        """Raises if the database or a table cannot be used. `failed` hears of an error that no caller is there for."""
        self._database = Database(place, "database")
        self._selection = selection
        self._misfits = misfits
        self._failed = failed
        self._tables: dict[str, RecordTable] = {}
        """For each source. Those of a vertical have the same."""
        try:
            self.identity = self._database.prepare(formats, FORMAT)
            for name, source in selection.sources.items():
                shared = next(iter(self._tables.values()), None) if selection.vertical else None
                columns = columns_of(selection.types(source))
                self._tables[name] = shared or RecordTable(self._database, selection.vertical_name or name, columns)
        except StoreError:
            self._database.close()
            raise
        self._crawls: dict[str, TableCrawl] = {}
        self._waiting: dict[str, dict[str, Row]] = defaultdict(dict)
        self._written: Counter[str] = Counter()
        self._thread = ThreadPoolExecutor(1, "vexspider-database")
        self._writing: Future[None] | None = None
        self._timer: asyncio.TimerHandle | None = None

    def begin(self, token: str) -> None:
        for name, table in self._tables.items():
            self._crawls[name] = table.begin(name, self._selection.series(name, but="max_pages"), token)

    async def add(self, source: str, sightings: Sequence[Sighting]) -> None:
        table, waiting, unstored = self._tables[source], self._waiting[source], partial(self._unstored, source)
        for seen in sightings:
            self._written[source] += seen.record is not None
            if seen.record is not None or seen.id not in waiting:
                waiting[seen.id] = table.row(seen, unstored)
        while self._writing and not self._writing.done() and self._is_full:
            await asyncio.wrap_future(self._writing)
        if self._is_full:
            self._send()
        elif not self._timer:
            self._timer = asyncio.get_running_loop().call_later(WAIT, self._send_late)

    def flush(self) -> None:
        """Returns when all that was added is in the database."""
        self._send()
        assert self._writing
        self._writing.result()

    def census(self, source: str) -> Census:
        return self._tables[source].census(self._crawls[source])

    async def settle(self, source: str, findings: Findings) -> str:
        """Gives a line for the log."""
        table = self._tables[source]
        changed, gone = await asyncio.to_thread(table.settle, self._crawls[source], findings.trust)
        written = f"{self._written[source]} records of {source} are in the table {table.name}"
        return f"{written}: {changed} changed, {gone} gone{findings.note}"

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._thread.shutdown()
        self._database.close()

    @property
    def _is_full(self) -> bool:
        return sum(map(len, self._waiting.values())) >= BATCH

    def _unstored(self, source: str, seen: Sighting, field: str, reason: str) -> None:
        assert seen.record
        self._misfits.add(source, "unstored", field, reason, seen.record)

    def _send_late(self) -> None:
        try:
            self._send()
        except StoreError as error:
            self._failed(error)

    def _send(self) -> None:
        """Raises if the batch before has failed."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if self._writing and self._writing.done():
            self._writing.result()
        batch, self._waiting = self._waiting, defaultdict(dict)
        self._writing = self._thread.submit(self._write, batch, self._writing)

    def _write(self, batch: dict[str, dict[str, Row]], before: Future[None] | None) -> None:
        if before:
            before.result()
        for source, rows in batch.items():
            for pause in (*PAUSES, None) if rows else ():
                try:
                    self._tables[source].write(self._crawls[source], rows)
                    break
                except StoreError:
                    if pause is None:
                        raise
                    time.sleep(pause)
