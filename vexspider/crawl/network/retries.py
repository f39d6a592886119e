"""Scrapy's rules for retries, also after there is a response; and that a crash of the browser costs none."""

from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.retry import get_retry_request
from scrapy.settings import BaseSettings

from vexspider.crawl.reading.page import WRAPPER
from vexspider.errors import PageError, RefusedError

CRASHES = "vexspider/browser_crashes"
FREE_TRIES = 8  # of one page; it may be the page that crashes the browser

_CRASHES_BEFORE, _FREE_TRIES_USED = "_vexspider_crashes_before", "_vexspider_free_tries"


class CrashMiddleware:
    """Pages share the browser's processes, so a try that fails while one of them dies does not count."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def process_request(self, request: Request) -> None:
        if request.meta.get(WRAPPER):
            request.meta[_CRASHES_BEFORE] = self._crawler.stats.get_value(CRASHES, 0)

    def process_exception(self, request: Request, exception: Exception) -> None:
        _refund_if_crashed(self._crawler, request)


def _refund_if_crashed(crawler: Crawler, request: Request) -> None:
    crashes, used = crawler.stats.get_value(CRASHES, 0), request.meta.get(_FREE_TRIES_USED, 0)
    if request.meta.pop(_CRASHES_BEFORE, crashes) != crashes and used < FREE_TRIES:
        request.meta[_FREE_TRIES_USED] = used + 1
        request.meta["retry_times"] = request.meta.get("retry_times", 0) - 1


def retries_allowed(request: Request, settings: BaseSettings) -> bool:
    return settings.getbool("RETRY_ENABLED") and not request.meta.get("dont_retry")


def retries_left(request: Request, settings: BaseSettings) -> bool:
    if not retries_allowed(request, settings):
        return False
    most = request.meta.get("max_retry_times")
    return bool(request.meta.get("retry_times", 0) < (settings.getint("RETRY_TIMES") if most is None else most))


def retry(crawler: Crawler, request: Request, error: PageError) -> Request | None:
    assert crawler.spider
    _refund_if_crashed(crawler, request)
    if isinstance(error, RefusedError) or not retries_left(request, crawler.settings):
        return None
    return get_retry_request(request, spider=crawler.spider, reason=error)
