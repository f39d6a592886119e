"""The browser's contexts, and the cookies that they are handed."""

import asyncio
from contextlib import suppress
from typing import Any

from playwright.async_api import Browser, BrowserContext, Error

from vexspider.browser.access import Access, origin_of


class Contexts:
    """A browser context for each access."""

    def __init__(self, browser: Browser, timeout: float, **options: Any) -> None:
        self._browser = browser
        self._timeout = timeout
        self._options = options
        self._contexts: dict[Access, BrowserContext] = {}
        self._opening = asyncio.Lock()

    async def of(self, access: Access) -> BrowserContext:
        async with self._opening:
            if access not in self._contexts:
                options = self._options | access.context_options()
                self._contexts[access] = await self._browser.new_context(**options)
                self._contexts[access].set_default_timeout(self._timeout * 1000)
        return self._contexts[access]


class Cookies:
    """Hands a downloader's cookies to a browser when they change, and so leaves alone what a page has renewed since."""

    def __init__(self) -> None:
        self._handed: dict[tuple[BrowserContext, str, str], str] = {}

    async def hand(self, context: BrowserContext, url: str, header: str) -> None:
        origin = origin_of(url)
        pairs = (pair.strip().partition("=") for pair in header.split(";") if "=" in pair)
        for name, _, value in pairs:
            if self._handed.get((context, origin, name)) != value:
                with suppress(Error):  # a cookie that no browser would have taken
                    held = [cookie for cookie in await context.cookies(url) if cookie["name"] == name]
                    cookie: Any = held[0] if held else {"name": name, "url": f"{origin}/"}
                    await context.add_cookies([cookie | {"value": value}])
                self._handed[context, origin, name] = value
