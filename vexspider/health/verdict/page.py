"""The verdict on one page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from vexspider.extract.judge.model import CERTAIN, chance
from vexspider.extract.judge.tables import Judgement
from vexspider.health.verdict.fields import NOT_FOUND, field_reasons
from vexspider.health.verdict.kind import disowning, emptiness, trouble
from vexspider.page.model import Page
from vexspider.page.notices import Cause
from vexspider.wrapper.model import Wrapper

Status = Literal["ok", "empty", "degraded", "broken"]


@dataclass(frozen=True)
class Verdict:
    status: Status
    reasons: tuple[str, ...] = ()
    cause: Cause | None = None
    """What seems to have broken the page."""
    absent: tuple[str, ...] = ()
    """The fields that a single record lacks, if nothing else is amiss with it."""
    confidence: Mapping[str, float] = field(default_factory=dict, compare=False)
    """For each field that has values, the judge's chance that they are right."""
    is_only_unsettled: bool = False
    """It would be `ok`, but for what the wrapper's example left open."""

    @property
    def reads_as_taught(self) -> bool:
        return self.status == "ok" or self.is_only_unsettled


def verdict_on(page: Page, wrapper: Wrapper, best: Judgement | None) -> Verdict:
    """`best` is the likeliest table that the engine found, trusted or not."""
    trusted = best if best and best.trusted and page.layer.status < 400 else None
    if trusted and (quote := disowning(page, layout := wrapper.layouts[trusted.table.layout], trusted.table.regions)):
        if layout.single:
            return Verdict("broken", (f"the record is gone: the page says {quote!r}",), "error")
        return Verdict("empty", (f"the page says {quote!r}",))
    if trusted and trusted.table.stored:
        return _on_records(page, wrapper, trusted)
    # Records can speak of errors and logins too, so a message counts only against an unsure handful.
    is_handful = not trusted or (len(trusted.table.rows) < 3 and trusted.odds < CERTAIN)
    if is_handful and (found := trouble(page, wrapper.layouts)):
        return Verdict("broken", (found[1],), found[0])
    if why := emptiness(page, wrapper.layouts, best):
        return Verdict("empty", (why,))
    if trusted:
        return _on_records(page, wrapper, trusted)
    summary = "no records look like the wrapper's: the site has changed beyond recognition, or this is another page"
    return Verdict("broken", (summary, *(field_reasons(page, wrapper, best) if best else ())), "changed")


def with_missing_stylesheets(verdict: Verdict, addresses: Sequence[str]) -> Verdict:
    """The verdict on a page that was read without these. They decide what is hidden, so it cannot be `ok`."""
    if not addresses:
        return verdict
    reason = f"the page was read without its stylesheet {addresses[0]}, which did not arrive"
    status = "degraded" if verdict.status == "ok" else verdict.status
    return replace(verdict, status=status, reasons=(reason, *verdict.reasons), absent=())


def with_reasons(verdict: Verdict, more: Sequence[str]) -> Verdict:
    """The verdict on a page that has records, with more that is amiss."""
    if not more:
        return verdict
    reasons, ending = (*verdict.reasons, *more), f": {NOT_FOUND}"
    absent = tuple(reason.removesuffix(ending) for reason in reasons if reason.endswith(ending))
    is_all = len(absent) == len(reasons) and not any(": " in name for name in absent)
    return replace(verdict, status="degraded", reasons=reasons, absent=absent if is_all else ())


def with_doubt(verdict: Verdict, wrapper: Wrapper) -> Verdict:
    """The final verdict on a page that has records. None is `ok` while the wrapper is unsettled."""
    if not wrapper.doubt:
        return verdict
    return replace(with_reasons(verdict, [wrapper.doubt]), is_only_unsettled=verdict.status == "ok")


def is_about(name: str, reason: str) -> bool:
    """Whether a verdict's reason is about this field, or one that is nested in it."""
    return reason.startswith((f"{name}: ", f"{name}."))


def _on_records(page: Page, wrapper: Wrapper, judgement: Judgement) -> Verdict:
    confidence = {name: chance(judgement.fields[name].odds) for name in judgement.accepted.names}
    return with_reasons(Verdict("ok", confidence=confidence), field_reasons(page, wrapper, judgement))
