"""Typed values: prices, numbers and dates.

`1.234` and `03/04/2020` each have two readings. One column is written one way throughout, so its other values decide.
A text that stays ambiguous, or is no such value at all, is kept as it is. The parsers take long to import, and are
imported when a wrapper asks for them.
"""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, Literal, NamedTuple, TypeVar

from vexspider.extract.cut.dates import parse_dates
from vexspider.page.values import CURRENCY
from vexspider.wrapper.profile import DateOrder

T = TypeVar("T")

_NUMBER = re.compile(r"(?:(?<![\w.])\.)?\d+(?:[.,'’]\d+|\s\d{3}(?!\d))*")
_ARABIC_MARKS = str.maketrans("٫٬", ".'")  # the decimal mark, and one that can only group thousands
_NEGATIVE = re.compile(r"(?:^|[\s($€£¥₹])[-−–][$€£¥₹]?$")
_SCALED = re.compile(r"\s?(?:(?:[kKMB]|bn|Mio|Mrd|(?i:thousand|[mb]illion|lakh|crore)s?)\b|[万萬億亿千])|[eE][-+]?\d")
_RANGE = re.compile(r"\d\s?\D?\s?(?:[-–—~]|to)\s?\D{0,3}\d[\d.,]*(?![\d.,]|\s?%)")
_WRITTEN_WITH = {
    mark: re.compile(rf"(?:\d*|[1-9]\d{{0,2}}(?:[{group}'’ ]\d{{2,3}})*[{group}'’ ]\d{{3}})(?:[{mark}]\d+)?")
    for mark, group in (".,", ",.")
}
"""For each decimal mark, the numbers that can be read with it. Groups of two digits are India's."""
_THOUSANDS = {
    ",": ("en", "he", "hi", "ja", "ko", "th", "zh"),
    ".": ("da", "de", "el", "es", "hr", "id", "it", "nl", "pt", "ro", "sl", "sr", "tr", "vi"),
}
"""The languages that group thousands with each mark."""
_COMMA_FOR_THOUSANDS = re.compile(r"[$£¥￥₹₩]\s?\d+,")


class TypedColumn(NamedTuple):
    values: list[Any]
    """A JSON-ready value for each text."""
    doubt: str | None
    """Why the first date that could be read in several ways was left as text."""


def parse_column(
    texts: Sequence[str],
    kind: Literal["price", "number", "date"],
    language: str = "",
    order: DateOrder | None = None,
    zone: str | None = None,
) -> TypedColumn:
    """`language` is the page's, such as `en-GB`."""
    language = re.split(r"[-_]", language.strip().lower())[0]
    western, doubt = list(map(_in_western_digits, texts)), None
    if kind == "date":
        dates = parse_dates(western, language, order, zone)
        values = [date.value for date in dates]
        doubts = (
            f"{text[:60]!r} stays text, since it {d.doubt}" for text, d in zip(texts, dates, strict=True) if d.doubt
        )
        doubt = next(doubts, None)
    else:
        values = _amounts(western, kind == "price", language)
    return TypedColumn([text if value is None else value for text, value in zip(texts, values, strict=True)], doubt)


def _in_western_digits(text: str) -> str:
    return text if text.isascii() else re.sub(r"\d", lambda digit: str(int(digit[0])), text).translate(_ARABIC_MARKS)


def _narrow(readings: list[dict[str, T]]) -> list[set[T]]:
    """What each text can still mean, given its reading by each convention. One that fits only one proves it."""
    proven = {convention for reading in readings if len(reading) == 1 for convention in reading}
    return [{reading[c] for c in reading.keys() & proven or reading} for reading in readings]


def _amounts(texts: Sequence[str], prices: bool, language: str) -> list[Any]:
    currencies = [_currency(text) if prices else None for text in texts]
    numerals = [_numeral(text, prices, currency) for text, currency in zip(texts, currencies, strict=True)]
    narrowed = _narrow([_by_decimal_mark(numeral) if numeral else {} for numeral in numerals])
    values: list[Any] = []
    for numeral, currency, amounts in zip(numerals, currencies, narrowed, strict=True):
        if numeral and len(amounts) > 1 and _groups_thousands(numeral, language):
            amounts = {max(amounts, key=abs)}
        if len(amounts) != 1:
            values.append(None)
            continue
        amount = amounts.pop()
        number = int(amount) if amount.as_tuple().exponent == 0 else float(amount)
        values.append({"amount": number, "currency": currency} if prices else number)
    return values


def _currency(text: str) -> str | None:
    """The library lacks the Arabic abbreviations, such as ر.س."""
    from price_parser import Price

    known = re.search(CURRENCY, text)
    return Price.fromstring(text).currency or (known and known[0])


def _numeral(text: str, price: bool, currency: str | None) -> re.Match[str] | None:
    """The number that a text stands for: its only one, or for a price the only one beside the currency."""
    found = [number for number in _NUMBER.finditer(text) if not (price and re.match(r"\s?%", text[number.end() :]))]
    if len(found) > 1 and currency and not _RANGE.search(text):
        found = [
            number
            for number in found
            if text[: number.start()].rstrip().endswith(currency) or text[number.end() :].lstrip().startswith(currency)
        ]
    return found[0] if len(found) == 1 and len(found[0][0]) < 40 and not _SCALED.match(text, found[0].end()) else None


def _by_decimal_mark(numeral: re.Match[str]) -> dict[str, Decimal]:
    from price_parser.parser import parse_number

    written = unicodedata.normalize("NFKC", numeral[0])
    digits = re.sub(r"['’]", "", written)
    sign = -1 if _NEGATIVE.search(numeral.string[: numeral.start()]) else 1
    amounts = {mark: parse_number(digits, mark) for mark, form in _WRITTEN_WITH.items() if form.fullmatch(written)}
    return {mark: sign * amount for mark, amount in amounts.items() if amount is not None}


def _groups_thousands(numeral: re.Match[str], language: str) -> bool:
    """Whether the currency or the language says so. Neither proves a decimal mark: pages misstate their language."""
    mark = "," if "," in numeral[0] else "."
    return language in _THOUSANDS[mark] or bool(_COMMA_FOR_THOUSANDS.search(numeral.string))
