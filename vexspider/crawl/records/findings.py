"""What the monitor has found of a source at the end of a crawl, as far as it decides what may be stored."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass

from vexspider.crawl.monitor import Monitor
from vexspider.crawl.sources.selection import Selection
from vexspider.crawl.sources.wrappers import Source
from vexspider.health.history.state import SEVERITY
from vexspider.store.changes import Census, Trust


@dataclass(frozen=True)
class Findings:
    trust: Trust
    shortfall: str | None
    """Why the crawl may have missed records, apart from a newest-first list that was left early."""
    stopped_early: bool
    sound: list[str]
    """The wrappers with which nothing is amiss but single pages."""

    @property
    def note(self) -> str:
        """For the end of a line that counts the records which are gone."""
        return f"; none counts as gone, since {self.shortfall}" if self.shortfall else ""


def findings_of(source: Source, selection: Selection, monitor: Monitor, censuses: Iterable[Census]) -> Findings:
    """`censuses` has that of each store. They are taken only if they matter."""
    names = [source.name, *source.details]
    outcomes = {name: monitor.outcomes[name] for name in names if name in monitor.outcomes}
    lost = {field for outcome in outcomes.values() for field in outcome.fields}
    keys = source.keys
    if selection.vertical:
        lost, keys = selection.shapers[source.name].names_for(lost), selection.vertical.keys
    shortfall = _shortfall(source, monitor)
    stopped_early = monitor.watch(source.name).counts.stopped_early
    is_complete = not (shortfall or stopped_early or source.wrapper.navigation.newest_only)
    is_compared = is_complete and outcomes[source.name].is_compared
    if is_complete and (selection.vertical or not is_compared) and (shortfall := _loss(censuses, is_compared)):
        monitor.alerts.log(logging.WARNING, f"no record of {source.name} counts as gone, since {shortfall}")
        is_complete = False
    sound = [name for name, outcome in outcomes.items() if not (outcome.fields or monitor.watch(name).counts.faults)]
    return Findings(Trust(lost, lost.isdisjoint(keys), is_complete), shortfall, stopped_early, sound)


def _loss(censuses: Iterable[Census], is_compared: bool) -> str | None:
    """What the monitor cannot see: a filter that no longer fits the site, and a short list where history is new."""
    for seen, unseen in censuses:
        if unseen and not seen:
            return "the vertical's filters leave no record"
        if unseen > seen and not is_compared:
            return f"{unseen} are missing and {seen} are left, and the history has no crawl to compare that with"
    return None


def _shortfall(source: Source, monitor: Monitor) -> str | None:
    for name in (source.name, *source.details):
        if (outcome := monitor.outcomes.get(name)) and SEVERITY[outcome.status]:
            return f"{name} is {outcome.status}"
    if not (own := monitor.outcomes.get(source.name)) or own.status == "empty":
        return "it gave no records"
    if monitor.extent != "whole" or monitor.errors.skipped_done_pages:
        return "the crawl was cut short"
    if failed := monitor.watch(source.name).counts.first.get("failed"):
        return failed[0]
    if gap := next(filter(None, (monitor.watch(name).counts.gap for name in (source.name, *source.details))), None):
        return gap
    return "the history could not be used" if monitor.lacks_history else None
