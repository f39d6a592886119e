"""The requests of the `source` spider: their meta, download slot and priority. The spider adds its callbacks."""

from typing import Any
from urllib.parse import urlsplit

from scrapy import Request
from scrapy.crawler import Crawler

from vexspider.browser.download import feed_headers
from vexspider.crawl.paging.trail import PLACE, TRAIL, Fingerprinter, Trail
from vexspider.crawl.reading.page import SESSION, SOURCE, WRAPPER
from vexspider.crawl.sources.details import PendingRecord
from vexspider.crawl.sources.wrappers import Source

SEARCH = "_vexspider_search"
"""The meta key for the trail that a search form will start."""


class SourceRequests:
    def __init__(self, crawler: Crawler, *, several: bool) -> None:
        """With `several` sources, each has a download slot of its own."""
        self._slots = crawler.settings.getdict("DOWNLOAD_SLOTS")
        self._several = several
        self._may_filter = isinstance(crawler.request_fingerprinter, Fingerprinter)

    def form(self, source: Source, url: str, trail: Trail, **options: Any) -> Request:
        meta = {SEARCH: trail, SESSION: trail["start"], PLACE: f"{source.name} {trail['start']}"}
        return self._request(source, url, meta, **options)

    def page(self, source: Source, url: str, trail: Trail, post: str | None = None, **options: Any) -> Request:
        """`post` is the body with which a feed is asked for."""
        if post is not None and not url.startswith("file:"):
            options |= {"method": "POST", "body": post, "headers": feed_headers(post)}
        place = f"{source.name} {trail['start']} {trail['page']}"
        meta = {WRAPPER: source.name, TRAIL: trail, PLACE: place, "is_start_request": trail["page"] == 1}
        if source.wrapper.navigation.form and trail["query"] is not None:
            meta[SESSION] = trail["start"]  # a site may keep the query in its session
        # A list that has begun goes first, while the site still knows of it.
        return self._request(source, url, meta, priority=int(SESSION in meta or trail["page"] > 1), **options)

    def detail(self, source: Source, pending: PendingRecord, **options: Any) -> Request:
        return self._request(source, pending.links[0][0], pending.meta(), priority=2, **options)

    def _request(self, source: Source, url: str, meta: dict[str, Any], **options: Any) -> Request:
        meta = {SOURCE: source.name, SESSION: "", "allow_offsite": True, **meta}  # see PagingMiddleware
        if source.name in self._slots or (self._several and urlsplit(url).hostname not in self._slots):
            meta["download_slot"] = source.name
            meta["autothrottle_dont_adjust_delay"] = "delay" in self._slots.get(source.name, {})
        return Request(url, meta=meta, dont_filter=not self._may_filter, **options)
