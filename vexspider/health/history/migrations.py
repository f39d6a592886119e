"""Bringing a history of an earlier format up to the present one, within the caller's transaction."""

from collections import defaultdict

import sqlalchemy as sa
from sqlalchemy.schema import CreateColumn

from vexspider.health.history.state import Onsets, onsets_after
from vexspider.health.history.tables import FORMAT, crawls, formats, states, versions
from vexspider.health.history.versions import FieldOutline, Version


def migrate(connection: sa.Connection, found: int) -> None:
    for version in range(found, FORMAT):
        STEPS[version](connection)
    connection.execute(formats.update().values(version=FORMAT))


def _from_format_1(connection: sa.Connection) -> None:
    """Format 2 only adds: an outline of each version, the onsets of faults, whether a crawl was whole, and advice."""
    for column in (states.c.onsets, states.c.whole, states.c.launch, states.c.advice, crawls.c.whole):
        connection.exec_driver_sql(f"ALTER TABLE {column.table} ADD COLUMN {CreateColumn(column).compile(connection)}")
    versions.create(connection)

    latest = {}
    onsets: dict[tuple[str, str], Onsets] = defaultdict(dict)
    for crawl in connection.execute(crawls.select().order_by(crawls.c.id)):
        latest[crawl.wrapper, crawl.lineage] = crawl
        series = crawl.wrapper, crawl.series
        onsets[series] = onsets_after(onsets[series], "ok" if crawl.baseline else crawl.status, crawl.ended)
    for (wrapper, key), crawl in latest.items():
        fields = {name: FieldOutline(identity=f"{key} {name}") for name in crawl.figures["fields"]}
        outline = Version(key=key, fields=fields).model_dump()
        connection.execute(versions.insert().values(wrapper=wrapper, lineage=key, used=crawl.ended, outline=outline))
    for state in connection.execute(states.select()).all():
        began = onsets_after(onsets[state.wrapper, state.series], state.status, state.since)
        own = (states.c.wrapper == state.wrapper) & (states.c.series == state.series)
        connection.execute(states.update().where(own).values(onsets=began | {state.status: state.since}))


STEPS = {1: _from_format_1}
"""For each earlier format, what makes it the next one."""
