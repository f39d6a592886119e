"""Layout mode: a warm tab that lays downloaded HTML out, scripts off."""

import base64
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Any, Self
from urllib.parse import urlsplit

from playwright.async_api import BrowserContext, CDPSession, Error, Page

from vexspider.browser.capture import CAPTURE, script, with_frames
from vexspider.layer import Layer

PATIENCE = {"images": 4000, "stylesheets": 15000}  # milliseconds
STYLESHEET_CACHE = 64 * 2**20  # bytes of base64 that are kept

_INSTALL = f"() => {{ window.layOut = ({script('layout.js')}); window.capture = ({CAPTURE}); }}"
_RENDER = "async job => capture(window.shown = await layOut(job), job.facts)"
_RECAPTURE = "facts => capture(window.shown, facts)"
_HOST = {
    "responseCode": 200,
    "responseHeaders": [
        {"name": "Content-Type", "value": "text/html; charset=utf-8"},
        {"name": "Content-Security-Policy", "value": "font-src 'none'; media-src 'none'; object-src 'none'"},
    ],
    "body": base64.b64encode(b"<!doctype html><link rel=icon href=data:,><body>").decode(),
}


@dataclass
class Stylesheets:
    """Stylesheets by address, whatever their cache headers say. All tabs share them; the oldest make room."""

    _replies: dict[str, dict[str, Any]] = field(default_factory=dict)
    _size: int = 0

    def get(self, url: str) -> dict[str, Any] | None:
        return self._replies.get(url)

    def text(self, url: str) -> str:
        reply = self._replies.get(url)
        return base64.b64decode(reply["body"]).decode(errors="replace") if reply else ""

    def put(self, url: str, headers: list[dict[str, str]], body: str) -> dict[str, Any]:
        kept = [header for header in headers if header["name"].lower().startswith(("content-type", "access-control"))]
        # With a long life, Chromium also keeps the parsed sheet and does not even ask us.
        reply = {"responseCode": 200, "responseHeaders": [*kept, {"name": "Cache-Control", "value": "max-age=86400"}]}
        if url not in self._replies:
            self._replies[url] = {**reply, "body": body}
            self._size += len(body)
        while self._size > STYLESHEET_CACHE:
            self._size -= len(self._replies.pop(next(iter(self._replies)))["body"])
        return {**reply, "body": body}


def site_of(url: str) -> str:
    """What a tab must be at to show `url`: its origin, or for a file, which has none, the file itself."""
    parts = urlsplit(url)
    return url if parts.scheme == "file" else f"{parts.scheme}://{parts.netloc}"


def _is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Tab:
    """Holds an empty document of our own at a site's origin, so that pages shown in it resolve as they would there.

    Requests are intercepted over CDP, not by `page.route`, which turns the browser's caches off.
    """

    def __init__(self, page: Page, session: CDPSession, stylesheets: Stylesheets) -> None:
        self.page = page
        self.site = ""
        self._session = session
        self._stylesheets = stylesheets
        self._moving = False

    @classmethod
    async def open(cls, context: BrowserContext, stylesheets: Stylesheets) -> Self:
        page = await context.new_page()
        session = await context.new_cdp_session(page)
        tab = cls(page, session, stylesheets)
        session.on("Fetch.requestPaused", tab._answer)
        patterns = [
            {"resourceType": "Document"},
            {"resourceType": "Stylesheet"},
            {"resourceType": "Stylesheet", "requestStage": "Response"},
        ]
        await session.send("Fetch.enable", {"patterns": patterns})
        return tab

    async def lay_out(self, html: str, url: str, status: int, viewport: tuple[int, int]) -> Layer:
        if self.page.viewport_size != {"width": viewport[0], "height": viewport[1]}:
            await self.page.set_viewport_size({"width": viewport[0], "height": viewport[1]})
        if self.site != site_of(url):
            if _is_loopback(url):
                # Our document came from no server, so Chromium takes it for a public one and keeps it from this
                # machine's other ports. The site's own page could reach them.
                with suppress(Error):  # an older Chromium has neither the check nor the permission
                    await self.page.context.grant_permissions(["local-network-access"], origin=url)
            self._moving = True
            await self.page.goto(url)
            self._moving = False
            await self.page.evaluate(_INSTALL)
            self.site = site_of(url)
        facts = {"status": status, "live": False}
        captured = await self.page.evaluate(_RENDER, {"html": html, "url": url, "patience": PATIENCE, "facts": facts})
        return await with_frames(self.page.main_frame, captured, _RECAPTURE, facts)

    async def _answer(self, event: dict[str, Any]) -> None:
        request = {"requestId": event["requestId"]}
        with suppress(Error):  # the page that asked may be gone
            if reply := await self._reply(event):
                await self._session.send("Fetch.fulfillRequest", request | reply)
            else:
                await self._session.send("Fetch.continueRequest", request)

    async def _reply(self, event: dict[str, Any]) -> dict[str, Any] | None:
        if event["resourceType"] == "Document":
            return _HOST if self._moving else None
        url = event["request"]["url"]
        if event.get("responseStatusCode") != 200:
            return self._stylesheets.get(url)
        content = await self._session.send("Fetch.getResponseBody", {"requestId": event["requestId"]})
        body = content["body"] if content["base64Encoded"] else base64.b64encode(content["body"].encode()).decode()
        return self._stylesheets.put(url, event["responseHeaders"], body)
