"""Keeping the history small."""

from collections.abc import Mapping

import sqlalchemy as sa

from vexspider.health.history.baseline import RECENT, firsts
from vexspider.health.history.series import Series
from vexspider.health.history.tables import crawls, states, versions
from vexspider.health.history.versions import Version

KEPT = 120  # crawls of one series, besides those that its baseline needs
KNOWN_CRAWLS = 3  # healthy crawls of one series whose sample of records is kept
FORGOTTEN = 180 * 86400  # seconds without a crawl, after which a series is deleted


def prune(connection: sa.Connection, series: Series, known: Mapping[str, Version], now: float) -> None:
    """Delete the series' crawls that nothing needs, and any series that is no longer crawled."""
    own = series.rows_of(crawls)
    query = sa.select(crawls.c.id, crawls.c.lineage, crawls.c.baseline, crawls.c.whole).where(own)
    rows = connection.execute(query.order_by(crawls.c.id)).all()
    needed = [row.id for row in rows[-KEPT:]]
    for whole in (True, False):
        healthy = [row for row in rows if row.baseline and row.whole == whole]
        fields = ([field.identity for field in known[row.lineage].fields.values()] for row in healthy)
        needed += [row.id for row, first_of in zip(healthy, firsts(fields), strict=True) if first_of]
        needed += [row.id for row in healthy[-RECENT:]]
    connection.execute(crawls.delete().where(own, crawls.c.id.not_in(needed)))
    sampled = [row.id for row in rows if row.baseline][-KNOWN_CRAWLS:]
    stale = crawls.update().where(own, crawls.c.known.is_not(None), crawls.c.id.not_in(sampled))
    connection.execute(stale.values(known=None))

    long_ago = now - FORGOTTEN
    connection.execute(states.delete().where(states.c.checked < long_ago))
    alive = sa.exists().where(states.c.wrapper == crawls.c.wrapper, states.c.series == crawls.c.series)
    connection.execute(crawls.delete().where(crawls.c.ended < long_ago, ~alive))
    in_use = sa.exists().where(crawls.c.wrapper == versions.c.wrapper, crawls.c.lineage == versions.c.lineage)
    connection.execute(versions.delete().where(versions.c.used < long_ago, ~in_use))
