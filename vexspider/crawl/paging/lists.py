"""Going through a list page by page: which records are new, where it goes on, and why it ends."""

import logging

from scrapy.crawler import Crawler
from scrapy.http import Response

from vexspider.crawl.monitor import Monitor
from vexspider.crawl.paging.trail import TRAIL, Trail
from vexspider.crawl.reading.page import WRAPPER, RenderedResponse, post_of
from vexspider.crawl.resources import extension
from vexspider.crawl.signals import crawl_degraded
from vexspider.crawl.sources.pages import PageRecords
from vexspider.crawl.sources.wrappers import Source
from vexspider.extract.records import Record
from vexspider.navigate.batches import digest
from vexspider.navigate.sessions import telling_parts, without_session


class Lists:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._monitor = extension(crawler, Monitor)

    def turn(self, source: Source, response: RenderedResponse, trail: Trail) -> tuple[list[Record], Trail | None]:
        """The page's records that the list has not had, and the trail of the page at `response.onward.url`."""
        records, onward, url = response.reading.records, response.onward, response.url
        if not source.wrapper.navigation.is_paged or not records:
            return records, None
        content = digest(telling_parts(records))
        if content in trail["seen"]:
            if trail["page"] == 2:
                self.fault(source, f"its next page, {url}, repeats the first")
            self._loop(source, url)
            return [], None
        # Behind some "load more" links is the same list, longer.
        longer = trail["before"] and digest(telling_parts(records[: trail["before"]])) in trail["seen"]
        new = records[trail["before"] :] if longer else records
        pages = trail["page"] + onward.views - 1
        seen = f"{trail['seen']} {_request_digest(url, post_of(response.request))} {content}"
        if onward.fault:
            self.fault(source, f"its list stops short at {url}: {onward.fault}")
        elif onward.url and _request_digest(onward.url, onward.post) in seen:
            self._loop(source, onward.url)
        elif onward.cut or (onward.url and pages == trail["most"]):
            self._cut(source, url, pages, trail)
        elif onward.url:
            return new, trail | {"page": pages + 1, "number": onward.number, "seen": seen, "before": len(records)}
        elif pages == 1 and url == source.wrapper.start_url and self._is_full(source, records):
            lost = "scrolling brings no more" if source.wrapper.navigation.scroll else "its next control is gone"
            self.fault(source, f"{url} is a full page, and {lost}")
        return new, None

    def detail_page(self, source: Source, response: Response) -> tuple[PageRecords | None, Trail | None]:
        """What it adds to its record, or None if it has failed; and the trail of its next page, if it holds a list."""
        if not isinstance(response, RenderedResponse):
            if response.status < 400:
                self.fault(source, f"a detail page, {response.url}, is not an HTML page")
            return None, None
        name, page = response.meta[WRAPPER], PageRecords.of_response(response)
        if not source.is_list(name):
            if len(page.records) > 1:
                self.fault(source, f"a detail page, {response.url}, has {len(page.records)} records")
            return page if len(page.records) == 1 else None, None
        if response.reading.verdict.status == "broken":
            return None, None
        if not (trail := response.meta.get(TRAIL)):
            return page, None
        records, following = self.turn(Source(name, source.detail_wrappers[name], {}), response, trail)
        return page._replace(records=records), following

    def leave_early(self, source: Source) -> None:
        self._crawler.stats.inc_value("vexspider/lists/left_early")
        self._monitor.watch(source.name).counts.stopped_early = True

    def fault(self, source: Source, reason: str) -> None:
        self._crawler.signals.send_catch_log(crawl_degraded, wrapper=source.name, reason=reason)

    def _is_full(self, source: Source, records: list[Record]) -> bool:
        """It is as long as the page that the way on was taught on. History judges all other cases."""
        return len(records) == source.wrapper.taught_counts[0]

    def _loop(self, source: Source, url: str) -> None:
        self._crawler.stats.inc_value("vexspider/lists/looped")
        self._monitor.alerts.log(logging.INFO, f"a list of {source.name} ends, since it has come round again at {url}")

    def _cut(self, source: Source, url: str, pages: int, trail: Trail) -> None:
        self._crawler.stats.inc_value("vexspider/lists/cut_short")
        cut = f"is cut short at {url}, after {pages} page{'s' * (pages != 1)}"
        if trail["most"]:
            self._monitor.watch(source.name).counts.add_gap("a list was cut short by max_pages")
            self._monitor.alerts.log(logging.WARNING, f"a list of {source.name} {cut}, by max_pages")
        else:
            self.fault(source, f"its list {cut} in one tab (VEXSPIDER_MAX_SCROLLS)")


def _request_digest(url: str, post: str | None) -> str:
    return digest(without_session(url) + (post or ""))
