"""Transactions on a database that holds records, in SQLite or PostgreSQL."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import OperationalError, SQLAlchemyError

from vexspider.errors import StoreError
from vexspider.sql import DatabaseAddress

PATIENCE = 20  # seconds to wait for a server
LOCK_PATIENCE = 120  # seconds to wait for another crawl's write, which may be of a million rows
CACHE = 64_000  # kilobytes of an SQLite file; enough for the index of a million records
_LOCK = 0x766579  # PostgreSQL's advisory lock


def format_table(name: str, metadata: sa.MetaData) -> sa.Table:
    """Its one row has the format of the other tables, and what tells this database from all others."""
    columns = sa.Column("version", sa.Integer, nullable=False), sa.Column("identity", sa.Text, nullable=False)
    return sa.Table(name, metadata, *columns)


class Database:
    def __init__(self, place: str, content: str) -> None:
        self._address = DatabaseAddress(place, content, StoreError)
        self.name = self._address.name
        self.is_sqlite = bool(self._address.file)
        self._engine = self._address.engine(
            LOCK_PATIENCE if self.is_sqlite else PATIENCE, pool_pre_ping=not self.is_sqlite
        )

    def prepare(self, formats: sa.Table, version: int, *, make_folder: bool = False) -> str:
        """Make the tables that go with `formats`, unless they are there. Gives the database's identity."""
        with self._failing():
            if (file := self._address.file) and not file.exists():
                if make_folder:
                    file.parent.mkdir(parents=True, exist_ok=True)
                if not file.parent.is_dir():
                    raise self.error(f"there is no folder {file.parent}")
                # So that no reader keeps a crawl waiting. It fails at once if another worker is at it.
                with suppress(OperationalError), self._engine.connect() as connection:
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        with self.writing(alone=True) as connection:
            if not sa.inspect(connection).has_table(formats.name):
                formats.metadata.create_all(connection)
                connection.execute(formats.insert().values(version=version, identity=secrets.token_hex(16)))
            if not (found := connection.execute(formats.select()).first()):
                raise self.error(f"its table {formats.name} has been emptied")
        if found.version != version:
            raise self.error(f"it has format {found.version}, and this release reads {version}: upgrade vexspider")
        return str(found.identity)

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        with self._failing(), self._engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self, *, alone: bool = False) -> Iterator[sa.Connection]:
        """One transaction. No two that are `alone` run at once."""
        with self._failing(), self._engine.begin() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql(f"PRAGMA cache_size = -{CACHE}")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{LOCK_PATIENCE}s'")
                if alone:
                    connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK)))
            yield connection

    def insert(self, table: sa.Table) -> Any:
        """An INSERT that takes ON CONFLICT."""
        return import_module(f"sqlalchemy.dialects.{self._engine.dialect.name}").insert(table)

    def error(self, cause: str) -> Exception:
        return self._address.error(cause)

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _failing(self) -> Iterator[None]:
        try:
            yield
        except (SQLAlchemyError, OSError) as error:
            raise self._address.error(error) from None
