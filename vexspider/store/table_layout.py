"""Making a table of records, and adding the columns that it lacks. Nothing is ever dropped or retyped."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB
from sqlalchemy.schema import CreateColumn

from vexspider.store.columns import Column, ColumnType
from vexspider.store.database import Database, format_table

FORMAT = 1
LONGEST_NAME = 63  # bytes; PostgreSQL would cut a longer one short
OURS = "vexspider_"

TYPES: dict[ColumnType, sa.types.TypeEngine[Any]] = {
    "text": sa.Text(),
    "integer": sa.BigInteger(),
    "number": sa.Double(),
    "date": sa.Date(),
    "datetime": sa.DateTime(timezone=True),
    "boolean": sa.Boolean(),
    "json": sa.JSON().with_variant(JSONB(), "postgresql"),
}
_FAMILIES: dict[ColumnType, tuple[type, ...]] = {
    "text": (sa.String,),
    "integer": (sa.Integer, sa.Numeric, sa.Float),
    "number": (sa.Numeric, sa.Float),
    "date": (sa.Date,),
    "datetime": (sa.DateTime,),
    "boolean": (sa.Boolean,),
    "json": (sa.JSON,),
}
"""The types of an existing column that hold each of ours."""

metadata = sa.MetaData()
formats = format_table("vexspider_table_format", metadata)
crawls = sa.Table(
    "vexspider_table_crawls",  # by these, a row's `_last_seen` tells which arguments it was last found with
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("began", TYPES["datetime"], primary_key=True),
    sa.Column("series", sa.Text, nullable=False),
    sa.Column("token", sa.Text, nullable=False),  # the workers of a run have the same
)
pending = sa.Table(
    "vexspider_table_pending",  # new values of known records, until their crawl has shown that they can be trusted
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("began", TYPES["datetime"], primary_key=True),
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("cells", sa.Text, nullable=False),
)


def lay_out(database: Database, name: str, columns: Sequence[Column]) -> sa.Table:
    """The table, as far as these columns and ours go."""
    _check_names(database, name, columns)
    table = sa.Table(
        name,
        sa.MetaData(),
        sa.Column("_id", sa.Text, primary_key=True),
        *(sa.Column(column.name, TYPES[column.type], quote=True) for column in columns),
        sa.Column("_url", sa.Text),
        sa.Column("_wrapper", sa.Text),
        *(sa.Column(own, TYPES["datetime"]) for own in ("_first_seen", "_last_seen", "_gone")),
        quote=True,
    )
    with database.writing(alone=True) as connection:
        if not (inspector := sa.inspect(connection)).has_table(name):
            table.create(connection)
            return table
        known = str.lower if database.is_sqlite else str
        present = {known(column["name"]): column["type"] for column in inspector.get_columns(name)}
        if "_id" not in present or "_last_seen" not in present:
            raise database.error(f"it has a table {name} that is not one of vexspider's")
        for column in columns:
            if (found := present.get(known(column.name))) is not None and not isinstance(found, _FAMILIES[column.type]):
                clash = f"the column {column.name} of {name} is {found}, and the field now holds {column.type}"
                raise database.error(f"{clash}: rename or drop that column, and a new one is added")
        for own in table.columns:
            if known(own.name) not in present:
                added = CreateColumn(own).compile(dialect=connection.dialect)
                named = connection.dialect.identifier_preparer.format_table(table)
                connection.exec_driver_sql(f"ALTER TABLE {named} ADD COLUMN {added}")
    return table


def _check_names(database: Database, name: str, columns: Sequence[Column]) -> None:
    if name.lower().startswith(OURS):
        raise database.error(f"tables whose names start with {OURS} are vexspider's own: rename {name}")
    names = [column.name for column in columns]
    if not database.is_sqlite and (long := [each for each in (name, *names) if len(each.encode()) > LONGEST_NAME]):
        raise database.error(f"the name {long[0]} has more than {LONGEST_NAME} bytes")
    if database.is_sqlite and (twice := [each for each, count in Counter(map(str.lower, names)).items() if count > 1]):
        raise database.error(f"two fields are named {twice[0]} but for their letter case")
