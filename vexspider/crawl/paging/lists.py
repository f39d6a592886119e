"""Going through a list page by page: which records are new, where it goes on, and why it ends."""

import logging
from typing import Any

from scrapy.crawler import Crawler

from vexspider.crawl.monitor import Monitor
from vexspider.crawl.paging.trail import Trail
from vexspider.crawl.reading.page import RenderedResponse, post_of
from vexspider.crawl.resources import extension
from vexspider.crawl.signals import crawl_degraded
from vexspider.crawl.sources.wrappers import Source
from vexspider.extract.records import Record
from vexspider.navigate.batches import digest, key_of
from vexspider.navigate.sessions import telling_parts, without_session, without_sessions


class Lists:
    def __init__(self, crawler: Crawler, state: dict[str, Any]) -> None:
        """`state` is the spider's, which outlasts a pause."""
        self._crawler = crawler
        self._state = state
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

    async def unseen(self, source: Source, records: list[Record], response: RenderedResponse) -> list[Record]:
        """The records whose keys the crawl has not had."""
        keys = [key_of(record, source.wrapper.navigation.keys) for record in without_sessions(records)]
        if share := self._monitor.share:
            assert response.request
            new = await share.claim(response.request, source.name, set(filter(None, keys)))
        else:
            seen = self._state.setdefault("vexspider_keys", {}).setdefault(source.name, set())
            seen |= (new := set(filter(None, keys)) - seen)
        unseen = []
        for key, record in zip(keys, records, strict=True):
            if key is None or key in new:
                new -= {key}
                unseen.append(record)
            else:
                self._crawler.stats.inc_value("vexspider/repeats")
        return unseen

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
            self._monitor.alerts.log(logging.WARNING, f"a list of {source.name} {cut}, by max_pages")
        else:
            self.fault(source, f"its list {cut} in one tab (VEXSPIDER_MAX_SCROLLS)")


def _request_digest(url: str, post: str | None) -> str:
    return digest(without_session(url) + (post or ""))
