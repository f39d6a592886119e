"""Scrapy's downloader, with each slot's delay held across workers. Its private methods are why Scrapy is capped."""

import asyncio
from collections import Counter
from collections.abc import Iterable
from itertools import chain

from scrapy import Request, Spider
from scrapy.core import downloader
from scrapy.crawler import Crawler
from scrapy.http import Response
from twisted.internet.defer import Deferred

from vexspider.crawl.resources import extension
from vexspider.crawl.shared.run import DEATHS
from vexspider.crawl.shared.worker import Worker
from vexspider.errors import VexspiderError


class SharedDownloader(downloader.Downloader):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._worker = extension(crawler, Worker)
        self._unsent: set[Request] = set()
        self._sending: set[Request] = set()

    def fetch(self, request: Request, spider: Spider | None = None) -> Deferred[Response | Request]:
        def fetched(result: object) -> object:
            self._unsent.discard(request)
            if isinstance(result, Request):
                self._worker.leases.bequeath(request, result)
            return result

        self._unsent.add(request)
        fetching: Deferred[Response | Request] = super().fetch(request)
        fetching.addBoth(fetched)
        return fetching

    def full_slots(self, waiting: Iterable[Request]) -> set[str]:
        """Those in which one more request would only wait, while another worker could make it."""
        load: Counter[str] = Counter()
        full = set()
        for request in chain(waiting, self._unsent, self._sending):
            key, slot = self._get_slot(request)
            load[key] += 1
            if load[key] >= slot.concurrency or (slot.delay and request not in self._sending):
                full.add(key)
        return full

    async def _enqueue_request(self, request: Request) -> Response:
        """A request that is given up fails as a download does, so that it is counted and its errback is called."""
        if (lease := self._worker.leases.active.get(request)) and lease.deaths >= DEATHS:
            raise VexspiderError(f"it is given up, since {lease.deaths} workers have died with it")
        return await super()._enqueue_request(request)

    async def _download(self, slot: downloader.Slot, request: Request) -> Response:
        slot.transferring.add(request)  # it takes up its place in the slot while it waits
        if slot.delay:
            await self._take_turn(self.get_slot_key(request), slot.download_delay())
        self._unsent.discard(request)
        self._sending.add(request)
        self._worker.wake()
        try:
            return await super()._download(slot, request)
        finally:
            self._sending.discard(request)
            self._worker.wake()

    async def _take_turn(self, key: str, delay: float) -> None:
        await asyncio.sleep(self._worker.ask(lambda run: run.book(key, delay), 0.0))
        while wait := self._worker.ask(lambda run: run.go(key, delay), 0.0):
            await asyncio.sleep(wait)
