"""Amending and checking what a page sends: over CDP, since Playwright's routes do not see a redirect's next step."""

import asyncio
import base64
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from playwright.async_api import Error, Page

from vexspider.browser.access import Access, origin_of
from vexspider.browser.isolated import World
from vexspider.errors import PageError, RefusedError
from vexspider.limits import Limits

HopCheck = Callable[[str], Awaitable[None]]
"""Raises a `PageError` unless the page may go on to that address."""


def is_answered(event: dict[str, Any]) -> bool:
    """True if a request is paused with its response or its error, and not before it is sent."""
    return "responseStatusCode" in event or "responseErrorReason" in event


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


class _Outgoing(NamedTuple):
    method: str
    headers: dict[str, str]
    body: bytes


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
        self._relayable: dict[str, _Outgoing] = {}
        """By id, the requests that are under way to a relayed origin."""
        self._tasks: set[asyncio.Task[None]] = set()

    @classmethod
    async def install(cls, page: Page, access: Access, limits: Limits, request: PageRequest | None = None) -> Self:
        """Call it before the page goes anywhere. A tab in layout mode has no `request`."""
        session = await page.context.new_cdp_session(page)
        requests = cls(await World.of_main_frame(session), access, limits, request)
        origins = set(access.origins if access.headers else access.relayed)
        if request and request.origin_headers:
            origins.add(origin_of(request.url))
        patterns = [{"urlPattern": f"{origin}/*"} for origin in origins]
        patterns += [{"urlPattern": f"{origin}/*", "requestStage": "Response"} for origin in access.relayed]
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
            method, answer = await (self._relayed(event) if is_answered(event) else self._amended(event, is_page))
        except PageError as error:
            # An aborted navigation leaves the page as it is. A lost connection is worth another try.
            is_final = is_page and isinstance(error, RefusedError)
            method, answer = "Fetch.failRequest", {"errorReason": "Aborted" if is_final else "ConnectionReset"}
            self.refusal = error if is_final else self.refusal
        with suppress(Error):  # the page may be gone
            await self.world.session.send(method, {"requestId": event["requestId"], **answer})

    async def _relayed(self, event: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        """Chromium has no reason of its own for a certificate that it refuses, and has then sent nothing."""
        outgoing = self._relayable.pop(event["requestId"], None)
        if not outgoing or event.get("responseErrorReason") != "Failed":
            return "Fetch.continueRequest", {}
        from vexspider.browser.relay import relay  # a crawl seldom needs aiohttp

        return "Fetch.fulfillRequest", await relay(event["request"]["url"], *outgoing, self._access, self._limits)

    async def _check(self, check: Awaitable[None]) -> None:
        """A robots.txt that is being fetched serves other pages too, so the check outlives this one."""
        self.is_checking = True
        try:
            await asyncio.shield(check)
        finally:
            self.is_checking = False

    async def _amended(self, event: dict[str, Any], is_page: bool) -> tuple[str, dict[str, Any]]:
        sent = event["request"]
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
        if origin_of(url) in access.relayed:
            body = b"".join(base64.b64decode(part.get("bytes", "")) for part in sent.get("postDataEntries", ()))
            method, body = (first.method, first.body) if first else (sent["method"], body)
            self._relayable[event["requestId"]] = _Outgoing(method, headers, body)
        answer: dict[str, Any] = {"headers": [{"name": n, "value": v} for n, v in headers.items()]} if added else {}
        if first and first.method != "GET":
            answer |= {"method": first.method, "postData": base64.b64encode(first.body).decode()}
        return "Fetch.continueRequest", answer
