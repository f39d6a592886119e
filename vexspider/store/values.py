"""Giving a value the type that a vertical's field has. Each value is read alone, so that every crawl reads it alike."""

import json
import math
import re
from datetime import datetime
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from vexspider.extract.cut.typed import parse_column
from vexspider.spreadsheet import is_price
from vexspider.wrapper.profile import DateOrder
from vexspider.wrapper.vertical import ValueType

LARGEST = 2**63 - 1  # of the integers that a database holds
QUOTED = 60  # characters of a value that a reason shows

_TRUTHS = dict.fromkeys(("true", "yes", "y", "1"), True) | dict.fromkeys(("false", "no", "n", "0"), False)
_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,18}(\.[0-9]{1,2})?")
_OPEN_NUMBER = re.compile(r"\D*\d{1,3}[.,]\d{3}\D*")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d.*)?")
_ADDRESS = ("http://", "https://", "file://")


class Misfit(ValueError):
    """The message says why a value or a record does not fit."""


class Notation(NamedTuple):
    """How a source writes its numbers and dates."""

    language: str = ""
    order: DateOrder | None = None


def typed(value: Any, kind: ValueType, notation: Notation) -> Any:
    """One value that is not None, as it is emitted: a date in ISO 8601, and a price as its amount and currency."""
    if kind == "json":
        return value
    if kind in ("integer", "number", "price"):
        return _amount(value, kind, notation)
    if isinstance(value, dict | list):
        raise Misfit(f"{quoted(value)} is not one {kind}")
    text = str(value)
    if kind in ("date", "datetime"):
        moment = _moment(text, notation)
        return (moment.date() if kind == "date" else moment).isoformat()
    if kind == "boolean":
        if (truth := _TRUTHS.get(text.strip().casefold())) is None:
            raise Misfit(f"{quoted(text)} is neither true nor false: map it under `values`")
        return truth
    if kind == "link" and not text.lower().startswith(_ADDRESS):
        raise Misfit(f"{quoted(text)} is no link")
    return text


def quoted(value: Any) -> str:
    return repr(value[:QUOTED]) if isinstance(value, str) else json.dumps(value, ensure_ascii=False)[:QUOTED]


def iso_moment(text: object) -> datetime | None:
    """None unless the text is a date or a time in ISO 8601."""
    try:
        return datetime.fromisoformat(text) if isinstance(text, str) and _ISO_DATE.fullmatch(text) else None
    except ValueError:
        return None


def _amount(value: Any, kind: ValueType, notation: Notation) -> Any:
    read = value
    if isinstance(value, str) and (plain := _PLAIN_NUMBER.fullmatch(value)):
        read = float(value) if plain[1] else int(value)
    elif isinstance(value, str):
        read, _ = _parsed(value, "price" if kind == "price" else "number", notation)
    number, currency = (read["amount"], read["currency"]) if is_price(read) else (read, None)
    if not isinstance(number, int | float) or not math.isfinite(number):
        is_open = isinstance(value, str) and _OPEN_NUMBER.fullmatch(value) and not notation.language
        hint = "may have a decimal mark or not: set the source's `language`" if is_open else f"is no {kind}"
        raise Misfit(f"{quoted(value)} {hint}")
    if kind == "integer" and (number != int(number) or abs(number) > LARGEST):
        raise Misfit(f"{quoted(value)} is no integer")
    return {"amount": number, "currency": currency} if kind == "price" else int(number) if kind == "integer" else number


def _moment(text: str, notation: Notation) -> datetime:
    if moment := iso_moment(text):
        return moment
    read, doubt = _parsed(text, "date", notation)
    if doubt:
        why = doubt.partition(" stays text, since it ")[2]
        why = why.replace("the field's `order`", "the source's `date_order`").replace("the field's", "the wrapper's")
        raise Misfit(f"{quoted(text)} {why}")
    if not (moment := iso_moment(read)):
        raise Misfit(f"{quoted(text)} is no date")
    return moment


@lru_cache(maxsize=2**12)
def _parsed(text: str, kind: Literal["price", "number", "date"], notation: Notation) -> tuple[Any, str | None]:
    (value,), doubt = parse_column([text], kind, notation.language, notation.order)
    return value, doubt
