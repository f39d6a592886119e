"""The columns that a table has for the fields of a wrapper or a vertical, and their cells."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

from vexspider.spreadsheet import currency_column, is_price
from vexspider.store.values import Misfit, iso_moment, quoted
from vexspider.wrapper.model import FieldSpec, Wrapper
from vexspider.wrapper.vertical import SchemaField, ValueType

ColumnType = Literal["text", "integer", "number", "date", "datetime", "boolean", "json"]

_TIME_OF_DAY = re.compile(r"(?i)\d:\d\d|\d ?[ap]\.?m\b")


class Column(NamedTuple):
    name: str
    type: ColumnType
    field: str
    cell: Callable[[Any], Any] | None
    """From a value that is not None to a number or a text. It raises `Misfit`. None, if the value is one already."""


def type_in_schema(field: SchemaField) -> ValueType:
    return "json" if field.many else field.type


def type_in_wrapper(wrapper: Wrapper, name: str) -> ValueType:
    spec: FieldSpec = wrapper.fields[name]
    if spec.many or spec.is_nested:
        return "json"
    if spec.parse == "date":
        taught = (value for profile in wrapper.profiles_of(name) for _, value, _ in profile.taught)
        return "datetime" if any(map(_TIME_OF_DAY.search, taught)) else "date"
    return spec.parse if spec.parse in ("price", "number") else "text"


def price_fields(fields: Iterable[tuple[str, FieldSpec]]) -> set[str]:
    """The names of those that hold one price, and so have a column for its currency."""
    return {name for name, spec in fields if spec.parse == "price" and not spec.many}


def columns_of(types: Mapping[str, ValueType]) -> list[Column]:
    return [column for name, kind in types.items() for column in _columns(name, kind, types)]


def timestamp(moment: datetime) -> str:
    """In UTC, as SQLAlchemy writes it in SQLite. A time with no zone is taken as it stands."""
    return (moment.astimezone(UTC) if moment.tzinfo else moment).replace(tzinfo=None).isoformat(" ", "microseconds")


def _columns(name: str, kind: ValueType, types: Mapping[str, ValueType]) -> Iterator[Column]:
    if kind == "price":
        yield Column(name, "number", name, lambda price: _number(price["amount"] if is_price(price) else price))
        if currency_column(name) not in types:
            yield Column(currency_column(name), "text", name, lambda p: p["currency"] if is_price(p) else None)
    else:
        yield Column(name, "text" if kind == "link" else kind, name, _CELLS.get(kind))


def _number(value: Any) -> float:
    if not isinstance(value, int | float):
        raise Misfit(f"{quoted(value)} is no number")
    return float(value)


def _moment(value: Any) -> datetime:
    if not (moment := iso_moment(value)):
        raise Misfit(f"{quoted(value)} is no date")
    return moment


def _time(value: Any) -> str:
    try:
        return timestamp(_moment(value))
    except OverflowError:
        raise Misfit(f"{quoted(value)} is no date") from None


def _json(value: Any) -> str:
    """PostgreSQL takes no NUL, not even an escaped one."""
    text = json.dumps(value, ensure_ascii=False)
    return (
        re.sub(r"\\(?:(u0000)|.)", lambda escape: "\ufffd" if escape[1] else escape[0], text) if "\\u" in text else text
    )


_CELLS: dict[str, Callable[[Any], Any]] = {
    "number": _number,
    "date": lambda value: _moment(value).date().isoformat(),
    "datetime": _time,
    "json": _json,
}
