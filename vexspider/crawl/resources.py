"""What the components of one crawl share: its wrappers, its browser and the processes that read its pages."""

import asyncio
from base64 import b64decode
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Self, TypeVar
from urllib.parse import quote

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import TextResponse
from scrapy.settings import BaseSettings

from vexspider.browser import Download, Renderer
from vexspider.browser.access import Access
from vexspider.browser.private import Network
from vexspider.browser.xhtml import as_html
from vexspider.crawl.network.guard import look_up
from vexspider.crawl.network.logins import CrawlLogins
from vexspider.crawl.network.retries import CRASHES
from vexspider.crawl.reading.page import RenderedResponse, header_of
from vexspider.errors import VexspiderError
from vexspider.limits import Limits
from vexspider.reader import pool
from vexspider.reader.logins import SETTING, Logins
from vexspider.wrapper.model import Wrapper
from vexspider.wrapper.store import Store

if TYPE_CHECKING:
    from vexspider.crawl.reading.live import LiveDownloader

T = TypeVar("T")


def extension(crawler: Crawler, cls: type[T]) -> T:
    if (found := crawler.get_extension(cls)) is None:
        raise VexspiderError(f"vexspider cannot work with {cls.__name__} turned off in EXTENSIONS")
    return found


def store_of(settings: BaseSettings) -> Store:
    return Store(settings.get("VEXSPIDER_WRAPPERS") or None, most_bytes=settings.get("VEXSPIDER_MAX_WRAPPER_BYTES"))


class CrawlResources:
    """The browser starts when a wrapper first needs it, so a project's other spiders need none."""

    def __init__(self, crawler: Crawler) -> None:
        settings = crawler.settings
        tabs = str(settings.get("VEXSPIDER_TABS", max(pool.cores(), 2)))
        if not tabs.isdecimal() or int(tabs) < 1:
            raise VexspiderError(f"VEXSPIDER_TABS is {tabs!r}, and must be a whole number, 1 or more")
        self.renderer = Renderer(
            chromium=settings.get("VEXSPIDER_CHROMIUM"),
            tabs=int(tabs),
            timeout=settings.getfloat("DOWNLOAD_TIMEOUT"),
            user_agent=settings.get("USER_AGENT"),
            limits=Limits.of(settings.get),
            network=Network(look_up),
            verify=settings.getbool("DOWNLOAD_VERIFY_CERTIFICATES"),
            on_crash=lambda: crawler.stats.inc_value(CRASHES),
        )
        self._crawler = crawler
        self.store = store_of(settings)
        self.logins = CrawlLogins(Logins(settings.get(SETTING)))
        self._wrappers: dict[str, Wrapper] = {}
        self._starting: asyncio.Task[object] | None = None
        self._workers = ExitStack()
        self._has_workers = False

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        resources = cls(crawler)
        crawler.signals.connect(resources._close, signals.spider_closed)
        return resources

    @cached_property
    def live(self) -> "LiveDownloader":
        from vexspider.crawl.reading.live import LiveDownloader  # it loads Playwright

        return LiveDownloader(self._crawler, self.renderer)

    def wrapper(self, name: str) -> Wrapper:
        """The wrapper as it was when the crawl first asked for it, or as the crawl has repaired it."""
        if name not in self._wrappers:
            self._wrappers[name] = self.store.load(name)
        return self._wrappers[name]

    def adopt(self, name: str, repaired: Wrapper) -> None:
        self._wrappers[name] = repaired

    def access(self, request: Request) -> Access:
        """Its source's, with the proxy that Scrapy has chosen for it."""
        proxy = request.meta.get("proxy")
        if proxy and (login := request.headers.get("Proxy-Authorization") or b"").startswith(b"Basic "):
            proxy = proxy.replace("://", f"://{quote(b64decode(login[6:]).decode('latin-1'), safe=':')}@", 1)
        return replace(self.logins.of(request), proxy=proxy)

    def download(self, response: TextResponse) -> Download:
        """Pages that were asked for with no login, cookie or proxy share their tabs, whatever their source."""
        if isinstance(response, RenderedResponse) and response.layer and response.layer.is_feed:
            return Download(response.url, response.layer.markup, response.status, is_feed=True)
        html = as_html(response.url, response.text, header_of(response, "Content-Type"))
        page = Download(response.url, html, response.status, encoding=response.encoding)
        if not (request := response.request):
            return page
        access, cookies = self.access(request), (request.headers.get("Cookie") or b"").decode("latin-1")
        return replace(page, access=access, cookies=cookies) if access.proxy or access.origins or cookies else page

    async def start_for(self, wrapper: Wrapper) -> None:
        """A feed needs no browser. Every other caller waits for the same start, and gets its error."""
        if not self._has_workers:
            self._workers.enter_context(pool.running())
            self._has_workers = True
        if not wrapper.is_feed:
            self._starting = self._starting or asyncio.create_task(self.renderer.start())
            await asyncio.shield(self._starting)

    async def _close(self) -> None:
        with self._workers:
            await self.renderer.close()
        if self.renderer.restarts:
            self._crawler.stats.set_value("vexspider/browser_restarts", self.renderer.restarts)
