"""Reading one wrapper's pages outside a crawl, by the plans in a state folder if there is one."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

from vexspider.browser import Download, Renderer
from vexspider.reader.address import PageName, url_of
from vexspider.reader.fallback import Mode, best_reading_of
from vexspider.reader.planned import PlannedReader, account_of
from vexspider.reader.pool import read
from vexspider.reader.reading import Reading
from vexspider.reader.visit import load, read_download, records_of, render, visit
from vexspider.wrapper.model import Wrapper


class SourceReader:
    """`warn` is told of a plan that a sample has shown to be wrong."""

    def __init__(
        self, renderer: Renderer, wrapper: Wrapper, name: str, state: Path | None, warn: Callable[[str], None]
    ) -> None:
        self._renderer, self._wrapper, self._name, self._state, self._warn = renderer, wrapper, name, state, warn
        self._planned = (
            PlannedReader(renderer, wrapper, state, partial(render, renderer, wrapper))
            if state and wrapper.render == "layout"
            else None
        )

    async def read(self, page: PageName) -> Reading:
        if not self._planned:
            return (await visit(self._renderer, self._wrapper, page)).reading
        url, renderer, wrapper = url_of(page), self._renderer, self._wrapper

        async def read_in(mode: Mode) -> Reading:
            if mode == "layout":
                return await self.read_download(await renderer.download(url, early=False))
            layer, _ = await load(renderer, wrapper, url, mode, records_of(wrapper))
            return await asyncio.to_thread(read, wrapper, layer)

        return (await best_reading_of(wrapper.mode, read_in))[0]

    async def read_download(self, page: Download) -> Reading:
        if not self._planned or not self._state:
            return await read_download(self._renderer, self._wrapper, page)
        outcome = await self._planned.read(page)
        if outcome.mismatch:
            self._warn(f"wrapper {self._name}: {account_of(outcome.mismatch, self._name, self._state)}")
        return outcome.reading

    def close(self) -> None:
        if self._planned:
            self._planned.close()
