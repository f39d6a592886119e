"""Amending and checking what a page sends: over CDP, since Playwright's routes do not see a redirect's next step."""

import asyncio
import base64
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Self

from playwright.async_api import Error, Page

from vexspider.browser.access import Access, origin_of
from vexspider.browser.isolated import World
from vexspider.errors import PageError, RefusedError
from vexspider.limits import Limits

HopCheck = Callable[[str], Awaitable[None]]
"""Raises a `PageError` unless the page may go on to that address."""


@dataclass(frozen=True, repr=False)
class PageRequest:
    """How a live page is asked for."""

    url: str
    method: str = "GET"
    body: bytes = b""
    referer: str | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    """For the page alone."""
    origin_headers: Mapping[str, str] = field(default_factory=dict)
    """For all requests to its origin."""
    check_hop: HopCheck | None = None


class RequestFilter:
    """Gives each origin its own headers, and holds the page to the places where it may go."""

    def __init__(self, world: World, access: Access, limits: Limits, request: PageRequest | None) -> None:
        self.refusal: PageError | None = None
        """Why the main frame was last kept from an address."""
        self.is_checking = False
        """The main frame waits to be let go on."""
        self.world = world
        self._access = access
        self._limits = limits
        self._request = request
        self._has_begun = False
        self._tasks: set[asyncio.Task[None]] = set()

    @classmethod
    async def install(cls, page: Page, access: Access, limits: Limits, request: PageRequest | None = None) -> Self:
        """Call it before the page goes anywhere. A tab in layout mode has no `request`."""
        session = await page.context.new_cdp_session(page)
        requests = cls(await World.of_main_frame(session), access, limits, request)
        origins = {origin for origin in access.origins if access.headers or access.needs_relay(origin)}
        if request and request.origin_headers:
            origins.add(origin_of(request.url))
        patterns = [{"urlPattern": f"{origin}/*"} for origin in origins]
        if request:
            patterns.append({"resourceType": "Document"})
        session.on("Fetch.requestPaused", requests._paused)
        page.on("close", requests._closed)
        if patterns:
            await session.send("Fetch.enable", {"patterns": patterns})
        return requests

    def _paused(self, event: dict[str, Any]) -> None:
        self._tasks.add(task := asyncio.create_task(self._answer(event)))
        task.add_done_callback(self._tasks.discard)

    def _closed(self, _: Page) -> None:
        for task in self._tasks:
            task.cancel()

    async def _answer(self, event: dict[str, Any]) -> None:
        is_page = event["resourceType"] == "Document" and event["frameId"] == self.world.frame_id
        try:
            method, answer = await self._amended(event["request"], is_page)
        except PageError as error:
            # An aborted navigation leaves the page as it is. A lost connection is worth another try.
            is_final = is_page and isinstance(error, RefusedError)
            method, answer = "Fetch.failRequest", {"errorReason": "Aborted" if is_final else "ConnectionReset"}
            self.refusal = error if is_final else self.refusal
        with suppress(Error):  # the page may be gone
            await self.world.session.send(method, {"requestId": event["requestId"], **answer})

    async def _check(self, check: Awaitable[None]) -> None:
        """A robots.txt that is being fetched serves other pages too, so the check outlives this one."""
        self.is_checking = True
        try:
            await asyncio.shield(check)
        finally:
            self.is_checking = False

    async def _amended(self, sent: dict[str, Any], is_page: bool) -> tuple[str, dict[str, Any]]:
        url, request, access = sent["url"], self._request, self._access
        first = request if is_page and not self._has_begun else None
        self._has_begun |= is_page
        if is_page and not first and request and request.check_hop:
            await self._check(request.check_hop(url))
        added = dict(first.headers) if first else {}
        if request and origin_of(url) == origin_of(request.url):
            added |= request.origin_headers
        if origin_of(url) in access.origins:
            added |= access.headers
        headers = {name.lower(): value for name, value in (*sent["headers"].items(), *added.items())}
        if access.needs_relay(url):
            from vexspider.browser.relay import relay  # a crawl seldom needs aiohttp

            body = b"".join(base64.b64decode(part.get("bytes", "")) for part in sent.get("postDataEntries", ()))
            method, body = (first.method, first.body) if first else (sent["method"], body)
            return "Fetch.fulfillRequest", await relay(url, method, headers, body, access, self._limits)
        answer: dict[str, Any] = {"headers": [{"name": n, "value": v} for n, v in headers.items()]} if added else {}
        if first and first.method != "GET":
            answer |= {"method": first.method, "postData": base64.b64encode(first.body).decode()}
        return "Fetch.continueRequest", answer
