"""Growing a table from one located record: its boundaries, its like on the page, and the cut of each value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from vexspider.extract.align.aligner import Goal
from vexspider.extract.align.cues import look_of
from vexspider.extract.cut.search import Taught
from vexspider.extract.cut.spans import SEPARATORS
from vexspider.extract.propose.template import read_by, same_path, template_of
from vexspider.extract.table import Row, Table
from vexspider.layer.text import fold
from vexspider.learn.boundaries import best_of, is_list, quality_of, tables_around
from vexspider.learn.holders import Holder, holder_of
from vexspider.learn.locate import Seed
from vexspider.learn.refine import cut_for, loose_cut, refine, row_of, same_record
from vexspider.learn.sharing import with_shared
from vexspider.learn.transposed import transposed
from vexspider.page.model import Page
from vexspider.page.pieces import Region
from vexspider.page.values import kind_of
from vexspider.wrapper.model import FieldSpec, Options

SHORTEST_NAME = 5  # characters of a value that can be what the page is about
SUBJECT = 2.9  # the quality of a lone record that the page is about: it takes a list of three to beat it


@dataclass
class Grown:
    """A table, and the example that it grew from."""

    seed: Seed
    table: Table
    goal: Goal
    holders: Mapping[str, Holder]
    region: Region
    quality: float

    @property
    def row(self) -> Row:
        return row_of(self.holders)

    @property
    def shares_values(self) -> bool:
        return bool(self.table.template and any(slot.shared for slot in self.table.template.slots.values()))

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
    holders = {name: holder_of(page, places, specs[name]) for name, places in seed.items()}
    goal = Goal(
        specs,
        options,
        {name: loose_cut(page, holder, specs[name]) for name, holder in holders.items()},
        dict.fromkeys(seed, 1.0),
    )
    row = row_of(holders)
    if root:
        template = template_of(page, [row], [Region.of(page.layer, root)], goal)
        table = read_by(page, template, goal, same_path(page, root))
        if len(table.rows) > 1 and any(same_record(row, other) for other in table.rows):
            table, goal, holders, region = refine(page, table, holders, goal)
            return Grown(seed, table, goal, holders, region, quality_of(table))
    best = best_of(tables_around(page, row, goal))
    best = with_shared(page, row, goal, best) or best
    if (across := transposed(page, row, goal)) and (not best or quality_of(across[0]) > quality_of(best)):
        table, region = across
        cuts = {name: cut_for(page, holder, specs[name], table.column(name)) for name, holder in holders.items()}
        goal = replace(goal, cuts=cuts)
        assert table.template
        table = read_by(page, table.template, goal, [page.grid[region.root].table])
        return Grown(seed, table, goal, holders, region, quality_of(table))
    if best is None or not is_list(best) or _is_the_subject(page, holders, best):
        return lone(page, seed, specs, options)
    table, goal, holders, region = refine(page, best, holders, goal)
    return Grown(seed, table, goal, holders, region, quality_of(table))


def lone(page: Page, seed: Seed, specs: Mapping[str, FieldSpec], options: Options) -> Grown:
    """The seed as the one record of its page."""
    holders = {name: holder_of(page, places, specs[name]) for name, places in seed.items()}
    cuts = {name: cut_for(page, holder, specs[name], []) for name, holder in holders.items()}
    goal = Goal(specs, options, cuts, dict.fromkeys(seed, 1.0))
    table = read_by(page, template_of(page, [row_of(holders)], [page.whole], goal), goal, [0])
    return Grown(seed, table, goal, holders, page.whole, SUBJECT if _naming_the_page(page, holders) else 1.0)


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


def _naming_the_page(page: Page, holders: Mapping[str, Holder]) -> list[str]:
    """The fields whose value is the page's main heading, or in its title."""
    names = []
    for name, holder in holders.items():
        piece, value = holder.pieces[0], holder.taught.parts[1]
        if piece.unit not in ("link", "image") and len(value) >= SHORTEST_NAME and kind_of(value) == "text":
            names += [name] * (fold(value) in fold(page.layer.title) or page.heading_ranks[piece.element] == 1)
    return names


def _is_the_subject(page: Page, holders: Mapping[str, Holder], table: Table) -> bool:
    """True if the page is about the example, and the other rows are only related items: none is set as its name is."""
    for name in _naming_the_page(page, holders):
        piece = holders[name].pieces[0]
        others = {look_of(page, cell.piece) for cell in table.column(name) if not cell.piece.overlaps(piece)}
        if look_of(page, piece) not in others:
            return True
    return False
