"""How errors end a crawl: stopping it, its `finish_reason`, and the feeds that it must not spoil."""

import asyncio
import logging
from typing import NoReturn

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider
from scrapy.extensions.feedexport import FeedExporter

from vexspider.crawl.monitor.alerts import Alerts
from vexspider.crawl.reading.page import source_of
from vexspider.errors import VexspiderError

HEALTHY, ERROR, BROKEN = 0, 1, 4


class ErrorTracker:
    def __init__(self, crawler: Crawler, alerts: Alerts) -> None:
        self.stopped_for: str | None = None
        """The `finish_reason` of a crawl that an error has ended."""
        self.had_error = False
        self._crawler = crawler
        self._alerts = alerts
        self._read_a_page = False
        self._filtered = False
        self._stopping: asyncio.Task[None] | None = None
        crawler.signals.connect(self._set_finish_reason, signals.spider_closed)
        crawler.signals.connect(self._fail, signals.spider_error)
        crawler.signals.connect(self._fail, signals.item_error)
        if crawler.settings.get("JOBDIR"):
            crawler.signals.connect(self._note_filtered, signals.request_dropped)
            crawler.signals.connect(self._say_if_job_is_done, signals.spider_closed)

    @property
    def is_fatal(self) -> bool:
        """True if an error has stopped the crawl, or has cost it a feed."""
        return bool(self.stopped_for) or self._lost_feed()

    @property
    def reason(self) -> str | None:
        """The `finish_reason`, if the crawl has failed."""
        return self.stopped_for or ("no_page_read" if self._read_nothing() else None)

    @property
    def skipped_done_pages(self) -> bool:
        """True if requests were dropped that an earlier crawl with this JOBDIR may have made."""
        return self._filtered

    def page_read(self) -> None:
        if not self._read_a_page:
            self._read_a_page = True
            self._guard_feeds()

    def report(self, message: str) -> None:
        """The crawl goes on, and will exit with an error."""
        self._alerts.log(logging.ERROR, message)
        self._fail()

    def stop(self, error: VexspiderError, reason: str) -> None:
        """End the crawl over an error that every page would meet."""
        if not self.stopped_for:
            self._give_up(error, reason)
            self.close(reason)

    def close(self, reason: str) -> None:
        """End the crawl, once its requests in flight are done."""
        self._stopping = self._stopping or asyncio.create_task(self._close(reason))

    def refuse(self, error: VexspiderError, reason: str) -> NoReturn:
        """The same for a handler of `spider_opened`, when the engine does not run yet."""
        if not self.stopped_for:
            self._give_up(error, reason)
        raise CloseSpider(reason)

    def _give_up(self, error: VexspiderError, reason: str) -> None:
        self.stopped_for = reason
        self.report(str(error))
        self._set_finish_reason()

    async def _close(self, reason: str) -> None:
        if self._crawler.engine.spider:
            await self._crawler.engine.close_spider_async(reason=reason)

    def _set_finish_reason(self) -> None:
        """Scrapy keeps the reason that closing began with, whatever fails after that."""
        if self.stopped_for:
            self._crawler.stats.set_value("finish_reason", self.stopped_for)

    def _fail(self) -> None:
        self.had_error = True
        self._guard_feeds()

    def _note_filtered(self, request: Request) -> None:
        if source_of(request) and not self._filtered:
            self._filtered = True
            self._guard_feeds()

    def _say_if_job_is_done(self, reason: str) -> None:
        """It is if an earlier run has had all the start requests, and left none pending."""
        if reason == "finished" and self._filtered and not self._crawler.stats.get_value("scheduler/dequeued"):
            done = f"the crawl in JOBDIR {self._crawler.settings['JOBDIR']} has finished already, so nothing was read"
            self._alerts.log(logging.WARNING, f"{done}: its feeds are left as they are; a new JOBDIR crawls afresh")

    def _guard_feeds(self) -> None:
        """A crawl that failed before it read a page, or had none to read, writes no empty feed over the last good one.

        Scrapy opens a feed at its first item, or else on closing if `store_empty` is set.
        """
        exporter = self._crawler.get_extension(FeedExporter)
        has_no_result = self._read_nothing() or (self._filtered and not self._read_a_page)
        for slot in exporter.slots if exporter else ():
            slot.store_empty = slot.feed_options["store_empty"] and not has_no_result

    def _read_nothing(self) -> bool:
        failed = self.stopped_for or self._crawler.stats.get_value("vexspider/pages/failed")
        return not self._read_a_page and bool(failed)

    def _lost_feed(self) -> bool:
        """For a project with a feed exporter of its own. Ours stops the crawl."""
        stats = self._crawler.stats.get_stats()
        outcomes = {key.split("/")[1] for key in stats if key.startswith("feedexport/")}
        # A feed that cannot even be opened is counted neither way.
        expected = stats.get("item_scraped_count") and self._crawler.settings.getdict("FEEDS")
        return "failed_count" in outcomes or bool(expected and "success_count" not in outcomes)
