"""Choosing between the places where an example may be, by the tables that they stand for."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from vexspider.extract.table import Table
from vexspider.learn.grow import Grown, best_of, grown_from, proposals
from vexspider.learn.locate import FieldPlaces, Seed, costed_seeds
from vexspider.learn.places import PART_OF_WORD
from vexspider.learn.ranking import Proposal
from vexspider.learn.refine import region_of
from vexspider.page.model import Page
from vexspider.wrapper.model import FieldSpec, Options

OTHER_PLACES = 2  # of one value within its record
SEVERAL = 0.25  # the value of `holds_several` at which half of the records do


def likeliest(
    page: Page,
    fields: Mapping[str, FieldPlaces],
    specs: Mapping[str, FieldSpec],
    options: Options,
    *,
    is_inner: bool = False,
) -> Grown:
    """The best of the tables that the likely places of an example's fields grow into."""
    found = all_proposals(page, fields, specs, options)
    if is_inner:  # records that each hold several of it are the outer ones
        own = [each for each in found if each.features.get("holds_several", 0.0) < SEVERAL]
        found = own if any(each.table for each in own) else found
    best = best_of(found)
    return grown_from(best_of([each for each in found if _takes_more(each, best)] or found))


def all_proposals(
    page: Page, fields: Mapping[str, FieldPlaces], specs: Mapping[str, FieldSpec], options: Options
) -> list[Proposal]:
    found: list[Proposal] = []
    for cost, seed in costed_seeds(page, fields):
        if not found or not _borrows(seed, best_of(found)):
            found += proposals(page, seed, specs, options, cost)
    best = best_of(found)
    for seed in (*_other_places(best, fields), *_in_step(best, fields)):
        found += proposals(page, seed, specs, options, best.cost)
    return found


def _borrows(seed: Seed, best: Proposal) -> bool:
    """True if most of it lies in a record that has been found, so that it only takes a value from a neighbour."""
    starts = [place.piece.start for places in seed.values() for place in places]
    wrapped = (region for region in best.table.regions if not region.is_run) if best.table and len(seed) > 1 else ()
    return any(2 * sum(region.start <= start < region.end for start in starts) > len(starts) for region in wrapped)


def _other_places(best: Proposal, fields: Mapping[str, FieldPlaces]) -> Iterator[Seed]:
    """Where else its record has a value that most records lack, or all share. That place may be a coincidence."""
    if not (table := best.table):
        return
    region = region_of(table, best.holders)
    for name, (taken, *_) in best.seed.items():
        if 2 * sum(name in row for row in table.rows) <= len(table.rows) or len(set(table.column(name))) == 1:
            near = sorted(fields[name].near(taken.piece.start), key=lambda each: each.cost)
            inside = [p for cost, p in near if cost < PART_OF_WORD and region.start <= p[0].piece.start < region.end]
            free = (own for own in inside if not any(own[0].overlaps(other[0]) for other in best.seed.values()))
            yield from [best.seed | {name: list(places)} for places in free][:OTHER_PLACES]


def _in_step(best: Proposal, fields: Mapping[str, FieldPlaces]) -> Iterator[Seed]:
    """The value at either end of the example may be a neighbour's, which is equal to its own and nearer."""
    if not (table := best.table) or len(best.seed) < 2:
        return
    number = table.regions.index(region_of(table, best.holders))
    first, *_, last = sorted(best.seed, key=lambda name: best.seed[name][0].piece.start)
    for name, other in ((first, number + 1), (last, number - 1)):
        if 0 <= other < len(table.rows) and (cells := table.rows[other].get(name)):
            taken = best.seed[name][0].piece
            near = (own for _, own in fields[name].near(taken.start) if not own[0].piece.overlaps(taken))
            yield from [best.seed | {name: list(own)} for own in near if own[0].piece.overlaps(cells[0].piece)][:1]


def _takes_more(proposal: Proposal, other: Proposal) -> bool:
    """True if it has all of the other's records and more, since that is out of step or runs records together."""
    if not (table := proposal.table) or not (worse := other.table) or len(table.rows) < len(worse.rows):
        return False
    cells, others = ({(n, c.piece) for n in t.cuts for c in t.column(n)} for t in (table, worse))
    if proposal.seed is not other.seed:
        return len(table.rows) <= len(worse.rows) + 1 and cells > others
    has_more = len({repr(values) for values in table.values}) > len(worse.rows)
    return has_more and (
        _starts_earlier(proposal.seed, table, worse) or (cells > others and _parts_rows(proposal, other))
    )


def _starts_earlier(seed: Seed, table: Table, other: Table) -> bool:
    """Runs that start at a field which some records lack take those records in."""
    if not (first := table.template and table.template.pivot) or not (later := other.template and other.template.pivot):
        return False
    has_each = {cell.piece for cell in table.column(later)} >= {cell.piece for cell in other.column(later)}
    return has_each and seed[first][0].piece.start < seed[later][0].piece.start


def _parts_rows(proposal: Proposal, other: Proposal) -> bool:
    """The other's records are the rows of a grid: each holds several, side by side."""
    assert proposal.table
    regions, boxes = proposal.table.regions, proposal.page.layer.element_boxes
    beside = sum(boxes[a.root, 1] == boxes[b.root, 1] for a, b in pairwise(regions))
    home = region_of(proposal.table, proposal.holders)
    are_cards = not home.is_run and len(proposal.page.lines_between(home.start, home.end)) > 1
    is_whole = all(len(row) == len(proposal.table.cuts) > 1 for row in proposal.table.rows)
    are_cells = home.is_run and proposal.page.is_full_row(home.root) and is_whole
    return (are_cards or are_cells) and other.features["holds_several"] >= SEVERAL and 3 * beside >= len(regions)
