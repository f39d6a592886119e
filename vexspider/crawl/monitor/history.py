"""The history as a crawl uses it: off the reactor's thread, and never a reason to stop."""

import asyncio
import logging
from collections.abc import Callable
from typing import TypeVar

from vexspider.crawl.monitor.alerts import Alerts
from vexspider.errors import HistoryError
from vexspider.health.history.crawls import History

T = TypeVar("T")


class HistoryClient:
    def __init__(self, place: str, alerts: Alerts, failed: Callable[[], None]) -> None:
        self._place: str | None = place
        self._alerts = alerts
        self._failed = failed
        self._history: History | None = None
        self._one_at_a_time = asyncio.Lock()

    def close(self) -> None:
        self._place = None

    async def use(self, work: Callable[[History], T]) -> T | None:
        """None if the history fails. It then tries no more, so that 200 wrappers do not each wait for a dead server."""
        async with self._one_at_a_time:
            if self._place is None:
                return None
            try:
                self._history = self._history or await asyncio.to_thread(History, self._place)
                return await asyncio.to_thread(work, self._history)
            except HistoryError as error:
                self.close()
                self._failed()
                self._alerts.log(logging.WARNING, f"{error}; the crawl goes on without its history")
                return None
