"""The database that holds the history: its tables, its format version, and transactions on SQLite or PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from vexspider.errors import HistoryError

FORMAT = 1
PATIENCE = 20  # seconds to wait for a connection, or for another crawl's transaction
_LOCK = 0x766578  # PostgreSQL's advisory lock, "vex"

_tables = sa.MetaData()
formats = sa.Table("vexspider_format", _tables, sa.Column("version", sa.Integer, nullable=False))
states = sa.Table(
    "vexspider_states",
    _tables,
    sa.Column("wrapper", sa.String(255), primary_key=True),
    sa.Column("series", sa.String(64), primary_key=True),
    sa.Column("arguments", sa.JSON, nullable=False),
    sa.Column("status", sa.String(16), nullable=False),
    sa.Column("reasons", sa.JSON, nullable=False),
    sa.Column("since", sa.Double, nullable=False),
    sa.Column("checked", sa.Double, nullable=False),
    sa.Column("turned", sa.Double),  # when it last changed in a way that is news
)
crawls = sa.Table(
    "vexspider_crawls",
    _tables,
    sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
    sa.Column("wrapper", sa.String(255), nullable=False),
    sa.Column("series", sa.String(64), nullable=False),
    sa.Column("lineage", sa.String(64), nullable=False),
    sa.Column("ended", sa.Double, nullable=False),
    sa.Column("status", sa.String(16), nullable=False),
    sa.Column("baseline", sa.Boolean, nullable=False),
    sa.Column("figures", sa.JSON, nullable=False),
    sa.Column("known", sa.JSON(none_as_null=True)),
    sa.Column("run", sa.String(64)),  # for a crawl that workers shared
    sa.Index("vexspider_crawls_by_series", "wrapper", "series", "id"),
)


class Database:
    """`place` is a URL, or the path of an SQLite file. No message shows its password or its options."""

    def __init__(self, place: str) -> None:
        self._url = _url_of(place)
        self._file = Path(self._url.database or "") if self._url.drivername == "sqlite" else None
        self.name = str(self._file or self._url.set(query={}).render_as_string().replace("+psycopg", "", 1))
        options = {"timeout": PATIENCE} if self._file else {"connect_timeout": PATIENCE}
        try:
            # A crawl needs the database for a moment after hours, when a pooled connection would be long dead.
            self._engine = sa.create_engine(self._url, poolclass=sa.NullPool, connect_args=options)
        except ImportError as error:
            raise HistoryError("a history in PostgreSQL needs `pip install vexspider[postgres]`") from error
        except (SQLAlchemyError, ValueError) as error:
            raise self._error(error) from None

    @contextmanager
    def reading(self) -> Iterator[sa.Connection | None]:
        """None if there is no history yet. It creates nothing."""
        with self._failing():
            if self._file and not self._file.exists():
                yield None
                return
            with self._engine.connect() as connection:
                yield connection if self._is_set_up(connection) else None

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """A transaction that no other writer runs beside."""
        with self._failing():
            if self._file:
                self._file.parent.mkdir(parents=True, exist_ok=True)
            with self._engine.begin() as connection:
                if self._file:
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                else:
                    connection.exec_driver_sql(f"SET LOCAL statement_timeout = '{PATIENCE}s'")
                    connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK)))
                if not self._is_set_up(connection):
                    _tables.create_all(connection)
                    connection.execute(formats.insert().values(version=FORMAT))
                yield connection

    def _is_set_up(self, connection: sa.Connection) -> bool:
        if not sa.inspect(connection).has_table(formats.name):
            return False
        if (version := connection.scalar(sa.select(formats.c.version))) != FORMAT:
            cause = f"it has format {version}, and this release reads format {FORMAT}: upgrade vexspider"
            raise HistoryError(f"cannot use the history in {self.name}: {cause}")
        return True

    @contextmanager
    def _failing(self) -> Iterator[None]:
        try:
            yield
        except (SQLAlchemyError, OSError, ValueError) as error:  # the last is for rows that are not what we wrote
            raise self._error(error) from None

    def _error(self, error: Exception) -> HistoryError:
        cause = str(getattr(error, "orig", None) or error).strip().partition("\n")[0]
        for secret in (self._url.password, *self._url.normalized_query.get("password", ())):
            cause = cause.replace(secret, "***") if secret else cause
        return HistoryError(f"cannot use the history in {self.name}: {cause}")


def _url_of(place: str) -> sa.URL:
    if Path(place).is_absolute() or not any(mark in place for mark in ("://", "@", "password=")):
        return sa.URL.create("sqlite", database=place)
    try:
        url = sa.make_url(place)
    except (SQLAlchemyError, ValueError):
        url = None
    if url and url.drivername == "sqlite" and url.database:
        return url
    # With a bare @ in a password, the rest of it would be shown as the host.
    if url and url.drivername in ("postgres", "postgresql", "postgresql+psycopg") and place.count("@") <= 1:
        return url.set(drivername="postgresql+psycopg")
    raise HistoryError(
        "the history's address is neither a file nor like postgresql://USER:PASSWORD@HOST/DATABASE (write @ as %40)"
    )
