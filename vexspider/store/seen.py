"""The keys that one crawl has had. They are kept on disk, so that memory stays level however many there are."""

import json
import sqlite3
from collections.abc import Collection
from pathlib import Path

from vexspider.errors import StoreError

FORMAT = 1
CACHE = 32_000  # kilobytes; a million keys fit, so only larger crawls touch the disk


class SeenKeys:
    def __init__(self, file: Path | None = None) -> None:
        """In a `file`, they outlast a crawl that is closed, but not one that is killed."""
        self._place = file or ""
        self._connection: sqlite3.Connection | None = None

    def add(self, scope: str, keys: Collection[str]) -> set[str]:
        """Those of the keys that the scope has not had."""
        statement = "INSERT OR IGNORE INTO seen SELECT ?, value FROM json_each(?) RETURNING key"
        try:
            return {key for (key,) in self._open().execute(statement, (scope, json.dumps(list(keys))))}
        except sqlite3.Error as error:
            raise StoreError(f"cannot keep the crawl's keys in {self._place or 'a temporary file'}: {error}") from None

    def close(self) -> None:
        if connection := self._connection:
            self._connection = None
            connection.commit()
            connection.close()

    def _open(self) -> sqlite3.Connection:
        if not self._connection:
            connection = sqlite3.connect(self._place)
            if connection.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                raise sqlite3.DatabaseError("a newer release has written it")
            connection.executescript(
                f"PRAGMA user_version = {FORMAT}; PRAGMA cache_size = -{CACHE};"
                "CREATE TABLE IF NOT EXISTS seen (scope TEXT, key TEXT, PRIMARY KEY (scope, key)) WITHOUT ROWID"
            )
            self._connection = connection
        return self._connection
