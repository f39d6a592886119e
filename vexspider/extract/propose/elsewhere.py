"""Where a single record lacks a value, its programs find the like of it elsewhere: in a review, or in a teaser."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import dropwhile

from vexspider.extract.align.cues import look_of
from vexspider.extract.propose.programs import Answer, path_end
from vexspider.extract.table import Cell
from vexspider.page.headings import UNMARKED, Heading
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.page.terms import JOIN
from vexspider.wrapper.model import Layout, Template


def section_of(page: Page, piece: Piece, template: Template) -> Heading | None:
    """The last heading over it, up to the record's own title."""
    layer = page.layer
    values = {path for slot in template.slots.values() for path in slot.cues.get("path", ())}
    for heading in reversed(page.headings_over(piece)):
        own = layer.owners[heading.line.start]
        if heading.rank == 1 or any(page.path(0, element) in values for element in (own, heading.line.element)):
            break
        if heading.rank < UNMARKED:
            return heading
    return None


def sections_apart(page: Page, layout: Layout, name: str, cells: Sequence[Cell]) -> set[str]:
    """The keys of the headings whose items are not a list's.

    Beside those that were taught: one that goes by its heading does not resume after a whole section without it.
    """
    keys, first = {program.heading for program in layout.programs.get(name, ())} - {None}, cells[0].piece
    own = next((h for h in page.headings_over(first) if h.key in keys and h.rank < UNMARKED), None) if keys else None
    later = [h for h in page.headings if h.rank <= own.rank and h.line.start >= own.end] if own else []
    starts = [cell.piece.start for cell in cells]

    def has_it(heading: Heading) -> bool:
        is_a_title = heading.line.end == heading.end  # of the sections that follow
        return is_a_title or bisect_left(starts, heading.line.start) < bisect_left(starts, heading.end)

    return {*layout.profiles[name].apart, *(heading.key for heading in list(dropwhile(has_it, later))[1:])}


def _sole_name(page: Page, layout: Layout, name: str, cells: Sequence[Cell]) -> Heading | None:
    """A list's heading, if neither a class nor the page's data says which its items are. It then ends with that."""
    keys, first = {program.heading for program in layout.programs.get(name, ())}, cells[0].piece
    if 1 in map(page.uses, page.names_of(first.element)) or not page.data.keys().isdisjoint(layout.profiles[name].data):
        return None
    return next((h for h in page.headings_over(first) if h.key in keys and h.rank < UNMARKED), None)


def is_past_its_section(page: Page, layout: Layout, name: str, cells: Sequence[Cell], piece: Piece) -> bool:
    """True if only its heading names the list, and the piece comes after that one's stretch or block."""
    if not (own := _sole_name(page, layout, name, cells)):
        return False
    blocks = (section.tokens.stop for section in page.sections if section.tokens.start == own.line.end)
    return piece.start >= max(min(own.end, next(blocks, own.end)), cells[-1].piece.end)


def start_of(page: Page, layout: Layout, name: str, cells: Sequence[Cell]) -> int:
    """The token before which a list has no items: that of the heading that it goes by, if it has some there."""
    key = max(layout.programs[name], key=lambda program: program.weight * bool(program.heading)).heading
    like = (heading for heading in page.headings if heading.key == key) if key else ()
    # An unmarked one may be a group's, unless only the page's title is over it.
    own = (h for h in like if h.rank < UNMARKED or all(over.rank == 1 for over in page.headings_over(h.line)))
    return next((h.line.start for h in own if any(h.line.end <= cell.piece.start < h.end for cell in cells)), 0)


def within_its_section(page: Page, layout: Layout, name: str, answer: Answer) -> Answer:
    """A list less what precedes its heading or stands in later sections apart. A sub-heading of its own starts none."""
    start = start_of(page, layout, name, answer.cells)
    answer = answer._replace(cells=[cell for cell in answer.cells if cell.piece.start >= start])
    if heading := _sole_name(page, layout, name, answer.cells):
        answer = answer._replace(cells=[cell for cell in answer.cells if cell.piece.start < heading.end])
    if not (apart := sections_apart(page, layout, name, answer.cells)):
        return answer
    first = answer.cells[0].piece
    rank = max((own.rank for own in page.headings_over(first) if own.rank < UNMARKED), default=0)
    later = [h for h in page.headings if h.key in apart and h.rank <= rank and h.line.start > first.start]
    kept = [cell for cell in answer.cells if not any(h.line.start <= cell.piece.start < h.end for h in later)]
    return answer._replace(cells=kept)


def _homes(layout: Layout, name: str) -> set[str]:
    """The paths of the elements that the field stood in."""
    slot = layout.template.slots.get(name) if layout.template else None
    return {path.rpartition(JOIN)[0] for path in slot.cues.get("path", ())} if slot else set()


def is_where_it_was(page: Page, layout: Layout, name: str, piece: Piece) -> bool:
    return page.path(0, piece.element).rpartition(JOIN)[0] in _homes(layout, name)


def has_left_for_a_margin(page: Page, layout: Layout, name: str, answer: Answer) -> bool:
    """True if the field stood in the content, and some of this is in a margin that is not its old place."""
    inside = (cell.piece for cell in answer.cells if page.is_in_a_margin(cell.piece.element))
    return "margin" not in layout.profiles[name].styles and any(
        not is_where_it_was(page, layout, name, p) for p in inside
    )


def is_elsewhere(page: Page, layout: Layout, name: str, piece: Piece, *, labelled: bool = False) -> bool:
    """True if it is where like values were something else, or in a new section while its own place is there."""
    known, template = layout.profiles[name], layout.template
    if not labelled and path_end(page, piece) in known.rivals:
        return True
    if known.section is None or not template or not (homes := _homes(layout, name)):
        return False
    is_as_large = piece.unit != "image" or look_of(page, piece) in known.looks
    if is_as_large and is_where_it_was(page, layout, name, piece):
        return False
    if not (heading := section_of(page, piece, template)) or heading.key == known.section:
        return False
    places = (e for home in homes for e in page.matching(home.rpartition(JOIN)[2]) if page.path(0, e) == home)
    return any(not heading.line.end <= page.layer.token_start[element] < heading.end for element in places)
