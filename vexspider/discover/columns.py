"""The candidates in a set of records that a page shows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from vexspider.discover.candidates import Candidate, distinct
from vexspider.discover.cuts import cuts_for, item_cut
from vexspider.extract.cut.spans import WHOLE, text_of
from vexspider.extract.judge.profile import spread
from vexspider.extract.propose.mine import MOST_PIECES, UNITS, Column, columns
from vexspider.extract.propose.options import JOINED
from vexspider.extract.propose.shared import group_headings
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.wrapper.cut import Cut

SAMPLE = 16  # records that candidates are drawn from
LEAST_FILL = 0.1
JOINTS = [",", ";", " and ", " & "]


def candidates_in(page: Page, regions: Sequence[Region], most: int = SAMPLE) -> list[Candidate]:
    """They are drawn from a sample of the regions, which each of them has."""
    sample = [regions[index] for index in spread(regions, most)]
    least = max(2, round(LEAST_FILL * len(sample)))
    own = distinct([*_single(page, sample), *_lists(page, sample)], least)
    return own + distinct(_shared(page, regions, sample), least)


def _single(page: Page, sample: Sequence[Region]) -> Iterator[Candidate]:
    for column in (*columns(page, sample, UNITS, ()), *_by_name(page, sample)):
        pieces = {number: [piece] for number, piece in column.items()}
        if next(iter(column.values())).unit in ("link", "image"):
            yield Candidate.of(page, sample, pieces)
            continue
        texts = [text_of(page, piece, elements=False).string for piece in column.values()]
        yield from (Candidate.of(page, sample, pieces, cut) for cut in cuts_for(texts))
        joints = [joint for joint in JOINTS if any(joint in text for text in texts)]
        if sum(any(joint in text for joint in joints) for text in texts) >= JOINED * len(texts):
            yield Candidate.of(page, sample, pieces, Cut(split=joints), many=True)


def _by_name(page: Page, sample: Sequence[Region]) -> list[Column]:
    """Each record's first element of a name, however deep it is wrapped: sponsored records often have a box more."""
    found: dict[object, Column] = defaultdict(dict)
    paths: dict[object, set[str]] = defaultdict(set)
    for number, region in enumerate(sample):
        for unit in ("element", "link", "image"):
            for piece in page.pieces(region, unit)[:MOST_PIECES]:
                parent = page.layer.parents[piece.element]
                key = unit, page.steps[piece.element], page.layer.tags[parent]
                if found[key].setdefault(number, piece) is piece:
                    paths[key].add(page.path(region.root, piece.element))
    return [column for key, column in found.items() if len(paths[key]) > 1]


def _lists(page: Page, sample: Sequence[Region]) -> Iterator[Candidate]:
    """Like elements, of which some records have several."""
    found: dict[object, dict[int, list[Piece]]] = defaultdict(lambda: defaultdict(list))
    for number, region in enumerate(sample):
        for unit in ("element", "image"):
            for piece in page.pieces(region, unit):
                if not (cell := page.cell_around(piece.element)) or piece.element not in page.grid:
                    found[unit, page.path(region.root, piece.element), cell and cell.column][number].append(piece)
    for pieces in found.values():
        if sum(len(own) > 1 for own in pieces.values()) >= JOINED * len(pieces):
            texts = [text_of(page, piece, elements=False).string for own in pieces.values() for piece in own]
            yield Candidate.of(page, sample, pieces, item_cut(texts), many=True)


def _shared(page: Page, regions: Sequence[Region], sample: Sequence[Region]) -> Iterator[Candidate]:
    """The lines that head groups of records. Such a line may end the run of the record before it."""
    for cut in (Cut(kind="date"), WHOLE):
        for ends in ([region.end for region in regions], [region.start + 1 for region in regions]):
            if cells := group_headings(page, regions, ends, cut):
                above = ([cell for cell in cells if cell.piece.start < region.start] for region in sample)
                pieces = {number: [found[-1].piece] for number, found in enumerate(above) if found}
                yield replace(Candidate.of(page, sample, pieces, cut), is_shared=True)
            if not regions[0].is_run:
                break
