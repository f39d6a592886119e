"""A record that waits for its detail pages. It travels in the meta of their requests, as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from vexspider.crawl.paging.trail import PLACE
from vexspider.crawl.reading.page import CAME_FROM, WRAPPER
from vexspider.extract.records import Record

_RECORD, _LINKS = "_vexspider_record", "_vexspider_links"


@dataclass(frozen=True)
class PendingRecord:
    record: Record
    links: list[tuple[Any, str]]
    """The address and the wrapper of each page that it still needs."""
    place: str

    @classmethod
    def of(cls, meta: Mapping[str, Any]) -> Self:
        return cls(meta[_RECORD], meta[_LINKS], meta[PLACE])

    def meta(self) -> dict[str, Any]:
        """For the request for its first link."""
        meta = {WRAPPER: self.links[0][1], _RECORD: self.record, _LINKS: self.links, PLACE: f"{self.place}."}
        return meta | {CAME_FROM: self.record["_url"]}  # what an errback yields passes no spider middleware

    def after(self, found: Record | None) -> Self:
        """With what the page behind its first link has given. None is for a page that has given no one record."""
        added = {name: value for name, value in found.items() if value is not None} if found else {"_incomplete": True}
        return replace(self, record=self.record | added, links=self.links[1:])

    def at_next_address(self) -> Self:
        """Past the links that are missing, or that a page may not lead to."""
        schemes = ("http://", "https://", *["file://"] * self.record["_url"].startswith("file:"))
        pending = self
        while pending.links and not (isinstance(url := pending.links[0][0], str) and url.startswith(schemes)):
            pending = pending.after(None)
        return pending
