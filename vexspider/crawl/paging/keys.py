"""The extension that knows which keys a crawl has had, on this worker or on any."""

from pathlib import Path
from typing import Any, Self

from scrapy import Request, Spider, signals
from scrapy.crawler import Crawler

from vexspider.crawl.monitor import Monitor
from vexspider.crawl.resources import extension
from vexspider.errors import StoreError
from vexspider.store.seen import SeenKeys


class KeyFilter:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        job = crawler.settings.get("JOBDIR")
        self._seen = SeenKeys(Path(job, "vexspider_keys.sqlite") if job else None)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        keys = cls(crawler)
        crawler.signals.connect(keys._seen.close, signals.spider_closed)
        return keys

    async def unseen(self, scope: str, keys: set[str], request: Request) -> set[str]:
        """Those that the scope has not had. The request's callback must then emit their records."""
        monitor = extension(self._crawler, Monitor)
        if monitor.share:
            return await monitor.share.claim(request, scope, keys) if keys else set()
        try:
            for own, earlier in _state_of(self._crawler.spider).pop("vexspider_keys", {}).items():
                self._seen.add(own, earlier)
            return self._seen.add(scope, keys)
        except StoreError as error:
            monitor.errors.stop(error, "database_failed")
            return keys


def _state_of(spider: Spider | None) -> dict[str, Any]:
    """A crawl that an earlier release has paused has its keys there."""
    return getattr(spider, "state", {})
