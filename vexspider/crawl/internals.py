"""What we need of Scrapy's engine, and it does not document. This is why pyproject.toml caps Scrapy's version."""

from collections.abc import Container
from typing import Any

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response


def is_closing(crawler: Crawler) -> bool:
    """True once the engine only waits for the requests in flight. No signal says so."""
    slot = crawler.engine._slot
    return not slot or bool(slot.closing)


def wake(crawler: Crawler) -> None:
    """Have the engine ask its scheduler now. Left alone, an idle one asks every five seconds."""
    if (slot := crawler.engine._slot) and not slot.closing:
        slot.nextcall.schedule()


def in_progress(crawler: Crawler) -> Container[Request]:
    """The requests that the engine is not done with. No signal says when it is."""
    assert crawler.engine._slot
    return crawler.engine._slot.inprogress


async def emit(crawler: Crawler, item: Any, response: Response | None) -> None:
    """Send an item through the pipelines and feeds, as if a spider had yielded it."""
    await crawler.engine.scraper.start_itemproc_async(item, response=response)
