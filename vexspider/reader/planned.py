"""Reading downloaded pages by a wrapper's plans where one holds, and else by renders, from which the plans learn."""

import asyncio
import os
import time
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from pathlib import Path
from typing import NamedTuple

from vexspider.browser import Download, Renderer
from vexspider.browser.markup import check_markup
from vexspider.health.verdict.page import Verdict, with_doubt
from vexspider.layer import Layer
from vexspider.plan.compiler import Attempt, Compiler, Mismatch, Render
from vexspider.plan.document import HtmlDocument
from vexspider.plan.kept import PlanFiles
from vexspider.reader.reading import Reading
from vexspider.wrapper.model import Wrapper

PARSED_APART = 2**17  # characters; the parser lets go of the interpreter, so a larger page is parsed on another core
LARGE = 2 * 2**20  # characters; a plan reads a larger page in a thread, so as not to hold the event loop up
SETTLED = ("sample", "status", "dropped")  # for these reasons a page is rendered whatever the pages before it teach
MOST_STYLESHEETS = 500  # that are fetched to see whether kept plans still hold

Rendering = Callable[[Download], Awaitable[tuple[Layer, Reading]]]


class Outcome(NamedTuple):
    reading: Reading
    layer: Layer | None = None
    reason: str | None = None
    """Why the page was rendered."""
    mismatch: Mismatch | None = None


class PlannedReader:
    """`turn` is held around each render. Pages that wait for it may yet be taken by a plan."""

    def __init__(
        self,
        renderer: Renderer,
        wrapper: Wrapper,
        state: Path,
        render: Rendering,
        turn: AbstractAsyncContextManager[object] | None = None,
    ) -> None:
        self.wrapper = wrapper
        files = PlanFiles(state, wrapper)
        self.had_plans = files.exist()
        self._renderer, self._render, self._turn = renderer, render, turn or nullcontext()
        self._fetched: dict[str, str] = {}
        self._compiler = Compiler(wrapper, lambda url: self._fetched.get(url) or renderer.stylesheet(url), files)
        self._compiling = asyncio.Lock()
        self._renders = 0

    def close(self) -> None:
        self._compiler.close()

    async def read(self, page: Download) -> Outcome:
        document = await asyncio.to_thread(self._parse, page) if len(page.html) > PARSED_APART else self._parse(page)
        renders = self._renders
        attempt = await self._attempt(page, document)
        if attempt.reason:
            async with self._turn:
                if self._renders != renders and attempt.reason not in SETTLED:
                    attempt = await self._attempt(page, document)
                if attempt.reason:
                    layer, reading = await self._render(page)
                    return Outcome(reading, layer, attempt.reason, await self._check(attempt, layer, reading))
        assert attempt.records is not None
        self._renderer.limits.check("records", len(attempt.records), page.url)
        return Outcome(Reading(attempt.records, with_doubt(Verdict("ok"), self.wrapper), None, False))

    def _parse(self, page: Download) -> HtmlDocument:
        check_markup(page.url, page.html, self._renderer.limits)
        return HtmlDocument(page.url, page.html, page.encoding)

    async def _attempt(self, page: Download, document: HtmlDocument) -> Attempt:
        compiler = self._compiler
        async with self._compiling:
            if compiler.could_load(document):
                compiler.load(document, has_stylesheets=await self._fetch_stylesheets(page, document))
            if len(page.html) > LARGE:
                return await asyncio.to_thread(compiler.attempt, document, page.status)
            return compiler.attempt(document, page.status)

    async def _fetch_stylesheets(self, page: Download, document: HtmlDocument) -> bool:
        """False if one did not arrive. Each round brings the sheets that those of the last one import."""
        while lacking := self._lacking(document):
            if len(self._fetched) + len(lacking) > MOST_STYLESHEETS:
                return False
            texts = await asyncio.gather(*(self._renderer.fetch_stylesheet(page, url) for url in lacking))
            self._fetched |= {url: text for url, text in zip(lacking, texts, strict=True) if text is not None}
            if None in texts:
                return False
        return True

    def _lacking(self, document: HtmlDocument) -> list[str]:
        return [
            url
            for url, _ in document.stylesheets(lambda url: self._fetched.get(url, ""))
            if url and url not in self._fetched
        ]

    async def _check(self, attempt: Attempt, layer: Layer, reading: Reading) -> Mismatch | None:
        is_ok, only_lacks = reading.verdict.reads_as_taught, bool(reading.verdict.absent)
        render = Render(
            layer, reading.records, is_ok, reading.table, reading.is_flat, reading.nested_pieces, only_lacks
        )
        async with self._compiling:
            mismatch = await asyncio.to_thread(self._compiler.check, attempt, render)
        self._renders += 1
        return mismatch


def account_of(mismatch: Mismatch, name: str, state: Path) -> str:
    """What a person must know of it. The pages that it puts in doubt are listed in a file."""
    reason = f"its plan is dropped, because it disagrees with the render of {mismatch.url} ({mismatch.difference})"
    if not (count := len(mismatch.addresses)):
        return reason
    file = state.absolute() / "unchecked" / f"{name}-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.txt"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("a", encoding="utf-8") as listing:
            listing.writelines(f"{address}\n" for address in mismatch.addresses)
    except OSError as error:
        return f"{reason}; its last {count} pages may be wrong, and {file} cannot list them: {error.strerror}"
    return f"{reason}; to read its last {count} pages again, crawl with -s VEXSPIDER_COMPILE=0 -a urls={file}"
