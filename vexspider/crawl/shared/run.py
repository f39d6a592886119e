"""A run as Redis holds it, seen by one worker: a scrapy-redis queue whose requests are leased. See run.lua."""

import json
import os
import secrets
import socket
from collections import defaultdict
from collections.abc import Collection, Mapping
from importlib.resources import files
from typing import Any, NamedTuple

from scrapy import Request, Spider
from scrapy_redis.queue import Base

from vexspider.crawl.monitor.arguments import arguments_of
from vexspider.crawl.shared import RunOrigin, codec
from vexspider.crawl.shared.connection import Connection
from vexspider.crawl.shared.options import RunOptions
from vexspider.errors import VexspiderError
from vexspider.health.history.counts import WorkerCounts

DEATHS = 3  # of workers that hold a request, after which it is given up
_KEYS = (
    "run",
    "requests",
    "queue",
    "slots",
    "suspects",
    "leases",
    "deaths",
    "workers",
    "seen",
    "keys",
    "turns",
    "accounts",
)
_RANKS = 10**9  # priorities beyond this count as equal


class LeasedRequest(NamedTuple):
    entry: str
    request: Request
    deaths: int


class Run(Base):  # type: ignore[misc]
    """Any method may raise `RedisFailure`. Each one is also a sign of life, which renews the worker's leases."""

    def __init__(self, spider: Spider, options: RunOptions) -> None:
        script = files(__package__).joinpath("run.lua").read_text("utf-8")
        self.connection = Connection(spider.settings, script)
        super().__init__(self.connection.server, spider, f"vexspider:{{{options.run}}}".replace("%", "%%"), codec)
        self.origin = RunOrigin(secrets.token_hex(16), arguments_of(spider))
        self.worker = f"{socket.gethostname()}:{os.getpid()}:{secrets.token_hex(3)}"
        self._options = options
        self._keys = [f"{self.key}:{name}" for name in _KEYS]
        self._calls = 0

    def __len__(self) -> int:
        """How many requests are not acknowledged yet, leased or not."""
        return int(self._call("count"))

    def join(self, terms: Mapping[str, str]) -> bool:
        """False if the run is done."""
        differing, origin, done = self._call("join", origin=json.dumps(self.origin), terms=list(terms.items()))
        self.origin = RunOrigin(*json.loads(origin))
        self._refuse_if(differing)
        return not done

    def agree(self, terms: Mapping[str, str]) -> None:
        self._refuse_if(self._call("agree", terms=list(terms.items())))

    def push(self, request: Request, slot: str, mark: str) -> bool:
        """False if a request with that mark has been seen. An empty mark is never seen."""
        try:
            encoded = self._encode_request(request)
        except (TypeError, ValueError) as error:
            raise VexspiderError(f"the request for {request.url} cannot be shared: {error}") from error
        rank = f"{_RANKS - max(-_RANKS, min(request.priority, _RANKS)):010d}"
        return bool(self._call("push", encoded, slot=ascii(slot), rank=rank, mark=mark))

    def pop(self, full: Collection[str], *, suspect: bool) -> LeasedRequest | None:
        """Lease a request for a slot that is not `full`, or if `suspect`, one that is at its last try."""
        if not (found := self._call("pop", full=list(map(ascii, full)), suspect=suspect)):
            return None
        entry, encoded, deaths = found
        try:
            return LeasedRequest(entry, self._decode_request(encoded), deaths)
        except (TypeError, ValueError, LookupError, AttributeError, ImportError, NameError) as error:
            unread = f"run {self._options.run} has a request that this worker cannot read"
            raise VexspiderError(f"{unread}: {error}") from error

    def mark(self, mark: str, entry: str) -> bool:
        """Whether the entry may fetch the request with that mark on its way."""
        return bool(self._call("mark", mark=mark, entry=entry))

    def claim(self, keys: Collection[str]) -> set[str] | None:
        """The keys that nobody has written. None while one of them is being written."""
        settled, free = self._call("claim", keys=list(keys))
        return set(free) if settled else None

    def acknowledge(
        self, entries: Collection[str], keys: Collection[str], accounts: Mapping[str, WorkerCounts]
    ) -> None:
        encoded = {name: json.dumps(account.model_dump()) for name, account in accounts.items()}
        self._call("acknowledge", entries=list(entries), keys=list(keys), accounts=encoded)

    def book(self, slot: str, delay: float) -> float:
        """Seconds until this worker's turn."""
        return int(self._call("book", slot=ascii(slot), delay=round(delay * 1000))) / 1000

    def go(self, slot: str, delay: float) -> float:
        """Seconds until the slot's last delay is over. If it is, the next one begins."""
        return int(self._call("go", slot=ascii(slot), delay=round(delay * 1000))) / 1000

    def pause(self, slot: str, seconds: float) -> None:
        """The slot's delay is not over before then."""
        self._call("pause", slot=ascii(slot), delay=round(seconds * 1000))

    def reap(self) -> dict[str, int]:
        """Queue the requests of dead workers again, and say how many each had."""
        return dict(self._call("reap"))

    def leave(self, *, seeded: bool) -> bool:
        """Hand back what is leased, and say if the run is done. Only who has pushed all start requests can end it."""
        return bool(self._call("leave", seeded=seeded))

    def gather(self) -> dict[str, list[WorkerCounts]] | None:
        """By wrapper, in the same order for every worker. None until all have left or died."""
        ready, flat = self._call("gather")
        accounts = defaultdict(list)
        for name, encoded in sorted(zip(flat[::2], flat[1::2], strict=True)):
            accounts[name.partition("\t")[2]].append(WorkerCounts.model_validate(json.loads(encoded)))
        return accounts if ready else None

    def _call(self, verb: str, *payload: str, **arguments: object) -> Any:
        limits = {"lease": round(self._options.lease * 1000), "kept": round(self._options.kept), "deaths": DEATHS}
        call = {"verb": verb, "worker": self.worker, "number": self._calls, **limits, **arguments}
        answer = self.connection.call(self._keys, [json.dumps(call), *payload])
        self._calls += 1
        return answer

    def _refuse_if(self, differing: str) -> None:
        if differing:
            advice = "give every worker the same, or choose another run ID"
            raise VexspiderError(f"this worker and run {self._options.run} differ in {differing}: {advice}")
