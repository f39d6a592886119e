"""What a crawl is compared with: earlier healthy crawls, under the names that the wrapper's fields have now."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from vexspider.health.history.figures import FieldFigures, Figures
from vexspider.health.history.versions import Version

RECENT = 10  # healthy crawls that say what is usual
EARLIEST = 5  # healthy crawls of each field that are never pruned, against which slow decay shows


@dataclass(frozen=True)
class PastCrawl:
    figures: Figures
    new_layouts: frozenset[int] = frozenset()
    """The places in the wrapper of the layouts that it has gained since."""
    retaught: frozenset[str] = frozenset()
    """The fields that have been given another example since."""


@dataclass(frozen=True)
class Baseline:
    """Healthy crawls, oldest first."""

    recent: Sequence[PastCrawl] = ()
    earliest: Sequence[PastCrawl] = ()
    new_layouts: frozenset[int] = frozenset()
    """Those that the wrapper has gained since the first crawl, healthy or not."""
    of_whole_crawls: "Baseline | None" = None
    """Set if this is the baseline of crawls that were cut short."""


def baseline_of(healthy: Sequence[PastCrawl], gained: frozenset[int] = frozenset()) -> Baseline:
    """Crawls that have no field in common with the wrapper were of another source."""
    related = [crawl for crawl in healthy if crawl.figures.fields]
    earliest = []
    for crawl, names in zip(related, firsts(crawl.figures.fields for crawl in related), strict=True):
        if names:
            figures = crawl.figures.model_copy(update={"fields": {n: crawl.figures.fields[n] for n in names}})
            earliest.append(PastCrawl(figures, crawl.new_layouts, crawl.retaught))
    return Baseline(related[-RECENT:], earliest, gained)


def firsts(crawls: Iterable[Collection[str]]) -> Iterator[list[str]]:
    """For the fields of each crawl in turn, those of which it is among the earliest crawls."""
    seen: Counter[str] = Counter()
    for fields in crawls:
        seen.update(list(fields))
        yield [field for field in fields if seen[field] <= EARLIEST]


def carried_over(figures: Figures, then: Version, now: Version) -> PastCrawl:
    """Of a field whose `parse`, `selector` or `pattern` has changed, only the fill still holds."""
    columns, retaught = {}, set()
    for former, name in then.names_in(now).items():
        if column := figures.fields.get(former):
            before, present = then.fields[former], now.fields[name]
            columns[name] = column if before.rules == present.rules else FieldFigures(filled=column.filled)
            if set(present.taught) - set(before.taught):
                retaught.add(name)
    return PastCrawl(figures.model_copy(update={"fields": columns}), gained_layouts(then, now), frozenset(retaught))


def gained_layouts(then: Version, now: Version) -> frozenset[int]:
    return frozenset(place for place, layout in enumerate(now.layouts) if layout not in then.layouts)
