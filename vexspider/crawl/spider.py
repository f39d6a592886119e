"""The `source` spider."""

from collections.abc import AsyncIterator, Iterator
from dataclasses import fields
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
from vexspider.crawl.paging.trail import PLACE, TRAIL, Fingerprinter, is_next_page
from vexspider.crawl.reading.page import SOURCE, WRAPPER, Batch, PageItem, RenderedResponse, header_of, verdict_of
from vexspider.crawl.records.install import install_keeping, unchanged_pages
from vexspider.crawl.records.keeper import RecordKeeper
from vexspider.crawl.records.options import database_of
from vexspider.crawl.records.unchanged import UnchangedPages
from vexspider.crawl.resources import CrawlResources, extension, store_of
from vexspider.crawl.sources.addresses import is_demo
from vexspider.crawl.sources.builder import ListPage, RecordBuilder
from vexspider.crawl.sources.details import PendingRecord
from vexspider.crawl.sources.finder import PageFinder
from vexspider.crawl.sources.pages import PageRecords, is_whole
from vexspider.crawl.sources.probes import Probes
from vexspider.crawl.sources.requests import LEVEL, LISTED, SEARCH, Callbacks, SourceRequests
from vexspider.crawl.sources.selection import Selection, SpiderArguments
from vexspider.crawl.sources.sitemaps import first_address
from vexspider.crawl.sources.wrappers import Source
from vexspider.errors import PageError
from vexspider.navigate.form import submission

ARGUMENTS = ("wrapper", "url", "urls", "query", "queries", "sitemap", "match", "max_pages", "allowed_domains")

Output = AsyncIterator[Request | PageItem | Batch]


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
    sitemap: str | None = None
    match: str | None = None
    max_pages: str | None = None
    rows: str | None = None
    changes: str | None = None
    run: str | None = None

    selection: Selection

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
        if isinstance(domains := kwargs.get("allowed_domains"), str):
            vars(spider).update(allowed_domains=domains.replace(",", " ").split())
        named: dict[str, Any] = {own.name: getattr(spider, own.name, None) for own in fields(SpiderArguments)}
        given = SpiderArguments(**named)
        spider.selection = Selection(given, store_of(crawler.settings), is_stored=bool(database_of(crawler.settings)))
        install_keeping(crawler.settings, spider.selection)
        if columns := spider.selection.csv_columns():
            set_csv_columns(crawler.settings, columns)
        # Others are allowed, since feed names can use them and Scrapyd adds its own.
        taken = [*ARGUMENTS, "rows", "changes"]
        for argument in kwargs:
            if argument not in (*taken, "run") and not argument.startswith("_"):
                spider.logger.warning("the spider does not use -a %s; it takes %s", argument, ", ".join(taken))
        return spider

    def vexspider_terms(self) -> tuple[list[str], dict[str, object]]:
        return self.selection.terms(extension(self.crawler, RecordKeeper).terms())

    async def start(self) -> AsyncIterator[Request]:
        selection, logins = self.selection, extension(self.crawler, CrawlResources).logins
        self._monitor.sources = {name: source.details for name, source in selection.sources.items()}
        self._monitor.own_arguments = selection.own_arguments()
        for name, error in selection.refused.items():
            self._monitor.source_refused(name, error)
        if any(is_demo(start.url) for starts in selection.starts.values() for start in starts[:1]):
            self.crawler.stats.set_value("vexspider/demo", True)
            self.logger.warning(
                "this is the bundled demo bookshop, and its books are invented;"
                " for real ones, add -a query=WORDS or -a url=ADDRESS"
            )
        if not extension(self.crawler, RecordKeeper).begin():
            return
        # All logins are taken first: the requests that a paused crawl has left may need them, and hold none.
        starts = [(source, s._replace(url=logins.take_from(source.name, s.url))) for source, s in selection.in_turns()]
        sitemaps = {name: logins.take_from(name, sitemap.url) for name, sitemap in selection.sitemaps.items()}
        for name, url in sitemaps.items():
            self._monitor.unread[name] = f"the sitemap at {url} names no page to read"
            yield self._requests.sitemap(selection.sources[name], first_address(url))
        for source, start in starts:
            if start.is_form:
                yield self._requests.form(source, start.url, self._requests.trail(start))
            elif source.has_links_at(start.url):
                yield self._requests.linked(source, start.url, 0)
            else:
                yield self._requests.page(source, start.url, self._requests.trail(start), source.wrapper.post)

    async def parse(self, response: Response) -> Output:
        source, trail = self._source(response.meta), response.meta[TRAIL]
        for request in self._checked(source, response, may_hide_records=True):
            yield request
        if not isinstance(response, RenderedResponse):
            if trail["page"] == 1:
                yield PageItem(response)
            elif response.status < 400:
                self._lists.fault(source, f"its next page, {response.url}, is not an HTML page")
            return
        for request in self._finder.behind_links(source, response, has_records=True) if LEVEL in response.meta else ():
            yield request
        self._pages.remember(response)
        page = PageRecords.of_response(response)
        records, following = self._lists.turn(source, response, trail)
        if source.wrapper.navigation.newest_first and self._pages.may_stop(source.name, page) and following:
            self._lists.leave_early(source)
        elif following and response.onward.url:
            yield self._requests.page(source, response.onward.url, following, response.onward.post)
        found = ListPage(page._replace(records=records), trail["query"], response.meta[PLACE])
        for output in await self._builder.from_lists(source, [found], response):
            yield output

    # Scrapy stores a queued request's callback by its name, so these are methods.

    def _search(self, response: Response) -> Iterator[Request]:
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
        yield self._requests.page(source, url, trail, **post if body is not None else {})

    async def _sitemap(self, response: Response) -> Output:
        source = self._source(response.meta)
        requests, unchanged = self._finder.in_sitemap(source, response, self.selection.sitemaps[source.name].match)
        for output in (*requests, *await self._builder.from_lists(source, unchanged, response)):
            yield output

    def _index(self, response: Response) -> list[Request]:
        return self._finder.behind_links(self._source(response.meta), response, has_records=False)

    async def _detail(self, response: Response) -> Output:
        source, pending, name = self._source(response.meta), PendingRecord.of(response.meta), response.meta[WRAPPER]
        assert response.request
        for request in self._checked(source, response, may_hide_records=source.lists_behind(name)):
            yield request
        page, following = self._lists.detail_page(source, response)
        if page and isinstance(response, RenderedResponse):
            self._pages.remember(response)
            if following and response.onward.url:
                yield self._requests.detail(source, pending, response.onward.url, following)
        if is_next_page(response.request) and not (page and page.records):
            return
        found = pending.after(source, page) if page else [pending.without_page(source)]
        for output in await self._builder.complete(source, found, response.request, response):
            yield output

    def _probe(self, response: Response) -> None:
        if not (verdict := verdict_of(response)) or not is_whole(verdict):
            reason = f"{response.url} was read well before, and no longer is: its other pages may have changed too"
            self._monitor.watch(response.meta[WRAPPER]).add_fault(reason)

    def _lost_start(self, failure: Failure) -> None:
        """No middleware hears of a search form, nor of a response that Scrapy drops, as in a loop of redirects."""
        FailureReporter(self.crawler).report(*_lost(failure))

    def _lost_listed(self, failure: Failure) -> None:
        """A sitemap or a page may well name what robots.txt forbids."""
        request, error = _lost(failure)
        name = request.meta[SOURCE]
        self._monitor.watch(name).counts.add_gap(f"{request.url} is left out: {cause_of(error)}")
        if type(error) is IgnoreRequest:
            self.crawler.stats.inc_value("vexspider/left_out")
            self._monitor.unread[name] = f"all its pages are left out, such as {request.url}: {cause_of(error)}"

    def _lost_page(self, failure: Failure) -> None:
        request, error = _lost(failure)
        source = self._source(request.meta)
        if not self._monitor.watch(source.name).stopped:
            self._lists.fault(source, f"its next page, {request.url}, is dead: {cause_of(error)}")

    async def _lost_detail(self, failure: Failure) -> Output:
        request, error = _lost(failure)
        source = self._source(request.meta)
        if is_next_page(request):
            self._lost_page(failure)
            return
        if type(error) is IgnoreRequest:  # any other failure counts against the detail wrapper
            self._lists.fault(source, f"detail pages are left out: {cause_of(error)}")
        pending = PendingRecord.of(request.meta).without_page(source)
        for output in await self._builder.complete(source, [pending], request, None):
            yield output

    def _checked(self, source: Source, response: Response, *, may_hide_records: bool) -> list[Request]:
        """Notes what a bad page may hide. A page that a sitemap still names, and that is not found, hides nothing."""
        if (verdict := verdict_of(response)) and is_whole(verdict):
            return []
        if may_hide_records and not (response.meta.get(LISTED) and response.status in (404, 410)):
            state = f"is {verdict.status}" if verdict else "is not an HTML page"
            self._monitor.watch(source.name).counts.add_gap(f"{response.url} {state}")
        return self._probes.after_bad_page(response.meta[WRAPPER])

    def _source(self, meta: dict[str, Any]) -> Source:
        return self.selection.sources[meta[SOURCE]]

    @cached_property
    def _requests(self) -> SourceRequests:
        callbacks = Callbacks(*(getattr(self, f"_{name}") for name in Callbacks._fields))
        several = len(self.selection.sources) > 1
        return SourceRequests(self.crawler, callbacks, several=several, max_pages=self.selection.max_pages)

    @cached_property
    def _monitor(self) -> Monitor:
        return extension(self.crawler, Monitor)

    @cached_property
    def _lists(self) -> Lists:
        return Lists(self.crawler)

    @cached_property
    def _pages(self) -> UnchangedPages:
        return unchanged_pages(self.crawler)

    @cached_property
    def _probes(self) -> Probes:
        return Probes(self._requests)

    @cached_property
    def _builder(self) -> RecordBuilder:
        return RecordBuilder(self.crawler, self.selection, self._requests, self._pages, self._probes)

    @cached_property
    def _finder(self) -> PageFinder:
        return PageFinder(self.crawler, self._requests, self._pages, self._probes)


def _lost(failure: Failure) -> tuple[Request, Exception]:
    assert isinstance(failure.value, Exception)
    return failure.request, failure.value  # type: ignore[attr-defined]
