"""The Scrapy extension, through which the other components reach the monitor's parts."""

import asyncio
import logging
from time import monotonic
from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider
from scrapy.http import Response

from vexspider.crawl.monitor.alerts import Alerts, plain
from vexspider.crawl.monitor.arguments import arguments_of, launch_of
from vexspider.crawl.monitor.budget import ClosingBudget
from vexspider.crawl.monitor.errors import BROKEN, ERROR, HEALTHY, ErrorTracker
from vexspider.crawl.monitor.extent import Extent, ExtentTracker
from vexspider.crawl.monitor.history import HistoryClient
from vexspider.crawl.monitor.options import MonitorOptions
from vexspider.crawl.monitor.repairs import Repairer
from vexspider.crawl.monitor.stats import MonitorStats
from vexspider.crawl.monitor.summary import tally_line
from vexspider.crawl.monitor.watch import MonitorParts, WrapperWatch
from vexspider.crawl.resources import CrawlResources, extension
from vexspider.crawl.shared import RunMember
from vexspider.crawl.signals import crawl_degraded
from vexspider.errors import VexspiderError, WrapperError
from vexspider.health.history.counts import CrawlCounts
from vexspider.health.history.figures import UNCHANGED
from vexspider.health.history.outcome import CrawlOutcome, state_by_pages
from vexspider.health.history.series import Launch, Series, StateChange
from vexspider.health.history.state import State
from vexspider.health.verdict.page import Verdict


class Monitor:
    def __init__(self, crawler: Crawler) -> None:
        self.options = MonitorOptions.of(crawler.settings)
        self.alerts = Alerts(crawler, self.options.alerts)
        self.errors = ErrorTracker(crawler, self.alerts)
        self.share: RunMember | None = None
        """Set by the worker of a shared crawl."""
        self.sources: dict[str, list[str]] = {}
        """Those of the `source` spider, each with the wrappers of its detail pages."""
        self.own_arguments: dict[str, dict[str, str]] = {}
        """For a wrapper, what tells its crawls apart besides the spider's arguments."""
        self.unread: dict[str, str] = {}
        """For a source that finds its own pages, why it has failed if none has been read by the end."""
        self.extent: Extent | None = None
        """Set by `finish`, as the outcomes are."""
        self.outcomes: dict[str, CrawlOutcome] = {}
        self._crawler = crawler
        self._began = monotonic()
        self._stats = MonitorStats(crawler)
        self._history = HistoryClient(self.options.history, self.alerts, self._stats.history_failed)
        self._extent = ExtentTracker(crawler)
        self.repairer = Repairer(crawler, self._history, self.alerts)
        self._arguments: dict[str, str] = {}
        self._watches: dict[str, WrapperWatch] = {}
        self._refused: dict[str, str] = {}
        self._states: dict[str, State] = {}

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        monitor = cls(crawler)
        crawler.signals.connect(monitor._opened, signals.spider_opened)
        crawler.signals.connect(monitor._idle, signals.spider_idle)
        crawler.signals.connect(monitor._degraded, crawl_degraded)
        crawler.signals.connect(monitor._log_tally, signals.engine_stopped)
        return monitor

    @property
    def exit_code(self) -> int:
        if self.errors.is_fatal:
            return ERROR
        if any(state_by_pages(counts) == "broken" for counts in self.counts.values()):
            return BROKEN
        failed_pages = any(counts.tally.pages["failed"] for counts in self.counts.values())
        return ERROR if self.errors.had_error or failed_pages else HEALTHY

    @property
    def counts(self) -> dict[str, CrawlCounts]:
        return {name: watch.counts for name, watch in self._watches.items()}

    @property
    def lacks_history(self) -> bool:
        return self._stats.lacks_history

    def watch(self, name: str) -> WrapperWatch:
        if name not in self._watches:
            if self._stats.is_demo:
                self._history.close()
            run = self.share.origin.identity if self.share else None
            resources = extension(self._crawler, CrawlResources)
            services = MonitorParts(self.options, resources, self._history, self.alerts, self.repairer, self._stats)
            self._watches[name] = WrapperWatch(self._series(name), run, services)
        return self._watches[name]

    def source_refused(self, name: str, error: VexspiderError) -> None:
        """The crawl goes on without it, and will exit with an error."""
        self.sources = self.sources | {name: []}
        self._refused[name] = plain(error)
        self.errors.report(f"source {name} is left out: {error}")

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
            self.errors.page_read()
            self.watch(name).add_page(response, verdict, followed=followed)

    def page_unchanged(self, name: str) -> None:
        """A page is not asked for, since what an earlier crawl read there still holds."""
        self._stats.page(name, UNCHANGED)
        self.errors.page_read()
        self.watch(name).counts.add_unchanged()

    def page_failed(self, name: str, message: str) -> None:
        """A page has no verdict, because it could not be fetched or rendered."""
        if name:
            if self.watch(name).stopped:
                return
            self.watch(name).counts.add_failure(message)
        self._stats.page(name, "failed")
        self.errors.report(message)

    def skips(self, name: str) -> bool:
        """Whether the wrapper's source is no longer crawled. If so, one more page counts as skipped."""
        if not (watch := self._watches.get(name)) or not watch.stopped:
            return False
        watch.skipped += 1
        self._stats.page(name, "skipped")
        return True

    async def finish(self) -> None:
        """Call it after the last page, while the browser still runs. A second call does nothing."""
        assert self._crawler.spider
        if self.extent:
            return
        if self.share:
            extent = await self._take_in_the_run(self.share)
        else:
            extent = "unfinished" if self.errors.stopped_for else self._extent.extent
        self.extent = extent
        for name, reason in self.unread.items() if extent == "whole" and not self.errors.skipped_done_pages else ():
            if not self.watch(name).has_findings:
                self.page_failed(name, f"source {name} has nothing to read: {reason}")
        launch = launch_of(self._crawler.spider, extension(self._crawler, CrawlResources).store)
        budget = ClosingBudget(self._began)
        watches = [watch for _, watch in sorted(self._watches.items()) if watch.has_findings]
        outcomes = await asyncio.gather(*(watch.conclude(watch.extent_in(extent)) for watch in watches))
        self.outcomes = {watch.name: outcome for watch, outcome in zip(watches, outcomes, strict=True)}
        self._states = {name: outcome.status for name, outcome in self.outcomes.items()}
        for watch in sorted(watches, key=lambda watch: watch.urgency):
            await watch.examine(budget)
        await asyncio.gather(*(watch.sum_up(watch.extent_in(extent), launch) for watch in watches))
        await asyncio.gather(*(self._record_refusal(name, reason, launch) for name, reason in self._refused.items()))

    async def _record_refusal(self, name: str, reason: str, launch: Launch) -> None:
        series = self._series(name)
        change = await self._history.use(lambda history: history.set_state(series, "failed", [reason]))
        await self._history.use(lambda history: history.annotate(series, launch, None))
        await self.alerts.announce(name, "failed", [reason], change or StateChange(None, None, news=True))
        self._stats.status(name, "failed")
        self._states[name] = "failed"

    def _series(self, name: str) -> Series:
        arguments = self.share.origin.arguments if self.share else self._arguments
        return Series(name, {**arguments, **self.own_arguments.get(name, {})})

    def _log_tally(self) -> None:
        """It comes after Scrapy's stats, so that it is the last line."""
        if len(sources := self.sources or {name: [] for name in self._states}) > 1:
            self.alerts.log(logging.INFO, tally_line(sources, self._states))

    async def _take_in_the_run(self, share: RunMember) -> Extent:
        """If the run has ended, each of its workers judges the same sum, and so comes to the same state."""
        if (accounts := await share.leave()) is None:
            return "unfinished"
        for name, each in accounts.items():
            try:
                self.watch(name).take_in(each)
            except WrapperError as error:
                self.errors.stop(error, "bad_wrapper")
        return "whole"

    def _opened(self) -> None:
        assert self._crawler.spider
        self._arguments = arguments_of(self._crawler.spider)
        if self._crawler.settings.get("VEXSPIDER_DATABASE") and not hasattr(self._crawler.spider, "vexspider_terms"):
            self.alerts.log(
                logging.WARNING, "VEXSPIDER_DATABASE is for the `source` spider, so this one writes no table"
            )

    def _degraded(self, wrapper: str, reason: str) -> None:
        self.watch(wrapper).add_fault(reason)

    def _idle(self) -> None:
        if reason := self.errors.reason:
            raise CloseSpider(reason)
        if self._watches and all(watch.skipped for watch in self._watches.values()):
            raise CloseSpider("wrapper_broken")
