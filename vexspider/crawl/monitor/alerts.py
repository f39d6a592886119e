"""Telling people: a line in the log, a signal, and a message."""

import asyncio
import logging
from collections.abc import Sequence

from scrapy.crawler import Crawler

from vexspider.crawl.signals import health_changed
from vexspider.health.history.outcome import CrawlOutcome
from vexspider.health.history.series import StateChange
from vexspider.health.history.siblings import odd_pages
from vexspider.health.history.state import SEVERITY, State
from vexspider.health.redaction import without_secrets
from vexspider.health.report.messages import Messenger
from vexspider.health.report.wording import moment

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

    async def announce(self, name: str, status: State, reasons: Sequence[str], change: StateChange) -> None:
        """Each crawl logs a bad state. Only a change is signalled and sent."""
        before = change.before
        if SEVERITY[status]:
            since = f", as it has been since {moment(change.since)}" if change.since else ""
            title = f"wrapper {name} " + ("cannot read its pages" if status == "failed" else f"is {status}")
            body = "; ".join(reasons)
            self.log(_LEVELS[status], f"{title}{since}: {body}")
        elif before and SEVERITY[before.status]:
            title = f"wrapper {name} has recovered"
            began = min(onset for state, onset in before.onsets.items() if SEVERITY[state])
            body = f"its trouble began at {moment(began)}"
            self.log(logging.INFO, f"{title}: {body}")
        else:
            return
        if change.news:
            previous = before.status if before else None
            await self._crawler.signals.send_catch_log_async(
                health_changed, wrapper=name, status=status, previous=previous, reasons=tuple(reasons)
            )
            await self.send(status, title, body)

    def sum_up(self, name: str, outcome: CrawlOutcome, *, skipped: int, cut: bool, with_reasons: bool) -> None:
        """Log the pages that are unlike their siblings, and the summary."""
        for oddity in outcome.oddities:
            self.log(logging.INFO, f"odd pages of {name}: {oddity}")
        figures = outcome.figures
        pages = [f"{count} {verdict}" for verdict, count in sorted(figures.pages.items())] or ["none"]
        pages += [f"{skipped} skipped"] if skipped else []
        parts = [outcome.status, f"records: {figures.records}", f"pages: {', '.join(pages)}"]
        parts += [f"odd pages: {odd_pages(outcome.oddities)}"] if outcome.oddities else []
        parts += ["cut short"] if cut else []
        parts += outcome.reasons if with_reasons else []
        self.log(logging.INFO, f"summary of {name}: {'; '.join(parts)}")

    async def send(self, status: State, title: str, body: str) -> None:
        if self._messenger:
            for number in await asyncio.to_thread(self._messenger.send, status, f"vexspider: {title}", plain(body)):
                self.log(logging.WARNING, f"an alert did not reach address {number} of VEXSPIDER_ALERTS")
