"""The `source` spider."""

from collections.abc import AsyncIterator, Iterator
from functools import cached_property
from typing import Any, Self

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
from vexspider.crawl.network.failures import FailureReporter, cause_of
from vexspider.crawl.paging.lists import Lists
from vexspider.crawl.paging.trail import PLACE, TRAIL, Fingerprinter, first_page
from vexspider.crawl.reading.page import (
    SOURCE,
    Batch,
    PageItem,
    RenderedResponse,
    header_of,
)
from vexspider.crawl.resources import CrawlResources, extension, store_of
from vexspider.crawl.sources.addresses import is_demo
from vexspider.crawl.sources.details import PendingRecord
from vexspider.crawl.sources.requests import SEARCH, SourceRequests
from vexspider.crawl.sources.selection import Selection, SpiderArguments
from vexspider.crawl.sources.wrappers import Source
from vexspider.errors import PageError
from vexspider.navigate.form import submission

ARGUMENTS = ("wrapper", "url", "urls", "query", "queries", "max_pages", "allowed_domains")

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
    rows: str | None = None
    run: str | None = None

    state: dict[str, Any]
    """Scrapy keeps it in JOBDIR."""
    _selection: Selection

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
        given = SpiderArguments(
            spider.wrapper, spider.url, spider.urls, spider.query, spider.queries, spider.max_pages, spider.rows
        )
        spider._selection = Selection(given, store_of(crawler.settings))
        if isinstance(domains := kwargs.get("allowed_domains"), str):
            vars(spider).update(allowed_domains=domains.replace(",", " ").split())
        if columns := spider._selection.csv_columns():
            set_csv_columns(crawler.settings, columns)
        # Others are allowed, since feed names can use them and Scrapyd adds its own.
        for argument in kwargs:
            if argument not in (*ARGUMENTS, "rows", "run") and not argument.startswith("_"):
                spider.logger.warning(
                    "the spider does not use -a %s; it takes %s", argument, ", ".join([*ARGUMENTS, "rows"])
                )
        return spider

    def vexspider_terms(self) -> tuple[list[str], dict[str, object]]:
        return self._selection.terms(list(getattr(self, "allowed_domains", None) or ()))

    async def start(self) -> AsyncIterator[Request]:
        selection, logins = self._selection, extension(self.crawler, CrawlResources).logins
        self._monitor.sources = {name: source.details for name, source in selection.sources.items()}
        for name, error in selection.refused.items():
            self._monitor.source_refused(name, error)
        if any(is_demo(starts[0].url) for starts in selection.starts.values()):
            self.crawler.stats.set_value("vexspider/demo", True)
            self.logger.warning(
                "this is the bundled demo bookshop, and its books are invented;"
                " for real ones, add -a query=WORDS or -a url=ADDRESS"
            )
        # All logins are taken first: the requests that a paused crawl has left may need them, and hold none.
        starts = [(source, s._replace(url=logins.take_from(source.name, s.url))) for source, s in selection.in_turns()]
        for source, start in starts:
            trail = first_page(repr(tuple(start)), start.query, selection.max_pages)
            if start.is_form:
                yield self._requests.form(source, start.url, trail, callback=self._search, errback=self._lost_start)
            else:
                yield self._requests.page(source, start.url, trail, source.wrapper.post, errback=self._lost_start)

    async def parse(self, response: Response) -> AsyncIterator[Request | PageItem | Batch]:
        source, trail = self._source(response.meta), response.meta[TRAIL]
        if not isinstance(response, RenderedResponse):
            if trail["page"] == 1:
                yield PageItem(response)
            elif response.status < 400:
                self._lists.fault(source, f"its next page, {response.url}, is not an HTML page")
            return
        records, following = self._lists.turn(source, response, trail)
        if following and response.onward.url:
            yield self._requests.page(
                source, response.onward.url, following, response.onward.post, errback=self._lost_page
            )
        added = {"_url": response.url, **self._selection.marks(source, trail["query"])}
        if source.wrapper.navigation.keys:
            records = await self._lists.unseen(source, records, response)
        records = [dict.fromkeys(source.fields) | record | added for record in records]
        if not (details := source.wrapper.navigation.details):
            yield Batch(source.name, self._selection.rows(source, records), response)
            return
        for number, record in enumerate(records):
            links = [(record[field], wrapper) for field, wrapper in details.items()]
            yield self._completed(source, PendingRecord(record, links, f"{response.meta[PLACE]} {number}"), response)

    # Scrapy stores a queued request's callback by its name, so these are methods.

    def _search(self, response: Response) -> Output:
        source, trail = self._source(response.meta), response.meta[SEARCH]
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
        post: dict[str, Any] = {"method": "POST", "body": body, "headers": {"Content-Type": content_type}}
        yield self._requests.page(source, url, trail, errback=self._lost_start, **post if body is not None else {})

    def _detail(self, response: Response) -> Output:
        found = response.reading.records if isinstance(response, RenderedResponse) else []
        if len(found) > 1 or not (isinstance(response, RenderedResponse) or response.status >= 400):
            what = f"has {len(found)} records" if found else "is not an HTML page"
            self._lists.fault(self._source(response.meta), f"a detail page, {response.url}, {what}")
        pending = PendingRecord.of(response.meta).after(found[0] if len(found) == 1 else None)
        yield self._completed(self._source(response.meta), pending, response)

    def _lost_start(self, failure: Failure) -> None:
        """No middleware hears of a search form, nor of a response that Scrapy drops, as in a loop of redirects."""
        FailureReporter(self.crawler).report(*_lost(failure))

    def _lost_page(self, failure: Failure) -> None:
        request, error = _lost(failure)
        source = self._source(request.meta)
        if not self._monitor.watch(source.name).stopped:
            self._lists.fault(source, f"its next page, {request.url}, is dead: {cause_of(error)}")

    def _lost_detail(self, failure: Failure) -> Output:
        request, error = _lost(failure)
        if type(error) is IgnoreRequest:  # any other failure counts against the detail wrapper
            self._lists.fault(self._source(request.meta), f"detail pages are left out: {cause_of(error)}")
        yield self._completed(self._source(request.meta), PendingRecord.of(request.meta).after(None), None)

    def _completed(self, source: Source, pending: PendingRecord, response: Response | None) -> Request | Batch:
        """The request for the record's next detail page, or the record if there is none left."""
        if (pending := pending.at_next_address()).links:
            return self._requests.detail(source, pending, callback=self._detail, errback=self._lost_detail)
        if pending.record["_incomplete"]:
            self.crawler.stats.inc_value("vexspider/incomplete")
        return Batch(source.name, self._selection.rows(source, [pending.record]), response)

    def _source(self, meta: dict[str, Any]) -> Source:
        return self._selection.sources[meta[SOURCE]]

    @cached_property
    def _requests(self) -> SourceRequests:
        return SourceRequests(self.crawler, several=len(self._selection.sources) > 1)

    @cached_property
    def _monitor(self) -> Monitor:
        return extension(self.crawler, Monitor)

    @cached_property
    def _lists(self) -> Lists:
        return Lists(self.crawler, self.state)


def _lost(failure: Failure) -> tuple[Request, Exception]:
    assert isinstance(failure.value, Exception)
    return failure.request, failure.value  # type: ignore[attr-defined]
