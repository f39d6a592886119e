"""Live mode in a crawl: scrapy-playwright loads the page in our browser, and we watch it until it is steady."""

import asyncio
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Browser, Error, Page
from playwright.async_api import Response as BrowserResponse
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadFailedError, DownloadTimeoutError, IgnoreRequest
from scrapy.http import Headers, HtmlResponse, Response

from vexspider.browser import Renderer
from vexspider.browser.access import Access, origin_of
from vexspider.browser.chromium import attempt
from vexspider.browser.contexts import Cookies
from vexspider.browser.live import LivePage, MissingStylesheetError
from vexspider.browser.requests import HopCheck, PageRequest
from vexspider.crawl.network.retries import retries_left
from vexspider.crawl.paging.trail import TRAIL, Trail
from vexspider.crawl.politeness.hosts import CRAWL_DELAY
from vexspider.crawl.reading.page import Continuation, RenderedResponse
from vexspider.crawl.reading.shared_browser import LOAD, SharedBrowserHandler
from vexspider.errors import FilteredHopError
from vexspider.layer import Layer
from vexspider.limits import Limits
from vexspider.reader.list_walker import ListWalker
from vexspider.reader.pool import read
from vexspider.reader.reading import Reading
from vexspider.wrapper.model import Wrapper

REPORTED_META = ("download_latency", "redirect_times", "redirect_urls", "redirect_reasons")
_STALLED = "_vexspider_stalled"
"""Meta key for scripts and stylesheets waited for in vain. After two waits, or on its last try, they are left."""
_NO_PAGE = ("Download is starting", "net::ERR_ABORTED")
# Headers that are for the page alone and not for what it fetches, and those that the browser sees to.
_THE_PAGES = ("accept", "accept-language", "content-type", "user-agent")
_THE_BROWSERS = ("accept-encoding", "content-length", "cookie", "host", "proxy-authorization", "referer")


class LiveDownloader:
    def __init__(self, crawler: Crawler, renderer: Renderer) -> None:
        self._crawler = crawler
        self._settings = crawler.settings
        self._renderer = renderer
        self._handler: SharedBrowserHandler | None = None
        self._cookies = Cookies()
        self._contexts: dict[Access, int] = {}

    async def download(
        self, request: Request, wrapper: Wrapper, access: Access, check_hop: HopCheck
    ) -> RenderedResponse | None:
        """None if the address gives no HTML. It fails with the errors that Scrapy retries.

        A browser that is lost is no fault of the page, and so costs it one more try that does not count.
        """
        access = await self._renderer.guarded(access, request.url)
        browser = await self._renderer.start()
        try:
            return await self._download(browser, request, wrapper, access, check_hop)
        except (DownloadFailedError, DownloadTimeoutError) as error:
            if not await self._renderer.has_lost(browser, error):
                raise
        return await self._download(await self._renderer.start(), request, wrapper, access, check_hop)

    async def _download(
        self, browser: Browser, request: Request, wrapper: Wrapper, access: Access, check_hop: HopCheck
    ) -> RenderedResponse | None:
        if not self._handler or self._handler.shared is not browser:
            self._handler, self._cookies = SharedBrowserHandler(self._crawler, browser), Cookies()
        timeout = request.meta.get("download_timeout") or self._settings.getfloat("DOWNLOAD_TIMEOUT")
        last = not retries_left(request, self._settings)
        visit = _Visit(
            _page_request(request, access, check_hop),
            wrapper,
            access,
            self._cookies,
            self._renderer.limits,
            timeout,
            last=last,
        )
        # A copy takes the callback and the page, which could not be stored in a queue if the request were retried.
        # The visit sends the method and the body itself.
        copy = request.replace(
            meta=request.meta | self._options(request, wrapper, access, visit), method="GET", body=b""
        )
        try:
            async with asyncio.timeout(timeout):
                response = await self._handler.download_request(copy)
                request.meta.update({key: copy.meta[key] for key in REPORTED_META if key in copy.meta})
                if not _is_html(response):
                    return None
                rendered = await visit.finish(response.replace(request=request))
            if wrapper.navigation.is_paged and (trail := request.meta.get(TRAIL)):
                slot = self._settings.getdict("DOWNLOAD_SLOTS").get(request.meta.get("download_slot"), {})
                delay = slot.get("delay", self._settings.getfloat("DOWNLOAD_DELAY"))
                await visit.walk(rendered, trail, max(delay, request.meta.get(CRAWL_DELAY, 0)))
            return rendered
        except MissingStylesheetError as error:
            _note_stalled(request, visit)
            raise DownloadFailedError(str(error)) from error
        except TimeoutError as error:
            _note_stalled(request, visit)
            raise DownloadTimeoutError(f"no answer in {timeout:g} seconds") from error
        except FilteredHopError as error:
            raise IgnoreRequest(str(error)) from error
        except Error as error:
            if any(sign in error.message for sign in _NO_PAGE):
                return None
            raise DownloadFailedError(self._renderer.cause_of(error)) from error
        finally:
            await visit.close()

    def _options(self, request: Request, wrapper: Wrapper, access: Access, visit: "_Visit") -> dict[str, Any]:
        width, height = wrapper.viewport
        number = self._contexts.setdefault(access, len(self._contexts))
        return {
            "playwright": True,
            "playwright_context": f"vexspider/{number}/{width}x{height}",
            "playwright_context_kwargs": {
                "viewport": {"width": width, "height": height},
                "user_agent": self._settings.get("USER_AGENT"),
                **access.context_options(),
            },
            "playwright_include_page": True,
            LOAD: visit.load,
        }


class _Visit:
    """One page in the browser, and the latest reading of it."""

    def __init__(
        self,
        request: PageRequest,
        wrapper: Wrapper,
        access: Access,
        cookies: Cookies,
        limits: Limits,
        timeout: float,
        *,
        last: bool,
    ) -> None:
        """On the `last` try, what can be read of the page is taken, even if a part of it has failed."""
        self._request = request
        self._limits = limits
        self._timeout = timeout
        self._last = last
        self._wrapper = wrapper
        self._access = access
        self._cookies = cookies
        self._page: Page | None = None
        self._watch: LivePage | None = None
        self._latest: tuple[str, Reading] | None = None

    @property
    def stalled(self) -> list[str]:
        return self._watch.stalled if self._watch else []

    async def load(self, page: Page, request: Request) -> BrowserResponse | None:
        self._page = page
        stalled = request.meta.get(_STALLED, [])
        without = {url for url in stalled if self._last or stalled.count(url) > 1}
        self._watch = await LivePage.watch(page, self._request, self._access, self._limits, self._wrapper.view, without)
        await self._cookies.hand(page.context, request.url, (request.headers.get("Cookie") or b"").decode("latin-1"))
        return await self._watch.go(self._request, None if self._last else self._timeout / 3)

    async def finish(self, response: Response) -> RenderedResponse:
        assert self._page and self._watch
        self._limits.check("page_bytes", len(response.body), response.url)
        layer = await self._watch.settle(lambda seen: self._read(seen).records, limit=self._timeout / 3)
        if self._watch.dropped and not self._last:
            raise DownloadFailedError(self._watch.dropped)
        if layer.missing_stylesheets and not self._last:
            raise MissingStylesheetError(layer.missing_stylesheets)
        shown = {"url": layer.url, "status": layer.status, "headers": await _headers_of(self._watch, self._request.url)}
        settled = response.replace(cls=HtmlResponse, body=await self._page.content(), encoding="utf-8", **shown)
        return RenderedResponse.of(settled, layer, await asyncio.to_thread(self._read, layer))

    async def walk(self, response: RenderedResponse, trail: Trail, pause: float) -> None:
        """Click or scroll through the rest of the list, and give the response all its records."""
        assert self._page and self._watch and response.layer
        most = trail["most"] - trail["page"] + 1 if trail["most"] else self._limits.scrolls + 1
        walk = ListWalker(self._wrapper, self._watch, self._read, self._timeout)
        walked = await walk.run(response.layer, most, pause, begun=trail["page"] > 1)
        if walked.may_pass and not self._last:
            raise DownloadFailedError(walked.fault)
        url, number = (walked.onward.url, walked.onward.number) if walked.onward else (None, None)
        response.reading, response.onward = (
            walked.reading,
            Continuation(url, number, walked.views, walked.cut, walked.fault),
        )

    async def close(self) -> None:
        if self._page:
            await attempt(self._page.close())

    def _read(self, layer: Layer) -> Reading:
        seen = layer.to_json()
        if not self._latest or self._latest[0] != seen:
            self._latest = seen, read(self._wrapper, layer, self._limits)
        return self._latest[1]


def _note_stalled(request: Request, visit: _Visit) -> None:
    request.meta[_STALLED] = [*request.meta.get(_STALLED, ()), *set(visit.stalled)]


def _page_request(request: Request, access: Access, check_hop: HopCheck) -> PageRequest:
    headers = {str(name).lower(): value for name, value in request.headers.to_unicode_dict().items()}
    login = set(map(str.lower, access.headers)) if origin_of(request.url) in access.origins else set()
    return PageRequest(
        request.url,
        request.method,
        request.body,
        headers.get("referer"),
        {name: headers[name] for name in _THE_PAGES if name in headers},
        {name: value for name, value in headers.items() if name not in (*_THE_PAGES, *_THE_BROWSERS, *login)},
        check_hop,
    )


async def _headers_of(live: LivePage, url: str) -> Headers:
    """Those of the document that is shown, and the cookies that the host of `url` has set on the way there."""
    headers = Headers()
    for response in live.responses:
        is_shown = response is live.shown
        if is_shown or urlsplit(response.url).hostname == urlsplit(url).hostname:
            for header in await response.headers_array():
                if is_shown or header["name"].lower() == "set-cookie":
                    headers.appendlist(header["name"], header["value"])
    headers.pop("Content-Encoding", None)
    return headers


def _is_html(response: Response) -> bool:
    """Chromium wraps JSON and text in HTML of its own, so only the header tells."""
    return b"html" in (response.headers.get("Content-Type") or b"html").lower()
