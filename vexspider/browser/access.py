"""Whom the browser visits a source as, and through which proxy."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote, urlsplit

from playwright.async_api import Browser, BrowserContext, Error

from vexspider.browser.certificates import Trust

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
    verify: Trust | None = None
    """Which certificates the origins may have, if the user has said so."""
    verify_others: bool = True
    """Whether certificates are checked where no login is sent."""
    relayed: tuple[str, ...] = ()
    """The origins to which we send a request ourselves if Chromium, with authorities of its own, refuses to."""

    def trust(self, url: str) -> Trust:
        """Which certificates the server may have. One that gets a login must show that it is the named one."""
        if origin_of(url) not in self.origins:
            return self.verify_others
        if self.verify is not None:
            return self.verify
        return bool(self.headers or self.state) or self.verify_others

    def context_options(self) -> dict[str, Any]:
        options: dict[str, Any] = {"accept_downloads": False, "storage_state": self.state}
        # A context checks all certificates or none, so the named origins decide for the other hosts too.
        trusts = [self.trust(origin) for origin in self.origins if origin.startswith("https:")]
        options["ignore_https_errors"] = not any(trusts or [self.verify_others])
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
