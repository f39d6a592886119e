"""What an example that is a title with a text under it stands for: its page, its section, or one item of that."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from vexspider.extract.align.cues import look_of
from vexspider.extract.judge.profile import spread
from vexspider.extract.propose.non_records import FEW, SAMPLE
from vexspider.extract.table import Row, Table
from vexspider.learn.holders import Holder
from vexspider.learn.refine import region_of
from vexspider.page.headings import is_prose
from vexspider.page.labels import COLONS
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.page.titles import as_known, title_around
from vexspider.page.values import url_shape


def is_among_titles(page: Page, piece: Piece) -> bool:
    """True for a heading or a term that has several like it. A page's one record does not start with such a one."""
    if not (title := title_around(page, piece.element)):
        return False
    path, tags = page.path(0, title), page.tag_paths[title]
    return sum(as_known(page, 0, e, [path]) == path for e, own in enumerate(page.tag_paths) if own == tags) > FEW


def further_paragraphs(page: Page, table: Table, holders: Mapping[str, Holder], shared: Sequence[str]) -> float:
    """The share of records that are only a paragraph of prose, if the example is a heading with its first one.

    Those go on with that one's text. An example from further down would say that each is a record.
    """
    rows, number = table.rows, table.regions.index(region_of(table, holders))
    if len(holders) == 1 or (number and shared and all(rows[number - 1].get(n) == rows[number][n] for n in shared)):
        return 0.0

    def is_a_paragraph(row: Row) -> bool:
        if len(own := [cells[0] for name, cells in row.items() if name not in shared]) != 1:
            return False
        [cell] = own
        tags = [page.layer.tags[element] for element in page.layer.ancestors(cell.piece.element)[:2]]
        is_whole = tags[0] == "p" and "li" not in tags and page.is_alone(cell.piece)
        is_text = is_prose(cell.value) or cell.value.endswith(COLONS)
        return is_whole and is_text and cell.value == page.layer.text_of(*cell.piece[2:])

    return fmean(is_a_paragraph(rows[index]) for index in spread(rows, SAMPLE))


def follows_its_like(page: Page, region: Region, holders: Mapping[str, Holder], name: str) -> bool:
    """True for a sentence or a link right after one like it that is not taught. No one wants each list's second."""
    layer, piece = page.layer, holders[name].pieces[0]
    earlier = page.lines_between(region.start, piece.start)[-1:]
    shown = layer.shown_in(piece.start, piece.end) if piece.unit == "element" else []
    if not earlier or not shown or holders[name].many or not page.is_alone(piece):
        return False
    before, own = earlier[0], page.line_at(shown[0])
    is_taught = any(each.overlaps(before) for holder in holders.values() for each in holder.pieces)
    return not is_taught and _are_items(page, before, own)


def _are_items(page: Page, *lines: Piece) -> bool:
    """True for like sentences, or like links in a list. A row's cells are neither."""
    layer, (first, second) = page.layer, (line.element for line in lines)
    if len({(page.tag_paths[line.element], look_of(page, line)) for line in lines}) > 1:
        return False
    links = [layer.links[line.start] for line in lines]
    if layer.tags[first] == "li" and min(links) >= 0 and len({url_shape(layer.hrefs[link]) for link in links}) == 1:
        return True
    are_cells = layer.tags[page.common_ancestor(first, second)] == "tr"
    are_sentences = all(is_prose(layer.text_of(line.start, line.end)) for line in lines)
    return are_sentences and page.steps[first] == page.steps[second] and not are_cells
