"""What a worker is told about its run, and what all workers of a run must have in common."""

import math
from dataclasses import dataclass
from typing import Self

from scrapy import Spider
from scrapy.settings import BaseSettings

from vexspider.crawl.ledger import arguments_of
from vexspider.errors import VexspiderError
from vexspider.health.drift import lineage
from vexspider.navigate.batches import digest
from vexspider.wrapper.model import Wrapper

LEASE = 60
KEPT = 7 * 86400


@dataclass(frozen=True)
class Plan:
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


def spider_terms(spider: Spider) -> tuple[list[str], dict[str, str]]:
    """The wrappers that it is known to use, and digests of the rest by what a message calls them."""
    terms: dict[str, object] = {"the spider": spider.name, "the arguments": sorted(arguments_of(spider).items())}
    wrappers, own = spider.vexspider_terms() if hasattr(spider, "vexspider_terms") else ([], {})
    terms |= own
    return wrappers, {name: digest(value) for name, value in terms.items()}


def wrapper_terms(name: str, wrapper: Wrapper) -> dict[str, str]:
    """A repair changes none of this, so a run can be resumed after one."""
    way = wrapper.navigation
    meaning = lineage(wrapper), list(wrapper.fields), list(way.keys), list(way.details.items()), way.is_paged
    return {f"wrapper {name}": digest(meaning)}


def _seconds(settings: BaseSettings, name: str, default: float, least: float) -> float:
    try:
        seconds = settings.getfloat(name, default)
    except (TypeError, ValueError):
        seconds = math.nan
    if not least <= seconds < 10**9:
        raise VexspiderError(f"{name} is {settings[name]!r}, and must be a number of seconds, {least:g} or more")
    return seconds
