"""What the components of one crawl share: its wrappers and its browser."""

import asyncio
from typing import Self, TypeVar

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.settings import BaseSettings

from vexspider.browser import Renderer
from vexspider.crawl.live import LiveDownloader
from vexspider.crawl.workers import cores
from vexspider.errors import VexspiderError
from vexspider.wrapper.model import Wrapper
from vexspider.wrapper.store import Store

T = TypeVar("T")


def extension(crawler: Crawler, cls: type[T]) -> T:
    if (found := crawler.get_extension(cls)) is None:
        raise VexspiderError(f"vexspider cannot work with {cls.__name__} turned off in EXTENSIONS")
    return found


def store_of(settings: BaseSettings) -> Store:
    return Store(settings.get("VEXSPIDER_WRAPPERS") or None)


class Resources:
    """The browser starts at the first request that names a wrapper, so a project's other spiders need none."""

    def __init__(self, crawler: Crawler) -> None:
        settings = crawler.settings
        tabs = str(settings.get("VEXSPIDER_TABS", max(cores(), 2)))
        if not tabs.isdecimal() or int(tabs) < 1:
            raise VexspiderError(f"VEXSPIDER_TABS is {tabs!r}, and must be a whole number, 1 or more")
        self.renderer = Renderer(
            chromium=settings.get("VEXSPIDER_CHROMIUM"),
            tabs=int(tabs),
            timeout=settings.getfloat("DOWNLOAD_TIMEOUT"),
            user_agent=settings.get("USER_AGENT"),
        )
        self._crawler = crawler
        self.store = store_of(settings)
        self._wrappers: dict[str, Wrapper] = {}
        self._starting: asyncio.Task[None] | None = None
        self._live: LiveDownloader | None = None

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        resources = cls(crawler)
        crawler.signals.connect(resources._close, signals.spider_closed)
        return resources

    def wrapper(self, name: str) -> Wrapper:
        """The wrapper as it was when the crawl first asked for it, or as the crawl has repaired it."""
        if name not in self._wrappers:
            self._wrappers[name] = self.store.load(name)
        return self._wrappers[name]

    def adopt(self, name: str, repaired: Wrapper) -> None:
        self._wrappers[name] = repaired

    async def start_browser(self) -> None:
        """Every caller waits for the same start, and gets its error."""
        self._starting = self._starting or asyncio.create_task(self.renderer.start())
        await asyncio.shield(self._starting)

    @property
    def live(self) -> LiveDownloader:
        self._live = self._live or LiveDownloader(self._crawler, self.renderer.browser)
        return self._live

    async def _close(self) -> None:
        if self._live:
            await self._live.close()
        await self.renderer.close()
