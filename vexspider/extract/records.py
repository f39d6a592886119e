"""From the texts that were read to the records that are emitted, whichever way the page was read."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from vexspider.extract.cut.typed import parse_column
from vexspider.wrapper.model import DateOrder, Wrapper

Record = dict[str, Any]


class Emitted(NamedTuple):
    records: list[Record]
    """Each has every field of the wrapper, in its order, and None where the field is absent."""
    doubts: list[str]
    """For each field of which some value could be parsed in several ways, why that was left as text."""


def records_of(wrapper: Wrapper, rows: Sequence[Mapping[str, list[str]]], language: str) -> Emitted:
    records: list[Record] = [dict.fromkeys(wrapper.fields) for _ in rows]
    doubts = []
    for name, spec in wrapper.fields.items():
        values, many = None, spec.many
        if spec.parse:
            texts = [text for row in rows for text in row.get(name, ())]
            column = parse_column(texts, spec.parse, language, spec.order or _learned_order(wrapper, name), spec.zone)
            values = iter(column.values)
            doubts += [f"{name}: {column.doubt}"] if column.doubt else []
        for record, row in zip(records, rows, strict=True):
            if own := row.get(name):
                parsed = [next(values) for _ in own] if values else own
                record[name] = parsed if many else parsed[0]
    return Emitted(records, doubts)


def _learned_order(wrapper: Wrapper, name: str) -> DateOrder | None:
    orders = {layout.profiles[name].order for layout in wrapper.layouts if name in layout.profiles} - {None}
    return orders.pop() if len(orders) == 1 else None
