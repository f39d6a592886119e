"""`VEXSPIDER_DATABASE`, through the crawl. tests/store has the table by itself."""

import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
from twisted.internet.defer import ensureDeferred

from tests.nightly.conftest import QUICK, lines_in, new, rows_in
from tests.shared.conftest import until
from vexspider.crawl.records import tables
from vexspider.errors import StoreError

pytestmark = pytest.mark.usefixtures("save")


async def test_the_table_follows_the_source_through_a_bad_night(court, night, database):
    settings = {"VEXSPIDER_DATABASE": database}
    assert len((await night(changes=None, settings=settings)).items) == 30
    first = rows_in(database, "cases", "docket")
    assert " ".join(first[0]) == "_id docket title fee url _url _wrapper _first_seen _last_seen _gone"
    assert (len(first), first[0]["fee"], first[0]["_wrapper"], first[0]["_gone"]) == (30, "$100.50", "cases", None)

    del court.cases[0]
    court.cases[1]["title"] = "Elm v. Oak"
    for case in court.cases.values():
        case["fee"] = "N/A"
    await night(changes=None, settings=settings)
    bad = rows_in(database, "cases", "docket")
    assert [(row["fee"], row["_gone"]) for row in bad] == [(row["fee"], None) for row in first]
    assert bad[1]["title"] == "Elm v. Oak"

    court.cases = {number: court.case(number) for number in court.cases}
    await night(changes=None, settings=settings)
    well = rows_in(database, "cases", "docket")
    assert [row["docket"] for row in well if row["_gone"]] == ["S26A0000"]
    assert well[1]["_first_seen"] == first[1]["_first_seen"] < bad[1]["_last_seen"] < well[1]["_last_seen"]


async def test_a_machine_with_no_history_does_not_take_a_short_list_for_the_truth(court, night, database):
    await night(changes=None, settings={"VEXSPIDER_DATABASE": database})
    court.cases = {number: court.case(number) for number in range(12)}
    short = await night(changes=None, settings={"VEXSPIDER_DATABASE": database, "VEXSPIDER_STATE": "elsewhere"})
    assert "since 18 are missing and 12 are left" in short.alerts[0]
    assert not any(row["_gone"] for row in rows_in(database, "cases"))


async def test_a_new_database_gets_the_records_of_pages_that_are_not_fetched(court, night, save):
    save(details={"url": "case"})
    court.has_etags = True
    ids = sorted(item["_id"] for item in (await night()).items)
    court.asked("/case")
    assert ((await night(settings={"VEXSPIDER_DATABASE": "index.db"})).told, court.asked("/case")) == ([], [])
    assert [(row["_id"], row["judge"][:7]) for row in rows_in("index.db", "cases")] == [(i, "Justice") for i in ids]


async def test_a_database_that_is_down_is_named_and_loses_nothing(court, site, night, closed_url, monkeypatch):
    down = closed_url.replace("http://", "postgresql://me:s3cret@")
    with pytest.raises(StoreError, match=r"cannot use the database in postgresql://me:\*\*\*@127.*refused"):
        await night(settings={"VEXSPIDER_DATABASE": down})
    assert (site.requests, Path("night.jsonl").exists()) == ([], False)

    def sql(statement):
        with closing(sqlite3.connect("index.db")) as connection:
            connection.execute(statement)

    monkeypatch.setattr(tables, "PAUSES", (0,))
    site.put("/cases?from=20", lambda request: sql("ALTER TABLE cases RENAME TO away") or site.pages["/cases"](request))
    failed = await night(settings={"VEXSPIDER_DATABASE": "index.db"})
    assert (failed.exit_code, failed.stats["finish_reason"]) == (1, "database_failed")
    assert failed.alerts == ["ERROR cannot use the database in index.db: no such table: cases"]

    del site.pages["/cases?from=20"]
    assert (await night(settings={"VEXSPIDER_DATABASE": "index.db"})).told == new(*range(30))
    assert len(rows_in("index.db", "cases")) == 30


async def test_a_shared_crawl_with_a_worker_killed(court, site, night, save, redis, postgres_url):
    save(details={"url": "case"})
    stores = {"VEXSPIDER_DATABASE": postgres_url, "VEXSPIDER_CHANGES": postgres_url, "VEXSPIDER_REFRESH_DAYS": 0}
    await night(settings=stores)
    del court.cases[29]
    for case in court.cases.values():
        case["summary"] = case["summary"].replace("affirmed", "reversed")

    held, over, serve = threading.Event(), threading.Event(), site.pages["/case"]
    site.put("/case?n=25", lambda request: (held.set(), over.wait(), serve(request))[-1])
    shared = stores | {"REDIS_URL": redis.url, "VEXSPIDER_LEASE": 1, "AUTOTHROTTLE_ENABLED": 0}
    options = [word for name, value in (QUICK | shared).items() for word in ("-s", f"{name}={value}")]
    line = [sys.executable, "-m", "vexspider", "crawl", "cases", "-a", "changes=1", "-a", "run=2", "-O", "dead.jsonl"]
    with subprocess.Popen([*line, *options]) as worker:
        try:
            until(lambda: held.is_set() or worker.poll() is not None)
            until(lambda: len({row["_last_seen"] for row in rows_in(postgres_url, "cases")}) > 1)
        finally:
            worker.kill()
            over.set()
    feeds = [{"FEEDS": {f"{name}.jsonl": {"format": "jsonl"}}} for name in "ab"]
    others = [ensureDeferred(night(settings=shared | feed, run="2")) for feed in feeds]
    outcomes = [await other for other in others]
    assert [outcome.exit_code for outcome in outcomes] == [0, 0]
    told = [*(("changed", number, "summary") for number in range(29)), ("gone", 29)]
    assert sorted(outcomes[0].told + outcomes[1].told) == told
    assert len(lines_in("a.jsonl") + lines_in("b.jsonl")) == 30
    rows = rows_in(postgres_url, "cases", "docket")
    assert [("reversed" in row["summary"], bool(row["_gone"])) for row in rows] == [(True, False)] * 29 + [
        (False, True)
    ]


async def test_workers_with_databases_of_their_own_are_refused(night, redis):
    await night(changes=None, run="1", settings={"REDIS_URL": redis.url, "VEXSPIDER_DATABASE": "one.db"})
    other = await night(changes=None, run="1", settings={"REDIS_URL": redis.url, "VEXSPIDER_DATABASE": "two.db"})
    assert other.exit_code == 1 and "differ in the database" in other.alerts[0]
