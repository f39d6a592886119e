"""Telling people: a line in the log, a signal, and a message."""

import asyncio
import logging
from collections.abc import Sequence

from scrapy.crawler import Crawler

from vexspider.crawl.signals import health_changed
from vexspider.health.history.course import SEVERITY, State
from vexspider.health.history.crawls import Turn
from vexspider.health.redaction import without_secrets
from vexspider.health.report.messages import Messenger
from vexspider.health.report.overview import moment

logger = logging.getLogger("vexspider")

# A page that failed has had its own line.
_LEVELS = {"broken": logging.ERROR, "degraded": logging.WARNING, "failed": logging.DEBUG}


def plain(text: object) -> str:
    """Text that stays on its line and cannot steer a terminal, whatever page it came from."""
    words = without_secrets(" ".join(str(text).split()))
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in words)


class Alerts:
    def __init__(self, crawler: Crawler, urls: Sequence[str]) -> None:
        self._crawler = crawler
        self._messenger = Messenger(urls) if urls else None

    def log(self, level: int, message: str) -> None:
        if logger.isEnabledFor(level):
            logger.log(level, "%s", plain(message), extra={"spider": self._crawler.spider})

    async def announce(self, name: str, status: State, reasons: Sequence[str], turn: Turn) -> None:
        """Each crawl logs a bad state. Only a change is signalled and sent."""
        before = turn.before
        if SEVERITY[status]:
            since = f", as it has been since {moment(before.since)}" if before and before.status == status else ""
            title = f"wrapper {name} " + ("cannot read its pages" if status == "failed" else f"is {status}")
            body = "; ".join(reasons)
            self.log(_LEVELS[status], f"{title}{since}: {body}")
        elif before and SEVERITY[before.status]:
            title, body = f"wrapper {name} has recovered", f"its trouble began at {moment(before.since)}"
            self.log(logging.INFO, f"{title}: {body}")
        else:
            return
        if turn.news:
            previous = before.status if before else None
            await self._crawler.signals.send_catch_log_async(
                health_changed, wrapper=name, status=status, previous=previous, reasons=tuple(reasons)
            )
            await self.send(status, title, body)

    async def send(self, status: State, title: str, body: str) -> None:
        if self._messenger:
            for number in await asyncio.to_thread(self._messenger.send, status, f"vexspider: {title}", plain(body)):
                self.log(logging.WARNING, f"an alert did not reach address {number} of VEXSPIDER_ALERTS")
