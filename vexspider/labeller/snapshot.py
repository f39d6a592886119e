"""A page as the labeller holds it: its layer, screenshots of that very render, and the spots that lie over them."""

import asyncio
import secrets
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

import orjson

from vexspider.browser import Download, Renderer
from vexspider.browser.isolated import evaluate
from vexspider.labeller.spots import Spot, spots_of
from vexspider.layer import Layer
from vexspider.page.model import Page
from vexspider.reader.fallback import Mode, ModeFinding, in_best_mode
from vexspider.reader.picture import Tile, on_screen, screenfuls
from vexspider.reader.pool import read
from vexspider.reader.visit import records_of
from vexspider.wrapper.model import Wrapper

MOST_TILES = 40  # screenfuls; more would take the renderer's whole timeout on a slow machine
MOST_COLUMNS = 3  # of screenfuls, for a page that is wider than its window
BARE = 400  # characters of text under which a page with scripts may be a mere shell for them

_MEASURE = files(__package__).joinpath("measure.js").read_text(encoding="utf-8")


@dataclass(frozen=True, eq=False)
class Snapshot:
    url: str
    """As it was asked for."""
    page: Page
    live: bool
    spots: list[Spot]
    tiles: list[Tile]
    cut_short: bool
    """The page goes on below its last tile."""
    key: str = field(default_factory=lambda: secrets.token_hex(4))

    @property
    def layer(self) -> Layer:
        return self.page.layer


async def load(renderer: Renderer, wrapper: Wrapper, url: str, live: bool | None = None) -> Snapshot:
    """With no `live`, the page's scripts run if the wrapper says so, or if they bring records or most of its text."""
    if live is not None:
        return await _snapshot(renderer, wrapper, url, url if live else await renderer.download(url))
    plain: tuple[Snapshot, list[dict[str, Any]]] | None = None

    async def attempt(mode: Mode) -> tuple[Snapshot, ModeFinding]:
        """A page with no records can still be taught, so the live one counts only if it shows more."""
        nonlocal plain
        snapshot = await _snapshot(renderer, wrapper, url, url if mode == "live" else await renderer.download(url))
        reading = await asyncio.to_thread(read, wrapper, snapshot.layer) if wrapper.layouts else None
        records = reading.records if reading else []
        if plain:
            other_records = bool(records) and records != plain[1]
            return snapshot, ModeFinding(other_records or (not plain[1] and _fills(snapshot, plain[0])))
        plain = snapshot, records
        is_shell = snapshot.layer.scripts_pending and len(snapshot.layer.text) < BARE
        return snapshot, ModeFinding(True, reading.needs_live if reading else is_shell)

    return (await in_best_mode(wrapper.mode, attempt))[0]


def _fills(scripted: Snapshot, plain: Snapshot) -> bool:
    return len(plain.layer.text) < BARE and len(scripted.layer.text) > 1.5 * len(plain.layer.text)


async def _snapshot(renderer: Renderer, wrapper: Wrapper, url: str, source: Download | str) -> Snapshot:
    watched = records_of(wrapper) if wrapper.layouts else _size_once_filled
    async with on_screen(renderer, source, watched, wrapper.view) as (layer, frame):
        measured = orjson.loads(await evaluate(frame, _MEASURE))
        spots = spots_of(layer, measured)
        width, height = wrapper.viewport
        right = max((word[2] + word[4] for spot in spots for word in spot.words), default=0)
        lefts = range(0, max(right, 1), width)[:MOST_COLUMNS]
        corners = [(left, top) for top in range(0, max(measured["height"], 1), height) for left in lefts]
        tiles = await screenfuls(frame, corners[:MOST_TILES], "jpeg")
    right, bottom = max(tile.x for tile in tiles) + width, max(tile.y for tile in tiles) + height
    spots = [spot for spot in spots if spot.box[0] < right and spot.box[1] < bottom]
    return Snapshot(url, Page(layer), isinstance(source, str), spots, tiles, len(corners) > MOST_TILES)


def _size_once_filled(layer: Layer) -> int:
    """With no records to wait for, a live page is ready when it has text and has stopped growing."""
    return len(layer.texts) if len(layer.text) >= BARE else 0
