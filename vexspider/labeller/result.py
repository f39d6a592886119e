"""From a draft to its wrapper, and to what the crawl's own `read` finds with that on the page."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from vexspider.errors import ExampleError
from vexspider.extract.cut.spans import SEPARATORS
from vexspider.extract.table import Row, Table
from vexspider.labeller.choices import value_at
from vexspider.labeller.draft import Draft, Marks
from vexspider.learn.flat import learn_pinned
from vexspider.learn.locate import Seed
from vexspider.learn.repeating import is_repeating
from vexspider.navigate.control import control_at
from vexspider.page.model import Page
from vexspider.reader.pool import read
from vexspider.reader.reading import Reading
from vexspider.wrapper.model import Wrapper


@dataclass(frozen=True)
class DraftResult:
    draft: Draft
    wrapper: Wrapper
    """What saving writes."""
    reading: Reading | None
    """Of the page on show. None while the wrapper has no layout."""
    doubts: tuple[str, ...] = ()
    """What was taught and does not come back."""
    problem: str | None = None
    """Why nothing could be learned. The wrapper is then the last one that could, and is not to be saved."""

    @property
    def table(self) -> Table | None:
        return self.reading.table if self.reading else None

    @property
    def marks(self) -> Marks:
        """Those of the page on show."""
        snapshot, table = self.draft.snapshot, self.table
        reads_well = bool(self.reading and self.reading.verdict.status == "ok" and table and table.stored)
        return next((each for each in self.draft.marks if each.snapshot is snapshot), Marks(snapshot, reads_well))


def result_of(draft: Draft, last: Wrapper) -> DraftResult:
    try:
        result = _outcome(draft)
    except ExampleError as error:
        return DraftResult(draft, last, read(last, draft.snapshot.layer) if last.layouts else None, problem=str(error))
    page, table, grouping = draft.snapshot.page, result.table, draft.base.options.grouping
    if table and result.marks.examples:
        singles = [name for name in draft.guessed if not draft.base.fields[name].many]
        if lists := [name for name in singles if is_repeating(page, table, name, grouping)]:
            for name in lists:
                draft = draft.as_list(name, True)
            with suppress(ExampleError):
                return _outcome(draft)
    return result


def _outcome(draft: Draft) -> DraftResult:
    taught = [marks for marks in draft.marks if marks.examples]
    wrapper = draft.base
    if any(marks.snapshot.live for marks in taught):
        wrapper = wrapper.model_copy(update={"render": "live"})
    for marks in taught:
        wrapper = _learned(wrapper, marks)
    if not wrapper.layouts:
        return DraftResult(draft, wrapper, None)
    readings = {
        snapshot: read(wrapper, snapshot.layer)
        for snapshot in {draft.snapshot, *(marks.snapshot for marks in draft.marks)}
    }
    doubts: list[str] = []
    for marks in draft.marks:
        reading = readings[marks.snapshot]
        if not reading.table:
            reasons = "; ".join(reading.verdict.reasons)
            raise ExampleError(f"what was learned finds no records on {marks.snapshot.url} ({reasons})")
        doubts += _doubts(marks, reading.table)
        if marks.control is not None:
            control = control_at(marks.snapshot.layer, reading.table, marks.control)
            wrapper = wrapper.model_copy(update={"navigation": wrapper.navigation.model_copy(update={"next": control})})
    return DraftResult(draft, wrapper, readings[draft.snapshot], tuple(doubts))


def _learned(wrapper: Wrapper, marks: Marks) -> Wrapper:
    page, examples, rejections = marks.snapshot.page, marks.examples, marks.rejections
    if marks.corrects and wrapper.layouts:
        with suppress(ExampleError):
            return learn_pinned(wrapper, page, examples, rejections, correct=True)
    try:
        return learn_pinned(wrapper, page, examples, rejections, correct=False)
    except ExampleError as error:  # its advice is about the options of `learn`
        raise ExampleError(re.split(r"; |: teach", str(error))[0]) from error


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
