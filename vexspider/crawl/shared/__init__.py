"""One crawl shared by many workers through Redis: docs/scale.md. This module and `install` do not import Redis."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from scrapy import Request

from vexspider.health.history.counts import WorkerCounts


class RunOrigin(NamedTuple):
    """What the first worker gives a run, for history to know it by."""

    identity: str
    """Tells it from every other, also from a later one with the same ID."""
    arguments: Mapping[str, str]
    """Other workers may have the same start pages in a file of another name."""


class RunMember(Protocol):
    """A worker's part in a run, as the monitor and the spider see it."""

    @property
    def origin(self) -> RunOrigin: ...

    async def claim(self, request: Request, wrapper: str, keys: set[str]) -> set[str]:
        """Those of the keys whose records no worker has written. The request's page must then emit them."""

    def take_turn(self, host: str, delay: float) -> float:
        """Seconds until any worker may ask the host. If there are none, the others now have to wait for `delay`."""

    def pause(self, host: str, seconds: float) -> None:
        """Make all workers wait that long for the host."""

    async def leave(self) -> Mapping[str, Sequence[WorkerCounts]] | None:
        """For each wrapper, the accounts of all workers. None if the run did not end with this worker in it."""
