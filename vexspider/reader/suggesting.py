"""The likely tables at an address, in the mode that shows them."""

import asyncio

from vexspider.browser import Renderer
from vexspider.discover.tables import Suggestion, is_plain_to_see, suggest
from vexspider.layer import Layer
from vexspider.page.model import Page
from vexspider.reader.fallback import Mode, ModeFinding, in_best_mode
from vexspider.reader.teaching import check_status, draft
from vexspider.reader.visit import load


def size_once_plain(layer: Layer) -> int:
    """What a live page is watched for when nothing is known of it."""
    return len(layer.texts) if is_plain_to_see(Page(layer)) else 0


async def suggestions(renderer: Renderer, url: str, render: Mode | None) -> tuple[list[Suggestion], Mode]:
    async def attempt(mode: Mode) -> tuple[tuple[list[Suggestion], Mode], ModeFinding]:
        layer, _ = await load(renderer, draft(), url, mode, size_once_plain)
        check_status(url, layer.status)
        page = Page(layer)
        tables = await asyncio.to_thread(suggest, page)
        needs_live = layer.scripts_pending and not render and not is_plain_to_see(page)
        return (tables, mode), ModeFinding(bool(tables), needs_live)

    return (await in_best_mode(render or "layout", attempt))[0]
