"""Calling the in-page script."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from playwright.async_api import CDPSession, Error, Page

from vexspider.browser.isolated import World, call, script
from vexspider.layer import Layer
from vexspider.layer.markup import FOR_THE_BROWSER
from vexspider.limits import Limits
from vexspider.view import View

FRAME_TIMEOUT = 2.0  # seconds; a frame of another site that takes longer is left out

_RULES = json.dumps(FOR_THE_BROWSER)
_HELPERS = f"({script('unfold.js')}), ({script('graft.js')}), {_RULES}"
CAPTURE = f"(root, facts, unchanged) => ({script('capture.js')})(root, facts, {_HELPERS}, unchanged)"
UNCHANGED = f"(kept, root) => ({script('unchanged.js')})(kept, root, {_RULES})"
CAPTURE_OWN = f"facts => ({CAPTURE})(document, facts)"
_IS_CLOSED = "function () { return !this.contentDocument }"
_HAND_OVER = "function (layer) { this.vexspiderLayer = layer }"


def facts_of(status: int, limits: Limits, view: View, *, live: bool) -> dict[str, Any]:
    """What the script is told."""
    most = {"page_bytes": limits.page_bytes, "elements": limits.elements, "nesting": limits.nesting}
    return {"status": status, "live": live, "markup": live, "unfold": view.unfold and list(view.folds), "most": most}


async def with_frames(
    page: Page,
    captured: str,
    again: Callable[[], Awaitable[str]],
    facts: dict[str, Any],
    limits: Limits,
    markup: str = "",
) -> Layer:
    """The layer in `captured`. Frames of other origins, if any, are read apart, and then the script runs `again`.

    A live page gives its own `markup`.
    """
    if captured.startswith("{") and '"closedFrames":0,' not in captured:
        await _ClosedFrames(page, facts).hand_over()
        captured = await again()
    if captured in facts["most"]:
        raise limits.refusal(captured, page.url)
    return Layer.from_json(captured, markup=markup)


class _ClosedFrames:
    """Captures each frame that the one around it cannot enter, and leaves its layer on the frame's element."""

    def __init__(self, page: Page, facts: dict[str, Any]) -> None:
        self._page = page
        self._facts = facts
        self._sessions: list[CDPSession] = []
        self._children: dict[str | None, list[World]] = defaultdict(list)

    async def hand_over(self) -> None:
        for frame in self._page.frames:
            # Only the main frame and those in processes of their own have a session. Advertisements come and go.
            with suppress(Error, TimeoutError):
                async with asyncio.timeout(FRAME_TIMEOUT if frame.parent_frame else None):
                    session = await self._page.context.new_cdp_session(frame if frame.parent_frame else self._page)
                    self._sessions.append(session)
                    self._note(session, (await session.send("Page.getFrameTree"))["frameTree"])
        for main in self._children[None]:
            await self._within(main, main if self._facts["live"] else None)
        for session in self._sessions:
            with suppress(Error, TimeoutError):
                await asyncio.wait_for(session.detach(), FRAME_TIMEOUT)

    def _note(self, session: CDPSession, tree: dict[str, Any]) -> None:
        self._children[tree["frame"].get("parentId")].append(World(session, tree["frame"]["id"]))
        for child in tree.get("childFrames", ()):
            self._note(session, child)

    async def _within(self, parent: World, reader: World | None) -> None:
        """`reader` is the world whose capture takes `parent` in. None is the tab's own, in layout mode."""
        session = parent.session
        for child in self._children[parent.frame_id]:
            with suppress(Error, TimeoutError):
                async with asyncio.timeout(FRAME_TIMEOUT):
                    owner = await session.send("DOM.getFrameOwner", {"frameId": child.frame_id})
                    where = {"executionContextId": await reader.context_id()} if reader else {}
                    node = await session.send("DOM.resolveNode", {"backendNodeId": owner["backendNodeId"], **where})
                    element = {"objectId": node["object"]["objectId"]}
                    closed = await call(session, element, _IS_CLOSED)
                await self._within(child, child if closed else reader)
                if closed:
                    async with asyncio.timeout(FRAME_TIMEOUT):
                        await call(
                            session, element, _HAND_OVER, await child.call(CAPTURE_OWN, self._facts | {"markup": False})
                        )
