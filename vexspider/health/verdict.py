"""The verdict on one page."""

from dataclasses import dataclass
from typing import Literal

from vexspider.extract.page import Page
from vexspider.extract.table import Table
from vexspider.extract.weights import TRUSTED
from vexspider.health.page_fields import field_reasons
from vexspider.health.page_kind import Cause, emptiness, trouble
from vexspider.wrapper.model import Wrapper

Status = Literal["ok", "empty", "degraded", "broken"]


@dataclass(frozen=True)
class Verdict:
    status: Status
    reasons: tuple[str, ...] = ()
    cause: Cause | None = None
    """What seems to have broken the page."""


def verdict_on(page: Page, wrapper: Wrapper, table: Table | None) -> Verdict:
    """`table` is the best that the engine found, trusted or not."""
    trusted = table is not None and table.trusted
    if page.layer.status < 400 and table and table.certain:
        return _on_records(wrapper, table)
    if found := trouble(page, wrapper.layouts):
        # Records can speak of errors and logins too; but a block page's look-alikes are never data.
        if not trusted or page.layer.status >= 400 or (table and len(table.rows) < 3 and not table.stored):
            return Verdict("broken", (found[1],), found[0])
    look_alikes = table is not None and table.score > TRUSTED / 2
    if not (trusted and table and table.stored) and (why := emptiness(page, wrapper.layouts, look_alikes=look_alikes)):
        return Verdict("empty", (why,))
    if table and trusted:
        return _on_records(wrapper, table)
    reasons = ["no records look like the wrapper's: the site has changed beyond recognition, or this is another page"]
    if table:
        reasons += field_reasons(wrapper, table)
    return Verdict("broken", tuple(reasons), "changed")


def _on_records(wrapper: Wrapper, table: Table) -> Verdict:
    reasons = field_reasons(wrapper, table)
    return Verdict("degraded" if reasons else "ok", tuple(reasons))
