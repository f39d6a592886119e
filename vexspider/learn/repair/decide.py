"""Choosing the reading that a changed page is learned from, or else the two that a person is asked about."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from vexspider.extract.engine import LayoutSearch, best_reading
from vexspider.extract.judge.columns import Context
from vexspider.extract.judge.model import SURE, chance
from vexspider.extract.judge.tables import Judgement, judge
from vexspider.extract.records import Record
from vexspider.extract.table import Table
from vexspider.health.verdict.fields import USUAL, field_reasons
from vexspider.health.verdict.kind import trouble
from vexspider.health.verdict.page import verdict_on
from vexspider.learn.repair.known import tables_from, testimony, texts_of
from vexspider.learn.repair.relearn import regrown, with_layout_of
from vexspider.page.model import Page
from vexspider.wrapper.model import Wrapper

LIKELY = 0.7
"""The chance that all fields are right from which no person is asked. Lower repairs more pages, and more wrongly."""
HAS_RECORDS = -0.5
"""The table's log-odds that this needs. They are lower than a reading's, since a repair is meant for such a page."""
WORTH_SHOWING = -3.0  # those from which a person is asked
CLOSE = 0.5  # by which the rank of a reading that contradicts the best may trail it, and still keep it from being sure
REGROWN = 2  # tables that are learned from
CHOICES = 2


class Repair(NamedTuple):
    wrapper: Wrapper | None
    """The old layouts and the new one. None if the repair was refused, or nothing needs one."""
    reasons: tuple[str, ...]
    choices: tuple[Wrapper, ...] = ()
    """If it is unsure: the wrapper as each of the likeliest readings would repair it."""


class Candidate(NamedTuple):
    judgement: Judgement
    table: Table
    agreeing: int
    """How many known records it gives again."""
    doubts: list[str]


def repair_layouts(wrapper: Wrapper, page: Page, known: Sequence[Record]) -> Repair:
    """`known` are records that the source is known to have had, beside those that the wrapper keeps."""
    if wrapper.engine != "default":
        return Repair(None, (f"only the default engine repairs; this wrapper uses {wrapper.engine}",))
    found = best_reading(page, wrapper)
    verdict = verdict_on(page, wrapper, found)
    if verdict.status == "empty" or verdict.cause in ("block", "login", "error"):
        return Repair(None, ("the page has no records to learn from", *verdict.reasons))
    if found and found.certain and verdict.status == "ok":
        return Repair(None, ("the wrapper reads this page as it is",))
    if (blocked := trouble(page, wrapper.layouts)) and blocked[0] == "block":
        return Repair(None, (blocked[1],))
    if found and found.trusted and not found.table.template:
        return Repair(None, ("the records are found by their places alone, so there is no markup to learn",))
    number = found.table.layout if found and found.trusted else len(wrapper.layouts) - 1
    candidates = _candidates(page, wrapper, number, [*known, *wrapper.layouts[number].known])
    if not candidates:
        return Repair(None, verdict.reasons or ("one record is too few to learn a list's layout from",))
    best, *others = candidates
    rivals = [other for other in others if _contradicts(other.table, best.table)]
    is_close = bool(rivals) and best.agreeing <= rivals[0].agreeing and _lead(best, rivals[0]) < CLOSE
    doubts = best.doubts or ["the page can be read in two ways"] * is_close
    if not doubts and (repaired := with_layout_of(page, wrapper, best.table)):
        reasons = [f"found {len(best.table.rows)} records with {', '.join(best.table.names)}"]
        reasons += [f"{best.agreeing} known records are read as they were"] * bool(best.agreeing)
        return Repair(repaired, tuple(reasons))
    choices = filter(
        None, (with_layout_of(page, wrapper, each.table) for each in [best, *(rivals or others)][:CHOICES])
    )
    return Repair(None, tuple(doubts or ["the new layout does not read its own page the same way twice"]), (*choices,))


def _candidates(page: Page, wrapper: Wrapper, number: int, known: Sequence[Record]) -> list[Candidate]:
    """The different readings that can be learned, the likeliest first."""
    layout, search = wrapper.layouts[number], LayoutSearch(page, wrapper, number)
    *_, proposed = search.stages(rivals=True)
    for each in () if layout.single else sorted(filter(_is_plausible, proposed), key=lambda j: -j.rank)[:REGROWN]:
        search.add(regrown(page, wrapper, each.table))
    tables = [(each, each.accepted) for each in search.candidates if _is_plausible(each)]
    for table in tables_from(page, wrapper, layout, known):
        table.layout = number
        tables.append((judge(Context(page, layout), table), table))
    candidates = []
    for judgement, table in tables:
        if table.template and len(table.rows) > (not layout.single):
            agreeing, doubts = testimony(page, table, layout, known)
            agreeing *= agreeing > 1 or layout.single
            candidates.append(
                Candidate(judgement, table, agreeing, doubts + _doubts(page, wrapper, judgement, table, agreeing))
            )
    candidates.sort(key=lambda each: (-each.agreeing, -len(each.table.names), -each.judgement.rank))
    distinct: dict[str, Candidate] = {}
    for own in candidates:
        distinct.setdefault(str([texts_of(row, list(layout.profiles)) for row in own.table.rows]), own)
    return list(distinct.values())


def _is_plausible(judgement: Judgement) -> bool:
    return judgement.odds > WORTH_SHOWING and judgement.features["lacking"] <= 0.5


def _doubts(page: Page, wrapper: Wrapper, judgement: Judgement, table: Table, agreeing: int) -> list[str]:
    """Why the table is not sure enough to be stored. Known records that it gives again make up for weak evidence."""
    layout, reasons = wrapper.layouts[table.layout], field_reasons(page, wrapper, judgement)
    # A field that is gone may be gone for good, or merely missed. Only a person can tell, so the alert must stay.
    gone = [name for name, own in layout.profiles.items() if own.fill >= USUAL and name not in table.names]
    doubts = [next((r for r in reasons if r.startswith(f"{name}: ")), f"{name}: not found") for name in gone]
    if judgement.unread > (layout.look_alikes or layout.unread) * len(table.rows):
        doubts.append(f"it reads {len(table.rows)} records, and {judgement.unread} more stand like them")
    odds = [judgement.fields[name].odds for name in table.names]
    is_likely = judgement.odds > HAS_RECORDS and (min(odds) >= SURE or math.prod(map(chance, odds)) >= LIKELY)
    if not doubts and not agreeing and not is_likely:
        return reasons or ["too little shows that these are the wrapper's records"]
    return doubts


def _lead(best: Candidate, rival: Candidate) -> float:
    return math.inf if len(best.table.names) > len(rival.table.names) else best.judgement.rank - rival.judgement.rank


def _contradicts(table: Table, other: Table) -> bool:
    """For some field, most of the values of either are not the other's. One that only reads less does not."""
    for name in set(table.names) & set(other.names):
        own, others = ({cell.value for cell in each.column(name)} for each in (table, other))
        if 2 * len(own & others) < min(len(own), len(others)):
            return True
    return False
