"""The monitor extension: it adds up verdicts and errors, and says how the crawl went."""

import asyncio
import logging
from typing import NoReturn, Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider
from scrapy.extensions.feedexport import FeedExporter
from scrapy.http import Response

from vexspider.crawl.alerts import Alerts
from vexspider.crawl.ledger import Ledger, arguments_of
from vexspider.crawl.page import RenderedResponse
from vexspider.crawl.policy import Policy
from vexspider.crawl.resources import Resources, extension
from vexspider.crawl.shared import Share
from vexspider.crawl.signals import crawl_degraded
from vexspider.crawl.watch import Specimen, Watch
from vexspider.errors import VexspiderError, WrapperError
from vexspider.health.history.course import SEVERITY, Course
from vexspider.health.history.crawls import Series
from vexspider.health.verdict.page import Verdict

HEALTHY, ERROR, BROKEN = 0, 1, 4


class Monitor:
    def __init__(self, crawler: Crawler) -> None:
        self.policy = Policy.of(crawler.settings)
        self.alerts = Alerts(crawler, self.policy.alerts)
        self.share: Share | None = None
        """Set by the worker of a shared crawl."""
        self.stopped_for: str | None = None
        """The `finish_reason` of a crawl that an error has ended."""
        self._crawler = crawler
        self._ledger = Ledger(self.policy.history, self.alerts, self._history_failed)
        self._arguments: dict[str, str] = {}
        self._watches: dict[str, Watch] = {}
        self._read_a_page = False
        self._failed = False
        self._stopping: asyncio.Task[None] | None = None

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        monitor = cls(crawler)
        crawler.signals.connect(monitor._opened, signals.spider_opened)
        crawler.signals.connect(monitor._idle, signals.spider_idle)
        crawler.signals.connect(monitor._closed, signals.spider_closed)
        crawler.signals.connect(monitor._fail, signals.spider_error)
        crawler.signals.connect(monitor._fail, signals.item_error)
        crawler.signals.connect(monitor._degraded, crawl_degraded)
        return monitor

    @property
    def exit_code(self) -> int:
        if self.stopped_for or self._lost_feed():
            return ERROR
        if any(course.state() == "broken" for course in self.courses.values()):
            return BROKEN
        return ERROR if self._failed or any(c.tally.pages["failed"] for c in self.courses.values()) else HEALTHY

    @property
    def courses(self) -> dict[str, Course]:
        return {name: watch.course for name, watch in self._watches.items()}

    def watch(self, name: str) -> Watch:
        if name not in self._watches:
            if self._is_demo():
                self._ledger.close()
            run, arguments = self.share.origin if self.share else (None, self._arguments)
            series, resources = Series(name, arguments), extension(self._crawler, Resources)
            self._watches[name] = Watch(series, self.policy, resources, self._ledger, self.alerts, run)
        return self._watches[name]

    def page_judged(self, name: str, url: str, verdict: Verdict) -> None:
        """A page has a verdict, which does not count yet: it may be tried again."""
        reasons = f": {'; '.join(verdict.reasons)}" if verdict.reasons else ""
        self.alerts.log(logging.DEBUG, f"{name} reads {url} as {verdict.status}{reasons}")

    def page_settled(self, name: str, response: Response, verdict: Verdict, *, followed: bool = False) -> None:
        """`followed` is for a page that a next control led to. The wrapper has read the one before, so it works."""
        watch, status = self.watch(name), verdict.status
        if followed and status == "broken":
            self._count(name, "dead")
            watch.add_fault(f"its next page, {response.url}, is dead: {'; '.join(verdict.reasons)}")
            return
        watch.course.tally.followed += followed
        self._count(name, status)
        if not self._read_a_page:
            self._read_a_page = True
            self._guard_feeds()
        if not isinstance(response, RenderedResponse):
            watch.add_page(response.url, response.status, verdict, [])
            return
        if status not in watch.specimens:
            download = extension(self._crawler, Resources).download(response)
            watch.specimens[status] = Specimen(download, response.layer if SEVERITY[status] else None)
        watch.add_page(response.url, response.status, verdict, response.reading.records)

    def page_failed(self, name: str, message: str) -> None:
        """A page has no verdict, because it could not be fetched or rendered."""
        if name:
            if self.watch(name).stopped:
                return
            self.watch(name).course.add_failure(message)
        self._count(name, "failed")
        self.error(message)

    def error(self, message: str) -> None:
        """The crawl goes on, and will exit with an error."""
        self.alerts.log(logging.ERROR, message)
        self._fail()

    def skips(self, name: str) -> bool:
        """Whether the wrapper's source is no longer crawled. If so, one more page counts as skipped."""
        if not (watch := self._watches.get(name)) or not watch.stopped:
            return False
        watch.skipped += 1
        self._count(name, "skipped")
        return True

    def stop(self, error: VexspiderError, reason: str) -> None:
        """End the crawl over an error that every page would meet."""
        if not self.stopped_for:
            self._give_up(error, reason)
            self._stopping = asyncio.create_task(self._close(reason))

    def refuse(self, error: VexspiderError, reason: str) -> NoReturn:
        """The same for a handler of `spider_opened`, when the engine does not run yet."""
        if not self.stopped_for:
            self._give_up(error, reason)
        raise CloseSpider(reason)

    async def finish(self) -> None:
        """Call it after the last page, while the browser still runs."""
        whole = await self._take_in_the_run(self.share) if self.share else not self.stopped_for
        for name, watch in sorted(self._watches.items()):
            if watch.course.tally.pages or watch.course.settled != "ok":
                status = await watch.finish(whole=whole, evidence=not self._is_demo())
                self._crawler.stats.set_value(f"vexspider/wrappers/{name}/status", status)

    async def _take_in_the_run(self, share: Share) -> bool:
        """Whether it has ended. Then each of its workers judges the same sum, and so comes to the same state."""
        if (accounts := await share.leave()) is None:
            return False
        for name, each in accounts.items():
            try:
                self.watch(name).take_in(each)
            except WrapperError as error:
                self.stop(error, "bad_wrapper")
        return True

    def _give_up(self, error: VexspiderError, reason: str) -> None:
        self.stopped_for = reason
        self.error(str(error))
        self._closed()

    async def _close(self, reason: str) -> None:
        if self._crawler.engine.spider:
            await self._crawler.engine.close_spider_async(reason=reason)

    def _closed(self) -> None:
        """Scrapy keeps the reason that closing began with, whatever fails after that."""
        if self.stopped_for:
            self._crawler.stats.set_value("finish_reason", self.stopped_for)

    def _opened(self) -> None:
        assert self._crawler.spider
        self._arguments = arguments_of(self._crawler.spider)

    def _degraded(self, wrapper: str, reason: str) -> None:
        self.watch(wrapper).add_fault(reason)

    def _history_failed(self) -> None:
        self._crawler.stats.set_value("vexspider/history_failed", True)

    def _is_demo(self) -> bool:
        return bool(self._crawler.stats.get_value("vexspider/demo"))

    def _fail(self) -> None:
        self._failed = True
        self._guard_feeds()

    def _guard_feeds(self) -> None:
        """A crawl that failed before it read a page writes no empty feed over the last good one.

        Scrapy opens a feed at its first item, or else on closing if `store_empty` is set.
        """
        exporter = self._crawler.get_extension(FeedExporter)
        for slot in exporter.slots if exporter else ():
            slot.store_empty = slot.feed_options["store_empty"] and not self._read_nothing()

    def _read_nothing(self) -> bool:
        failed = self.stopped_for or self._crawler.stats.get_value("vexspider/pages/failed")
        return not self._read_a_page and bool(failed)

    def _idle(self) -> None:
        if self.stopped_for:
            raise CloseSpider(self.stopped_for)
        if self._read_nothing():
            raise CloseSpider("no_page_read")
        if self._watches and all(watch.skipped for watch in self._watches.values()):
            raise CloseSpider("wrapper_broken")

    def _lost_feed(self) -> bool:
        """For a project with a feed exporter of its own. Ours stops the crawl."""
        stats = self._crawler.stats.get_stats()
        outcomes = {key.split("/")[1] for key in stats if key.startswith("feedexport/")}
        # A feed that cannot even be opened is counted neither way.
        expected = stats.get("item_scraped_count") and self._crawler.settings.getdict("FEEDS")
        return "failed_count" in outcomes or bool(expected and "success_count" not in outcomes)

    def _count(self, name: str, outcome: str) -> None:
        self._crawler.stats.inc_value(f"vexspider/pages/{outcome}")
        if name:
            self._crawler.stats.inc_value(f"vexspider/wrappers/{name}/pages/{outcome}")
