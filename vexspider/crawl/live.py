"""Live mode in a crawl: scrapy-playwright loads the page in our browser, and we watch it until it is steady."""

import asyncio
from contextlib import suppress
from typing import Any

from playwright.async_api import Browser, BrowserContext, Error, Page
from playwright.async_api import Request as BrowserRequest
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadFailedError, DownloadTimeoutError
from scrapy.http import HtmlResponse, Response
from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler

from vexspider.browser import LivePage
from vexspider.browser.renderer import first_line
from vexspider.browser.tab import site_of
from vexspider.crawl.page import WRAPPER, RenderedResponse
from vexspider.layer import Layer
from vexspider.reader.reading import Reading, read
from vexspider.wrapper.model import Wrapper

REPORTED_META = ("download_latency", "redirect_times", "redirect_urls", "redirect_reasons")


class LiveDownloader:
    def __init__(self, crawler: Crawler, browser: Browser) -> None:
        self._settings = crawler.settings
        # The engine has started by now, so this handler never launches a browser or a driver of its own.
        self._handler = ScrapyPlaywrightDownloadHandler(crawler)
        self._handler.browser_provider = _Lender(browser)
        self._handler.process_request_headers = _headers

    async def close(self) -> None:
        await self._handler.close()

    async def download(self, request: Request, wrapper: Wrapper) -> RenderedResponse | None:
        """None if the address gives no HTML. It fails with the errors that Scrapy retries."""
        timeout = request.meta.get("download_timeout") or self._settings.getfloat("DOWNLOAD_TIMEOUT")
        visit = _Visit(wrapper)
        # A copy takes the callback and the page, which could not be stored in a queue if the request were retried.
        copy = request.replace(meta=request.meta | self._options(request, wrapper, visit))
        try:
            async with asyncio.timeout(timeout):
                response = await self._handler.download_request(copy)
                request.meta.update({key: copy.meta[key] for key in REPORTED_META if key in copy.meta})
                if not _is_html(response):
                    return None
                return await visit.finish(response.replace(request=request), limit=timeout / 3)
        except TimeoutError as error:
            raise DownloadTimeoutError(f"no answer in {timeout:g} seconds") from error
        except Error as error:
            raise DownloadFailedError(first_line(error)) from error
        finally:
            await visit.close()

    def _options(self, request: Request, wrapper: Wrapper, visit: "_Visit") -> dict[str, Any]:
        width, height = wrapper.viewport
        return {
            "playwright": True,
            "playwright_context": f"vexspider/{request.meta[WRAPPER]}",
            "playwright_context_kwargs": {
                "viewport": {"width": width, "height": height},
                "user_agent": self._settings.get("USER_AGENT"),
            },
            "playwright_include_page": True,
            "playwright_page_init_callback": visit.begin,
            "playwright_page_goto_kwargs": {"wait_until": "domcontentloaded", "timeout": 0},
        }


class _Visit:
    """One page in the browser, and the latest reading of it."""

    def __init__(self, wrapper: Wrapper) -> None:
        self._wrapper = wrapper
        self._page: Page | None = None
        self._watch: LivePage
        self._latest: tuple[str, Reading] | None = None

    async def begin(self, page: Page, _: Request) -> None:
        self._page, self._watch = page, LivePage(page)

    async def finish(self, response: Response, limit: float) -> RenderedResponse:
        assert self._page
        layer = await self._watch.settle(lambda seen: self._read(seen).records, status=response.status, limit=limit)
        settled = response.replace(cls=HtmlResponse, url=layer.url, body=await self._page.content(), encoding="utf-8")
        return RenderedResponse.of(settled, layer, await asyncio.to_thread(self._read, layer))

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


async def _headers(
    *, playwright_request: BrowserRequest, scrapy_request_data: dict[str, Any], **_: object
) -> dict[str, str]:
    """Scrapy's headers go with pages of the request's own origin. By default, any site's frames would get them."""
    headers = await playwright_request.all_headers()
    own = site_of(playwright_request.url) == site_of(scrapy_request_data["url"])
    if own and playwright_request.is_navigation_request():
        headers |= {name.lower(): value for name, value in scrapy_request_data["headers"].to_unicode_dict().items()}
    return headers


def _is_html(response: Response) -> bool:
    """Chromium wraps JSON and text in HTML of its own, so only the header tells."""
    return b"html" in (response.headers.get("Content-Type") or b"html").lower()
