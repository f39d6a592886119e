"""The detail pages behind a list's records."""

import asyncio
from collections.abc import Mapping

from vexspider.browser import Renderer
from vexspider.errors import PageError
from vexspider.extract.records import Record
from vexspider.labeller.result import DraftResult
from vexspider.labeller.threads import in_thread
from vexspider.layer import Layer
from vexspider.navigate.words import may_lead_to
from vexspider.reader.pool import read
from vexspider.reader.visit import visit
from vexspider.wrapper.model import Wrapper

PREVIEWED = 3  # records whose detail pages are fetched for the table
TRIED = 5  # links that are tried for a page to teach on


def within_reach(link: str, page: str) -> str:
    """The link. It raises unless the page may lead there."""
    if not may_lead_to(page, link):
        raise PageError(f"cannot follow {link[:200]}: it is no http or https address")
    return link


def links_to_try(listing: DraftResult, field: str) -> list[str]:
    records = listing.reading.records if listing.reading else []
    return list(dict.fromkeys(record[field] for record in records if record.get(field)))[:TRIED]


class DetailPreview:
    """Each page is fetched once, however often its wrapper changes."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._pages: dict[object, Layer | PageError] = {}
        self._fetching = asyncio.Lock()

    async def rows(self, listing: DraftResult, wrappers: Mapping[str, Wrapper]) -> tuple[list[Record], list[str]]:
        """What the `wrappers` of these link fields add to the first records, and what went wrong."""
        records = listing.reading.records[:PREVIEWED] if listing.reading and wrappers else []
        rows: list[Record] = [{} for _ in records]
        notes = []
        for number, (record, row) in enumerate(zip(records, rows, strict=True), 1):
            for field in (field for field in wrappers if record.get(field)):
                try:
                    layer = await self._layer(wrappers[field], within_reach(record[field], listing.draft.snapshot.url))
                    reading = await in_thread(read, wrappers[field], layer)
                except PageError as error:
                    notes.append(f"the detail page of record {number} cannot be read: {error}")
                    continue
                row |= {name: value for name, value in next(iter(reading.records), {}).items() if value is not None}
                notes += (f"the detail page of record {number}: {reason}" for reason in reading.verdict.reasons[:1])
        return rows, notes

    async def _layer(self, wrapper: Wrapper, url: str) -> Layer:
        key = url, wrapper.render, wrapper.view
        async with self._fetching:
            if key not in self._pages:
                try:
                    self._pages[key] = (await visit(self._renderer, wrapper, url)).layer
                except PageError as error:
                    self._pages[key] = error
        if isinstance(page := self._pages[key], PageError):
            raise page
        return page
