"""The candidates on a page that is about one record."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from vexspider.discover.candidates import Candidate
from vexspider.discover.cuts import cuts_for, item_cut
from vexspider.discover.stated import stated_values
from vexspider.extract.cut.spans import text_of
from vexspider.page.headings import rank_of
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.page.terms import Unit
from vexspider.wrapper.cut import Cut

LONGEST = 3000  # characters of a value
BETWEEN_GROUPS = 2  # lines, such as a sub-heading, that may stand between the items of one list
_AT_COMMAS = Cut(split=[","])


def values_on(page: Page, unit: Unit) -> Iterator[Candidate]:
    """Each link, each image, or for any other unit each text and the values that can be cut out of it."""
    for piece in page.pieces(page.whole, unit) if unit in ("link", "image") else ():
        yield Candidate.of(page, [page.whole], {0: [piece]})
    for piece, text in _texts(page) if unit not in ("link", "image") else ():
        yield from (Candidate.of(page, [page.whole], {0: [piece]}, cut) for cut in cuts_for([text]))


def lists_on(page: Page, unit: Unit) -> Iterator[Candidate]:
    """Like pieces that stand together: under one parent, with sub-headings between them, or all of the page's."""
    for own in (unit,) if unit in ("link", "image") else ("element", "line"):
        groups: dict[object, list[Piece]] = defaultdict(list)
        for piece in page.pieces(page.whole, own):
            if own != "line" or not rank_of(page, piece):
                groups[page.tag_paths[piece.element], page.steps[piece.element]].append(piece)
                groups[page.tag_paths[piece.element]].append(piece)
        for pieces in dict.fromkeys(run for group in groups.values() for run in _runs(page, group) if len(run) > 1):
            cut = item_cut([text_of(page, piece, elements=False).string for piece in pieces])
            yield Candidate.of(page, [page.whole], {0: pieces}, cut, many=True)
    for piece, text in _texts(page) if unit not in ("link", "image") else ():
        if "," in text and page.is_alone(piece) and len(text) <= 20 * (text.count(",") + 1):
            yield Candidate.of(page, [page.whole], {0: [piece]}, _AT_COMMAS, many=True)


def stated_on(page: Page, *, many: bool) -> Iterator[Candidate]:
    """The texts of the page's data."""
    for path, values in stated_values(page).items():
        if not many or len(values) > 1:
            yield Candidate(page, 1, {0: tuple(values if many else values[:1])}, many=many, path=path)


def _texts(page: Page) -> Iterator[tuple[Piece, str]]:
    """Each stretch of shown text once, by the innermost element that has just that."""
    layer = page.layer
    units: tuple[Unit, ...] = ("text", "line", "element")
    pieces = (piece for unit in units for piece in page.pieces(page.whole, unit))
    for (start, end), piece in {(layer.shown_before[p.start], layer.shown_before[p.end]): p for p in pieces}.items():
        is_short = (
            start < end and layer.text_end[layer.shown[end - 1]] - layer.text_start[layer.shown[start]] <= LONGEST
        )
        if is_short and any(map(str.isalnum, text := layer.text_of(piece.start, piece.end))):
            yield piece, text


def _runs(page: Page, pieces: Sequence[Piece]) -> Iterator[tuple[Piece, ...]]:
    layer = page.layer
    pieces = [piece for piece in pieces if piece.unit in ("link", "image") or layer.shown_in(piece.start, piece.end)]
    gaps = [len(page.lines_between(earlier.end, later.start)) for earlier, later in pairwise(pieces)]
    parents = [layer.parents[a.element] != layer.parents[b.element] for a, b in pairwise(pieces)]
    for breaks in (parents, [gap > 0 for gap in gaps], [gap > BETWEEN_GROUPS for gap in gaps], []):
        starts = [0, *(number for number, is_break in enumerate(breaks, 1) if is_break), len(pieces)]
        yield from (tuple(pieces[start:end]) for start, end in pairwise(starts))
