"""The tables of the history, in the present format."""

import sqlalchemy as sa

FORMAT = 2

metadata = sa.MetaData()
formats = sa.Table("vexspider_format", metadata, sa.Column("version", sa.Integer, nullable=False))
states = sa.Table(
    "vexspider_states",
    metadata,
    sa.Column("wrapper", sa.String(255), primary_key=True),
    sa.Column("series", sa.String(64), primary_key=True),
    sa.Column("arguments", sa.JSON, nullable=False),
    sa.Column("status", sa.String(16), nullable=False),
    sa.Column("reasons", sa.JSON, nullable=False),
    sa.Column("since", sa.Double, nullable=False),
    sa.Column("checked", sa.Double, nullable=False),
    sa.Column("turned", sa.Double),  # when it last changed in a way that is news
    sa.Column("onsets", sa.JSON),
    sa.Column("whole", sa.Boolean, nullable=False, server_default=sa.true()),  # a whole crawl found the trouble
    sa.Column("launch", sa.JSON(none_as_null=True)),
    sa.Column("advice", sa.JSON(none_as_null=True)),
)
crawls = sa.Table(
    "vexspider_crawls",
    metadata,
    sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
    sa.Column("wrapper", sa.String(255), nullable=False),
    sa.Column("series", sa.String(64), nullable=False),
    sa.Column("lineage", sa.String(64), nullable=False),  # the key of the wrapper's version
    sa.Column("ended", sa.Double, nullable=False),
    sa.Column("status", sa.String(16), nullable=False),
    sa.Column("baseline", sa.Boolean, nullable=False),
    sa.Column("figures", sa.JSON, nullable=False),
    sa.Column("known", sa.JSON(none_as_null=True)),
    sa.Column("run", sa.String(64)),  # for a crawl that workers shared
    sa.Column("whole", sa.Boolean, nullable=False, server_default=sa.true()),  # it was not cut short
    sa.Index("vexspider_crawls_by_series", "wrapper", "series", "id"),
)
versions = sa.Table(
    "vexspider_versions",
    metadata,
    sa.Column("wrapper", sa.String(255), primary_key=True),
    sa.Column("lineage", sa.String(64), primary_key=True),
    sa.Column("used", sa.Double, nullable=False),  # when it was last crawled with
    sa.Column("outline", sa.JSON, nullable=False),
)
