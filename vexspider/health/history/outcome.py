"""Deciding a crawl's state, from the verdicts on its pages and from the healthy crawls before it."""

from collections import Counter
from dataclasses import dataclass
from statistics import median

from vexspider.health.history.baseline import Baseline
from vexspider.health.history.counts import CrawlCounts
from vexspider.health.history.drift import drift, has_gone
from vexspider.health.history.figures import UNCHANGED, Figures
from vexspider.health.history.siblings import Oddity
from vexspider.health.history.state import SEVERITY, State
from vexspider.wrapper.model import Wrapper

# Raising either wakes people less often, and later.
BROKEN_SHARE = 1 / 3  # of the pages, from which the crawl is broken, or failed
DEGRADED_SHARE = 0.05  # of the pages, from which bad ones are more than the odd dead link


@dataclass(frozen=True)
class CrawlOutcome:
    status: State
    reasons: list[str]
    """Of a healthy crawl, what was too little for an alert."""
    figures: Figures
    fields: list[str]
    """Those that are lost, or unlike their history."""
    drifted: bool
    """The records are unlike their history."""
    oddities: list[Oddity]
    is_compared: bool = False
    """There were healthy crawls to compare it with."""


def outcome_of(counts: CrawlCounts, wrapper: Wrapper, baseline: Baseline | None) -> CrawlOutcome:
    """With no `baseline`, as for a crawl that an error has stopped, its records are not compared with anything."""
    figures, absences = counts.tally.figures(), counts.absences
    gone = [name for name in absences.by_field if has_gone(name, figures, baseline or Baseline())]
    status = state_by_pages(counts, lacking=max((absences.by_field[name] for name in gone), default=0))
    findings = []
    if baseline is not None and SEVERITY[status] <= SEVERITY["degraded"]:
        training_page = counts.tally.pages.total() == 1 and counts.address == wrapper.start_url
        findings = drift(figures, baseline, wrapper, training_page=training_page)
        status = "degraded" if findings else status
    named = list(dict.fromkeys([*gone, *(finding.field for finding in findings if finding.trait != "count")]))
    reasons = [*map(str, findings), *page_reasons(counts)]
    reasons += [_absence(counts, name) for name in absences.by_field if name in named]
    if status == "ok":
        usual = (item for item in absences.by_field.items() if item[0] not in named)
        reasons += [f"{name} comes and goes: {pages} of {figures.records} records lack it" for name, pages in usual]
    if status == "empty" and baseline and baseline.recent:
        status = "degraded"
        reasons.append(emptied(median(crawl.figures.records for crawl in baseline.recent)))
    oddities, is_compared = list(counts.siblings.oddities()), bool(baseline and baseline.recent)
    return CrawlOutcome(status, reasons, figures, named, bool(findings), oddities, is_compared)


def state_by_pages(counts: CrawlCounts, lacking: int = 0) -> State:
    """Of the pages that only lack a field, `lacking` count as degraded, and the rest as ok."""
    pages = _pages(counts)
    judged = pages.total() - pages["failed"]
    if counts.settled == "broken" or pages["broken"] >= max(1, BROKEN_SHARE * judged):
        return "broken"
    if pages["failed"] >= max(1, BROKEN_SHARE * pages.total()):
        return "failed"
    if counts.settled == "degraded" or pages["broken"] + pages["degraded"] + lacking >= max(1, DEGRADED_SHARE * judged):
        return "degraded"
    return "ok" if pages["ok"] or pages[UNCHANGED] else "empty"


def page_reasons(counts: CrawlCounts) -> list[str]:
    """The first page with each bad outcome, and the faults that no verdict shows."""
    pages, found = _pages(counts), []
    for outcome in ("broken", "degraded", "failed"):
        if first := counts.first.get(outcome):
            share = f"{pages[outcome]} of {pages.total()} pages {outcome}, the first: " if pages.total() > 1 else ""
            found += [f"{share}{first[0]}", *first[1:]]
    return found + counts.faults


def emptied(usual: float) -> str:
    """The reason of a crawl that is empty, of a source that used not to be."""
    return f"records: none, usually {usual:.0f}"


def _pages(counts: CrawlCounts) -> Counter[str]:
    pages = counts.tally.pages.copy()
    pages.update(ok=counts.absences.pages, degraded=-counts.absences.pages)
    return pages


def _absence(counts: CrawlCounts, name: str) -> str:
    url, pages = counts.absences.first[name], counts.tally.pages.total()
    if pages == 1:
        return f"{url}: {name}: not found"
    return f"{name}: not found on {counts.absences.by_field[name]} of {pages} pages, the first: {url}"
