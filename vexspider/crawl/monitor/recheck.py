"""The downloader middleware that gives a bad page a second chance, and then lets its verdict count."""

import asyncio
from collections import Counter
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response

from vexspider.crawl.monitor import Monitor
from vexspider.crawl.monitor.samples import is_of_the_source
from vexspider.crawl.network.retries import retries_allowed
from vexspider.crawl.paging.trail import is_next_page
from vexspider.crawl.reading.page import WRAPPER, RenderedResponse, verdict_of
from vexspider.crawl.resources import extension
from vexspider.health.history.state import SEVERITY

PAUSE = 2.0  # seconds before the second try; Scrapy's own retries come at once
IN_VAIN = 3  # second tries in a row that fail, after which there are none until a page is healthy

_SECOND_TRY = "_vexspider_second_try"
_REPAIRS = "_vexspider_repairs"
"""The meta key for how often the wrapper had been repaired when the page was asked for."""


class RecheckMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._monitor = extension(crawler, Monitor)
        self._in_vain: Counter[str] = Counter()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def process_request(self, request: Request) -> None:
        if not (name := request.meta.get(WRAPPER)):
            return
        if self._monitor.skips(name):
            raise IgnoreRequest(f"wrapper {name} is broken, so its source is no longer crawled")
        request.meta[_REPAIRS] = self._monitor.repairer.applied[name]

    async def process_response(self, request: Request, response: Response) -> Request | Response:
        if not (name := request.meta.get(WRAPPER)) or not (verdict := verdict_of(response)):
            return response
        # A callback may hand this meta on to other requests.
        tried = request.meta.pop(_SECOND_TRY, False)
        is_known = isinstance(response, RenderedResponse) and response.is_unchanged
        if is_known or not SEVERITY[verdict.status] or self._monitor.watch(name).counts.is_familiar(verdict):
            self._in_vain[name] = 0
        elif not tried and self._may_retry(name, request):
            self._crawler.stats.inc_value("vexspider/rechecked")
            await asyncio.sleep(PAUSE)
            return _again(request, from_the_start=verdict.status == "broken")
        elif await self._is_repaired(name, request, response):
            return _again(request)
        else:
            self._in_vain[name] += tried
        self._monitor.page_settled(name, response, verdict, followed=is_next_page(request))
        return response

    def _may_retry(self, name: str, request: Request) -> bool:
        may_pass = self._in_vain[name] < IN_VAIN and not request.url.startswith("file:")
        return retries_allowed(request, self._crawler.settings) and may_pass and not self._monitor.watch(name).stopped

    async def _is_repaired(self, name: str, request: Request, response: Response) -> bool:
        if self._monitor.options.repair != "apply" or not isinstance(response, RenderedResponse) or not response.layer:
            return False
        if not is_of_the_source(response.reading.verdict):  # an outage must not use up the attempts
            return False
        return await self._monitor.repairer.apply(name, response.layer, request.meta.get(_REPAIRS, 0))


def _again(request: Request, *, from_the_start: bool = False) -> Request:
    """An outage often redirects to a notice, which stays up when the outage is over."""
    meta = request.meta | {_SECOND_TRY: True, "dont_cache": True}
    again = request.replace(meta=meta, dont_filter=True, priority=request.priority + 1)
    if from_the_start and request.method == "GET" and (redirects := request.meta.get("redirect_urls")):
        fresh = {key: value for key, value in meta.items() if not key.startswith("redirect_")}
        again = again.replace(url=redirects[0], meta=fresh)
        again.headers.pop("Cookie", None)  # they were those of where it led
    return again
