"""Giving up work on a long page that a newer step has made useless. A thread cannot be stopped from outside."""

import asyncio
import threading
from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.page.terms import Unit

T = TypeVar("T")
_STOP: ContextVar[threading.Event | None] = ContextVar("stop", default=None)


class _InterruptedError(Exception):
    pass


class InterruptiblePage(Page):
    """Learning asks for the pieces of every record, so that is where it can be stopped."""

    def pieces(self, region: Region, unit: Unit, attribute: str | None = None) -> list[Piece]:
        if (stop := _STOP.get()) and stop.is_set():
            raise _InterruptedError
        return super().pieces(region, unit, attribute)


async def unless_stopped(stop: threading.Event, work: Callable[[], T]) -> T | None:
    """Does the work in a thread. None if `stop` was set while it used an `InterruptiblePage`."""

    def stoppable() -> T | None:
        _STOP.set(stop)
        try:
            return work()
        except _InterruptedError:
            return None

    return await asyncio.to_thread(stoppable)
