"""Scrapy's rules for retries, where its own middleware does not apply them: after there is a response."""

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.retry import get_retry_request
from scrapy.settings import BaseSettings

from vexspider.errors import PageError, RefusedError


def retries_allowed(request: Request, settings: BaseSettings) -> bool:
    return settings.getbool("RETRY_ENABLED") and not request.meta.get("dont_retry")


def retries_left(request: Request, settings: BaseSettings) -> bool:
    if not retries_allowed(request, settings):
        return False
    most = request.meta.get("max_retry_times")
    return bool(request.meta.get("retry_times", 0) < (settings.getint("RETRY_TIMES") if most is None else most))


def retry(crawler: Crawler, request: Request, error: PageError) -> Request | None:
    assert crawler.spider
    if isinstance(error, RefusedError) or not retries_left(request, crawler.settings):
        return None
    return get_retry_request(request, spider=crawler.spider, reason=error)
