"""The monitor extension: it adds up verdicts and errors, and says how the crawl went."""

import asyncio
import logging
from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider
from scrapy.extensions.feedexport import FeedExporter

from vexspider.errors import VexspiderError
from vexspider.health.verdict import Verdict

logger = logging.getLogger("vexspider")

HEALTHY, ERROR, BROKEN = 0, 1, 4
ALERT_LEVELS = {"broken": logging.ERROR, "degraded": logging.WARNING}


def plain(text: object) -> str:
    """Text that stays on its line and cannot steer a terminal, whatever page it came from."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in " ".join(str(text).split()))


class Monitor:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._seen: set[tuple[str, str]] = set()
        """Each wrapper with each status that it has had."""
        self._failed = False
        self._stopping: asyncio.Task[None] | None = None

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        monitor = cls(crawler)
        crawler.signals.connect(monitor._idle, signals.spider_idle)
        crawler.signals.connect(monitor._fail, signals.spider_error)
        crawler.signals.connect(monitor._fail, signals.item_error)
        return monitor

    @property
    def exit_code(self) -> int:
        if any(status == "broken" for _, status in self._seen):
            return BROKEN
        return ERROR if self._failed or self._lost_feed() else HEALTHY

    def page_judged(self, name: str, url: str, verdict: Verdict) -> None:
        status = verdict.status
        self._count(name, status)
        first = (name, status) not in self._seen
        self._seen.add((name, status))
        self._guard_feeds()
        level = ALERT_LEVELS.get(status, logging.DEBUG) if first else logging.DEBUG
        reasons = f": {'; '.join(verdict.reasons)}" if verdict.reasons else ""
        self._log(level, f"wrapper {name} is {status} at {url}{reasons}")

    def page_failed(self, name: str, message: str) -> None:
        """A page has no verdict, because it could not be fetched or rendered."""
        self._count(name, "failed")
        self._log(logging.ERROR, message)
        self._fail()

    def stop(self, error: VexspiderError, reason: str) -> None:
        """End the crawl over an error that every page would meet."""
        if not self._stopping:
            self._log(logging.ERROR, str(error))
            self._stopping = asyncio.create_task(self._crawler.engine.close_spider_async(reason=reason))
            self._fail()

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
        return not self._seen and bool(self._stopping or self._crawler.stats.get_value("vexspider/pages/failed"))

    def _idle(self) -> None:
        if self._read_nothing():
            raise CloseSpider("no_page_read")

    def _lost_feed(self) -> bool:
        stats = self._crawler.stats.get_stats()
        outcomes = {key.split("/")[1] for key in stats if key.startswith("feedexport/")}
        # A feed that cannot even be opened is counted neither way.
        expected = stats.get("item_scraped_count") and self._crawler.settings.getdict("FEEDS")
        return "failed_count" in outcomes or bool(expected and "success_count" not in outcomes)

    def _count(self, name: str, outcome: str) -> None:
        self._crawler.stats.inc_value(f"vexspider/pages/{outcome}")
        if name:
            self._crawler.stats.inc_value(f"vexspider/wrappers/{name}/pages/{outcome}")

    def _log(self, level: int, message: str) -> None:
        if logger.isEnabledFor(level):
            logger.log(level, "%s", plain(message), extra={"spider": self._crawler.spider})
