"""Reading pages without a crawl: laid out first, and live where that is not enough."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from vexspider.browser import Download, Renderer
from vexspider.errors import PageError
from vexspider.layer import Layer
from vexspider.reader.address import PageName, url_of
from vexspider.reader.fallback import Mode, best_reading_of
from vexspider.reader.pool import read, running
from vexspider.reader.reading import Reading
from vexspider.wrapper.model import Wrapper

AHEAD = 4  # pages in progress at once; more hides slow answers, and leans harder on the site


@dataclass(frozen=True)
class Visit:
    reading: Reading
    layer: Layer
    download: Download | None
    """What was laid out, or None if the reading is of the live page."""


@asynccontextmanager
async def started(renderer: Renderer) -> AsyncIterator[Renderer]:
    """The processes that read pages start at once, and the browser when a page needs it."""
    with running():
        try:
            yield renderer
        finally:
            await renderer.close()


def records_of(wrapper: Wrapper) -> Callable[[Layer], object]:
    """What a live page is watched for."""
    return lambda layer: read(wrapper, layer).records


async def render(
    renderer: Renderer, wrapper: Wrapper, download: Download, *, carrying: bool = False
) -> tuple[Layer, Reading]:
    layer = await renderer.lay_out(download, wrapper.view, carrying=carrying)
    return layer, await asyncio.to_thread(read, wrapper, layer, renderer.limits)


async def read_download(renderer: Renderer, wrapper: Wrapper, download: Download) -> Reading:
    return (await render(renderer, wrapper, download))[1]


async def load(
    renderer: Renderer,
    wrapper: Wrapper,
    url: str,
    mode: Mode,
    watched: Callable[[Layer], object],
    feeds: list[Download] | None = None,
) -> tuple[Layer, Download | None]:
    """The page's layer in that mode, and what was laid out. A live page runs until `watched` settles.

    The feeds that it fetches are added to `feeds`. For a draft, the address may be a feed's itself.
    """
    if mode == "live":
        return await renderer.run_live(url, watched, wrapper.view, feeds), None
    download = await renderer.download(
        url, feed=wrapper.is_feed or (False if wrapper.taught_counts else None), post=wrapper.post
    )
    return await renderer.lay_out(download, wrapper.view), download


async def visit(renderer: Renderer, wrapper: Wrapper, page: PageName) -> Visit:
    url = url_of(page)
    loaded: dict[Mode, tuple[Layer, Download | None]] = {}

    async def read_in(mode: Mode) -> Reading:
        loaded[mode] = await load(renderer, wrapper, url, mode, records_of(wrapper))
        return await asyncio.to_thread(read, wrapper, loaded[mode][0])

    reading, mode = await best_reading_of(wrapper.mode, read_in)
    return Visit(reading, *loaded[mode])


async def visit_each(
    reading_of: Callable[[str], Awaitable[Reading]], pages: Iterable[str]
) -> AsyncGenerator[tuple[str, Reading | PageError]]:
    """Each page with its reading, or with why there is none, in the order given."""

    async def outcome(page: str) -> tuple[str, Reading | PageError]:
        try:
            return page, await reading_of(page)
        except PageError as error:
            return page, error

    ahead: deque[asyncio.Task[tuple[str, Reading | PageError]]] = deque()
    try:
        for page in pages:
            ahead.append(asyncio.create_task(outcome(page)))
            if len(ahead) == AHEAD:
                yield await ahead.popleft()
        while ahead:
            yield await ahead.popleft()
    finally:
        for task in ahead:
            task.cancel()
        await asyncio.gather(*ahead, return_exceptions=True)
