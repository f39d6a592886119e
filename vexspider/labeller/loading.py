"""Loading a page for the labeller, in the mode that shows its records."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from vexspider.browser import Download, Renderer
from vexspider.errors import PageError
from vexspider.labeller.excerpts import opening_of
from vexspider.labeller.screenshots import Camera, Corner, Screenshots
from vexspider.labeller.snapshot import Snapshot
from vexspider.labeller.spots import Boxes, Spot, spots_of
from vexspider.labeller.threads import InterruptiblePage, in_thread
from vexspider.layer import Layer
from vexspider.page.documents.feed import MalformedFeedError
from vexspider.page.model import Page
from vexspider.reader.fallback import Mode, ModeFinding, in_best_mode
from vexspider.reader.picture import on_screen
from vexspider.reader.pool import read
from vexspider.reader.suggesting import size_once_ready
from vexspider.reader.visit import records_of
from vexspider.wrapper.model import Wrapper

MOST_COLUMNS = 5  # of screenfuls, for a page that is wider than its window
FULLER = 1.5  # times the text that a page with no records must have with its scripts for them to count

Watch = Callable[[Layer], object]


class Loader:
    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._holders: set[asyncio.Task[None]] = set()
        """They keep a page on screen until its screenshots are taken."""
        self._may_shoot = asyncio.Event()
        self._may_shoot.set()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """No screenshot is begun meanwhile, which leaves the processor to a step. No page may be loaded within."""
        self._may_shoot.clear()
        try:
            yield
        finally:
            self._may_shoot.set()

    async def load(self, wrapper: Wrapper, url: str, live: bool | None = None) -> Snapshot:
        """With no `live`, scripts run if the wrapper says so, or if they bring records or most of its text."""
        watch = records_of(wrapper) if wrapper.taught_counts else _size_of_opening
        if live is not None:
            return await self._snapshot(wrapper, url, live, watch)
        tried: list[tuple[Snapshot, object]] = []

        async def attempt(mode: Mode) -> tuple[Snapshot, ModeFinding]:
            """A page with no records can still be taught, so the live one counts only if it shows more."""
            snapshot = await self._snapshot(wrapper, url, mode == "live", watch)
            records, needs_live = await in_thread(_records_on, snapshot.layer, wrapper)
            tried.append((snapshot, records))
            plain, earlier = tried[0]
            is_fuller = not earlier and len(snapshot.layer.text) > FULLER * len(plain.layer.text)
            is_better = plain is snapshot or bool(records and records != earlier) or is_fuller
            return snapshot, ModeFinding(is_better, needs_live)

        best = (await in_best_mode(wrapper.mode, attempt))[0]
        for snapshot in (snapshot for snapshot, _ in tried if snapshot is not best):
            snapshot.screenshots.stop()
        return best

    async def reload(self, wrapper: Wrapper, old: Snapshot, live: bool, *, patient: bool) -> Snapshot:
        """A live page is taken once it shows other records, or if `patient`, only when nothing more happens on it."""

        def size_once_other(layer: Layer) -> int:
            return 0 if patient or layer.texts == old.layer.texts else _size_of_opening(layer)

        return await self._snapshot(wrapper, old.url, live, size_once_other)

    async def close(self) -> None:
        for holder in self._holders:
            holder.cancel()
        await asyncio.gather(*self._holders, return_exceptions=True)

    async def _snapshot(self, wrapper: Wrapper, url: str, live: bool, watch: Watch) -> Snapshot:
        feed = wrapper.is_feed or (False if wrapper.taught_counts else None)
        source = url if live else await self._renderer.download(url, feed=feed, post=wrapper.post)
        if isinstance(source, Download) and source.is_feed:
            return _of_feed(url, await self._renderer.lay_out(source))
        ready: asyncio.Future[Snapshot] = asyncio.get_running_loop().create_future()
        holder = asyncio.create_task(self._hold(wrapper, url, source, watch, ready))
        self._holders.add(holder)
        holder.add_done_callback(self._holders.discard)
        return await ready

    async def _hold(
        self, wrapper: Wrapper, url: str, source: Download | str, watch: Watch, ready: asyncio.Future[Snapshot]
    ) -> None:
        screenshots = Screenshots()
        try:
            async with on_screen(self._renderer, source, watch, wrapper.view) as (layer, frame):
                camera = await Camera.on(frame)
                cover, measured = await camera.cover(), await camera.measure()
                spots = spots_of(layer, boxes := Boxes(layer, measured["moved"]), measured)
                screenshots = Screenshots(_corners(spots, measured["size"], wrapper.viewport), cover)
                spots = [spot for spot in spots if spot.box[0] < MOST_COLUMNS * wrapper.viewport[0]]
                page = InterruptiblePage(layer)
                ready.set_result(Snapshot(url, page, isinstance(source, str), spots, boxes, screenshots))
                await screenshots.take(camera, self._may_shoot)
                await camera.close()
        except Exception as error:  # once it is open, a page that runs out of time only lacks its last screenshots
            if not ready.done():
                ready.set_exception(error)
        finally:
            screenshots.stop()
            ready.cancel()


def _of_feed(url: str, layer: Layer) -> Snapshot:
    page = Page(layer)
    try:
        page.document()
    except MalformedFeedError as error:
        cause = f"it answers with HTTP status {layer.status}" if layer.status >= 400 else error
        raise PageError(f"cannot read {url}: {cause}") from error
    return Snapshot(url, page, False, [], Boxes(layer), Screenshots())


def _corners(spots: list[Spot], size: tuple[int, int], viewport: tuple[int, int]) -> list[Corner]:
    """Of the first screenful, and of each that has something to point at. None lies past the page's end."""
    width, height = viewport
    cells = {(0, 0)}
    for x, y, wide, tall in (spot.box for spot in spots):
        columns = range(min(max(x + wide, 0) // width + 1, MOST_COLUMNS))
        rows = range(max(y, 0) // height, min(y + tall, size[1]) // height + 1)
        cells.update((row, column) for row in rows for column in columns)
    right, bottom = max(size[0] - width, 0), max(size[1] - height, 0)
    return list(dict.fromkeys((min(column * width, right), min(row * height, bottom)) for row, column in sorted(cells)))


def _records_on(layer: Layer, wrapper: Wrapper) -> tuple[Any, bool]:
    """What the page has of records, and whether its scripts may bring them."""
    if wrapper.taught_counts:
        reading = read(wrapper, layer)
        return reading.records, reading.needs_live
    size = _size_of_opening(layer)
    return size, layer.scripts_pending and not size


def _size_of_opening(layer: Layer) -> int:
    return size_once_ready(opening_of(Page(layer)).page)
