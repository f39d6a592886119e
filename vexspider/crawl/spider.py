"""The `source` spider."""

from collections.abc import AsyncIterator, Iterator
from functools import cached_property
from itertools import zip_longest
from typing import Any, Self
from urllib.parse import urlsplit

from scrapy import Request, Spider
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response, TextResponse
from scrapy.settings import BaseSettings
from twisted.python.failure import Failure

from vexspider.browser.xhtml import as_html
from vexspider.crawl.addon import Addon
from vexspider.crawl.exporters.columns import set_csv_columns
from vexspider.crawl.monitor import Monitor
from vexspider.crawl.network.failures import Failures, cause_of
from vexspider.crawl.paging.lists import Lists
from vexspider.crawl.paging.trail import PLACE, TRAIL, Fingerprinter, Trail, first_page
from vexspider.crawl.reading.page import (
    CAME_FROM,
    SESSION,
    SOURCE,
    WRAPPER,
    Batch,
    PageItem,
    RenderedResponse,
    header_of,
)
from vexspider.crawl.resources import extension, store_of
from vexspider.crawl.sources.addresses import Start, is_demo, starts_of
from vexspider.crawl.sources.selection import select
from vexspider.crawl.sources.wrappers import Source, is_several
from vexspider.errors import PageError, VexspiderError
from vexspider.navigate.batches import Record
from vexspider.navigate.form import submission
from vexspider.spreadsheet import columns_for

ARGUMENTS = ("wrapper", "url", "urls", "query", "queries", "max_pages", "allowed_domains")

_RECORD, _LINKS = "_vexspider_record", "_vexspider_links"
"""The meta keys for a record that waits for detail pages, and for their addresses and wrappers, this one's first."""

_SEARCH = "_vexspider_search"
"""The meta key for the trail that a search form will start."""

Output = Iterator[Request | PageItem | Batch]


class SourceSpider(Spider):
    """Reads all records of the sources that its arguments name. Bad arguments raise before any feed is opened."""

    name = "source"
    vexspider_arguments = ARGUMENTS
    """Crawls that agree on these share a baseline."""

    wrapper: str = ""
    url: str | None = None
    urls: str | None = None
    query: str | None = None
    queries: str | None = None
    max_pages: str | None = None
    run: str | None = None

    state: dict[str, Any]
    """Scrapy keeps it in JOBDIR."""
    _sources: dict[str, Source]
    _starts: dict[str, list[Start]]
    _refused: dict[str, VexspiderError]

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        super().update_settings(settings)
        settings.setdefault_in_component_priority_dict("ADDONS", Addon, 500)
        # The verdict says whether a page's records count, whatever its status.
        settings.set("HTTPERROR_ALLOW_ALL", True, "spider")
        settings.set("REQUEST_FINGERPRINTER_CLASS", Fingerprinter, "spider")
        # Scrapy starts this many tasks for each response, whose records here come as a single item.
        if settings.getpriority("CONCURRENT_ITEMS") == 0:
            settings.set("CONCURRENT_ITEMS", 1, "spider")

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **kwargs)
        spider.state = {}
        given = spider.url, spider.urls, spider.query, spider.queries
        chosen = select(spider.wrapper, store_of(crawler.settings), lambda s: starts_of(s.name, s.wrapper, *given))
        spider._sources, spider._starts, spider._refused = chosen.sources, chosen.starts, chosen.refused
        if spider.max_pages is not None and not (str(spider.max_pages).isdecimal() and int(spider.max_pages)):
            raise VexspiderError(f"max_pages is {spider.max_pages!r}, and must be a whole number, 1 or more")
        if isinstance(domains := kwargs.get("allowed_domains"), str):
            vars(spider).update(allowed_domains=domains.replace(",", " ").split())
        fields = [field for source in chosen.sources.values() for field in source.fields.items()]
        prices = {name for name, spec in fields if spec.parse == "price" and not spec.many}
        if len(chosen.sources) > 1 or prices:
            ours = (key for source in chosen.sources.values() for key in ("_url", *spider._marks(source, None)))
            set_csv_columns(crawler.settings, columns_for([*dict(fields), *ours], prices))
        # Others are allowed, since feed names can use them and Scrapyd adds its own.
        for argument in kwargs:
            if argument not in (*ARGUMENTS, "run") and not argument.startswith("_"):
                spider.logger.warning("the spider does not use -a %s; it takes %s", argument, ", ".join(ARGUMENTS))
        return spider

    def vexspider_terms(self) -> tuple[list[str], dict[str, object]]:
        """What the workers of a run must agree on: wrappers, and the rest by name. Not how files are called."""
        details = (name for source in self._sources.values() for name in source.details)
        starts = {name: sorted(map(repr, self._starts[name])) for name in sorted(self._sources)}
        marks = is_several(self.wrapper), self.queries is not None
        arguments = int(self.max_pages or 0), sorted(getattr(self, "allowed_domains", None) or ()), marks
        wrappers = [*self._sources, *details]
        return wrappers, {"the wrappers": list(starts), "the arguments": arguments, "the start pages": starts}

    async def start(self) -> AsyncIterator[Request]:
        self._monitor.sources = {name: source.details for name, source in self._sources.items()}
        for name, error in self._refused.items():
            self._monitor.source_refused(name, error)
        if any(is_demo(starts[0].url) for starts in self._starts.values()):
            self.crawler.stats.set_value("vexspider/demo", True)
            self.logger.warning(
                "this is the bundled demo bookshop, and its books are invented;"
                " for real ones, add -a query=WORDS or -a url=ADDRESS"
            )
        for turn in zip_longest(*self._starts.values()):
            for source, start in zip(self._sources.values(), turn, strict=True):
                if start:
                    yield self._first(source, start)

    async def parse(self, response: Response) -> AsyncIterator[Request | PageItem | Batch]:
        source, trail = self._sources[response.meta[SOURCE]], response.meta[TRAIL]
        if not isinstance(response, RenderedResponse):
            if trail["page"] == 1:
                yield PageItem(response)
            elif response.status < 400:
                self._lists.fault(source, f"its next page, {response.url}, is not an HTML page")
            return
        records, following = self._lists.turn(source, response, trail)
        if following and response.onward.url:
            yield self._page(source, response.onward.url, following, errback=self._lost_page)
        added = {"_url": response.url, **self._marks(source, trail["query"])}
        if source.wrapper.navigation.keys:
            records = await self._lists.unseen(source, records, response)
        records = [dict.fromkeys(source.fields) | record | added for record in records]
        if not (details := source.wrapper.navigation.details):
            yield Batch(source.name, records, response)
            return
        for number, record in enumerate(records):
            links = [(record[field], wrapper) for field, wrapper in details.items()]
            yield self._completed(source, record, links, f"{response.meta[PLACE]} {number}", response)

    # Scrapy stores a queued request's callback by its name, so these are methods.

    def _search(self, response: Response) -> Output:
        source, trail = self._sources[response.meta[SOURCE]], response.meta[_SEARCH]
        form = source.wrapper.navigation.form
        assert form
        try:
            if response.status >= 400 or not isinstance(response, TextResponse):
                raise PageError(f"{response.url} has no search form: it answers with HTTP {response.status}")
            html = as_html(response.url, response.text, header_of(response, "Content-Type"))
            url, body, content_type = submission(response.url, html, response.encoding, form.field, trail["query"])
        except PageError as error:
            self._monitor.page_failed(source.name, str(error))
            return
        post = {"method": "POST", "body": body, "headers": {"Content-Type": content_type}}
        yield self._page(source, url, trail, errback=self._lost_start, **post if body is not None else {})

    def _detail(self, response: Response) -> Output:
        found = response.reading.records if isinstance(response, RenderedResponse) else []
        if len(found) > 1 or not (isinstance(response, RenderedResponse) or response.status >= 400):
            what = f"has {len(found)} records" if found else "is not an HTML page"
            self._lists.fault(self._sources[response.meta[SOURCE]], f"a detail page, {response.url}, {what}")
        yield self._merged(response.meta, found[0] if len(found) == 1 else None, response)

    def _lost_start(self, failure: Failure) -> None:
        """No middleware hears of a search form, nor of a response that Scrapy drops, as in a loop of redirects."""
        Failures(self.crawler).report(*_lost(failure))

    def _lost_page(self, failure: Failure) -> None:
        request, error = _lost(failure)
        source = self._sources[request.meta[SOURCE]]
        if not self._monitor.watch(source.name).stopped:
            self._lists.fault(source, f"its next page, {request.url}, is dead: {cause_of(error)}")

    def _lost_detail(self, failure: Failure) -> Output:
        request, error = _lost(failure)
        if type(error) is IgnoreRequest:  # any other failure counts against the detail wrapper
            self._lists.fault(self._sources[request.meta[SOURCE]], f"detail pages are left out: {cause_of(error)}")
        yield self._merged(request.meta, None, None)

    def _first(self, source: Source, start: Start) -> Request:
        trail = first_page(repr(tuple(start)), start.query, int(self.max_pages) if self.max_pages else None)
        if not start.is_form:
            return self._page(source, start.url, trail, errback=self._lost_start)
        meta = {_SEARCH: trail, SESSION: trail["start"], PLACE: f"{source.name} {trail['start']}"}
        return self._request(source, start.url, meta, callback=self._search, errback=self._lost_start)

    def _page(self, source: Source, url: str, trail: Trail, **options: Any) -> Request:
        meta: dict[str, Any] = {
            WRAPPER: source.name,
            TRAIL: trail,
            PLACE: f"{source.name} {trail['start']} {trail['page']}",
        }
        meta["is_start_request"] = trail["page"] == 1
        if source.wrapper.navigation.form and trail["query"] is not None:
            meta[SESSION] = trail["start"]  # a site may keep the query in its session
        # A list that has begun goes first, while the site still knows of it.
        return self._request(source, url, meta, priority=int(SESSION in meta or trail["page"] > 1), **options)

    def _request(self, source: Source, url: str, meta: dict[str, Any], **options: Any) -> Request:
        meta = {SOURCE: source.name, SESSION: "", "allow_offsite": True, **meta}  # see PagingMiddleware
        slots = self.settings.getdict("DOWNLOAD_SLOTS")
        if source.name in slots or (len(self._sources) > 1 and urlsplit(url).hostname not in slots):
            meta["download_slot"] = source.name
            meta["autothrottle_dont_adjust_delay"] = "delay" in slots.get(source.name, {})
        ours = isinstance(self.crawler.request_fingerprinter, Fingerprinter)
        return Request(url, meta=meta, dont_filter=not ours, **options)

    def _completed(
        self, source: Source, record: Record, links: list[tuple[Any, str]], place: str, response: Response | None
    ) -> Request | Batch:
        """The request for the record's next detail page, or the record if there is none left."""
        schemes = ("http://", "https://", *["file://"] * record["_url"].startswith("file:"))
        for number, (url, wrapper) in enumerate(links):
            if isinstance(url, str) and url.startswith(schemes):
                meta = {WRAPPER: wrapper, _RECORD: record, _LINKS: links[number:], PLACE: f"{place}."}
                meta[CAME_FROM] = record["_url"]  # what an errback yields passes no spider middleware
                return self._request(source, url, meta, callback=self._detail, errback=self._lost_detail, priority=2)
            record = record | {"_incomplete": True}
        if record["_incomplete"]:
            self.crawler.stats.inc_value("vexspider/incomplete")
        return Batch(source.name, [record], response)

    def _merged(self, meta: dict[str, Any], found: Record | None, response: Response | None) -> Request | Batch:
        added = {name: value for name, value in found.items() if value is not None} if found else {"_incomplete": True}
        return self._completed(
            self._sources[meta[SOURCE]], meta[_RECORD] | added, meta[_LINKS][1:], meta[PLACE], response
        )

    def _marks(self, source: Source, query: str | None) -> Record:
        """Our keys of an item, besides `_url`. All items of a source have the same, as CSV needs."""
        marks: Record = {"_wrapper": source.name} if is_several(self.wrapper) else {}
        marks |= {"_query": query} if self.queries is not None else {}
        return marks | ({"_incomplete": False} if source.wrapper.navigation.details else {})

    @cached_property
    def _monitor(self) -> Monitor:
        return extension(self.crawler, Monitor)

    @cached_property
    def _lists(self) -> Lists:
        return Lists(self.crawler, self.state)


def _lost(failure: Failure) -> tuple[Request, Exception]:
    assert isinstance(failure.value, Exception)
    return failure.request, failure.value  # type: ignore[attr-defined]
