"""When a plan may answer a page: it earns trust by foretelling renders, and keeps it by passing samples."""

import gc
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from vexspider.extract.table import Table
from vexspider.layer import Layer
from vexspider.plan.document import Document, Sheets
from vexspider.plan.plan import Plan
from vexspider.plan.refusal import Refusal
from vexspider.wrapper.model import Wrapper

Records = list[dict[str, Any]]

PROOFS = 2  # renders that a plan must foretell before it answers a page
FIRST_GAP, LONGEST_GAP = 25, 1000  # answered pages between two samples; the gap doubles from the one to the other
MOST_PLANS = 32  # for one wrapper; the one that was used longest ago makes room
MOST_LESSONS = 2000  # pages that one plan learns from, which bounds its memory
PATIENCE = 50  # pages learned from with none answered, after which only every tenth is: the source may never compile


@dataclass
class _Standing:
    plan: Plan
    lessons: int = 0
    proofs: int = 0
    gap: int = FIRST_GAP
    since_sample: int = 0
    answered: int = 0
    unchecked: list[str] = field(default_factory=list)
    """The addresses that it has answered since a sample last agreed."""


@dataclass(frozen=True)
class Attempt:
    """What the plans make of a page. With a `reason`, it is to be rendered and handed to `Compiler.check`."""

    reason: str | None
    records: Records | None = None
    document: Document | None = None
    standing: _Standing | None = None
    answered: int = 0
    """How many pages the plan had answered by then."""


@dataclass(frozen=True)
class Mismatch:
    difference: str
    addresses: Sequence[str]
    """Of the pages that may have been read wrongly."""


class Compiler:
    """The plans of one wrapper in one crawl. Its methods must not run at the same time."""

    def __init__(self, wrapper: Wrapper, sheets: Sheets) -> None:
        self.wrapper = wrapper
        self._sheets = sheets
        self._standings: dict[int, _Standing] = {}
        self._dropped = False
        self._fruitless = 0

    def attempt(self, document: Document, status: int) -> Attempt:
        # A walk holds thousands of nodes for a moment, and no cycles. Collections in the middle of it would promote
        # them, and so bring on full collections, which cost a fifth of a crawl's time.
        collecting = gc.isenabled()
        gc.disable()
        try:
            return self._attempt(document, status)
        except Exception:
            self._give_up(document.url)
            return Attempt("dropped")
        finally:
            if collecting:
                gc.enable()

    def _attempt(self, document: Document, status: int) -> Attempt:
        if self._dropped or status != 200:
            return Attempt("dropped" if self._dropped else "status")
        if not (standing := self._standings.pop(document.styling, None)):
            return Attempt("styles" if self._standings else "no_plan", document=document)
        self._standings[document.styling] = standing
        try:
            records = standing.plan.read(document)
        except Refusal as refusal:
            return Attempt(refusal.reason, document=document)
        if standing.proofs < PROOFS:
            return Attempt("proof", records, document, standing, standing.answered)
        if standing.since_sample >= standing.gap:
            standing.since_sample, standing.gap = 0, min(2 * standing.gap, LONGEST_GAP)
            return Attempt("sample", records, document, standing, standing.answered)
        standing.since_sample += 1
        standing.answered += 1
        standing.unchecked.append(document.url)
        self._fruitless = 0
        return Attempt(None, records)

    def check(self, attempt: Attempt, layer: Layer, records: Records, table: Table | None) -> Mismatch | None:
        """Compare an attempt with the page's render, and learn from it. `table` is None unless the verdict is `ok`."""
        if self._dropped or not attempt.document:
            return None
        if standing := attempt.standing:
            if table and records == attempt.records:
                standing.proofs += 1
                del standing.unchecked[: max(len(standing.unchecked) - (standing.answered - attempt.answered), 0)]
                if attempt.reason == "sample":
                    return None  # it has nothing to teach
            elif standing.answered:
                return self._drop(_difference(attempt.records or [], records if table else None))
            else:
                standing.proofs = 0
                if not table:  # it has no way to learn what makes a page less than `ok`
                    self._standings.pop(attempt.document.styling, None)
        if table:
            self._learn(attempt.document, layer, table)
        return None

    def _learn(self, document: Document, layer: Layer, table: Table) -> None:
        self._fruitless += 1
        if self._fruitless > PATIENCE and self._fruitless % 10:
            return
        if document.styling not in self._standings:
            if len(self._standings) == MOST_PLANS:
                del self._standings[next(iter(self._standings))]
            self._standings[document.styling] = _Standing(Plan(self.wrapper, document.stylesheets(self._sheets)))
        standing = self._standings[document.styling]
        standing.lessons += 1
        try:
            if standing.lessons <= MOST_LESSONS:
                standing.plan.learn(document, layer, table)
        except Refusal:
            pass
        except Exception:
            self._give_up(document.url)

    def _give_up(self, url: str) -> None:
        """A plan only saves time, so a fault in one must cost no page."""
        logging.getLogger("vexspider").warning("a plan failed at %r, so its source is rendered", url, exc_info=True)
        self._dropped = True

    def _drop(self, difference: str) -> Mismatch:
        """A new plan would be blind in the same way, so the source stays rendered."""
        addresses = [url for standing in self._standings.values() for url in standing.unchecked]
        self._dropped, self._standings = True, {}
        return Mismatch(difference, addresses)


def _difference(planned: Records, rendered: Records | None) -> str:
    if rendered is None:
        return "the render's verdict is not ok"
    if len(planned) != len(rendered):
        return f"it read {len(planned)} records, and the render {len(rendered)}"
    names = {name for one, other in zip(planned, rendered, strict=True) for name in one if one[name] != other[name]}
    return f"they differ in {', '.join(sorted(names))}"
