"""Scrapy's feed exports, except that a feed which fails ends the crawl, with one line and an error code."""

import logging
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Self

from scrapy import Spider, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider, NotConfigured
from scrapy.extensions.feedexport import FeedExporter, FeedSlot
from scrapy.utils.defer import ensure_awaitable

from vexspider.crawl.monitor import Monitor
from vexspider.crawl.resources import extension
from vexspider.errors import VexspiderError

FEED_FAILED = "feed_failed"
REFUSALS = 100  # items in a row that a feed's format cannot hold, from which the feed has failed


class GuardedFeedExporter(FeedExporter):
    """A feed that has failed gets no more items. The others get those of the pages in flight, and end whole."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._refused: dict[str, int] = {}
        self.refused_an_item = False

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        try:
            feeds = super().from_crawler(crawler)
        except NotConfigured as error:
            if crawler.settings["FEEDS"]:  # Scrapy has said why, and would crawl with no feed
                raise VexspiderError("the crawl does not start, since a feed cannot be used") from error
            raise
        crawler.signals.connect(feeds._idle, signals.spider_idle)
        return feeds

    def open_spider(self, spider: Spider) -> None:
        try:
            super().open_spider(spider)
        except (KeyError, TypeError, ValueError) as error:
            cause = f"a feed's name has a placeholder that cannot be filled: {error}"
            self._monitor.errors.refuse(VexspiderError(cause), FEED_FAILED)

    def item_scraped(self, item: Any, spider: Spider) -> None:
        working: list[FeedSlot] = []
        for slot in self.slots:
            self.slots = [slot]  # one at a time, to know which fails
            try:
                super().item_scraped(item, spider)
            except Exception as error:
                self.refused_an_item = True
                refused = self._refused[slot.uri] = self._refused.get(slot.uri, 0) + 1
                if isinstance(error, OSError) or not slot.exporter or refused >= REFUSALS:
                    self._give_up(slot, error)
                    continue
                self._monitor.errors.report(f"the feed {slot.uri} cannot hold an item: {error}")  # one odd page, maybe
            else:
                self._refused.pop(slot.uri, None)
            working += self.slots
        self.slots = working

    def flush(self, *, to_disk: bool = False) -> bool:
        """Whether all that the feeds were given has left this process."""
        before = len(self.slots)
        for slot in self.slots:
            with self._guarding(slot):
                if slot.file and "postprocessing" not in slot.feed_options:
                    slot.file.flush()
                    if to_disk and stat.S_ISREG(os.fstat(slot.file.fileno()).st_mode):
                        os.fsync(slot.file.fileno())
        return len(self.slots) == before

    def _idle(self) -> None:
        """Scrapy settles on "finished" before it closes the feeds, when the end of each is still in a buffer."""
        if not self.flush():
            raise CloseSpider(FEED_FAILED)

    async def _close_slot(self, slot: FeedSlot, spider: Spider) -> None:
        """Scrapy's own would log a traceback and the feed's password, or lose the error in a task."""
        if not (slot.itemcount or (slot.store_empty and slot.batch_id == 1)):
            return
        with self._guarding(slot):
            slot.start_exporting()
            slot.finish_exporting()
            await ensure_awaitable(slot.storage.store(self._get_file(slot)))
            self._count(slot, "success")
            self._monitor.alerts.log(logging.INFO, f"Stored {slot.format} feed ({slot.itemcount} items) in: {slot.uri}")
        await self.crawler.signals.send_catch_log_async(signals.feed_slot_closed, slot=slot)

    @contextmanager
    def _guarding(self, slot: FeedSlot) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # storages and exporters are plug-ins, with errors of their own
            self.slots = [other for other in self.slots if other is not slot]
            self._give_up(slot, error)

    def _give_up(self, slot: FeedSlot, error: Exception) -> None:
        self._count(slot, "failed")
        if slot.file:
            with suppress(Exception):  # or its buffer would fail again as the process exits
                slot.file.close()
        cause = getattr(error, "strerror", None) or str(error) or type(error).__name__
        self._monitor.errors.stop(VexspiderError(f"cannot write the feed {slot.uri}: {cause}"), FEED_FAILED)

    def _count(self, slot: FeedSlot, outcome: str) -> None:
        self.crawler.stats.inc_value(f"feedexport/{outcome}_count/{type(slot.storage).__name__}")

    @property
    def _monitor(self) -> Monitor:
        return extension(self.crawler, Monitor)
