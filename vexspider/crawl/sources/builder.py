"""From the rows of a list, by way of their detail pages, to finished records."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from vexspider.crawl.paging.keys import KeyFilter
from vexspider.crawl.reading.page import Batch
from vexspider.crawl.records.keeper import RecordKeeper
from vexspider.crawl.records.unchanged import UnchangedPages
from vexspider.crawl.resources import extension
from vexspider.crawl.sources.details import PendingRecord, keys_of, links_in
from vexspider.crawl.sources.pages import PageRecords
from vexspider.crawl.sources.probes import Probes
from vexspider.crawl.sources.requests import SourceRequests
from vexspider.crawl.sources.selection import Selection
from vexspider.crawl.sources.wrappers import Source
from vexspider.navigate.batches import digest

Output = list[Request | Batch]


class ListPage(NamedTuple):
    found: PageRecords
    query: str | None
    place: str


class RecordBuilder:
    """A callback calls it once at most: in a shared crawl, a second claim of keys could wait for the first."""

    def __init__(
        self, crawler: Crawler, selection: Selection, requests: SourceRequests, pages: UnchangedPages, probes: Probes
    ) -> None:
        self._stats = crawler.stats
        self._selection = selection
        self._requests = requests
        self._pages = pages
        self._probes = probes
        self._keys = extension(crawler, KeyFilter)
        self._keeper = extension(crawler, RecordKeeper)

    async def from_lists(self, source: Source, pages: Sequence[ListPage], response: Response) -> Output:
        assert response.request
        rows = [pending for page in pages for pending in self._rows(source, page)]
        if source.wrapper.navigation.keys:
            rows = await self._unseen(source, rows, response.request)
        return await self.complete(source, rows, response.request, response)

    async def complete(
        self, source: Source, waiting: Sequence[PendingRecord], request: Request, response: Response | None
    ) -> Output:
        """A request for each record's next detail page, and a batch of the records that need none."""
        output: Output = []
        finished = [pending for pending in waiting if not pending.links]
        while waiting := [pending for pending in waiting if pending.links]:
            links = (pending.links[0] for pending in waiting if pending.leads_on)
            wanted = {link.ticket: link.wrapper for link in links if not source.is_paged(link.wrapper)}
            known, following = self._pages.recall(source.name, wanted), []
            for pending in waiting:
                if not pending.leads_on:
                    following.append(pending.without_page(source))
                elif page := known.get(pending.links[0].ticket):
                    following += pending.after(source, page)
                    output += self._probes.after_skip(source, pending.links[0].wrapper, page.url)
                else:
                    output.append(self._requests.detail(source, pending))
            finished += (pending for pending in following if not pending.links)
            waiting = following
        if source.details and (incomplete := sum(pending.record["_incomplete"] for pending in finished)):
            self._stats.inc_value("vexspider/incomplete", incomplete)
        items = await self._keeper.take(source, finished, request) if finished else []
        return [*output, Batch(source.name, items, response)] if items else output

    def _rows(self, source: Source, page: ListPage) -> Iterator[PendingRecord]:
        found, wrapper, blank = page.found, source.wrapper, dict.fromkeys(source.fields)
        added = {"_url": found.url, **self._selection.marks(source, page.query)}
        has_keys, has_details = bool(wrapper.navigation.keys), bool(source.details)
        for number, row in enumerate(found.records):
            links, place = (links_in(wrapper, row, found), f"{page.place} {number}") if has_details else ((), "")
            keys = keys_of(wrapper, row, found) if has_keys else ()
            yield PendingRecord(blank | row | added, links, place, keys, found.doubted(row), found.sessions)

    async def _unseen(self, source: Source, rows: Sequence[PendingRecord], request: Request) -> list[PendingRecord]:
        """The rows whose keys the crawl has not had. Those that lack a key are never taken for one another."""
        keys = [None if None in pending.keys else digest(pending.keys) for pending in rows]
        new, unseen = await self._keys.unseen(source.name, set(filter(None, keys)), request), []
        for key, pending in zip(keys, rows, strict=True):
            if key is None or key in new:
                new.discard(key)
                unseen.append(pending)
            else:
                self._stats.inc_value("vexspider/repeats")
        return unseen
