"""`-a changes=1`: emitting what has changed at the end of a crawl, and remembering it once the feeds have it."""

import logging
import time
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from scrapy.crawler import Crawler

from vexspider.crawl.internals import emit
from vexspider.crawl.monitor import Monitor
from vexspider.crawl.reading.page import Batch
from vexspider.crawl.records.findings import Findings
from vexspider.crawl.records.options import RecordOptions
from vexspider.crawl.resources import extension
from vexspider.crawl.sources.selection import Selection
from vexspider.errors import StoreError
from vexspider.extract.records import Record
from vexspider.store.change_tables import FORMAT, formats
from vexspider.store.changes import Census, Change, ChangeLog
from vexspider.store.database import Database
from vexspider.store.identity import Sighting
from vexspider.store.pages import PageMemory

TOGETHER = 500  # items in a batch


class ChangeTracker:
    def __init__(self, crawler: Crawler, options: RecordOptions, selection: Selection) -> None:
        self._crawler = crawler
        self._refresh = options.refresh
        self._selection = selection
        self._database = Database(options.changes, "record of changes")
        try:
            self.identity = self._database.prepare(formats, FORMAT, make_folder=True)
        except StoreError:
            self._database.close()
            raise
        self._logs: dict[str, ChangeLog] = {}
        self.pages: dict[str, PageMemory] = {}
        self.emitted: dict[str, Findings] = {}
        """The sources whose changes have gone to the feeds."""

    def begin(self, token: str) -> None:
        for name, source in self._selection.sources.items():
            log = ChangeLog(self._database, self._selection.series(name), token, list(self._selection.types(source)))
            self._logs[name], self.pages[name] = log, PageMemory(self._database, log.series, log.number)

    def is_caught_up(self, source: str) -> bool:
        """Its lists were read to their ends not long ago, and no crawl has missed anything since."""
        walked = self._logs[source].walked
        return walked is not None and time.time() - walked < self._refresh

    def add(self, source: str, sightings: Sequence[Sighting]) -> None:
        self._logs[source].note(sightings)

    def flush(self) -> None:
        for name, log in self._logs.items():
            log.flush()
            self.pages[name].flush()

    def census(self, source: str) -> Census:
        return self._logs[source].census()

    async def emit(self, name: str, findings: Findings) -> None:
        if not (log := self._logs[name]).claim():
            return
        source, counts = self._selection.sources[name], Counter[str]()
        blank = dict.fromkeys([*self._selection.types(source), "_url"])
        marks = self._selection.marks(source, None)
        changes = log.changes(findings.trust)
        while some := list(islice(changes, TOGETHER)):
            counts.update(change.kind for change in some)
            await emit(self._crawler, Batch(name, [_item(change, blank | marks) for change in some], None), None)
        self.emitted[name] = findings
        alerts = extension(self._crawler, Monitor).alerts
        for kind, count in counts.items():
            self._crawler.stats.inc_value(f"vexspider/changes/{kind}", count)
        counted = ", ".join(f"{counts[kind]} {kind}" for kind in ("new", "changed", "gone"))
        alerts.log(logging.INFO, f"changes of {name}: {counted}{findings.note}")
        if not findings.trust.has_keys:
            alerts.log(logging.WARNING, f"new records of {name} are held back, since a key field is in doubt")

    def commit(self) -> None:
        for name, findings in self.emitted.items():
            log = self._logs[name]
            walked = None if findings.shortfall else log.walked if findings.stopped_early else log.began
            log.commit(findings.trust, walked)
            unused = log.began - self._refresh if walked == log.began else None
            self.pages[name].vouch_for(findings.sound, forget_before=unused)

    def close(self) -> None:
        self._database.close()


def _item(change: Change, blank: Record) -> Record:
    """A record that is gone may be from before the wrapper got or lost a field."""
    item = {name: change.record.get(name, absent) for name, absent in blank.items()}
    return item | {"_id": change.id, "_change": change.kind, "_changed": change.fields}
