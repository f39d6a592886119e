"""Growing a table from one located record: its boundaries, its like on the page, and the cut of each value."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from vexspider.extract.align.aligner import Goal
from vexspider.extract.align.cues import look_of
from vexspider.extract.cut.search import Taught
from vexspider.extract.cut.spans import SEPARATORS
from vexspider.extract.propose.regions import child_at, children_of, runs
from vexspider.extract.propose.template import pivots_in, read_by, same_path, template_of
from vexspider.extract.table import Row, Table
from vexspider.layer.text import fold
from vexspider.learn.holders import Holder, holder_of
from vexspider.learn.locate import Seed
from vexspider.learn.refine import cut_for, loose_cut, refine, row_of, same_record
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.wrapper.model import FieldSpec, Options, Template

LEVELS = 12  # ancestors of the example that are tried as the record
SHORTEST_NAME = 5  # characters of a value that can be what the page is about
SHARED_GAIN = 1.3  # how many times more records a heading must lead to before it is taken as shared by them


@dataclass
class Grown:
    """A table, and the example that it grew from."""

    table: Table
    goal: Goal
    holders: Mapping[str, Holder]
    region: Region
    quality: float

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


def grow(page: Page, seed: Seed, specs: Mapping[str, FieldSpec], options: Options) -> Grown:
    """The best table that has the seed among its rows. If nothing is like it, the page is its one record."""
    holders = {name: holder_of(page, places, specs[name]) for name, places in seed.items()}
    goal = Goal(
        specs,
        options,
        {name: loose_cut(page, holder, specs[name]) for name, holder in holders.items()},
        dict.fromkeys(seed, 1.0),
    )
    row = row_of(holders)
    tables = list(_tables(page, row, goal))
    best = max(reversed(tables), key=lambda table: round(_quality(table), 1), default=None)
    if shared := _shared(page, row, goal, best):
        best = shared
    if best is None or not _is_list(best) or _is_the_subject(page, holders, best):
        cuts = {name: cut_for(page, holder, specs[name], []) for name, holder in holders.items()}
        goal = replace(goal, cuts=cuts)
        table = read_by(page, template_of(page, [row], [page.whole], goal), goal, [0])
        return Grown(table, goal, holders, page.whole, 1.0)
    table, goal, holders, region = refine(page, best, holders, goal)
    return Grown(table, goal, holders, region, _quality(table))


def beside(page: Page, lone: Grown, records: Sequence[Region]) -> Grown:
    """An example that has no like, as one more record of a list: the most of the page around it that holds no other."""
    layer = page.layer
    lowest = reduce(page.common_ancestor, (cell.piece.element for cells in lone.row.values() for cell in cells))
    around = [e for e in layer.ancestors(lowest) if not any(layer.contains(e, record.root) for record in records)]
    if not around:
        return lone
    region = Region.of(layer, around[-1])
    table = read_by(page, template_of(page, [lone.row], [region], lone.goal), lone.goal, [region.root])
    return replace(lone, table=table, region=region)


def _quality(table: Table) -> float:
    """Records count by the square of how complete they are, so that many fragments do not outweigh a few records."""
    fields = len(table.cuts)
    fit = sum(table.fit.values()) / max(len(table.fit), 1)
    complete = [len(row) / fields for row in table.rows]
    return fit * sum(share**2 for share in complete) * sum(complete) / max(len(complete), 1)


def _is_list(table: Table) -> bool:
    fields = len(table.cuts)
    full = sum(len(row) >= 0.75 * fields for row in table.rows)
    return full >= 3 or (full == 2 and _quality(table) > 1.25) or _quality(table) > 2


def _is_the_subject(page: Page, holders: Mapping[str, Holder], table: Table) -> bool:
    """The page is about the example, and the other rows are only related items: none is set as its name is."""
    layer = page.layer
    for name, holder in holders.items():
        piece, value = row_of({name: holder})[name][0].piece, fold(holder.taught.parts[1])
        if piece.unit in ("link", "image") or len(value) < SHORTEST_NAME:
            continue
        if value in fold(layer.title) or any(layer.tags[e] == "h1" for e in layer.ancestors(piece.element)):
            others = {look_of(page, cell.piece) for cell in table.column(name) if not cell.piece.overlaps(piece)}
            if look_of(page, piece) not in others:
                return True
    return False


def _tables(page: Page, row: Row, goal: Goal, shared: Sequence[str] = ()) -> Iterator[Table]:
    """A table for each boundary that the record may have: runs in its lowest common ancestor, that, or one above."""
    layer = page.layer
    pieces = [cell.piece for name, cells in row.items() if name not in shared for cell in cells]
    lowest = reduce(page.common_ancestor, (piece.element for piece in pieces))
    templates = [(lowest, template) for template in _run_templates(page, lowest, pieces, row, goal, shared)]
    for root in layer.ancestors(lowest)[:LEVELS]:
        is_cell = layer.tags[root] in ("td", "th") and len(row) == 1
        if layer.tags[root] not in ("html", "body") and not is_cell:
            templates.append((root, template_of(page, [row], [Region.of(layer, root)], goal, shared=shared)))
    best: Table | None = None
    for root, template in templates:
        wrapped = best.regions if best and _is_list(best) and not best.regions[0].is_run else []
        if sum(layer.contains(root, region.root) for region in wrapped) > 1:
            return  # this holds several records, and so does all above it
        table = read_by(page, template, goal, same_path(page, root))
        if len(table.rows) > 1 and any(same_record(row, other) for other in table.rows):
            best = max(best or table, table, key=_quality)
            yield table


def _run_templates(
    page: Page, container: int, pieces: Sequence[Piece], row: Row, goal: Goal, shared: Sequence[str]
) -> Iterator[Template]:
    children = children_of(page, container)
    starts = [piece.start for piece in pieces if piece.start < piece.end]
    if len(children) < 3 or not starts:
        return
    first, last = child_at(children, min(starts)), child_at(children, max(starts))
    tried = set()
    for name, cells in sorted(row.items(), key=lambda entry: entry[1][0].piece.start):
        piece = cells[0].piece
        head = child_at(children, piece.start)
        if name in shared or goal.specs[name].many or piece.start == piece.end:
            continue
        [run] = runs(page, container, [piece.start], head - first)
        template = template_of(page, [row], [run], goal, pivot=name, lead=head - first, shared=shared)
        heads = tuple(sorted({child_at(children, token) for token in pivots_in(page, template, goal, container)}))
        if len(heads) > 1 and [other for other in heads if first <= other <= last] == [head] and heads not in tried:
            tried.add(heads)
            own = next(
                r
                for r in runs(page, container, [children[h].start for h in heads], head - first)
                if r.end > piece.start
            )
            yield template_of(page, [row], [own], goal, pivot=name, lead=head - first, shared=shared)


def _shared(page: Page, row: Row, goal: Goal, best: Table | None) -> Table | None:
    """The table in which some fields are shared by several records: cells that span rows, or a heading over a group."""
    layer = page.layer
    columns = {name: best.column(name) if best else cells for name, cells in row.items()}
    names = [name for name in row if any(_spans_rows(page, cell.piece) for cell in [*row[name], *columns[name]])]
    spanning = bool(names)
    if not spanning:
        names = [min(row, key=lambda name: row[name][0].piece.start)]
        rest = [cells[0].piece.element for name, cells in row.items() if name not in names]
        if len(set(rest)) < 2 or any(goal.specs[name].many for name in row):
            return None
        lowest = reduce(page.common_ancestor, rest)
        if layer.contains(lowest, row[names[0]][0].piece.element):
            return None
        if best and len(same_path(page, lowest)) < SHARED_GAIN * len(best.rows):
            return None
    if len(names) == len(row):
        return None
    table = max(reversed(list(_tables(page, row, goal, names))), key=lambda t: round(_quality(t), 1), default=None)
    if not table or len({cell.piece for cell in table.column(names[0])}) < 2:
        return None
    if not spanning and sum(map(len, table.rows)) < 0.85 * len(row) * len(table.rows):
        return None
    return table if _quality(table) > (1.05 if spanning else SHARED_GAIN) * (_quality(best) if best else 2) else None


def _spans_rows(page: Page, piece: Piece) -> bool:
    layer = page.layer
    cell = next((e for e in layer.ancestors(piece.element) if layer.tags[e] in ("td", "th")), None)
    return cell is not None and layer.attributes[cell].get("rowspan", "1").strip() not in ("", "1")
