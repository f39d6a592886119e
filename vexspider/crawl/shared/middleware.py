"""The spider middleware that tells the scheduler which requests start the crawl, and which carry on a session."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any, Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from vexspider.crawl.reading.page import SESSION
from vexspider.crawl.resources import extension
from vexspider.crawl.shared.scheduler import SharedScheduler
from vexspider.crawl.shared.worker import Worker


class SharingMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._worker = extension(crawler, Worker)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_start(self, start: AsyncIterator[Any]) -> AsyncIterator[Any]:
        if self._worker.late:
            return
        scheduler = self._crawler.engine.scheduler
        assert isinstance(scheduler, SharedScheduler)
        async for output in start:
            if isinstance(output, Request) and output.dont_filter:
                scheduler.starts.add(output)
            yield output
            await asyncio.sleep(0)  # a busy engine would go through a long list with nothing else running
        self._worker.seeded = True

    async def process_spider_output(self, response: Response, result: AsyncIterator[Any]) -> AsyncIterator[Any]:
        async for output in result:
            if isinstance(output, Request) and response.request and _has_a_session(output):
                self._worker.leases.bequeath(response.request, output)
            yield output


def _has_a_session(request: Request) -> bool:
    """Its cookies are in this worker's jar. Without them, a site might answer with another list."""
    return bool(request.meta.get(SESSION)) or "cookiejar" in request.meta
