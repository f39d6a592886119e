"""From a source's finished records to what is emitted and stored: each in its final shape, with its identity."""

from collections.abc import Sequence

from scrapy import Request
from scrapy.crawler import Crawler

from vexspider.crawl.monitor import Monitor
from vexspider.crawl.paging.keys import KeyFilter
from vexspider.crawl.records.misfits import MisfitLog
from vexspider.crawl.resources import extension
from vexspider.crawl.sources.details import PendingRecord
from vexspider.crawl.sources.selection import Selection
from vexspider.crawl.sources.wrappers import Source
from vexspider.extract.records import Record
from vexspider.navigate.sessions import without_ids
from vexspider.store.identity import Sighting, identity


class Identifier:
    def __init__(self, crawler: Crawler, selection: Selection, misfits: MisfitLog) -> None:
        self._selection = selection
        self._misfits = misfits
        self._monitor = extension(crawler, Monitor)
        self._keys = extension(crawler, KeyFilter)

    async def sightings(self, source: Source, found: Sequence[PendingRecord], request: Request) -> list[Sighting]:
        if not self._selection.vertical:
            self._misfits.records[source.name] += len(found)
            return [seen for pending in found if (seen := self._of_wrapper(source, pending))]
        rows = [(row, pending) for pending in found for row in self._selection.rows(source, [pending.record])]
        self._misfits.records[source.name] += len(rows)
        shaped = [(row, seen) for row, pending in rows if (seen := self._of_vertical(source, row, pending))]
        if not (keys := self._selection.vertical.keys):
            return [seen for _, seen in shaped]
        ids = {seen.id for _, seen in shaped if seen.record}
        new, kept = await self._keys.unseen(f"{source.name}/vertical", ids, request), []
        for row, seen in shaped:
            if seen.record is None or seen.id in new:
                new -= {seen.id} if seen.record else set()
                kept.append(seen)
            else:
                self._misfits.add(source.name, "repeated", "+".join(keys), "an earlier record has the same", row)
        return kept

    def _of_wrapper(self, source: Source, pending: PendingRecord) -> Sighting | None:
        """A record that truly lacks a key is known by all its values."""
        record, keys = pending.record, pending.keys
        if None not in keys:
            return Sighting(identity(source.name, keys), record, pending.doubted, pending.sessions)
        if doubted := [name for name in source.keys if name in pending.doubted]:
            self._misfits.add(source.name, "rejected", doubted[0], "it is a key, and could not be read", record)
            self._gap(source, record)
            return None
        values = {
            name: without_ids(record[name], pending.sessions) for name in source.fields if record[name] is not None
        }
        return Sighting(identity(source.name, values), record, pending.doubted, pending.sessions)

    def _of_vertical(self, source: Source, row: Record, pending: PendingRecord) -> Sighting | None:
        assert self._selection.vertical
        keys, shaper = self._selection.vertical.keys, self._selection.shapers[source.name]
        record, misfits, filtered_by = shaper.shape(row)
        doubted = shaper.names_for(pending.doubted) if pending.doubted else ()
        if filtered_by:
            self._misfits.add(source.name, "filtered", filtered_by, "", row)
            if filtered_by in doubted or filtered_by in pending.doubted:
                self._gap(source, row)
            return None
        lacking = [name for name in keys if record[name] is None]
        misfits = misfits or dict.fromkeys(lacking, "it is a key, and has no value")
        if lacking or any(name in doubted for name in keys):
            self._gap(source, row)
        own = identity(source.name, [without_ids(record[name], pending.sessions) for name in keys]) if keys else ""
        if not misfits:
            marks = {name: value for name, value in row.items() if name.startswith("_")}
            return Sighting(own, record | marks, doubted, pending.sessions)
        (field, reason), *others = misfits.items()
        reasons = "; ".join([reason, *(f"{name}: {why}" for name, why in others)])
        self._misfits.add(source.name, "rejected", field, reasons, row)
        return None if lacking else Sighting(own, None)

    def _gap(self, source: Source, record: Record) -> None:
        self._monitor.watch(source.name).counts.add_gap(f"a record at {record['_url']} could not be identified")
