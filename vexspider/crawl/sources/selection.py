"""What the arguments of the `source` spider select: sources with their start pages, and the keys of their items."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import date
from functools import cache
from itertools import zip_longest

from vexspider.crawl.sources.addresses import Start, search_for, starts_of, to_url
from vexspider.crawl.sources.wrappers import Source, check_keys, is_several, names_in, source_named
from vexspider.errors import VexspiderError, WrapperError
from vexspider.extract.records import Record, learned_order
from vexspider.extract.rows import row_fields, rows_of
from vexspider.navigate.batches import digest
from vexspider.spreadsheet import columns_for
from vexspider.store.columns import price_fields, type_in_schema, type_in_wrapper
from vexspider.store.identity import likely_keys
from vexspider.store.shaping import Shaper
from vexspider.wrapper.checks import check_pattern
from vexspider.wrapper.model import FieldSpec
from vexspider.wrapper.navigation import Sitemap
from vexspider.wrapper.store import Store
from vexspider.wrapper.vertical import SourceRules, ValueType, Vertical, Verticals

_SWITCH = dict.fromkeys(("1", "true", "yes", "on"), True) | dict.fromkeys(("0", "false", "no", "off"), False)


@dataclass(frozen=True)
class SpiderArguments:
    wrapper: str
    url: str | None = None
    urls: str | None = None
    query: str | None = None
    queries: str | None = None
    sitemap: str | None = None
    match: str | None = None
    max_pages: str | None = None
    allowed_domains: Sequence[str] | None = None
    rows: str | None = None
    changes: str | None = None


class Selection:
    def __init__(self, given: SpiderArguments, store: Store, *, is_stored: bool = False) -> None:
        """Raises if a name is unknown, or if no source is left: the fault is then the command's."""
        self.sources: dict[str, Source] = {}
        self.starts: dict[str, list[Start]] = {}
        self.sitemaps: dict[str, Sitemap] = {}
        self.shapers: dict[str, Shaper] = {}
        self.refused: dict[str, VexspiderError] = {}
        """The sources whose wrapper is malformed, or does not fit the arguments or the vertical."""
        self.vertical = _vertical(given.wrapper, store)
        self.vertical_name = given.wrapper if self.vertical else None
        self.wants_changes = _wants_changes(given.changes)
        self.needs_keys = self.wants_changes or is_stored
        self._given = given
        if given.rows and (self.vertical or self.needs_keys):
            raise VexspiderError("-a rows goes with no vertical, changes or database: give a vertical's source `rows`")
        load = cache(store.load)
        for name in self.vertical.sources if self.vertical else names_in(given.wrapper, store, load):
            try:
                self._add(source_named(name, load))
            except VexspiderError as error:
                if not (self.vertical or store.find(name)):
                    raise
                self.refused[name] = error
        if not self.sources:
            raise next(iter(self.refused.values()))
        if self.vertical and self.needs_keys and not self.vertical.keys:
            raise WrapperError(self._lack_of_keys())
        self.max_pages = _max_pages(given.max_pages)

    def in_turns(self) -> Iterator[tuple[Source, Start]]:
        """Each source's first start page, then each one's second, and so on."""
        for turn in zip_longest(*self.starts.values()):
            yield from ((source, start) for source, start in zip(self.sources.values(), turn, strict=True) if start)

    def marks(self, source: Source, query: str | None) -> Record:
        """Our keys of an item, besides `_url`. All items of a source have the same, as CSV needs."""
        marks: Record = {"_wrapper": source.name} if self.vertical or is_several(self._given.wrapper) else {}
        marks |= {"_query": query} if self._given.queries is not None else {}
        return marks | ({"_incomplete": False} if source.details else {})

    def rows(self, source: Source, records: list[Record]) -> list[Record]:
        """The records, or a row for each inner one if that is asked for."""
        path = self._rows_path(source)
        return [row for record in records for row in rows_of(source.fields, path, record)] if path else records

    def types(self, source: Source) -> dict[str, ValueType]:
        """The fields of the source's items, where those are stored."""
        if self.vertical:
            return {name: type_in_schema(field) for name, field in self.vertical.fields.items()}
        return {name: type_in_wrapper(source.owner_of(name), name) for name in source.fields}

    def series(self, name: str, but: str = "") -> str:
        """The same for the crawls of a source that have the same arguments, `but` for this one."""
        ignored = ("wrapper", "changes", but)
        given = {own: str(value) for own, value in asdict(self._given).items() if value and own not in ignored}
        return digest([self.vertical_name, name, sorted(given.items())])

    def own_arguments(self) -> dict[str, dict[str, str]]:
        """A source that its vertical gives other start pages has a history of its own there, as its details do."""
        moved = (
            [own for own, rules in self.vertical.sources.items() if rules.urls or rules.queries]
            if self.vertical
            else []
        )
        names = [name for own in moved if own in self.sources for name in (own, *self.sources[own].details)]
        return {name: {"vertical": self._given.wrapper} for name in names}

    def csv_columns(self) -> list[str] | None:
        """None if any item has them all."""
        if self.vertical:
            types = self.types(next(iter(self.sources.values())))
            names, prices = list(types), {name for name, kind in types.items() if kind == "price"}
        else:
            fields = [field for source in self.sources.values() for field in self._fields(source).items()]
            names, prices = list(dict(fields)), price_fields(fields)
        ours = [key for source in self.sources.values() for key in ("_url", *self.marks(source, None))]
        ours += ["_id", "_change", "_changed"] if self.wants_changes else []
        return columns_for([*names, *ours], prices) if prices or len(self.sources) > 1 else None

    def terms(self, stores: Mapping[str, object]) -> tuple[list[str], dict[str, object]]:
        """What the workers of a run must agree on: wrappers, and the rest by name. Not how files are called."""
        details = (name for source in self.sources.values() for name in source.details)
        starts = {name: sorted(map(repr, self.starts[name])) for name in sorted(self.sources)}
        starts |= {name: [*starts[name], repr(sitemap)] for name, sitemap in self.sitemaps.items()}
        marks = is_several(self._given.wrapper), self._given.queries is not None
        domains = sorted(self._given.allowed_domains or ())
        arguments = self.max_pages or 0, domains, marks, *filter(None, [self._given.rows]), *stores
        terms = {"the wrappers": list(starts), "the arguments": arguments, "the start pages": starts, **stores}
        if self.vertical:
            terms |= {"the wrappers": [self.vertical_name, *starts], "the vertical": self.vertical.model_dump_json()}
        return [*self.sources, *details], terms

    def _add(self, source: Source) -> None:
        name, fields = source.name, self._fields(source)
        if self.vertical:
            orders = {own: learned_order(source.owner_of(own), own) if own in source.fields else None for own in fields}
            try:
                self.shapers[name] = Shaper(self.vertical, name, orders, date.today())
            except WrapperError as error:
                raise WrapperError(f"wrapper {name} does not fit {self.vertical_name}: {error}") from None
        elif self.needs_keys:
            check_keys(source)
        starts, sitemap = self._starts(source, self.vertical.sources[name] if self.vertical else SourceRules())
        self.sources[name], self.starts[name] = source, starts
        self.sitemaps |= {name: sitemap} if sitemap else {}

    def _starts(self, source: Source, rules: SourceRules) -> tuple[list[Start], Sitemap | None]:
        """Those of the arguments, or else of the vertical, or else of the wrapper."""
        given, wrapper, stored = self._given, source.wrapper, source.wrapper.navigation.sitemap
        named = given.url, given.urls, given.query, given.queries
        starts, url = [], given.sitemap
        if any(each is not None for each in named):
            starts = starts_of(source.name, wrapper, *named)
        elif url is None and (rules.urls or rules.queries):
            starts = [Start(to_url(each)) for each in rules.urls]
            starts = list(dict.fromkeys([*starts, *(search_for(source.name, wrapper, q) for q in rules.queries)]))
        elif url is None and stored:
            url = stored.url
        elif url is None:
            starts = starts_of(source.name, wrapper, *named)
        if url is None:
            if given.match is not None:
                raise VexspiderError("-a match chooses among the addresses of a sitemap: add -a sitemap=URL")
            return starts, None
        try:
            match = check_pattern(given.match) if given.match is not None else stored.match if stored else None
        except ValueError as error:
            raise VexspiderError(f"match is {given.match!r}: {error}") from None
        return starts, Sitemap(url=to_url(url), match=match)

    def _rows_path(self, source: Source) -> str | None:
        return self.vertical.sources[source.name].rows if self.vertical else self._given.rows

    def _fields(self, source: Source) -> dict[str, FieldSpec]:
        return row_fields(source.fields, path) if (path := self._rows_path(source)) else source.fields

    def _lack_of_keys(self) -> str:
        assert self.vertical
        unique = [self.shapers[name].names_for(likely_keys(source.wrapper)) for name, source in self.sources.items()]
        shared = [name for name in self.vertical.fields if all(name in names for names in unique)]
        hint = f"; these were unique on each source's training page: {', '.join(shared)}" if shared else ""
        return f"vertical {self.vertical_name} has no keys to know a record again by: add `keys: [FIELD]`{hint}"


def _vertical(name: str, store: Store) -> Vertical | None:
    verticals = Verticals(store)
    for part in filter(verticals.__contains__, map(str.strip, name.split(","))):
        if part == name and store.is_own(name):
            raise WrapperError(f"both {store.path(name)} and {verticals.path(name)} are named {name}: rename one")
        if part != name and not store.is_own(part):
            raise WrapperError(f"{part} is a vertical, which is crawled by itself")
    if name in verticals:
        return verticals.load(name)
    if (file := verticals.misnamed(name)) and not store.find(name):
        raise WrapperError(f"unknown vertical {name!r}: its file must be {verticals.path(name)}, and is {file}")
    return None


def _wants_changes(given: str | None) -> bool:
    if given is not None and str(given).strip().lower() not in _SWITCH:
        raise VexspiderError(f"changes is {given!r}, and must be 1 or 0")
    return given is not None and _SWITCH[str(given).strip().lower()]


def _max_pages(given: str | None) -> int | None:
    if given is not None and not (str(given).isdecimal() and int(given)):
        raise VexspiderError(f"max_pages is {given!r}, and must be a whole number, 1 or more")
    return None if given is None else int(given)
