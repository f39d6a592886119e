"""What a page has given, whether it was read just now or by an earlier crawl."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from vexspider.crawl.reading.page import RenderedResponse
from vexspider.extract.records import Record
from vexspider.health.history.state import SEVERITY
from vexspider.health.verdict.page import Verdict, is_about
from vexspider.navigate.sessions import session_ids

TICKET = "_vexspider_ticket"
"""The meta key for a page's `Ticket`, as a list."""


class Ticket(NamedTuple):
    """What a page is remembered by, from one crawl to the next."""

    key: str
    stamp: str | None = None
    """While this stays the same, the page is taken to: a digest of its row in a list, or a sitemap's `lastmod`."""


class PageRecords(NamedTuple):
    url: str
    records: Sequence[Record]
    named: Sequence[str]
    """The fields that its verdict doubts."""
    is_degraded: bool
    sessions: Sequence[str]

    @classmethod
    def of(cls, url: str, records: Sequence[Record], verdict: Verdict) -> Self:
        fields = records[0] if records and verdict.reasons else ()
        named = [name for name in fields if any(is_about(name, reason) for reason in verdict.reasons)]
        return cls(url, records, named, not is_whole(verdict), sorted(session_ids(records)))

    @classmethod
    def of_response(cls, response: RenderedResponse) -> Self:
        page = cls.of(response.url, response.reading.records, response.reading.verdict)
        is_unstyled = page.records and response.layer and response.layer.missing_stylesheets
        return page._replace(named=list(page.records[0])) if is_unstyled else page

    def doubted(self, record: Record) -> Sequence[str]:
        """On a degraded page, any value that is missing may have been overlooked."""
        if not self.is_degraded:
            return self.named
        return [name for name, value in record.items() if value is None or name in self.named]


def is_whole(verdict: Verdict) -> bool:
    """True if all of the page's records were read, though perhaps not all their fields."""
    return not SEVERITY[verdict.status] or bool(verdict.absent)
