"""The downloader middleware: it reads each response that names a wrapper, in the cheapest mode that will do."""

from typing import NoReturn, Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Headers, HtmlResponse, Response
from scrapy.settings import default_settings

from vexspider.browser.download import feed_headers
from vexspider.crawl.monitor import Monitor
from vexspider.crawl.network.failures import FailureReporter, ReportedFailure
from vexspider.crawl.network.guard import check_way
from vexspider.crawl.network.retries import retry
from vexspider.crawl.paging.trail import is_next_page
from vexspider.crawl.reading import fallback
from vexspider.crawl.reading.page import GO_LIVE, LIVE, WRAPPER, RenderedResponse, source_of, verdict_of
from vexspider.crawl.reading.page_reader import PageReader
from vexspider.crawl.resources import CrawlResources, extension
from vexspider.errors import BrowserError, PageError, WrapperError


class RenderMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._resources = extension(crawler, CrawlResources)
        self._renderer = self._resources.renderer
        self._monitor = extension(crawler, Monitor)
        self._usual_accept = Headers(default_settings.DEFAULT_REQUEST_HEADERS).get("Accept")
        self._failures = FailureReporter(crawler)
        self._reader = PageReader(crawler, self._resources, self._monitor.options.state)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        if source_of(request):
            await check_way(self._renderer.network, request)
        if not (name := request.meta.get(WRAPPER)):
            return
        try:
            wrapper = self._resources.wrapper(name)
            if not self._reader.may_need_no_browser(name):
                await self._resources.start_for(wrapper)
        except (WrapperError, BrowserError) as error:
            self._stop(error)
        if wrapper.render == "live":
            request.meta.update(GO_LIVE)
        if wrapper.is_feed and request.headers.get("Accept") in (None, self._usual_accept):
            request.headers.update(feed_headers(None))

    async def process_response(self, request: Request, response: Response) -> Request | Response:
        if not (name := request.meta.get(WRAPPER)):
            return response
        if isinstance(response, RenderedResponse) and response.is_unchanged:
            return response
        if isinstance(response, RenderedResponse):
            self._crawler.stats.inc_value("vexspider/rendered/live")
        elif isinstance(response, HtmlResponse) or self._resources.wrapper(name).is_feed:
            try:
                if request.meta.get(LIVE) and _is_shown(response):
                    # The browser says the same of a page that it lost as of an address that has none.
                    raise PageError(f"cannot render {request.url}: the browser gave up loading it")
                response = await self._reader.read(name, response)
            except PageError as error:
                again = retry(self._crawler, request, error) or fallback.after_failure(request, error)
                return again or self._give_up(request, error)
            except BrowserError as error:
                self._stop(error)
        if isinstance(response, RenderedResponse) and (again := fallback.after_reading(request, response)):
            return again
        if verdict := verdict_of(response):
            self._monitor.page_judged(name, response.url, verdict)
        return response

    def process_exception(self, request: Request, exception: Exception) -> Request | None:
        """Sees a failed download after Scrapy's last retry."""
        if not request.meta.get(WRAPPER) or isinstance(exception, ReportedFailure):
            return None
        if isinstance(exception, BrowserError):
            self._stop(exception)
        if again := fallback.after_failure(request, exception):
            return again
        # Dropping a followed link is routine for robots.txt and the offsite filter. A start page was asked for by name.
        if isinstance(exception, IgnoreRequest) and not request.meta.get("is_start_request"):
            return None
        if not request.errback:
            self._give_up(request, exception)  # or Scrapy would log it again, with a traceback
        self._report(request, exception)
        return None

    def _report(self, request: Request, error: Exception) -> None:
        if not is_next_page(request):  # the spider reports that as a fault of its list
            self._failures.report(request, error)

    def _give_up(self, request: Request, error: Exception) -> NoReturn:
        self._report(request, error)
        raise ReportedFailure(str(error)) from error

    def _stop(self, error: WrapperError | BrowserError) -> NoReturn:
        self._monitor.errors.stop(error, "no_browser" if isinstance(error, BrowserError) else "bad_wrapper")
        raise ReportedFailure(str(error)) from error


def _is_shown(response: Response) -> bool:
    """A browser would show it as a page, and not save it as a file."""
    kind, disposition = (response.headers.get(name) or b"" for name in ("Content-Type", "Content-Disposition"))
    return bool(response.body) and b"html" in kind.lower() and b"attachment" not in disposition.lower()
