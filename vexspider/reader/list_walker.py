"""Walking a list in a live page, by clicks and scrolling, to its end."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace

from playwright.async_api import Error

from vexspider.browser.actions import PageActions
from vexspider.browser.chromium import first_line
from vexspider.browser.live import LivePage
from vexspider.errors import RefusedError
from vexspider.extract.table import Table
from vexspider.layer import Layer
from vexspider.navigate.batches import Batches
from vexspider.navigate.control import Next, find_next
from vexspider.reader.reading import Reading
from vexspider.wrapper.model import Wrapper

STALE = 3  # times in a row that the page may change between a look at it and the click


@dataclass(frozen=True)
class WalkResult:
    reading: Reading
    """The first view's, with the records of all."""
    views: int
    onward: Next | None = None
    """A link that the last view had."""
    cut: bool = False
    """There was more than the walk was allowed to take."""
    fault: str | None = None
    may_pass: bool = False
    """The fault is the browser's or the server's, so another try may not meet it."""


class ListWalker:
    """`timeout` bounds each step, and `pause` is the time between two. Whatever stops it, what it has is kept."""

    def __init__(self, wrapper: Wrapper, live: LivePage, read: Callable[[Layer], Reading], timeout: float) -> None:
        self._navigation = wrapper.navigation
        self._actions = PageActions(live)
        self._live = live
        self._read = read
        self._timeout = timeout
        self._batches = Batches(wrapper)

    async def run(self, layer: Layer, most: int, pause: float, *, begun: bool = False) -> WalkResult:
        """From the page's settled `layer`, through at most `most` views. A list that has `begun` had pages before."""
        first = reading = await asyncio.to_thread(self._read, layer)
        self._batches.add(first.records)
        # The list is the one that `_batches` goes on filling.
        walked, number = WalkResult(replace(first, records=self._batches.records), 1), 1
        while reading.table:
            control = self._control(layer, reading.table, number)
            if (control and control.url) or not (control or self._navigation.scroll):
                return replace(walked, onward=control)
            if control and walked.views >= most:
                return replace(walked, cut=True)
            await asyncio.sleep(pause)
            try:
                async with asyncio.timeout(self._timeout):
                    layer = await self._step(layer, reading.table, control, number)
            except (Error, TimeoutError) as error:
                cause = first_line(error) if isinstance(error, Error) else f"no answer in {self._timeout:g} seconds"
                return replace(walked, fault=cause, may_pass=True)
            except RefusedError as error:
                return replace(walked, fault=str(error))
            reading = await asyncio.to_thread(self._read, layer)
            if not self._batches.has_news(reading.records):
                if trouble := self._actions.trouble():
                    return replace(walked, fault=trouble, may_pass=True)
                return replace(walked, fault=_why_not(reading, control if walked.views == 1 and not begun else None))
            if walked.views >= most:
                return replace(walked, cut=True)
            if not self._batches.add(reading.records, scrolled=not control):
                break
            walked = replace(walked, views=walked.views + 1)
            if reading.verdict.status != "ok" and walked.reading.verdict.status == "ok":
                walked = replace(walked, reading=replace(walked.reading, verdict=reading.verdict))
            number = control.number if control and control.number else number + 1
        return walked

    def _control(self, layer: Layer, table: Table, number: int) -> Next | None:
        return find_next(layer, table, self._navigation.next, number) if self._navigation.next else None

    async def _step(self, layer: Layer, table: Table, control: Next | None, number: int) -> Layer:
        def news(seen: Layer) -> object:
            records = self._read(seen).records
            return self._batches.has_news(records) and records

        for _ in range(STALE):
            if control:
                acted = await self._actions.click(layer, control.element)
            else:
                pieces = [cell.piece for row in table.rows for cells in row.values() for cell in cells]
                lowest = max(pieces, key=lambda piece: int(piece.box(layer)[1]))
                holder = next((r.first for r in table.regions if r.first <= lowest.element < r.last), lowest.element)
                acted = await self._actions.scroll_past(layer, holder or lowest.element)
            if acted:
                return await self._live.settle(news, limit=self._timeout / 2)
            layer = await self._live.capture()
            table = (await asyncio.to_thread(self._read, layer)).table or table
            control = control and self._control(layer, table, number)
        raise Error("the page changes too fast to be clicked or scrolled")


def _why_not(reading: Reading, first_control: Next | None) -> str | None:
    """Why no records came, unless the list has simply ended. Many leave their button there at the end."""
    if reading.verdict.status == "broken":
        return "; ".join(reading.verdict.reasons)
    if first_control and reading.records:
        return f"a click on {first_control.text!r} brings no more records"
    return None
