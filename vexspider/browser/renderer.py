"""Pages in, layers out: one Chromium, which is replaced when it dies.

What needs Playwright is imported as it is used, since a crawl whose plans hold never starts the browser.
"""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import replace
from importlib.metadata import version
from typing import TYPE_CHECKING, Self

from vexspider.browser import private
from vexspider.browser.access import Access
from vexspider.browser.download import Download
from vexspider.browser.markup import check_markup
from vexspider.browser.public_proxy import PublicProxy
from vexspider.browser.stylesheets import Stylesheets
from vexspider.browser.tab_settings import TabSettings
from vexspider.errors import BrowserError, PageError, RefusedError
from vexspider.layer import Layer
from vexspider.limits import Limits
from vexspider.view import View

if TYPE_CHECKING:
    from playwright.async_api import Browser, Error, Page

    from vexspider.browser.chromium import Chromium
    from vexspider.browser.fetcher import PageFetcher
    from vexspider.browser.pool import TabPool

USER_AGENT = f"vexspider/{version('vexspider')}"
USUAL_VIEW = View()
IDLE_TABS = 4  # for each that works at once; a tab serves one login, and more logins than this take turns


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
        limits: Limits | None = None,
        network: private.Network | None = None,
        verify: bool = True,
        on_crash: Callable[[], None] = lambda: None,
    ) -> None:
        """Without `verify`, only a server that gets a login has its certificate checked.

        `on_crash` is called when the browser, or the process of one of its pages, is found dead.
        """
        self._on_crash = on_crash
        self._verify = verify
        self.tabs = tabs
        self.limits = limits or Limits.of()
        self.network = network or private.Network()
        self.restarts = 0
        self._program = chromium
        self._user_agent = user_agent
        self._access = access or Access()
        self._settings = TabSettings(Stylesheets(), self.network, self.limits, timeout)
        self._public_proxy = PublicProxy(self.network)
        self._free = asyncio.Semaphore(tabs)
        self._launching = asyncio.Lock()
        self._chromium: Chromium | None = None
        self._doubted = self._closed = False
        self._fetcher: PageFetcher | None = None
        self._pool: TabPool

    @property
    def is_running(self) -> bool:
        return self._chromium is not None

    async def start(self) -> Browser:
        """The running browser. One that has stopped answering is replaced first."""
        from vexspider.browser.chromium import Chromium
        from vexspider.browser.contexts import Contexts
        from vexspider.browser.pool import TabPool

        async with self._launching:
            if self._closed:
                raise BrowserError("the browser has been closed")
            if self._chromium and (self._doubted or not self._chromium.browser.is_connected()):
                self._doubted = False
                if not await self._chromium.answers():
                    logging.getLogger("vexspider").warning("the browser has died, and is started again")
                    self.restarts += 1
                    self._on_crash()
                    await self._end()
            if not self._chromium:
                self._chromium = await Chromium.launch(self._program, self._on_crash)
                contexts = Contexts(self._chromium.browser, self._settings.timeout, user_agent=self._user_agent)
                self._pool = TabPool(contexts, self._settings, IDLE_TABS * self.tabs)
            return self._chromium.browser

    async def has_lost(self, browser: Browser, error: Exception) -> bool:
        """Call it after a failure in that browser. If it is lost, another runs by now."""
        from vexspider.browser.chromium import let_close

        await let_close(browser, error)
        self._doubted = True
        return await self.start() is not browser

    async def close(self) -> None:
        async with self._launching:
            self._closed = True
            await self._end()
            await self._public_proxy.close()
            if self._fetcher:
                await self._fetcher.close()

    async def _end(self) -> None:
        if chromium := self._chromium:
            self._chromium = None
            await chromium.close()

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def guarded(self, access: Access, url: str) -> Access:
        """How the browser shows that page: a public one reaches only what is public, or what its proxy lets it."""
        access = replace(access, verify_others=self._verify)
        verified = [origin for origin in access.origins if origin.startswith("https:") and access.trust(origin)]
        if access.proxy or not await self.network.is_public(url):
            return replace(access, relayed=tuple(verified))
        public = [origin for origin in verified if await self.network.is_public(origin)]
        return replace(access, proxy=await self._public_proxy.address(), relayed=tuple(public))

    def cause_of(self, error: Error) -> str:
        """The browser's error in one line."""
        from vexspider.browser.chromium import first_line

        line = first_line(error)
        if "ERR_SOCKS_CONNECTION_FAILED" in line:
            return (
                self._public_proxy.failure(private.host_of(line.rpartition(" ")[2]))
                or "it leads to a host out of reach"
            )
        return line

    async def download(
        self, url: str, *, feed: bool | None = False, post: str | None = None, early: bool = True
    ) -> Download:
        """Fetch a page, or read a `file:` URL. With `feed` None, it may be either.

        The browser is started `early` for what is surely a page, and whenever it has to supply a saved login's cookies.
        """
        from vexspider.browser.fetcher import PageFetcher, Wanted  # a crawl has its own, and need not load aiohttp

        self._fetcher = self._fetcher or PageFetcher(self._access, self._user_agent, self.network, self.limits)
        browser = await self.start() if (early and feed is False) or self._access.state or self._chromium else None
        async with self._failing_as("cannot reach", url):
            context = await self._pool.contexts.of(self._access) if browser else None
            return await self._fetcher.fetch(url, context, Wanted(feed, post))

    async def fetch_stylesheet(self, page: Download, url: str) -> str | None:
        """One that the page links, with no browser. It is "" if there is none, and None if that is not known."""
        from vexspider.browser.fetcher import PageFetcher, Wanted

        fetcher = PageFetcher(page.access or self._access, self._user_agent, self.network, self.limits)
        try:
            async with asyncio.timeout(self._settings.patience["stylesheets"] / 1000):
                await self.network.check_step(page.url, url)
                sheet = await fetcher.fetch(url, None, Wanted(feed=True, accept="text/css,*/*;q=0.1"))
        except RefusedError:
            return ""
        except (PageError, TimeoutError):
            return None
        finally:
            await fetcher.close()
        return sheet.html if sheet.status == 200 else "" if sheet.status in (404, 410) else None

    def stylesheet(self, url: str) -> str:
        """The text of a stylesheet that layout mode has fetched, or ""."""
        return self._settings.stylesheets.text(url)

    async def lay_out(self, download: Download, view: View = USUAL_VIEW, *, carrying: bool = False) -> Layer:
        """Layout mode: the layer of downloaded HTML, scripts off. A browser that is lost costs it one more try.

        With `carrying`, it may take the measures of unchanged parts from an earlier page: see `Layer.carried_over`.
        """
        if download.is_feed:
            self.limits.check("page_bytes", len(download.html), download.url)
            return Layer.of_feed(download.url, download.html, download.status, download.link_header)

        async def once() -> Layer:
            async with self._in_a_tab(download, view, sparing=True, carrying=carrying) as (layer, _):
                return layer

        browser = await self.start()
        try:
            return await once()
        except PageError as error:
            if isinstance(error, RefusedError) or not await self.has_lost(browser, error):
                raise
        return await once()

    def laid_out(self, download: Download, view: View = USUAL_VIEW) -> AbstractAsyncContextManager[tuple[Layer, Page]]:
        """As `lay_out`, and holds the tab, whose one child frame shows the page with all its images."""
        return self._in_a_tab(download, view, sparing=False)

    @asynccontextmanager
    async def _in_a_tab(
        self, download: Download, view: View, *, sparing: bool, carrying: bool = False
    ) -> AsyncIterator[tuple[Layer, Page]]:
        check_markup(download.url, download.html, self.limits)
        access = await self.guarded(download.access or self._access, download.url)
        async with self._free:
            await self.start()
            async with self._failing_as("cannot render", download.url), self._pool.tab(access, download) as tab:
                yield await tab.lay_out(download, view, sparing=sparing, carrying=carrying), tab.page

    async def run_live(
        self, url: str, records: Callable[[Layer], object], view: View = USUAL_VIEW, feeds: list[Download] | None = None
    ) -> Layer:
        """Live mode: load a page with its scripts, and return its layer as `LivePage.settle` does.

        The feeds that it has fetched are added to `feeds`.
        """
        async with self.running_live(url, records, view, feeds) as (layer, _):
            return layer

    @asynccontextmanager
    async def running_live(
        self, url: str, records: Callable[[Layer], object], view: View = USUAL_VIEW, feeds: list[Download] | None = None
    ) -> AsyncIterator[tuple[Layer, Page]]:
        """As `run_live`, and holds the page open. A missing stylesheet is asked for twice, and then done without."""
        from vexspider.browser.live import LivePage, MissingStylesheetError
        from vexspider.browser.requests import PageRequest

        access, request = await self.guarded(self._access, url), PageRequest(url)
        limit = self._settings.timeout / 3
        missing: Collection[str] = ()
        async with self._free:
            await self.start()
            for is_last in (False, False, True):
                async with self._failing_as("cannot load", url), self._new_page(access, view.viewport) as page:
                    live = await LivePage.watch(page, request, access, self.limits, view, missing if is_last else ())
                    try:
                        await live.go(request, None if is_last else limit)
                    except MissingStylesheetError as error:
                        missing = error.addresses
                        continue
                    layer = await live.settle(records, limit=limit)
                    if layer.missing_stylesheets and not missing:
                        missing = layer.missing_stylesheets
                        continue
                    if feeds is not None:
                        feeds += await live.feeds()
                    yield layer, page
                    return

    @asynccontextmanager
    async def _new_page(self, access: Access, viewport: tuple[int, int]) -> AsyncIterator[Page]:
        from vexspider.browser.chromium import attempt

        page = await (await self._pool.contexts.of(access)).new_page()
        try:
            await page.set_viewport_size({"width": viewport[0], "height": viewport[1]})
            yield page
        finally:
            await attempt(page.close())

    @asynccontextmanager
    async def _failing_as(self, failure: str, url: str) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(self._settings.timeout):
                yield
        except TimeoutError as error:
            self._doubted = True
            raise PageError(f"{failure} {url}: no answer in {self._settings.timeout:g} seconds") from error
        except Exception as error:
            from playwright.async_api import Error

            if not isinstance(error, Error):
                raise
            self._doubted = True
            raise PageError(f"{failure} {url}: {self.cause_of(error)}") from error
