"""The scheduler, whose queue and duplicate filter are the run's."""

from collections import Counter
from typing import Self
from weakref import WeakSet

from scrapy import Request
from scrapy.core.scheduler import BaseScheduler
from scrapy.crawler import Crawler

from vexspider.crawl.reading.page import WRAPPER
from vexspider.crawl.resources import extension
from vexspider.crawl.shared.downloader import SharedDownloader
from vexspider.crawl.shared.leases import Lease
from vexspider.crawl.shared.run import DEATHS
from vexspider.crawl.shared.worker import Worker


class SharedScheduler(BaseScheduler):
    def __init__(self, crawler: Crawler) -> None:
        assert isinstance(crawler.engine.downloader, SharedDownloader)
        self.starts: WeakSet[Request] = WeakSet()
        """The start requests on their way here. Every worker offers the same."""
        self._crawler = crawler
        self._downloader = crawler.engine.downloader
        self._worker = extension(crawler, Worker)
        self._leases = self._worker.leases
        self._most = self._downloader.total_concurrency
        self._unfiltered: Counter[str] = Counter()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def has_pending_requests(self) -> bool:
        """Those of other workers count, since they may lead to more, or be taken over."""
        self._worker.settle(least=1)
        return not self._worker.late and self._worker.ask(lambda run: len(run) > 0, True)

    def enqueue_request(self, request: Request) -> bool:
        mark = self._mark(request)
        if inherited := self._leases.inheritance(request):
            if accepted := not mark or self._is_new(mark, inherited[0]):
                self._leases.keep(request, *inherited)
        else:
            slot = self._downloader.get_slot_key(request)
            accepted = self._worker.ask(lambda run: run.push(request, slot, mark), False)
        self._crawler.stats.inc_value("scheduler/enqueued" if accepted else "dupefilter/filtered")
        return accepted

    def next_request(self) -> Request | None:
        self._worker.settle()
        if request := None if self._worker.stopping else self._leases.next_waiting() or self._lease():
            self._crawler.stats.inc_value("scheduler/dequeued")
        return request

    def _lease(self) -> Request | None:
        # Scrapy counts only downloads, and would pile up responses, all of which a death may then repeat.
        if self._most and len(self._leases) >= self._most:
            self._worker.settle(least=1)
            if len(self._leases) >= self._most:
                return None
        full = self._downloader.full_slots(request for _, request, _ in self._leases.waiting)
        # One suspect at a time, so that a request which kills its worker takes no other to its last death.
        suspect = all(lease.deaths != DEATHS - 1 for lease in self._leases)
        if not (job := self._worker.ask(lambda run: run.pop(full, suspect=suspect), None)):
            return None
        if wrapper := job.request.meta.get(WRAPPER):
            self._worker.agree_on(wrapper)
        if self._worker.stopping:
            return None
        self._leases.active[job.request] = Lease(job.entry, job.deaths)
        return job.request

    def _mark(self, request: Request) -> str:
        """A start request that must not be filtered is still made once a run, as often as one worker offers it."""
        if request.dont_filter and request not in self.starts:
            return ""
        mark = self._crawler.request_fingerprinter.fingerprint(request).hex()
        if not request.dont_filter:
            return mark
        self.starts.remove(request)
        self._unfiltered[mark] += 1
        return f"{mark} {self._unfiltered[mark]}"

    def _is_new(self, mark: str, lease: Lease) -> bool:
        if mark in lease.marks:
            return False
        lease.marks.add(mark)
        return self._worker.ask(lambda run: run.mark(mark, lease.entry), False)
