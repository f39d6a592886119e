"""When a plan may answer a page: it earns trust by foretelling renders, and keeps it by passing samples."""

import gc
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field

from vexspider.extract.records import Record
from vexspider.extract.table import Table
from vexspider.layer import Layer
from vexspider.plan.document import HtmlDocument, Sheets
from vexspider.plan.plan import Plan
from vexspider.plan.refusal import Refusal
from vexspider.wrapper.model import Wrapper

PROOFS = 2  # renders that a plan must foretell before it answers a page
FIRST_GAP, LONGEST_GAP = 25, 1000  # answered pages between two samples; the gap doubles from the one to the other
MOST_PLANS = 32  # for one wrapper; the one that was used longest ago makes room
MOST_TRAINING_PAGES = 2000  # pages that one plan learns from, which bounds its memory
PATIENCE = 50  # pages learned from with none answered, after which only every tenth is: the source may never compile


@dataclass
class _TrackRecord:
    plan: Plan
    trained_on: int = 0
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
    records: list[Record] | None = None
    document: HtmlDocument | None = None
    track_record: _TrackRecord | None = None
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
        self._track_records: dict[int, _TrackRecord] = {}
        self._dropped = False
        self._fruitless = 0

    def attempt(self, document: HtmlDocument, status: int) -> Attempt:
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

    def _attempt(self, document: HtmlDocument, status: int) -> Attempt:
        if self._dropped or status != 200:
            return Attempt("dropped" if self._dropped else "status")
        if not (track_record := self._track_records.pop(document.styling, None)):
            return Attempt("styles" if self._track_records else "no_plan", document=document)
        self._track_records[document.styling] = track_record
        try:
            records = track_record.plan.read(document)
        except Refusal as refusal:
            return Attempt(refusal.reason, document=document)
        if track_record.proofs < PROOFS:
            return Attempt("proof", records, document, track_record, track_record.answered)
        if track_record.since_sample >= track_record.gap:
            track_record.since_sample, track_record.gap = 0, min(2 * track_record.gap, LONGEST_GAP)
            return Attempt("sample", records, document, track_record, track_record.answered)
        track_record.since_sample += 1
        track_record.answered += 1
        track_record.unchecked.append(document.url)
        self._fruitless = 0
        return Attempt(None, records)

    def check(self, attempt: Attempt, layer: Layer, records: list[Record], table: Table | None) -> Mismatch | None:
        """Compare an attempt with the page's render, and learn from it. `table` is None unless the verdict is `ok`."""
        if self._dropped or not attempt.document:
            return None
        if track_record := attempt.track_record:
            if table and records == attempt.records:
                track_record.proofs += 1
                del track_record.unchecked[
                    : max(len(track_record.unchecked) - (track_record.answered - attempt.answered), 0)
                ]
                if attempt.reason == "sample":
                    return None  # it has nothing to teach
            elif track_record.answered:
                return self._drop(_difference(attempt.records or [], records if table else None))
            else:
                track_record.proofs = 0
                if not table:  # it has no way to learn what makes a page less than `ok`
                    self._track_records.pop(attempt.document.styling, None)
        if table:
            self._learn(attempt.document, layer, table)
        return None

    def _learn(self, document: HtmlDocument, layer: Layer, table: Table) -> None:
        self._fruitless += 1
        if self._fruitless > PATIENCE and self._fruitless % 10:
            return
        if document.styling not in self._track_records:
            if len(self._track_records) == MOST_PLANS:
                del self._track_records[next(iter(self._track_records))]
            self._track_records[document.styling] = _TrackRecord(Plan(self.wrapper, document.stylesheets(self._sheets)))
        track_record = self._track_records[document.styling]
        track_record.trained_on += 1
        try:
            if track_record.trained_on <= MOST_TRAINING_PAGES:
                track_record.plan.learn(document, layer, table)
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
        addresses = [url for track_record in self._track_records.values() for url in track_record.unchecked]
        self._dropped, self._track_records = True, {}
        return Mismatch(difference, addresses)


def _difference(planned: list[Record], rendered: list[Record] | None) -> str:
    if rendered is None:
        return "the render's verdict is not ok"
    if len(planned) != len(rendered):
        return f"it read {len(planned)} records, and the render {len(rendered)}"
    names = {name for one, other in zip(planned, rendered, strict=True) for name in one if one[name] != other[name]}
    return f"they differ in {', '.join(sorted(names))}"
