"""Pointing at values: which example a value belongs to, and what is left of the examples after a rejection."""

from dataclasses import replace

from vexspider.errors import ExampleError
from vexspider.labeller.choices import kind_at, places_of, span_on_page
from vexspider.labeller.draft import Marks
from vexspider.labeller.result import DraftResult
from vexspider.learn.locate import Seed
from vexspider.learn.places import Place
from vexspider.learn.reject import Rejection
from vexspider.page.model import Page
from vexspider.page.pieces import Region


def with_value(now: DraftResult, name: str, place: Place, many: bool, number: int | None) -> Marks:
    """The page's marks with one more value, in the example of that number or else in the one that it seems to be of.

    A record that is already found becomes an example with the values that it has, so only the wrong one needs a click.
    """
    marks, page = now.marks, now.draft.snapshot.page
    row = row_at(now, place)
    if number is None and row is None and not marks.examples and (nearest := _row_near(now, name, place)) is not None:
        marks = replace(marks, examples=(seed_of(now, nearest),))
        now = replace(now, draft=now.draft.with_marks(marks))
    number = _example_for(now, name, place, many, row) if number is None else min(number, len(marks.examples))
    found = seed_of(now, row) if row is not None and not examples_in(now, row) else {}
    if len(marks.examples) == number == 1 and found.keys() >= marks.examples[0].keys() and _is_beyond(now, row, place):
        marks, number = replace(marks, examples=()), 0  # the first example is now too small to be a record
    example = [*marks.examples, found][number]
    kept = {field: [each for each in places if not collide(page, each, place)] for field, places in example.items()}
    own = sorted([*(kept.get(name, ()) if many else ()), place], key=lambda each: _position(page, each))
    # One text may hold another field's whole value, so only a value that is named anew, or a list's, gives way.
    given_way = {
        field: kept[field] if len(places) > 1 or places == [place] else places for field, places in example.items()
    }
    example = {field: places for field, places in (given_way | {name: own}).items() if places}
    return replace(
        marks,
        examples=(*marks.examples[:number], example, *marks.examples[number + 1 :]),
        rejections=tuple(each for each in marks.rejections if not _covers(each, name, place)),
    )


def with_rejection(now: DraftResult, row: int, name: str | None, index: int) -> Marks:
    """The page's marks with a record rejected, or the value at `index` of one of its fields."""
    marks, page, table = now.marks, now.draft.snapshot.page, now.table
    if not table or row >= len(table.rows) or (name is not None and index >= len(table.rows[row].get(name, ()))):
        raise ExampleError("the table has no such value")
    if name is None:
        if len(table.rows) == 1:
            raise ExampleError("this is the only record: click the values of the right one")
        rejection = Rejection.of_record(table.regions[row])
        examples = [each for number, each in enumerate(marks.examples) if number not in examples_in(now, row)]
    else:
        rejection = Rejection(name, table.rows[row][name][index])
        wrong = seed_of(now, row)[name][index]
        examples = [_without(page, example, name, wrong) for example in marks.examples]
    rejections = (*marks.rejections, rejection)
    examples = list(filter(None, examples))
    if not any(name in example if name else example for example in examples):
        examples.append(seed_of(now, _stand_in(now, rejections, name)))
    return replace(marks, examples=tuple(examples), rejections=rejections)


def seed_of(now: DraftResult, row: int) -> Seed:
    """Where the values of a record of the table are."""
    table, page = now.table, now.draft.snapshot.page
    assert table
    cells = table.rows[row]
    return {name: places_of(page, cells[name], table.cuts[name]) for name in now.draft.base.fields if name in cells}


def collide(page: Page, first: Place, second: Place) -> bool:
    one, other = span_on_page(page, first), span_on_page(page, second)
    if one and other:
        return one[0] < other[1] and other[0] < one[1]
    return (first.piece, first.attribute) == (second.piece, second.attribute)


def _position(page: Page, place: Place) -> tuple[int, int]:
    return place.piece.start, (span_on_page(page, place) or place.span)[0]


def _without(page: Page, example: Seed, name: str, wrong: Place) -> Seed:
    kept = [place for place in example.get(name, ()) if not collide(page, place, wrong)]
    return {field: places for field, places in (example | {name: kept}).items() if places}


def _stand_in(now: DraftResult, rejections: tuple[Rejection, ...], name: str | None) -> int:
    """A rejection is known by what sets it apart from an example. With none, the fullest sound record is one."""
    assert now.table
    rows = now.table.rows
    sound = [
        number
        for number, row in enumerate(rows)
        if (name is None or name in row)
        and not any(r.is_record(row) or any(r.is_value(r.field, c) for c in row.get(r.field, ())) for r in rejections)
    ]
    if not sound:
        raise ExampleError(
            f"no other record has a value of {name or 'any field'}: click the right one, or remove the field"
        )
    return max(sound, key=lambda number: (len(rows[number]), -abs(number - len(rows) // 2)))


def _covers(rejection: Rejection, name: str, place: Place) -> bool:
    return rejection.cell.piece.overlaps(place.piece) and (rejection.field == name or rejection.is_of_record)


def _holds(region: Region, place: Place) -> bool:
    piece = place.piece
    if piece.start == piece.end:
        return region.first <= piece.element < region.last
    return region.start <= piece.start < region.end


def row_at(now: DraftResult, place: Place) -> int | None:
    """The record that has the place. One of few fields may be far smaller than the block that only it is in."""
    regions, layer = now.table.regions if now.table else [], now.draft.snapshot.layer
    if (row := next((row for row in reversed(range(len(regions))) if _holds(regions[row], place)), None)) is not None:
        return row
    for element in layer.ancestors(place.piece.element) if len(regions) > 1 else ():
        if inside := [row for row, region in enumerate(regions) if layer.contains(element, region.first)]:
            return None if inside[1:] else inside[0]
    return None


def _is_beyond(now: DraftResult, row: int | None, place: Place) -> bool:
    return bool(row is not None and now.table and not _holds(now.table.regions[row], place))


def _row_near(now: DraftResult, name: str, place: Place) -> int | None:
    """The record that a click outside all records adds to, or adds another to.

    There is none if the table is a mere guess that has the field elsewhere: the click then says that it is wrong.
    """
    if not now.table or (not now.table.stored and now.table.column(name)):
        return None
    return max(sum(region.start <= place.piece.start for region in now.table.regions) - 1, 0)


def examples_in(now: DraftResult, row: int) -> list[int]:
    """The numbers of the examples that have a value in a record of the table."""
    assert now.table
    region = now.table.regions[row]
    return [
        number
        for number, example in enumerate(now.marks.examples)
        if any(_holds(region, place) for places in example.values() for place in places)
    ]


def _example_for(now: DraftResult, name: str, place: Place, many: bool, row: int | None) -> int:
    """The number of the example, which is one past the last for a new one."""
    page, examples = now.draft.snapshot.page, now.marks.examples
    if row is not None and (own := examples_in(now, row)):
        return own[-1]
    if not examples:
        return 0
    latest, new = len(examples) - 1, len(examples)
    if row is not None:
        # A lone value's like may be the other fields of its own record, such as the rows of a table of facts.
        found = (each for field, places in seed_of(now, row).items() if field != name for each in places)
        taken = any(kind_at(each) == kind_at(place) and collide(page, each, place) for each in found)
        return latest if taken and name not in examples[latest] else new
    if name not in examples[latest]:
        return latest
    parents = {page.layer.parents[each.piece.element] for each in (examples[latest][name][0], place)}
    return latest if many and len(parents) == 1 else new
