"""A page's records from all that it has: what it shows comes first, and its data gives the rest."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from vexspider.assemble.feed import feed_trouble, has_empty_list, is_xml_feed
from vexspider.assemble.shown import Shown, read_shown
from vexspider.assemble.stated import Stated, read_relocated, read_stated
from vexspider.assemble.tree import values_of
from vexspider.extract.data.join import partners
from vexspider.extract.records import Values
from vexspider.health.verdict.fields import NOT_FOUND, fill_reason
from vexspider.health.verdict.kind import trouble_by_status
from vexspider.health.verdict.page import Verdict, is_about, with_reasons
from vexspider.page.model import Page
from vexspider.wrapper.model import Wrapper


class Assembled(NamedTuple):
    rows: list[Values]
    verdict: Verdict
    shown: Shown | None = None
    used: Sequence[Stated] = ()
    """The readings of the data that gave values."""

    def is_flat(self, wrapper: Wrapper) -> bool:
        """True if the rows are the shown table's texts, and nothing more."""
        is_plain = not any(spec.is_nested or spec.is_long for spec in wrapper.fields.values())
        return is_plain and not self.used and wrapper.shown_fields >= wrapper.stated_fields


def assemble(page: Page, wrapper: Wrapper) -> Assembled:
    if wrapper.is_feed and (verdict := feed_trouble(page)):
        return Assembled([], verdict)
    if not wrapper.shown_fields:
        return _from_data(page, wrapper)
    shown = read_shown(page, wrapper)
    found = Assembled([values_of(page, row, wrapper.fields) for row in shown.rows], shown.verdict, shown)
    if not wrapper.data:
        return found
    if found.rows:
        return _completed(page, wrapper, found, _wanted(wrapper, shown))
    if shown.verdict.cause == "changed" and (stated := _from_data(page, wrapper, exact=True)).rows:
        return stated
    return found


def _wanted(wrapper: Wrapper, shown: Shown) -> set[str]:
    """The fields that are never shown, and those that this page does not show beyond doubt.

    On a page that is as it was, a doubtful value stays: the data may be what is out of date.
    """
    doubted = {name for name in wrapper.fields if any(is_about(name, reason) for reason in shown.verdict.reasons)}
    if shown.is_as_taught:
        doubted -= {name for row in shown.rows for name in row}
    return wrapper.stated_fields & (doubted | (wrapper.stated_fields - wrapper.shown_fields))


def _from_data(page: Page, wrapper: Wrapper, *, exact: bool = False) -> Assembled:
    """The records of the rules that give the most fields. Unless `exact`, renamed keys are followed."""
    if trouble := trouble_by_status(page):
        return Assembled([], Verdict("broken", (trouble[1],), trouble[0]))
    readings = [read_stated(page, rules, wrapper.fields) for rules in reversed(wrapper.data)]
    if not exact and not any(each.rows and each.names == each.rules.fields.keys() for each in readings):
        # An empty list in JSON says that there are no records, whatever else is listed. XML just lacks the elements.
        is_empty = not any(each.rows for each in readings) and any(has_empty_list(page, own) for own in wrapper.data)
        readings += (moved := [] if is_empty and not is_xml_feed(page) else _relocated(page, wrapper))
        if is_empty and not moved:
            return Assembled([], Verdict("empty", ("its list of records is empty",)))
    best = max(readings, key=lambda each: len(each.names))
    verdict = _verdict_with(Verdict("ok"), best, best.rules.fields)
    found = Assembled(best.rows, verdict, None, [best])
    found = _completed(page, wrapper, found, wrapper.stated_fields - best.rules.fields.keys()) if best.rows else found
    names = {name for row in found.rows for name in row}
    required = [name for name, spec in wrapper.fields.items() if not spec.optional] or wrapper.fields
    if 2 * len(names.intersection(required)) < len(required) + exact:
        summary = "no records are like the wrapper's: the data has changed beyond recognition, or is something else"
        return Assembled([], Verdict("broken", (summary, *found.verdict.reasons), "changed"))
    lost = [f"{name}: {NOT_FOUND}" for name in wrapper.fields if name in wrapper.shown_fields - wrapper.stated_fields]
    return found._replace(verdict=with_reasons(found.verdict, lost))


def _relocated(page: Page, wrapper: Wrapper) -> list[Stated]:
    found = (read_relocated(page, rules, wrapper.fields) for rules in reversed(wrapper.data))
    return [stated for stated in found if stated and stated.rows]


def _completed(page: Page, wrapper: Wrapper, found: Assembled, wanted: set[str]) -> Assembled:
    """With the wanted fields from the data. One that is never shown is followed if it has moved."""
    for read, needed in ((read_stated, set(wanted)), (read_relocated, wanted - wrapper.shown_fields)):
        for rules in reversed(wrapper.data):
            if (names := wanted & needed & rules.fields.keys()) and (stated := read(page, rules, wrapper.fields)):
                found, given = _joined(wrapper, found, stated, names)
                wanted = wanted - given
    lacking = []
    for name in (name for name in wrapper.fields if name in wanted - wrapper.shown_fields):
        rules = next(rules for rules in reversed(wrapper.data) if name in rules.fields)
        reason = fill_reason(rules.fields[name].profile, wrapper.fields[name], rules.records, 0, len(found.rows))
        lacking += [f"{name}: {reason}"] if reason else []
    return found._replace(verdict=with_reasons(found.verdict, lacking))


def _joined(wrapper: Wrapper, found: Assembled, stated: Stated, names: set[str]) -> tuple[Assembled, set[str]]:
    """The records with those of the fields that the stated ones can give, and which these are."""
    paired = partners(found.rows, stated.rows, [name for name in stated.rules.join if name not in names])
    if stated.rules.join and names.issuperset(stated.rules.join):
        return found, set()
    unpaired = paired.count(None)
    # A field that is shown too is only replaced as a whole.
    given = {
        name
        for own in paired
        if own
        for name in own
        if name in names and not (unpaired and name in wrapper.shown_fields)
    }
    rows = [
        {name: values for name, values in row.items() if name not in given}
        | {name: values for name, values in (own or {}).items() if name in given}
        for row, own in zip(found.rows, paired, strict=True)
    ]
    verdict = _verdict_with(found.verdict, stated, given)
    if unpaired > stated.rules.unpaired * len(rows):
        reason = f"the page's data has nothing for {unpaired} of {len(rows)} records"
        verdict = with_reasons(verdict, [f"{name}: {reason}" for name in sorted(given)])
    return Assembled(rows, verdict, found.shown, [*found.used, *[stated] * bool(given)]), given


def _verdict_with(verdict: Verdict, stated: Stated, names: Collection[str]) -> Verdict:
    """What the data says of these fields takes the place of what was said of them before."""
    kept = [reason for reason in verdict.reasons if not any(is_about(name, reason) for name in names)]
    own = [reason for name in stated.rules.fields if name in names for reason in stated.reasons.get(name, ())]
    confidence = {**verdict.confidence, **{name: stated.fit.get(name, 1.0) for name in names if name in stated.names}}
    return with_reasons(replace(verdict, status="ok", reasons=(), absent=(), confidence=confidence), [*kept, *own])
