"""Cheap nights: with `-a changes=1`, a page's last reading stands in for it while it is known not to have changed.

It is known by the server's word, by its row in a list, or by a sitemap's `lastmod`. Its records then take the same way
as any others, so they count as seen.
"""

import time
from collections.abc import Mapping
from dataclasses import asdict
from functools import cached_property
from importlib.metadata import version
from typing import Any, Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse, Response

from vexspider.crawl.monitor import Monitor
from vexspider.crawl.reading.page import LIVE, SOURCE, WRAPPER, Continuation, RenderedResponse, header_of
from vexspider.crawl.records.keeper import RecordKeeper
from vexspider.crawl.resources import CrawlResources, extension
from vexspider.crawl.sources.pages import TICKET, PageRecords, Ticket, is_whole
from vexspider.health.verdict.page import Verdict
from vexspider.navigate.batches import digest
from vexspider.navigate.sessions import without_sessions
from vexspider.reader.reading import Reading
from vexspider.store.pages import PageMemory, Remembered
from vexspider.wrapper.model import Wrapper

_CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


class UnchangedPages:
    """A downloader middleware, for conditional requests. The spider asks it for the pages that need no request."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._keeper = extension(crawler, RecordKeeper)
        self._monitor = extension(crawler, Monitor)
        self._resources = extension(crawler, CrawlResources)
        self._refresh = self._keeper.options.refresh
        # Scrapy's cache would store the answer to a conditional request as the page.
        self._may_ask = self._refresh > 0 and not crawler.settings.getbool("HTTPCACHE_ENABLED")
        self._versions: dict[str, tuple[Wrapper, str]] = {}

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def process_request(self, request: Request) -> None:
        if TICKET not in request.meta or not self._keeper.changes:
            return
        validators = known["validators"] if (known := self._last_reading(request)) else {}
        for name, condition in _CONDITIONS.items():
            request.headers.pop(condition, None)  # a redirect or a retry has those of the request before
            if name in validators:
                request.headers[condition] = validators[name].encode("latin-1")

    def process_response(self, request: Request, response: Response) -> Response:
        if response.status != 304 or TICKET not in request.meta or not (known := self._last_reading(request)):
            return response
        self._crawler.stats.inc_value("vexspider/not_modified")
        headers = {name: value.encode("latin-1") for name, value in known["validators"].items()}
        page = HtmlResponse(response.url, headers=headers, request=request, encoding="utf-8")
        rendered = RenderedResponse.of(page, None, Reading(known["records"], _verdict(known), None, False))
        rendered.onward, rendered.is_unchanged = Continuation(**known["onward"]), True
        return rendered

    def remember(self, response: RenderedResponse) -> None:
        request, verdict, onward = response.request, response.reading.verdict, response.onward
        assert request
        if TICKET not in request.meta or not is_whole(verdict) or onward.fault or response.status != 200:
            return
        if not (memory := self._memory(request.meta[SOURCE])):
            return
        name, (key, stamp) = request.meta[WRAPPER], request.meta[TICKET]
        way = self._resources.wrapper(name).navigation.next_page
        # What scripts fetch, and a header that names a next page, can change while the body does not.
        is_static = not request.meta.get(LIVE) and not (way and way.by == "header" and not onward.url)
        validators = {own: value for own in _CONDITIONS if is_static and (value := header_of(response, own))}
        if validators or stamp:
            content = {"url": response.url, "stamp": stamp, "version": self._version(name), "validators": validators}
            found = {"records": response.reading.records, "onward": asdict(onward)}
            judged = {"status": verdict.status, "reasons": verdict.reasons, "absent": verdict.absent}
            with self._keeper.guarding():
                memory.note(name, key, content | found | judged)

    def recall(self, source: str, wanted: Mapping[Ticket, str]) -> dict[Ticket, PageRecords]:
        """The records of those pages that need no request. `wanted` has the wrapper of each."""
        known, found = self._recall(source, [ticket.key for ticket in wanted if ticket.stamp]), {}
        for ticket, name in wanted.items():
            if (page := known.get(ticket.key)) and self._holds(page, name, ticket) and self._is_fresh(page):
                found[ticket] = PageRecords.of(page.content["url"], page.content["records"], _verdict(page.content))
                self._monitor.page_unchanged(name)
        return found

    def may_stop(self, source: str, page: PageRecords) -> bool:
        """Whether a newest-first list can be left at this page, since the feeds have had all its rows."""
        if not (memory := self._memory(source)):
            return False
        assert self._keeper.changes
        keys = {digest(["row", self._version(source), row]) for row in without_sessions(page.records)}
        is_known = self._keeper.changes.is_caught_up(source) and len(self._recall(source, list(keys))) == len(keys)
        with self._keeper.guarding():
            for key in keys:
                memory.note(source, key, {})
        return is_known

    def _last_reading(self, request: Request) -> dict[str, Any] | None:
        """That of the address which the request has come to, if it may ask whether that still holds."""
        if not self._may_ask or request.method != "GET" or request.meta.get("dont_cache"):
            return None
        ticket = Ticket(*request.meta[TICKET])
        page = self._recall(request.meta[SOURCE], [ticket.key]).get(ticket.key)
        is_usable = page and self._holds(page, request.meta[WRAPPER], ticket) and page.content["url"] == request.url
        return page.content if page and is_usable else None

    def _holds(self, page: Remembered, name: str, ticket: Ticket) -> bool:
        return bool(page.content["stamp"] == ticket.stamp and page.content["version"] == self._version(name))

    def _is_fresh(self, page: Remembered) -> bool:
        return 0 <= time.time() - page.fetched < self._refresh

    def _recall(self, source: str, keys: list[str]) -> dict[str, Remembered]:
        if keys and (memory := self._memory(source)):
            with self._keeper.guarding():
                return memory.recall(keys)
        return {}

    def _memory(self, source: str) -> PageMemory | None:
        return self._keeper.changes.pages[source] if self._keeper.changes and self._keeper.begin() else None

    def _version(self, name: str) -> str:
        """Another wrapper, or another release, may read the same page differently."""
        wrapper = self._resources.wrapper(name)
        if name not in self._versions or self._versions[name][0] is not wrapper:
            self._versions[name] = wrapper, digest([self._release, wrapper.model_dump_json(exclude_defaults=True)])
        return self._versions[name][1]

    @cached_property
    def _release(self) -> str:
        return version("vexspider")


def _verdict(content: Mapping[str, Any]) -> Verdict:
    return Verdict(content["status"], tuple(content["reasons"]), absent=tuple(content["absent"]))
