"""Answering the requests of a tab in layout mode: over CDP, since `page.route` turns the browser's caches off."""

import base64
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import CDPSession, Error, Page, Request

from vexspider.browser import private
from vexspider.browser.chromium import DROPPED, UNTRUSTED
from vexspider.browser.requests import is_answered
from vexspider.browser.tab_settings import TabSettings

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


class Interceptor:
    def __init__(self, page: Page, session: CDPSession, settings: TabSettings) -> None:
        self.site = ""
        self._page = page
        self._session = session
        self._settings = settings
        self._stylesheets = settings.stylesheets
        self._moving = False
        self._arrived: dict[str, tuple[list[dict[str, str]], str]] = {}
        """The page's new stylesheets. Only later does the browser say that one was cut off."""
        self._asked_by: dict[str, str] = {}
        """The id of the frame that asked for each of the page's stylesheets."""
        self._stalled: set[str] = set()
        self._lost: set[str] = set()
        self._spaces: set[str] = set()
        """Where the site is, if Chromium would keep it from its own network."""
        session.on("Fetch.requestPaused", self._answer)
        page.on("requestfailed", self._failed)

    async def move_to(self, url: str) -> None:
        """Show an empty document of our own at that address."""
        self._spaces = set()
        if private.is_localhost(url):
            with suppress(Error):  # an older Chromium has neither the check nor the permission
                await self._page.context.grant_permissions(["local-network-access"], origin=url)
        elif not private.is_public(spaces := await self._settings.network.spaces(private.host_of(url))):
            self._spaces = spaces
        images = [{"resourceType": "Image"}] if self._spaces else []
        await self._session.send("Fetch.enable", {"patterns": _PATTERNS + images})
        self._moving = True
        await self._page.goto(url)
        self._moving = False
        self.site = site_of(url)

    def begin_page(self) -> None:
        self._asked_by, self._stalled, self._lost = {}, set(), set()

    async def missing_stylesheets(self) -> tuple[set[str], set[str]]:
        """Those of the page itself that are still on their way, and those that failed in a way that may pass."""
        if not self._stalled and not self._lost:
            return set(), set()
        tree = (await self._session.send("Page.getFrameTree"))["frameTree"]
        # Chromium counts what a written document asks for as the tab's own.
        shown = {each["frame"]["id"] for each in (tree, *tree.get("childFrames", ()))}
        own = {url for url, frame in self._asked_by.items() if frame in shown}
        return (self._stalled - self._lost) & own, self._lost & own

    def keep_stylesheets(self) -> None:
        """Call it once the page is laid out."""
        while self._arrived:
            address, (headers, body) = self._arrived.popitem()
            self._stylesheets.put(address, headers, body)

    def _failed(self, request: Request) -> None:
        failure = request.failure or ""
        if request.resource_type == "stylesheet" and (DROPPED.search(failure) or UNTRUSTED.search(failure)):
            self._arrived.pop(request.url, None)
            self._lost.add(request.url)

    async def _answer(self, event: dict[str, Any]) -> None:
        request = {"requestId": event["requestId"]}
        with suppress(Error):  # the page that asked may be gone
            if self._is_foreign_file(event) or await self._is_tracker(event):
                await self._session.send("Fetch.failRequest", request | {"errorReason": "Aborted"})
            elif reply := await self._reply(event):
                await self._session.send("Fetch.fulfillRequest", request | reply)
            else:
                await self._session.send("Fetch.continueRequest", request)

    def _is_foreign_file(self, event: dict[str, Any]) -> bool:
        url = event["request"]["url"]
        is_frame = event["resourceType"] == "Document" and not self._moving
        return is_frame and url.startswith("file:") and not private.may_open(self.site, url)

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
        if kind != "Stylesheet":
            return await self._relay(event)
        if is_answered(event):
            await self._note_answer(event)
            return None
        self._asked_by[url] = event["frameId"]
        if not (reply := self._stylesheets.get(url)) and url.startswith("http"):
            self._stalled.add(url)
            if reply := await self._relay(event):
                self._stalled.discard(url)
        return reply

    async def _note_answer(self, event: dict[str, Any]) -> None:
        url, status = event["request"]["url"], event.get("responseStatusCode", 0)
        if status >= 500:
            self._lost.add(url)
        if status == 200:
            try:
                content = await self._session.send("Fetch.getResponseBody", {"requestId": event["requestId"]})
            except Error:
                return
            body = content["body"] if content["base64Encoded"] else base64.b64encode(content["body"].encode()).decode()
            self._arrived[url] = event["responseHeaders"], body
        self._stalled.discard(url)

    async def _relay(self, event: dict[str, Any]) -> dict[str, Any] | None:
        """Fetch for a private page from its own network. The browser follows redirects, so each step comes here.

        A tab's own document comes from no server, so Chromium takes it for a public page, and keeps it from there.
        """
        url = event["request"]["url"]
        if not self._spaces:
            return None
        target = await self._settings.network.spaces(private.host_of(url))
        if private.is_public(target) or not private.may_reach(self._spaces, target):
            return None
        tree = (await self._session.send("Page.getFrameTree"))["frameTree"]
        if event["frameId"] not in _own_frames(tree, self.site):
            return None
        try:
            patience = self._settings.patience["stylesheets"]
            response = await self._page.context.request.get(url, max_redirects=0, timeout=patience)
            body = base64.b64encode(await response.body()).decode()
            await response.dispose()
        except Error:
            return None
        headers = [{"name": n, "value": v} for n, v in response.headers.items() if n not in _OF_THE_TRANSFER]
        if event["resourceType"] == "Stylesheet" and response.status == 200:
            return self._stylesheets.put(url, headers, body)
        return {"responseCode": response.status, "responseHeaders": headers, "body": body}
