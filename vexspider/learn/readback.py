"""Holding a table against the typed example that it was learned from."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import unquote

from vexspider.errors import ExampleError
from vexspider.extract.cut.spans import same_value
from vexspider.extract.records import Values
from vexspider.extract.table import Row, Table
from vexspider.learn.example import Example, Given
from vexspider.learn.places import address_tail
from vexspider.learn.reject import Rejection
from vexspider.page.documents.fragments import line_of
from vexspider.page.values import CURRENCY

QUOTED = 80  # characters of a value in a message


class Change(NamedTuple):
    """One field of one record, before and after a correction."""

    field: str
    old: list[str]
    new: list[str]


def row_of_example(table: Table | None, example: Example) -> Row:
    """The row that gives the example back. If there is none, the error shows the nearest one's difference."""
    rows = table.rows if table else []
    row = min(
        rows, key=lambda row: sum(bool(_lacking(row, name, given)) for name, given in example.items()), default={}
    )
    for name, given in example.items():
        if lacking := _lacking(row, name, given):
            problem = _not_read(name, lacking[0], [cell.value for cell in row.get(name, [])])
            raise ExampleError(f"{problem}; teach another record, or give the field a --selector or a --pattern")
    return row


def read_for_nulls(table: Table, typed: Sequence[Example]) -> list[Rejection]:
    """The values that the examples' records are given in fields which they are said to lack."""
    found: list[Rejection] = []
    for example in typed:
        nulls = [name for name, given in example.items() if not given]
        rows = (table.rows[number] for number in _rows_giving(table, example))
        row = min(rows, key=lambda row: len(row.keys() & nulls), default={})
        found += [Rejection(name, cell) for name in nulls for cell in row.get(name, ())]
    return found


def _rows_giving(table: Table, example: Example) -> list[int]:
    """By number. Only the fields that the table has count: others are nested, or come from the page's data."""
    shown = [(name, example[name]) for name in table.names if example.get(name)]
    return [n for n, row in enumerate(table.rows) if shown and not any(_lacking(row, *entry) for entry in shown)]


def not_null(read: Rejection) -> ExampleError:
    problem = f"{read.field}: the example has none, and what was learned reads {read.cell.value[:QUOTED]!r} there"
    return ExampleError(f"{problem}; give the field a --selector or a --pattern")


def changes_between(before: Table, after: Table, examples: Sequence[Example]) -> list[Change]:
    """What a correction has done to the records that were read before it, other than the examples."""
    earlier, names = dict(zip(before.regions, before.values, strict=True)), before.names
    taught = {number for example in examples for number in _rows_giving(after, example)}
    rows = enumerate(zip(after.regions, after.values, strict=True))
    pairs = [(earlier[region], row) for number, (region, row) in rows if region in earlier and number not in taught]
    changes = (Change(name, old.get(name, []), new.get(name, [])) for old, new in pairs for name in names)
    return [change for change in changes if change.old != change.new]


def difference(rows: Sequence[Values], example: Example) -> str | None:
    """How the nearest of the records differs from the example, whose fields may be nested. None if one gives it."""
    differences = []
    for row in rows or [{}]:
        own = [found for name, given in example.items() if (found := _difference(row.get(name, []), name, given))]
        if not own:
            return None
        differences.append(own)
    return min(differences, key=len)[0]


def _difference(read: Sequence[Any], name: str, given: Given) -> str | None:
    if given.records:
        found = next(filter(None, (difference(read, record) for record in given.records)), None)
        return found and f"{name}.{found}"
    texts = [line_of(text) if given.is_long else text for text in (read if given.many else read[:1])]
    lacking = next((value for value in given.values if not _is_among(value, given, texts)), None)
    return lacking and _not_read(name, lacking, texts)


def _not_read(name: str, value: str, read: Sequence[str]) -> str:
    quoted = ", ".join(repr(text[:QUOTED]) for text in read[:3]) or "nothing"
    return f"{name}: the example has {value[:QUOTED]!r}, and what was learned reads {quoted} there"


def longer_lists(rows: Sequence[Values], example: Example) -> dict[str, tuple[int, int]]:
    """For each list of which the example gave only a part, how many values it gave and how many are read."""
    row = next((row for row in rows if not difference([row], example)), {})
    lists = {name: given.values or given.records for name, given in example.items() if given.many or given.records}
    counts = {name: (len(members), len(row.get(name, ()))) for name, members in lists.items()}
    return {name: (given, read) for name, (given, read) in counts.items() if read > given}


def _lacking(row: Row, name: str, given: Given) -> list[str]:
    read = [cell.value for cell in row.get(name, ())]
    return [value for value in given.values if not _is_among(value, given, read if given.many else read[:1])]


def _is_among(typed: str, given: Given, read: Sequence[str]) -> bool:
    if given.kind != "text":
        return any(unquote(address).endswith(address_tail(typed)) for address in read)
    bare = re.sub(CURRENCY, "", typed)
    return any(same_value(value, typed) or same_value(value, bare) for value in read)
