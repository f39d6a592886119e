"""The downloader middleware that holds a host's requests back for as long as the host asks."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from time import monotonic
from typing import Self
from weakref import WeakValueDictionary

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response
from scrapy.http.request import NO_CALLBACK

from vexspider.crawl.internals import is_closing
from vexspider.crawl.monitor import Monitor
from vexspider.crawl.network.retries import retries_allowed
from vexspider.crawl.politeness.hosts import CRAWL_DELAY, Host, host_of, pause_asked
from vexspider.crawl.reading.page import source_of
from vexspider.crawl.resources import CrawlResources, extension
from vexspider.crawl.robots import is_for_robots
from vexspider.errors import PageError

TICK = 0.05  # seconds between two looks at a host
TICKS = 10  # that a request waits before it goes back to the scheduler, so that another host's can have its place
LINED_UP = 2  # requests of a host with a delay that wait in the downloader; more would take other hosts' places

_NO_RETRY = "_vexspider_throttled"
"""The meta key for the status of an answer that throttled a request which may not be tried again."""


class _Postponed(Exception):
    """The request was about to be sent when its host paused, or the crawl began to close."""


class ThrottleMiddleware:
    """A request is held here, and once more in the download handler, since it may wait long in a slot between them."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._monitor = extension(crawler, Monitor)
        self._most_wait = extension(crawler, CrawlResources).renderer.limits.wait_seconds
        self._slots = crawler.settings.getdict("DOWNLOAD_SLOTS")
        self._hosts: dict[str, Host] = {}
        self._lined_up: Counter[str] = Counter()
        self._places: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        throttle = cls(crawler)
        crawler.signals.connect(throttle._reached_downloader, signals.request_reached_downloader)
        crawler.signals.connect(throttle._left_downloader, signals.request_left_downloader)
        crawler.signals.connect(throttle._downloaded, signals.response_downloaded)
        crawler.signals.connect(throttle._keep_slot_delay, signals.response_downloaded)
        return throttle

    def host(self, url: str) -> Host:
        if (name := host_of(url)) not in self._hosts:
            self._hosts[name] = Host(name, self._most_wait)
        return self._hosts[name]

    async def process_request(self, request: Request) -> Request | None:
        if status := request.meta.pop(_NO_RETRY, None):
            raise _failure(request, f"the server throttles the crawl with HTTP {status}, and retries are off")
        if not _is_ours(request):
            return None
        host = self.host(request.url)
        for _ in range(TICKS):
            if refusal := host.refusal(monotonic()):
                raise _failure(request, refusal)
            has_room = not host.delay or self._lined_up[host.name] < LINED_UP
            if has_room and monotonic() >= host.paused_until:
                return None
            await asyncio.sleep(TICK)
        return self._postponed(request)

    @asynccontextmanager
    async def turn(self, request: Request) -> AsyncIterator[None]:
        """The download handler sends a request within it."""
        async with self._place_in_slot(request):
            if _is_ours(request):
                await self._wait_for_host(request)
            yield

    def _place_in_slot(self, request: Request) -> AbstractAsyncContextManager[None]:
        """Once a slot with no delay has one free place, Scrapy sends all the requests that wait in it."""
        key = request.meta.get("download_slot", "")
        if not source_of(request) or not (slot := self._crawler.engine.downloader.slots.get(key)):
            return nullcontext()
        return self._places.setdefault(key, asyncio.Semaphore(slot.concurrency))

    async def _wait_for_host(self, request: Request) -> None:
        host = self.host(request.url)
        while wait := host.wait(monotonic()) or self._wait_for_other_workers(host):
            if monotonic() < host.paused_until or is_closing(self._crawler):
                raise _Postponed
            await asyncio.sleep(min(wait, TICK * TICKS))
        host.last_request = monotonic()
        request.meta[CRAWL_DELAY] = host.delay

    def process_exception(self, request: Request, exception: Exception) -> Request | None:
        return self._postponed(request) if isinstance(exception, _Postponed) else None

    def process_response(self, request: Request, response: Response) -> Request | Response:
        """A throttled request goes again, and that is none of its `RETRY_TIMES`."""
        if not _is_ours(request) or _pause_asked_by(response) is None:
            return response
        meta = request.meta | {"dont_cache": True}  # the HTTP cache has stored this answer
        if not retries_allowed(request, self._crawler.settings):
            meta[_NO_RETRY] = response.status  # only what `process_request` raises is reported as a failed download
        return request.replace(meta=meta, dont_filter=True, priority=request.priority - 1)

    def _postponed(self, request: Request) -> Request:
        if request.callback is NO_CALLBACK and is_closing(self._crawler):  # it has no scheduler to go back to
            raise IgnoreRequest("the crawl is closing")
        return request.replace(dont_filter=True)

    def _wait_for_other_workers(self, host: Host) -> float:
        wait = self._monitor.share.take_turn(host.name, host.delay) if self._monitor.share else 0
        if wait > host.delay + TICK:
            host.paused_until = monotonic() + wait
        return wait

    def _reached_downloader(self, request: Request) -> None:
        self._lined_up[host_of(request.url)] += _is_ours(request)

    def _left_downloader(self, request: Request) -> None:
        self._lined_up[host_of(request.url)] -= _is_ours(request)

    def _downloaded(self, request: Request, response: Response) -> None:
        """Scrapy sends the host's next request before any middleware has this response."""
        if not _is_ours(request):
            return
        seconds, now = _pause_asked_by(response), monotonic()
        for host in map(self.host, {request.url, response.url}):  # the browser may have followed a redirect
            if seconds is None:
                host.answered(now)
            else:
                self._pause(host, seconds, response.status, now)
        if seconds is not None:
            self._crawler.stats.inc_value("vexspider/throttled")

    def _pause(self, host: Host, seconds: float, status: int, now: float) -> None:
        is_new = host.pause(seconds, now)
        if host.refusal(now):
            return
        if self._monitor.share:
            self._monitor.share.pause(host.name, host.wait(now))
        if is_new:
            pause = f"so its requests wait for {host.wait(now):.0f} s"
            self._monitor.alerts.log(logging.INFO, f"{host.name} throttles the crawl with HTTP {status}, {pause}")

    def _keep_slot_delay(self, request: Request) -> None:
        """AutoThrottle has just set the slot's delay, with no floor but `DOWNLOAD_DELAY`."""
        key = request.meta.get("download_slot", "")
        if (floor := self._slots.get(key, {}).get("delay")) and _is_ours(request):
            slot = self._crawler.engine.downloader.slots[key]
            slot.delay = max(slot.delay, floor)


def _is_ours(request: Request) -> bool:
    return bool(host_of(request.url) and (source_of(request) or is_for_robots(request)))


def _pause_asked_by(response: Response) -> float | None:
    retry_after, date = ((response.headers.get(name) or b"").decode("latin-1") for name in ("Retry-After", "Date"))
    return pause_asked(response.status, retry_after, date)


def _failure(request: Request, cause: str) -> Exception:
    """The cause for a robots.txt becomes part of the error of each page that waits for it."""
    return PageError(cause if is_for_robots(request) else f"cannot read {request.url}: {cause}")
