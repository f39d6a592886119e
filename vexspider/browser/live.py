"""Live mode: a page whose scripts run is watched until its records are there and steady."""

import asyncio
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Self

from playwright.async_api import Error, Page, Request, Response, Route

from vexspider.browser import private
from vexspider.browser.capture import CAPTURE_OWN, facts_of, with_frames
from vexspider.browser.chromium import DROPPED, attempt
from vexspider.layer import Layer
from vexspider.limits import Limits

POLL = 0.25  # seconds between looks at the page
STEADY = 0.7  # seconds for which records must stay the same; longer catches slower batches and slows every page
PATIENCE = 4.0  # seconds that a page with no records may sit idle before it is taken as it is
DATA_REQUESTS = ("xhr", "fetch", "script", "stylesheet")
_MOVED = "context was destroyed"  # a script sent the page elsewhere
_LENGTH = "document.documentElement?.outerHTML.length ?? 0"


class LivePage:
    def __init__(self, page: Page, limits: Limits) -> None:
        self.dropped: str | None = None
        """A request for data or styles to the page's own host whose connection was lost, and how."""
        self._page = page
        self._limits = limits
        self._loading: set[Request] = set()
        self._cut_off: str | None = None

    @classmethod
    async def watch(cls, page: Page, url: str, limits: Limits, without: Collection[str] = ()) -> Self:
        """Call it before the page goes to `url`. What is at the addresses in `without` is not fetched."""
        live = cls(page, limits)
        page.on("request", live._started)
        page.on("requestfinished", live._ended)
        page.on("requestfailed", live._failed)
        _close_popups_of(page)

        async def barred(route: Route) -> None:
            request = route.request
            foreign = request.is_navigation_request() and not private.may_open(url, request.url)
            with suppress(Error):  # the page may be gone
                await (route.abort() if foreign or request.url in without else route.fallback())

        if without or url.startswith("file:"):
            await page.route(lambda address: address in without or address.startswith("file:"), barred)
        return live

    async def go(self, url: str, referer: str | None = None) -> Response | None:
        """Returns once the document is built. The browser would wait for ever for one that is cut off or endless."""
        response = await self._page.goto(url, wait_until="commit", referer=referer, timeout=0)
        built = asyncio.ensure_future(self._page.wait_for_load_state("domcontentloaded", timeout=0))
        try:
            while not (await asyncio.wait([built], timeout=POLL))[0]:
                if self._cut_off:
                    raise Error(self._cut_off)
                try:
                    self._limits.check("page_bytes", await self._page.evaluate(_LENGTH), url)
                except Error as error:
                    if _MOVED not in error.message:
                        raise
            await built
        finally:
            built.cancel()
            await asyncio.gather(built, return_exceptions=True)
        return response

    @property
    def stalled(self) -> list[str]:
        """The scripts and stylesheets that have not arrived. Each can keep the page from being built."""
        return [request.url for request in self._loading if request.resource_type in ("script", "stylesheet")]

    def _started(self, request: Request) -> None:
        if request.resource_type in DATA_REQUESTS:
            self._loading.add(request)

    def _ended(self, request: Request) -> None:
        self._loading.discard(request)

    def _failed(self, request: Request) -> None:
        if DROPPED.search(failure := request.failure or ""):
            if request.is_navigation_request() and request.frame == self._page.main_frame:
                self._cut_off = failure
            elif request in self._loading and private.host_of(request.url) == private.host_of(self._page.url):
                self.dropped = f"{request.url} failed ({failure})"
        self._ended(request)

    async def capture(self, status: int = 200) -> Layer:
        facts, frame = facts_of(status, self._limits, live=True), self._page.main_frame
        captured = await frame.evaluate(CAPTURE_OWN, facts)
        if self._cut_off:  # the browser shows the part that came
            raise Error(self._cut_off)
        return await with_frames(frame, captured, CAPTURE_OWN, facts, self._limits)

    async def settle(self, records: Callable[[Layer], object], *, status: int = 200, limit: float = 20.0) -> Layer:
        """The layer once `records(layer)` is truthy and has stopped changing, or when waiting no longer helps.

        The network need not go quiet: apart from stylesheets, requests in flight only keep a page that has no records
        yet from counting as idle. `records` runs in a thread. A script that never yields hangs this call, so give it
        a timeout.
        """
        started = changed = active = time.monotonic()
        seen: object = None
        found: object = None
        while True:
            try:
                layer = await self.capture(status)
            except Error as error:
                if _MOVED not in error.message or time.monotonic() - started > limit:
                    raise
                continue
            now = time.monotonic()
            if (content := (layer.texts, layer.hrefs)) != seen:
                seen, active = content, now
                if (latest := await asyncio.to_thread(records, layer)) != found:
                    found, changed = latest, now
            elif self._loading:
                active = now
            if any(request.resource_type == "stylesheet" for request in self._loading):
                changed = now  # it decides what is seen
            if now - started > limit or (now - changed >= STEADY if found else now - active >= PATIENCE):
                return layer
            await asyncio.sleep(POLL)


def _close_popups_of(page: Page) -> None:
    async def close(popup: Page) -> None:
        _close_popups_of(popup)
        await attempt(popup.close())

    page.on("popup", close)
