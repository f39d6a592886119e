"""The extension that makes a crawl one worker of a run: it joins, acknowledges what is written, and leaves."""

import asyncio
import logging
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Self, TypeVar

from scrapy import Request, Spider, signals
from scrapy.crawler import Crawler

from vexspider.crawl import internals
from vexspider.crawl.exporters.feeds import FEED_FAILED
from vexspider.crawl.monitor import Monitor
from vexspider.crawl.records.keeper import RecordKeeper
from vexspider.crawl.resources import CrawlResources, extension
from vexspider.crawl.shared import RunOrigin
from vexspider.crawl.shared.connection import RedisFailure
from vexspider.crawl.shared.feeds import WorkerFeeds
from vexspider.crawl.shared.leases import Leases
from vexspider.crawl.shared.options import RunOptions
from vexspider.crawl.shared.run import Run
from vexspider.crawl.shared.terms import spider_terms, wrapper_terms
from vexspider.errors import VexspiderError
from vexspider.health.history.counts import WorkerCounts

T = TypeVar("T")
U = TypeVar("U")

TICK = 0.1  # seconds between two looks at Redis, and the longest that a finished request waits to be acknowledged
BATCH = 8  # finished requests that are acknowledged at once; each time costs a sync of the feeds
BEAT = 5.0  # seconds between two searches for dead workers, and between two accounts


class Worker:
    def __init__(self, crawler: Crawler) -> None:
        assert crawler.spider
        self.leases = Leases()
        self.seeded = False
        """All start requests have been offered to the run."""
        self.late = False
        """The run was done before this worker came."""
        self._crawler = crawler
        self._options = RunOptions.of(crawler.spider)
        self._run = Run(crawler.spider, self._options)
        self._feeds = WorkerFeeds()
        self._connected = False
        self._ticking: asyncio.Task[None] | None = None
        self._agreed: set[str] = set()
        self._told: dict[str, tuple[int, int]] = {}
        """For each wrapper, the troubles and the pages in its latest account."""

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        worker = cls(crawler)
        crawler.signals.connect(worker._join, signals.spider_opened)
        crawler.signals.connect(worker._close, signals.spider_closed)
        crawler.signals.connect(worker._feeds.close, signals.feed_exporter_closed)
        return worker

    @property
    def origin(self) -> RunOrigin:
        return self._run.origin

    @property
    def stopping(self) -> bool:
        return bool(self._monitor.errors.stopped_for)

    def ask(self, question: Callable[[Run], T], otherwise: U) -> T | U:
        """An error stops the crawl. After one of Redis itself, nothing more is asked."""
        if not self._connected:
            return otherwise
        try:
            return question(self._run)
        except RedisFailure as error:
            self._connected = False
            self._monitor.errors.stop(RedisFailure(f"{error}; the same command resumes the run"), "redis_failed")
        except VexspiderError as error:
            self._monitor.errors.stop(error, "cannot_share")
        return otherwise

    def agree_on(self, wrapper: str) -> None:
        """A user's spider names its wrappers only in its requests."""
        if wrapper not in self._agreed:
            self._agreed.add(wrapper)
            self.ask(lambda run: run.agree(self._terms_of(wrapper)), None)

    def wake(self) -> None:
        internals.wake(self._crawler)

    def settle(self, least: int = BATCH, *, with_accounts: bool = False) -> None:
        """Acknowledge the finished requests, if there are that many.

        A worker that an error has stopped acknowledges none, since that error may be all that finished them.
        """
        leases = self.leases
        leases.collect(internals.in_progress(self._crawler))
        entries, keys = leases.finished_entries, leases.finished_keys
        if not (len(entries) >= least or keys or with_accounts):
            return
        leases.finished_entries, leases.finished_keys = [], []
        if not self.stopping and (not (entries or keys) or self._write_out()):
            self.ask(lambda run: run.acknowledge(entries, keys, self._accounts(every=with_accounts)), None)

    async def claim(self, request: Request, wrapper: str, keys: set[str]) -> set[str]:
        named = {f"{wrapper} {key}": key for key in keys}
        # A key that is being written counts as neither new nor a repeat: its writer may yet die.
        while (free := self.ask(lambda run: run.claim(named), set(named))) is None and not self.stopping:
            await asyncio.sleep(TICK / 2)
        self.leases.claim(request, free or ())
        return {named[name] for name in free or ()}

    def take_turn(self, host: str, delay: float) -> float:
        return self.ask(lambda run: run.go(f"//{host}", delay), 0.0)  # no slot is named so

    def pause(self, host: str, seconds: float) -> None:
        self.ask(lambda run: run.pause(f"//{host}", seconds), None)

    async def leave(self) -> Mapping[str, Sequence[WorkerCounts]] | None:
        if not self._ticking:
            return None
        self._ticking.cancel()
        self.settle(with_accounts=True)
        if not self.ask(lambda run: run.leave(seeded=self.seeded and not self.stopping), False):
            self._connected = False  # one more question would be a sign of life, for which the others would wait
            self._say(logging.INFO, f"left run {self._options.run}, which is not done")
            return None
        while (accounts := self.ask(Run.gather, None)) is None and self._connected:
            await asyncio.sleep(TICK)
        self._say(logging.INFO, f"run {self._options.run} is done")
        return accounts

    def _write_out(self) -> bool:
        """Whether the records so far have reached the feeds and the databases."""
        keeper = self._crawler.get_extension(RecordKeeper)
        return self._feeds.write_out() and (not keeper or keeper.write_out())

    def _join(self, spider: Spider) -> None:
        self._monitor.share = self
        try:
            self._feeds.take(self._crawler)
        except VexspiderError as error:
            self._monitor.errors.refuse(error, FEED_FAILED)
        if self.stopping:
            return
        try:
            wrappers, terms = spider_terms(spider)
            for wrapper in wrappers:
                terms |= self._terms_of(wrapper)
            self.late = not self._run.join(terms)
            self._agreed.update(wrappers)
        except VexspiderError as error:
            self._monitor.errors.refuse(error, "redis_failed" if isinstance(error, RedisFailure) else "cannot_share")
        if self.late:
            done = f"run {self._options.run} is done already, so this worker crawls nothing"
            self._say(logging.WARNING, f"{done}: its feeds are left as they are; a new run ID crawls afresh")
            return
        self._feeds.dedicate(self.origin.identity)
        self._connected = True
        self._ticking = asyncio.create_task(self._tick())
        self._say(logging.INFO, f"joined run {self._options.run} as {self._run.worker}")

    async def _tick(self) -> None:
        beat = 0.0
        while self._connected:
            if due := time.monotonic() >= beat:
                beat = time.monotonic() + min(BEAT, self._options.lease / 4)
                self._reap()
            self.settle(least=1, with_accounts=due)
            self.wake()
            await asyncio.sleep(TICK)

    def _reap(self) -> None:
        for worker, count in self.ask(Run.reap, dict[str, int]()).items():
            self._crawler.stats.inc_value("vexspider/shared/taken_over", count)
            self._say(logging.WARNING, f"worker {worker} has gone silent; requests taken over: {count}")

    def _accounts(self, *, every: bool) -> dict[str, WorkerCounts]:
        """Those that have changed. Bad news goes with the acknowledgement of its page, so that no death hides it."""
        accounts = {}
        for name, counts in self._monitor.counts.items():
            told, now = (
                self._told.get(name, (0, 0)),
                (counts.troubles, counts.tally.pages.total() + counts.tally.listed),
            )
            if now[0] != told[0] or (every and now != told):
                accounts[name], self._told[name] = counts.account(), now
        return accounts

    def _terms_of(self, wrapper: str) -> dict[str, str]:
        return wrapper_terms(wrapper, extension(self._crawler, CrawlResources).wrapper(wrapper))

    def _close(self) -> None:
        self._connected = False
        self._run.connection.close()

    def _say(self, level: int, message: str) -> None:
        self._monitor.alerts.log(level, message)

    @property
    def _monitor(self) -> Monitor:
        return extension(self._crawler, Monitor)
