"""Growing a table from one located record: its boundaries, its like on the page, and the cut of each value."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from vexspider.extract.align.aligner import Goal
from vexspider.extract.align.cues import look_of
from vexspider.extract.cut.search import Taught
from vexspider.extract.cut.spans import SEPARATORS
from vexspider.extract.propose.regions import child_at, children_of, runs
from vexspider.extract.propose.template import pivots_in, read_by, same_path, template_of
from vexspider.extract.propose.transposed import rows_of
from vexspider.extract.table import Row, Table
from vexspider.layer.text import fold
from vexspider.learn.holders import Holder, holder_of
from vexspider.learn.locate import RECORD_SIZE, Seed
from vexspider.learn.refine import cut_for, loose_cut, refine, row_of, same_record
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.page.values import kind_of
from vexspider.wrapper.model import FieldSpec, Options, Template

LEVELS = 12  # ancestors of the example that are tried as the record
MOST_OF_PAGE = 0.6  # the share of a large page's tokens past which an element has no like
SHORTEST_NAME = 5  # characters of a value that can be what the page is about
SUBJECT = 2.9  # the quality of a lone record that the page is about: it takes a list of three to beat it
MOST_SHARED = 2  # fields that may stand above the records, as a day and a hall do
SHARED_GAIN = 1.05  # how many times better a table must be for some of its fields to be taken as shared
COMPLETE = 0.85  # the share of its cells that such a table must fill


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
    if across := _transposed(page, row, goal):
        cuts = {name: cut_for(page, holder, specs[name], across[0].column(name)) for name, holder in holders.items()}
        goal = replace(goal, cuts=cuts)
        assert across[0].template
        table = read_by(page, across[0].template, goal, [page.grid[across[1].root].table])
        return Grown(seed, table, goal, holders, across[1], _quality(table))
    best = _best(_tables(page, row, goal))
    best = _with_shared(page, row, goal, best) or best
    if best is None or not _is_list(best) or _is_the_subject(page, holders, best):
        cuts = {name: cut_for(page, holder, specs[name], []) for name, holder in holders.items()}
        goal = replace(goal, cuts=cuts)
        table = read_by(page, template_of(page, [row], [page.whole], goal), goal, [0])
        return Grown(seed, table, goal, holders, page.whole, SUBJECT if _naming_the_page(page, holders) else 1.0)
    table, goal, holders, region = refine(page, best, holders, goal)
    return Grown(seed, table, goal, holders, region, _quality(table))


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
    return _completeness(table) * sum(table.fit.values()) / max(len(table.fit), 1)


def _completeness(table: Table) -> float:
    """Records count by the square of how complete they are, so that many fragments do not outweigh a few records."""
    complete = [len(row) / len(table.cuts) for row in table.rows]
    return sum(share**2 for share in complete) * sum(complete) / max(len(complete), 1)


def _is_list(table: Table) -> bool:
    """Any page has two texts that are set alike, so a list of one field needs a third."""
    fields = len(table.cuts)
    full = sum(len(row) >= 0.75 * fields for row in table.rows)
    return full >= 3 or (full == 2 and fields > 1 and _quality(table) > 1.25) or _quality(table) > 2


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


def _tables(page: Page, row: Row, goal: Goal, shared: Sequence[str] = ()) -> Iterator[Table]:
    """A table for each boundary that the record may have: runs in its lowest common ancestor, that, or one above."""
    layer = page.layer
    pieces = [cell.piece for name, cells in row.items() if name not in shared for cell in cells]
    lowest = reduce(page.common_ancestor, (piece.element for piece in pieces))
    templates = [(lowest, template) for template in _run_templates(page, lowest, pieces, row, goal, shared)][::-1]
    for root in _boundaries(page, lowest):
        if not (layer.tags[root] in ("td", "th") and len(row) == 1):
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


def _boundaries(page: Page, lowest: int) -> list[int]:
    """The elements from `lowest` up that may be the record. One that is always its parent's whole content is no other."""
    layer = page.layer
    roots = [root for root in layer.ancestors(lowest)[:LEVELS] if layer.tags[root] not in ("html", "body")]
    sizes = {root: layer.token_end[root] - layer.token_start[root] for root in roots}
    traits = [(values, Counter(values)) for values in (page.tag_paths, page.steps)]

    def is_wrapped(root: int) -> bool:
        parent = layer.parents[root]
        named = traits if "." in page.steps[root] else traits[:1]
        return sizes.get(parent) == sizes[root] and all(n[own[root]] <= n[own[parent]] for own, n in named)

    most = max(MOST_OF_PAGE * len(layer.texts), RECORD_SIZE)
    return [root for root in roots if sizes[root] <= most and not is_wrapped(root)]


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


def _sharings(page: Page, row: Row, goal: Goal, best: Table | None) -> Iterator[list[str]]:
    """Sets of fields that several records may share: cells that span rows, or what stands above the other fields."""
    layer = page.layer
    columns = {name: best.column(name) if best else cells for name, cells in row.items()}
    spanning = [name for name in row if any(_spans_rows(page, cell.piece) for cell in [*row[name], *columns[name]])]
    if 0 < len(spanning) < len(row):
        yield spanning
    ordered = sorted(row, key=lambda name: row[name][0].piece.start)
    for count in range(1, min(MOST_SHARED, len(row) - 2) + 1):
        names, rest = ordered[:count], [cell.piece for name in ordered[count:] for cell in row[name]]
        last = row[names[-1]][-1].piece
        lowest = reduce(page.common_ancestor, (piece.element for piece in rest))
        first = min((piece.start for piece in rest if piece.start < piece.end), default=0)
        stands_above = not layer.contains(lowest, last.element) or any(
            layer.starts_line(token) for token in layer.shown_in(last.end, first + 1)
        )
        if (
            stands_above
            and last.end <= first
            and names != spanning
            and not any(goal.specs[n].many or goal.specs[n].is_url for n in names)
        ):
            yield names


def _with_shared(page: Page, row: Row, goal: Goal, best: Table | None) -> Table | None:
    """The best table in which some fields are shared, if it explains more of the page than `best`."""
    found = None
    for names in _sharings(page, row, goal, best):
        rival = _own_quality(found or best, names) if best or found else 2
        own = min((cells[0] for name, cells in row.items() if name not in names), key=lambda cell: cell.piece.start)
        if page.tag_paths.count(page.tag_paths[own.piece.element]) <= SHARED_GAIN * rival:
            continue
        if table := _best(_tables(page, row, goal, names)):
            # Parts of one record, such as its authors, also stand under its title. They are seldom complete records.
            is_complete = sum(map(len, table.rows)) >= COMPLETE * len(row) * len(table.rows)
            is_shared = len({cell.piece for cell in table.column(names[0])}) < len(table.rows)
            if is_complete and is_shared and _own_quality(table, names) > SHARED_GAIN * rival:
                found = table
    return found


def _own_quality(table: Table | None, shared: Sequence[str]) -> float:
    """The quality of the rows that say something of their own. A link that each record repeats is no further record."""
    assert table
    texts = [
        tuple(c[0].value for name, c in row.items() if name not in shared and c[0].piece.unit != "link")
        for row in table.rows
    ]
    counts = Counter(texts)
    rows = [
        row for row, text in zip(table.rows, texts, strict=True) if counts[text] <= max(2, len(texts) / 5) or not text
    ]
    return _completeness(replace(table, rows=rows))


def _best(tables: Iterable[Table]) -> Table | None:
    """Of equally good tables, the one with the outermost records."""
    return max(reversed(list(tables)), key=lambda table: round(_quality(table), 1), default=None)


def _spans_rows(page: Page, piece: Piece) -> bool:
    cell = page.cell_around(piece.element)
    return cell is not None and cell.rows > 1


def _transposed(page: Page, row: Row, goal: Goal) -> tuple[Table, Region] | None:
    """The table whose records are columns, if the example stands in one column of a table and there are more."""
    layer = page.layer
    cells = {name: page.cell_around(own[0].piece.element) for name, own in row.items()}
    places = {(cell.table, cell.column) if cell else (0, 0) for cell in cells.values()}
    table, column = places.pop()
    if places or not column or len({cell.row for cell in cells.values() if cell}) < 2:
        return None
    named = rows_of(page, table)
    headings, slots = {}, {}
    for name, cell in cells.items():
        headings[name], element = next(
            (key, own[column]) for key, own in named.items() if page.grid.get(own.get(column, 0)) == cell
        )
        slots |= template_of(page, [row], [Region.of(layer, element)], goal.with_cuts({name: goal.cuts[name]})).slots
    # The columns' headings are values, and differ from record to record.
    slots = {
        name: slot.model_copy(update={"cues": {c: v for c, v in slot.cues.items() if c != "header"}})
        for name, slot in slots.items()
    }
    found = read_by(page, Template(record=page.path(0, table), rows=headings, slots=slots), goal, [table])
    own = [region for region, other in zip(found.regions, found.rows, strict=True) if same_record(row, other)]
    is_alike = all(len({kind_of(cell.value) for cell in found.column(name)}) <= 2 for name in row)
    is_complete = sum(map(len, found.rows)) >= COMPLETE * len(row) * len(found.rows)
    return (
        (found, own[0])
        if own and len(found.rows) > 1 and is_alike and is_complete and _has_row_headings(page, named)
        else None
    )


def _has_row_headings(page: Page, named: Mapping[str, Mapping[int, int]]) -> bool:
    """A table of labels and values, two pairs to a row, has none in its values' columns."""
    texts = [page.layer.element_text(cell) for cells in named.values() for cell in cells.values()]
    return not any(text.endswith(":") for text in texts) and 2 * sum(key[0] != "#" for key in named) >= len(named)
