"""A series' figures crawl by crawl, as lines to draw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from vexspider.health.history.series import Crawl

SHOWN = 60  # crawls


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    """Both from 0 to 100, from the top left."""
    value: str
    crawl: Crawl


@dataclass(frozen=True)
class Trend:
    label: str
    points: list[Point]
    latest: str
    """What the latest crawl gave, which may have no point."""


def trends_of(crawls: Sequence[Crawl]) -> Iterator[Trend]:
    """Among whole crawls, a healthy one that was cut short would only look like a loss."""
    if any(crawl.whole for crawl in crawls):
        crawls = [crawl for crawl in crawls if crawl.whole or crawl.status != "ok"]
    if not (crawls := crawls[-SHOWN:]):
        return
    yield _counts("records", crawls, [crawl.figures.records for crawl in crawls])
    if any(sum(crawl.figures.pages.values()) > 1 for crawl in crawls):
        yield _counts("records a page", crawls, [crawl.figures.records_a_page for crawl in crawls])
    for name in crawls[-1].figures.fields:
        fills = [(n, fill) for n, crawl in enumerate(crawls) if (fill := crawl.figures.fill(name)) is not None]
        if points := [_point(crawls, n, fill, f"{fill:.0%}") for n, fill in fills]:
            yield Trend(f"{name}, filled", points, points[-1].value if crawls[-1].figures.records else "no records")


def _counts(label: str, crawls: Sequence[Crawl], counts: Sequence[float]) -> Trend:
    highest = max(counts) or 1
    points = [_point(crawls, n, count / highest, f"{round(count, 1):,.10g}") for n, count in enumerate(counts)]
    return Trend(label, points, points[-1].value)


def _point(crawls: Sequence[Crawl], place: int, height: float, value: str) -> Point:
    x = 100 * place / (len(crawls) - 1) if len(crawls) > 1 else 50
    return Point(round(x, 1), round(100 - 100 * height, 1), value, crawls[place])
