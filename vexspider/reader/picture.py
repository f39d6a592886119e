"""A picture of a page with each field boxed, and a legend."""

import asyncio
import base64
from importlib.resources import files
from typing import Any

from playwright.async_api import Frame, Page

from vexspider.browser import Download, Renderer
from vexspider.layer import Layer
from vexspider.reader.address import PageName, url_of
from vexspider.reader.reading import Reading, read
from vexspider.reader.visit import records_of, visit
from vexspider.wrapper.model import Wrapper

TALLEST = 8000  # pixels; image viewers make a longer strip unreadably small
EXHIBIT = 1500  # pixels of height that evidence shows; more would cost each source time and disk
WIDEST = 1366  # pixels of a wide canvas that are kept even if they hold no record
MARGIN = 200  # pixels of the page that are shown beyond the records


async def picture(renderer: Renderer, wrapper: Wrapper, page: PageName) -> tuple[bytes, Reading]:
    """A PNG, and the reading that it shows."""
    download = (await visit(renderer, wrapper, page)).download
    if download:
        held = renderer.laid_out(download, wrapper.viewport)
    else:
        held = renderer.running_live(url_of(page), records_of(wrapper), wrapper.viewport)
    async with held as (layer, tab):
        return await _draw(tab, tab.main_frame.child_frames[0] if download else tab.main_frame, wrapper, layer, TALLEST)


async def snapshot(renderer: Renderer, wrapper: Wrapper, download: Download) -> bytes:
    """A PNG of the first records of a page that is at hand."""
    async with renderer.laid_out(download, wrapper.viewport) as (layer, tab):
        return (await _draw(tab, tab.main_frame.child_frames[0], wrapper, layer, EXHIBIT))[0]


async def _draw(tab: Page, frame: Frame, wrapper: Wrapper, layer: Layer, tallest: int) -> tuple[bytes, Reading]:
    reading = await asyncio.to_thread(read, wrapper, layer)
    scene = _scene(wrapper, layer, reading, tallest)
    scene["tiles"] = await _tiles(tab, frame, range(scene["top"], scene["bottom"], wrapper.viewport[1]))
    async with await tab.context.new_page() as canvas:
        await canvas.set_content(_asset("picture.html"))
        await canvas.evaluate(_asset("picture.js"), scene)
        return await canvas.locator("body").screenshot(), reading


def _scene(wrapper: Wrapper, layer: Layer, reading: Reading, tallest: int) -> dict[str, Any]:
    """The boxes of each field, and the part of the page that holds them."""
    rows = reading.table.rows if reading.table and reading.records else []
    fields: list[dict[str, Any]] = [
        {
            "name": name,
            "found": sum(bool(row.get(name)) for row in rows),
            "boxes": [cell.piece.box(layer).tolist() for row in rows for cell in row.get(name, ())],
        }
        for name in wrapper.fields
    ]
    width, height = wrapper.viewport
    boxes = [box for field in fields for box in field["boxes"]] or [[0, 0, 0, 0]]
    first, last = min(y for _, y, _, _ in boxes), max(y + tall for _, y, _, tall in boxes)
    top = 0 if first < height else first - MARGIN
    return {
        "fields": fields,
        "records": len(rows),
        "status": reading.verdict.status,
        "top": top,
        "bottom": min(max(last + MARGIN, top + height), top + tallest),
        "cutShort": last > top + tallest,
        "width": min(width, max(WIDEST, max(x + wide for x, _, wide, _ in boxes) + MARGIN)),
    }


async def _tiles(tab: Page, frame: Frame, offsets: range) -> list[dict[str, Any]]:
    """One screenshot for each screenful. A taller window would need only one, and would lay the page out otherwise."""
    tiles = []
    for offset in offsets:
        reached = await frame.evaluate(_asset("scroll.js"), offset)
        tiles.append({"y": reached, "png": base64.b64encode(await tab.screenshot()).decode()})
    return tiles


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
