"""The wrappers that `-a wrapper` names, each with the wrappers of its detail pages."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property

from w3lib.url import safe_url_string

from vexspider.errors import WrapperError
from vexspider.store.identity import likely_keys
from vexspider.wrapper.model import FieldSpec, Wrapper
from vexspider.wrapper.store import Store

DEEPEST = 5  # detail pages, each behind the one before
_PATTERN = re.compile(r"[*?\[]")

Load = Callable[[str], Wrapper]


@dataclass(frozen=True)
class Source:
    name: str
    wrapper: Wrapper
    detail_wrappers: dict[str, Wrapper]
    """Those of its detail pages and of theirs, in the order in which they are read."""

    @cached_property
    def details(self) -> list[str]:
        return list(self.detail_wrappers)

    @cached_property
    def fields(self) -> dict[str, FieldSpec]:
        """Its own, and then those that its detail pages add."""
        wrappers = self.wrapper, *self.detail_wrappers.values()
        return {name: spec for wrapper in wrappers for name, spec in wrapper.fields.items()}

    @cached_property
    def keys(self) -> list[str]:
        """Its own, and then those of the detail pages that hold lists."""
        lists = (wrapper for name, wrapper in self.detail_wrappers.items() if self.is_list(name))
        return [key for wrapper in (self.wrapper, *lists) for key in wrapper.navigation.keys]

    def owner_of(self, field: str) -> Wrapper:
        """The wrapper whose value of the field wins."""
        return next(own for own in (*reversed(self.detail_wrappers.values()), self.wrapper) if field in own.fields)

    def is_list(self, detail: str) -> bool:
        return 1 not in self.detail_wrappers[detail].taught_counts

    def is_paged(self, detail: str) -> bool:
        return self.is_list(detail) and self.detail_wrappers[detail].navigation.is_paged

    def behind(self, detail: str) -> list[str]:
        """The detail wrapper, and all that it leads to."""
        inner = self.detail_wrappers[detail].navigation.details.values()
        return [detail, *(name for own in inner for name in self.behind(own))]

    def lists_behind(self, detail: str) -> bool:
        return any(map(self.is_list, self.behind(detail)))

    def has_links_at(self, url: str) -> bool:
        """Whether that is the start page, with the first of the links to follow."""
        start = self.wrapper.start_url
        return bool(self.wrapper.navigation.follow and start and url == safe_url_string(start))


def is_several(argument: str) -> bool:
    return "," in argument or bool(_PATTERN.search(argument))


def names_in(argument: str, store: Store, load: Load) -> list[str]:
    """A pattern leaves out the bundled wrappers, and those that read the detail pages of others."""
    names = []
    for part in filter(None, map(str.strip, argument.split(","))):
        if not _PATTERN.search(part):
            names.append(part)
            continue
        own = list(filter(store.is_own, store.names()))
        matched = [name for name in own if fnmatchcase(name, part)]
        details = {detail for name in matched for detail in _details_of(name, load)}
        if not (matched := [name for name in matched if name not in details]):
            raise WrapperError(f"no wrapper in {store.folder} matches {part!r}; there are: {', '.join(own) or 'none'}")
        names += matched
    if not names:
        raise WrapperError(f"name a wrapper with -a wrapper=NAME; there are: {', '.join(store.names())}")
    return list(dict.fromkeys(names))


def _details_of(name: str, load: Load) -> Iterable[str]:
    try:
        return load(name).navigation.details.values()
    except WrapperError:  # it is reported when it is loaded as a source
        return ()


def source_named(name: str, load: Load) -> Source:
    wrapper = load(name)
    return Source(name, wrapper, dict(_detail_wrappers([name], wrapper, load)))


def _detail_wrappers(way: list[str], wrapper: Wrapper, load: Load) -> Iterator[tuple[str, Wrapper]]:
    """`way` has the names that led to the wrapper, and its own. One that is on it again is not followed further."""
    for link, detail in wrapper.navigation.details.items():
        try:
            if len(way) > DEEPEST:
                raise WrapperError(f"detail pages are nested more than {DEEPEST} deep")
            found = load(detail)
        except WrapperError as error:
            raise WrapperError(
                f"wrapper {way[-1]} reads the pages of its field {link!r} with {detail}: {error}"
            ) from error
        onward = {field: name for field, name in found.navigation.details.items() if name not in (*way, detail)}
        found = found.model_copy(update={"navigation": found.navigation.model_copy(update={"details": onward})})
        yield detail, found
        yield from _detail_wrappers([*way, detail], found, load)


def check_keys(source: Source) -> None:
    """Raises unless the source's records can be known again in a later crawl."""
    lists = {name: wrapper for name, wrapper in source.detail_wrappers.items() if source.is_list(name)}
    for name, wrapper in {source.name: source.wrapper, **lists}.items():
        if not wrapper.navigation.keys:
            unique = likely_keys(wrapper)
            found = f"these were unique: {', '.join(unique)}" if unique else "no one field was unique, so name several"
            key = unique[0] if unique else "FIELD"
            how = f"learn it with --key {key}, or add `keys: [{key}]` under `navigation` in its file"
            raise WrapperError(f"wrapper {name} has no keys to know a record again by; {found}; {how}")
