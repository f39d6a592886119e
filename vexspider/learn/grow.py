"""Growing a table from one located record: its boundaries, its like on the page, and the cut of each value."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from vexspider.extract.cut.spans import SEPARATORS
from vexspider.extract.cut.taught import Taught
from vexspider.extract.goal import Goal
from vexspider.extract.propose.template import read_by, same_path, template_of
from vexspider.extract.table import Row, Table
from vexspider.learn.boundaries import tables_around
from vexspider.learn.holders import Holder, holder_of
from vexspider.learn.locate import Seed
from vexspider.learn.ranking import Proposal
from vexspider.learn.refine import cut_for, loose_cut, refine, region_of, row_of, same_record
from vexspider.learn.sharing import tables_sharing
from vexspider.learn.transposed import transposed
from vexspider.page.model import Page
from vexspider.page.pieces import Region
from vexspider.wrapper.model import FieldSpec, Options


@dataclass
class Grown:
    """A table, and the example that it grew from."""

    seed: Seed
    table: Table
    goal: Goal
    holders: Mapping[str, Holder]
    region: Region

    @property
    def row(self) -> Row:
        return row_of(self.holders)

    @property
    def taught(self) -> dict[str, Taught]:
        return {name: holder.taught for name, holder in self.holders.items()}

    @property
    def taught_parts(self) -> dict[str, list[tuple[str, str, str]]]:
        return {name: [taught.parts] for name, taught in self.taught.items()}

    def is_in(self, table: Table) -> bool:
        """The table has the example's record, with the values that were taught."""
        wanted = {
            name: t.parts[1].strip(SEPARATORS) for name, t in self.taught.items() if not self.goal.specs[name].many
        }
        return any(
            same_record(self.row, row) and all(row[name][0].value.strip(SEPARATORS) == v for name, v in wanted.items())
            for row in table.rows
        )


def grow(page: Page, seed: Seed, specs: Mapping[str, FieldSpec], options: Options, root: int | None = None) -> Grown:
    """The best table that has the seed among its rows. If nothing is like it, the page is its one record.

    `root` is the element that wraps the seed's record, if that is known. With 0, it is the page.
    """
    if root == 0:
        return lone(page, seed, specs, options)
    if root:
        start = _as_lone(page, seed, specs, options, 0.0)
        template = template_of(page, [row := row_of(start.holders)], [Region.of(page.layer, root)], start.goal)
        table = read_by(page, template, start.goal, same_path(page, root))
        if len(table.rows) > 1 and any(same_record(row, other) for other in table.rows):
            return grown_from(replace(start, table=table))
    return grown_from(best_of(proposals(page, seed, specs, options)))


def _as_lone(page: Page, seed: Seed, specs: Mapping[str, FieldSpec], options: Options, cost: float) -> Proposal:
    holders = {name: holder_of(page, places, specs[name]) for name, places in seed.items()}
    held = Counter(holder.pieces[0] for holder in holders.values())
    cuts = {n: loose_cut(page, own, specs[n], is_shared=held[own.pieces[0]] > 1) for n, own in holders.items()}
    return Proposal(page, seed, holders, Goal(specs, options, cuts, dict.fromkeys(seed, 1.0)), None, cost)


def proposals(
    page: Page, seed: Seed, specs: Mapping[str, FieldSpec], options: Options, cost: float = 0.0
) -> list[Proposal]:
    """The seed as the page's one record, and as a row of each table that it may stand for."""
    alone = _as_lone(page, seed, specs, options, cost)
    row, goal = row_of(alone.holders), alone.goal
    plain = [replace(alone, table=table) for table in tables_around(page, row, goal)]
    others = [*tables_sharing(page, row, goal, best_of(plain).table if plain else None), transposed(page, row, goal)]
    return [alone, *plain, *(replace(alone, table=table) for table in others if table)]


def best_of(found: Sequence[Proposal]) -> Proposal:
    """Of those that have the best one's values, that with the outermost records: later ones may hold more."""
    best = max(found, key=lambda proposal: proposal.rank)
    same = [p for p in found if p.seed is best.seed and p.table and best.table and p.table.rows == best.table.rows]
    return max(reversed(same), key=lambda p: bool(p.table and not p.table.regions[0].is_run), default=best)


def grown_from(proposal: Proposal) -> Grown:
    """The proposal with each field's piece and cut settled."""
    page, seed, holders, goal, table = proposal.page, proposal.seed, proposal.holders, proposal.goal, proposal.table
    if not table:
        return lone(page, seed, goal.specs, goal.options)
    assert table.template
    if not table.template.rows:
        return Grown(seed, *refine(page, table, holders, goal))
    region = region_of(table, holders)
    cuts = {name: cut_for(page, holder, goal.specs[name], table.column(name)) for name, holder in holders.items()}
    goal = replace(goal, cuts=cuts)
    return Grown(seed, read_by(page, table.template, goal, [page.grid[region.root].table]), goal, holders, region)


def lone(page: Page, seed: Seed, specs: Mapping[str, FieldSpec], options: Options) -> Grown:
    """The seed as the one record of its page."""
    holders = {name: holder_of(page, places, specs[name]) for name, places in seed.items()}
    cuts = {name: cut_for(page, holder, specs[name], []) for name, holder in holders.items()}
    goal = Goal(specs, options, cuts, dict.fromkeys(seed, 1.0))
    table = read_by(page, template_of(page, [row_of(holders)], [page.whole], goal), goal, [0])
    return Grown(seed, table, goal, holders, page.whole)


def beside(page: Page, alone: Grown, records: Sequence[Region]) -> Grown:
    """An example that has no like, as one more record of a list: the most of the page around it that holds no other."""
    layer = page.layer
    lowest = reduce(page.common_ancestor, (cell.piece.element for cells in alone.row.values() for cell in cells))
    around = [e for e in layer.ancestors(lowest) if not any(layer.contains(e, record.root) for record in records)]
    if not around:
        return alone
    region = Region.of(layer, around[-1])
    table = read_by(page, template_of(page, [alone.row], [region], alone.goal), alone.goal, [region.root])
    return replace(alone, table=table, region=region)
