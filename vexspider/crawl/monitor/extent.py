"""Whether a crawl read all that it set out to."""

from typing import Literal

from scrapy import signals
from scrapy.crawler import Crawler

Extent = Literal["whole", "cut", "unfinished"]
"""`unfinished` is for a crawl that an error has stopped, and for a worker that leaves a run before it is done."""


class ExtentTracker:
    """Scrapy tells why it closes a spider only after the browser is needed, so this goes by what came before."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._ran_dry = False
        self._resumed = False
        crawler.signals.connect(self._opened, signals.spider_opened)
        crawler.signals.connect(self._scheduled, signals.request_scheduled)
        crawler.signals.connect(self._idle, signals.spider_idle)

    @property
    def extent(self) -> Extent:
        """`cut` after a signal, a `CLOSESPIDER_` limit or `DEPTH_LIMIT`, and for the rest of a paused crawl."""
        limit = self._crawler.settings.getint("DEPTH_LIMIT")
        at_the_limit = 0 < limit <= self._crawler.stats.get_value("request_depth_max", 0)
        return "whole" if self._ran_dry and not (self._resumed or at_the_limit) else "cut"

    def _opened(self) -> None:
        if self._crawler.settings.get("JOBDIR") and (scheduler := self._crawler.engine.scheduler) is not None:
            self._resumed = scheduler.has_pending_requests()

    def _scheduled(self) -> None:
        self._ran_dry = False

    def _idle(self) -> None:
        self._ran_dry = True
