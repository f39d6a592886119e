"""The history as a crawl uses it: off the reactor's thread, and never a reason to stop."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from vexspider.crawl.monitor.alerts import Alerts
from vexspider.errors import HistoryError
from vexspider.health.history.crawls import History

T = TypeVar("T")

TOGETHER = 100  # calls in one transaction; more would keep other crawls waiting for longer


@dataclass
class _Call(Generic[T]):
    work: Callable[[History], T]
    result: T | None = None
    is_done: bool = False


class HistoryClient:
    """Calls that wait at the same time share a transaction, so a hundred wrappers do not each wait for the disk."""

    def __init__(self, place: str, alerts: Alerts, failed: Callable[[], None]) -> None:
        self._place: str | None = place
        self._alerts = alerts
        self._failed = failed
        self._history: History | None = None
        self._waiting: list[_Call[Any]] = []
        self._one_at_a_time = asyncio.Lock()

    def close(self) -> None:
        self._place = None

    async def use(self, work: Callable[[History], T]) -> T | None:
        """None if the history fails. It then tries no more, so that 200 wrappers do not each wait for a dead server."""
        self._waiting.append(call := _Call(work))
        await asyncio.sleep(0)  # for the calls of other wrappers to join it
        while not call.is_done:
            async with self._one_at_a_time:
                if not call.is_done:
                    await self._run_waiting()
        return call.result

    async def _run_waiting(self) -> None:
        calls, self._waiting = self._waiting[:TOGETHER], self._waiting[TOGETHER:]
        try:
            if self._place is not None:
                await asyncio.to_thread(self._run, self._place, calls)
        except HistoryError as error:
            self.close()
            self._failed()
            self._alerts.log(logging.WARNING, f"{error}; the crawl goes on without its history")
        finally:
            for call in calls:
                call.is_done = True

    def _run(self, place: str, calls: list[_Call[Any]]) -> None:
        history = self._history = self._history or History(place)
        with history.together():
            results = [call.work(history) for call in calls]
        for call, result in zip(calls, results, strict=True):
            call.result = result
