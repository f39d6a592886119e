"""Holding a table against the typed example that it was learned from."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from vexspider.errors import ExampleError
from vexspider.extract.cut.spans import same_value
from vexspider.extract.table import Row, Table
from vexspider.learn.example import Example, Given
from vexspider.learn.places import address_tail
from vexspider.page.values import CURRENCY

QUOTED = 80  # characters of a value in a message


def row_of_example(table: Table | None, example: Example) -> Row:
    """The row that gives the example back. If there is none, the error shows the nearest one's difference."""
    rows = table.rows if table else []
    row = min(
        rows, key=lambda row: sum(bool(_lacking(row, name, given)) for name, given in example.items()), default={}
    )
    for name, given in example.items():
        if lacking := _lacking(row, name, given):
            read = ", ".join(repr(cell.value[:QUOTED]) for cell in row.get(name, [])[:3]) or "nothing"
            raise ExampleError(
                f"{name}: the example has {lacking[0][:QUOTED]!r}, and what was learned reads {read} there; "
                "teach another record, or give the field a --selector or a --pattern"
            )
    return row


def longer_lists(row: Row, example: Example) -> dict[str, tuple[int, int]]:
    """For each list of which the example gave only a part, how many values it gave and how many are read."""
    counts = {name: (len(given.values), len(row[name])) for name, given in example.items() if given.many}
    return {name: (given, read) for name, (given, read) in counts.items() if read > given}


def _lacking(row: Row, name: str, given: Given) -> list[str]:
    read = [cell.value for cell in row.get(name, ())]
    return [value for value in given.values if not _is_among(value, given, read if given.many else read[:1])]


def _is_among(typed: str, given: Given, read: Sequence[str]) -> bool:
    if given.kind != "text":
        return any(unquote(address).endswith(address_tail(typed)) for address in read)
    bare = re.sub(CURRENCY, "", typed)
    return any(same_value(value, typed) or same_value(value, bare) for value in read)
