"""What the records that a source is known to have had say about a changed page."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from vexspider.errors import ExampleError
from vexspider.extract.records import Record
from vexspider.extract.table import Row, Table
from vexspider.layer.text import fold
from vexspider.learn.example import Given
from vexspider.learn.locate import places_of
from vexspider.learn.seeds import likeliest
from vexspider.page.model import Page
from vexspider.wrapper.model import Layout, Wrapper

TRIED = 3  # known records that are learned from, of those that are on the page
SHORTEST_MARK = 9  # characters of a value that can tell one record from the others


class Testimony(NamedTuple):
    agreeing: int
    """How many known records a table gives again."""
    doubts: list[str]


def tables_from(page: Page, wrapper: Wrapper, layout: Layout, known: Sequence[Record]) -> Iterator[Table]:
    """Tables grown from known records that are still on the page, as if they were examples."""
    text = fold(page.layer.text)
    tried = 0
    for record in sorted(known, key=lambda record: -sum(map(bool, record.values()))):
        example = {}
        for name, spec in wrapper.fields.items():
            if name in layout.profiles and (values := _values(record.get(name))):
                example[name] = Given(values, spec.type if spec.type in ("link", "image") else "text", spec.many)
        shown = all(fold(value) in text for given in example.values() if given.kind == "text" for value in given.values)
        if shown and example.keys() == layout.profiles.keys() and tried < TRIED:
            tried += 1
            with suppress(ExampleError):
                table = likeliest(page, places_of(page, example, wrapper.fields), wrapper.fields, wrapper.options).table
                if table.rows and layout.single == (table.regions[0] == page.whole):
                    yield table


def testimony(page: Page, table: Table, layout: Layout, known: Sequence[Record]) -> Testimony:
    names = [name for name, profile in layout.profiles.items() if profile.kinds]
    rows, text = [texts_of(row, names) for row in table.rows], fold(page.layer.text)
    agreeing, moved, unread = set(), set(), []
    for record in known:
        old = {name: fold("".join(values)) for name in names if (values := _values(record.get(name)))}
        marks = {v: name for name, v in old.items() if layout.profiles[name].distinct > 0.5 and len(v) >= SHORTEST_MARK}
        own = [(index, row) for index, row in enumerate(rows) if not marks.keys().isdisjoint(row.values())]
        for index, row in own:
            if len(set(old.values()) & set(row.values())) >= min(2, len(old)):
                agreeing |= {index} if all(row.get(name) == value for name, value in old.items()) else set()
                moved |= {name for name, value in row.items() if value != old.get(name) and value in old.values()}
        if marks and not own and not layout.single and all(value in text for value in old.values()):
            unread.append(_values(record[next(iter(marks.values()))])[0])
    doubts = [f"{name}: holds what another field held in a known record" for name in sorted(moved)]
    doubts += [f"the known record {value[:60]!r} is on the page, and is not read" for value in unread[:1]]
    return Testimony(len(agreeing), doubts)


def texts_of(row: Row, names: Sequence[str]) -> dict[str, str]:
    return {name: fold("".join(cell.value for cell in row[name])) for name in names if name in row}


def _values(value: object) -> tuple[str, ...]:
    return tuple(each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str) and each)
