"""Headings and terms, and the sections that they open. Their ids are made of their texts, so no two have one path."""

from collections.abc import Collection

from vexspider.page.headings import RANKS
from vexspider.page.model import Page, step_of
from vexspider.page.terms import JOIN
from vexspider.page.values import name_words

TITLES = (*RANKS, "dt")


def title_around(page: Page, element: int) -> int | None:
    """The heading or the term that the element is, or lies in."""
    return next((each for each in page.layer.ancestors(element) if page.layer.tags[each] in TITLES), None)


def as_known(page: Page, root: int, element: int, known: Collection[str]) -> str:
    """The element's path or, if only such ids tell it from a known one, that one."""
    if (path := page.path(root, element)) in known or not path:
        return path
    steps = path.split(JOIN)
    chain = page.layer.ancestors(element)[: len(steps)][::-1]

    def is_alike(element: int, step: str, other: str) -> bool:
        if step == other or not (name := _title_id(page, element)):
            return step == other
        own, theirs = set(step.split(".")) - set(step_of("", name).split(".")), set(other.split("."))
        return page.layer.tags[element] in theirs and own <= theirs and len(theirs - own) <= 1

    others = (other for other in known if other.count(JOIN) == len(steps) - 1)
    return next((other for other in others if all(map(is_alike, chain, steps, other.split(JOIN)))), path)


def _title_id(page: Page, element: int) -> str | None:
    layer = page.layer
    if not (name := layer.attributes[element].get("id")) or layer.tags[element] in TITLES:
        return name
    first = layer.shown_in(layer.token_start[element], layer.token_end[element])[:1]
    if not first or not page.heading_ranks[layer.owners[first[0]]]:
        return None
    title = layer.text_of(*page.line_at(first[0])[2:])
    return name if any(map(str.isdigit, name)) or name_words(name.lower()) & name_words(title.lower()) else None
