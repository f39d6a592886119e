"""Whether a crawl's figures are unlike those of the healthy crawls before it.

A change counts only if it is large, unlikely to be chance, and beyond what the healthy crawls differed by.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median, pstdev
from typing import NamedTuple

from vexspider.extract.records import Record
from vexspider.health.history.baseline import Baseline, PastCrawl
from vexspider.health.history.figures import FieldFigures, Figures, Tally
from vexspider.wrapper.model import Layout, Wrapper

# Raising any of the following gives fewer false alarms and more silent misses.
FILL_LOSS = 0.25  # the part of its usual fill that a field must lose
MOST = 0.5  # the same for the other shares, for record counts, and for all comparisons with a training page
LEAST_POINTS = 0.1  # the least fall of a share, so that rare fields may come and go
SURPRISE = 10.8  # the G statistic of a change that chance gives once in a thousand crawls
SPREADS = 3.0  # standard deviations of the healthy crawls
FACTOR = 3.0  # by which typical lengths or prices must differ
FEW = 5  # values or records; fewer say nothing about what is typical
REQUIRED = 0.7  # the fill on a training page from which other pages are expected to have the field
ALWAYS = 0.99  # the fill from which a field does not come and go
DOUBT = 3.84  # the G statistic that will do where the verdicts miss the field too: chance gives it once in twenty
MANY_PAGES = 0.05  # the share of single-record pages that must lack a field which all used to have
STILL_READ = 0.1  # the least fill that shows, with no history, that a field is read and only comes and goes
AS_MANY = 0.9  # the part of its usual records that a list with fewer pages must have, for those to be merely longer

_TAUGHT_TRAITS = ("kind", "length", "amount")
"""What a new example may change about a field. None can excuse that it is missing, blank or always the same."""


class Deviation(NamedTuple):
    field: str
    trait: str
    evidence: str

    def __str__(self) -> str:
        return f"{self.field}: {self.evidence}"


Ratio = tuple[float, float]
"""So many, out of so many."""


def drift(now: Figures, baseline: Baseline, wrapper: Wrapper, *, training_page: bool = False) -> list[Deviation]:
    """At most one finding for each field. `training_page` says that the crawl read the address that was learned."""
    is_whole = baseline.of_whole_crawls is None
    found = list(_fewer_listed(now, [crawl.figures for crawl in baseline.recent])) if is_whole else []
    if not now.records:
        return found
    found += [
        *_against_crawls(now, baseline.recent, wrapper, "usually"),
        *_against_crawls(now, baseline.earliest, wrapper, "at first"),
        *(f for f in _against_layouts(now, baseline, wrapper, training_page) if not _has_history(f, baseline)),
    ]
    if all(count == 1 for count in wrapper.taught_counts):
        found += _left_pages(now, baseline)
    if (whole := baseline.of_whole_crawls) is None:
        found += (
            _shorter(now, [crawl.figures for crawl in baseline.recent])
            if wrapper.navigation.next or wrapper.navigation.next_page
            else []
        )
    elif whole.recent:  # a part need not be like the whole, but what the whole has had is no news
        unlike = [finding[:2] for finding in drift(now, whole, wrapper)]
        found = [finding for finding in found if finding[:2] in unlike]
    first: dict[tuple[str, bool], Deviation] = {}
    for finding in found:
        first.setdefault((finding.field, finding.trait == "count"), finding)
    return list(first.values())


def has_gone(name: str, now: Figures, baseline: Baseline) -> bool:
    """Whether a field that some single-record pages lack is lost, and does not simply come and go."""
    filled = now.fields[name].filled
    past = [
        _pooled(_fills(name, [crawl.figures for crawl in crawls])) for crawls in (baseline.recent, baseline.earliest)
    ]
    if not (past := [share for share in past if share[1]]):
        # The one page that has it may be the training page, and the rule fit no other.
        return filled < STILL_READ * now.records or (filled == 1 and now.records > FEW)
    for usual in past:
        always = usual[0] >= ALWAYS * usual[1]
        fell = filled / now.records < usual[0] / usual[1] and _surprise((filled, now.records), usual) >= DOUBT
        if (always or fell) if not filled else (always and fell and now.records - filled > 1):
            return True
    return False


def compare(
    now: Figures, past: Sequence[Figures], when: str = "usually", loss: float = FILL_LOSS
) -> Iterator[Deviation]:
    if not past:
        return
    counts = [figures.records_a_page for figures in past]
    usual = median(counts)
    if usual >= FEW and now.records_a_page < min(usual * (1 - MOST), usual - SPREADS * pstdev(counts)):
        yield Deviation("records", "count", f"{_figure(now.records_a_page)} a page, {when} {usual:.0f}")
    for name, column in now.fields.items():
        if (fill := _fell((column.filled, now.records), _fills(name, past), loss)) is not None:
            yield Deviation(name, "fill", f"filled in {now.fill(name):.0%} of records, {when} {fill:.0%}")
        columns = [f.fields[name] for f in past if name in f.fields and f.fields[name].values]
        if column.values and columns:
            yield from (Deviation(name, *found) for found in _values(column, columns, when))


def _against_crawls(now: Figures, crawls: Sequence[PastCrawl], wrapper: Wrapper, when: str) -> Iterator[Deviation]:
    """A layout that is newer than the crawls excuses what its own training page showed, but never a lost field."""
    past = [crawl.figures for crawl in crawls]
    newer = [wrapper.layouts[place] for place in {place for crawl in crawls for place in crawl.new_layouts}]
    retaught = {name for crawl in crawls for name in crawl.retaught}
    for finding in compare(now, past, when):
        excusable = finding.trait == "count" or (finding.trait in _TAUGHT_TRAITS and finding.field in retaught)
        if not (excusable and any(_was_shown(finding, now, layout, wrapper) for layout in newer)):
            yield finding
    if not newer:
        return
    yield from compare(now, [crawl.figures for crawl in crawls if not crawl.new_layouts], when)
    for name, column in now.fields.items():  # the verdicts may no longer miss it, so even a few records must do
        filled, records = _pooled(_fills(name, past))
        if not column.filled and filled >= ALWAYS * records > 0:
            yield Deviation(name, "fill", f"filled in 0% of records, {when} {filled / records:.0%}")


def _left_pages(now: Figures, baseline: Baseline) -> Iterator[Deviation]:
    """Fields that every single-record page had, and many now lack, though their verdicts may allow that."""
    for name, column in now.fields.items():
        filled, records = _pooled(_fills(name, [crawl.figures for crawl in baseline.recent]))
        are_many = now.records - column.filled >= max(2, MANY_PAGES * now.records)
        if filled >= ALWAYS * records > 0 and are_many and has_gone(name, now, baseline):
            yield Deviation(name, "fill", f"filled in {now.fill(name):.0%} of records, usually {filled / records:.0%}")


def _was_shown(finding: Deviation, now: Figures, layout: Layout, wrapper: Wrapper) -> bool:
    """Whether the crawl is like the layout's training page in what the finding is about."""
    if finding.trait == "count":
        shown = Figures(pages={"ok": 1}, records=layout.records)
    elif finding.field in layout.profiles:
        records: list[Record] = [*layout.known]
        records += [{finding.field: value} for _, value, _ in layout.profiles[finding.field].taught]
        tally = Tally(wrapper.fields)
        tally.add("ok", records * 2 * FEW)  # from so few, nothing would differ by more than chance
        shown = tally.figures()
    else:
        return False
    return finding[:2] not in [other[:2] for other in compare(now, [shown])]


def _has_history(finding: Deviation, baseline: Baseline) -> bool:
    """Whether healthy crawls say what the finding is about, so that the training page need not stand in."""
    if finding.trait == "count":
        return bool(baseline.recent)
    columns = (crawl.figures.fields.get(finding.field) for crawl in baseline.recent)
    return any(column and (column.values or finding.trait == "fill") for column in columns)


def _against_layouts(now: Figures, baseline: Baseline, wrapper: Wrapper, training_page: bool) -> Iterator[Deviation]:
    """Any layout may be the one that is served. But one that was saved after a field was lost does not excuse that."""
    each = [{f[:2]: f for f in _against_layout(now, layout, wrapper, training_page)} for layout in wrapper.layouts]
    older = [found for place, found in enumerate(each) if place not in baseline.new_layouts] or each
    for key, finding in {key: finding for found in each for key, finding in found.items()}.items():
        if all(key in found for found in (older if finding.trait == "fill" else each)):
            yield finding


def _shorter(now: Figures, past: Sequence[Figures]) -> Iterator[Deviation]:
    if not past or now.records_a_list >= AS_MANY * median(figures.records_a_list for figures in past):
        return
    lengths = [figures.pages_a_list for figures in past]
    usual = median(lengths)
    if now.pages_a_list < min(usual * (1 - MOST), usual - SPREADS * pstdev(lengths)) or (
        not now.followed and min(lengths) >= 2
    ):
        gone = "" if now.followed else ": the next control seems to be gone"
        yield Deviation("pages", "count", f"{_figure(now.pages_a_list)} a list, usually {_figure(usual)}{gone}")


def _fewer_listed(now: Figures, past: Sequence[Figures]) -> Iterator[Deviation]:
    if now.listed and past and now.listed < (usual := median(figures.listed for figures in past)) * (1 - MOST):
        yield Deviation("pages", "count", f"its sitemap or its links name {now.listed}, usually {usual:.0f}")


def _values(now: FieldFigures, past: list[FieldFigures], when: str) -> Iterator[tuple[str, str]]:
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


def _against_layout(now: Figures, layout: Layout, wrapper: Wrapper, training_page: bool) -> Iterator[Deviation]:
    """The training page may be of another query, so only what holds for any query is expected."""
    fields = {}
    for name, profile in layout.profiles.items():
        values, spec = round(profile.fill * layout.records), wrapper.fields[name]
        alike = round((1 - profile.distinct) * (values - 1))
        fields[name] = FieldFigures(
            filled=values if profile.fill >= REQUIRED else 0,
            values=values,
            kinds={} if spec.parse else {kind: round(share * values) for kind, share in profile.kinds.items()},
            placeholders=alike,
            repeats=alike if spec.is_url or training_page else values - 1,
        )
    taught = Figures(pages={"ok": 1}, records=layout.records, fields=fields)
    findings = compare(now, [taught], "on the training page", MOST)
    return (finding for finding in findings if finding.trait != "count" or training_page)


def _fell(now: Ratio, past: Sequence[Ratio], loss: float) -> float | None:
    """The usual share, if this one has lost that part of it."""
    past = [share for share in past if share[1] > 0]
    if not past or now[1] <= 0:
        return None
    pooled = _pooled(past)
    usual = pooled[0] / pooled[1]
    least = max(usual * loss, LEAST_POINTS, SPREADS * pstdev(part / whole for part, whole in past))
    # However much the healthy crawls differed, to lose most of the least of them is news.
    unheard_of = now[0] / now[1] < min(part / whole for part, whole in past) * (1 - MOST) - LEAST_POINTS
    return usual if _surprise(now, pooled) >= SURPRISE and (usual - now[0] / now[1] >= least or unheard_of) else None


def _fills(name: str, past: Sequence[Figures]) -> list[Ratio]:
    return [(figures.fields[name].filled, figures.records) for figures in past if name in figures.fields]


def _pooled(shares: Sequence[Ratio]) -> Ratio:
    return sum(part for part, _ in shares), sum(whole for _, whole in shares)


def _surprise(first: Ratio, second: Ratio) -> float:
    """The G statistic of their difference."""
    return 2 * (_likelihood(*first) + _likelihood(*second) - _likelihood(*_pooled([first, second])))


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
