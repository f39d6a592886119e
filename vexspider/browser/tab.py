"""Layout mode: a warm tab that lays downloaded HTML out, scripts off."""

import base64
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Self
from urllib.parse import urlsplit

from playwright.async_api import BrowserContext, CDPSession, Error, Page

from vexspider.browser import private
from vexspider.browser.capture import CAPTURE, script, with_frames
from vexspider.layer import Layer

PATIENCE = {"images": 4000, "stylesheets": 15000}  # milliseconds
STYLESHEET_CACHE = 64 * 2**20  # bytes of base64 that are kept

_INSTALL = f"() => {{ window.layOut = ({script('layout.js')}); window.capture = ({CAPTURE}); }}"
_RENDER = "async job => capture(window.shown = await layOut(job), job.facts)"
_RECAPTURE = "facts => capture(window.shown, facts)"
# Playwright needs `eval`. No other script runs, so none is worth preloading.
_POLICY = "font-src 'none'; media-src 'none'; object-src 'none'; manifest-src 'none'; script-src 'unsafe-eval'"
_PATTERNS = [
    {"resourceType": "Document"},
    {"resourceType": "Stylesheet"},
    {"resourceType": "Stylesheet", "requestStage": "Response"},
]
_OF_THE_TRANSFER = ("content-encoding", "content-length", "transfer-encoding")
_HOST = {
    "responseCode": 200,
    "responseHeaders": [
        {"name": "Content-Type", "value": "text/html; charset=utf-8"},
        {"name": "Content-Security-Policy", "value": _POLICY},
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


def _own_frames(tree: dict[str, Any], site: str) -> list[str]:
    """The ids of the frames that show the site itself, leaving out all that lies within another site's."""
    url = tree["frame"]["url"]
    if url not in ("", ":", "about:blank", "about:srcdoc") and site_of(url) != site:
        return []
    return [tree["frame"]["id"], *(own for child in tree.get("childFrames", ()) for own in _own_frames(child, site))]


class Tab:
    """Holds an empty document of our own at a site's origin, so that pages shown in it resolve as they would there.

    Requests are intercepted over CDP, not by `page.route`, which turns the browser's caches off.
    """

    def __init__(self, page: Page, session: CDPSession, stylesheets: Stylesheets) -> None:
        self.page = page
        self.site = ""
        self.pages = 0
        self._session = session
        self._stylesheets = stylesheets
        self._moving = False
        self._spaces: set[str] = set()
        """Where the site is, if Chromium would keep it from its own network."""

    @classmethod
    async def open(cls, context: BrowserContext, stylesheets: Stylesheets) -> Self:
        page = await context.new_page()
        session = await context.new_cdp_session(page)
        tab = cls(page, session, stylesheets)
        session.on("Fetch.requestPaused", tab._answer)
        return tab

    async def lay_out(self, html: str, url: str, status: int, viewport: tuple[int, int], *, sparing: bool) -> Layer:
        """`sparing` is for a page that nobody will look at; layout.js says what that saves."""
        if self.page.viewport_size != {"width": viewport[0], "height": viewport[1]}:
            await self.page.set_viewport_size({"width": viewport[0], "height": viewport[1]})
        if self.site != site_of(url):
            await self._move_to(url)
        self.pages += 1
        facts = {"status": status, "live": False}
        job = {"html": html, "url": url, "patience": PATIENCE, "sparing": sparing, "facts": facts}
        return await with_frames(self.page.main_frame, await self.page.evaluate(_RENDER, job), _RECAPTURE, facts)

    async def _move_to(self, url: str) -> None:
        self._spaces = set()
        if private.is_localhost(url):
            with suppress(Error):  # an older Chromium has neither the check nor the permission
                await self.page.context.grant_permissions(["local-network-access"], origin=url)
        elif private.may_reach(spaces := await private.spaces_of(url), spaces):
            self._spaces = spaces
        images = [{"resourceType": "Image"}] if self._spaces else []
        await self._session.send("Fetch.enable", {"patterns": _PATTERNS + images})
        self._moving = True
        await self.page.goto(url)
        self._moving = False
        await self.page.evaluate(_INSTALL)
        self.site = site_of(url)

    async def _answer(self, event: dict[str, Any]) -> None:
        request = {"requestId": event["requestId"]}
        with suppress(Error):  # the page that asked may be gone
            if await self._is_tracker(event):
                await self._session.send("Fetch.failRequest", request | {"errorReason": "Aborted"})
            elif reply := await self._reply(event):
                await self._session.send("Fetch.fulfillRequest", request | reply)
            else:
                await self._session.send("Fetch.continueRequest", request)

    async def _is_tracker(self, event: dict[str, Any]) -> bool:
        """The request is for a frame that its own tag hides."""
        if event["resourceType"] != "Document" or self._moving:
            return False
        with suppress(Error):
            owner = await self._session.send("DOM.getFrameOwner", {"frameId": event["frameId"]})
            node = await self._session.send("DOM.describeNode", {"backendNodeId": owner["backendNodeId"]})
            flat = node["node"]["attributes"]
            attributes = dict(zip(flat[::2], flat[1::2], strict=True))
            thin = {attributes.get("width"), attributes.get("height")} <= {"0", "1"}
            return thin or "display:none" in attributes.get("style", "").replace(" ", "")
        return False

    async def _reply(self, event: dict[str, Any]) -> dict[str, Any] | None:
        kind, url = event["resourceType"], event["request"]["url"]
        if kind == "Document" and self._moving:
            return _HOST
        if event.get("responseStatusCode") != 200:
            return (self._stylesheets.get(url) if kind == "Stylesheet" else None) or await self._relay(event)
        content = await self._session.send("Fetch.getResponseBody", {"requestId": event["requestId"]})
        body = content["body"] if content["base64Encoded"] else base64.b64encode(content["body"].encode()).decode()
        return self._stylesheets.put(url, event["responseHeaders"], body)

    async def _relay(self, event: dict[str, Any]) -> dict[str, Any] | None:
        """Fetch for a private page from its own network. The browser follows redirects, so each step comes here."""
        url = event["request"]["url"]
        answered = "responseStatusCode" in event or "responseErrorReason" in event
        if answered or not self._spaces or not private.may_reach(self._spaces, await private.spaces_of(url)):
            return None
        tree = (await self._session.send("Page.getFrameTree"))["frameTree"]
        if event["frameId"] not in _own_frames(tree, self.site):
            return None
        try:
            response = await self.page.context.request.get(url, max_redirects=0, timeout=PATIENCE["stylesheets"])
            body = base64.b64encode(await response.body()).decode()
            await response.dispose()
        except Error:
            return None
        headers = [{"name": n, "value": v} for n, v in response.headers.items() if n not in _OF_THE_TRANSFER]
        if event["resourceType"] == "Stylesheet" and response.status == 200:
            return self._stylesheets.put(url, headers, body)
        return {"responseCode": response.status, "responseHeaders": headers, "body": body}
