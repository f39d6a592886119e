"""Where a request stands in a source. It is all plain data in `meta`, so that it survives any queue."""

import hashlib
from typing import Self, TypedDict

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.utils.request import fingerprint

TRAIL = "_vexspider_trail"
"""The meta key for a list page's `Trail`."""
PLACE = "_vexspider_place"
"""The meta key that tells apart requests for one address: by two wrappers, say, or for two records."""


class Trail(TypedDict):
    """The way through one list, up to a page."""

    start: str
    """What tells this list from the crawl's others."""
    query: str | None
    page: int
    """How many pages the list has had, with this one."""
    most: int | None
    number: int | None
    """What the pager calls this page, if that is known."""
    seen: str
    """Digests of the earlier pages' addresses and records."""
    before: int
    """How many records the page before had."""


def first_page(start: str, query: str | None, most: int | None) -> Trail:
    return Trail(start=start, query=query, page=1, most=most, number=None, seen="", before=0)


def is_next_page(request: Request) -> bool:
    return TRAIL in request.meta and request.meta[TRAIL]["page"] > 1


class Fingerprinter:
    """Scrapy's filter then drops only what a resumed crawl has had. A dropped detail page would lose its record."""

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls()

    def fingerprint(self, request: Request) -> bytes:
        if PLACE not in request.meta:
            return fingerprint(request)
        place = repr((request.meta[PLACE], request.meta.get("redirect_times", 0)))
        return hashlib.sha1(fingerprint(request) + place.encode(errors="replace")).digest()
