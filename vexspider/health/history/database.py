"""Transactions on the database that holds the history, in SQLite or PostgreSQL."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from vexspider.errors import HistoryError
from vexspider.health.history.migrations import STEPS, migrate
from vexspider.health.history.tables import FORMAT, formats, metadata
from vexspider.sql import DatabaseAddress

PATIENCE = 20  # seconds to wait for a connection, or for another crawl's transaction
_LOCK = 0x766578  # PostgreSQL's advisory lock, "vex"


class Database:
    """`place` is a URL, or the path of an SQLite file. No message shows its password or its options."""

    def __init__(self, place: str) -> None:
        self._address = DatabaseAddress(place, "history", HistoryError)
        self._file, self.name = self._address.file, self._address.name
        self._copy: sa.Engine | None = None
        self._shared: ExitStack | None = None
        self._reader: sa.Connection | None = None
        self._writer: sa.Connection | None = None
        # A crawl needs the database for a moment after hours, when a pooled connection would be long dead.
        self._engine = self._address.engine(PATIENCE, poolclass=sa.NullPool)

    @contextmanager
    def together(self) -> Iterator[None]:
        """All writing inside it is one transaction, and all reading before that shares a connection."""
        with ExitStack() as self._shared:
            try:
                yield
            finally:
                self._shared, self._reader, self._writer = None, None, None

    @contextmanager
    def reading(self) -> Iterator[sa.Connection | None]:
        """None if there is no history yet. It changes nothing: an earlier format is migrated in a copy."""
        if self._shared is None:
            with self._reading() as connection:
                yield connection
        else:
            self._reader = self._writer or self._reader or self._shared.enter_context(self._reading())
            yield self._reader

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """A transaction that no other writer runs beside."""
        if self._shared is None:
            with self._writing() as connection:
                yield connection
        else:
            if not self._writer:
                self._shared.close()  # in PostgreSQL, our reader's locks would keep a migration waiting
                self._writer = self._shared.enter_context(self._writing())
            yield self._writer

    @contextmanager
    def _reading(self) -> Iterator[sa.Connection | None]:
        with self._failing():
            if self._file and not self._file.exists():
                yield None
                return
            with self._engine.connect() as connection:
                if (found := self._format(connection)) is None or found == FORMAT:
                    yield connection if found else None
                    return
                self._copy = self._copy or _migrated_copy(connection, found)
            with self._copy.connect() as connection:
                yield connection

    @contextmanager
    def _writing(self) -> Iterator[sa.Connection]:
        with self._failing():
            if self._file:
                self._file.parent.mkdir(parents=True, exist_ok=True)
            with self._engine.begin() as connection:
                if self._file:
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                else:
                    connection.exec_driver_sql(f"SET LOCAL statement_timeout = '{PATIENCE}s'")
                    connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK)))
                if (found := self._format(connection)) is None:
                    metadata.create_all(connection)
                    connection.execute(formats.insert().values(version=FORMAT))
                elif found != FORMAT:
                    migrate(connection, found)
                yield connection

    def _format(self, connection: sa.Connection) -> int | None:
        """None if there are no tables yet."""
        if not sa.inspect(connection).has_table(formats.name):
            return None
        version: int | None = connection.scalar(sa.select(formats.c.version))
        if version not in (*STEPS, FORMAT):
            cause = f"it has format {version}, and this release reads up to format {FORMAT}: upgrade vexspider"
            raise self._address.error(cause)
        return version

    @contextmanager
    def _failing(self) -> Iterator[None]:
        try:
            yield
        except (SQLAlchemyError, OSError, ValueError) as error:  # the last is for rows that are not what we wrote
            raise self._address.error(error) from None


def _migrated_copy(source: sa.Connection, found: int) -> sa.Engine:
    """In memory, so that reading needs no right to write, and does not lock out crawls of an earlier release."""
    engine = sa.create_engine("sqlite://", poolclass=sa.StaticPool, connect_args={"check_same_thread": False})
    inspector, tables = sa.inspect(source), sa.MetaData()
    with engine.begin() as copy:
        for table in metadata.sorted_tables:
            if inspector.has_table(table.name):
                names = [column["name"] for column in inspector.get_columns(table.name)]
                columns = [column for column in table.columns if column.name in names]
                earlier = sa.Table(table.name, tables, *(sa.Column(column.name, column.type) for column in columns))
                earlier.create(copy)
                if rows := source.execute(earlier.select()).mappings().all():
                    copy.execute(earlier.insert(), list(map(dict, rows)))
        migrate(copy, found)
    return engine
