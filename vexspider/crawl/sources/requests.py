"""The requests of the `source` spider: their meta, callbacks, download slot and priority."""

from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from scrapy import Request
from scrapy.crawler import Crawler

from vexspider.browser.download import feed_headers
from vexspider.crawl.paging.trail import PLACE, TRAIL, Fingerprinter, Trail, first_page
from vexspider.crawl.reading.page import SESSION, SOURCE, WRAPPER
from vexspider.crawl.sources.addresses import Start
from vexspider.crawl.sources.details import PendingRecord
from vexspider.crawl.sources.pages import TICKET, Ticket
from vexspider.crawl.sources.wrappers import Source
from vexspider.navigate.batches import digest
from vexspider.navigate.sessions import without_session

SEARCH = "_vexspider_search"
"""The meta key for the trail that a search form will start."""
LEVEL = "_vexspider_level"
"""The meta key for which of the wrapper's links to follow a page has."""
LISTED = "_vexspider_listed"
"""The meta key that marks a page which a sitemap has named."""


class Callbacks(NamedTuple):
    """Methods of the spider, since Scrapy stores a queued request's callback by its name."""

    search: Callable[..., Any]
    detail: Callable[..., Any]
    sitemap: Callable[..., Any]
    index: Callable[..., Any]
    probe: Callable[..., Any]
    lost_start: Callable[..., Any]
    lost_page: Callable[..., Any]
    lost_detail: Callable[..., Any]
    lost_listed: Callable[..., Any]


class SourceRequests:
    def __init__(self, crawler: Crawler, callbacks: Callbacks, *, several: bool, max_pages: int | None) -> None:
        """With `several` sources, each has a download slot of its own."""
        self._slots = crawler.settings.getdict("DOWNLOAD_SLOTS")
        self._calls = callbacks
        self._several = several
        self._max_pages = max_pages
        self._may_filter = isinstance(crawler.request_fingerprinter, Fingerprinter)

    def trail(self, start: Start) -> Trail:
        return first_page(repr(tuple(start)), start.query, self._max_pages)

    def form(self, source: Source, url: str, trail: Trail) -> Request:
        meta = {SEARCH: trail, SESSION: trail["start"], PLACE: f"{source.name} {trail['start']}"}
        return self._request(source, url, meta, callback=self._calls.search, errback=self._calls.lost_start)

    def page(self, source: Source, url: str, trail: Trail, post: str | None = None, **options: Any) -> Request:
        """`post` is the body with which a feed is asked for."""
        place = f"{source.name} {trail['start']} {trail['page']}"
        meta = {WRAPPER: source.name, TRAIL: trail, PLACE: place, "is_start_request": trail["page"] == 1}
        meta[TICKET] = list(_ticket(source.name, url, trail))
        if source.wrapper.navigation.form and trail["query"] is not None:
            meta[SESSION] = trail["start"]  # a site may keep the query in its session
        options["errback"] = self._calls.lost_start if trail["page"] == 1 else self._calls.lost_page
        # A list that has begun goes first, while the site still knows of it.
        priority = int(SESSION in meta or trail["page"] > 1)
        return self._request(source, url, meta, priority=priority, **_posting(url, post), **options)

    def sitemap(self, source: Source, url: str) -> Request:
        """It waits for the pages that others have named, so that few are queued at once."""
        meta = {PLACE: f"{source.name} sitemap"}
        return self._request(
            source, url, meta, priority=-1, callback=self._calls.sitemap, errback=self._calls.lost_start
        )

    def listed_ticket(self, source: Source, url: str, lastmod: str | None) -> Ticket:
        return _ticket(source.name, url, self.trail(Start(url)))._replace(stamp=lastmod)

    def listed(self, source: Source, url: str, ticket: Ticket) -> Request:
        """For a page of a sitemap."""
        request = self.page(source, url, self.trail(Start(url)))
        request.meta.update({TICKET: list(ticket), LISTED: True, "is_start_request": False})
        request.errback = self._calls.lost_listed
        return request

    def linked(self, source: Source, url: str, level: int) -> Request:
        """For the start page, whose `level` is 0, or for a page that so many of the wrapper's links have led to."""
        steps = source.wrapper.navigation.follow
        if level < len(steps) and not steps[level].records:
            meta = {LEVEL: level, PLACE: f"{source.name} links {level}"}
            return self._request(source, url, meta, callback=self._calls.index, errback=self._calls.lost_start)
        request = self.page(source, url, self.trail(Start(url)))
        if level < len(steps):
            request.meta[LEVEL] = level
            del request.meta[TICKET]  # its links are not remembered
        if level:
            request.meta["is_start_request"], request.errback = False, self._calls.lost_listed
        return request

    def detail(self, source: Source, pending: PendingRecord, url: str = "", trail: Trail | None = None) -> Request:
        """With a `url` and a `trail`, it is for a later page of the list that its first link leads to."""
        link, meta = pending.links[0], pending.meta()
        url = url or link.url
        if source.is_paged(link.wrapper):
            meta[TRAIL] = trail = trail or self.trail(Start(url))
            meta[TICKET] = list(_ticket(link.wrapper, url, trail))
        elif link.key:
            meta[TICKET] = list(link.ticket)
        return self._request(
            source, url, meta, priority=2, callback=self._calls.detail, errback=self._calls.lost_detail
        )

    def probe(self, source: Source, wrapper: str, url: str) -> Request:
        meta = {WRAPPER: wrapper, PLACE: f"{wrapper} probe", "dont_cache": True}
        return self._request(source, url, meta, priority=2, callback=self._calls.probe)

    def _request(self, source: Source, url: str, meta: dict[str, Any], **options: Any) -> Request:
        meta = {SOURCE: source.name, SESSION: "", "allow_offsite": True, **meta}  # see PagingMiddleware
        if source.name in self._slots or (self._several and urlsplit(url).hostname not in self._slots):
            meta["download_slot"] = source.name
            meta["autothrottle_dont_adjust_delay"] = "delay" in self._slots.get(source.name, {})
        return Request(url, meta=meta, dont_filter=not self._may_filter, **options)


def _ticket(wrapper: str, url: str, trail: Trail) -> Ticket:
    return Ticket(digest([wrapper, without_session(url), trail["start"], trail["page"]]))


def _posting(url: str, post: str | None) -> dict[str, Any]:
    is_posted = post is not None and not url.startswith("file:")
    return {"method": "POST", "body": post, "headers": feed_headers(post)} if is_posted else {}
