"""Every wrapper's state, from history alone."""

from dataclasses import dataclass
from datetime import UTC, datetime

from vexspider.health.history.course import SEVERITY
from vexspider.health.history.crawls import History, Standing
from vexspider.wrapper.store import Store

CURRENT = 8 * 86400  # seconds before a wrapper's latest crawl in which trouble under other arguments still shows


@dataclass(frozen=True)
class Entry:
    name: str
    standings: list[Standing]
    """One for each set of arguments, the worst first and then the latest. Empty if it was never crawled."""

    @property
    def status(self) -> str:
        return self.standings[0].status if self.standings else "unknown"

    @property
    def severity(self) -> int:
        return SEVERITY[self.standings[0].status] if self.standings else -1


def overview(history: History, store: Store, only: str | None = None) -> list[Entry]:
    """The worst first. A wrapper shows its latest crawl and its recent bad ones; the `only` one shows all."""
    found: dict[str, list[Standing]] = {name: [] for name in store.names() if store.is_own(name)}
    for standing in history.standings():
        others = found.setdefault(standing.series.wrapper, [])
        if only or not others or (SEVERITY[standing.status] and standing.checked > others[0].checked - CURRENT):
            others.append(standing)
    if only:
        if only not in found:
            store.load(only)  # says if it is unknown
        found = {only: found.get(only, [])}
    entries = [Entry(name, sorted(each, key=lambda s: -SEVERITY[s.status])) for name, each in found.items()]
    return sorted(entries, key=lambda entry: (-entry.severity, entry.name))


def moment(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M} UTC"
