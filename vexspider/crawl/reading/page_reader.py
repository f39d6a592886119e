"""Reading a downloaded page: by a plan where one holds, and otherwise laid out."""

import asyncio
from functools import partial
from pathlib import Path

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse, Response

from vexspider.browser.download import Download, feed_text
from vexspider.crawl.monitor.stats import MonitorStats
from vexspider.crawl.reading.page import RenderedResponse, header_of
from vexspider.crawl.resources import CrawlResources
from vexspider.crawl.signals import crawl_degraded
from vexspider.errors import VexspiderError
from vexspider.layer import Layer
from vexspider.plan.compiler import Mismatch
from vexspider.reader.planned import PlannedReader, account_of
from vexspider.reader.pool import cores, read
from vexspider.reader.reading import Reading
from vexspider.reader.series import Series
from vexspider.wrapper.model import Wrapper


class PageReader:
    def __init__(self, crawler: Crawler, resources: CrawlResources, state: Path) -> None:
        try:
            self._compile = crawler.settings.getbool("VEXSPIDER_COMPILE", True)
        except ValueError as error:
            raise VexspiderError(
                f"VEXSPIDER_COMPILE is {crawler.settings['VEXSPIDER_COMPILE']!r}: use 0 or 1"
            ) from error
        self._crawler = crawler
        self._resources = resources
        self._state = state
        self._planned: dict[str, PlannedReader] = {}
        self._series: dict[str, Series] = {}
        crawler.signals.connect(self._close, signals.spider_closed)
        # Enough to keep every tab and every worker busy. The other pages wait here, where a plan may yet take them.
        self._rendering = asyncio.Semaphore(resources.renderer.tabs + max(cores() // 2, 1))

    async def read(self, name: str, response: Response) -> RenderedResponse:
        limits = self._resources.renderer.limits
        limits.check("page_bytes", len(response.body), response.url)
        if self._resources.wrapper(name).is_feed or not isinstance(response, HtmlResponse):
            return await self._read_feed(name, response)
        page, stats = self._resources.download(response), self._crawler.stats
        if self._compile:
            planned = self._plans_of(name)
            reading, layer, reason, mismatch = await planned.read(page)
            if mismatch and planned.wrapper is self._resources.wrapper(name):
                self._report(name, mismatch)
        else:
            async with self._rendering:
                (layer, reading), reason = await self._lay_out(name, self._resources.wrapper(name), page), "off"
        for key in ("rendered/layout", f"not_compiled/{reason}") if reason else ("compiled",):
            stats.inc_value(f"vexspider/{key}")
        return RenderedResponse.of(response, layer, reading)

    def may_need_no_browser(self, name: str) -> bool:
        wrapper = self._resources.wrapper(name)
        return self._compile and wrapper.render == "layout" and self._plans_of(name).had_plans

    def _plans_of(self, name: str) -> PlannedReader:
        wrapper = self._resources.wrapper(name)
        if name not in self._planned or self._planned[name].wrapper is not wrapper:  # a repair voids the plans
            lay_out = partial(self._lay_out, name, wrapper)
            self._planned[name] = PlannedReader(
                self._resources.renderer, wrapper, self._state, lay_out, self._rendering
            )
        return self._planned[name]

    def _close(self) -> None:
        for planned in () if MonitorStats(self._crawler).is_demo else self._planned.values():
            planned.close()

    async def _read_feed(self, name: str, response: Response) -> RenderedResponse:
        wrapper = self._resources.wrapper(name)
        encoding, text = feed_text(header_of(response, "Content-Type"), response.body)
        layer = Layer.of_feed(response.url, text, response.status, header_of(response, "Link"))
        async with self._rendering:
            reading = await asyncio.to_thread(read, wrapper, layer, self._resources.renderer.limits)
        self._crawler.stats.inc_value("vexspider/feeds")
        return RenderedResponse.of(response.replace(cls=HtmlResponse, encoding=encoding), layer, reading)

    async def _lay_out(self, name: str, wrapper: Wrapper, page: Download) -> tuple[Layer, Reading]:
        await self._resources.start_for(wrapper)
        if name not in self._series or self._series[name].wrapper is not wrapper:
            self._series[name] = Series(self._resources.renderer, wrapper)
        return await self._series[name].render(page)

    def _report(self, name: str, mismatch: Mismatch) -> None:
        self._crawler.stats.inc_value("vexspider/mismatches")
        self._crawler.stats.inc_value("vexspider/unchecked", len(mismatch.addresses))
        reason = account_of(mismatch, name, self._state)
        self._crawler.signals.send_catch_log(crawl_degraded, wrapper=name, reason=reason)
