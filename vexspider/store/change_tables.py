"""The tables in which a crawl remembers its records and pages for the next one. JSON is kept as text."""

import sqlalchemy as sa

from vexspider.store.database import format_table

FORMAT = 1

metadata = sa.MetaData()
formats = format_table("vexspider_changes_format", metadata)
_SERIAL = sa.BigInteger().with_variant(sa.Integer, "sqlite")

crawls = sa.Table(
    "vexspider_changes_crawls",
    metadata,
    sa.Column("number", _SERIAL, primary_key=True),
    sa.Column("series", sa.Text, nullable=False),
    sa.Column("token", sa.Text, nullable=False),  # the workers of a run have the same
    sa.Column("began", sa.Double, nullable=False),
    sa.Column("claimed", sa.Boolean, nullable=False),  # one of them emits its changes
    sa.Column("walked", sa.Double),  # when all lists were last read to their ends, if nothing was missed since
    sa.UniqueConstraint("series", "token"),
    sqlite_autoincrement=True,
)
records = sa.Table(
    "vexspider_changes_records",  # as the feeds have had them
    metadata,
    sa.Column("series", sa.Text, primary_key=True),
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("record", sa.Text, nullable=False),
    sa.Column("sessions", sa.Text, nullable=False),
)
sightings = sa.Table(
    "vexspider_changes_sightings",  # of a crawl whose feed is not written yet
    metadata,
    sa.Column("number", _SERIAL, primary_key=True),
    sa.Column("crawl", sa.BigInteger, nullable=False, index=True),
    sa.Column("id", sa.Text, nullable=False),
    sa.Column("record", sa.Text),
    sa.Column("doubted", sa.Text, nullable=False),
    sa.Column("sessions", sa.Text, nullable=False),
    sa.UniqueConstraint("crawl", "id"),
)
pages = sa.Table(
    "vexspider_changes_pages",
    metadata,
    sa.Column("series", sa.Text, primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("wrapper", sa.Text, nullable=False),
    sa.Column("crawl", sa.BigInteger, nullable=False),
    sa.Column("trusted", sa.Boolean, nullable=False),  # the crawl that read it found no fault with its wrapper
    sa.Column("fetched", sa.Double, nullable=False),
    sa.Column("content", sa.Text, nullable=False),
)
