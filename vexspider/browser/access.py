"""Whom the browser visits a source as, and through which proxy."""

import asyncio
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote, urlsplit

from playwright.async_api import Browser, BrowserContext, Error, Page

_PORTS = {"http": 80, "https": 443}


def origin_of(url: str) -> str:
    parts = urlsplit(url)
    host = parts.netloc.rpartition("@")[2].lower().removesuffix(f":{_PORTS.get(parts.scheme)}")
    return f"{parts.scheme}://{host}"


@dataclass(frozen=True, repr=False)
class Access:
    """Those that are equal share a browser context, and so their cookies."""

    source: str = ""
    proxy: str | None = None
    origins: tuple[str, ...] = ()
    """Where the headers and cookies may go."""
    headers: Mapping[str, str] = field(default_factory=dict, compare=False)
    state: Mapping[str, Any] | None = field(default=None, compare=False)
    """Playwright's storage state."""

    def context_options(self) -> dict[str, Any]:
        options: dict[str, Any] = {"accept_downloads": False, "storage_state": self.state}
        if self.proxy:
            parts = urlsplit(self.proxy)
            options["proxy"] = {"server": f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"}
            if parts.username:
                options["proxy"] |= {"username": unquote(parts.username), "password": unquote(parts.password or "")}
        return options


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


async def send_headers(page: Page, origins: Iterable[str], headers: Mapping[str, str], *, once: bool = False) -> None:
    """Add headers to the page's requests to these origins, or to the first. Playwright's follow a redirect anywhere."""
    if not headers:
        return
    session = await page.context.new_cdp_session(page)
    allowed = set(origins)

    async def amend(event: dict[str, Any]) -> None:
        answer = {"requestId": event["requestId"]}
        if origin_of(event["request"]["url"]) in allowed:
            merged = {name.lower(): value for name, value in (*event["request"]["headers"].items(), *headers.items())}
            answer["headers"] = [{"name": name, "value": value} for name, value in merged.items()]
            if once:
                allowed.clear()
        with suppress(Error):  # the page may be gone
            await session.send("Fetch.continueRequest", answer)

    session.on("Fetch.requestPaused", amend)
    await session.send("Fetch.enable", {"patterns": [{"urlPattern": f"{origin}/*"} for origin in allowed]})
