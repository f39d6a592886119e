"""Pressing the button of a dialog, such as a cookie notice, that keeps a live page from showing its records."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from playwright.async_api import Error, Page

from vexspider.browser.capture import FRAME_TIMEOUT
from vexspider.browser.isolated import evaluate, script

_DISMISS = script("dismiss.js")


async def press_one(page: Page, texts: Sequence[str]) -> str | None:
    """The one of the texts whose button was pressed, or None if no dialog shows one now."""
    for frame in page.frames:
        with suppress(Error, TimeoutError):  # frames come and go
            async with asyncio.timeout(FRAME_TIMEOUT):
                if said := await evaluate(frame, _DISMISS, {"texts": texts, "inDialog": bool(frame.parent_frame)}):
                    return str(said)
    return None
