"""One Chromium with a pool of warm tabs."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.async_api import Browser, Error, Page, async_playwright
from w3lib.encoding import html_to_unicode

from vexspider.browser.access import Access, Contexts, Cookies, fetch, send_headers
from vexspider.browser.chromium import HOW_TO_GET, launch_options
from vexspider.browser.live import LivePage
from vexspider.browser.tab import Stylesheets, Tab, site_of
from vexspider.errors import BrowserError, PageError
from vexspider.layer import Layer

USER_AGENT = f"vexspider/{version('vexspider')}"
VIEWPORT = (1366, 900)
TAB_LIFE = 200  # pages; closing a tab gives back all that its process and Playwright have gathered
IDLE_TABS = 4  # for each that works at once; a tab serves one login, and more logins than this take turns


@dataclass(frozen=True)
class Download:
    """An HTML page as the server sent it. `url` is where it came from, after redirects."""

    url: str
    html: str
    status: int = 200
    access: Access | None = None
    """How its stylesheets and images are fetched, if not as the renderer's own."""
    cookies: str = field(default="", repr=False)
    """The Cookie header that it was asked for with."""


class Renderer:
    """Use it as an async context manager, or call `start` and `close`."""

    def __init__(
        self,
        *,
        chromium: str | None = None,
        tabs: int = 2,
        timeout: float = 60.0,
        user_agent: str = USER_AGENT,
        access: Access | None = None,
    ) -> None:
        self.tabs = tabs
        self._chromium = chromium
        self._timeout = timeout
        self._user_agent = user_agent
        self._free = asyncio.Semaphore(tabs)
        self._idle: list[Tab] = []
        self._stylesheets = Stylesheets()
        self._resources = AsyncExitStack()
        self._access = access or Access()
        self._cookies = Cookies()
        self._contexts: Contexts
        self.browser: Browser

    async def start(self) -> None:
        options = launch_options(self._chromium)
        playwright = await self._resources.enter_async_context(async_playwright())
        try:
            self.browser = await playwright.chromium.launch(**options)
        except Error as error:
            await self.close()
            missing = "Executable doesn't exist" in error.message
            cause = "no Chromium browser found" if missing else f"the browser does not start ({first_line(error)})"
            raise BrowserError(f"{cause}: {HOW_TO_GET}") from error
        self._resources.push_async_callback(self.browser.close)
        self._contexts = Contexts(self.browser, self._timeout, user_agent=self._user_agent, accept_downloads=False)

    async def close(self) -> None:
        self._idle.clear()
        await self._resources.aclose()

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def download(self, url: str) -> Download:
        """Fetch a page, or read a `file:` URL, for callers that have no downloader of their own."""
        if urlsplit(url).scheme == "file":
            path = Path(url2pathname(urlsplit(url).path))
            try:
                return Download(url, html_to_unicode(None, path.read_bytes())[1])
            except OSError as error:
                raise PageError(f"cannot read {path}: {error.strerror}") from error
        async with self._failing_as("cannot reach", url):
            context = await self._contexts.of(self._access)
            response = await fetch(context, self._access, url, {"Accept": "text/html,*/*;q=0.8"})
            body = await response.body()
            await response.dispose()
        content_type = response.headers.get("content-type", "text/html")
        if response.ok and "html" not in content_type.lower():
            raise PageError(f"{url} is not an HTML page: its type is {content_type}")
        return Download(response.url, html_to_unicode(content_type, body)[1], response.status)

    def stylesheet(self, url: str) -> str:
        """The text of a stylesheet that layout mode has fetched, or ""."""
        return self._stylesheets.text(url)

    async def lay_out(self, download: Download, viewport: tuple[int, int] = VIEWPORT) -> Layer:
        """Layout mode: the layer of downloaded HTML, scripts off."""
        async with self._in_a_tab(download, viewport, sparing=True) as (layer, _):
            return layer

    def laid_out(
        self, download: Download, viewport: tuple[int, int] = VIEWPORT
    ) -> AbstractAsyncContextManager[tuple[Layer, Page]]:
        """As `lay_out`, and holds the tab, whose one child frame shows the page with all its images."""
        return self._in_a_tab(download, viewport, sparing=False)

    @asynccontextmanager
    async def _in_a_tab(
        self, download: Download, viewport: tuple[int, int], *, sparing: bool
    ) -> AsyncIterator[tuple[Layer, Page]]:
        async with self._free, self._failing_as("cannot render", download.url):
            tab = await self._take_tab(download)
            try:
                yield (
                    await tab.lay_out(download.html, download.url, download.status, viewport, sparing=sparing),
                    tab.page,
                )
            except BaseException:
                with suppress(Error):
                    await tab.page.close()
                raise
            if tab.pages < TAB_LIFE:
                self._idle.append(tab)
            else:
                await tab.page.close()

    async def run_live(
        self, url: str, records: Callable[[Layer], object], viewport: tuple[int, int] = VIEWPORT
    ) -> Layer:
        """Live mode: load a page with its scripts, and return its layer as `LivePage.settle` does."""
        async with self.running_live(url, records, viewport) as (layer, _):
            return layer

    @asynccontextmanager
    async def running_live(
        self, url: str, records: Callable[[Layer], object], viewport: tuple[int, int] = VIEWPORT
    ) -> AsyncIterator[tuple[Layer, Page]]:
        """As `run_live`, and holds the page open."""
        context = await self._contexts.of(self._access)
        async with self._free, self._failing_as("cannot load", url), await context.new_page() as page:
            await send_headers(page, self._access.origins, self._access.headers)
            await page.set_viewport_size({"width": viewport[0], "height": viewport[1]})
            live = LivePage(page)
            response = await page.goto(url, wait_until="domcontentloaded")
            yield await live.settle(records, status=response.status if response else 200), page

    async def _take_tab(self, download: Download) -> Tab:
        access = download.access or self._access
        context = await self._contexts.of(access)
        await self._cookies.hand(context, download.url, download.cookies)
        if own := [tab for tab in self._idle if tab.page.context == context]:
            tab = next((tab for tab in own if tab.site == site_of(download.url)), own[0])
            self._idle.remove(tab)
            return tab
        if len(self._idle) >= IDLE_TABS * self.tabs:
            await self._idle.pop(0).page.close()
        tab = await Tab.open(context, self._stylesheets)
        await send_headers(tab.page, access.origins, access.headers)
        return tab

    @asynccontextmanager
    async def _failing_as(self, failure: str, url: str) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(self._timeout):
                yield
        except TimeoutError as error:
            raise PageError(f"{failure} {url}: no answer in {self._timeout:g} seconds") from error
        except Error as error:
            raise PageError(f"{failure} {url}: {first_line(error)}") from error


def first_line(error: Error) -> str:
    """Playwright's message without the name of its call and its log."""
    return error.message.partition("\n")[0].split(": ", 1)[-1]
