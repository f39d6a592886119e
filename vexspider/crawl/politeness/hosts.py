"""When a host may be asked next. There is no I/O here: the caller gives the time, in seconds of a steady clock."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from vexspider.browser.access import origin_of
from vexspider.limits import setting_of

CRAWL_DELAY = "_vexspider_crawl_delay"
"""The meta key for the delay of a request's host, which the clicks and scrolls in a live page keep too."""

PAUSES = 6  # in a row, after which a host is given up; they double from one second, so they outlast a minute's quota


def host_of(url: str) -> str:
    """Its name, with the port if that is not the usual one. Empty for a file."""
    return origin_of(url).partition("://")[2] if url.startswith(("http://", "https://")) else ""


def pause_asked(status: int, retry_after: str, date: str) -> float | None:
    """The seconds that an answer with these headers asks for. None if it is no request to slow down."""
    if status not in (429, 503):
        return None
    try:
        seconds = float(retry_after)
    except ValueError:
        until, now = _moment(retry_after), _moment(date) or datetime.now(UTC)  # the server's clock may be wrong
        seconds = max((until - now).total_seconds(), 0) if until else math.nan
    if seconds >= 0:
        return seconds
    return 0 if status == 429 else None


def _moment(text: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


@dataclass
class Host:
    name: str
    most_wait: int
    delay: float = 0
    """The least time between two requests, from robots.txt."""
    last_request: float = -math.inf
    paused_until: float = -math.inf
    _pauses: int = 0
    """How many it has asked for since it last answered otherwise."""
    _waited: float = 0
    """How long they were together."""

    def wait(self, now: float) -> float:
        """Seconds until the next request may be sent."""
        return max(self.paused_until - now, self.last_request + self.delay - now, 0)

    def pause(self, seconds: float, now: float) -> bool:
        """False if a pause was in force: the requests that were in flight when it began are refused too."""
        is_new = now >= self.paused_until
        if is_new:
            seconds = max(seconds, 2 ** min(self._pauses, PAUSES))
            self._pauses += 1
            self._waited += seconds
        elif now + seconds > self.paused_until + 1:  # less is the rounding of the same moment
            self._waited += now + seconds - self.paused_until
        self.paused_until = max(self.paused_until, now + seconds)
        return is_new

    def answered(self, now: float) -> None:
        """It has given something other than a request to slow down."""
        if not self.refusal(now):
            self._pauses, self._waited = 0, 0

    def refusal(self, now: float) -> str | None:
        """Why its requests fail at present, and do not wait."""
        limit = f"more than {self.most_wait:,} seconds ({setting_of('wait_seconds')})"
        if self.delay > self.most_wait:
            return f"the robots.txt of {self.name} asks for a Crawl-delay of {limit}"
        if now >= self.paused_until:
            return None
        if self._waited > self.most_wait:
            return f"{self.name} throttles the crawl, and asks it to wait {limit}"
        if self._pauses > PAUSES:
            return f"{self.name} still throttles the crawl after {PAUSES} pauses"
        return None
