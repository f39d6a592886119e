"""The likely tables at an address, in the mode that shows them."""

import asyncio
import re

from vexspider.browser import Renderer
from vexspider.discover.regions import likely_records
from vexspider.discover.tables import LIKELY, Suggestion, is_plain_to_see, suggest
from vexspider.page.model import Page
from vexspider.page.notices import said
from vexspider.reader.fallback import Mode, ModeFinding, in_best_mode
from vexspider.reader.teaching import check_status, draft
from vexspider.reader.visit import load

BARE = 400  # characters of text under which a page with scripts may be a mere shell for them
_LOADING = re.compile(r"^loading\b")


def _is_ready(page: Page) -> bool:
    """True if a live page has a list of records, or else a subject, some text, and no sign that more is to come."""
    if any(records.odds >= LIKELY for records in likely_records(page)[:1]):
        return True
    is_waiting = len(page.layer.text) < BARE or any(said(page, line, _LOADING) for line in page.lines)
    return not is_waiting and is_plain_to_see(page)


def size_once_ready(page: Page) -> int:
    """What a live page is watched for when nothing is known of it."""
    return len(page.layer.texts) if _is_ready(page) else 0


async def suggestions(renderer: Renderer, url: str, render: Mode | None) -> tuple[list[Suggestion], Mode]:
    async def attempt(mode: Mode) -> tuple[tuple[list[Suggestion], Mode], ModeFinding]:
        layer, _ = await load(renderer, draft(), url, mode, lambda layer: size_once_ready(Page(layer)))
        check_status(url, layer.status)
        page = Page(layer)
        tables = await asyncio.to_thread(suggest, page)
        needs_live = layer.scripts_pending and not render and not is_plain_to_see(page)
        return (tables, mode), ModeFinding(bool(tables), needs_live)

    return (await in_best_mode(render or "layout", attempt))[0]
