"""From the texts that were read to the records that are emitted, whichever way the page was read."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, islice
from typing import Any, NamedTuple

from vexspider.extract.cut.typed import parse_column
from vexspider.wrapper.model import LABEL, VALUE, Wrapper
from vexspider.wrapper.profile import DateOrder

Record = dict[str, Any]
Values = dict[str, list[Any]]
"""A record as it is read. Each field that it has holds texts, or if it is nested, more of these."""


class Emitted(NamedTuple):
    records: list[Record]
    """Each has every field of the wrapper, in its order, and None where the field is absent."""
    doubts: list[str]
    """For each field of which some value could be parsed in several ways, why that was left as text."""


def records_of(wrapper: Wrapper, rows: Sequence[Mapping[str, list[Any]]], language: str) -> Emitted:
    records: list[Record] = [dict.fromkeys(wrapper.fields) for _ in rows]
    doubts = []
    for name, spec in wrapper.fields.items():
        values, many = None, spec.many
        if spec.parse or spec.fields:
            column, own_doubts = _converted(wrapper, name, [v for row in rows for v in row.get(name, ())], language)
            values = iter(column)
            doubts += own_doubts
        for record, row in zip(records, rows, strict=True):
            if own := row.get(name):
                parsed = list(islice(values, len(own))) if values else own
                record[name] = _mapping(own) if spec.type == "mapping" else parsed if many else parsed[0]
    return Emitted(records, doubts)


def _converted(wrapper: Wrapper, name: str, values: list[Any], language: str) -> tuple[list[Any], list[str]]:
    spec = wrapper.fields[name]
    if spec.fields:
        inner = wrapper.inner(name).model_copy(update={"fields": spec.fields})
        records, doubts = records_of(inner, values, language)
        return records, [f"{name}.{doubt}" for doubt in doubts]
    if spec.parse not in ("price", "number", "date"):
        return values, []
    column = parse_column(values, spec.parse, language, spec.order or learned_order(wrapper, name), spec.zone)
    return column.values, [f"{name}: {column.doubt}"] if column.doubt else []


def _mapping(rows: Sequence[Values]) -> dict[str, str]:
    """A label that comes again gets a number, so that no value is lost."""
    mapping: dict[str, str] = {}
    numbers: dict[str, Iterator[int]] = {}
    for row in (row for row in rows if LABEL in row and VALUE in row):
        key = label = row[LABEL][0]
        while key in mapping:
            key = f"{label} ({next(numbers.setdefault(label, count(2)))})"
        mapping[key] = ", ".join(row[VALUE])
    return mapping


def learned_order(wrapper: Wrapper, name: str) -> DateOrder | None:
    orders = {profile.order for profile in wrapper.profiles_of(name)} - {None}
    return orders.pop() if len(orders) == 1 else None
