"""The history of crawls: each wrapper's state, and the figures that later crawls are compared with."""

import json
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace

import sqlalchemy as sa

from vexspider.extract.records import Record
from vexspider.health.history.baseline import RECENT, Baseline, PastCrawl, baseline_of, carried_over, gained_layouts
from vexspider.health.history.database import Database
from vexspider.health.history.figures import Figures
from vexspider.health.history.pruning import prune
from vexspider.health.history.series import Advice, Crawl, Launch, Series, SeriesState, StateChange
from vexspider.health.history.state import State
from vexspider.health.history.tables import crawls, states, versions
from vexspider.health.history.transitions import change_state, read_states
from vexspider.health.history.versions import Version, identify
from vexspider.wrapper.model import Wrapper


class History:
    """Every method raises `HistoryError` if the database fails, and then has changed nothing."""

    def __init__(self, place: str, clock: Callable[[], float] = time.time) -> None:
        self._database = Database(place)
        self._clock = clock

    @property
    def name(self) -> str:
        """Its place, with no password."""
        return self._database.name

    def together(self) -> AbstractContextManager[None]:
        """The calls inside it are one transaction. It raises `HistoryError` in their place, and then none counts."""
        return self._database.together()

    def baseline(self, series: Series, wrapper: Wrapper, *, whole: bool = True, run: str | None = None) -> Baseline:
        """Crawls that were cut short are a baseline only for their like.

        A shared `run` is no part of its own baseline, though another of its workers may have added it.
        """
        query = crawls.select().where(series.rows_of(crawls)).order_by(crawls.c.id)
        query = query.where(crawls.c.run.is_distinct_from(run)) if run else query
        with self._database.reading() as connection:
            if not connection or not (rows := connection.execute(query).all()):
                return Baseline()
            present, known = _identified(connection, series.wrapper, wrapper)
            past: dict[bool, list[PastCrawl]] = {True: [], False: []}
            for row in (row for row in rows if row.baseline):
                past[row.whole].append(carried_over(Figures.model_validate(row.figures), known[row.lineage], present))
        gained = gained_layouts(known[rows[0].lineage], present)
        usual = baseline_of(past[True], gained)
        return usual if whole else replace(baseline_of(past[False], gained), of_whole_crawls=usual)

    def memory(self, name: str, wrapper: Wrapper) -> tuple[list[Figures], list[Record]]:
        """The figures and some records of the latest healthy crawls, whatever their arguments, by present names."""
        query = crawls.select().where(crawls.c.wrapper == name, crawls.c.baseline).order_by(crawls.c.id.desc())
        past = []
        records: dict[str, Record] = {}
        with self._database.reading() as connection:
            if not connection:
                return [], []
            rows = connection.execute(query.limit(RECENT)).all()
            present, known = _identified(connection, name, wrapper)
            for row in rows:
                if names := known[row.lineage].names_in(present):
                    past.append(carried_over(Figures.model_validate(row.figures), known[row.lineage], present))
                    renamed = ({names[f]: v for f, v in record.items() if f in names} for record in row.known or ())
                    records |= {json.dumps(record): record for record in renamed if record}
        # What the source looked like before its latest layout says less about it.
        current = [crawl for crawl in past if crawl.new_layouts == past[0].new_layouts]
        return [crawl.figures for crawl in current], list(records.values())

    def states(self) -> list[SeriesState]:
        """By wrapper, and then the latest first."""
        with self._database.reading() as connection:
            return read_states(connection) if connection else []

    def crawls(self, series: Series) -> list[Crawl]:
        """Oldest first, with their fields named as in the last."""
        query = crawls.select().where(series.rows_of(crawls)).order_by(crawls.c.id)
        with self._database.reading() as connection:
            if not connection or not (rows := connection.execute(query).all()):
                return []
            known, found = _versions(connection, series.wrapper), []
            for row in rows:
                past = carried_over(Figures.model_validate(row.figures), known[row.lineage], known[rows[-1].lineage])
                found.append(Crawl(row.ended, row.status, past.figures, row.whole, row.baseline, row.lineage))
            return found

    def set_state(
        self, series: Series, status: State, reasons: Sequence[str], *, whole: bool = True, final: bool = True
    ) -> StateChange:
        """A crawl's finding that is not `final` leaves a worse state as it is.

        So does a crawl that is not `whole`, if a whole one found that state.
        """
        with self._database.writing() as connection:
            return change_state(connection, series, status, reasons, self._clock(), whole=whole, final=final)

    def annotate(self, series: Series, launch: Launch, advice: Advice | None) -> None:
        """Advice stays until there is other advice for the series' state: not every worker of a run has any."""
        own = states.update().where(series.rows_of(states))
        with self._database.writing() as connection:
            connection.execute(own.values(launch=launch.model_dump()))
            if advice:
                connection.execute(own.where(states.c.status == advice.status).values(advice=advice.model_dump()))

    def add(
        self,
        series: Series,
        wrapper: Wrapper,
        status: State,
        figures: Figures,
        known: Sequence[Record],
        *,
        whole: bool = True,
        run: str | None = None,
    ) -> None:
        """Every worker of a shared `run` adds it, and the first one counts."""
        healthy = status == "ok" and figures.records > 0
        row = {"wrapper": series.wrapper, "series": series.key, "status": status, "whole": whole, "run": run}
        kept = {"baseline": healthy, "figures": figures.model_dump(), "known": list(known) if healthy else None}
        with self._database.writing() as connection:
            if run and connection.scalar(sa.select(crawls.c.id).where(series.rows_of(crawls), crawls.c.run == run)):
                return
            now = self._clock()
            present, every = _identified(connection, series.wrapper, wrapper)
            _keep_versions(connection, series.wrapper, present, every, now)
            connection.execute(crawls.insert().values(**row, **kept, lineage=present.key, ended=now))
            prune(connection, series, every | {present.key: present}, now)

    def accept(self, series: Series) -> bool:
        """Take the series' state as normal. False if no crawl can stand for it: the state is then only forgotten."""
        own = series.rows_of(crawls)
        with self._database.writing() as connection:
            state = connection.execute(states.select().where(series.rows_of(states))).first()
            found_it = crawls.select().where(
                own, crawls.c.status == "degraded", crawls.c.whole == bool(state and state.whole)
            )
            latest = connection.execute(found_it.order_by(crawls.c.id.desc()).limit(1)).first()
            went_empty = latest and latest.figures["pages"].keys() == {"empty"}
            if state and (state.status == "empty" or (state.status == "degraded" and went_empty)):
                connection.execute(crawls.update().where(own).values(baseline=False))
                well = _accepted("empty", self._clock())
                connection.execute(states.update().where(series.rows_of(states)).values(well))
                return True
            has_figures = latest and (latest.figures["records"] or latest.figures.get("listed"))
            if not state or state.status != "degraded" or not latest or not has_figures:
                connection.execute(states.delete().where(series.rows_of(states)))
                return False
            outdated = own if latest.whole else own & ~crawls.c.whole
            connection.execute(crawls.update().where(outdated).values(baseline=crawls.c.id == latest.id))
            connection.execute(states.update().where(series.rows_of(states)).values(_accepted("ok", self._clock())))
        return True

    def forget(self, name: str) -> None:
        """Delete a wrapper's states. Its crawls are pruned in their time, so a wrapper that returns has a baseline."""
        with self._database.writing() as connection:
            connection.execute(states.delete().where(states.c.wrapper == name))


def _accepted(status: State, now: float) -> dict[str, object]:
    return {"status": status, "reasons": [], "since": now, "onsets": {status: now}, "turned": None, "advice": None}


def _versions(connection: sa.Connection, name: str) -> dict[str, Version]:
    """By key, the newest first."""
    query = sa.select(versions.c.outline).where(versions.c.wrapper == name).order_by(versions.c.used.desc())
    return {version.key: version for version in map(Version.model_validate, connection.scalars(query))}


def _identified(connection: sa.Connection, name: str, wrapper: Wrapper) -> tuple[Version, dict[str, Version]]:
    present, stored = identify(wrapper, list(_versions(connection, name).values()))
    return present, {version.key: version for version in stored}


def _keep_versions(
    connection: sa.Connection, name: str, present: Version, known: dict[str, Version], now: float
) -> None:
    own = versions.c.wrapper == name
    for key, stored in _versions(connection, name).items():
        if known[key] != stored:
            completed = versions.update().values(outline=known[key].model_dump())
            connection.execute(completed.where(own, versions.c.lineage == key))
    connection.execute(versions.delete().where(own, versions.c.lineage == present.key))
    row = {"wrapper": name, "lineage": present.key, "used": now, "outline": present.model_dump()}
    connection.execute(versions.insert().values(row))
