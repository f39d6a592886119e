"""The cells of a CSV file: a spreadsheet shows them and does not run them, and a program can read them back."""

import json
import re
from collections.abc import Container, Iterable, Mapping
from itertools import chain
from typing import Any, TypeGuard, TypeVar

_T = TypeVar("_T")

# Spreadsheets may trim a cell first, and East Asian ones take the full-width signs too.
_FORMULA = re.compile(r"[\t\r\n]|[\s\0\ufeff]*[=+\-@＝＋－＠]")
_SIGNED_NUMBER = re.compile(r"[+-][$€£¥]?[.,]?\d+(?:[.,]\d+)*(?:[eE][+-]?\d+)?(?: ?[%€])?|-")


def as_text(value: _T) -> _T | str:
    """Text that would be taken as a formula gets an apostrophe before it. Numbers, and all else, stay as they are."""
    if isinstance(value, str) and _FORMULA.match(value) and not _SIGNED_NUMBER.fullmatch(value):
        return f"'{value}"
    return value


def columns_for(fields: Iterable[str], prices: Container[str]) -> list[str]:
    """Each field once, and after each of the `prices` a column for its currency."""
    columns = ([name, currency_column(name)] if name in prices else [name] for name in fields)
    return list(dict.fromkeys(chain.from_iterable(columns)))


def currency_column(field: str) -> str:
    return f"{field}_currency"


def is_price(value: object) -> TypeGuard[dict[str, Any]]:
    return isinstance(value, dict) and value.keys() == {"amount", "currency"}


def with_currencies(record: Mapping[str, Any], columns: Container[str] | None = None) -> dict[str, Any]:
    """Each price becomes its amount, with its currency in a column of its own, if `columns` has that one or is None."""
    cells: dict[str, Any] = {}
    for name, value in record.items():
        column = currency_column(name)
        if is_price(value) and column not in record and (columns is None or column in columns):
            cells |= {name: value["amount"], column: value["currency"]}
        else:
            cells[name] = value
    return cells


def cell(value: Any, separator: str = ",") -> Any:
    """A list or a mapping as one text from which it can be read back. Any other value stays as it is."""
    if is_price(value):
        return f"{value['amount']} {value['currency'] or ''}".rstrip()
    if isinstance(value, list | tuple) and all(_can_be_joined(each, separator) for each in value):
        joined = separator.join(value)
        if not _is_json(joined):
            return joined
    return json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, list | tuple | dict) else value


def _can_be_joined(value: object, separator: str) -> bool:
    return isinstance(value, str) and bool(value) and not (separator and separator in value)


def _is_json(text: str) -> bool:
    try:
        return text.startswith("[") and isinstance(json.loads(text), list)
    except (ValueError, RecursionError):
        return False
