"""What earlier crawls of a series read on its pages, so that a page which has not changed need not be read again."""

import json
import time
from collections.abc import Collection
from typing import Any, NamedTuple

import sqlalchemy as sa

from vexspider.store.change_tables import pages
from vexspider.store.database import Database

CHUNK = 500  # pages that are written or looked up at once


class Remembered(NamedTuple):
    fetched: float
    content: dict[str, Any]


class PageMemory:
    def __init__(self, database: Database, series: str, crawl: int) -> None:
        self._database = database
        self._series = series
        self._crawl = crawl
        self._noted: dict[str, dict[str, Any]] = {}
        own = pages.c.series == series, pages.c.trusted, pages.c.key.in_(sa.bindparam("keys", expanding=True))
        self._query = sa.select(pages.c.key, pages.c.fetched, pages.c.content).where(*own)

    def recall(self, keys: Collection[str]) -> dict[str, Remembered]:
        """Those that an earlier crawl has vouched for."""
        wanted = list(keys)
        found: dict[str, Remembered] = {}
        for start in range(0, len(wanted), CHUNK):
            with self._database.reading() as connection:
                rows = connection.execute(self._query, {"keys": wanted[start : start + CHUNK]})
                found |= {row.key: Remembered(row.fetched, json.loads(row.content)) for row in rows}
        return found

    def note(self, wrapper: str, key: str, content: dict[str, Any]) -> None:
        own = {"series": self._series, "key": key, "wrapper": wrapper, "crawl": self._crawl, "trusted": False}
        self._noted[key] = own | {"fetched": time.time(), "content": json.dumps(content)}
        if len(self._noted) >= CHUNK:
            self.flush()

    def flush(self) -> None:
        if not self._noted:
            return
        upsert = self._database.insert(pages)
        renewed = {column.name: upsert.excluded[column.name] for column in pages.c if not column.primary_key}
        upsert = upsert.on_conflict_do_update(index_elements=list(pages.primary_key), set_=renewed)
        with self._database.writing() as connection:
            connection.execute(upsert, [self._noted[key] for key in sorted(self._noted)])
        self._noted = {}

    def vouch_for(self, wrappers: Collection[str], *, forget_before: float | None) -> None:
        """Let later crawls use what this one has read with these wrappers."""
        self.flush()
        own = pages.c.series == self._series
        with self._database.writing() as connection:
            read = pages.update().where(own, pages.c.crawl == self._crawl, pages.c.wrapper.in_(wrappers))
            connection.execute(read.values(trusted=True))
            if forget_before is not None:
                connection.execute(pages.delete().where(own, pages.c.fetched < forget_before))
