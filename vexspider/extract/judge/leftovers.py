"""Leftovers: what stands, looks and reads like something that was taken, and was not."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Sequence
from functools import cache
from itertools import islice, takewhile
from statistics import median_high, median_low

from vexspider.extract.align.cues import link_folder, look_of
from vexspider.extract.cut.spans import WHOLE, broad_kind, cells_of
from vexspider.extract.judge.profile import spread
from vexspider.extract.propose.elsewhere import sections_apart, start_of
from vexspider.extract.propose.programs import run
from vexspider.extract.table import Cell, Table
from vexspider.page.headings import rank_of
from vexspider.page.model import Page
from vexspider.page.notices import stated_count
from vexspider.page.pieces import Piece, Region
from vexspider.page.terms import Unit
from vexspider.page.values import kind_of
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.model import Layout

FIELDS = 8  # of a table, whose like is looked for
SAMPLE = 20  # cells of a column that its like are known by
TELLING = 3  # fields from which their looks and kinds alone tell a record, if one is a price, a date or the like
NEAR = 3  # elements from the list's own up, within which a block is next to it


def unread_records(page: Page, table: Table) -> int:
    """How many blocks outside the records have the like of half of the fields, or the page says are missing."""
    if table.regions[0] == page.whole:
        return 0
    is_outside = _outside_of(page, table)
    counts = [count for count, _ in _unread_columns(page, table, is_outside)]
    beside = len(_blocks_beside(page, table, is_outside))
    within = 0 if table.stored or not table.template else _records_within(page, table)
    return max(median_low(counts or [0]), beside, within, table.unread, (stated_count(page) or 0) - len(table.rows))


def unread_pieces(page: Page, table: Table) -> list[Piece]:
    """Where on a list page those blocks are, or one value of each."""
    is_outside = _outside_of(page, table)
    columns = sorted(_unread_columns(page, table, is_outside), key=lambda column: column[0])
    count, pieces = columns[(len(columns) - 1) // 2] if columns else (0, [])
    blocks = _blocks_beside(page, table, is_outside)
    return pieces if count > len(blocks) else list(map(page.element_piece, blocks))


def _outside_of(page: Page, table: Table) -> Callable[[Piece], bool]:
    regions = sorted(table.regions, key=lambda region: region.start)
    starts = [region.start for region in regions]
    read = {cell.piece for row in table.rows for cells in row.values() for cell in cells}
    barred = table.template.others if table.template else []

    def is_outside(piece: Piece) -> bool:
        index = bisect_right(starts, piece.start) - 1
        # Records that were found by their places alone have no extent in the markup.
        if (table.template and index >= 0 and piece.start < regions[index].end) or piece in read:
            return False
        if any(piece.start in tokens for tokens in table.barred):
            return False
        return not any(page.path(0, piece.element).startswith(path) for path in barred)

    return is_outside


def _unread_columns(page: Page, table: Table, is_outside: Callable[[Piece], bool]) -> list[tuple[int, list[Piece]]]:
    """For each field, how many records its like outside the records stand for, and where they are."""
    columns = []
    for name, cut in islice(table.cuts.items(), FIELDS):
        cells = [row[name][0] for row in table.rows if name in row]
        if 2 * len({cell.piece for cell in cells}) > len(table.rows):
            taken = {cell.piece for cell in table.column(name)}
            outside = like_pieces(page, cells, cut, is_outside)
            # Where each record has several such pieces, as a row has cells, so has each unread one.
            inside = taken.union(like_pieces(page, cells, cut, lambda piece: not is_outside(piece)) if outside else ())
            columns.append((int(len(outside) * len(cells) / len(inside) + 0.5), outside))
    return columns


def _records_within(page: Page, table: Table) -> int:
    """Where groups were taken for records, they hold the like of most fields, and some hold more than others."""
    regions = sorted(table.regions, key=lambda region: region.start)
    starts, counts = [region.start for region in regions], []
    for name, cut in islice(table.cuts.items(), FIELDS):
        cells, taken = [row[name][0] for row in table.rows if name in row], {c.piece for c in table.column(name)}
        held = [0] * len(starts)
        for piece in like_pieces(page, cells, cut, lambda _: True) if cells else ():
            index = bisect_right(starts, piece.start) - 1
            if piece not in taken and index >= 0 and piece.start < regions[index].end:
                held[index] += 1
        counts.append(sum(held) - min(held) * len(held))
    return median_high(counts) if len(counts) >= TELLING else 0


def _blocks_beside(page: Page, table: Table, is_outside: Callable[[Piece], bool]) -> list[int]:
    """Blocks of any markup next to the list, of a record's size, that show a value of each field in its own look."""
    layer, regions = page.layer, table.regions
    columns = {name: [row[name][0] for row in table.rows if name in row] for name in islice(table.cuts, FIELDS)}
    columns = {
        name: [cells[index] for index in spread(cells, SAMPLE)]
        for name, cells in columns.items()
        if 2 * len({cell.piece for cell in cells}) > len(regions)
    }
    kinds = {name: {broad_kind(cell.value) for cell in cells} for name, cells in columns.items()}
    texts = [name for name, cells in columns.items() if cells[0].piece.unit not in ("link", "image")]
    if len(columns) < TELLING or all(kinds[name] == {"text"} for name in texts):
        return []
    home = page.common_ancestor(regions[0].root, regions[-1].root)
    around = Region.of(layer, layer.ancestors(home)[:NEAR][-1])
    largest = max(region.end - region.start for region in regions)

    def is_small(element: int) -> bool:
        return layer.token_end[element] - layer.token_start[element] <= largest + 2

    @cache
    def beside(unit: Unit) -> list[Piece]:
        return list(filter(is_outside, page.pieces(around, unit)))

    holding: dict[int, set[str]] = defaultdict(set)
    for name, cells in columns.items():
        unit: Unit = "text" if name in texts else cells[0].piece.unit
        looks = {look_of(page, _showing(page, cell) if name in texts else cell.piece) for cell in cells}
        for piece in beside(unit):
            if look_of(page, piece) not in looks or page.is_aside(piece.element, home):
                continue
            values = [cell.value for cut in (WHOLE, table.cuts[name]) for cell in cells_of(page, piece, cut)]
            if name not in texts or not kinds[name].isdisjoint(map(broad_kind, values)):
                for element in takewhile(is_small, layer.ancestors(piece.element)):
                    holding[element].add(name)
    full = {e for e, own in holding.items() if len(own) == len(columns) and is_outside(page.element_piece(e))}
    return sorted(element for element in full if layer.parents[element] not in full)


def _showing(page: Page, cell: Cell) -> Piece:
    """The text that shows the value, where its piece has several."""
    layer = page.layer
    own = (token for token in layer.shown_in(cell.piece.start, cell.piece.end) if cell.value in layer.texts[token])
    return next((Piece("text", layer.owners[token], token, token + 1) for token in own), cell.piece)


def items_left(page: Page, layout: Layout, table: Table, name: str) -> list[Piece]:
    cells = table.column(name)
    left = unread_items(page, cells, table.cuts[name], sections_apart(page, layout, name, cells))
    start = start_of(page, layout, name, cells) if left and name in layout.programs else 0
    return [piece for piece in left if piece.start >= start]


def unread_items(page: Page, cells: Sequence[Cell], cut: Cut, apart: Container[str] = ()) -> list[Piece]:
    """Items like those of a single record's list that it lacks, anywhere but under the headings that are `apart`."""
    taken = {cell.piece for cell in cells}
    paths = {page.path(0, piece.element) for piece in taken}
    like = like_pieces(page, cells, cut, lambda piece: piece not in taken and page.path(0, piece.element) in paths)
    folders = {link_folder(page, piece) for piece in taken} if like else set()
    ranks = {0, *(rank_of(page, piece) for piece in taken)} if like else set()
    left = (p for p in like if rank_of(page, p) in ranks and (None in folders or link_folder(page, p) in folders))
    return [piece for piece in left if not any(heading.key in apart for heading in page.headings_over(piece))]


def headings_apart(page: Page, cells: Sequence[Cell], cut: Cut, others: Sequence[Piece]) -> list[str]:
    """The keys of the outermost headings that have items like a list's, or `others`, and none of its own."""
    own = {heading for cell in cells for heading in page.headings_over(cell.piece)}
    left = (page.headings_over(piece) for piece in (*unread_items(page, cells, cut), *others))
    return sorted({next((heading.key for heading in over if heading not in own), "") for over in left} - {""})


def like_pieces(page: Page, cells: Sequence[Cell], cut: Cut, is_wanted: Callable[[Piece], bool]) -> list[Piece]:
    """The wanted pieces that have the tags above them, the names, the look and the kind of value of some cells."""
    sample = [cells[index] for index in spread(cells, SAMPLE)]
    forms = Counter((page.tag_paths[cell.piece.element], page.steps[cell.piece.element]) for cell in sample)
    looks = {look_of(page, cell.piece) for cell in sample}
    kinds = {kind_of(cell.value) for cell in sample}
    unit = sample[0].piece.unit
    paths, steps, own_paths = page.tag_paths, page.steps, {path for path, _ in forms}
    return [
        piece
        for piece in page.pieces(page.whole, unit, cut.attribute)
        if paths[piece.element] in own_paths and (paths[piece.element], steps[piece.element]) in forms
        if is_wanted(piece)
        if look_of(page, piece) in looks
        if unit in ("link", "image") or any(kind_of(cell.value) in kinds for cell in cells_of(page, piece, cut))
    ]


def is_announced(page: Page, layout: Layout, name: str) -> bool:
    """True if the page has a single record's field by any one program, its label or its heading, or in its data."""
    headings = {heading.key for heading in page.headings}
    programs = layout.programs.get(name, ())
    named = any(each.label in page.labels or each.heading in headings or run(page, each) for each in programs)
    return named or not page.data.keys().isdisjoint(layout.profiles[name].data)
