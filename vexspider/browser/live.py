"""Live mode: a page whose scripts run is watched until its records are there and steady."""

import asyncio
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from typing import Self

from playwright.async_api import Error, Page, Request, Response, Route

from vexspider.browser import private
from vexspider.browser.access import Access
from vexspider.browser.capture import CAPTURE_OWN, facts_of, with_frames
from vexspider.browser.certificates import unverified
from vexspider.browser.chromium import DROPPED, UNTRUSTED, attempt
from vexspider.browser.dialogs import press_one
from vexspider.browser.download import Download, feed_text
from vexspider.browser.isolated import World, has_moved, script
from vexspider.browser.refresh import LONGEST_DELAY, forwarded_to
from vexspider.browser.requests import PageRequest, RequestFilter
from vexspider.errors import PageError
from vexspider.layer import Layer
from vexspider.limits import Limits
from vexspider.page.documents.feed import is_feed
from vexspider.view import View

POLL = 0.25  # seconds between looks at the page
STEADY = 0.7  # seconds for which records must stay the same; longer catches slower batches and slows every page
PATIENCE = 4.0  # seconds that a page with no records may sit idle before it is taken as it is
DATA_REQUESTS = ("xhr", "fetch", "script", "stylesheet")
MOST_FEEDS = 50  # requests of a page's scripts that are looked at
_LENGTH = "() => document.documentElement?.outerHTML.length ?? 0"
_REFRESH = script("refresh.js")


class MissingStylesheetError(PageError):
    def __init__(self, addresses: Collection[str]) -> None:
        super().__init__(f"its stylesheet {min(addresses)} did not arrive")
        self.addresses = addresses


class LivePage:
    def __init__(
        self, page: Page, requests: RequestFilter, limits: Limits, view: View, without: Collection[str]
    ) -> None:
        self.page = page
        self.world: World = requests.world
        self.responses: list[Response] = []
        """Those of the main frame: each redirect, and each document that it has shown."""
        self.dropped: str | None = None
        """A request for data or styles to the page's own host whose connection was lost, and how."""
        self._requests = requests
        self._limits = limits
        self._view = view
        self._unpressed = list(view.dismiss)
        self._without = without
        self._fetched: list[Request] = []
        self._loading: set[Request] = set()
        self._lost_stylesheets: set[str] = set()
        self._cut_off: str | None = None

    @classmethod
    async def watch(
        cls, page: Page, request: PageRequest, access: Access, limits: Limits, view: View, without: Collection[str] = ()
    ) -> Self:
        """Call it before `go`. What is at the addresses in `without` is not fetched."""
        live = cls(page, await RequestFilter.install(page, access, limits, request), limits, view, without)
        page.on("request", live._started)
        page.on("response", live._answered)
        page.on("requestfinished", live._finished)
        page.on("requestfailed", live._failed)
        _close_popups_of(page)

        async def barred(route: Route) -> None:
            url = route.request.url
            foreign = route.request.is_navigation_request() and not private.may_open(request.url, url)
            with suppress(Error):  # the page may be gone
                await (route.abort() if foreign or url in without else route.fallback())

        if without or request.url.startswith("file:"):
            await page.route(lambda address: address in without or address.startswith("file:"), barred)
        return live

    async def go(self, request: PageRequest, patience: float | None = None) -> Response | None:
        """Returns once the document is built. The browser would wait for ever for one that is cut off or endless.

        A stylesheet may hold it up for `patience` seconds.
        """
        response = await self._commit(request)
        started = time.monotonic()
        built = asyncio.ensure_future(self.page.wait_for_load_state("domcontentloaded", timeout=0))
        try:
            while not (await asyncio.wait([built], timeout=POLL))[0]:
                if self._cut_off:
                    raise Error(self._cut_off)
                if patience and time.monotonic() - started > patience and (missing := self._missing_stylesheets()):
                    raise MissingStylesheetError(missing)
                if self._requests.refusal:  # a script that leaves has stopped the parser
                    return response
                try:
                    self._limits.check("page_bytes", await self.world.call(_LENGTH), request.url)
                except Error as error:
                    if not has_moved(error):
                        raise
            await built
        finally:
            built.cancel()
            await asyncio.gather(built, return_exceptions=True)
        return response

    async def _commit(self, request: PageRequest) -> Response | None:
        try:
            return await self.page.goto(request.url, wait_until="commit", referer=request.referer, timeout=0)
        except Error as error:
            if self._requests.refusal:
                raise self._requests.refusal from error
            if fault := UNTRUSTED.search(error.message):
                raise unverified(request.url, fault[0]) from error
            raise

    @property
    def shown(self) -> Response | None:
        """The response that gave the present document."""
        return next((each for each in reversed(self.responses) if _gives_a_document(each)), None)

    @property
    def stalled(self) -> list[str]:
        """The scripts and stylesheets that have not arrived. Each can keep the page from being built."""
        return [request.url for request in self._loading if request.resource_type in ("script", "stylesheet")]

    def _is_the_pages(self, request: Request, kind: str) -> bool:
        return request.resource_type == kind and request.frame == self.page.main_frame

    def _started(self, request: Request) -> None:
        if request.resource_type in DATA_REQUESTS:
            self._loading.add(request)

    def _answered(self, response: Response) -> None:
        if self._is_the_pages(response.request, "document"):
            self.responses.append(response)
            if _gives_a_document(response):
                self._lost_stylesheets.clear()
        elif response.status >= 500 and self._is_the_pages(response.request, "stylesheet"):
            self._lost_stylesheets.add(response.url)

    def _finished(self, request: Request) -> None:
        if request.resource_type in ("xhr", "fetch") and len(self._fetched) < MOST_FEEDS:
            self._fetched.append(request)
        self._ended(request)

    async def feeds(self) -> list[Download]:
        """The JSON, RSS and Atom that the page's scripts have fetched."""
        found = []
        for request in self._fetched:
            with suppress(
                Error, UnicodeDecodeError
            ):  # the browser has dropped the body, or one that was sent is no text
                response = await request.response()
                if response and response.ok and (await request.sizes())["responseBodySize"] <= self._limits.page_bytes:
                    _, text = feed_text(response.headers.get("content-type", ""), await response.body())
                    post = (request.post_data or "") if request.method == "POST" else None
                    found += [Download(request.url, text, is_feed=True, post=post)] * is_feed(text)
        return found

    def _ended(self, request: Request) -> None:
        self._loading.discard(request)

    def _failed(self, request: Request) -> None:
        failure = request.failure or ""
        is_lost = DROPPED.search(failure) or UNTRUSTED.search(failure) or request.url in self._without
        if is_lost and self._is_the_pages(request, "stylesheet"):
            self._lost_stylesheets.add(request.url)
        if self._is_the_pages(request, "document"):
            if "ABORTED" not in failure:  # or the page stays as it is
                self._cut_off = f"{failure} at {request.url}"
        elif DROPPED.search(failure) and request in self._loading:
            is_own = private.host_of(request.url) == private.host_of(self.page.url)
            self.dropped = f"{request.url} failed ({failure})" if is_own else self.dropped
        self._ended(request)

    async def capture(self) -> Layer:
        facts = facts_of(self.shown.status if self.shown else 200, self._limits, self._view, live=True)
        run = partial(self.world.call, CAPTURE_OWN, facts)
        captured = await run()
        if self._cut_off:  # the browser shows the part that came, or an error page of its own
            raise Error(self._cut_off)
        return await with_frames(self.page, captured, run, facts, self._limits)

    async def settle(self, records: Callable[[Layer], object], *, limit: float = 20.0) -> Layer:
        """The layer once `records(layer)` is truthy and has stopped changing, or when waiting no longer helps.

        The network need not go quiet: apart from stylesheets, requests in flight only keep a page that has no records
        yet from counting as idle. `records` runs in a thread. A script that never yields hangs this call, so give it
        a timeout.
        """
        started = changed = active = leaving_by = time.monotonic()
        seen: object = None
        found: object = None
        while True:
            try:
                # A button may do nothing until its script has arrived.
                may_press = self._unpressed and (not self.stalled or time.monotonic() - started > PATIENCE)
                if may_press and (pressed := await press_one(self.page, self._unpressed)):
                    self._unpressed.remove(pressed)
                    changed = active = time.monotonic()
                layer = await self.capture()
                is_new = (content := (layer.url, layer.texts, layer.hrefs)) != seen
                forwards = is_new and await self._forwards(layer.url)
            except Error as error:
                if not has_moved(error) or time.monotonic() - started > limit:
                    raise
                continue
            now = time.monotonic()
            if is_new:
                seen, active = content, now
                leaving_by = now + LONGEST_DELAY + 1 if forwards else now
                if (latest := await asyncio.to_thread(records, layer)) != found:
                    found, changed = latest, now
            elif self._loading or self._requests.is_checking:
                active = now
            if any(request.resource_type == "stylesheet" for request in self._loading):
                changed = now  # it decides what is seen
            if refusal := self._requests.refusal:
                self._requests.refusal, leaving_by = None, now
                if not found:
                    raise refusal
            is_still = now - changed >= STEADY if found else now - active >= PATIENCE
            if now - started > limit or (is_still and now >= leaving_by):
                return layer.lacking(self._missing_stylesheets())
            await asyncio.sleep(POLL)

    async def _forwards(self, url: str) -> bool:
        header = self.shown.headers.get("refresh", "") if self.shown else ""
        return forwarded_to(url, await self.world.call(_REFRESH), "utf-8", header) is not None

    def _missing_stylesheets(self) -> set[str]:
        return self._lost_stylesheets | {each.url for each in self._loading if self._is_the_pages(each, "stylesheet")}


def _gives_a_document(response: Response) -> bool:
    is_redirect = 300 <= response.status < 400 and "location" in response.headers
    return not is_redirect and response.status != 204 and "html" in response.headers.get("content-type", "html").lower()


def _close_popups_of(page: Page) -> None:
    async def close(popup: Page) -> None:
        _close_popups_of(popup)
        await attempt(popup.close())

    page.on("popup", close)
