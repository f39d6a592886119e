"""Dates as ISO 8601. What a text leaves open, such as its order, century or zone, is never guessed."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date, datetime, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from vexspider.wrapper.profile import DateOrder

SOON, RECENT = 10, 40  # years ahead and back within which two digits name a year
ONE_MEANING = 0.85  # the share of the zones with an abbreviation that must agree on its offset
DETECTIONS = 3  # texts of a column that no language reads, after which none is looked for: that takes long

_ALL_DIGITS = re.compile(r"(?<![\d:])(\d{1,4}) ?([-/.]) ?(\d{1,2}) ?\2 ?(\d{1,4})(?![\d:])")
_YEAR_FIRST = ("hu", "ja", "ko", "lt", "sv", "zh")
"""The languages in which `20/03/04` may well start with its year."""
_HAS_DAY_AND_YEAR = re.compile(r"\D{0,30}(?:\d{1,6}\D{1,20}){1,9}\d{1,9}\D{0,30}")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_TIME_RANGE = re.compile(r"(?<![\dT:])\d\d?:\d\d(?: ?[ap]\.?m\.?)?(?:[-–]| [-–] )\d\d?:\d\d", re.IGNORECASE)
_ZONE = re.compile(r"(?i:\d:\d\d(?: ?[ap]\.?m\.?)?|\d ?[ap]\.?m\.?) \(?(?P<name>(?![AP]M)[A-Z]{2,5})\)?(?![\w+-])")


class Moment(NamedTuple):
    value: datetime
    has_time: bool


class Parsed(NamedTuple):
    """A value, or else why a text that is one stays text. Neither, if it is no such value."""

    value: object = None
    doubt: str | None = None


def proven_order(texts: Sequence[str]) -> DateOrder | None:
    """The order of day and month that a column of numeric dates shows by a day past the twelfth."""
    pairs = [(int(d[1]), int(d[3])) for text in texts if (d := _ALL_DIGITS.search(text)) and len(d[1]) < 3]
    day_first, month_first = (any(pair[n] > 12 >= pair[1 - n] for pair in pairs) for n in (0, 1))
    return None if day_first == month_first else "DMY" if day_first else "MDY"


def parse_dates(texts: Sequence[str], language: str, order: DateOrder | None, zone: str | None) -> list[Parsed]:
    """`order` holds unless the column proves another. `zone` is that of times which do not name theirs clearly."""
    reader = _Reader(language, order)
    readings = {text: reader.by_order(_without_zone(text)) for text in dict.fromkeys(texts)}
    proven = {own for reading in readings.values() if len(reading) == 1 for own in reading} or {order or ""}
    parsed = {}
    for text, reading in readings.items():
        moments = {reading[own] for own in reading.keys() & proven or reading}
        if len(moments) > 1:
            parsed[text] = Parsed(doubt="does not show which is the day and which the month: set the field's `order`")
        else:
            parsed[text] = _iso(text, moments.pop(), zone) if moments else Parsed()
    return [parsed[text] for text in texts]


def _without_zone(text: str) -> str:
    """The library takes any one meaning of an abbreviation, and the end of a span of time for an offset."""
    if span := _TIME_RANGE.search(text):
        return text[: span.start()]
    return text[: named.start("name")].rstrip("( ") + text[named.end() :] if (named := _ZONE.search(text)) else text


def _iso(text: str, moment: Moment, zone: str | None) -> Parsed:
    value = moment.value
    if _TIME_RANGE.search(text):
        return Parsed(doubt="is a span of time: take a part of it with a `pattern`")
    if f"{value.year:04}" not in text:
        years = range(date.today().year - RECENT, date.today().year + SOON + 1)
        if not (year := next((year for year in years if year % 100 == value.year % 100), None)):
            return Parsed(doubt="does not show its century")
        value = value.replace(year=year)
    if not moment.has_time:
        return Parsed(value.date().isoformat())
    own: tzinfo | None = value.tzinfo or (ZoneInfo(zone) if zone else None)
    if (named := _ZONE.search(text)) and named["name"] != value.replace(tzinfo=own).tzname():
        offset = _offset_of(named["name"], value.year)
        if offset is None and not own:
            return Parsed(doubt=f"has the zone {named['name']}, which may mean several: set the field's `zone`")
        own = own if offset is None else timezone(offset)
    return Parsed(value.replace(tzinfo=own).isoformat())


@lru_cache(maxsize=256)
def _offset_of(abbreviation: str, year: int) -> timedelta | None:
    """What it means by the time zone database, if that is nearly one thing."""
    days = (datetime(year, month, 15, tzinfo=zone) for zone in _zones() for month in (1, 7))
    offsets = Counter(offset for _, offset in {(d.tzinfo, d.utcoffset()) for d in days if d.tzname() == abbreviation})
    return next((offset for offset, count in offsets.items() if count >= ONE_MEANING * offsets.total()), None)


@cache
def _zones() -> list[ZoneInfo]:
    return list(map(ZoneInfo, available_timezones()))


class _Reader:
    """Reads the texts of one column."""

    def __init__(self, language: str, order: DateOrder | None) -> None:
        self._language = language
        self._orders = ("DMY", "MDY", "YMD") if language in _YEAR_FIRST or order == "YMD" else ("DMY", "MDY")
        self._undetected = 0

    def by_order(self, text: str) -> dict[str, Moment]:
        """The text's moment by each order of day, month and year that it fits."""
        digits = _ALL_DIGITS.search(text)
        if not digits or len(digits[1]) == 4:
            read = self._read(text, "YMD" if digits else "DMY")
            fits = read and (not digits or read.value.month == int(digits[3]))
            return dict.fromkeys(("DMY", "MDY", "YMD"), read) if read and fits else {}
        written = [int(digits[group]) % 100 for group in (1, 3, 4)]
        readings = {}
        for order in self._orders:
            if read := self._read(text, order):
                parts = {"D": read.value.day, "M": read.value.month, "Y": read.value.year % 100}
                if [parts[letter] for letter in order] == written:  # dateparser tries other orders if this one fails
                    readings[order] = read
        return readings

    def _read(self, text: str, order: str) -> Moment | None:
        if not _HAS_DAY_AND_YEAR.fullmatch(text):
            return None
        if (read := _parser(self._language, order)(text)) or _is_known(self._language):
            return read
        if self._undetected < DETECTIONS and _YEAR.search(text) and any(map(str.isalpha, text)):
            read = _parser(None, order)(text)
            self._undetected += not read
        return read


def _is_known(language: str) -> bool:
    from dateparser.data.languages_info import language_order

    return language in language_order


@cache
def _parser(language: str | None, order: str) -> Callable[[str], Moment | None]:
    """Reads whole dates only: `May 2004` and `2 days ago` name no day by themselves. With no language, it tries all."""
    from dateparser.date import DateDataParser

    parser = DateDataParser(
        languages=None if language is None else [language, "en"] if _is_known(language) else ["en"],
        settings={
            "DATE_ORDER": order,
            "PARSERS": ["absolute-time"],
            "STRICT_PARSING": True,
            "RETURN_TIME_AS_PERIOD": True,
        },
    )

    def read(text: str) -> Moment | None:
        found = parser.get_date_data(text)
        return Moment(found.date_obj, found.period == "time") if found.date_obj else None

    return read
