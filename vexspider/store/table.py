"""Keeping a table up to date with what a crawl sees.

A new record is inserted at once. The new values of a known one wait in `pending` until the crawl ends, when it is known
which fields can be trusted.

A batch reaches the database as one JSON parameter of one statement. So no value is ever SQL, and the thread that writes
needs the interpreter only for a moment. A row in it is a list: `_id`, the fields in doubt, `_url`, and the cells.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

import orjson
import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB

from vexspider.store.changes import Census, Trust
from vexspider.store.columns import Column, ColumnType
from vexspider.store.database import Database
from vexspider.store.identity import Sighting
from vexspider.store.table_layout import TYPES, crawls, lay_out, pending
from vexspider.store.values import Misfit

CHUNK = 2000  # pending rows that are held at once
_ID, _DOUBTED, _URL, _CELLS = range(4)
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")

Row = list[Any]


class TableCrawl(NamedTuple):
    """One crawl of one source."""

    wrapper: str
    series: str
    began: datetime
    """No other crawl into the table has the same."""


class Settled(NamedTuple):
    changed: int
    gone: int


class RecordTable:
    def __init__(self, database: Database, name: str, columns: Sequence[Column]) -> None:
        """Makes the table, or adds the columns that it lacks."""
        self.name = name
        self._database = database
        self._columns = columns
        self._table = lay_out(database, name, columns)
        self._fields = [column.field for column in columns]
        self._converted = [(place, column) for place, column in enumerate(columns, _CELLS) if column.cell]
        rows = sa.bindparam("rows", type_=sa.Text)
        each = sa.func.json_each(rows) if database.is_sqlite else sa.func.jsonb_array_elements(sa.cast(rows, JSONB))
        self._rows = each.table_valued(sa.column("value", JSONB), name="vexspider_rows")

    def begin(self, wrapper: str, series: str, token: str) -> TableCrawl:
        """Begins a crawl of the wrapper's series, or joins the one that has this `token`."""
        own = crawls.c.name == self.name
        query = sa.select(crawls.c.began).where(own, crawls.c.series == series, crawls.c.token == token)
        with self._database.writing(alone=True) as connection:
            if not (began := connection.scalar(query)):
                began, latest = datetime.now(UTC), connection.scalar(sa.select(sa.func.max(crawls.c.began)).where(own))
                began = max(began, _in_utc(latest) + timedelta(microseconds=1)) if latest else began
                connection.execute(crawls.insert().values(name=self.name, began=began, series=series, token=token))
        return TableCrawl(wrapper, series, _in_utc(began))

    def row(self, seen: Sighting, unfit: Callable[[Sighting, str, str], None]) -> Row:
        """`unfit` is told of each field whose value its column cannot hold, and why. That cell is empty."""
        if (record := seen.record) is None:
            return [seen.id]
        row = [seen.id, list(seen.doubted), record["_url"], *map(record.get, self._fields)]
        for place, column in self._converted:
            if (value := row[place]) is not None:
                try:
                    row[place] = column.cell(value)  # type: ignore[misc]
                except Misfit as misfit:
                    row[place] = None
                    unfit(seen, column.field, str(misfit))
        return row

    def write(self, crawl: TableCrawl, rows: Mapping[str, Row]) -> None:
        """`rows` are by `_id`. To write them again changes nothing."""
        table, ordered = self._table, [rows[key] for key in sorted(rows)]  # so that no two workers wait for each other
        whole = {"rows": _payload([row for row in ordered if len(row) > 1])}
        began = sa.literal(crawl.began, TYPES["datetime"])
        differs = [table.c[name].is_distinct_from(cell) for name, cell in self._cells().items()]
        changed = sa.select(sa.literal(self.name), began, table.c._id, sa.cast(self._rows.c.value, sa.Text))
        changed = changed.select_from(self._rows).join(table, table.c._id == self._cell(_ID, "text"))
        hold = self._database.insert(pending).from_select(list(pending.c), changed.where(sa.or_(*differs)))
        hold = hold.on_conflict_do_update(index_elements=list(pending.primary_key), set_={"cells": hold.excluded.cells})
        with self._database.writing() as connection:
            connection.execute(hold, whole)
            connection.execute(self._upsert(crawl), whole)
            if bare := [row for row in ordered if len(row) == 1]:
                named = table.c._id.in_(sa.select(self._cell(_ID, "text")))
                seen = table.update().where(named, table.c._last_seen <= began, table.c._gone.is_(None))
                connection.execute(seen.values(_last_seen=began), {"rows": _payload(bare)})

    def census(self, crawl: TableCrawl) -> Census:
        count = sa.func.count()
        query = sa.select(count.filter(self._table.c._last_seen == crawl.began), count.filter(self._unseen(crawl)))
        with self._database.reading() as connection:
            return Census(*connection.execute(query.select_from(self._table)).one())

    def settle(self, crawl: TableCrawl, trust: Trust) -> Settled:
        """Give known records their new values, and mark those that are gone. Only its first call does anything."""
        table, changed, gone = self._table, 0, 0
        earlier = self._earlier(crawl)
        own = pending.c.name == self.name, pending.c.began == crawl.began
        with self._database.writing(alone=True) as connection:
            waiting, last = sa.select(pending.c.id, pending.c.cells).where(*own).order_by(pending.c.id), ""
            while rows := connection.execute(waiting.where(pending.c.id > last).limit(CHUNK)).all():
                changed += self._apply(connection, crawl, [orjson.loads(row.cells) for row in rows], trust.lost)
                last = rows[-1].id
            connection.execute(pending.delete().where(*own))
            connection.execute(pending.delete().where(pending.c.name == self.name, pending.c.began.in_(earlier)))
            if trust.is_complete and connection.scalar(earlier.limit(1)):
                gone = connection.execute(table.update().where(self._unseen(crawl)).values(_gone=crawl.began)).rowcount
                connection.execute(crawls.delete().where(crawls.c.name == self.name, crawls.c.began.in_(earlier)))
        return Settled(changed, gone)

    def _earlier(self, crawl: TableCrawl) -> sa.Select[Any]:
        """When the crawls of its series before it began."""
        own = crawls.alias("earlier").c
        return sa.select(own.began).where(own.name == self.name, own.series == crawl.series, own.began < crawl.began)

    def _unseen(self, crawl: TableCrawl) -> sa.ColumnElement[bool]:
        return self._table.c._gone.is_(None) & self._table.c._last_seen.in_(self._earlier(crawl))

    def _apply(self, connection: sa.Connection, crawl: TableCrawl, rows: Iterable[Row], lost: Collection[str]) -> int:
        by_doubts: dict[frozenset[str], list[Row]] = defaultdict(list)
        for row in rows:
            by_doubts[frozenset([*row[_DOUBTED], *lost])].append(row)
        table, cells, changed = self._table, self._cells(), 0
        for doubted, own in by_doubts.items():
            if trusted := {c.name: cells[c.name] for c in self._columns if c.field not in doubted}:
                differs = sa.or_(*(table.c[name].is_distinct_from(cell) for name, cell in trusted.items()))
                update = table.update().where(table.c._id == self._cell(_ID, "text"), table.c._last_seen <= crawl.began)
                update = update.where(differs).values({table.c[name]: cell for name, cell in trusted.items()})
                changed += connection.execute(update, {"rows": _payload(own)}).rowcount
        return changed

    def _upsert(self, crawl: TableCrawl) -> sa.Executable:
        table, began = self._table, sa.literal(crawl.began, TYPES["datetime"])
        values = {"_id": self._cell(_ID, "text"), "_url": self._cell(_URL, "text"), **self._cells()}
        values |= {"_wrapper": sa.literal(crawl.wrapper), "_first_seen": began, "_last_seen": began}
        rows = sa.select(*values.values()).where(self._rows.c.value.is_not(None))  # SQLite's grammar needs a WHERE
        upsert = self._database.insert(table).from_select([table.c[name] for name in values], rows)
        statement: sa.Executable = upsert.on_conflict_do_update(
            index_elements=[table.c._id],
            set_={name: upsert.excluded[name] for name in ("_url", "_last_seen", "_gone")},
            where=table.c._last_seen <= began,
        )
        return statement

    def _cells(self) -> dict[str, sa.ColumnElement[Any]]:
        return {column.name: self._cell(place, column.type) for place, column in enumerate(self._columns, _CELLS)}

    def _cell(self, place: int, kind: ColumnType) -> sa.ColumnElement[Any]:
        if self._database.is_sqlite:
            return sa.func.json_extract(self._rows.c.value, sa.literal_column(f"'$[{place}]'"))
        text = self._rows.c.value.op("->>", return_type=sa.Text)(sa.literal_column(str(place)))
        return sa.cast(text + sa.literal_column("'+00'") if kind == "datetime" else text, TYPES[kind])


def _in_utc(moment: datetime) -> datetime:
    """SQLite keeps no zone."""
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def _payload(rows: list[Row]) -> str:
    """A NUL or half of a surrogate pair, which no database takes, becomes U+FFFD."""
    try:
        if b"\\u0000" not in (payload := orjson.dumps(rows)):
            return payload.decode()
    except orjson.JSONEncodeError:
        pass
    cleaned = [[_UNSTORABLE.sub("\ufffd", cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    return orjson.dumps(cleaned).decode()
