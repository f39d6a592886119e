"""Times and counts, as the log, the `health` command and the report all write them."""

from datetime import UTC, datetime

_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60))


def moment(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M} UTC"


def ago(seconds: float) -> str:
    """In the largest unit of which there are two."""
    return next((f"{int(seconds // size)} {unit}s ago" for unit, size in _UNITS if seconds >= 2 * size), "just now")


def amount(number: float, noun: str) -> str:
    return f"{round(number):,} {noun}{'' if round(number) == 1 else 's'}"
