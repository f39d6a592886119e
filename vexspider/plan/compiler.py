"""When a plan may answer a page: it earns trust by foretelling renders, and keeps it by passing samples."""

import gc
import logging
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from vexspider.extract.records import Record
from vexspider.extract.table import Table
from vexspider.layer import Layer
from vexspider.page.pieces import Piece
from vexspider.plan.document import HtmlDocument, Sheets
from vexspider.plan.kept import KeptPlan, PlanFiles, stylesheets_digest
from vexspider.plan.memo.memo import Memo
from vexspider.plan.plan import Plan
from vexspider.plan.refusal import Refusal
from vexspider.wrapper.model import Wrapper

PROOFS = 2  # renders that a plan must foretell before it answers a page
FIRST_GAP, LONGEST_GAP = 25, 999  # answered pages between two samples; for a new plan, it doubles from one to the other
LONGEST_UNSAMPLED = 7 * 86400 - 3600  # seconds; a weekly crawl may start a little early
MOST_PLANS = 32  # for one wrapper at once; the one that was used longest ago makes room
PATIENCE = 50  # pages learned from with none answered, after which only every tenth is: the source may never compile


@dataclass
class _InUse:
    styling: str
    kept: KeptPlan
    memo: Memo
    gap: int
    since_sample: int = 0
    answered: int = 0
    is_sampling: bool = False
    """The week's sample is on its way."""


@dataclass(frozen=True)
class Attempt:
    """What the plans make of a page. With a `reason`, it is to be rendered and handed to `Compiler.check`."""

    reason: str | None
    records: list[Record] | None = None
    document: HtmlDocument | None = None
    used: _InUse | None = None
    answered: int = 0
    """How many pages the plan had answered by then."""


class Render(NamedTuple):
    layer: Layer
    records: list[Record]
    is_ok: bool
    table: Table | None
    is_flat: bool
    nested: Iterable[Piece] = ()
    only_lacks: bool = False
    """It is not `ok` only because its record lacks a field."""


@dataclass(frozen=True)
class Mismatch:
    url: str
    difference: str
    addresses: Sequence[str]
    """Of the pages that may have been read wrongly."""


class Compiler:
    """The plans of one wrapper. Its methods must not run at the same time."""

    def __init__(self, wrapper: Wrapper, sheets: Sheets, files: PlanFiles | None = None) -> None:
        self.wrapper = wrapper
        self._sheets = sheets
        self._files = files
        self._in_use: dict[str, _InUse] = {}
        self._outdated: set[str] = set()
        self._dropped = False
        self._fruitless = 0

    def could_load(self, document: HtmlDocument) -> bool:
        """True if an earlier crawl or another worker has left a plan. Have its stylesheets ready, and call `load`."""
        is_new = not self._dropped and document.styling not in self._in_use and document.styling not in self._outdated
        return is_new and self._files is not None and self._files.has(document.styling)

    def load(self, document: HtmlDocument, *, has_stylesheets: bool) -> None:
        texts = self._stylesheets(document)
        if self._files and has_stylesheets and (kept := self._files.load(document.styling, texts)):
            self._use(document.styling, kept, texts, LONGEST_GAP).since_sample = len(kept.checks.unchecked)
            self._dropped |= kept.checks.is_dropped
        else:
            self._outdated.add(document.styling)

    def close(self) -> None:
        for used in self._in_use.values():
            self._save(used)
        if self._files and self._in_use:
            self._files.prune()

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
        if not (used := self._in_use.pop(document.styling, None)):
            return Attempt("styles" if self._in_use else "no_plan", document=document)
        self._in_use[document.styling] = used
        try:
            records = _read(used, document)
        except Refusal as refusal:
            return Attempt(refusal.reason, document=document)
        checks = used.kept.checks
        if checks.proofs < PROOFS:
            return Attempt("proof", records, document, used, used.answered)
        is_due = not used.is_sampling and not 0 <= time.time() - checks.sampled < LONGEST_UNSAMPLED
        if is_due or used.since_sample >= used.gap:
            used.since_sample, used.gap, used.is_sampling = 0, min(2 * used.gap, LONGEST_GAP), True
            return Attempt("sample", records, document, used, used.answered)
        used.since_sample += 1
        used.answered += 1
        checks.unchecked.append(document.url)
        self._fruitless = 0
        return Attempt(None, records)

    def check(self, attempt: Attempt, render: Render) -> Mismatch | None:
        """Compare an attempt with the page's render, and learn from it."""
        if self._dropped or not attempt.document:
            return None
        if used := attempt.used:
            checks = used.kept.checks
            if render.is_ok and render.records == attempt.records:
                checks.proofs, checks.sampled, checks.saved = checks.proofs + 1, time.time(), 0
                used.is_sampling = False
                del checks.unchecked[: max(len(checks.unchecked) - (used.answered - attempt.answered), 0)]
            elif render.only_lacks and render.records == attempt.records:
                used.is_sampling = False  # it proves nothing, and no record was wrong
            elif used.answered or checks.unchecked or attempt.reason == "sample":
                return self._drop(attempt.document.url, _difference(attempt.records or [], render))
            else:
                checks.proofs = 0
                if not render.is_ok:  # it has no way to learn what makes a page less than `ok`
                    self._in_use.pop(used.styling, None)
        if render.is_ok:
            self._learn(attempt.document, render)
        if used and used.kept.checks.proofs == PROOFS:
            self._save(used)  # for the other workers
        return None

    def _learn(self, document: HtmlDocument, render: Render) -> None:
        self._fruitless += 1
        if self._fruitless > PATIENCE and self._fruitless % 10:
            return
        try:
            if not (used := self._in_use.get(document.styling)):
                texts = self._stylesheets(document)
                kept = KeptPlan(Plan.of(self.wrapper, texts), stylesheets_digest(texts))
                used = self._use(document.styling, kept, texts, FIRST_GAP)
            with suppress(Refusal):
                used.kept.plan.learn(document, render.layer, render.records, render.table, render.nested)
            if render.table and render.is_flat:
                used.memo.learn(document, render.layer, render.records, render.table)
        except Exception:
            self._give_up(document.url)

    def _stylesheets(self, document: HtmlDocument) -> list[str]:
        return [text for _, text in document.stylesheets(self._sheets)]

    def _use(self, styling: str, kept: KeptPlan, stylesheets: Sequence[str], gap: int) -> _InUse:
        if len(self._in_use) == MOST_PLANS:
            self._save(self._in_use.pop(next(iter(self._in_use))))
        used = self._in_use[styling] = _InUse(styling, kept, Memo(kept.plan, stylesheets), gap)
        return used

    def _save(self, used: _InUse) -> None:
        """One that has never foretold a render may be for a page whose styles no other has."""
        if self._files and (used.kept.checks.proofs or len(self._in_use) == 1):
            self._files.save(used.styling, used.kept)

    def _give_up(self, url: str) -> None:
        """A plan only saves time, so a fault in one must cost no page."""
        logging.getLogger("vexspider").warning("a plan failed at %r, so its source is rendered", url, exc_info=True)
        self._dropped, self._in_use = True, {}

    def _drop(self, url: str, difference: str) -> Mismatch:
        addresses = [url for used in self._in_use.values() for url in used.kept.checks.unchecked]
        for used in self._in_use.values():
            used.kept.checks.is_dropped = True
            self._save(used)
        self._dropped, self._in_use = True, {}
        return Mismatch(url, difference, addresses)


def _read(used: _InUse, document: HtmlDocument) -> list[Record]:
    if (records := used.memo.read(document)) is not None:
        return records
    answer = used.kept.plan.read(document)
    if answer.table and used.kept.checks.proofs >= PROOFS:
        used.memo.learn(document, answer.layer, answer.records, answer.table)
    return answer.records


def _difference(planned: list[Record], render: Render) -> str:
    rendered = render.records
    if not render.is_ok:
        return "the render's verdict is not ok"
    if len(planned) != len(rendered):
        return f"it read {len(planned)} records, and the render {len(rendered)}"
    names = {name for one, other in zip(planned, rendered, strict=True) for name in one if one[name] != other[name]}
    return f"they differ in {', '.join(sorted(names))}"
