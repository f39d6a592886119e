"""The whole run of like items that an example's list stands for, across its sub-headings."""

from collections.abc import Sequence

from vexspider.extract.align.cues import look_of
from vexspider.extract.align.lists import are_adjacent, headings_between, is_next_group
from vexspider.extract.propose.programs import run
from vexspider.extract.table import Cell
from vexspider.learn.single.holdings import Holding
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.wrapper.program import Program


def whole_run(page: Page, holding: Holding, others: Sequence[Piece]) -> list[Cell]:
    """The items of the holding and the like ones around them, up to one of `others`. None if its own are not alike."""
    first = holding.pieces[0]
    program = Program(path=page.path(0, first.element) or "html", unit=first.unit, gather="all", cut=holding.cut)
    answer = run(page, program)
    if not answer or not {cell.piece for cell in answer.cells}.issuperset(holding.pieces):
        answer = run(page, program.model_copy(update={"headings": True}))
    cells = answer.cells if answer else []
    pieces = list(dict.fromkeys(cell.piece for cell in cells))
    if not set(pieces).issuperset(holding.pieces):
        return []
    looks = {look_of(page, piece) for piece in holding.pieces}
    low, high = pieces.index(first), pieces.index(holding.pieces[-1])
    # An example that goes on through a sub-heading, and stops at a later one, means to stop.
    crosses = not headings_between(page, first, holding.pieces[-1])

    def goes_on(earlier: Piece, later: Piece, new: Piece) -> bool:
        if any(map(new.overlaps, others)):
            return False
        if are_adjacent(page, earlier, later):
            return look_of(page, new) in looks or page.is_alone(new)
        return crosses and look_of(page, new) in looks and is_next_group(page, pieces[low], earlier, later)

    while high + 1 < len(pieces) and goes_on(pieces[high], pieces[high + 1], pieces[high + 1]):
        high += 1
    while low and goes_on(pieces[low - 1], pieces[low], pieces[low - 1]):
        low -= 1
    taken = set(pieces[low : high + 1])
    return [cell for cell in cells if cell.piece in taken]
