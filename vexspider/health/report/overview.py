"""Every wrapper's state, with what it has cost and what to do next. The `health` command and the report show this."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from vexspider.errors import WrapperError
from vexspider.health.history.crawls import History
from vexspider.health.history.outcome import emptied
from vexspider.health.history.series import Crawl, SeriesState
from vexspider.health.history.state import SEVERITY
from vexspider.health.history.versions import is_version_of
from vexspider.health.report.cost import cost_since, usual_figures
from vexspider.health.report.steps import Commands, Step
from vexspider.health.report.wording import moment
from vexspider.wrapper.store import Store

# Other arguments than the latest crawl's still show for the longer of these two.
CURRENT = 8 * 86400  # seconds before that crawl
MISSED = 3  # times their usual interval


@dataclass(frozen=True)
class WrapperRow:
    """One series of crawls."""

    state: SeriesState
    crawls: Sequence[Crawl]
    needs_attention: bool
    """It is in a bad state, or is empty and used to have records."""
    reasons: Sequence[str]
    cost: Sequence[str]
    steps: Sequence[Step]

    @property
    def urgency(self) -> tuple[int, bool]:
        return SEVERITY[self.state.status], self.needs_attention

    @property
    def records(self) -> int | None:
        """Of the latest crawl."""
        return self.crawls[-1].figures.records if self.crawls else None


@dataclass(frozen=True)
class Entry:
    """One wrapper."""

    name: str
    rows: Sequence[WrapperRow]
    """The worst first, and then the most often crawled. Empty if it was never crawled."""
    steps: Sequence[Step]
    removed: bool = False
    """Its file is gone. It has just its latest row."""

    @property
    def status(self) -> str:
        return "removed" if self.removed else self.rows[0].state.status if self.rows else "unknown"

    @property
    def needs_attention(self) -> bool:
        return any(row.needs_attention for row in self.rows)

    def is_crawled_as(self, name: str) -> bool:
        """Whether `vexspider crawl NAME` was what last used it, with some arguments."""
        return any(row.state.launch and row.state.launch.wrappers == name for row in self.rows)


class Overview:
    def __init__(self, history: History, store: Store, commands: Commands, now: float) -> None:
        self._history = history
        self._store = store
        self._commands = commands
        self._now = now

    def entries(self, only: str | None = None) -> list[Entry]:
        """The worst first. The `only` one has a row for every set of arguments, and otherwise the current ones do."""
        found: dict[str, list[SeriesState]] = defaultdict(list)
        found |= {name: [] for name in self._store.names() if self._store.is_own(name)}
        for state in self._history.states():
            found[state.series.wrapper].append(state)
        if only and only not in found:
            self._store.load(only)  # says if it is unknown
        if only:
            return [self._entry(only, found[only])]
        return sorted((self._entry(name, _current(states)) for name, states in found.items()), key=_place)

    def _entry(self, name: str, states: Sequence[SeriesState]) -> Entry:
        if not states:
            return Entry(name, [], self._commands.first_crawl(name))
        if self._is_removed(states[0]):
            gone = WrapperRow(states[0], [], False, [f"there is no {self._store.path(name)} any more"], [], [])
            return Entry(name, [gone], self._commands.after_removal(name), removed=True)
        rows = sorted(map(self._row, states), key=lambda row: (row.urgency, row.state.crawls), reverse=True)
        return Entry(name, rows, rows[0].steps)

    def _is_removed(self, latest: SeriesState) -> bool:
        """A shared history also holds wrappers of other folders, which exist for as long as they are crawled."""
        if self._store.find(latest.series.wrapper):
            return False
        if latest.launch and latest.launch.folder == str(self._store.folder.resolve()):
            return True
        abandoned = self._now - latest.checked > _patience(latest)
        return self._store.folder.is_dir() and (abandoned or not latest.launch)

    def _row(self, state: SeriesState) -> WrapperRow:
        crawls = self._history.crawls(state.series)
        reasons = list(state.reasons)
        if went_empty := state.status == "empty" and (usual := usual_figures(crawls)):
            reasons = reasons or [emptied(median(figures.records for figures in usual))]
        if not (SEVERITY[state.status] or went_empty):
            return WrapperRow(state, crawls, False, reasons, [], [])
        earlier = [(began, status) for status, began in state.onsets.items() if began < state.since]
        reasons += [f"before that it was {status}, since {moment(began)}" for began, status in sorted(earlier)]
        cost = cost_since(min(state.onsets.values()), crawls)
        return WrapperRow(state, crawls, True, reasons, cost, self._steps(state, crawls))

    def _steps(self, state: SeriesState, crawls: Sequence[Crawl]) -> list[Step]:
        try:
            wrapper = self._store.load(state.series.wrapper)
        except WrapperError:
            return self._commands.after_trouble(state, None, changed=False)
        changed = bool(crawls) and not is_version_of(crawls[-1].version, wrapper)
        return self._commands.after_trouble(state, wrapper.start_url, changed=changed)


def _current(states: Sequence[SeriesState]) -> list[SeriesState]:
    """The latest, and of the others those that are in trouble or are crawled again and again, while that lasts."""
    others = [
        state
        for state in states[1:]
        if (SEVERITY[state.status] or state.crawls > 1) and states[0].checked - state.checked < _patience(state)
    ]
    return [*states[:1], *others]


def _patience(state: SeriesState) -> float:
    return max(CURRENT, MISSED * state.interval)


def _place(entry: Entry) -> tuple[object, ...]:
    severity, attention = entry.rows[0].urgency if entry.rows else (0, False)
    return entry.removed, not entry.rows, -severity, not attention, entry.name
