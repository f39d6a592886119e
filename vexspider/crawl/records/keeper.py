"""The extension through which the `source` spider's finished records pass, and which settles them at the end."""

import logging
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.extensions.feedexport import FeedExporter
from scrapy.http import Response
from scrapy.pipelines import ItemPipelineManager

from vexspider.crawl.exporters.feeds import GuardedFeedExporter
from vexspider.crawl.monitor import Monitor
from vexspider.crawl.reading.page import source_of
from vexspider.crawl.records.changes import ChangeTracker
from vexspider.crawl.records.findings import findings_of
from vexspider.crawl.records.misfits import MisfitLog
from vexspider.crawl.records.options import RecordOptions
from vexspider.crawl.records.sightings import Identifier
from vexspider.crawl.resources import extension
from vexspider.crawl.sources.details import PendingRecord
from vexspider.crawl.sources.selection import Selection
from vexspider.crawl.sources.wrappers import Source
from vexspider.errors import StoreError
from vexspider.extract.records import Record

STORE_FAILED = "database_failed"


class RecordKeeper:
    def __init__(self, crawler: Crawler, selection: Selection) -> None:
        """Raises if a database cannot be used, before any feed is opened."""
        self.options = options = RecordOptions.of(crawler.settings)
        self._crawler = crawler
        self._selection = selection
        self._misfits = MisfitLog(crawler, options.rejects)
        self._tables = None
        if options.database:
            from vexspider.crawl.records.tables import TableWriter  # other crawls start sooner without it

            self._tables = TableWriter(options.database, selection, self._misfits, self._stop)
        self.changes = ChangeTracker(crawler, options, selection) if selection.wants_changes else None
        self._sinks = [sink for sink in (self._tables, self.changes) if sink]
        self._begun = False
        self._failed = False
        self._lost_an_item = False
        self._ended_by: str | None = None
        self._feeds_are_open = False

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        keeper = cls(crawler, crawler.spider.selection)  # type: ignore[union-attr]
        crawler.signals.connect(keeper._opened, signals.spider_opened)
        crawler.signals.connect(keeper._callback_failed, signals.spider_error)
        crawler.signals.connect(keeper._item_failed, signals.item_error)
        crawler.signals.connect(keeper._spider_closed, signals.spider_closed)
        crawler.signals.connect(keeper._feeds_closed, signals.feed_exporter_closed)
        return keeper

    def terms(self) -> dict[str, object]:
        """What the workers of a run must share, or each would take the others' records for gone."""
        named = {"the database": self._tables, "the record of changes (VEXSPIDER_CHANGES)": self.changes}
        series = [self._selection.series(name) for name in sorted(self._selection.sources)]
        return {name: (sink.identity, series) for name, sink in named.items() if sink}

    def begin(self) -> bool:
        """Call it before the first request. False if a database has failed, which stops the crawl."""
        if not self._begun:
            self._begun = True
            share = self._monitor.share
            with self.guarding():
                for sink in self._sinks:
                    sink.begin(share.origin.identity if share else secrets.token_hex(16))
        return not self._failed

    async def take(self, source: Source, found: Sequence[PendingRecord], request: Request) -> list[Record]:
        """The items to emit now."""
        if not (self._sinks or self._selection.vertical):
            return self._selection.rows(source, [pending.record for pending in found])
        sightings = []
        with self.guarding():
            sightings = await self._identifier.sightings(source, found, request)
            if self._tables and self.begin():
                await self._tables.add(source.name, sightings)
            if self.changes and self.begin():
                self.changes.add(source.name, sightings)
        if not self.changes:
            return [seen.record for seen in sightings if seen.record]
        self._crawler.stats.inc_value("vexspider/changes/seen", len(sightings))
        self._heed_item_limit()
        return []

    def write_out(self) -> bool:
        """Whether all that was taken is in the databases."""
        with self.guarding():
            for sink in self._sinks if self._begun and not self._failed else ():
                sink.flush()
        return not self._failed

    async def finish(self) -> None:
        """Call it after the last page, while the pipelines and feeds are open."""
        self.write_out()
        self._misfits.sum_up()
        await self._monitor.finish()
        if not self._begun or self._monitor.extent == "unfinished":
            return
        with self.guarding():
            for name, source in self._selection.sources.items():
                censuses = (sink.census(name) for sink in self._sinks)
                findings = findings_of(source, self._selection, self._monitor, censuses)
                if self._tables:
                    self._monitor.alerts.log(logging.INFO, await self._tables.settle(name, findings))
                if self.changes:
                    await self.changes.emit(name, findings)
        if isinstance(feeds := self._crawler.get_extension(FeedExporter), GuardedFeedExporter) and self.changes:
            feeds.flush(to_disk=True)

    @contextmanager
    def guarding(self) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            self._stop(error)

    def _stop(self, error: StoreError) -> None:
        self._failed = True
        self._monitor.errors.stop(error, STORE_FAILED)

    def _heed_item_limit(self) -> None:
        """Changes are emitted only at the end, so Scrapy's own count would never be reached."""
        if 0 < self._crawler.settings.getint("CLOSESPIDER_ITEMCOUNT") <= self._misfits.records.total():
            self._monitor.errors.close("closespider_itemcount")

    def _opened(self) -> None:
        self._feeds_are_open = self._crawler.get_extension(FeedExporter) is not None

    def _callback_failed(self, response: Response) -> None:
        if (request := getattr(response, "request", None)) and (source := source_of(request)):
            self._monitor.watch(source).counts.add_gap(f"the records of {request.url} were lost to an error")

    def _item_failed(self) -> None:
        self._lost_an_item = True

    def _spider_closed(self, reason: str) -> None:
        self._ended_by = reason
        self._close_if_last()

    def _feeds_closed(self) -> None:
        self._feeds_are_open = False
        self._close_if_last()

    def _close_if_last(self) -> None:
        if self._ended_by is None or self._feeds_are_open:
            return
        if self.changes and self.changes.emitted:
            if why := self._undelivered():
                self._monitor.alerts.log(logging.WARNING, f"the next crawl gives these changes again, since {why}")
            else:
                with self.guarding():
                    self.changes.commit()
        for part in (*self._sinks, self._misfits):
            part.close()

    def _undelivered(self) -> str | None:
        feeds = self._crawler.get_extension(FeedExporter)
        if self._monitor.errors.is_fatal or self._lost_an_item or getattr(feeds, "refused_an_item", False):
            return "not all of them were written"
        if self._ended_by == "shutdown":
            return "this one was interrupted"
        pipelines = [
            order for order in self._crawler.settings.getwithbase("ITEM_PIPELINES").values() if order is not None
        ]
        if not (feeds or self._tables or len(pipelines) > 1):
            return "nothing took them: add -O FILE"
        return None

    @cached_property
    def _monitor(self) -> Monitor:
        return extension(self._crawler, Monitor)

    @cached_property
    def _identifier(self) -> Identifier:
        return Identifier(self._crawler, self._selection, self._misfits)


class FinishingPipelines(ItemPipelineManager):
    """Scrapy closes all pipelines at once, and has no signal just before. The changes must still pass through them."""

    async def close_spider_async(self) -> None:
        assert self.crawler
        try:
            await extension(self.crawler, RecordKeeper).finish()
        finally:
            await super().close_spider_async()
