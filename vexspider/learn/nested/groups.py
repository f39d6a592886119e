"""Learning a list that comes in groups, and the lines that name those."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, product

from vexspider.assemble.groups import form_of, lines_before, name_between, worded_lines
from vexspider.assemble.shown import read_shown
from vexspider.assemble.tree import Member, values_of
from vexspider.extract.cut.search import find_cut
from vexspider.extract.cut.spans import WHOLE, cells_of, text_of
from vexspider.extract.cut.taught import Taught
from vexspider.extract.table import Cell
from vexspider.layer.text import fold, fold_with_offsets
from vexspider.learn.example import Given
from vexspider.learn.flat import learn_list
from vexspider.learn.locate import locate, places_of
from vexspider.learn.places import places_of_cells, spans_of
from vexspider.learn.readback import difference
from vexspider.learn.single.holdings import holdings
from vexspider.page.labels import label_key
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.model import GroupNames, Wrapper

HOLDINGS = 3  # ways to see the example's items that are followed into further groups
ABOVE = 3  # lines over the list that are kept


def grouped_list(
    wrapper: Wrapper, page: Page, lists: Sequence[Given], field: str, names: Sequence[str], *, correct: bool
) -> Wrapper:
    """The wrapper, whose one field has learned the items of all groups from those of the first few."""
    [(listed, spec)] = wrapper.fields.items()
    given = replace(lists[0], values=tuple(value for own in lists for value in own.values))
    found = places_of(page, {listed: given}, wrapper.fields)
    places = locate(page, found)[0][listed]
    ways = []
    for holding in holdings(page, places, spec)[:HOLDINGS]:
        cells = [cell for piece in holding.pieces for cell in cells_of(page, piece, holding.cut)]
        if cells and (groups := names_of(page, field, names, cells)):
            ways.append(places_of_cells(page, _all_items(page, cells, holding.cut, groups), holding.cut))
    # A list that stops at a sub-heading which is not its first means to stop. Its first group alone does not.
    ways = [*sorted(ways, key=len, reverse=True)[:1], places[: len(lists[0].values)], places]
    best, most = wrapper, -1
    for items in ways:
        taught = learn_list(wrapper, page, items, found if items is places else None, correct=correct)
        rows = [values_of(page, row, taught.fields) for row in read_shown(page, taught).rows]
        has_rules = bool(taught.layouts[-1].programs)
        count = len(rows[0][listed]) if has_rules and not difference(rows, {listed: given}) else 0
        best, most = (taught, count) if count > most else (best, most)
    return best


def names_of(page: Page, field: str, names: Sequence[str], members: Sequence[Member]) -> GroupNames | None:
    """The rule that finds these names among the list's members. None if they do not stand there."""
    pieces = [member.piece for member in members]
    before = lines_before(page, pieces[0])
    gaps = [
        *before[:2],
        *(line for a, b in pairwise(pieces) for line in worded_lines(page, a.end, b.start)),
    ]
    lines, lessons = [], []
    for name in names:
        holding = [line for line in gaps if fold(name) in fold(page.layer.text_of(line.start, line.end))]
        if not holding:
            return None
        lines.append(min(holding, key=lambda line: len(page.layer.text_of(line.start, line.end))))
        text = text_of(page, lines[-1])
        lessons.append(Taught(text, next(spans_of(fold(name), *fold_with_offsets(text.string)))))
    forms = [form_of(page, line) for line in lines]
    like = [line for line in gaps if form_of(page, line) in forms]
    # With the first group's name, what stands over the list starts one line higher.
    is_named = bool(lines) and lines[0].start < pieces[0].start
    above = [line for line in before if line.start < lines[0].start] if is_named else before
    return GroupNames(
        field=field,
        steps=sorted({step for step, _ in forms}),
        looks=sorted({look for _, look in forms}),
        cut=find_cut(lessons, [text_of(page, line) for line in like], WHOLE) if lessons else WHOLE,
        above=[label_key(page.layer.text_of(line.start, line.end)) for line in above[:ABOVE]],
    )


def _all_items(page: Page, cells: Sequence[Cell], cut: Cut, names: GroupNames) -> list[Cell]:
    """The cells, and the like items in all further groups whose names are set as the example's are."""
    first, last = cells[0].piece, cells[-1].piece
    forms = {(page.tag_paths[cell.piece.element], page.steps[cell.piece.element]) for cell in cells}
    pieces = page.pieces(page.whole, first.unit, cut.attribute)
    like = [piece for piece in pieces if (page.tag_paths[piece.element], page.steps[piece.element]) in forms]
    if {form_of(page, cell.piece) for cell in cells}.isdisjoint(named := set(product(names.steps, names.looks))):
        like = [piece for piece in like if form_of(page, piece) not in named]  # a name may be marked up as an item

    def goes_on(earlier: Piece, later: Piece) -> bool:
        between = worded_lines(page, earlier.end, later.start)
        name = name_between(page, earlier, later, names)
        return not between or (between == [name] and name is not None and form_of(page, name)[0] in names.steps)

    more: list[Cell] = []
    for piece in (piece for piece in like if piece.start >= last.end):
        if not goes_on(last, piece):
            break
        more, last = [*more, *cells_of(page, piece, cut)], piece
    earlier: list[Cell] = []
    for piece in (piece for piece in reversed(like) if piece.end <= first.start):
        if not goes_on(piece, first):
            break
        earlier, first = [*cells_of(page, piece, cut), *earlier], piece
    return [*earlier, *cells, *more]
