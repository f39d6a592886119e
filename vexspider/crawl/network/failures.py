"""Telling the monitor of a page that could not be had."""

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest

from vexspider.crawl.monitor import Monitor
from vexspider.crawl.reading.page import WRAPPER, source_of
from vexspider.crawl.resources import CrawlResources, extension
from vexspider.errors import PageError, RefusedError

_REPORTED = "_vexspider_reported"


class ReportedFailure(IgnoreRequest):
    """The monitor has been told why, or the spider will tell it."""


class FailureReporter:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler

    def report(self, request: Request, error: Exception) -> None:
        """Once for a request, whoever calls."""
        if isinstance(error, ReportedFailure) or request.meta.get(_REPORTED) == id(request):
            return
        request.meta[_REPORTED] = id(request)  # a copy of the request has not been reported
        limits = extension(self._crawler, CrawlResources).renderer.limits
        if f"DOWNLOAD_MAXSIZE ({limits.page_bytes} B) during decompression" in str(error):
            error = limits.refusal("page_bytes", request.url)
        if isinstance(error, RefusedError):
            self._crawler.stats.inc_value("vexspider/refused")
        message = str(error) if isinstance(error, PageError) else f"cannot reach {request.url}: {cause_of(error)}"
        extension(self._crawler, Monitor).page_failed(request.meta.get(WRAPPER) or source_of(request), message)


def cause_of(exception: Exception) -> str:
    # Twisted gives a list of failures as the message of a dropped connection.
    reasons = getattr(exception.__cause__, "reasons", None)
    return str(reasons[0].value if reasons else exception) or type(exception).__name__
