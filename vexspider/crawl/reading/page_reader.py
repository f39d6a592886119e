"""Reading a downloaded page: by a plan where one holds, and otherwise laid out."""

import asyncio
import os
import time
from collections import defaultdict
from pathlib import Path

from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse, Response

from vexspider.browser.download import feed_text
from vexspider.browser.markup import check_markup
from vexspider.crawl.reading.page import RenderedResponse, header_of
from vexspider.crawl.resources import CrawlResources
from vexspider.crawl.signals import crawl_degraded
from vexspider.errors import VexspiderError
from vexspider.health.verdict.page import Verdict
from vexspider.layer import Layer
from vexspider.plan.compiler import Attempt, Compiler, Mismatch
from vexspider.plan.document import HtmlDocument
from vexspider.reader.pool import cores, read
from vexspider.reader.reading import Reading

OK = Verdict("ok")
PARSED_APART = 2**17  # bytes; the parser lets go of the interpreter, so a larger page is parsed on another core
LARGE = 2 * 2**20  # bytes; a plan reads a larger page in a thread, so as not to hold the reactor up
# For these reasons a page is rendered whatever the pages before it teach.
SETTLED = ("sample", "status", "dropped")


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
        self._compilers: dict[str, Compiler] = {}
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._renders_checked: dict[str, int] = defaultdict(int)
        # Enough to keep every tab and every worker busy. The other pages wait here, where a plan may yet take them.
        self._rendering = asyncio.Semaphore(resources.renderer.tabs + max(cores() // 2, 1))

    async def read(self, name: str, response: Response) -> RenderedResponse:
        limits = self._resources.renderer.limits
        limits.check("page_bytes", len(response.body), response.url)
        if self._resources.wrapper(name).is_feed or not isinstance(response, HtmlResponse):
            return await self._read_feed(name, response)
        if not self._compile:
            async with self._rendering:
                return await self._lay_out(name, response, "off")
        large = len(response.body) > PARSED_APART
        document = await asyncio.to_thread(self._parse, response) if large else self._parse(response)
        checked = self._renders_checked[name]
        compiler, attempt = await self._attempt(name, response, document)
        if attempt.reason:
            async with self._rendering:
                if self._renders_checked[name] != checked and attempt.reason not in SETTLED:
                    compiler, attempt = await self._attempt(name, response, document)
                if attempt.reason:
                    rendered = await self._lay_out(name, response, attempt.reason)
                    await self._check(name, compiler, attempt, rendered)
                    return rendered
        assert attempt.records is not None
        limits.check("records", len(attempt.records), response.url)
        self._crawler.stats.inc_value("vexspider/compiled")
        return RenderedResponse.of(response, None, Reading(attempt.records, OK, None, False))

    async def _read_feed(self, name: str, response: Response) -> RenderedResponse:
        wrapper = self._resources.wrapper(name)
        encoding, text = feed_text(header_of(response, "Content-Type"), response.body)
        layer = Layer.of_feed(response.url, text, response.status, header_of(response, "Link"))
        async with self._rendering:
            reading = await asyncio.to_thread(read, wrapper, layer, self._resources.renderer.limits)
        self._crawler.stats.inc_value("vexspider/feeds")
        return RenderedResponse.of(response.replace(cls=HtmlResponse, encoding=encoding), layer, reading)

    def _parse(self, response: HtmlResponse) -> HtmlDocument:
        page = self._resources.download(response)
        check_markup(page.url, page.html, self._resources.renderer.limits)
        return HtmlDocument(page.url, page.html, page.encoding)

    async def _attempt(self, name: str, response: HtmlResponse, document: HtmlDocument) -> tuple[Compiler, Attempt]:
        wrapper = self._resources.wrapper(name)
        if name not in self._compilers or self._compilers[name].wrapper is not wrapper:  # a repair voids the plans
            self._compilers[name] = Compiler(wrapper, self._resources.renderer.stylesheet)
        compiler, page = self._compilers[name], (document, response.status)
        async with self._turns[name]:
            large = len(response.body) > LARGE
            return compiler, await asyncio.to_thread(compiler.attempt, *page) if large else compiler.attempt(*page)

    async def _lay_out(self, name: str, response: HtmlResponse, reason: str) -> RenderedResponse:
        wrapper = self._resources.wrapper(name)
        download = self._resources.download(response)
        layer = await self._resources.renderer.lay_out(download, wrapper.view)
        reading = await asyncio.to_thread(read, wrapper, layer, self._resources.renderer.limits)
        self._crawler.stats.inc_value("vexspider/rendered/layout")
        self._crawler.stats.inc_value(f"vexspider/not_compiled/{reason}")
        return RenderedResponse.of(response, layer, reading)

    async def _check(self, name: str, compiler: Compiler, attempt: Attempt, rendered: RenderedResponse) -> None:
        layer, reading = rendered.layer, rendered.reading
        assert layer
        if compiler.wrapper is not self._resources.wrapper(name):
            return
        table = reading.table if reading.verdict.status == "ok" and reading.is_flat else None
        async with self._turns[name]:
            mismatch = await asyncio.to_thread(compiler.check, attempt, layer, reading.records, table)
        self._renders_checked[name] += 1
        if mismatch:
            self._report(name, rendered.url, mismatch)

    def _report(self, name: str, url: str, mismatch: Mismatch) -> None:
        stats, count = self._crawler.stats, len(mismatch.addresses)
        stats.inc_value("vexspider/mismatches")
        stats.inc_value("vexspider/unchecked", count)
        reason = f"its plan is dropped, because it disagrees with the render of {url} ({mismatch.difference})"
        if count:
            file = self._state.absolute() / "unchecked" / f"{name}-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.txt"
            try:
                file.parent.mkdir(parents=True, exist_ok=True)
                with file.open("a", encoding="utf-8") as listing:
                    listing.writelines(f"{address}\n" for address in mismatch.addresses)
            except OSError as error:
                reason += f"; its last {count} pages may be wrong, and {file} cannot list them: {error.strerror}"
            else:
                reason += f"; to read its last {count} pages again, crawl with -s VEXSPIDER_COMPILE=0 -a urls={file}"
        self._crawler.signals.send_catch_log(crawl_degraded, wrapper=name, reason=reason)
