"""Running a field's programs on a page."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

from vexspider.extract.align.cues import link_folder, look_of
from vexspider.extract.align.lists import are_adjacent, is_next_part
from vexspider.extract.cut.asides import without_asides
from vexspider.extract.cut.spans import WHOLE, cells_of
from vexspider.extract.table import Cell
from vexspider.page.headings import UNMARKED, Heading, rank_of
from vexspider.page.labels import Label, form_of
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.page.terms import JOIN
from vexspider.page.values import kind_of
from vexspider.wrapper.cut import Cut, Mark
from vexspider.wrapper.program import Program

SHORTEST_WORD = 6  # letters of a word that can name a section alone
NEAR_LABELS = 3  # on either side of a caption, among which its like are looked for
PATH_END = 4  # steps by which a place is told from its look-alikes
_ORDINAL = re.compile(r"(\d{1,3})[.):]?")
_ENDING = re.compile(r"[^\W\d]{1,2}")
CLOSING = ("ul", "ol", "blockquote", "pre")  # with no class, these are an author's and not the template's


class Answer(NamedTuple):
    cells: list[Cell]
    cut: Cut
    """The program's cut, with the label and the asides that this page puts beside the value."""

    @property
    def values(self) -> tuple[str, ...]:
        return tuple(cell.value for cell in self.cells)


Cast = list[tuple[Program, Answer | None]]


def run(page: Page, program: Program, *, in_margins: bool = True) -> Answer | None:
    """What the program reads, or None if the page has nothing for it."""
    if key := key_on(page, program):
        labels = (
            own
            for own in page.labels.get(key, ())
            if in_margins or not page.is_in_a_margin(page.layer.owners[own.token])
        )
        answers = (_after_label(page, program, label) for label in labels)
        return next(islice(filter(None, answers), program.nth - 1, None), None)
    found = (piece for piece in matches(page, program) if in_margins or not page.is_in_a_margin(piece.element))
    counted = list(islice(found, program.nth))
    first = program.nth - 1
    while program.gather == "run" and 0 < first < len(counted) and are_adjacent(page, *counted[first - 1 : first + 1]):
        first -= 1  # the count has ended within the run
    return gathered(page, program, chain(counted[first:], found), program.cut) or _on_sale(page, program)


def _on_sale(page: Page, program: Program) -> Answer | None:
    """Where the price that it would take is struck, the one other price in the nearest element that has one."""
    if program.struck or program.gather != "one" or program.nth > 1 or not page.has_struck:
        return None
    old = next(matches(page, program.model_copy(update={"struck": True})), None)
    if not old or kind_of(cells_of(page, old, program.cut)[0].value) != "price":
        return None
    for above in page.layer.ancestors(old.element)[1:PATH_END]:
        texts = (text for text in page.pieces(Region.of(page.layer, above), "text") if not page.is_struck(text))
        if prices := [text for text in texts if kind_of(page.layer.text_of(text.start, text.end)) == "price"]:
            return Answer(cells_of(page, prices[0], WHOLE), WHOLE) if len(prices) == 1 else None
    return None


def key_on(page: Page, program: Program) -> str:
    """The key of its label. A list's may have an ending more or less here, as a plural has in many languages."""
    key = program.label or program.follows or ""
    is_a_list = program.gather in ("run", "all") or program.cut.split
    if not is_a_list or key in page.labels or len(key) < SHORTEST_WORD - 1:
        return key
    pairs = ((other, *sorted((key, other), key=len)) for other in page.labels if other.startswith(key[:-2]))
    return next((other for other, short, long in pairs if re.fullmatch(_ENDING, long.removeprefix(short))), key)


def matches(page: Page, program: Program) -> Iterator[Piece]:
    """The pieces that its anchor and `take` allow and its cut fits, in document order, and none within another."""
    reached = -1
    for start, end in stretches(page, program):
        for piece in _pieces(page, program, start, end):
            if piece.start >= reached and is_wanted(page, program, piece) and cells_of(page, piece, program.cut):
                reached = piece.end
                yield piece


def path_end(page: Page, piece: Piece) -> str:
    return JOIN.join(page.steps[element] for element in page.layer.ancestors(piece.element)[PATH_END - 1 :: -1])


def stretches(page: Page, program: Program) -> list[tuple[int, int]]:
    """The ranges of tokens that the anchor points at."""
    layer = page.layer
    if program.heading:
        found = []
        for heading in _headings_like(page, program.heading):
            later = (h.line.start for h in _headings_like(page, program.until) if h.line.start >= heading.end)
            found.append((heading.line.end, min(later, default=heading.end)))
        return found
    if program.within:
        return [(layer.token_start[element], layer.token_end[element]) for element in page.matching(program.within)]
    return [(0, len(layer.texts))]


def _headings_like(page: Page, key: str | None) -> list[Heading]:
    """The headings with this key or, failing those, the first that starts with its first word."""
    if not key:
        return []
    exact = [heading for heading in page.headings if heading.key == key]
    word = key.partition(" ")[0]
    near = (heading for heading in page.headings if heading.key.partition(" ")[0] == word and heading.rank < UNMARKED)
    return exact or list(islice(near, len(word) >= SHORTEST_WORD))


def _pieces(page: Page, program: Program, start: int, end: int) -> Sequence[Piece]:
    take = program.take or (program.path or "").rpartition(JOIN)[2]
    pieces = page.pieces_matching(take, program.unit, program.cut.attribute)
    first = bisect_left(pieces, start, key=lambda piece: piece.start)
    last = bisect_left(pieces, end + (end == len(page.layer.texts)), key=lambda piece: piece.start)
    return [piece for piece in pieces[first:last] if piece.end <= end]


def is_wanted(page: Page, program: Program, piece: Piece) -> bool:
    if program.path and not f"{JOIN}{page.path(0, piece.element)}".endswith(f"{JOIN}{program.path}"):
        return False
    if any(page.is_a(piece.element, step) for step in program.without):
        return False
    if program.link and link_folder(page, piece) != program.link:
        return False
    if program.look and look_of(page, piece) != program.look:
        return False
    if program.unit in ("link", "image") or program.cut.attribute:
        return True
    if program.gather != "one" and not program.headings and page.is_alone(piece) and rank_of(page, piece):
        return False
    return page.is_struck(piece) == program.struck


def _after_label(page: Page, program: Program, label: Label) -> Answer | None:
    layer = page.layer
    pieces = page.pieces_matching(program.take, program.unit, program.cut.attribute)
    named = layer.shown[layer.shown_before[label.token] - 1] + 1 if layer.shown_before[label.token] else 0
    first = bisect_left(pieces, min(named, label.token), key=lambda piece: piece.start)
    following = islice(pieces, first, None)
    piece = next((each for each in following if each.end > label.token or each.start == each.end), None)
    cut, joint = program.cut, layer.text[layer.text_start[label.token] : label.offset].strip()
    if not piece or piece.start > label.token or joint:
        # The label lies in the value's own piece.
        piece = next((each for each in reversed(pieces[: first + 1]) if each.start <= label.token < each.end), None)
        if piece and program.gather != "one" and not cut.split and page.line_at(label.token).end < piece.end:
            return None  # it is a box around the label and the list
        if piece and label.text in layer.text_of(piece.start, piece.end):
            cut = cut.model_copy(update={"after": cut.after or Mark(text=label.text, required=True)})
        elif piece:
            cut = cut.model_copy(update={"after": cut.after or Mark(text=joint[-1:] or ":")})
    stretch = _labelled_stretch(page, label) if program.label and (not piece or piece.start <= label.start) else None
    if stretch and (not piece or piece.end > stretch.end):
        # The facts are built anew, and no piece of the known kind holds just this one.
        is_text = program.gather == "one" and program.unit not in ("link", "image") and not cut.attribute
        after = Mark(text=joint, required=True) if joint else program.cut.after
        own = gathered(page, program, [stretch], cut.model_copy(update={"after": after})) if is_text else None
        return own if page.is_struck(stretch) == program.struck else None
    if piece and program.gather == "run" and not program.headings and _is_a_sub_heading(page, label, piece):
        piece = next(following, None)
    if not piece or not is_wanted(page, program, piece):
        return None
    later = (other for other in following if other.start >= piece.end and is_wanted(page, program, other))
    return gathered(page, program, chain([piece], later), cut)


def _is_a_sub_heading(page: Page, label: Label, piece: Piece) -> bool:
    """True if the label and the piece after it are both headings, and the piece is the lower one."""
    both = [own for own in page.headings if label.start < own.line.end <= piece.end]
    return len(both) == 2 and both[0].rank < both[1].rank and both[1].line[2:] == piece[2:]


def _labelled_stretch(page: Page, label: Label) -> Piece | None:
    """For one of several captions that are built and set alike: from its value up to the next, or its line's end."""
    layer, labels = page.layer, page.evident_labels
    place = bisect_left(labels, label.token, key=lambda each: each.token)
    near = labels[max(place - NEAR_LABELS, 0) : place + NEAR_LABELS + 1] if label.is_caption else []
    captions = (each for each in near if each.is_caption and each.start != label.start)
    if not (alike := [each for each in captions if form_of(page, each.start) == form_of(page, label.start)]):
        return None
    line = page.line_at(label.token)
    end = min((each.start for each in alike if each.start >= label.token), default=line.end)
    if end <= label.token or layer.shown_in(line.end, end):  # it is empty, or has several lines
        return None
    return Piece(
        "line",
        page.common_ancestor(layer.owners[label.token], layer.owners[layer.shown_in(label.token, end)[-1]]),
        label.token,
        min(end, line.end),
    )


def _range_of(page: Page, found: Sequence[Piece]) -> Piece | None:
    """From the first piece to its last like sibling, with all between them, and any list or quotation after them."""
    if not found:
        return None
    layer = page.layer
    parent = layer.parents[found[0].element]
    last = [piece.element for piece in found if layer.parents[piece.element] == parent][-1]
    while (following := layer.element_end[last]) < layer.element_end[parent] and page.steps[following] in CLOSING:
        last = following
    return Piece("line", parent, found[0].start, layer.token_end[last])


def _items_of(page: Page, pieces: list[Piece]) -> list[Piece]:
    """A lone `<ul>` or `<ol>` is no item, but the list."""
    if len(pieces) != 1 or page.layer.tags[pieces[0].element] not in ("ul", "ol"):
        return pieces
    return [page.element_piece(child) for child in page.layer.children[pieces[0].element]]


def _without_numbering(page: Page, pieces: list[Piece]) -> list[Piece]:
    """Numbers that count a list's items may be built as those are. Each is 1 or the next, and stands before words."""
    texts = [page.layer.text_of(piece.start, piece.end) for piece in pieces]
    numbers = [int(match[1]) if (match := _ORDINAL.fullmatch(text)) else 0 for text in texts]
    counts_up = all(number in (1, last + 1) for last, number in pairwise([0, *numbers[::2]]))
    return pieces[1::2] if len(pieces) > 1 and counts_up and not any(numbers[1::2]) else pieces


def _goes_on(page: Page, program: Program, run: Sequence[Piece], piece: Piece) -> bool:
    """A run that a heading or a label names goes on through its sub-headings."""
    if are_adjacent(page, run[-1], piece):
        return True
    is_alike = page.tag_paths[run[0].element] == page.tag_paths[piece.element]
    return bool(program.heading or program.label) and is_alike and is_next_part(page, run[0], run[-1], piece)


def gathered(page: Page, program: Program, found: Iterable[Piece], cut: Cut) -> Answer | None:
    if program.gather == "range":
        cells = cells_of(page, whole, cut) if (whole := _range_of(page, list(found))) else []
        return Answer(cells, cut) if cells else None
    pieces: list[Piece] = []
    for piece in found:
        if pieces and piece.start < pieces[-1].end:
            continue
        if pieces and program.gather == "run" and not _goes_on(page, program, pieces, piece):
            break
        pieces.append(piece)
        if program.gather == "one":
            break
    if program.gather != "one":
        is_any_element = program.unit == "element" and not (program.take or program.path or cut.split)
        pieces = _without_numbering(page, _items_of(page, pieces) if is_any_element else pieces)
    cut = without_asides(page, pieces, cut, program.inner, badges=program.gather == "one")
    cells = [cell for piece in pieces for cell in cells_of(page, piece, cut)]
    return Answer(cells, cut) if cells else None
