"""What a worker is told about its run."""

import math
from dataclasses import dataclass
from typing import Self

from scrapy import Spider
from scrapy.settings import BaseSettings

from vexspider.errors import VexspiderError

LEASE = 60
KEPT = 7 * 86400


@dataclass(frozen=True)
class RunOptions:
    run: str
    lease: float
    """Seconds of silence after which a worker counts as dead."""
    kept: float
    """Seconds that Redis keeps a run after its last worker."""

    @classmethod
    def of(cls, spider: Spider) -> Self:
        if not (run := run_of(spider)):
            raise VexspiderError("REDIS_URL shares a crawl, which needs a name: give every worker the same -a run=ID")
        lease = _seconds(spider.settings, "VEXSPIDER_LEASE", LEASE, least=1)
        return cls(run, lease, _seconds(spider.settings, "VEXSPIDER_RUN_KEPT", max(KEPT, 2 * lease), least=2 * lease))


def run_of(spider: Spider) -> str:
    """A spider may also have a method of that name."""
    run = getattr(spider, "run", None)
    return str(run).strip() if isinstance(run, str | int) else ""


def _seconds(settings: BaseSettings, name: str, default: float, least: float) -> float:
    try:
        seconds = settings.getfloat(name, default)
    except (TypeError, ValueError):
        seconds = math.nan
    if not least <= seconds < 10**9:
        raise VexspiderError(f"{name} is {settings[name]!r}, and must be a number of seconds, {least:g} or more")
    return seconds
