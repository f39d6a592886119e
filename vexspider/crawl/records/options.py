"""The settings for changes, the database and rejected records, checked before the crawl starts."""

import math
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from scrapy.settings import BaseSettings

from vexspider.errors import VexspiderError
from vexspider.health.history.home import state_folder

DATABASE = "VEXSPIDER_DATABASE"
REFRESH_DAYS = 7


def database_of(settings: BaseSettings) -> str | None:
    return _place(settings, DATABASE)


@dataclass(frozen=True, repr=False)
class RecordOptions:
    database: str | None
    changes: str
    """Where records and pages are remembered for the next crawl."""
    refresh: float
    """Seconds after which a page is fetched again, though nothing says that it has changed."""
    rejects: Path | None

    @classmethod
    def of(cls, settings: BaseSettings) -> Self:
        try:
            days = settings.getfloat("VEXSPIDER_REFRESH_DAYS", REFRESH_DAYS)
        except (TypeError, ValueError):
            days = math.nan
        if not 0 <= days < 10**6:
            given = settings["VEXSPIDER_REFRESH_DAYS"]
            raise VexspiderError(f"VEXSPIDER_REFRESH_DAYS is {given!r}, and must be a number of days, 0 or more")
        state = state_folder(settings.get("VEXSPIDER_STATE")).absolute()
        rejects = settings.get("VEXSPIDER_REJECTS")
        return cls(
            database=database_of(settings),
            changes=_place(settings, "VEXSPIDER_CHANGES") or str(state / "changes.sqlite"),
            refresh=days * 86400,
            rejects=Path(rejects) if rejects else None,
        )


def _place(settings: BaseSettings, name: str) -> str | None:
    return str(settings.get(name, os.environ.get(name)) or "").strip() or None
