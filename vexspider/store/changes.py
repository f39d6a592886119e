"""What has changed in a source since its last crawl.

A crawl only notes what it sees. The changes are worked out at its end, when it is known which fields can be trusted,
and are remembered by `commit`, once they are in the feed.
"""

import json
import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from vexspider.extract.records import Record
from vexspider.navigate.sessions import without_ids
from vexspider.store.change_tables import crawls, records, sightings
from vexspider.store.database import Database
from vexspider.store.identity import Sighting

CHUNK = 2000  # rows that are held at once
CRAWLS_KEPT = 90 * 86400  # seconds for which a run that comes back is known to be out of date


class Change(NamedTuple):
    kind: Literal["new", "changed", "gone"]
    id: str
    record: Record
    fields: list[str]
    """Those that have changed."""


class Trust(NamedTuple):
    """How far a finished crawl of a source can be believed."""

    lost: Collection[str] = ()
    """The fields that are lost or in doubt, in all its records."""
    has_keys: bool = True
    """If not, a record that seems new may be a known one."""
    is_complete: bool = False
    """It was healthy and saw every record, so that those it did not see are gone."""


class Census(NamedTuple):
    seen: int
    unseen: int
    """The known records that a crawl would call gone."""


class ChangeLog:
    """One crawl of a series: a source with the same arguments."""

    def __init__(self, database: Database, series: str, token: str, fields: Sequence[str]) -> None:
        """Begins the crawl, or joins the one that has this `token`. Any earlier one that still runs is void."""
        self.series = series
        self._database = database
        self._fields = fields
        self._noted: list[dict[str, Any]] = []
        own = crawls.c.series == series
        with database.writing(alone=True) as connection:
            query = crawls.select().where(own, crawls.c.token == token)
            if not connection.execute(query).first():
                earlier = sa.select(crawls.c.number).where(own)
                connection.execute(sightings.delete().where(sightings.c.crawl.in_(earlier)))
                connection.execute(crawls.delete().where(own, crawls.c.began < time.time() - CRAWLS_KEPT))
                connection.execute(crawls.insert().values(series=series, token=token, began=time.time(), claimed=False))
            crawl = connection.execute(query).one()
            before = sa.select(crawls.c.walked).where(own, crawls.c.number < crawl.number)
            self.walked: float | None = connection.scalar(before.order_by(crawls.c.number.desc()).limit(1))
        self.number: int = crawl.number
        self.began: float = crawl.began
        self._own = sightings.c.crawl == self.number

    def note(self, seen: Iterable[Sighting]) -> None:
        for each in seen:
            record = None if each.record is None else json.dumps(each.record)
            lists = {"doubted": _packed(each.doubted), "sessions": _packed(each.sessions)}
            self._noted.append({"crawl": self.number, "id": each.id, "record": record, **lists})
        if len(self._noted) >= CHUNK:
            self.flush()

    def flush(self) -> None:
        if self._noted:
            with self._database.writing() as connection:
                # In one order, so that no two workers wait for each other.
                rows = self._noted if self._database.is_sqlite else sorted(self._noted, key=lambda row: row["id"])
                connection.execute(self._database.insert(sightings).on_conflict_do_nothing(), rows)
            self._noted = []

    def census(self) -> Census:
        """Empty once another worker has claimed the changes: it may have committed them too."""
        self.flush()
        count = sa.select(sa.func.count())
        with self._database.reading() as connection:
            found = Census(*(connection.scalar(count.where(own)) or 0 for own in (self._own, self._unseen())))
            is_claimed = connection.scalar(sa.select(crawls.c.claimed).where(crawls.c.number == self.number))
        return Census(0, 0) if is_claimed else found

    def claim(self) -> bool:
        """True for one worker of a run, which is then the one to emit its changes."""
        self.flush()
        with self._database.writing() as connection:
            unclaimed = crawls.update().where(crawls.c.number == self.number, ~crawls.c.claimed)
            return bool(connection.execute(unclaimed.values(claimed=True)).rowcount)

    def changes(self, trust: Trust) -> Iterator[Change]:
        """Those that are new or changed, in the order in which they were seen, and then those that are gone."""
        known = records.c.series == self.series, records.c.id == sightings.c.id
        query = sa.select(sightings, records.c.record.label("old"), records.c.sessions.label("old_sessions"))
        query = query.outerjoin(records, sa.and_(*known)).where(self._own, sightings.c.record.is_not(None))
        for rows in self._chunks(
            query.where(sightings.c.record.is_distinct_from(records.c.record)), sightings.c.number
        ):
            found = [(row, *self._judged(row, trust)) for row in rows]
            self._correct([{"own": row.number, "kept": kept} for row, _, kept in found if kept != row.record])
            yield from (change for _, change, _ in found if change)
        if trust.is_complete:
            for rows in self._chunks(records.select().where(self._unseen()), records.c.id):
                yield from (Change("gone", row.id, json.loads(row.record), []) for row in rows)

    def commit(self, trust: Trust, walked: float | None) -> None:
        """From now on, the next crawl is compared with this one. Call it after all of `changes`."""
        seen = sa.select(sa.literal(self.series), sightings.c.id, sightings.c.record, sightings.c.sessions)
        seen = seen.where(self._own, sightings.c.record.is_not(None)).order_by(sightings.c.id)
        upsert = self._database.insert(records).from_select(list(records.c), seen)
        upsert = upsert.on_conflict_do_update(
            index_elements=[records.c.series, records.c.id],
            set_={"record": upsert.excluded.record, "sessions": upsert.excluded.sessions},
            where=records.c.record != upsert.excluded.record,
        )
        with self._database.writing(alone=True) as connection:
            self._check_latest(connection)
            if trust.is_complete:
                connection.execute(records.delete().where(self._unseen()))
            connection.execute(upsert)
            connection.execute(sightings.delete().where(self._own))
            connection.execute(crawls.update().where(crawls.c.number == self.number).values(walked=walked))

    def _judged(self, row: sa.Row[Any], trust: Trust) -> tuple[Change | None, str | None]:
        """The change, if there is one, and the record to remember."""
        record = json.loads(row.record)
        if row.old is None:
            return (Change("new", row.id, record, []), row.record) if trust.has_keys else (None, None)
        old, sessions = json.loads(row.old), {*_unpacked(row.sessions), *_unpacked(row.old_sessions)}
        doubted = {*_unpacked(row.doubted), *trust.lost}
        record |= {name: old.get(name) for name in self._fields if name in doubted}
        differing = (name for name in self._fields if record[name] != old.get(name))
        changed = [n for n in differing if without_ids(record[n], sessions) != without_ids(old.get(n), sessions)]
        return Change("changed", row.id, record, changed) if changed else None, json.dumps(record)

    def _correct(self, kept: list[dict[str, Any]]) -> None:
        if kept:
            update = sightings.update().where(self._own, sightings.c.number == sa.bindparam("own"))
            with self._database.writing() as connection:
                connection.execute(update.values(record=sa.bindparam("kept")), kept)

    def _unseen(self) -> sa.ColumnElement[bool]:
        return (records.c.series == self.series) & ~sa.exists().where(self._own, sightings.c.id == records.c.id)

    def _chunks(self, query: sa.Select[Any], order: sa.Column[Any]) -> Iterator[Sequence[sa.Row[Any]]]:
        rest = query
        while True:
            with self._database.reading() as connection:
                rows = connection.execute(rest.order_by(order).limit(CHUNK)).all()
                self._check_latest(connection)  # after the rows, which a later crawl may just have deleted
            if not rows:
                return
            yield rows
            rest = query.where(order > getattr(rows[-1], order.name))

    def _check_latest(self, connection: sa.Connection) -> None:
        if (
            connection.scalar(sa.select(sa.func.max(crawls.c.number)).where(crawls.c.series == self.series))
            != self.number
        ):
            raise self._database.error("a later crawl with the same arguments has begun, and gives the changes instead")


def _packed(texts: Collection[str]) -> str:
    return "\n".join(sorted(texts)) if texts else ""


def _unpacked(text: str) -> list[str]:
    return text.split("\n") if text else []
