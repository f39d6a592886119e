"""How the state of a wrapper's crawl follows from the verdicts on its pages."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, Self

from pydantic import BaseModel

from vexspider.health.history.figures import Counts, Record, Tally
from vexspider.health.verdict.page import Verdict
from vexspider.wrapper.model import Wrapper

State = Literal["ok", "empty", "degraded", "failed", "broken"]
"""`failed` is for pages that could not be fetched or rendered, which says nothing about the wrapper."""

SEVERITY: dict[State, int] = {"ok": 0, "empty": 0, "degraded": 1, "failed": 2, "broken": 3}

# Raising any of these wakes people less often, and later.
BROKEN_SHARE = 1 / 3  # of the pages, from which the crawl is broken, or failed
DEGRADED_SHARE = 0.05  # of the pages, from which bad ones are more than the odd dead link
STREAK = 10  # bad pages in a row that settle the state before the crawl ends


class Account(BaseModel):
    """A course as plain data: what one worker of a shared crawl has seen of a wrapper."""

    counts: Counts
    settled: State
    address: str | None
    first: dict[str, str]
    faults: list[str]


class Course:
    """One wrapper's way through one crawl."""

    def __init__(self, wrapper: Wrapper) -> None:
        self.tally = Tally(wrapper.fields)
        self.settled: State = "ok"
        """The crawl ends no better than this."""
        self.first: dict[str, str] = {}
        """For each bad outcome, the first page that had it and why."""
        self.address: str | None = None
        """That of the first page with a verdict."""
        self._faults: list[str] = []
        self._streak: Counter[str] = Counter()

    @classmethod
    def of_all(cls, wrapper: Wrapper, accounts: Sequence[Account]) -> Self:
        course = cls(wrapper)
        course.tally = Tally.of_all(wrapper.fields, [account.counts for account in accounts])
        for account in accounts:
            for fault in account.faults:
                course.add_fault(fault)
            course.settled = max(course.settled, account.settled, key=SEVERITY.__getitem__)
            course.address = course.address or account.address
            course.first = account.first | course.first
        return course

    def account(self) -> Account:
        counts = self.tally.counts()
        return Account(counts=counts, settled=self.settled, address=self.address, first=self.first, faults=self._faults)

    @property
    def troubles(self) -> int:
        """Grows with each new kind of bad news."""
        return len(self.first) + len(self._faults) + SEVERITY[self.settled]

    def add_page(self, url: str, verdict: Verdict, records: Sequence[Record], *, missing: bool = False) -> None:
        """`missing` is for HTTP 404 and 410. Dead addresses come in runs, on a source that is otherwise well."""
        self.tally.add(verdict.status, records)
        self.address = self.address or url
        if not SEVERITY[verdict.status]:
            self._streak.clear()
            return
        self.first.setdefault(verdict.status, f"{url}: {'; '.join(verdict.reasons)}")
        if missing and self.tally.pages["ok"]:
            return
        self._streak["bad"] += 1
        self._streak["broken"] = self._streak["broken"] + 1 if verdict.status == "broken" else 0
        if self._streak["broken"] >= STREAK:
            self.settled = "broken"
        elif self._streak["bad"] >= STREAK and self.settled == "ok":
            self.settled = "degraded"

    def add_failure(self, message: str) -> None:
        self.tally.add("failed")
        self.first.setdefault("failed", message)

    def add_fault(self, reason: str) -> None:
        """Something that no page's verdict shows."""
        if reason not in self._faults and len(self._faults) < STREAK:
            self._faults.append(reason)
        if self.settled == "ok":
            self.settled = "degraded"

    def state(self) -> State:
        pages = self.tally.pages
        judged = pages.total() - pages["failed"]
        if self.settled == "broken" or pages["broken"] >= max(1, BROKEN_SHARE * judged):
            return "broken"
        if pages["failed"] >= max(1, BROKEN_SHARE * pages.total()):
            return "failed"
        if self.settled == "degraded" or pages["broken"] + pages["degraded"] >= max(1, DEGRADED_SHARE * judged):
            return "degraded"
        return "ok" if pages["ok"] else "empty"

    def reasons(self) -> list[str]:
        pages, found = self.tally.pages, []
        for outcome in ("broken", "degraded", "failed"):
            if first := self.first.get(outcome):
                share = f"{pages[outcome]} of {pages.total()} pages {outcome}, the first: "
                found.append(f"{share}{first}" if pages.total() > 1 else first)
        return found + self._faults
