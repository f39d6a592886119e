"""From a draft to its wrapper, and to what the crawl's own `read` finds with that on the page."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce

from vexspider.errors import ExampleError
from vexspider.extract.cut.spans import SEPARATORS
from vexspider.extract.table import Row, Table
from vexspider.labeller.boundary import likely_root, roots_of
from vexspider.labeller.choices import value_at
from vexspider.labeller.draft import Draft, Marks
from vexspider.labeller.excerpts import Abridged
from vexspider.labeller.picks import with_nested, with_stated
from vexspider.learn.check import checked, readings
from vexspider.learn.flat import learn_pinned
from vexspider.learn.locate import Seed
from vexspider.learn.repeating import is_repeating
from vexspider.navigate.control import control_at
from vexspider.page.model import Page
from vexspider.reader.pool import read
from vexspider.reader.reading import Reading
from vexspider.wrapper.model import Wrapper


@dataclass(frozen=True, eq=False)
class DraftResult:
    draft: Draft
    wrapper: Wrapper
    """What saving writes."""
    reading: Reading | None
    """Of the page on show. None while the wrapper has no rules."""
    doubts: tuple[str, ...] = ()
    """What was taught and does not come back."""
    problem: str | None = None
    """Why nothing could be learned. The wrapper is then the last one that could, and is not to be saved."""
    is_partial: bool = False
    """It is of an excerpt of a long page, and only stands in until the whole has been read."""

    @property
    def table(self) -> Table | None:
        return self.reading.table if self.reading else None

    @property
    def marks(self) -> Marks:
        """Those of the page on show."""
        draft, table = self.draft, self.table
        reads_well = bool(self.reading and self.reading.verdict.status == "ok" and table and table.stored)
        is_one = draft.is_detail and all(layout.single for layout in self.wrapper.layouts)
        unmarked = Marks(draft.snapshot, reads_well, root=0 if is_one else None)
        return next((each for each in draft.marks if each.snapshot is draft.snapshot), unmarked)


def result_of(draft: Draft, last: Wrapper) -> DraftResult:
    try:
        result = _outcome(draft)
    except ExampleError as error:
        reading = read(last, draft.snapshot.layer) if last.taught_counts else None
        return DraftResult(draft, last, reading, problem=re.split(r"; |: teach", str(error))[0])  # less the options
    if result.table and (root := likely_root(result.marks, result.table)):
        with suppress(ExampleError):
            result = _outcome(draft.with_marks(replace(result.marks, root=root)))
    if lists := _lists(result):
        with suppress(ExampleError):
            result = _outcome(reduce(lambda own, name: own.as_list([name], True), lists, result.draft))
    # The root is guessed anew at each step, since a second value may well show another.
    return replace(result, draft=replace(draft, base=result.draft.base))


def first_result_of(draft: Draft, last: Wrapper) -> DraftResult:
    """On a long page, a partial result: of the records near those that were pointed at. Otherwise as `result_of`."""
    if draft.base.nested or draft.base.data or any(marks.picks for marks in draft.marks) or not draft.base.fields:
        return result_of(draft, last)
    near = {marks.snapshot: list(_tokens_of(marks)) for marks in draft.marks}
    parts = {each: Abridged(each.page, near.get(each, ())) for each in {draft.snapshot, *near}}
    if (shown := parts[draft.snapshot]).is_whole:
        return result_of(draft, last)
    short = {each: replace(each, page=part.page) for each, part in parts.items()}
    marks = tuple(
        each.moved(short[each.snapshot], parts[each.snapshot].piece_here, parts[each.snapshot].element_here)
        for each in draft.marks
    )
    result = result_of(replace(draft, snapshot=short[draft.snapshot], pages=(), marks=marks), last)
    if result.problem or not result.reading or not result.table:
        return result_of(draft, last)
    reading = replace(result.reading, table=shown.table_there(result.table))
    return DraftResult(replace(draft, base=result.draft.base), result.wrapper, reading, is_partial=True)


def _tokens_of(marks: Marks) -> Iterator[int]:
    yield from (piece.start for piece in marks.pieces)
    yield from (marks.snapshot.layer.token_start[element] for element in (marks.control, marks.root) if element)


def _lists(result: DraftResult) -> list[str]:
    """The fields that turn out to be lists, of those that nobody has said anything about."""
    draft, table = result.draft, result.table
    if not table or not result.marks.examples:
        return []
    singles = [name for name in draft.guessed if not draft.base.fields[name].many]
    return [name for name in singles if is_repeating(draft.snapshot.page, table, name, draft.base.options.grouping)]


def _outcome(draft: Draft) -> DraftResult:
    taught = [marks for marks in draft.marks if marks.teaches]
    wrapper = draft.base
    if any(marks.snapshot.live for marks in taught):
        wrapper = wrapper.model_copy(update={"render": "live"})
    for marks in taught:
        wrapper = with_stated(with_nested(_with_flat(wrapper, marks), marks), marks, draft.base.fields)
    if not wrapper.taught_counts:
        return DraftResult(draft, wrapper, None)
    wrapper = _checked(wrapper, draft)
    found = {each: read(wrapper, each.layer) for each in {draft.snapshot, *(marks.snapshot for marks in draft.marks)}}
    doubts: list[str] = []
    for marks in draft.marks:
        reading = found[marks.snapshot]
        if not reading.records:
            reasons = ", ".join(reading.verdict.reasons)
            raise ExampleError(f"what was learned finds no records on {marks.snapshot.url} ({reasons})")
        doubts += _doubts(marks, reading.table) if reading.table else ()
        if marks.control is not None and reading.table:
            control = control_at(marks.snapshot.layer, reading.table, marks.control)
            wrapper = wrapper.model_copy(update={"navigation": wrapper.navigation.model_copy(update={"next": control})})
    return DraftResult(draft, wrapper, found[draft.snapshot], tuple(doubts))


def _with_flat(wrapper: Wrapper, marks: Marks) -> Wrapper:
    page, examples, rejections, roots = marks.snapshot.page, marks.examples, marks.rejections, roots_of(marks)
    if not examples:
        return wrapper
    if marks.corrects and wrapper.layouts:
        with suppress(ExampleError):
            return learn_pinned(wrapper, page, examples, rejections, correct=True, roots=roots)
    return learn_pinned(wrapper, page, examples, rejections, correct=False, roots=roots)


def _checked(wrapper: Wrapper, draft: Draft) -> Wrapper:
    """As by `learn --check`: the open pages that have no marks choose between the rules that fit the examples."""
    marked = [marks.snapshot for marks in draft.marks if marks.examples]
    if not marked or not (others := [each for each in draft.pages if each not in marked]):
        return wrapper
    found = readings(wrapper, [each.page for each in (*marked, *others) if each.layer.status < 400])
    return checked(wrapper, list(filter(None, found))) if found[0] and any(found[1:]) else wrapper


def _doubts(marks: Marks, table: Table) -> Iterator[str]:
    page = marks.snapshot.page
    for example in marks.examples:
        for name in min((_unread(page, example, row) for row in table.rows), key=len):
            yield f"{name}: the example's {value_at(page, example[name][0])[:60]!r} is not read back as it was given"
    for rejection in marks.rejections:
        name = rejection.field
        if any(rejection.is_record(row) for row in table.rows):
            yield "a rejected record cannot be told from the examples, and is still read"
        elif any(rejection.is_value(name, cell) for cell in table.column(name)):
            yield f"{name}: the rejected {rejection.cell.value[:60]!r} cannot be told from the examples"


def _unread(page: Page, example: Seed, row: Row) -> list[str]:
    """The fields of which the row lacks a value of the example."""

    def lacks(name: str, value: str) -> bool:
        return all(cell.value.strip(SEPARATORS) != value.strip(SEPARATORS) for cell in row.get(name, ()))

    return [name for name, places in example.items() if any(lacks(name, value_at(page, place)) for place in places)]
