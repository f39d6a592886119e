"""The downloader middleware that finds the way on from each page of a list."""

import asyncio
from collections import defaultdict
from dataclasses import replace
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.offsite import OffsiteMiddleware
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response

from vexspider.crawl.network.retries import retry
from vexspider.crawl.paging.trail import PLACE, TRAIL
from vexspider.crawl.reading.page import GO_LIVE, LIVE, WRAPPER, Continuation, RenderedResponse, again_live, post_of
from vexspider.crawl.resources import CrawlResources, extension
from vexspider.errors import PageError
from vexspider.health.verdict.page import Verdict
from vexspider.navigate.control import Next, find_next
from vexspider.navigate.feeds import next_request
from vexspider.navigate.next_link import NextLinkFinder, Unsure
from vexspider.plan.document import HtmlDocument
from vexspider.reader.pool import read
from vexspider.wrapper.model import Wrapper
from vexspider.wrapper.navigation import Control, NextPage


class PagingMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._resources = extension(crawler, CrawlResources)
        self._finders: dict[str, dict[Control, NextLinkFinder]] = defaultdict(dict)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def process_request(self, request: Request) -> None:
        if PLACE not in request.meta:
            return
        # Scrapy's own filter drops a request as it is queued, with no word to its errback.
        offsite, spider = self._crawler.get_downloader_middleware(OffsiteMiddleware), self._crawler.spider
        if offsite and spider and not offsite.should_follow(request, spider):
            self._crawler.stats.inc_value("offsite/filtered")
            raise IgnoreRequest("it is outside allowed_domains")
        if TRAIL in request.meta and self._resources.wrapper(request.meta[WRAPPER]).navigation.needs_scripts:
            request.meta.update(GO_LIVE)

    async def process_response(self, request: Request, response: Response) -> Request | Response:
        if TRAIL not in request.meta or not isinstance(response, RenderedResponse) or request.meta.get(LIVE):
            return response  # a live page has been walked in the browser
        if response.is_unchanged:
            return response
        name, number = request.meta[WRAPPER], request.meta[TRAIL]["number"]
        wrapper = self._resources.wrapper(name)
        if wrapper.navigation.next_page:
            await self._go_on_in_feed(request, response, wrapper.navigation.next_page)
        if not (control := wrapper.navigation.next) or not response.reading.records:
            return response
        finder = self._finders[name].setdefault(control, NextLinkFinder(control))
        page = self._resources.download(response)
        document = HtmlDocument(page.url, page.html, page.encoding)
        try:
            if response.layer is None:
                response.onward = Continuation(*finder.read(document, number) or ())
                return response
        except Unsure:
            self._crawler.stats.inc_value("vexspider/rendered/for_next")
        try:
            found = await self._seen(wrapper, response, number)
        except PageError as error:
            response.onward = Continuation(fault=str(error))
            return retry(self._crawler, request, error) or response
        finder.learn(document, found, number)
        if found and not found.url:
            return again_live(request)
        response.onward = Continuation(found.url, found.number) if found else Continuation()
        return response

    async def _go_on_in_feed(self, request: Request, response: RenderedResponse, way: NextPage) -> None:
        """A feed that counts does not say where it ends: that is at a shorter page, or at one that is not found."""
        trail, count = request.meta[TRAIL], len(response.reading.records)
        counts = way.by in ("offset", "page")
        if counts and response.status == 404 and trail["page"] > 1:
            response.reading = replace(response.reading, verdict=Verdict("empty", ("it is past the list's end",)))
        elif response.layer and count and not (counts and count < trail["before"]):
            found = await asyncio.to_thread(next_request, way, response.layer, post_of(request), count)
            response.onward = Continuation(found.url, post=found.post) if found else Continuation()

    async def _seen(self, wrapper: Wrapper, response: RenderedResponse, number: int | None) -> Next | None:
        layer, table = response.layer, response.reading.table
        if layer is None:
            layer = await self._resources.renderer.lay_out(self._resources.download(response), wrapper.view)
            table = (await asyncio.to_thread(read, wrapper, layer, self._resources.renderer.limits)).table
        if table is None:
            raise PageError(f"a render of {response.url} shows no records, and so no way on from them")
        return await asyncio.to_thread(find_next, layer, table, wrapper.navigation.next, number)
