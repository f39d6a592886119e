"""What one crawl has seen of one wrapper: its pages by verdict, its records, and the first of each kind of trouble."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator

from vexspider.extract.records import Record
from vexspider.health.history.figures import UNCHANGED, Counts, Tally
from vexspider.health.history.siblings import Siblings
from vexspider.health.history.state import SEVERITY, State
from vexspider.health.verdict.page import Verdict
from vexspider.wrapper.model import Wrapper

STREAK = 10  # bad pages in a row that settle the state before the crawl ends; more would alert later and less often

Reasons = Annotated[list[str], BeforeValidator(lambda reasons: [reasons] if isinstance(reasons, str) else reasons)]
"""A run that an earlier release began holds them as one text."""


class Absences(BaseModel):
    """The single-record pages whose only fault is that they lack some fields."""

    pages: int = 0
    by_field: Counter[str] = Counter()
    first: dict[str, str] = {}
    """For each field, the address of the first page that lacks it."""

    def merge(self, other: "Absences") -> None:
        self.pages += other.pages
        self.by_field += other.by_field
        self.first = other.first | self.first


class WorkerCounts(BaseModel):
    """A crawl's counts as plain data: what one worker of a shared crawl has seen of a wrapper."""

    counts: Counts
    settled: State
    address: str | None
    first: dict[str, Reasons]
    faults: list[str]
    absences: Absences = Absences()
    siblings: Siblings = Siblings()
    gap: str | None = None
    stopped_early: bool = False


class CrawlCounts:
    def __init__(self, wrapper: Wrapper) -> None:
        self.tally = Tally(wrapper.fields)
        self.settled: State = "ok"
        """The crawl ends no better than this."""
        self.first: dict[str, list[str]] = {}
        """For each bad outcome, the reasons of the first page that had it. They start with its address."""
        self.address: str | None = None
        """That of the first page with a verdict."""
        self.faults: list[str] = []
        self.absences = Absences()
        self.siblings = Siblings()
        self.gap: str | None = None
        """The first reason why the source may have records that the crawl has not seen."""
        self.stopped_early = False
        """A newest-first list was left at a page that held nothing new."""
        self._fields = wrapper.fields
        self._streak: Counter[str] = Counter()

    @classmethod
    def of_all(cls, wrapper: Wrapper, accounts: Sequence[WorkerCounts]) -> Self:
        counts = cls(wrapper)
        counts.tally = Tally.of_all(wrapper.fields, [account.counts for account in accounts])
        for account in accounts:
            for fault in account.faults:
                counts.add_fault(fault)
            counts.settled = max(counts.settled, account.settled, key=SEVERITY.__getitem__)
            counts.address = counts.address or account.address
            counts.first = account.first | counts.first
            counts.absences.merge(account.absences)
            counts.siblings.merge(account.siblings)
            counts.gap = counts.gap or account.gap
            counts.stopped_early |= account.stopped_early
        return counts

    def account(self) -> WorkerCounts:
        return WorkerCounts(
            counts=self.tally.counts(),
            settled=self.settled,
            address=self.address,
            first=self.first,
            faults=self.faults,
            absences=self.absences,
            siblings=self.siblings,
            gap=self.gap,
            stopped_early=self.stopped_early,
        )

    @property
    def troubles(self) -> int:
        """Grows with each new kind of bad news."""
        kinds = len(self.first) + len(self.faults) + len(self.absences.first)
        return kinds + bool(self.gap) + self.stopped_early + SEVERITY[self.settled]

    def is_familiar(self, verdict: Verdict) -> bool:
        """True if the page only lacks fields that earlier pages of the crawl have both lacked and had."""
        return bool(verdict.absent) and all(
            self.absences.by_field[name] and self.tally.filled[name] for name in verdict.absent
        )

    def add_page(self, url: str, verdict: Verdict, records: Sequence[Record], *, missing: bool = False) -> None:
        """`missing` is for HTTP 404 and 410. Dead addresses come in runs, on a source that is otherwise well."""
        self.tally.add(verdict.status, records)
        self.address = self.address or url
        if verdict.status == "ok" and records:
            self.siblings.add(url, records, self._fields)
        if not SEVERITY[verdict.status]:
            self._streak.clear()
        elif verdict.absent:  # only the whole crawl shows whether that is a fault
            first = dict.fromkeys(verdict.absent, url)
            self.absences.merge(Absences(pages=1, by_field=Counter(verdict.absent), first=first))
            self._streak["broken"] = 0
        else:
            reason, *others = verdict.reasons or (verdict.status,)
            self.first.setdefault(verdict.status, [f"{url}: {reason}", *others])
            if not (missing and (self.tally.pages["ok"] or self.tally.pages[UNCHANGED])):
                self._lengthen_streak(verdict)

    def add_unchanged(self) -> None:
        self.tally.add(UNCHANGED)
        self._streak.clear()

    def add_gap(self, reason: str) -> None:
        self.gap = self.gap or reason

    def add_failure(self, message: str) -> None:
        self.tally.add("failed")
        self.first.setdefault("failed", [message])

    def add_fault(self, reason: str) -> None:
        """Something that no page's verdict shows."""
        if reason not in self.faults and len(self.faults) < STREAK:
            self.faults.append(reason)
        if self.settled == "ok":
            self.settled = "degraded"

    def _lengthen_streak(self, verdict: Verdict) -> None:
        self._streak["bad"] += 1
        self._streak["broken"] = self._streak["broken"] + 1 if verdict.status == "broken" else 0
        if self._streak["broken"] >= STREAK:
            self.settled = "broken"
        elif self._streak["bad"] >= STREAK and self.settled == "ok":
            self.settled = "degraded"
