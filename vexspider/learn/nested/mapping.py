"""The rows of the table of facts that an example's pairs stand for."""

from collections.abc import Iterator
from itertools import pairwise

from vexspider.errors import ExampleError
from vexspider.extract.align.lists import is_next_group
from vexspider.extract.cut.spans import same_value
from vexspider.learn.example import Given
from vexspider.learn.locate import MOST_WEIGHED
from vexspider.learn.places import Finder
from vexspider.page.model import Page
from vexspider.page.pairs import pairs_in
from vexspider.page.pieces import Piece
from vexspider.wrapper.model import LABEL, VALUE

LEVELS = 5  # elements around a label that are tried as its row


def table_rows(page: Page, name: str, given: Given, *, in_each_record: bool) -> list[Piece]:
    """All rows of the table, across its sections. On a list page, those of every record's table."""
    finder = Finder(page)
    rows = [_row(page, finder, name, pair[LABEL].values[0], pair[VALUE].values[0]) for pair in given.records]
    layer, first = page.layer, rows[0]
    like = [
        piece
        for piece in page.pieces(page.whole, first.unit)
        if page.tag_paths[piece.element] in {page.tag_paths[row.element] for row in rows}
        and pairs_in(page, piece, None)
    ]

    def holder(row: Piece) -> int:
        return row.element if row.unit == "line" else layer.parents[row.element]

    holders = set(map(holder, rows))
    paths = {page.path(0, element) for element in holders}
    like = [row for row in like if page.path(0, holder(row)) in paths]
    is_named = any("." in page.steps[element] for element in layer.ancestors(holder(first))[:2])
    if in_each_record or is_named:
        return like
    for order in (like, like[::-1]):
        for known, other in pairwise(order):
            if holder(known) in holders and is_next_group(page, first, *sorted((known, other), key=lambda p: p.start)):
                holders.add(holder(other))
    return [row for row in like if holder(row) in holders]


def _row(page: Page, finder: Finder, name: str, label: str, value: str) -> Piece:
    read = []
    for occurrence in finder.occurrences(name, Given((label,)), label)[:MOST_WEIGHED]:
        for row in rows_around(page, occurrence.place().piece):
            own = [text for key, text in pairs_in(page, row, None) if same_value(key, label)]
            if any(same_value(text, value) for text in own):
                return row
            read += own
    if read:
        raise ExampleError(f"{name}: the label {label!r} has the value {read[0][:200]!r} on the page, not {value!r}")
    raise ExampleError(f"{name}: an object stands for a table of labels and values, and no label {label!r} has a value")


def rows_around(page: Page, piece: Piece) -> Iterator[Piece]:
    """Rows that hold their values come first, the outermost of those that hold the same text; then the label alone."""
    layer = page.layer
    elements = layer.ancestors(piece.element)[:LEVELS]
    by_text = {layer.element_text(element): element for element in elements}
    label, *wider = map(page.element_piece, by_text.values())
    yield from [*wider[:2], label] if piece.unit == "element" else [piece]
    if layer.shown_in(piece.start, piece.end):
        yield page.line_at(layer.shown_in(piece.start, piece.end)[0])
