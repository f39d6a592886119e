"""Live mode in a crawl: scrapy-playwright loads the page in our browser, and we watch it until it is steady."""

import asyncio
from contextlib import suppress
from typing import Any

from playwright.async_api import Browser, BrowserContext, Error, Page
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadFailedError, DownloadTimeoutError
from scrapy.http import HtmlResponse, Response
from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler

from vexspider.browser import LivePage
from vexspider.browser.access import Access, Cookies, origin_of, send_headers
from vexspider.browser.renderer import first_line
from vexspider.crawl.page import Onward, RenderedResponse
from vexspider.crawl.trail import TRAIL, Trail
from vexspider.layer import Layer
from vexspider.reader.reading import Reading, read
from vexspider.reader.walk import Walk
from vexspider.wrapper.model import Wrapper

REPORTED_META = ("download_latency", "redirect_times", "redirect_urls", "redirect_reasons")
MOST_VIEWS = 1000  # pages or batches that one tab goes through, unless `max_pages` says otherwise
# Headers that are for the page alone and not for what it fetches, and those that the browser sees to.
_THE_PAGES = ("accept", "accept-language", "content-type", "user-agent")
_THE_BROWSERS = ("accept-encoding", "content-length", "cookie", "host", "proxy-authorization", "referer")


class LiveDownloader:
    def __init__(self, crawler: Crawler, browser: Browser) -> None:
        self._settings = crawler.settings
        # The engine has started by now, so this handler never launches a browser or a driver of its own.
        self._handler = ScrapyPlaywrightDownloadHandler(crawler)
        self._handler.browser_provider = _Lender(browser)
        self._handler.process_request_headers = None  # see `_Visit.begin`
        self._cookies = Cookies()
        self._contexts: dict[Access, int] = {}

    async def close(self) -> None:
        await self._handler.close()

    async def download(self, request: Request, wrapper: Wrapper, access: Access) -> RenderedResponse | None:
        """None if the address gives no HTML. It fails with the errors that Scrapy retries."""
        timeout = request.meta.get("download_timeout") or self._settings.getfloat("DOWNLOAD_TIMEOUT")
        visit = _Visit(wrapper, access, self._cookies)
        # A copy takes the callback and the page, which could not be stored in a queue if the request were retried.
        copy = request.replace(meta=request.meta | self._options(request, wrapper, access, visit))
        try:
            async with asyncio.timeout(timeout):
                response = await self._handler.download_request(copy)
                request.meta.update({key: copy.meta[key] for key in REPORTED_META if key in copy.meta})
                if not _is_html(response):
                    return None
                rendered = await visit.finish(response.replace(request=request), limit=timeout / 3)
            if wrapper.navigation.is_paged and (trail := request.meta.get(TRAIL)):
                slot = self._settings.getdict("DOWNLOAD_SLOTS").get(request.meta.get("download_slot"), {})
                await visit.walk(rendered, trail, timeout, slot.get("delay", self._settings.getfloat("DOWNLOAD_DELAY")))
            return rendered
        except TimeoutError as error:
            raise DownloadTimeoutError(f"no answer in {timeout:g} seconds") from error
        except Error as error:
            raise DownloadFailedError(first_line(error)) from error
        finally:
            await visit.close()

    def _options(self, request: Request, wrapper: Wrapper, access: Access, visit: "_Visit") -> dict[str, Any]:
        width, height = wrapper.viewport
        number = self._contexts.setdefault(access, len(self._contexts))
        referer = (request.headers.get("Referer") or b"").decode("latin-1") or None
        return {
            "playwright": True,
            "playwright_context": f"vexspider/{number}/{width}x{height}",
            "playwright_context_kwargs": {
                "viewport": {"width": width, "height": height},
                "user_agent": self._settings.get("USER_AGENT"),
                **access.context_options(),
            },
            "playwright_include_page": True,
            "playwright_page_init_callback": visit.begin,
            "playwright_page_goto_kwargs": {"wait_until": "domcontentloaded", "timeout": 0, "referer": referer},
        }


class _Visit:
    """One page in the browser, and the latest reading of it."""

    def __init__(self, wrapper: Wrapper, access: Access, cookies: Cookies) -> None:
        self._wrapper = wrapper
        self._access = access
        self._cookies = cookies
        self._page: Page | None = None
        self._watch: LivePage
        self._latest: tuple[str, Reading] | None = None

    async def begin(self, page: Page, request: Request) -> None:
        self._page, self._watch = page, LivePage(page)
        access, origin = self._access, origin_of(request.url)
        headers = {str(name).lower(): value for name, value in request.headers.to_unicode_dict().items()}
        await self._cookies.hand(page.context, request.url, headers.get("cookie", ""))
        lent = set(map(str.lower, access.headers)) if origin in access.origins else set()
        own = {name: value for name, value in headers.items() if name not in (*_THE_PAGES, *_THE_BROWSERS, *lent)}
        await send_headers(page, [origin], {name: headers[name] for name in _THE_PAGES if name in headers}, once=True)
        await send_headers(page, [origin], own)
        await send_headers(page, access.origins, access.headers)

    async def finish(self, response: Response, limit: float) -> RenderedResponse:
        assert self._page
        layer = await self._watch.settle(lambda seen: self._read(seen).records, status=response.status, limit=limit)
        settled = response.replace(cls=HtmlResponse, url=layer.url, body=await self._page.content(), encoding="utf-8")
        return RenderedResponse.of(settled, layer, await asyncio.to_thread(self._read, layer))

    async def walk(self, response: RenderedResponse, trail: Trail, timeout: float, pause: float) -> None:
        """Click or scroll through the rest of the list, and give the response all its records."""
        assert self._page and response.layer
        most = trail["most"] - trail["page"] + 1 if trail["most"] else MOST_VIEWS
        walk = Walk(self._wrapper, self._page, self._watch, self._read, timeout)
        walked = await walk.run(response.layer, most, pause)
        url, number = (walked.onward.url, walked.onward.number) if walked.onward else (None, None)
        response.reading, response.onward = walked.reading, Onward(url, number, walked.views, walked.cut, walked.fault)

    async def close(self) -> None:
        if self._page:
            with suppress(Error):
                await self._page.close()

    def _read(self, layer: Layer) -> Reading:
        seen = layer.to_json()
        if not self._latest or self._latest[0] != seen:
            self._latest = seen, read(self._wrapper, layer)
        return self._latest[1]


class _Lender:
    """A browser provider for scrapy-playwright, which hands it the browser that layout mode uses."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser

    async def start(self) -> None:
        pass

    async def launch_browser(self) -> Browser:
        return self._browser

    async def launch_persistent_context(self, context_kwargs: dict[str, Any]) -> BrowserContext:
        return await self._browser.new_context(**context_kwargs)

    async def close(self) -> None:
        pass


def _is_html(response: Response) -> bool:
    """Chromium wraps JSON and text in HTML of its own, so only the header tells."""
    return b"html" in (response.headers.get("Content-Type") or b"html").lower()
