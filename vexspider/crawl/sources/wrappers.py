"""The sources of a crawl: the wrappers that `-a wrapper` names, each with the wrappers of its detail pages."""

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase

from scrapy.settings import BaseSettings

from vexspider.errors import WrapperError
from vexspider.wrapper.model import Wrapper
from vexspider.wrapper.store import Store

_PATTERN = re.compile(r"[*?\[]")


@dataclass(frozen=True)
class Source:
    name: str
    wrapper: Wrapper
    fields: tuple[str, ...]
    """Its own, and then those that its detail pages add."""


def is_several(argument: str) -> bool:
    return "," in argument or bool(_PATTERN.search(argument))


def sources_named(argument: str, store: Store) -> list[Source]:
    """A pattern leaves out the bundled wrappers, and those that read the detail pages of others."""
    names = []
    for part in filter(None, map(str.strip, argument.split(","))):
        if not _PATTERN.search(part):
            names.append(part)
            continue
        own = list(filter(store.is_own, store.names()))
        matched = [name for name in own if fnmatchcase(name, part)]
        details = {detail for name in matched for detail in store.load(name).navigation.details.values()}
        if not (matched := [name for name in matched if name not in details]):
            raise WrapperError(f"no wrapper in {store.folder} matches {part!r}; there are: {', '.join(own) or 'none'}")
        names += matched
    if not names:
        raise WrapperError(f"name a wrapper with -a wrapper=NAME; there are: {', '.join(store.names())}")
    return [_source(name, store) for name in dict.fromkeys(names)]


def _source(name: str, store: Store) -> Source:
    wrapper = store.load(name)
    fields = dict(wrapper.fields)
    for link, detail in wrapper.navigation.details.items():
        try:
            fields |= store.load(detail).fields
        except WrapperError as error:
            raise WrapperError(
                f"wrapper {name} reads the pages of its field {link!r} with {detail}: {error}"
            ) from error
    return Source(name, wrapper, tuple(fields))


def set_csv_columns(settings: BaseSettings, columns: list[str]) -> None:
    """Scrapy would take them from the first item, and drop the fields of all other sources."""
    if settings.get("FEED_EXPORT_FIELDS"):
        return
    feeds = {
        uri: {"fields": columns, **options} if options.get("format") == "csv" else options
        for uri, options in settings.getdict("FEEDS").items()
    }
    settings.set("FEEDS", feeds, "cmdline")
