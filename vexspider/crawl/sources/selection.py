"""What the arguments of the `source` spider select: sources with their start pages, and the keys of their items."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest

from vexspider.crawl.sources.addresses import Start, starts_of
from vexspider.crawl.sources.wrappers import Source, is_several, names_in, source_named
from vexspider.errors import VexspiderError
from vexspider.extract.records import Record
from vexspider.extract.rows import row_fields, rows_of
from vexspider.spreadsheet import columns_for
from vexspider.wrapper.model import FieldSpec
from vexspider.wrapper.store import Store


@dataclass(frozen=True)
class SpiderArguments:
    wrapper: str
    url: str | None = None
    urls: str | None = None
    query: str | None = None
    queries: str | None = None
    max_pages: str | None = None
    rows: str | None = None


class Selection:
    def __init__(self, given: SpiderArguments, store: Store) -> None:
        """Raises if a name is unknown, or if no source is left: the fault is then the command's."""
        self.sources: dict[str, Source] = {}
        self.starts: dict[str, list[Start]] = {}
        self.refused: dict[str, VexspiderError] = {}
        """The sources whose wrapper is malformed, or does not fit the arguments."""
        self._given = given
        load = cache(store.load)
        for name in names_in(given.wrapper, store, load):
            try:
                source = source_named(name, load)
                self._fields(source)
                self.starts[name] = starts_of(name, source.wrapper, given.url, given.urls, given.query, given.queries)
                self.sources[name] = source
            except VexspiderError as error:
                if not store.find(name):
                    raise
                self.refused[name] = error
        if not self.sources:
            raise next(iter(self.refused.values()))
        self.max_pages = _max_pages(given.max_pages)

    def in_turns(self) -> Iterator[tuple[Source, Start]]:
        """Each source's first start page, then each one's second, and so on."""
        for turn in zip_longest(*self.starts.values()):
            yield from ((source, start) for source, start in zip(self.sources.values(), turn, strict=True) if start)

    def marks(self, source: Source, query: str | None) -> Record:
        """Our keys of an item, besides `_url`. All items of a source have the same, as CSV needs."""
        marks: Record = {"_wrapper": source.name} if is_several(self._given.wrapper) else {}
        marks |= {"_query": query} if self._given.queries is not None else {}
        return marks | ({"_incomplete": False} if source.details else {})

    def rows(self, source: Source, records: list[Record]) -> list[Record]:
        """The records, or a row for each inner one if that is asked for."""
        path = self._given.rows
        return [row for record in records for row in rows_of(source.fields, path, record)] if path else records

    def _fields(self, source: Source) -> dict[str, FieldSpec]:
        return row_fields(source.fields, self._given.rows) if self._given.rows else source.fields

    def csv_columns(self) -> list[str] | None:
        """None if any item has them all."""
        fields = [field for source in self.sources.values() for field in self._fields(source).items()]
        prices = {name for name, spec in fields if spec.parse == "price" and not spec.many}
        ours = (key for source in self.sources.values() for key in ("_url", *self.marks(source, None)))
        return columns_for([*dict(fields), *ours], prices) if prices or len(self.sources) > 1 else None

    def terms(self, allowed_domains: list[str]) -> tuple[list[str], dict[str, object]]:
        """What the workers of a run must agree on: wrappers, and the rest by name. Not how files are called."""
        details = (name for source in self.sources.values() for name in source.details)
        starts = {name: sorted(map(repr, self.starts[name])) for name in sorted(self.sources)}
        marks = is_several(self._given.wrapper), self._given.queries is not None
        arguments = self.max_pages or 0, sorted(allowed_domains), marks, *filter(None, [self._given.rows])
        wrappers = [*self.sources, *details]
        return wrappers, {"the wrappers": list(starts), "the arguments": arguments, "the start pages": starts}


def _max_pages(given: str | None) -> int | None:
    if given is not None and not (str(given).isdecimal() and int(given)):
        raise VexspiderError(f"max_pages is {given!r}, and must be a whole number, 1 or more")
    return None if given is None else int(given)
