"""Where fields are built and set alike, an absent one's place is taken by the next. Only its caption shows it."""

from collections.abc import Mapping

from vexspider.extract.align.cues import cues_of, link_folder, look_of
from vexspider.extract.align.slots import cue_distance
from vexspider.extract.cut.spans import cells_of
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.page.values import kind_of, masked
from vexspider.wrapper.cut import Cut

SAMPLE = 12  # records, the surest, that show what stands beside the field


def moved_in(page: Page, column: Mapping[Region, Piece], cut: Cut) -> set[Region]:
    """The records whose piece is a neighbour's. `column` has the surest first."""
    first, surest = next(iter(column.items()))
    path = page.path(first.root, surest.element)
    column = {region: piece for region, piece in column.items() if page.path(region.root, piece.element) == path}
    beside = {region: _like(page, region, column[region]) for region in list(column)[:SAMPLE]}
    if not beside[first] and sum(map(bool, beside.values())) < 2:  # one alone may be a box around several records
        return set()
    captions = {region: _caption(page, region, piece, cut) for region, piece in column.items()}
    usual = captions[first]
    alike = (region for region in beside if captions[region] == usual)
    theirs = {_caption(page, region, piece, cut) for region in alike for piece in beside[region]}
    # Words that most values have say which they are. A label may be a record's own, and a link's text its kind.
    is_worded = usual and not usual.endswith((":", "/")) and surest.unit != "link"
    if is_worded and 2 * list(captions.values()).count(usual) > len(column):
        unlike = (own for own in captions.values() if cue_distance("unit", own, usual) == 1)
        theirs |= {own for own in unlike if own.split()[:1] != usual.split()[:1]}
    theirs -= {"", usual}
    return {region for region, own in captions.items() if own in theirs}


def _like(page: Page, region: Region, own: Piece) -> list[Piece]:
    path, look = page.path(region.root, own.element), look_of(page, own)
    others = (piece for piece in page.pieces(region, own.unit) if not piece.overlaps(own))
    return [piece for piece in others if page.path(region.root, piece.element) == path and look_of(page, piece) == look]


def _caption(page: Page, region: Region, piece: Piece, cut: Cut) -> str:
    """What says which it is: a link's text, its label, the words beside a typed value, or where plain words link to."""
    text = page.layer.text_of(piece.start, piece.end)
    if piece.unit == "link":
        return masked(text)
    if labels := cues_of(page, region, piece).labels:
        return min(labels)
    if not (cells := cells_of(page, piece, cut)) or kind_of(cells[0].value) == "text":
        return link_folder(page, piece) or ""
    if text == cells[0].value and page.shown_count(parent := page.layer.parents[piece.element]) == 2:
        text = page.layer.element_text(parent)
    rest = text.replace(cells[0].value, "")
    return "" if any(map(str.isdigit, rest)) else masked(rest).strip()
