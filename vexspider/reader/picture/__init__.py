"""A picture of a page with each field boxed, and a legend."""

import asyncio
import base64
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Any, NamedTuple

from playwright.async_api import Frame

from vexspider.browser import Download, Renderer
from vexspider.browser.isolated import evaluate
from vexspider.layer import Layer
from vexspider.reader.address import PageName, url_of
from vexspider.reader.pool import read
from vexspider.reader.reading import Reading
from vexspider.reader.visit import records_of, visit
from vexspider.view import View
from vexspider.wrapper.model import Wrapper

TALLEST = 8000  # pixels; image viewers make a longer strip unreadably small
EXHIBIT = 1500  # pixels of height that evidence shows; more would cost each source time and disk
WIDEST = 1366  # pixels of a wide canvas that are kept even if they hold no record
MARGIN = 200  # pixels of the page that are shown beyond the records


class Tile(NamedTuple):
    """A screenshot, and where on the page its top left corner is."""

    x: int
    y: int
    image: bytes


async def picture(renderer: Renderer, wrapper: Wrapper, page: PageName) -> tuple[bytes, Reading]:
    """A PNG, and the reading that it shows."""
    download = (await visit(renderer, wrapper, page)).download
    async with on_screen(renderer, download or url_of(page), records_of(wrapper), wrapper.view) as (layer, frame):
        return await _draw(frame, wrapper, layer, TALLEST)


async def snapshot(renderer: Renderer, wrapper: Wrapper, download: Download) -> bytes:
    """A PNG of the first records of a page that is at hand."""
    async with on_screen(renderer, download, records_of(wrapper), wrapper.view) as (layer, frame):
        return (await _draw(frame, wrapper, layer, EXHIBIT))[0]


@asynccontextmanager
async def on_screen(
    renderer: Renderer, page: Download | str, watched: Callable[[Layer], object], view: View
) -> AsyncIterator[tuple[Layer, Frame]]:
    """A page's layer, and the frame that shows it. A download is laid out; an address runs until `watched` settles."""
    if isinstance(page, Download):
        async with renderer.laid_out(page, view) as (layer, tab):
            yield layer, tab.main_frame.child_frames[0]
    else:
        async with renderer.running_live(page, watched, view) as (layer, tab):
            yield layer, tab.main_frame


async def _screenfuls(frame: Frame, corners: Iterable[tuple[int, int]]) -> list[Tile]:
    """A screenshot from each corner. A larger window would need only one, and would lay the page out otherwise."""
    tiles: dict[tuple[int, int], Tile] = {}
    for corner in corners:
        x, y = await evaluate(frame, _asset("scroll.js"), list(corner))
        if (x, y) not in tiles:
            tiles[x, y] = Tile(x, y, await frame.page.screenshot())
    return list(tiles.values())


async def _draw(frame: Frame, wrapper: Wrapper, layer: Layer, tallest: int) -> tuple[bytes, Reading]:
    reading = await asyncio.to_thread(read, wrapper, layer)
    scene = _scene(wrapper, layer, reading, tallest)
    tiles = await _screenfuls(frame, ((0, y) for y in range(scene["top"], scene["bottom"], wrapper.viewport[1])))
    scene["tiles"] = [{"y": tile.y, "png": base64.b64encode(tile.image).decode()} for tile in tiles]
    async with await frame.page.context.new_page() as canvas:
        await canvas.set_content(_asset("picture.html"))
        await canvas.evaluate(_asset("picture.js"), scene)
        return await canvas.locator("body").screenshot(), reading


def _scene(wrapper: Wrapper, layer: Layer, reading: Reading, tallest: int) -> dict[str, Any]:
    """The boxes of each field, and the part of the page that holds them."""
    rows = reading.table.rows if reading.table and reading.records else []
    flat = {name: [[cell.piece for cell in row[name]] for row in rows if name in row] for name in wrapper.fields}
    pieces = {name: own for name, own in {**flat, **reading.nested}.items() if own or name not in wrapper.nested}
    fields: list[dict[str, Any]] = [
        {
            "name": name,
            "found": len(own) or sum(record.get(name) is not None for record in reading.records),
            "boxes": [piece.box(layer).tolist() for each in own for piece in each],
        }
        for name, own in pieces.items()
    ]
    width, height = wrapper.viewport
    boxes = [box for field in fields for box in field["boxes"]] or [[0, 0, 0, 0]]
    first, last = min(y for _, y, _, _ in boxes), max(y + tall for _, y, _, tall in boxes)
    top = 0 if first < height else first - MARGIN
    return {
        "fields": fields,
        "records": len(reading.records),
        "status": reading.verdict.status,
        "top": top,
        "bottom": min(max(last + MARGIN, top + height), top + tallest),
        "cutShort": last > top + tallest,
        "width": min(width, max(WIDEST, max(x + wide for x, _, wide, _ in boxes) + MARGIN)),
    }


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
