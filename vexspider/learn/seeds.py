"""Choosing between the places where an example may be, by the tables that they stand for."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from vexspider.extract.cut.spans import same_value
from vexspider.learn.grow import Grown, best_of, grown_from, proposals
from vexspider.learn.locate import FieldPlaces, Seed, costed_seeds
from vexspider.learn.places import PART_OF_WORD
from vexspider.learn.ranking import Proposal, with_leftovers
from vexspider.learn.refine import region_of, same_record
from vexspider.learn.regrow import from_other_records
from vexspider.page.model import Page
from vexspider.wrapper.model import FieldSpec, Options

OTHER_PLACES, OTHER_SEEDS = 2, 4  # of one value within its record, and of all its values
SEVERAL = 0.25  # the value of `holds_several` at which half of the records do


def likeliest(
    page: Page,
    fields: Mapping[str, FieldPlaces],
    specs: Mapping[str, FieldSpec],
    options: Options,
    *,
    is_inner: bool = False,
    was_lone: bool = False,
    others: Sequence[Mapping[str, str]] = (),
    records: int | None = None,
) -> Grown:
    """The best of the tables that the likely places of an example's fields grow into.

    `others` has the texts of other examples. If a table has one of them as a further record, the page is a list.
    With `was_lone`, nothing else makes it one. A table that has as many `records` as the page is said to comes first.
    """
    found = all_proposals(page, fields, specs, options)
    if records and (counted := next((own for own in _lists(found) if len(own.table.rows) == records), None)):
        return counted
    if is_inner:  # records that each hold several of it are the outer ones
        own = [each for each in found if each.features.get("holds_several", 0.0) < SEVERAL]
        found = own if any(each.table for each in own) else found
    lone = [each for each in found if not each.table] if was_lone else found
    if not (best := best_of(lone)).table:
        in_place = (each for each in found if each.seed is best.seed)  # a sidebar may list both pages' titles
        found = [each for each in in_place if any(_has_another(each, texts) for texts in others)] or lone
    return grown_from(best_of(found))


def _lists(found: Sequence[Proposal]) -> Iterator[Grown]:
    """The likeliest first, and last those that grow from its other records."""
    if lists := [each for each in found if each.table]:
        yield (best := grown_from(first := best_of(lists)))
        yield from (grown_from(each) for each in sorted(lists, key=lambda each: -each.rank) if each is not first)
        if row := next((row for row in best.table.rows if same_record(best.row, row)), None):
            yield from from_other_records(first.page, best.table, row, best.goal.specs, best.goal.options)


def _has_another(proposal: Proposal, texts: Mapping[str, str]) -> bool:
    if not (table := proposal.table) or not (names := texts.keys() & proposal.seed.keys()):
        return False
    differs = not all(same_value(proposal.holders[name].taught.parts[1], texts[name]) for name in names)
    return differs and any(all(n in row and same_value(row[n][0].value, texts[n]) for n in names) for row in table.rows)


def all_proposals(
    page: Page, fields: Mapping[str, FieldPlaces], specs: Mapping[str, FieldSpec], options: Options
) -> list[Proposal]:
    found: list[Proposal] = []
    for cost, seed in costed_seeds(page, fields):
        if not found or not _borrows(seed, best_of(found)):
            found += proposals(page, seed, specs, options, cost)
    best = best_of(found)
    for seed in (*islice(_other_places(best, fields), OTHER_SEEDS), *_in_step(best, fields)):
        found += proposals(page, seed, specs, options, best.cost)
    return with_leftovers(page, found)


def _borrows(seed: Seed, best: Proposal) -> bool:
    """True if most of it lies in a record that has been found, so that it only takes a value from a neighbour."""
    starts = [place.piece.start for places in seed.values() for place in places]
    wrapped = (region for region in best.table.regions if not region.is_run) if best.table and len(seed) > 1 else ()
    return any(2 * sum(region.start <= start < region.end for start in starts) > len(starts) for region in wrapped)


def _other_places(best: Proposal, fields: Mapping[str, FieldPlaces]) -> Iterator[Seed]:
    """Where else its record has a value that some records lack, or all share. That place may be a coincidence."""
    if not (table := best.table):
        return
    region = region_of(table, best.holders)
    lacking = {name: sum(name not in row for row in table.rows) for name in best.seed}
    for name in sorted(lacking, key=lambda name: -lacking[name]):
        if lacking[name] or len(set(table.column(name))) == 1:
            taken = best.seed[name][0]
            near = sorted(fields[name].near(taken.piece.start), key=lambda each: each.cost)
            # No link has an address by chance, so one within prose is only a mention of it.
            most = taken.cost if taken.piece.unit == "link" else PART_OF_WORD
            inside = [p for cost, p in near if cost <= most and region.start <= p[0].piece.start < region.end]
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
