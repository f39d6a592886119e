"""Leftovers: what stands, looks and reads like something that was taken, and was not."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from statistics import median_low

from vexspider.extract.align.cues import look_of
from vexspider.extract.cut.spans import cells_of
from vexspider.extract.judge.profile import spread
from vexspider.extract.table import Cell, Table
from vexspider.page.headings import rank_of
from vexspider.page.model import Page
from vexspider.page.notices import stated_count
from vexspider.page.pieces import Piece
from vexspider.page.values import kind_of
from vexspider.wrapper.cut import Cut

FIELDS = 8  # of a table, whose like is looked for
SAMPLE = 20  # cells of a column that its like are known by


def unread_records(page: Page, table: Table) -> int:
    """How many blocks outside the records have the like of half of the fields, or the page says are missing."""
    if table.regions[0] == page.whole:
        return 0
    regions = sorted(table.regions, key=lambda region: region.start)
    starts = [region.start for region in regions]
    barred = table.template.others if table.template else []

    def is_outside(piece: Piece) -> bool:
        index = bisect_right(starts, piece.start) - 1
        if index >= 0 and piece.start < regions[index].end:
            return False
        return not any(page.path(0, piece.element).startswith(path) for path in barred)

    counts = []
    for name, cut in islice(table.cuts.items(), FIELDS):
        cells = [row[name][0] for row in table.rows if name in row]
        if 2 * len({cell.piece for cell in cells}) > len(table.rows):
            taken = {cell.piece for cell in table.column(name)}
            like = [piece for piece in like_pieces(page, cells, cut) if piece not in taken]
            outside = sum(map(is_outside, like))
            # Where each record has several such pieces, as a row has cells, so has each unread one.
            counts.append(round(outside * len(cells) / (len(taken) + len(like) - outside)))
    return max(median_low(counts or [0]), table.unread, (stated_count(page) or 0) - len(table.rows))


def unread_items(page: Page, cells: Sequence[Cell], cut: Cut) -> list[Piece]:
    """Items like those of a single record's list, anywhere on the page, that it lacks."""
    taken = {cell.piece for cell in cells}
    like = (piece for piece in like_pieces(page, cells, cut) if piece not in taken)
    paths = {page.path(0, piece.element) for piece in taken}
    return [piece for piece in like if page.path(0, piece.element) in paths and not rank_of(page, piece)]


def like_pieces(page: Page, cells: Sequence[Cell], cut: Cut) -> list[Piece]:
    """The pieces that have the tags above them, the names, the look and the kind of value of some of the cells."""
    sample = [cells[index] for index in spread(cells, SAMPLE)]
    forms = Counter((page.tag_paths[cell.piece.element], page.steps[cell.piece.element]) for cell in sample)
    looks = {look_of(page, cell.piece) for cell in sample}
    kinds = {kind_of(cell.value) for cell in sample}
    unit = sample[0].piece.unit
    return [
        piece
        for piece in page.pieces(page.whole, unit, cut.attribute)
        if (page.tag_paths[piece.element], page.steps[piece.element]) in forms and look_of(page, piece) in looks
        if unit in ("link", "image") or any(kind_of(cell.value) in kinds for cell in cells_of(page, piece, cut))
    ]
