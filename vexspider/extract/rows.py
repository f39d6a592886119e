"""Nested records as flat rows, one for each inner record."""

from collections.abc import Mapping
from typing import TypeVar

from vexspider.errors import VexspiderError
from vexspider.extract.records import Record
from vexspider.wrapper.model import FieldSpec

T = TypeVar("T")


def row_fields(fields: Mapping[str, FieldSpec], path: str) -> dict[str, FieldSpec]:
    """The fields of the rows that `rows_of` gives."""
    name = _outermost(fields, path)
    flat = _spliced(fields, name, fields[name].fields)
    return flat if name == path else row_fields(flat, path)


def rows_of(fields: Mapping[str, FieldSpec], path: str, record: Record) -> list[Record]:
    """A row for each record at a path such as `variants.sizes`. An outer record that has none gives one row."""
    name = _outermost(fields, path)
    rows = [_spliced(record, name, inner) for inner in record.get(name) or [dict.fromkeys(fields[name].fields)]]
    if name == path:
        return rows
    flat = row_fields(fields, name)
    return [deeper for row in rows for deeper in rows_of(flat, path, row)]


def _spliced(outer: Mapping[str, T], name: str, inner: Mapping[str, T]) -> dict[str, T]:
    """`outer`, with the entries of `inner` in the place of its own entry for the name."""
    spliced: dict[str, T] = {}
    for key, value in outer.items():
        spliced |= {f"{name}.{own}": each for own, each in inner.items()} if key == name else {key: value}
    return spliced


def _outermost(fields: Mapping[str, FieldSpec], path: str) -> str:
    for name, spec in fields.items():
        if spec.fields and f"{path}.".startswith(f"{name}."):
            return name
    nested = ", ".join(name for name, spec in fields.items() if spec.fields) or "none"
    raise VexspiderError(f"rows need a field of nested records, and {path!r} is none; there are: {nested}")
