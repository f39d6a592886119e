"""The Scrapy extension, through which the other components reach the monitor's parts."""

import logging
from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider
from scrapy.http import Response

from vexspider.crawl.monitor.alerts import Alerts
from vexspider.crawl.monitor.arguments import arguments_of, launch_of
from vexspider.crawl.monitor.ending import BROKEN, ERROR, HEALTHY, Ending
from vexspider.crawl.monitor.extent import Extent, ExtentTracker
from vexspider.crawl.monitor.history import HistoryClient
from vexspider.crawl.monitor.options import MonitorOptions
from vexspider.crawl.monitor.repairs import Repairer
from vexspider.crawl.monitor.stats import Stats
from vexspider.crawl.monitor.watch import Services, Watch
from vexspider.crawl.resources import Resources, extension
from vexspider.crawl.shared import Share
from vexspider.crawl.signals import crawl_degraded
from vexspider.errors import WrapperError
from vexspider.health.history.counts import CrawlCounts
from vexspider.health.history.outcome import state_by_pages
from vexspider.health.history.series import Series
from vexspider.health.verdict.page import Verdict


class Monitor:
    def __init__(self, crawler: Crawler) -> None:
        self.options = MonitorOptions.of(crawler.settings)
        self.alerts = Alerts(crawler, self.options.alerts)
        self.ending = Ending(crawler, self.alerts)
        self.share: Share | None = None
        """Set by the worker of a shared crawl."""
        self._crawler = crawler
        self._stats = Stats(crawler)
        self._history = HistoryClient(self.options.history, self.alerts, self._stats.history_failed)
        self._extent = ExtentTracker(crawler)
        self.repairer = Repairer(crawler, self._history, self.alerts)
        self._arguments: dict[str, str] = {}
        self._watches: dict[str, Watch] = {}

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        monitor = cls(crawler)
        crawler.signals.connect(monitor._opened, signals.spider_opened)
        crawler.signals.connect(monitor._idle, signals.spider_idle)
        crawler.signals.connect(monitor._degraded, crawl_degraded)
        return monitor

    @property
    def exit_code(self) -> int:
        if self.ending.is_fatal:
            return ERROR
        if any(state_by_pages(counts) == "broken" for counts in self.counts.values()):
            return BROKEN
        failed_pages = any(counts.tally.pages["failed"] for counts in self.counts.values())
        return ERROR if self.ending.had_error or failed_pages else HEALTHY

    @property
    def counts(self) -> dict[str, CrawlCounts]:
        return {name: watch.counts for name, watch in self._watches.items()}

    def watch(self, name: str) -> Watch:
        if name not in self._watches:
            if self._stats.is_demo:
                self._history.close()
            run, arguments = self.share.origin if self.share else (None, self._arguments)
            resources = extension(self._crawler, Resources)
            services = Services(self.options, resources, self._history, self.alerts, self.repairer, self._stats)
            self._watches[name] = Watch(Series(name, arguments), run, services)
        return self._watches[name]

    def page_judged(self, name: str, url: str, verdict: Verdict) -> None:
        """A page has a verdict, which does not count yet: it may be tried again."""
        reasons = f": {'; '.join(verdict.reasons)}" if verdict.reasons else ""
        self.alerts.log(logging.DEBUG, f"{name} reads {url} as {verdict.status}{reasons}")

    def page_settled(self, name: str, response: Response, verdict: Verdict, *, followed: bool = False) -> None:
        """`followed` is for a page that a next control led to. The wrapper has read the one before, so it works."""
        if followed and verdict.status == "broken":
            self._stats.page(name, "dead")
            self.watch(name).add_fault(f"its next page, {response.url}, is dead: {'; '.join(verdict.reasons)}")
        else:
            self._stats.page(name, verdict.status)
            self.ending.page_read()
            self.watch(name).add_page(response, verdict, followed=followed)

    def page_failed(self, name: str, message: str) -> None:
        """A page has no verdict, because it could not be fetched or rendered."""
        if name:
            if self.watch(name).stopped:
                return
            self.watch(name).counts.add_failure(message)
        self._stats.page(name, "failed")
        self.ending.error(message)

    def skips(self, name: str) -> bool:
        """Whether the wrapper's source is no longer crawled. If so, one more page counts as skipped."""
        if not (watch := self._watches.get(name)) or not watch.stopped:
            return False
        watch.skipped += 1
        self._stats.page(name, "skipped")
        return True

    async def finish(self) -> None:
        """Call it after the last page, while the browser still runs."""
        assert self._crawler.spider
        if self.share:
            extent = await self._take_in_the_run(self.share)
        else:
            extent = "unfinished" if self.ending.stopped_for else self._extent.extent
        launch = launch_of(self._crawler.spider, extension(self._crawler, Resources).store)
        for _, watch in sorted(self._watches.items()):
            if watch.counts.tally.pages or watch.counts.settled != "ok":
                await watch.finish(extent, launch)

    async def _take_in_the_run(self, share: Share) -> Extent:
        """If the run has ended, each of its workers judges the same sum, and so comes to the same state."""
        if (accounts := await share.leave()) is None:
            return "unfinished"
        for name, each in accounts.items():
            try:
                self.watch(name).take_in(each)
            except WrapperError as error:
                self.ending.stop(error, "bad_wrapper")
        return "whole"

    def _opened(self) -> None:
        assert self._crawler.spider
        self._arguments = arguments_of(self._crawler.spider)

    def _degraded(self, wrapper: str, reason: str) -> None:
        self.watch(wrapper).add_fault(reason)

    def _idle(self) -> None:
        if reason := self.ending.reason:
            raise CloseSpider(reason)
        if self._watches and all(watch.skipped for watch in self._watches.values()):
            raise CloseSpider("wrapper_broken")
