"""With a whole table at hand, settling each field's piece and cut, and drawing the template from every record."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace

from vexspider.extract.align.aligner import Aligner
from vexspider.extract.align.cues import place_of
from vexspider.extract.align.leads import has_its_own_lead
from vexspider.extract.cut.asides import old_prices
from vexspider.extract.cut.search import find_cuts
from vexspider.extract.cut.spans import SEPARATORS, text_of, with_marks
from vexspider.extract.goal import Goal
from vexspider.extract.propose.template import read_by, redrawn, same_path, template_of
from vexspider.extract.table import Cell, Row, Table
from vexspider.learn.holders import Holder, in_line, narrow, widen
from vexspider.learn.places import Place
from vexspider.page.labels import is_a_label
from vexspider.page.model import Page
from vexspider.page.pieces import Region
from vexspider.page.values import kind_of, masked, words_of
from vexspider.wrapper.cut import Cut, Mark
from vexspider.wrapper.model import FieldSpec

ROUNDS = 2  # of reading by a template that was drawn from the last reading
AGREEMENT = 0.9  # the share of an element's values that reading its line must give again


def row_of(holders: Mapping[str, Holder]) -> Row:
    return {name: [Cell(holder.taught.parts[1], piece) for piece in holder.pieces] for name, holder in holders.items()}


def same_record(taught: Row, found: Row) -> bool:
    return all(any(cells[0].piece.overlaps(c.piece) for c in found.get(name, ())) for name, cells in taught.items())


def region_of(table: Table, holders: Mapping[str, Holder]) -> Region:
    """That of the example's own record."""
    taught = row_of(holders)
    return next(region for region, row in zip(table.regions, table.rows, strict=True) if same_record(taught, row))


def cut_for(page: Page, holder: Holder, spec: FieldSpec, column: Sequence[Cell]) -> Cut:
    return _cuts_for(page, holder, spec, column)[0]


def _cuts_for(page: Page, holder: Holder, spec: FieldSpec, column: Sequence[Cell]) -> list[Cut]:
    if spec.pattern:
        return [Cut(attribute=holder.base.attribute, pattern=spec.pattern)]
    texts = [text_of(page, piece, holder.base.attribute) for piece in dict.fromkeys(cell.piece for cell in column)]
    return [cut for _, cut in find_cuts([holder.taught], texts, holder.base)]


def loose_cut(page: Page, holder: Holder, spec: FieldSpec, *, is_shared: bool = False) -> Cut:
    """The cut to find a column with: it lacks no value for want of a mark, or of the example's very words and signs.

    Fields that share an element must be parted in every record, so that element's like have a say in the mark.
    """
    piece = holder.pieces[0]
    alike = same_path(page, piece.element) if is_shared and piece.unit == "element" else []
    cuts = _cuts_for(page, holder, spec, [Cell("", page.element_piece(e)) for e in alike])
    by_marks = (cut for cut in cuts if not (cut.kind or cut.pattern))
    is_spelled_out = len(words_of(holder.taught.parts[1])) > 1 and cuts[0].pattern and "(?&" not in cuts[0].pattern
    return with_marks(next(by_marks, cuts[0]) if is_spelled_out else cuts[0], required=False)


def refine(
    page: Page, table: Table, holders: Mapping[str, Holder], goal: Goal
) -> tuple[Table, Goal, dict[str, Holder], Region]:
    """The better table, what it was read with, and the example's own region."""
    assert table.template
    template = table.template
    region = region_of(table, holders)
    places = same_path(page, region.root)
    shared = [name for name, slot in template.slots.items() if slot.shared]

    def read() -> Table:
        own = template_of(page, [row_of(held)], [region], goal, pivot=template.pivot, lead=template.lead, shared=shared)
        return read_by(page, own, goal, places)

    held = {name: widen(page, holder, table.column(name), region) for name, holder in holders.items()}
    held |= {name: narrow(page, own, table.column(name)) for name, own in holders.items() if held[name] == own}
    table = read() if held != holders else table
    columns = {name: _with_gaps(page, table, name, holder, region) for name, holder in held.items()}
    cuts = {name: cut_for(page, holder, goal.specs[name], columns[name]) for name, holder in held.items()}
    cuts |= {name: cut for name in held if (cut := _after_any_lead(page, region, held, name, cuts[name]))}
    goal = replace(goal, cuts=cuts)
    table = read()
    for name in [name for name in held if name not in (*shared, template.pivot)]:
        if better := _by_line(page, table, region, name, held[name], goal):
            held[name], cuts[name] = better
            table = read()
    for _ in range(ROUNDS if table.rows else 0):
        fills = {name: sum(name in row for row in table.rows) / len(table.rows) for name in held}
        tuned = replace(goal, cuts=table.cuts, fills=fills)
        again = read_by(page, redrawn(page, table, goal), tuned, places)
        if not any(same_record(row_of(held), row) for row in again.rows):
            break
        settled = again.rows == table.rows
        table, goal = again, tuned
        if settled:
            break
    return table, goal, held, region


def _after_any_lead(page: Page, region: Region, held: Mapping[str, Holder], name: str, cut: Cut) -> Cut | None:
    """Where what looks like the field's label is the record's own, only the colon is the template's."""
    if not (label := cut.after and cut.after.text) or not is_a_label(label):
        return None
    cut = cut.model_copy(update={"after": Mark(text=label.rstrip()[-1])})
    return cut if has_its_own_lead(page, region, row_of(held), name) and held[name].taught.is_given_by(cut) else None


def _with_gaps(page: Page, table: Table, name: str, holder: Holder, region: Region) -> list[Cell]:
    """The column, and the texts at its place in which the first cut found nothing, and may be too narrow."""
    cut, piece, column = table.cuts[name], holder.pieces[0], table.column(name)
    where = page.path(region.root, piece.element), place_of(page, region, piece)
    for own, row in zip(table.regions, table.rows, strict=True) if cut.kind or cut.pattern else ():
        pieces = page.pieces(own, piece.unit, cut.attribute) if name not in row else []
        column += [Cell("", p) for p in pieces if (page.path(own.root, p.element), place_of(page, own, p)) == where]
    return column


def _by_line(
    page: Page, table: Table, region: Region, name: str, holder: Holder, goal: Goal
) -> tuple[Holder, Cut] | None:
    """The field as part of its line, if that gives the same values and also those that have no element of their own.

    The example's author may be a link, or its venue in italics, where another record's is bare text.
    """
    spec = goal.specs[name]
    first = holder.pieces[0]
    # Where the element is missing, the one around it may have been taken in its place, with the rest of the line.
    tags = page.layer.tags
    own = [
        {name: row[name]} if name in row and tags[row[name][0].piece.element] == tags[first.element] else {}
        for row in table.rows
    ]
    complete = all(own)
    if first.unit != "element" or not page.is_inline(first.element) or spec.selector or (complete and not spec.many):
        return None
    spans = [holder.taught.span, *((0, len(text_of(page, piece).string)) for piece in holder.pieces[1:])]
    places = [Place(piece, span, holder.base.attribute) for piece, span in zip(holder.pieces, spans, strict=True)]
    if not (line := in_line(page, places, many=spec.many)) or (spec.many and not set(line.base.split) - {" "}):
        return None
    cut = loose_cut(page, line, spec)
    for _ in range(2):
        alone = goal.with_cuts({name: cut})
        slots = template_of(page, [row_of({name: line})], [region], alone).slots
        rows = [aligned.row for aligned in Aligner(page, slots, alone).align(table.regions)]
        cut = cut_for(page, line, spec, [cell for row in rows for cell in row.get(name, ())])
    pairs = [(_values(old, name), _values(new, name)) for old, new in zip(own, rows, strict=True)]
    kept = sum(set(old) <= set(new) for old, new in pairs if old)
    gained = [
        (value, row) for (old, new), row in zip(pairs, table.rows, strict=True) for value in new if value not in old
    ]
    longest = 2 * max(len(value) for old, _ in pairs for value in old) + 20
    kinds = {kind_of(value) for old, _ in pairs for value in old}
    fitting = all(
        len(value) <= longest and kind_of(value) in kinds and not _is_taken(value, row, name) for value, row in gained
    )
    # A line that is just what stands beside the field in other records has lost the field, whatever the cut finds.
    beside = {_line_without(page, new, name) for old, new in zip(own, rows, strict=True) if old and new}
    lone = [new[name][0] for old, new in zip(own, rows, strict=True) if new and not old]
    fitting &= not any(_bare(page.layer.text_of(*cell.piece[2:])) in beside for cell in lone)
    worded = set(words_of(" ".join(holder.taught.parts[::2])))  # as "Cited by" is around a number
    fitting &= all(worded <= set(words_of(page.layer.text_of(*cell.piece[2:]))) for cell in lone)
    others = _names_beside(line, page.steps[first.element])
    fitting &= not any(_is_within(page, cell, others) for cell in lone)
    if gained and fitting and kept >= AGREEMENT * sum(bool(old) for old, _ in pairs) and all(new for _, new in pairs):
        return line, cut
    return None


def _names_beside(line: Holder, own: str) -> set[str]:
    """The steps of the named elements that stand beside the example's value in its line."""
    text, (start, end) = line.taught
    return {step for step, first, last in text.elements if "." in step and (last <= start or end <= first)} - {own}


def _is_within(page: Page, cell: Cell, steps: Container[str]) -> bool:
    text = text_of(page, cell.piece)
    return any(step in steps and cell.value in text.string[first:last] for step, first, last in text.elements)


def _bare(text: str) -> str:
    return masked(text).strip(SEPARATORS + "-")


def _line_without(page: Page, row: Row, name: str) -> str:
    piece = row[name][0].piece
    text = page.layer.text_of(piece.start, piece.end)
    for value in (*map(page.layer.element_text, old_prices(page, piece)), *(cell.value for cell in row[name])):
        text = text.replace(value, "", 1)
    return _bare(text)


def _values(row: Row, name: str) -> list[str]:
    return [cell.value.strip(SEPARATORS + ".") for cell in row.get(name, ())]


def _is_taken(value: str, row: Row, name: str) -> bool:
    others = [cell.value for other, cells in row.items() if other != name for cell in cells]
    return any(other in value or value in other for other in others if len(other) > 3)
