"""The downloader middleware: it reads each response that names a wrapper, in the cheapest mode that will do."""

from typing import NoReturn, Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import HtmlResponse, Response

from vexspider.crawl.guard import check_way
from vexspider.crawl.modes import Modes
from vexspider.crawl.monitor import Monitor
from vexspider.crawl.page import GO_LIVE, LIVE, WRAPPER, RenderedResponse, source_of
from vexspider.crawl.resources import Resources, extension
from vexspider.crawl.retries import retry
from vexspider.crawl.trail import is_next_page
from vexspider.errors import BrowserError, PageError, RefusedError, WrapperError
from vexspider.health.verdict import Verdict


class _Refused(IgnoreRequest):
    """The monitor has been told why."""


class RenderMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._resources = extension(crawler, Resources)
        self._renderer = self._resources.renderer
        self._monitor = extension(crawler, Monitor)
        self._modes = Modes(crawler, self._resources, self._monitor.policy.state)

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
            await self._resources.start_browser()
        except (WrapperError, BrowserError) as error:
            self._stop(error)
        if wrapper.render == "live":
            request.meta.update(GO_LIVE)

    async def process_response(self, request: Request, response: Response) -> Request | Response:
        if not (name := request.meta.get(WRAPPER)):
            return response
        if not isinstance(response, HtmlResponse):
            if response.status >= 400:
                reason = f"the server answered with HTTP {response.status}, and no HTML"
                self._monitor.page_judged(name, response.url, Verdict("broken", (reason,)))
            return response
        if isinstance(response, RenderedResponse):
            rendered = response
            self._crawler.stats.inc_value("vexspider/rendered/live")
        else:
            try:
                rendered = await self._modes.read(name, response)
            except PageError as error:
                return retry(self._crawler, request, error) or self._give_up(request, error)
            except BrowserError as error:
                self._stop(error)
        if rendered.reading.needs_live and not request.meta.get(LIVE):
            return request.replace(meta=request.meta | GO_LIVE, dont_filter=True)
        self._monitor.page_judged(name, rendered.url, rendered.reading.verdict)
        return rendered

    def process_exception(self, request: Request, exception: Exception) -> None:
        """Sees a failed download after Scrapy's last retry."""
        if not (name := request.meta.get(WRAPPER)) or isinstance(exception, _Refused):
            return
        if isinstance(exception, BrowserError):
            self._stop(exception)
        if isinstance(exception, RefusedError):
            self._give_up(request, exception)
        if is_next_page(request):
            return  # the spider reports it
        # Dropping a followed link is routine for robots.txt and the offsite filter. A start page was asked for by name.
        if isinstance(exception, IgnoreRequest) and not request.meta.get("is_start_request"):
            return
        self._monitor.page_failed(name, f"cannot reach {request.url}: {cause_of(exception)}")
        if not request.errback:
            raise _Refused from exception  # or Scrapy would log it again, with a traceback

    def _give_up(self, request: Request, error: PageError) -> NoReturn:
        if isinstance(error, RefusedError):
            self._crawler.stats.inc_value("vexspider/refused")
        if not is_next_page(request):
            self._monitor.page_failed(request.meta[WRAPPER], str(error))
        raise _Refused(str(error)) from error

    def _stop(self, error: WrapperError | BrowserError) -> NoReturn:
        self._monitor.stop(error, "no_browser" if isinstance(error, BrowserError) else "bad_wrapper")
        raise _Refused(str(error)) from error


def cause_of(exception: Exception) -> str:
    # Twisted gives a list of failures as the message of a dropped connection.
    reasons = getattr(exception.__cause__, "reasons", None)
    return str(reasons[0].value if reasons else exception) or type(exception).__name__
