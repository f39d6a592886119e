"""The plain-Python way in."""

import logging
from collections.abc import Coroutine, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self, TypeVar

from vexspider.browser import Download, Renderer
from vexspider.browser.blocking import Background
from vexspider.errors import BrowserError, WrapperError
from vexspider.health.history.home import state_folder
from vexspider.learn.example import examples_from
from vexspider.reader import pool
from vexspider.reader.address import PageName, url_of
from vexspider.reader.fallback import Mode
from vexspider.reader.reading import Reading
from vexspider.reader.source import SourceReader
from vexspider.reader.teaching import draft, teach
from vexspider.wrapper.model import Wrapper

T = TypeVar("T")
WRAPPERS_KEPT = 256  # whose plans are held in memory


class Reader:
    """A browser that reads pages with wrappers, and learns them. Use it in a `with` block, or call `close`.

    Its methods block, and may be called from several threads at once.
    """

    def __init__(self, *, chromium: str | None = None, timeout: float = 60.0, state: Path | str | None = None) -> None:
        """With `state`, a folder, pages are read by plans that are kept there, and the browser starts when needed."""
        self._state = None if state is None else state_folder(state)
        self._sources: dict[int, tuple[Wrapper, SourceReader]] = {}
        self._renderer = Renderer(chromium=chromium, timeout=timeout)
        self._background: Background | None = Background()
        self._workers = ExitStack()
        try:
            self._workers.enter_context(pool.running())
            if not self._state:
                self._run(self._renderer.start())
        except BaseException:
            self.close()
            raise

    def read(self, wrapper: Wrapper, page: PageName, *, html: str | None = None) -> Reading:
        """The records of a URL or file. With `html`, that is read as it is, and `page` only says where it is from."""
        if not wrapper.taught_counts:
            raise WrapperError("this wrapper has no layout yet: learn one first")
        return self._run(self._read(wrapper, page, html))

    def learn(
        self,
        page: PageName,
        example: Mapping[str, Any] | Sequence[Mapping[str, Any]],
        *,
        wrapper: Wrapper | None = None,
        correct: bool = False,
        live: bool = False,
        records: int | None = None,
    ) -> Wrapper:
        """A wrapper learned from one record of a page, or from several.

        Given a `wrapper`, it returns a copy with one more layout, or with `correct` a copy that is corrected.
        `records` is how many the page has.
        """
        if correct and not wrapper:
            raise WrapperError("there is no wrapper to correct: pass one as `wrapper`")
        url = url_of(page)
        wrapper = wrapper or draft(start_url=url)
        examples = examples_from(example, wrapper.fields)
        render: Mode | None = "live" if live else None
        teaching = teach(self._renderer, wrapper, url, examples, correct=correct, records=records, render=render)
        return self._run(teaching).wrapper

    def close(self) -> None:
        if background := self._background:
            self._background = None
            try:
                background.run(self._close())
            finally:
                self._workers.close()
                background.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    async def _read(self, wrapper: Wrapper, page: PageName, html: str | None) -> Reading:
        if not (source := self._sources.get(id(wrapper), (None, None))[1]):
            source = SourceReader(
                self._renderer, wrapper, "reader", self._state, logging.getLogger("vexspider").warning
            )
            if self._state:
                if len(self._sources) == WRAPPERS_KEPT:
                    self._sources.pop(next(iter(self._sources)))[1].close()
                self._sources[id(wrapper)] = wrapper, source
        if html is None:
            return await source.read(page)
        return await source.read_download(Download(url_of(page), html, is_feed=wrapper.is_feed))

    async def _close(self) -> None:
        for _, source in self._sources.values():
            source.close()
        await self._renderer.close()

    def _run(self, work: Coroutine[Any, Any, T]) -> T:
        if not self._background:
            work.close()
            raise BrowserError("this Reader is closed")
        return self._background.run(work)
