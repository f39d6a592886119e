"""The health report: one HTML file that loads nothing and runs nothing."""

import base64
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from vexspider.health.history.crawls import Crawl, History
from vexspider.health.report.exhibits import Caption, Exhibits, Side
from vexspider.health.report.overview import Entry, moment

SHOWN = 60  # crawls in a trend


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    """Both from 0 to 100, from the top left."""
    value: str
    crawl: Crawl


@dataclass(frozen=True)
class Exhibit:
    side: Side
    caption: Caption
    png: str


def report(history: History, state: Path, entries: list[Entry]) -> str:
    templates = Environment(
        loader=PackageLoader("vexspider.health.report", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["moment"] = moment
    return templates.get_template("report.html").render(
        entries=entries,
        now=time.time(),
        trends=lambda standing: list(_trends(history.crawls(standing.series)[-SHOWN:])),
        exhibits=lambda entry: list(_exhibits(Exhibits(state, entry.name))),
    )


def _trends(crawls: list[Crawl]) -> Iterator[tuple[str, list[Point]]]:
    def x(index: int) -> float:
        return round(100 * index / (len(crawls) - 1), 1) if len(crawls) > 1 else 50

    if not crawls:
        return
    counts = [crawl.figures.records_a_page for crawl in crawls]
    heights = [round(100 - 100 * count / (max(counts) or 1), 1) for count in counts]
    yield "records a page", [Point(x(n), heights[n], f"{round(counts[n], 1):g}", c) for n, c in enumerate(crawls)]
    for name in crawls[-1].figures.fields:
        fills = [(n, fill, crawl) for n, crawl in enumerate(crawls) if (fill := crawl.figures.fill(name)) is not None]
        if fills:
            yield f"{name}, filled", [Point(x(n), round(100 - 100 * f, 1), f"{f:.0%}", crawl) for n, f, crawl in fills]


def _exhibits(exhibits: Exhibits) -> Iterator[Exhibit]:
    """Only a wrapper that has failed has any, oldest first. Pictures of 200 healthy ones would only be weight."""
    sides: tuple[Side, ...] = ("healthy", "failing") if exhibits.caption("failing") else ()
    found = [(side, caption) for side in sides if (caption := exhibits.caption(side))]
    for side, caption in sorted(found, key=lambda entry: entry[1].taken):
        yield Exhibit(side, caption, base64.b64encode(exhibits.picture(side) or b"").decode())
