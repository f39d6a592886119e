"""A record that waits for its detail pages. It travels in the meta of their requests, as plain data."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

from vexspider.crawl.paging.trail import PLACE
from vexspider.crawl.reading.page import CAME_FROM, WRAPPER
from vexspider.crawl.sources.pages import PageRecords, Ticket
from vexspider.crawl.sources.wrappers import Source
from vexspider.extract.records import Record
from vexspider.navigate.batches import digest
from vexspider.navigate.sessions import without_ids
from vexspider.navigate.words import may_lead_to
from vexspider.wrapper.model import Wrapper

_RECORD, _LINKS, _KNOWN = "_vexspider_record", "_vexspider_links", "_vexspider_known"


class Link(NamedTuple):
    """To a detail page."""

    url: Any
    wrapper: str
    page: str = ""
    """The address of the page that has it."""
    key: str = ""
    stamp: str | None = None

    @property
    def ticket(self) -> Ticket:
        return Ticket(self.key, self.stamp)


class PendingRecord(NamedTuple):
    record: Record
    links: Sequence[Link]
    """To each page that it still needs."""
    place: str
    keys: Sequence[Any] = ()
    """The values that it is known by: its own keys, and then those of its rows on detail pages that hold lists."""
    doubted: Sequence[str] = ()
    sessions: Sequence[str] = ()

    @classmethod
    def of(cls, meta: Mapping[str, Any]) -> Self:
        return cls(meta[_RECORD], [Link(*link) for link in meta[_LINKS]], meta[PLACE], *meta.get(_KNOWN, ()))

    def meta(self) -> dict[str, Any]:
        """For the request for its first link."""
        own = {_RECORD: self.record, _LINKS: list(map(tuple, self.links)), PLACE: f"{self.place}."}
        own |= {_KNOWN: [list(self.keys), list(self.doubted), list(self.sessions)], WRAPPER: self.links[0].wrapper}
        return own | {CAME_FROM: self._page}  # what an errback yields passes no spider middleware

    @property
    def leads_on(self) -> bool:
        """False if its first link is missing, or is one that its page may not lead to."""
        return isinstance(url := self.links[0].url, str) and may_lead_to(self._page, url)

    def after(self, source: Source, page: PageRecords) -> list[Self]:
        """With what the page behind its first link has given: one record for each that the page has."""
        name = self.links[0].wrapper
        wrapper, found = source.detail_wrappers[name], []
        for number, row in enumerate(page.records):
            record = self.record | {field: value for field, value in row.items() if value is not None}
            links = [*links_in(wrapper, row, page), *self.links[1:]]
            keys = [*self.keys, *keys_of(wrapper, row, page)] if source.is_list(name) else self.keys
            place = f"{self.place} {number}" if source.is_list(name) else self.place
            doubted, sessions = [*self.doubted, *page.doubted(row)], [*self.sessions, *page.sessions]
            found.append(type(self)(record, links, place, keys, doubted, sessions))
        return found or [self._replace(links=self.links[1:])]

    def without_page(self, source: Source) -> Self:
        """Past its first link, which is missing or has given nothing. All that lies behind it is in doubt."""
        behind = source.behind(self.links[0].wrapper)
        doubted = [*self.doubted, *(field for name in behind for field in source.detail_wrappers[name].fields)]
        is_unknown = any(map(source.is_list, behind)) and (self.leads_on or bool(self.doubted))
        keys = [*self.keys, None] if is_unknown else self.keys
        return self._replace(
            record=self.record | {"_incomplete": True}, links=self.links[1:], keys=keys, doubted=doubted
        )

    @property
    def _page(self) -> str:
        return str(self.links[0].page or self.record["_url"])


def keys_of(wrapper: Wrapper, row: Record, page: PageRecords) -> list[Any]:
    return [without_ids(page.url if name == "_url" else row[name], page.sessions) for name in wrapper.navigation.keys]


def links_in(wrapper: Wrapper, row: Record, page: PageRecords) -> list[Link]:
    if not (details := wrapper.navigation.details):
        return []
    plain, keys = without_ids(row, page.sessions), keys_of(wrapper, row, page)
    stamp = digest(plain)
    return [
        Link(row[field], name, page.url, digest([name, plain[field], keys]), stamp) for field, name in details.items()
    ]
