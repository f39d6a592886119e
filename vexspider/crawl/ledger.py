"""The history as a crawl uses it: off the reactor's thread, and never a reason to stop."""

import asyncio
import logging
from collections.abc import Callable
from typing import TypeVar

from scrapy import Spider

from vexspider.crawl.alerts import Alerts
from vexspider.errors import HistoryError
from vexspider.health.history.crawls import History
from vexspider.health.redaction import SECRET, without_secrets

T = TypeVar("T")

_NOT_ARGUMENTS = ("name", "wrapper", "run")


class Ledger:
    def __init__(self, place: str, alerts: Alerts, failed: Callable[[], None]) -> None:
        self._place: str | None = place
        self._alerts = alerts
        self._failed = failed
        self._history: History | None = None
        self._one_at_a_time = asyncio.Lock()

    def close(self) -> None:
        self._place = None

    async def use(self, work: Callable[[History], T], otherwise: T) -> T:
        """After one failure it tries no more, so that 200 wrappers do not each wait for a dead server."""
        async with self._one_at_a_time:
            if self._place is None:
                return otherwise
            try:
                self._history = self._history or await asyncio.to_thread(History, self._place)
                return await asyncio.to_thread(work, self._history)
            except HistoryError as error:
                self.close()
                self._failed()
                self._alerts.log(logging.WARNING, f"{error}; the crawl goes on without its history")
                return otherwise


def arguments_of(spider: Spider) -> dict[str, str]:
    """What tells a crawl from others of its wrapper. Scrapy keeps a spider's arguments only as its attributes."""
    given = {name: value for name, value in vars(spider).items() if isinstance(value, str)}
    if domains := vars(spider).get("allowed_domains"):
        given["allowed_domains"] = ",".join(domains)
    if isinstance(names := getattr(spider, "vexspider_arguments", None), tuple | list):
        chosen = {name: given[name] for name in names if name in given}
    else:
        chosen = {"spider": spider.name, **given}
    return {
        name: without_secrets(value)
        for name, value in chosen.items()
        if not (name.startswith("_") or name in _NOT_ARGUMENTS or SECRET.search(name))
    }
