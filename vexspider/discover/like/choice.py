"""Which wrappers `--like` names."""

from collections.abc import Collection, Iterator
from fnmatch import fnmatchcase

from vexspider.discover.like.meaning import Sibling, Siblings
from vexspider.errors import WrapperError
from vexspider.wrapper.store import Store
from vexspider.wrapper.vertical import Vertical, Verticals


def siblings_named(text: str, store: Store, learners: Collection[str]) -> Siblings:
    """`text` has names of wrappers, patterns and names of verticals, with commas. No learner is its own sibling."""
    chosen: dict[str, Sibling] = {}
    for word in filter(None, (word.strip(" '\"‘’“”") for word in text.split(","))):
        if not (found := dict(_named(word, store, learners))):
            known = ", ".join(name for name in (*store.names(), *Verticals(store).names()) if name not in learners)
            raise WrapperError(f"--like {word}: no other wrapper goes by that; there are: {known or 'none'}")
        chosen |= found
    siblings = Siblings.of(list(chosen.values()))
    if not siblings.meanings:
        raise WrapperError(f"--like {text!r} names no wrapper that has learned a field of texts, links or images")
    return siblings


def _named(word: str, store: Store, learners: Collection[str]) -> Iterator[tuple[str, Sibling]]:
    names = [name for name in store.names() if name not in learners]
    if word in (verticals := Verticals(store)):
        vertical = verticals.load(word)
        yield from ((name, _source(name, vertical, store)) for name in vertical.sources if name in names)
    else:
        yield from ((name, Sibling.of(store.load(name))) for name in names if fnmatchcase(name, word))


def _source(name: str, vertical: Vertical, store: Store) -> Sibling:
    """Its fields go by the vertical's names."""
    wrapper, renamed = store.load(name), vertical.sources[name].rename
    names = {own: new for own in wrapper.fields if (new := renamed.get(own, own)) in vertical.fields}
    keys = [key for key in vertical.keys if key in names.values()]
    return Sibling(wrapper, names, keys)
