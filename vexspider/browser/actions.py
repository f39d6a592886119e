"""Clicking and scrolling a live page, and noticing when what that asked of the server does not come."""

from urllib.parse import urlsplit

from playwright.async_api import Error, Request, Response

from vexspider.browser.isolated import script
from vexspider.browser.live import LivePage
from vexspider.layer import Layer

CLICK_PATIENCE = 2000  # milliseconds that a control may be covered, as by a cookie notice, before it is clicked anyway
_REACH = script("reach.js")
_SCROLL = (
    f"async place => {{ const last = ({_REACH})(place); if (last) await ({script('scroll.js')})(last); return !!last }}"
)
_FOR_DATA = ("xhr", "fetch", "document")
_PENDING = "gave no answer"
_PAST_THE_END = (400, 404, 410, 416)  # what servers answer when a list has no further batch


class PageActions:
    def __init__(self, live: LivePage) -> None:
        self._page = page = live.page
        self._world = live.world
        self._hosts = {urlsplit(page.url).netloc}
        """Those that have served the page. Others are trackers, whose failures say nothing."""
        self._outcomes: dict[Request, str | None] = {}
        page.on("request", self._asked)
        page.on("response", self._answered)
        page.on("requestfailed", self._failed)

    async def click(self, layer: Layer, element: int) -> bool:
        """False if the page no longer has the layer's element."""
        self._outcomes.clear()
        if not (handle := (await self._page.evaluate_handle(_REACH, _place(layer, element))).as_element()):
            return False
        try:
            await handle.click(timeout=CLICK_PATIENCE, trial=True)
        except Error:
            await handle.dispatch_event("click")
        else:
            await handle.click(force=True, no_wait_after=True)
        return True

    async def scroll_past(self, layer: Layer, element: int) -> bool:
        """False if the page no longer has the layer's element."""
        self._outcomes.clear()
        return bool(await self._world.call(_SCROLL, _place(layer, element)))

    def trouble(self) -> str | None:
        """What went wrong with a request for data since the last click or scroll."""
        own = (pair for pair in self._outcomes.items() if urlsplit(pair[0].url).netloc in self._hosts)
        return next((f"{request.url} {outcome}" for request, outcome in own if outcome), None)

    def _asked(self, request: Request) -> None:
        if request.resource_type in _FOR_DATA:
            self._outcomes[request] = _PENDING

    def _answered(self, response: Response) -> None:
        if response.request in self._outcomes:
            failed = response.status >= 400 and response.status not in _PAST_THE_END
            self._outcomes[response.request] = f"answered with HTTP {response.status}" if failed else None
            if response.ok:
                self._hosts.add(urlsplit(response.url).netloc)

    def _failed(self, request: Request) -> None:
        if request in self._outcomes and "ABORTED" not in (request.failure or ""):
            self._outcomes[request] = f"failed ({request.failure})"
        elif self._outcomes.get(request) == _PENDING:  # the page no longer wants it
            self._outcomes[request] = None


def _place(layer: Layer, element: int) -> dict[str, object]:
    """What reach.js finds the element by."""
    path = [layer.sibling_index[each] for each in reversed(layer.ancestors(element)[:-1])]
    return {"path": path, "tag": layer.tags[element]}
