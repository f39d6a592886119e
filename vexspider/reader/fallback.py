"""Which mode's reading of a page counts: laid out with its scripts off, or live. Every entry decides it here."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from typing import Literal, NamedTuple, TypeVar

from vexspider.errors import PageError
from vexspider.reader.reading import Reading

T = TypeVar("T")
Mode = Literal["layout", "live"]


class ModeFinding(NamedTuple):
    """What one mode made of a page."""

    found: bool
    """True if it showed what the caller is after, such as records."""
    needs_live: bool = False
    error: str | None = None
    """Why the page could not be loaded in this mode."""


def finding_of(reading: Reading) -> ModeFinding:
    return ModeFinding(bool(reading.records), reading.needs_live)


def decide(first: Mode, findings: Mapping[Mode, ModeFinding]) -> Mode:
    """The mode that counts. If it has no finding yet, the caller reads the page in it and asks again."""
    laid_out, live = findings.get("layout"), findings.get("live")
    if first == "live" or not laid_out or not laid_out.needs_live:
        return first
    if live and laid_out.found and not live.found:  # a script can fail, or wipe the page out
        return "layout"
    return "live"


def with_live_error(reading: Reading, findings: Mapping[Mode, ModeFinding]) -> Reading:
    """The reading, with one more reason if the page's scripts could not be run."""
    if not (live := findings.get("live")) or not live.error or not reading.needs_live:
        return reading
    return replace(reading, verdict=replace(reading.verdict, reasons=(*reading.verdict.reasons, live.error)))


async def in_best_mode(
    first: Mode, attempt: Callable[[Mode], Awaitable[tuple[T, ModeFinding]]]
) -> tuple[T, Mapping[Mode, ModeFinding]]:
    """Drives `decide` for a caller that can wait: what `attempt` gave in the mode that counts, and all findings."""
    results: dict[Mode, T] = {}
    findings: dict[Mode, ModeFinding] = {}
    while (mode := decide(first, findings)) not in findings:
        try:
            results[mode], findings[mode] = await attempt(mode)
        except PageError as error:
            findings[mode] = ModeFinding(False, error=str(error))
            if decide(first, findings) == mode:
                raise
    return results[mode], findings


async def best_reading_of(first: Mode, read_in: Callable[[Mode], Awaitable[Reading]]) -> tuple[Reading, Mode]:
    """As `in_best_mode`, for a caller that is after a wrapper's records: the reading that counts, and its mode."""

    async def attempt(mode: Mode) -> tuple[Reading, ModeFinding]:
        reading = await read_in(mode)
        return reading, finding_of(reading)

    reading, findings = await in_best_mode(first, attempt)
    return with_live_error(reading, findings), decide(first, findings)
