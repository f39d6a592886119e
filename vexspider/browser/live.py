"""Live mode: a page whose scripts run is watched until its records are there and steady."""

import asyncio
import time
from collections.abc import Callable

from playwright.async_api import Error, Page, Request

from vexspider.browser.capture import CAPTURE_OWN, with_frames
from vexspider.layer import Layer

POLL = 0.25  # seconds between looks at the page
STEADY = 0.7  # seconds for which records must stay the same; longer catches slower batches and slows every page
PATIENCE = 4.0  # seconds that a page with no records may sit idle before it is taken as it is
DATA_REQUESTS = ("xhr", "fetch", "script", "stylesheet")


class LivePage:
    """Create it before the page navigates, so that it sees the page's first requests."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._loading: set[Request] = set()
        page.on("request", self._started)
        page.on("requestfinished", self._ended)
        page.on("requestfailed", self._ended)

    def _started(self, request: Request) -> None:
        if request.resource_type in DATA_REQUESTS:
            self._loading.add(request)

    def _ended(self, request: Request) -> None:
        self._loading.discard(request)

    async def capture(self, status: int = 200) -> Layer:
        facts = {"status": status, "live": True}
        frame = self._page.main_frame
        return await with_frames(frame, await frame.evaluate(CAPTURE_OWN, facts), CAPTURE_OWN, facts)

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
                if "context was destroyed" not in error.message or time.monotonic() - started > limit:
                    raise
                continue  # a script sent the page elsewhere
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
