"""Screenshots of one render. They are taken while the person is already at work, those that are asked for first."""

import asyncio
import base64
from collections.abc import Awaitable, Callable, Sequence
from importlib.resources import files
from typing import Any, Self

import orjson
from playwright.async_api import CDPSession, Frame

from vexspider.browser.isolated import World

QUALITY = 88  # of a JPEG; lower smudges small text
Corner = tuple[int, int]


def _script(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


_COVERS = _script("covers.js")
_MEASURE = f"() => ({_script('measure.js')})({_script('spread.js')})"
_SCROLL = "([left, top]) => scrollTo({ left, top, behavior: 'instant' })"


class Camera:
    """A page on screen that holds still."""

    def __init__(self, session: CDPSession, call: Callable[[str, object], Awaitable[Any]]) -> None:
        self._session, self._call = session, call

    @classmethod
    async def on(cls, frame: Frame) -> Self:
        session = await frame.page.context.new_cdp_session(frame.page)
        if frame.parent_frame:  # it is laid out, and runs no script
            return cls(session, frame.evaluate)
        await session.send("Emulation.setScriptExecutionDisabled", {"value": True})
        return cls(session, (await World.of_main_frame(session)).call)

    async def cover(self) -> bytes | None:
        """The first screenful, if a dialog lies over it. Call it before `measure`."""
        await self._call(_SCROLL, (0, 0))
        return await self.shot((0, 0)) if await self._call(_COVERS, None) else None

    async def measure(self) -> dict[str, Any]:
        return dict(orjson.loads(await self._call(_MEASURE, None)))

    async def shot(self, corner: Corner) -> bytes:
        """Of one screenful. A larger window would need only one, and would lay the page out otherwise."""
        await self._call(_SCROLL, corner)
        answer = await self._session.send("Page.captureScreenshot", {"format": "jpeg", "quality": QUALITY})
        return base64.b64decode(answer["data"])

    async def close(self) -> None:
        await self._session.detach()


class Screenshots:
    def __init__(self, corners: Sequence[Corner] = (), cover: bytes | None = None) -> None:
        self.corners = corners
        self.cover = cover
        self._images: dict[int, bytes] = {}
        self._waiting = list(range(len(corners)))
        self._changed = asyncio.Event()

    async def image(self, number: int) -> bytes | None:
        """None if the page was closed before its turn."""
        if number in self._waiting:
            self._waiting.sort(key=lambda other: abs(other - number))
        while number in self._waiting:
            await self._changed.wait()
        return self._images.get(number)

    async def take(self, camera: Camera, may_go: asyncio.Event) -> None:
        while await may_go.wait() and self._waiting:
            number = self._waiting[0]
            self._images[number] = await camera.shot(self.corners[number])
            self._waiting = [other for other in self._waiting if other != number]
            self._wake()

    def stop(self) -> None:
        self._waiting = []
        self._wake()

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
