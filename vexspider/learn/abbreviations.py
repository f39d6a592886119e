"""A long text that an example gives as `First words … last words`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from vexspider.layer.text import fold, fold_with_offsets
from vexspider.learn.example import Example, Given
from vexspider.learn.places import spans_of
from vexspider.page.documents.fragments import line_of
from vexspider.page.documents.tree import walk
from vexspider.page.model import Page

MOST_PLACES = 50  # of either end
_ELLIPSIS = re.compile(r"\s*(?:\[(?:…|\.\.\.)\]|…|\.\.\.)\s*")


def spelled_out(page: Page, example: Example) -> Example:
    """The example with each such text in full, unless the page has those very words."""
    return {name: _spelled_out(page, given) for name, given in example.items()}


def first_words(value: str) -> str:
    return _ELLIPSIS.split(value)[0]


def _spelled_out(page: Page, given: Given) -> Given:
    if given.records:
        return replace(given, records=tuple(spelled_out(page, each) for each in given.records))
    values = tuple(_whole(page, value) or value for value in given.values) if given.kind == "text" else given.values
    return replace(given, values=values, is_long=given.is_long or values != given.values)


def _whole(page: Page, value: str) -> str | None:
    first, *rest = _ELLIPSIS.split(value)
    if not rest or not fold(first) or not fold(rest[-1]):
        return None
    layer = page.layer
    attributes = (text for own in layer.attributes for text in own.values())
    if any(fold(value) in fold(text) for text in (layer.text, *layer.texts, *attributes)):
        return None
    edges = {edge for line in page.lines for edge in (layer.text_start[line.start], layer.text_end[line.end - 1])}
    if shown := _between(layer.text, first, rest[-1], edges.__contains__):
        return shown
    texts = [line_of(node.text) for node in walk(page.document()) if len(node.text) >= len(first)]
    if any(fold(value) in fold(text) for text in texts):
        return None
    found = (_between(text, first, rest[-1], (0, len(text)).__contains__) for text in texts)
    return next(filter(None, found), None)


def _between(text: str, first: str, last: str, is_edge: Callable[[int], bool]) -> str | None:
    """The shortest stretch from the one to the other, of those that start and end with a line."""
    if fold(first) not in fold(text):
        return None
    folded = fold_with_offsets(text)

    def places(words: str) -> Iterator[tuple[int, int]]:
        return islice(spans_of(fold(words), *folded), MOST_PLACES)

    ends = [(start, stop + _closing(text, stop, is_edge)) for start, stop in places(last)]
    spans = [(start, end) for start, stop in places(first) for begin, end in ends if begin >= stop]
    best = min(spans, key=lambda span: (-sum(map(is_edge, span)), span[1] - span[0]), default=None)
    return text[slice(*best)] if best else None


def _closing(text: str, offset: int, is_edge: Callable[[int], bool]) -> int:
    """How many signs, which need not be typed, stand between the offset and the end of its line."""
    counts = (n for n in range(4) if is_edge(offset + n) and not re.search(r"[\w\s]", text[offset : offset + n]))
    return next(counts, 0)
