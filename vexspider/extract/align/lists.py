"""Local label propagation (DeepDesign, section 4, step 4): from one value of a list to all of them."""

from itertools import pairwise

from vexspider.extract.align.clustering import chain_clusters
from vexspider.extract.align.cues import column_of, link_folder
from vexspider.extract.align.slots import list_span, list_unlikeness
from vexspider.extract.cut.spans import BARS
from vexspider.page.headings import Heading
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.page.terms import JOIN
from vexspider.page.values import masked
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.model import Slot

LONGEST_JOINT = 25  # characters between two values on one line, such as "(Editor), and"
OTHER_LEAD = 0.4  # the gap between two items that start with different texts
COMMAS = ",;，、"  # where these part the values of a list, bars part it from other fields
NEAR = 40  # tokens within which a piece at another depth may be of the same list


def list_around(page: Page, region: Region, piece: Piece, slot: Slot, cut: Cut, grouping: float) -> list[Piece]:
    """The pieces that cluster with `piece`: alike in markup and look, with nothing but joints between them."""
    tags, tag_paths = page.layer.tags, page.tag_paths
    pieces: list[Piece] = []
    for other in page.pieces(region, piece.unit, cut.attribute):
        if other == piece:
            pieces.append(other)
        elif tags[other.element] == tags[piece.element] and not any(map(other.overlaps, [piece, *pieces[-1:]])):
            near = tag_paths[other.element] == tag_paths[piece.element] or abs(other.start - piece.start) < NEAR
            if near and list_unlikeness(page, piece, other) <= grouping + slot.variety:
                pieces.append(other)
    spans = [list_span(page, a, b) for a, b in pairwise(pieces)]
    widest = min(spans, default=0) if slot.span is None else slot.span
    joints = {*cut.split, *slot.cues.get("after", ())}
    ends = set(BARS) - set(cut.split) if not joints.isdisjoint(COMMAS) else set()
    gaps = [
        1.0
        if span > widest
        or page.layer.text_of(pair[0].end, pair[1].start)[:1] in ends
        or (slot.span is None and column_of(page, pair[0]) != column_of(page, pair[1]))
        else _discontinuity(page, *pair)
        for span, pair in zip(spans, pairwise(pieces), strict=True)
    ]
    numbers = chain_clusters(gaps, grouping)
    return [other for other, number in zip(pieces, numbers, strict=True) if number == numbers[pieces.index(piece)]]


def holds_list(page: Page, piece: Piece, slot: Slot) -> bool:
    """It is the element around several of the list's values, and not one of them."""
    if piece.unit != "element" or not (paths := slot.cues.get("path")):
        return False
    own = max(paths, key=paths.__getitem__).rpartition(JOIN)[2]
    children = page.layer.children[piece.element]
    return page.steps[piece.element] != own and sum(page.steps[child] == own for child in children) > 1


def are_adjacent(page: Page, first: Piece, second: Piece) -> bool:
    """True if only a joint parts the two, as it does the values of one list."""
    is_far = list_span(page, first, second) > 1 or page.lines_between(first.end, second.start)
    if page.tag_paths[first.element] != page.tag_paths[second.element] and is_far:
        return False
    gap = _discontinuity(page, first, second)
    if gap == OTHER_LEAD:
        return not _has_lead(page, first, second) and link_folder(page, first) == link_folder(page, second)
    return gap < OTHER_LEAD


def headings_between(page: Page, earlier: Piece, later: Piece) -> list[Heading]:
    return [heading for heading in page.headings if earlier.end <= heading.line.start < later.start]


def is_next_group(page: Page, first: Piece, earlier: Piece, later: Piece) -> bool:
    """True if only a heading parts the two, and it is a sub-heading or a class says that they are one list's."""
    is_named = not page.is_inline(first.element) and 1 in map(page.uses, page.names_of(first.element))
    return bool(_heading_between(page, earlier, later)) if is_named else is_next_part(page, first, earlier, later)


def is_next_part(page: Page, first: Piece, earlier: Piece, later: Piece) -> bool:
    """True if only a sub-heading parts the two: a heading below the one that their whole list stands under."""
    if not (between := _heading_between(page, earlier, later)):
        return False
    above = [heading for heading in page.headings if heading.line.end <= min(first.start, earlier.start)][-2:]
    if len(above) == 2 and not page.layer.shown_in(above[0].line.end, above[1].line.start) and above[0].rank > 1:
        above.pop()
    return bool(above) and 1 < above[-1].rank < between.rank


def _heading_between(page: Page, earlier: Piece, later: Piece) -> Heading | None:
    """The one heading that is all that parts the two."""
    between, shown = headings_between(page, earlier, later), page.layer.shown_in
    return between[0] if len(between) == 1 and shown(earlier.end, later.start) == shown(*between[0].line[2:]) else None


def _has_lead(page: Page, first: Piece, second: Piece) -> bool:
    """True if words of its own block stand before the second."""
    item = _item(page, page.common_ancestor(first.element, second.element), second)
    return any(map(str.isalpha, page.layer.text_of(item.start, second.start)))


def _discontinuity(page: Page, first: Piece, second: Piece) -> float:
    """0 where only a joint parts two pieces, or the items that they lie in; 1 where other content or a label does."""
    layer = page.layer
    parent = page.common_ancestor(first.element, second.element)
    one, other = (_item(page, parent, piece) for piece in (first, second))
    if layer.header(first.element) != layer.header(second.element):
        return 1.0
    leads = [masked(layer.text_of(item.start, piece.start)) for item, piece in ((one, first), (other, second))]
    # Values that run on after their label end with its block. One that stands alone there may have more below it.
    is_over = ":" in leads[0] and (leads[1] or not leads[0].endswith(":")) and not page.is_inline(other.element)
    if leads[0] != leads[1] and (leads[1].endswith(":") or is_over):
        return 1.0
    between = layer.shown_in(one.end, other.start)
    joint = " ".join(layer.texts[token] for token in between)
    if not any(map(str.isalnum, joint)):
        return 0.0 if leads[0] == leads[1] else OTHER_LEAD
    on_its_line = not any(map(layer.starts_line, between))
    return 0.3 if on_its_line and len(joint) <= LONGEST_JOINT and ":" not in joint else 1.0


def _item(page: Page, parent: int, piece: Piece) -> Piece:
    """The child of `parent` that the piece lies in."""
    element = piece.element
    if element == parent:
        return piece
    while page.layer.parents[element] != parent:
        element = page.layer.parents[element]
    return page.element_piece(element)
