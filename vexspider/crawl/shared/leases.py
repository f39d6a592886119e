"""The requests that a worker holds, each with all that it has led to on this worker.

Retries, redirects, second tries and the pages of a session stay here, with the cookies and logins that they carry.
Whoever takes a lease over starts again from its first request.
"""

import time
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from scrapy import Request

PAUSE = 1.0  # seconds before a retry, which Scrapy would put behind all other requests


@dataclass(eq=False)
class Lease:
    entry: str
    deaths: int
    unfinished: int = 1
    marks: set[str] = field(default_factory=set)
    """The fingerprints that it has met on its way."""


class Leases:
    def __init__(self) -> None:
        self.active: dict[Request, Lease] = {}
        """What the engine works on."""
        self.waiting: list[tuple[float, Request, Lease]] = []
        """What it has yet to get, with the earliest time."""
        self._heirs: WeakKeyDictionary[Request, tuple[Lease, float]] = WeakKeyDictionary()
        self._claimed: dict[Request, set[str]] = {}
        self.finished_entries: list[str] = []
        self.finished_keys: list[str] = []

    def __len__(self) -> int:
        """How many requests are under way here, or finished and not yet acknowledged."""
        return len(self.active) + len(self.waiting) + len(self.finished_entries)

    def __iter__(self) -> Iterator[Lease]:
        yield from self.active.values()
        yield from (lease for _, _, lease in self.waiting)

    def bequeath(self, parent: Request, heir: Request) -> None:
        """If `heir` is scheduled, it stays under the lease of `parent`."""
        if lease := self.active.get(parent):
            retried = heir.meta.get("retry_times", 0) > parent.meta.get("retry_times", 0)
            self._heirs[heir] = lease, time.monotonic() + PAUSE * retried

    def inheritance(self, request: Request) -> tuple[Lease, float] | None:
        return self._heirs.pop(request, None)

    def keep(self, request: Request, lease: Lease, earliest: float) -> None:
        lease.unfinished += 1
        self.waiting.append((earliest, request, lease))

    def next_waiting(self) -> Request | None:
        now = time.monotonic()
        for place, (earliest, request, lease) in enumerate(self.waiting):
            if earliest <= now:
                del self.waiting[place]
                self.active[request] = lease
                return request
        return None

    def claim(self, request: Request, keys: Iterable[str]) -> None:
        self._claimed.setdefault(request, set()).update(keys)

    def collect(self, in_progress: Container[Request]) -> None:
        """A request that the engine has let go of has had all its items exported and all its requests scheduled."""
        for request in [request for request in self.active if request not in in_progress]:
            lease = self.active.pop(request)
            lease.unfinished -= 1
            self.finished_keys += self._claimed.pop(request, ())
            if not lease.unfinished:
                self.finished_entries.append(lease.entry)
