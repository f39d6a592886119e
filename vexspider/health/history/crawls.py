"""The history of crawls: each wrapper's state, and the figures that later crawls are compared with."""

import hashlib
import json
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from vexspider.health.history.course import SEVERITY, State
from vexspider.health.history.database import Database, crawls, states
from vexspider.health.history.drift import EARLIEST, RECENT, Baseline
from vexspider.health.history.figures import Figures, Record

KEPT = 120  # crawls of one series, besides those that its baseline needs
KNOWN_CRAWLS = 3  # healthy crawls of one series whose sample of records is kept
FORGOTTEN = 180 * 86400  # seconds without a crawl, after which a series is deleted
SAME_NEWS = 12 * 3600  # seconds in which the same turn under other arguments is not news again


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


@dataclass(frozen=True)
class Standing:
    series: Series
    status: State
    reasons: Sequence[str]
    since: float
    checked: float


@dataclass(frozen=True)
class Turn:
    before: Standing | None
    news: bool
    """Nobody has been told yet. Of several crawls that find the same, it is true for one."""


@dataclass(frozen=True)
class Crawl:
    ended: float
    status: State
    figures: Figures


class History:
    """Every method raises `HistoryError` if the database fails, and then has changed nothing."""

    def __init__(self, place: str, clock: Callable[[], float] = time.time) -> None:
        self._database = Database(place)
        self._clock = clock

    def baseline(self, series: Series, lineage: str, run: str | None = None) -> Baseline:
        """A shared `run` is no part of its own baseline, though another of its workers may have added it."""
        query = sa.select(crawls.c.figures).where(series.rows_of(crawls), _healthy(lineage)).order_by(crawls.c.id)
        query = query.where(crawls.c.run.is_distinct_from(run)) if run else query
        with self._database.reading() as connection:
            past = list(map(Figures.model_validate, connection.scalars(query))) if connection else []
        return Baseline(past[-RECENT:], past[:EARLIEST])

    def memory(self, wrapper: str, lineage: str) -> tuple[list[Figures], list[Record]]:
        """The figures and some records of the wrapper's latest healthy crawls, whatever their arguments."""
        query = sa.select(crawls.c.figures, crawls.c.known).where(crawls.c.wrapper == wrapper, _healthy(lineage))
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(crawls.c.id.desc()).limit(RECENT)).all() if connection else []
            known = {json.dumps(record): record for row in rows for record in row.known or ()}
            return [Figures.model_validate(row.figures) for row in rows], list(known.values())

    def standings(self) -> list[Standing]:
        """By wrapper, and then the latest first."""
        with self._database.reading() as connection:
            query = states.select().order_by(states.c.wrapper, states.c.checked.desc())
            return list(map(_standing, connection.execute(query).mappings())) if connection else []

    def crawls(self, series: Series) -> list[Crawl]:
        """Oldest first."""
        query = crawls.select().where(series.rows_of(crawls)).order_by(crawls.c.id)
        with self._database.reading() as connection:
            rows = connection.execute(query) if connection else ()
            return [Crawl(row.ended, row.status, Figures.model_validate(row.figures)) for row in rows]

    def turn(self, series: Series, status: State, reasons: Sequence[str], *, at_least: bool = False) -> Turn:
        """Set the state. Arguments that are new start from the state of the wrapper's latest crawl.

        `at_least` leaves a worse state as it is, for a worker that has seen only a part of its crawl.
        """
        with self._database.writing() as connection:
            now = self._clock()
            siblings = states.select().where(states.c.wrapper == series.wrapper).limit(1)
            own = connection.execute(states.select().where(series.rows_of(states))).mappings().first()
            row = own or connection.execute(siblings.order_by(states.c.checked.desc())).mappings().first()
            before = _standing(row) if row else None
            if at_least and own and SEVERITY[own["status"]] > SEVERITY[status]:
                return Turn(before, news=False)
            changed = SEVERITY[status] != SEVERITY[before.status if before else "ok"]
            told = connection.execute(
                siblings.where(states.c.turned > now - SAME_NEWS).order_by(states.c.turned.desc())
            ).first()
            values = {
                "status": status,
                "reasons": list(reasons),
                "since": before.since if before and before.status == status else now,
                "checked": now,
            } | ({"turned": now} if changed else {})
            if own:
                connection.execute(states.update().where(series.rows_of(states)).values(values))
            else:
                names = {"wrapper": series.wrapper, "series": series.key, "arguments": dict(series.arguments)}
                connection.execute(states.insert().values(names | values))
        return Turn(before, changed and not (told and SEVERITY[told.status] == SEVERITY[status]))

    def add(
        self,
        series: Series,
        lineage: str,
        status: State,
        figures: Figures,
        known: Sequence[Record],
        run: str | None = None,
    ) -> None:
        """Every worker of a shared `run` adds it, and the first one counts."""
        healthy = status == "ok" and figures.records > 0
        row = {"wrapper": series.wrapper, "series": series.key, "lineage": lineage, "status": status, "run": run}
        with self._database.writing() as connection:
            if run and connection.scalar(sa.select(crawls.c.id).where(series.rows_of(crawls), crawls.c.run == run)):
                return
            kept = {"baseline": healthy, "figures": figures.model_dump(), "known": list(known) if healthy else None}
            connection.execute(crawls.insert().values(**row, **kept, ended=self._clock()))
            self._prune(connection, series, lineage)

    def accept(self, series: Series) -> bool:
        """Make the latest crawl the only baseline. False if it cannot be one: its state is then only forgotten."""
        with self._database.writing() as connection:
            query = crawls.select().where(series.rows_of(crawls)).order_by(crawls.c.id.desc())
            latest = connection.execute(query.limit(1)).first()
            if not latest or latest.status != "degraded" or not latest.figures["records"]:
                connection.execute(states.delete().where(series.rows_of(states)))
                return False
            connection.execute(crawls.update().where(series.rows_of(crawls)).values(baseline=crawls.c.id == latest.id))
            well = states.update().values(status="ok", reasons=[], since=self._clock(), turned=None)
            connection.execute(well.where(series.rows_of(states)))
        return True

    def _prune(self, connection: sa.Connection, series: Series, lineage: str) -> None:
        ids = sa.select(crawls.c.id).where(series.rows_of(crawls)).order_by(crawls.c.id)
        healthy = connection.scalars(ids.where(_healthy(lineage))).all()
        needed = [*connection.scalars(ids).all()[-KEPT:], *healthy[:EARLIEST], *healthy[-RECENT:]]
        connection.execute(crawls.delete().where(series.rows_of(crawls), crawls.c.id.not_in(needed)))
        sampled = crawls.update().where(series.rows_of(crawls), crawls.c.known.is_not(None))
        connection.execute(sampled.where(crawls.c.id.not_in(healthy[-KNOWN_CRAWLS:])).values(known=None))

        long_ago = self._clock() - FORGOTTEN
        connection.execute(states.delete().where(states.c.checked < long_ago))
        alive = sa.exists().where(states.c.wrapper == crawls.c.wrapper, states.c.series == crawls.c.series)
        connection.execute(crawls.delete().where(crawls.c.ended < long_ago, ~alive))


def _healthy(lineage: str) -> sa.ColumnElement[bool]:
    return crawls.c.baseline & (crawls.c.lineage == lineage)


def _standing(row: sa.RowMapping) -> Standing:
    series = Series(row["wrapper"], row["arguments"])
    return Standing(series, row["status"], row["reasons"], row["since"], row["checked"])
