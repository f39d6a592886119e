"""Choosing between the places where an example may be, by the table that each grows into."""

from collections.abc import Mapping

from vexspider.learn.grow import Grown, grow
from vexspider.learn.locate import FieldPlaces, locate
from vexspider.page.model import Page
from vexspider.wrapper.model import FieldSpec, Options

LATER_SEED = 0.05  # how much better the table of each less likely place of the example must be


def likeliest(page: Page, fields: Mapping[str, FieldPlaces], specs: Mapping[str, FieldSpec], options: Options) -> Grown:
    """The best of the tables that the likely places of an example's fields grow into."""
    grown: list[Grown] = []
    for seed in locate(page, fields):
        pieces = [place.piece for places in seed.values() for place in places]
        wrapped = (region for each in grown for region in each.table.regions if region.root and not region.is_run)
        held = (sum(region.start <= piece.start < region.end for piece in pieces) for region in wrapped)
        # Most of it lies in a record that has been found, so it only takes a value from a neighbour.
        if not any(2 * count > len(pieces) for count in held):
            grown.append(grow(page, seed, specs, options))
    best = grown[0]
    for rank, each in enumerate(grown):
        # A page that repeats its subject's name is no list of it, with the other fields as shared values.
        if len(best.table.rows) == 1 and best.quality > 1 and each.shares_values:
            continue
        is_better = each.quality * (1 - LATER_SEED * rank) > best.quality or _pairs_better(each, best)
        if is_better and len(each.table.rows) > 1:
            best = each
    return best


def _pairs_better(grown: Grown, other: Grown) -> bool:
    """True if the two take the same values, and the other is out of step: it leaves the first or the last one over."""
    cells, others = ({(n, c.piece) for n in each.seed for c in each.table.column(n)} for each in (grown, other))
    return len(grown.table.rows) >= len(other.table.rows) > 1 and cells > others
