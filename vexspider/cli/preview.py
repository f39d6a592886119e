"""The table of records that `learn` shows."""

import os
import re
from collections.abc import Mapping
from typing import Any

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from vexspider.cli.output import inert

ROWS = 20  # records that are shown
NARROWEST = 14  # characters of a column, with its rule, below which the table is turned on its side
UNBOUNDED = 200  # characters of a line that goes to a file or a pipe


def print_preview(records: list[dict[str, Any]], confidence: Mapping[str, float] | None = None) -> None:
    """Each line starts with the table's border, so that none can be taken for a record in JSON."""
    console = _console()
    names = list(records[0])
    found = [f"{sum(record[name] is not None for record in records)} of {len(records)}" for name in names]
    if confidence:
        found = [f"{count}, {int(100 * confidence[name])}% sure" for name, count in zip(names, found, strict=True)]
    rows = [[_shown(record[name]) for name in names] for record in records]
    table = Table(box=box.ROUNDED)
    if len(rows) > 1 and len(names) * NARROWEST <= console.width:
        if len(rows) > ROWS:  # the end of a list is where a footer gets taken for a record
            rows[ROWS - 3 : -2] = [["⋮"] * len(names)]
        table.show_footer = True
        _fill(table, [names, *rows, found], console.width)
    else:
        picked = sorted({0, min(1, len(rows) - 1), len(rows) - 1})
        columns = [["field", *names], *([f"record {n + 1}", *rows[n]] for n in picked), ["found", *found]]
        _fill(table, [list(line) for line in zip(*columns, strict=True)], console.width)
    console.print(table)


def print_table(lines: list[list[str]]) -> None:
    """The first line is the header."""
    table = Table(*lines[0], box=box.ROUNDED)
    for line in lines[1:]:
        table.add_row(*(Text(inert(text), overflow="fold") for text in line))
    _console().print(table)


def _console() -> Console:
    console = Console()
    if not console.is_terminal and "COLUMNS" not in os.environ:
        console.width = UNBOUNDED
    return console


def _fill(table: Table, lines: list[list[str]], width: int) -> None:
    """The first line is the header. Only the widest columns are cut short, where rich would squeeze them all."""
    needs = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    room = width - 3 * len(needs) - 1
    widest = next((cap for cap in range(room, 1, -1) if sum(min(need, cap) for need in needs) <= room), 1)
    header, *body = ([Text(_fitted(text, widest)) for text in line] for line in lines)
    footer = body.pop() if table.show_footer else header
    for above, below in zip(header, footer, strict=True):
        table.add_column(above, below, footer_style="dim", no_wrap=True, max_width=widest)
    for line in body:
        table.add_row(*line)


def _fitted(text: str, width: int) -> str:
    """Addresses differ at their ends, so they lose their starts."""
    return f"…{text[len(text) - width + 1 :]}" if len(text) > width and re.match(r"(https?|file)://", text) else text


def _shown(value: object) -> str:
    if isinstance(value, list):
        return " · ".join(map(_shown, value))
    if isinstance(value, dict):
        return " ".join(_shown(part) for part in value.values() if part is not None)
    return "" if value is None else inert(str(value))
