"""Whether a crawl's figures are unlike those of the healthy crawls before it.

A change counts only if it is large, unlikely to be chance, and beyond what the healthy crawls differed by.
"""

import hashlib
import json
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median, pstdev
from typing import NamedTuple

from vexspider.health.history.figures import Column, Figures
from vexspider.wrapper.model import Layout, Wrapper

RECENT = 10  # healthy crawls that say what is usual
EARLIEST = 5  # healthy crawls that are never pruned, against which slow decay shows
# Raising any of the following gives fewer false alarms and more silent misses.
FILL_LOSS = 0.25  # the part of its usual fill that a field must lose
MOST = 0.5  # the same for the other shares, for record counts, and for all comparisons with a training page
LEAST_POINTS = 0.1  # the least fall of a share, so that rare fields may come and go
SURPRISE = 10.8  # the G statistic of a change that chance gives once in a thousand crawls
SPREADS = 3.0  # standard deviations of the healthy crawls
FACTOR = 3.0  # by which typical lengths or prices must differ
FEW = 5  # values or records; fewer say nothing about what is typical
REQUIRED = 0.7  # the fill on a training page from which other pages are expected to have the field


class Finding(NamedTuple):
    field: str
    trait: str
    evidence: str

    def __str__(self) -> str:
        return f"{self.field}: {self.evidence}"


@dataclass(frozen=True)
class Baseline:
    """The figures of healthy crawls, oldest first."""

    recent: Sequence[Figures] = ()
    earliest: Sequence[Figures] = ()


Share = tuple[float, float]
"""So many, out of so many."""


def lineage(wrapper: Wrapper) -> str:
    """Equal for versions of a wrapper whose fields mean the same: a repair keeps it, and teaching anew does not."""
    profiles = wrapper.layouts[0].profiles
    meaning = {
        name: (spec.parse, spec.selector, spec.pattern, profiles[name].taught if name in profiles else [])
        for name, spec in wrapper.fields.items()
    }
    return hashlib.sha256(json.dumps(meaning, sort_keys=True).encode()).hexdigest()[:16]


def drift(now: Figures, baseline: Baseline, wrapper: Wrapper, *, training_page: bool = False) -> list[Finding]:
    """At most one finding for each field. `training_page` says that the crawl read the address that was learned."""
    if not now.records:
        return []
    if baseline.recent:
        found = [*compare(now, baseline.recent), *compare(now, baseline.earliest, "at first")]
    else:
        each = [list(_against_layout(now, layout, wrapper, training_page)) for layout in wrapper.layouts]
        found = [finding for finding in each[-1] if all(finding[:2] in [f[:2] for f in other] for other in each)]
    found += _shorter(now, baseline.recent) if wrapper.navigation.next else []
    # A source that serves a layout without some field fills it as often as it serves the others.
    partial = {name for name in wrapper.fields for layout in wrapper.layouts if name not in layout.profiles}
    first: dict[str, Finding] = {}
    for finding in found:
        if finding.trait != "fill" or finding.field not in partial:
            first.setdefault(finding.field, finding)
    return list(first.values())


def compare(now: Figures, past: Sequence[Figures], when: str = "usually", loss: float = FILL_LOSS) -> Iterator[Finding]:
    if not past:
        return
    counts = [figures.records_a_page for figures in past]
    usual = median(counts)
    if usual >= FEW and now.records_a_page < min(usual * (1 - MOST), usual - SPREADS * pstdev(counts)):
        yield Finding("records", "count", f"{_figure(now.records_a_page)} a page, {when} {usual:.0f}")
    for name, column in now.fields.items():
        fills = [(f.fields[name].filled, f.records) for f in past if name in f.fields]
        if (fill := _fell((column.filled, now.records), fills, loss)) is not None:
            yield Finding(name, "fill", f"filled in {now.fill(name):.0%} of records, {when} {fill:.0%}")
        columns = [f.fields[name] for f in past if name in f.fields and f.fields[name].values]
        if column.values and columns:
            yield from (Finding(name, *found) for found in _values(column, columns, when))


def _shorter(now: Figures, past: Sequence[Figures]) -> Iterator[Finding]:
    lengths = [figures.pages_a_list for figures in past] or [1.0]
    usual = median(lengths)
    if now.pages_a_list < min(usual * (1 - MOST), usual - SPREADS * pstdev(lengths)) or (
        not now.followed and min(lengths) >= 2
    ):
        gone = "" if now.followed else ": the next control seems to be gone"
        yield Finding("pages", "count", f"{_figure(now.pages_a_list)} a list, usually {_figure(usual)}{gone}")


def _values(now: Column, past: list[Column], when: str) -> Iterator[tuple[str, str]]:
    total = now.values
    real = _fell((total - now.placeholders, total), [(c.values - c.placeholders, c.values) for c in past], FILL_LOSS)
    if real is not None:
        yield (
            "placeholder",
            f"{now.placeholders / total:.0%} of values are blanks or placeholders, {when} {1 - real:.0%}",
        )
    varied = _fell((total - 1 - now.repeats, total - 1), [(c.values - 1 - c.repeats, c.values - 1) for c in past], MOST)
    if varied is not None and varied > MOST:
        yield "constant", f"{(now.repeats + 1) / total:.0%} of values are “{now.commonest}”; {when} they differ"
    for kind, _ in sum((Counter(c.kinds) for c in past), Counter[str]()).most_common(1):
        share = _fell((now.kinds.get(kind, 0), total), [(c.kinds.get(kind, 0), c.values) for c in past], MOST)
        if share is not None and share > MOST:
            seen = f"{now.kinds.get(kind, 0) / total:.0%} of values look like a {kind}, {when} {share:.0%}"
            yield "kind", f"{seen}; one is “{now.commonest}”"
    if total >= FEW:
        if length := _strayed(now.length, [c.length for c in past if c.values >= FEW]):
            yield "length", f"values are about {now.length:.0f} characters long, {when} {length:.0f}"
        if amount := _strayed(now.amount, [c.amount for c in past if c.values >= FEW]):
            yield "amount", f"prices are around {_figure(now.amount or 0)}, {when} {_figure(amount)}"


def _against_layout(now: Figures, layout: Layout, wrapper: Wrapper, training_page: bool) -> Iterator[Finding]:
    """The training page may be of another query, so only what holds for any query is expected."""
    fields = {}
    for name, profile in layout.profiles.items():
        values, spec = round(profile.fill * layout.records), wrapper.fields[name]
        alike = round((1 - profile.distinct) * (values - 1))
        fields[name] = Column(
            filled=values if profile.fill >= REQUIRED else 0,
            values=values,
            kinds={} if spec.parse else {kind: round(share * values) for kind, share in profile.kinds.items()},
            placeholders=alike,
            repeats=alike if spec.is_url or training_page else values - 1,
        )
    taught = Figures(pages={"ok": 1}, records=layout.records, fields=fields)
    findings = compare(now, [taught], "on the training page", MOST)
    return (finding for finding in findings if finding.trait != "count" or training_page)


def _fell(now: Share, past: Sequence[Share], loss: float) -> float | None:
    """The usual share, if this one has lost that part of it."""
    past = [share for share in past if share[1] > 0]
    if not past or now[1] <= 0:
        return None
    pooled = sum(part for part, _ in past), sum(whole for _, whole in past)
    usual = pooled[0] / pooled[1]
    least = max(usual * loss, LEAST_POINTS, SPREADS * pstdev(part / whole for part, whole in past))
    both = now[0] + pooled[0], now[1] + pooled[1]
    surprise = 2 * (_likelihood(*now) + _likelihood(*pooled) - _likelihood(*both))
    # However much the healthy crawls differed, to lose most of the least of them is news.
    unheard_of = now[0] / now[1] < min(part / whole for part, whole in past) * (1 - MOST) - LEAST_POINTS
    return usual if surprise >= SURPRISE and (usual - now[0] / now[1] >= least or unheard_of) else None


def _figure(number: float) -> str:
    return f"{number:.2g}" if number < 10 else f"{number:.0f}"


def _likelihood(part: float, whole: float) -> float:
    return sum(count * math.log(count / whole) for count in (part, whole - part) if count > 0)


def _strayed(now: float | None, past: list[float | None]) -> float | None:
    """The usual size, if this one is several times more or less."""
    logs = [math.log(size) for size in past if size]
    if not now or not logs:
        return None
    usual = median(logs)
    return math.exp(usual) if abs(math.log(now) - usual) > max(math.log(FACTOR), SPREADS * pstdev(logs)) else None
