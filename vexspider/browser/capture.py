"""Calling the in-page script."""

import asyncio
from contextlib import suppress
from importlib.resources import files
from typing import Any

from playwright.async_api import Error, Frame

from vexspider.layer import Layer
from vexspider.limits import Limits

FRAME_TIMEOUT = 2.0  # seconds; a frame of another site that takes longer is left out


def script(name: str) -> str:
    """The source of a JavaScript function that is kept beside this file."""
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


CAPTURE = script("capture.js")
CAPTURE_OWN = f"facts => ({CAPTURE})(document, facts)"


def facts_of(status: int, limits: Limits, *, live: bool) -> dict[str, Any]:
    """What the script is told."""
    most = {"page_bytes": limits.page_bytes, "elements": limits.elements, "nesting": limits.nesting}
    return {"status": status, "live": live, "most": most}


async def with_frames(main: Frame, captured: str, again: str, facts: dict[str, Any], limits: Limits) -> Layer:
    """The layer in `captured`. Frames of other origins, if any, are read apart, and then the script runs `again`."""
    if captured.startswith("{") and '"closedFrames":0,' not in captured:
        await _hand_over(main, facts)
        captured = await main.evaluate(again, facts)
    if captured in facts["most"]:
        raise limits.refusal(captured, main.url)
    return Layer.from_json(captured)


async def _hand_over(parent: Frame, facts: dict[str, Any]) -> None:
    for frame in parent.child_frames:
        await _hand_over(frame, facts)
        with suppress(Error, TimeoutError):  # advertisements come and go
            async with asyncio.timeout(FRAME_TIMEOUT):
                element = await frame.frame_element()
                if await element.evaluate("element => !element.contentDocument"):
                    layer = await frame.evaluate(CAPTURE_OWN, facts)
                    await element.evaluate("(element, layer) => { element.vexspiderLayer = layer }", layer)
                await element.dispose()
