"""The few records in which a field has no value where the others have theirs, or a cut by kind finds more."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from vexspider.extract.cut.margins import USUAL, Margins, count_in
from vexspider.extract.cut.spans import cells_of, text_of
from vexspider.extract.table import Cell, Row
from vexspider.page.model import Page
from vexspider.page.pieces import Region
from vexspider.page.values import url_shape
from vexspider.wrapper.cut import Cut


def choose_again(page: Page, rows: Sequence[Row], name: str, cut: Cut) -> None:
    """A text that has more values of the kind than the others gives the one that stands where theirs do.

    One that has fewer gives none, if what the cut finds stands elsewhere and is another field's.
    """
    if cut.attribute or (cut.after and cut.after.required):  # its own mark says where the value stands
        return
    if not (cut.kind or cut.pattern) or not (rows := [row for row in rows if name in row]):
        return
    texts = [text_of(page, row[name][0].piece, elements=cut.needs_elements) for row in rows]
    counts = [count_in(text, cut) for text in texts]
    [(usual, _)] = Counter(counts).most_common(1)
    usual_texts = [text for text, count in zip(texts, counts, strict=True) if count == usual]
    if len(usual_texts) == len(texts) or not (margins := Margins.of(usual_texts, cut)):
        return
    for row, text, count in zip(rows, texts, counts, strict=True):
        has_asides = any(step in cut.drop for step, _, _ in text.elements)
        if count > usual and not has_asides and (value := margins.typed(text, cut)):
            row[name] = [row[name][0]._replace(value=value)]
        elif count < usual and list(row.values()).count(row[name]) > 1 and not margins.has_a_side(text, cut):
            del row[name]


def take_words(page: Page, records: Sequence[tuple[Region, Row, dict[str, float]]], name: str, cut: Cut) -> None:
    """A record with no price or date gets the words that stand in its place, unless they are another field's."""
    if cut.kind not in ("price", "date") or cut.attribute:
        return
    filled = [(region, row[name][0].piece, costs[name]) for region, row, costs in records if name in row]
    if not USUAL * len(records) <= len(filled) < len(records):
        return
    if not (margins := Margins.of([text_of(page, piece, elements=cut.needs_elements) for _, piece, _ in filled], cut)):
        return
    paths, unit = {page.path(region.root, piece.element) for region, piece, _ in filled}, filled[0][1].unit
    cost = fmean(cost for _, _, cost in filled)
    for region, row, costs in (record for record in records if name not in record[1]):
        pieces = (piece for piece in page.pieces(region, unit) if page.path(region.root, piece.element) in paths)
        cells = (Cell(words, p) for p in pieces if (words := margins.worded(text_of(page, p, elements=False))))
        free = [cell for cell in cells if not any(_share_text(cell, other) for own in row.values() for other in own)]
        if len(free) == 1:
            row[name], costs[name] = free, cost


def take_links(page: Page, records: Sequence[tuple[Region, Row, dict[str, float]]], name: str, cut: Cut) -> None:
    """Where each record's one link is the field, that of a record which has it on other words is too."""
    filled = [(region, row[name][0], costs[name]) for region, row, costs in records if name in row]
    if not USUAL * len(records) <= len(filled) < len(records) or filled[0][1].piece.unit != "link":
        return
    if any(page.pieces(region, "link") != [cell.piece] for region, cell, _ in filled):
        return
    shapes, cost = {url_shape(cell.value) for _, cell, _ in filled}, fmean(cost for _, _, cost in filled)
    for region, row, costs in (record for record in records if name not in record[1]):
        cells = [cell for link in page.pieces(region, "link") for cell in cells_of(page, link, cut)]
        if len(cells) == 1 and url_shape(cells[0].value) in shapes and len(row) > 1:
            row[name], costs[name] = cells, cost


def _share_text(cell: Cell, other: Cell) -> bool:
    return cell.piece.overlaps(other.piece) and (cell.value in other.value or other.value in cell.value)
