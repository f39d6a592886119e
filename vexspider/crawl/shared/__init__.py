"""One crawl shared by many workers through Redis: docs/scale.md. This module and `install` do not import Redis."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from scrapy import Request

from vexspider.health.course import Account


class Share(Protocol):
    """A worker's part in a run, as the monitor and the spider see it."""

    @property
    def identity(self) -> str:
        """Tells the run from every other, also from a later one with the same ID."""

    async def claim(self, request: Request, keys: Sequence[str]) -> set[str]:
        """Those of the keys whose records no worker has written. The request's page must then emit them."""

    async def leave(self) -> Mapping[str, Sequence[Account]] | None:
        """For each wrapper, the accounts of all workers. None if the run did not end with this worker in it."""
