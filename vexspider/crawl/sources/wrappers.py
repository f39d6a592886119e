"""The wrappers that `-a wrapper` names, each with the wrappers of its detail pages."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase

from vexspider.errors import WrapperError
from vexspider.wrapper.model import FieldSpec, Wrapper
from vexspider.wrapper.store import Store

_PATTERN = re.compile(r"[*?\[]")

Load = Callable[[str], Wrapper]


@dataclass(frozen=True)
class Source:
    name: str
    wrapper: Wrapper
    fields: dict[str, FieldSpec]
    """Its own, and then those that its detail pages add."""

    @property
    def details(self) -> list[str]:
        return list(self.wrapper.navigation.details.values())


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
    fields = dict(wrapper.fields)
    for link, detail in wrapper.navigation.details.items():
        try:
            fields |= load(detail).fields
        except WrapperError as error:
            raise WrapperError(
                f"wrapper {name} reads the pages of its field {link!r} with {detail}: {error}"
            ) from error
    return Source(name, wrapper, fields)
