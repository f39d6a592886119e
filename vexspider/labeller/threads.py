"""Work that is done in a thread, and given up if a newer step makes it useless."""

import asyncio
import threading
from collections.abc import Callable
from contextvars import ContextVar
from typing import ParamSpec, TypeVar

from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.page.terms import Unit

P = ParamSpec("P")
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


async def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """As `asyncio.to_thread`, which never returns if the work raises StopIteration."""

    def guarded() -> T:
        try:
            return work(*args, **kwargs)
        except StopIteration as error:
            raise RuntimeError("an iterator has run out") from error

    return await asyncio.to_thread(guarded)


async def unless_stopped(stop: threading.Event, work: Callable[[], T]) -> T | None:
    """Does the work in a thread. None if `stop` was set while it used an `InterruptiblePage`."""

    def stoppable() -> T | None:
        _STOP.set(stop)
        try:
            return work()
        except _InterruptedError:
            return None

    return await in_thread(stoppable)
