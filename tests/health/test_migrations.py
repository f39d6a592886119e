"""Histories that the first release wrote: format-1/ has their dumps and their wrapper. Never write them anew.

The nightly series was ok twice, then lost its field `origin`, and then met an outage. Another address was crawled once.
"""

import re
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
import sqlalchemy as sa

from tests.health.goods import DAY, crawled
from vexspider.health.history.crawls import History
from vexspider.health.history.database import Database
from vexspider.health.history.series import Series
from vexspider.health.history.tables import FORMAT, formats, metadata
from vexspider.wrapper.file import parse

FOLDER = Path(__file__).with_name("format-1")
NIGHTLY = Series("teas", {})


@pytest.fixture
def old(place, clock):
    if place.startswith("postgresql"):
        with psycopg.connect(place) as connection:
            connection.execute((FOLDER / "postgresql.sql").read_text("utf-8"))
    else:
        Path(place).parent.mkdir()
        with closing(sqlite3.connect(place)) as connection:
            connection.executescript((FOLDER / "sqlite.sql").read_text("utf-8"))
    clock.now = History(place).states()[0].checked + DAY
    return History(place, clock)


def teas(origin="origin"):
    text = re.sub(r"\borigin(?=[:,)])", origin, (FOLDER / "teas.yaml").read_text("utf-8"))
    return parse(text.encode(), "teas.yaml")


def page(price=10, origin="origin"):
    return [{"name": f"Green Leaf Tea No {n}", origin: f"Hill {n}", "price": f"${price + n}.50"} for n in range(12)]


def format_of(place):
    with Database(place)._engine.connect() as connection:
        return connection.scalar(sa.select(formats.c.version))


def contents(history):
    states = history.states()
    return states, [history.crawls(state.series) for state in states], history.memory("teas", teas())


def test_it_is_read_whole_and_left_as_it_is_until_a_crawl_writes(old, place):
    (nightly, other), (crawls, _), (past, known) = before = contents(old)
    assert (nightly.series, nightly.status, other.status) == (NIGHTLY, "broken", "ok")
    assert nightly.reasons[0].endswith("HTTP 503, and no HTML")
    assert [(crawl.status, crawl.figures.fill("origin")) for crawl in crawls] == [
        ("ok", 1),
        ("ok", 1),
        ("degraded", 0),
        ("broken", None),
    ]
    assert ([figures.records for figures in past], len(known), known[0]["origin"]) == ([3, 12, 12], 12, "Fujian")
    assert format_of(place) == 1

    old.forget("some other")
    assert (format_of(place), contents(old)) == (FORMAT, before)
    inspector = sa.inspect(Database(place)._engine)
    for table in metadata.sorted_tables:
        assert [column["name"] for column in inspector.get_columns(table.name)] == table.columns.keys()


@pytest.mark.parametrize("name", ["origin", "region"])
def test_its_baselines_and_the_start_of_its_fault_hold_also_after_a_rename(old, name):
    began = old.crawls(NIGHTLY)[2].ended
    lost = [record | {name: None} for record in page(900, name)]
    for _ in range(2):
        assert crawled(old, NIGHTLY, lost, wrapper=teas(name)) == [
            f"{name}: filled in 0% of records, usually 100%",
            "price: prices are around 906, usually 16",
        ]
    assert (old.states()[0].status, old.states()[0].since) == ("degraded", began)
    assert crawled(old, NIGHTLY, page(origin=name), wrapper=teas(name)) == []


def test_crawls_that_meet_it_at_once_migrate_it_once(old, place):
    ready = threading.Barrier(4)

    def crawl(_):
        ready.wait()
        return History(place).set_state(NIGHTLY, "ok", []).news

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(crawl, range(4))) == 1
