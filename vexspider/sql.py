"""The address of an SQL database, in SQLite or PostgreSQL. No message shows its password or its options."""

from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from vexspider.errors import VexspiderError

_SQLITE = ("sqlite", "sqlite+pysqlite")
_POSTGRESQL = ("postgres", "postgresql", "postgresql+psycopg", "postgresql+psycopg2")


class DatabaseAddress:
    def __init__(self, place: str, content: str, refusal: type[VexspiderError]) -> None:
        """`place` is a URL, or the path of an SQLite file. `content` is what messages call the database."""
        self._content = content
        self._refusal = refusal
        if not (url := _url_of(place)):
            forms = "not a file, sqlite:///FILE or like postgresql://USER:PASSWORD@HOST/DATABASE (write @ as %40)"
            raise refusal(f"the {content}'s address is {forms}")
        self._url = url
        self.file = Path(url.database or "") if url.drivername == "sqlite" else None
        self.name = str(self.file or url.set(query={}).render_as_string().replace("+psycopg", "", 1))

    def engine(self, patience: int, **options: Any) -> sa.Engine:
        """`patience` is the seconds to wait for a connection, or for another process's write to a file."""
        # Left to take the encoding of a database in SQL_ASCII, psycopg gives bytes for every text.
        server = {"connect_timeout": patience, "client_encoding": "utf8"}
        try:
            return sa.create_engine(self._url, connect_args={"timeout": patience} if self.file else server, **options)
        except ImportError as error:
            raise self._refusal(f"a {self._content} in PostgreSQL needs `pip install vexspider[postgres]`") from error
        except (SQLAlchemyError, ValueError) as error:
            raise self.error(error) from None

    def error(self, cause: Exception | str) -> VexspiderError:
        text = str(getattr(cause, "orig", None) or cause).strip().partition("\n")[0]
        for secret in (self._url.password, *self._url.normalized_query.get("password", ())):
            text = text.replace(secret, "***") if secret else text
        return self._refusal(f"cannot use the {self._content} in {self.name}: {text}")


def _url_of(place: str) -> sa.URL | None:
    if Path(place).is_absolute() or not any(mark in place for mark in ("://", "@", "password=")):
        return sa.URL.create("sqlite", database=place)
    try:
        url = sa.make_url(place)
    except (SQLAlchemyError, ValueError):
        return None
    if url.drivername in _SQLITE and url.database:
        return url.set(drivername="sqlite")
    # With a bare @ in a password, the rest of it would be shown as the host.
    if url.drivername in _POSTGRESQL and place.count("@") <= 1:
        return url.set(drivername="postgresql+psycopg")
    return None
