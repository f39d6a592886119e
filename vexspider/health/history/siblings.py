"""Pages that passed their verdict, and whose records are unlike those of nearly all other pages of the crawl."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from vexspider.extract.records import Record
from vexspider.health.history.figures import kind_in
from vexspider.wrapper.model import FieldSpec

# Raising either of the first two names fewer pages that are merely unusual, and misses more that were misread.
LEAST_SIBLINGS = 20  # pages that must agree on a field
AGREEMENT = 0.95  # their least share of all pages
LOOKED_AT = 5  # records of a page whose kinds of value stand for it
NAMED = 20  # addresses that are kept of each group

NULL, MIXED = "null", "mixed"


class Group(BaseModel):
    """The pages on which one field has the same sort of value."""

    pages: int = 0
    addresses: list[str] = []


@dataclass(frozen=True)
class Oddity:
    field: str
    found: str
    usual: str
    group: Group
    siblings: int

    def __str__(self) -> str:
        found = "null" if self.found == NULL else f"of the kind {self.found}"
        pages = f"{self.group.pages} page{'s' * (self.group.pages != 1)}"
        contrast = f"{found} on {pages}, and of the kind {self.usual} on {self.siblings}"
        return f"{self.field}: {contrast}: {' '.join(self.group.addresses)}"


class Siblings(BaseModel):
    """For each field, the pages by the sort of value that it has there: one kind, `NULL` or `MIXED`."""

    groups: dict[str, dict[str, Group]] = {}

    def add(self, url: str, records: Sequence[Record], fields: Mapping[str, FieldSpec]) -> None:
        for name, spec in fields.items():
            self._join(name, _sort_of([record.get(name) for record in records], spec), 1, [url])

    def merge(self, other: "Siblings") -> None:
        for name, groups in other.groups.items():
            for sort, group in groups.items():
                self._join(name, sort, group.pages, group.addresses)

    def oddities(self) -> Iterator[Oddity]:
        for name, groups in self.groups.items():
            usual, most = max(groups.items(), key=lambda entry: entry[1].pages)
            total = sum(group.pages for group in groups.values())
            if usual not in (NULL, MIXED) and most.pages >= max(LEAST_SIBLINGS, AGREEMENT * total):
                odd = ((sort, group) for sort, group in groups.items() if sort not in (usual, MIXED))
                yield from (Oddity(name, sort, usual, group, most.pages) for sort, group in odd)

    def _join(self, name: str, sort: str, pages: int, addresses: list[str]) -> None:
        groups = self.groups.setdefault(name, {})
        group = groups.get(sort) or groups.setdefault(sort, Group())
        group.pages += pages
        if room := NAMED - len(group.addresses):
            group.addresses += addresses[:room]


def odd_pages(oddities: Sequence[Oddity]) -> int:
    """How many pages they are about. One that is odd in several fields counts once."""
    named = {address for oddity in oddities for address in oddity.group.addresses}
    return len(named) + max((oddity.group.pages - len(oddity.group.addresses) for oddity in oddities), default=0)


def _sort_of(values: Sequence[object], spec: FieldSpec) -> str:
    if all(value in (None, []) for value in values):
        return NULL
    spread = values[:: max(len(values) // LOOKED_AT, 1)]
    sorts = {NULL if value in (None, []) else kind_in(value, spec) for value in spread}
    return sorts.pop() if len(sorts) == 1 and NULL not in sorts else MIXED
