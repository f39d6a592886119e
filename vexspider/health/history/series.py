"""What the history holds of a series of crawls, as plain values."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import sqlalchemy as sa
from pydantic import BaseModel

from vexspider.health.history.figures import Figures
from vexspider.health.history.state import Onsets, State


@dataclass(frozen=True)
class Series:
    """The crawls of one wrapper with the same arguments."""

    wrapper: str
    arguments: Mapping[str, str]

    @property
    def key(self) -> str:
        return hashlib.sha256(json.dumps(dict(self.arguments), sort_keys=True).encode()).hexdigest()[:32]

    def __str__(self) -> str:
        return " ".join([self.wrapper, *(f"{name}={value}" for name, value in self.arguments.items())])

    def rows_of(self, table: sa.Table) -> sa.ColumnElement[bool]:
        return (table.c.wrapper == self.wrapper) & (table.c.series == self.key)


class Launch(BaseModel):
    """How a crawl was started, beyond its arguments."""

    folder: str
    """The absolute path of its wrappers."""
    wrappers: str | None = None
    """Its `wrapper` argument, which for a wrapper of detail pages names that of their list."""


Remedy = Literal["repair", "label", "verify"]
"""The command to run on a page."""


class Advice(BaseModel):
    """What a crawl that ended in `status` found that a person can do about it."""

    status: State
    remedy: Remedy
    url: str
    needs_a_pick: bool = False
    """The repair is unsure, and has readings to pick from."""


@dataclass(frozen=True)
class SeriesState:
    series: Series
    status: State
    reasons: Sequence[str]
    since: float
    onsets: Onsets
    checked: float
    crawls: int
    """How many are kept."""
    interval: float
    """The mean time from one to the next, or 0."""
    launch: Launch | None
    advice: Advice | None


@dataclass(frozen=True)
class StateChange:
    before: SeriesState | None
    since: float | None
    """When the new state began, if that was before this crawl."""
    news: bool
    """Nobody has been told yet. Of several crawls that find the same, it is true for one."""


@dataclass(frozen=True)
class Crawl:
    ended: float
    status: State
    figures: Figures
    whole: bool
    in_baseline: bool
    version: str
    """The key of the wrapper's version."""
