"""The health report: one HTML file that loads nothing and runs nothing."""

import base64
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from vexspider.errors import WrapperError
from vexspider.health.report.evidence import Caption, EvidenceStore, Side
from vexspider.health.report.overview import Entry
from vexspider.health.report.trends import trends_of
from vexspider.health.report.wording import ago, amount, moment
from vexspider.wrapper.revisions import Revision, Revisions
from vexspider.wrapper.store import Store

UNFOLDED = 3  # wrappers in trouble up to which their trends and pictures are shown unasked


@dataclass(frozen=True)
class Picture:
    side: Side
    caption: Caption
    png: str


def report(entries: Sequence[Entry], store: Store, state: Path, now: float) -> str:
    templates = Environment(
        loader=PackageLoader("vexspider.health.report", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"moment": moment, "ago": lambda seconds: ago(now - seconds), "amount": amount}
    troubled = [entry for entry in entries if entry.needs_attention]
    return templates.get_template("report.html").render(
        now=now,
        totals=Counter(entry.status for entry in entries),
        troubled=troubled,
        healthy=[entry for entry in entries if entry.status in ("ok", "empty") and not entry.needs_attention],
        idle=[entry for entry in entries if entry.status in ("unknown", "removed")],
        unfolded=len(troubled) <= UNFOLDED,
        trends=lambda row: list(trends_of(row.crawls)),
        pictures=lambda entry: _pictures(entry, EvidenceStore(state, entry.name)),
        last_change=lambda entry: _last_change(Revisions(store, entry.name)),
    )


def _pictures(entry: Entry, evidence: EvidenceStore) -> list[Picture]:
    """Oldest first, and none if the failing page is of some trouble that has passed."""
    began = min(min(row.state.onsets.values()) for row in entry.rows if row.needs_attention)
    if not (failing := evidence.caption("failing")) or failing.taken < began:
        return []
    sides: tuple[Side, ...] = ("healthy", "failing")
    found = [(side, caption) for side in sides if (caption := evidence.caption(side))]
    found.sort(key=lambda each: each[1].taken)
    return [Picture(side, caption, base64.b64encode(evidence.picture(side) or b"").decode()) for side, caption in found]


def _last_change(revisions: Revisions) -> tuple[Revision, list[str]] | None:
    """The revision in force, and in words how it differs from the one before."""
    try:
        number = revisions.in_force()
        revision = next((each for each in revisions.all() if each.number == number and each.follows), None)
        return (revision, revisions.changes(revision)) if revision else None
    except WrapperError:
        return None
