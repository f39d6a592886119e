"""The sources of a crawl with their start pages, and those that cannot take part."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from vexspider.crawl.sources.addresses import Start
from vexspider.crawl.sources.wrappers import Source, names_in, source_named
from vexspider.errors import VexspiderError
from vexspider.wrapper.store import Store


@dataclass(frozen=True)
class Selection:
    sources: dict[str, Source] = field(default_factory=dict)
    starts: dict[str, list[Start]] = field(default_factory=dict)
    refused: dict[str, VexspiderError] = field(default_factory=dict)
    """Those whose wrapper is malformed, or does not fit the arguments."""


def select(argument: str, store: Store, starts_of: Callable[[Source], list[Start]]) -> Selection:
    """Raises if a name is unknown, or if no source is left: the fault is then the command's."""
    selection, load = Selection(), cache(store.load)
    for name in names_in(argument, store, load):
        try:
            source = source_named(name, load)
            selection.starts[name] = starts_of(source)
            selection.sources[name] = source
        except VexspiderError as error:
            if not store.find(name):
                raise
            selection.refused[name] = error
    if not selection.sources:
        raise next(iter(selection.refused.values()))
    return selection
