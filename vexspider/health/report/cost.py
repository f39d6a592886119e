"""What a fault has cost since it began, against what the healthy crawls before it gave."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from vexspider.health.history.baseline import RECENT
from vexspider.health.history.drift import LEAST_POINTS
from vexspider.health.history.figures import UNCHANGED, Figures
from vexspider.health.history.series import Crawl
from vexspider.health.report.wording import amount

NOTICEABLE = 0.1  # the part of the usual records that must be missing, since no two nights give the same


def usual_figures(crawls: Sequence[Crawl]) -> list[Figures]:
    """Those of the latest healthy crawls that were whole, or if there are none, of those that were cut short."""
    healthy = [crawl for crawl in crawls if crawl.in_baseline]
    return [crawl.figures for crawl in [crawl for crawl in healthy if crawl.whole] or healthy][-RECENT:]


def cost_since(began: float, crawls: Sequence[Crawl]) -> list[str]:
    """A line for the records that are missing, one for each field that lacks values, and one for unread pages."""
    bad = [crawl for crawl in crawls if crawl.ended >= began and crawl.status != "ok"]
    usual = usual_figures(crawls)
    lines = [*_records(bad, usual), *_values(bad, usual)] if usual else []
    pages = sum((Counter(crawl.figures.pages) for crawl in bad), Counter[str]())
    if unread := pages["broken"] + pages["failed"]:
        lines.append(f"{unread:,} of {amount(pages.total(), 'page')} could not be read")
    elif not lines and (records := sum(crawl.figures.records for crawl in bad)):
        lines.append(f"{amount(records, 'record')} of {amount(len(bad), 'crawl')} went out, and may be wrong")
    return lines


def _records(bad: Sequence[Crawl], usual: Sequence[Figures]) -> list[str]:
    whole = [crawl for crawl in bad if crawl.whole and UNCHANGED not in crawl.figures.pages]
    expected = len(whole) * median(figures.records for figures in usual)
    given = sum(crawl.figures.records for crawl in whole)
    if given >= (1 - NOTICEABLE) * expected:
        return []
    gave = f"{amount(len(whole), 'crawl')} gave {given:,} of the usual {expected:,.0f}"
    return [f"about {amount(expected - given, 'record')} not delivered: {gave}"]


def _values(bad: Sequence[Crawl], usual: Sequence[Figures]) -> list[str]:
    missing: dict[str, float] = {}
    for figures in (crawl.figures for crawl in bad if crawl.figures.records):
        for name, column in figures.fields.items():
            fills = [fill for past in usual if (fill := past.fill(name)) is not None]
            lacking = median(fills) * figures.records - column.filled if fills else 0
            if lacking >= max(LEAST_POINTS * figures.records, 1):
                missing[name] = missing.get(name, 0) + lacking
    return [f"about {amount(count, 'record')} went out without {name}" for name, count in missing.items()]
