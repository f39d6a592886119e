"""The history, in SQLite and in PostgreSQL."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa

from tests.health.goods import WRAPPER, figures, records
from tests.postgres import PASSWORD
from vexspider.errors import HistoryError
from vexspider.health.history import crawls as history_module
from vexspider.health.history.crawls import History, Series
from vexspider.health.history.database import Database, crawls, formats
from vexspider.health.history.drift import Baseline, drift, lineage

BOOKS, MAPS = Series("shop", {"query": "books"}), Series("shop", {"query": "maps"})
DAY = 86400


class Clock:
    now = 1000.0

    def __call__(self):
        self.now += 1
        return self.now


@pytest.fixture(params=["sqlite", "postgresql"])
def place(request, tmp_path):
    return str(tmp_path / "new" / "history") if request.param == "sqlite" else request.getfixturevalue("postgres_url")


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def history(place, clock):
    return History(place, clock)


def night(history, series, status="ok", count=10, line="line"):
    turn = history.turn(series, status, [] if status == "ok" else ["why"])
    history.add(series, line, status, figures(records(count)), [{"title": f"of {count}"}])
    return turn


def counts(past):
    return [each.records for each in past]


def test_baselines_are_of_healthy_crawls_with_the_same_arguments_and_lineage(history):
    assert (history.baseline(BOOKS, "line"), history.standings()) == (Baseline([], []), [])
    for series, status, count in [(BOOKS, "ok", 10), (MAPS, "ok", 300), (BOOKS, "degraded", 2), (BOOKS, "ok", 11)]:
        night(history, series, status, count)
    assert counts(history.baseline(BOOKS, "line").recent) == [10, 11]
    assert history.baseline(BOOKS, "relearned").recent == []
    past, known = history.memory("shop", "line")
    assert (counts(past), known) == ([11, 300, 10], [{"title": "of 11"}, {"title": "of 300"}, {"title": "of 10"}])


def test_only_a_change_is_news_and_arguments_do_not_undo_each_other(history, clock):
    assert [night(history, series).news for series in (BOOKS, MAPS)] == [False, False]
    assert night(history, BOOKS, "broken").news
    since = history.standings()[0].since
    clock.now += DAY
    assert [night(history, MAPS).news, night(history, BOOKS, "broken").news] == [False, False]
    assert (history.standings()[0].series, history.standings()[0].since) == (BOOKS, since)
    assert night(history, BOOKS).news
    assert [night(history, series, "broken").news for series in (BOOKS, MAPS)] == [True, False]


def test_crawls_that_write_at_once_lose_nothing_and_alert_once(place):
    ready = threading.Barrier(6)

    def crawl(count):
        history = History(place)
        ready.wait()
        return night(history, BOOKS, "broken", count).news

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(crawl, range(6))) == 1
    assert sorted(crawl.figures.records for crawl in History(place).crawls(BOOKS)) == list(range(6))


def test_pruning_keeps_what_baselines_need_and_forgets_what_is_no_longer_crawled(history, place, clock, monkeypatch):
    for name, value in {"KEPT": 2, "EARLIEST": 1, "RECENT": 2, "KNOWN_CRAWLS": 1}.items():
        monkeypatch.setattr(history_module, name, value)
    night(history, MAPS)
    for count in range(1, 9):
        clock.now += 30 * DAY
        night(history, BOOKS, "ok" if count <= 5 else "broken", count)
    assert [crawl.figures.records for crawl in history.crawls(BOOKS)] == [1, 4, 5, 7, 8]
    assert history.memory("shop", "line")[1] == [{"title": "of 5"}]
    assert ([standing.series for standing in history.standings()], history.crawls(MAPS)) == ([BOOKS], [])


def test_accepting_makes_a_degraded_crawl_the_baseline_and_forgets_a_broken_one(history):
    for series, status, count in [(BOOKS, "ok", 50), (BOOKS, "degraded", 5), (MAPS, "broken", 0)]:
        night(history, series, status, count)
    assert [history.accept(BOOKS), history.accept(MAPS)] == [True, False]
    baseline = history.baseline(BOOKS, "line")
    assert (counts(baseline.recent), counts(baseline.earliest)) == ([5], [5])
    assert [(standing.series, standing.status) for standing in history.standings()] == [(BOOKS, "ok")]


def test_text_from_pages_stays_text(history):
    text = "'); DROP TABLE vexspider_states; -- \0 \ud83d %s :x é"
    history.turn(Series("shop", {"query": text}), "broken", [text])
    (standing,) = history.standings()
    assert (standing.series.arguments, standing.reasons) == ({"query": text}, [text])


def test_a_newer_format_is_refused_and_left_as_it_is(history, place):
    night(history, BOOKS)
    engine = Database(place)._engine
    with engine.begin() as connection:
        connection.execute(formats.update().values(version=2))
    for use in (history.standings, lambda: night(history, BOOKS), lambda: history.accept(BOOKS)):
        with pytest.raises(HistoryError, match=r"has format 2.*upgrade vexspider"):
            use()
    with engine.connect() as connection:
        assert connection.scalars(sa.select(formats.c.version)).all() == [2]
        assert connection.scalars(sa.select(crawls.c.status)).all() == ["ok"]


def test_a_shared_run_is_added_once_and_no_worker_softens_what_another_found(history):
    night(history, BOOKS)
    for count in (11, 12):
        history.add(BOOKS, "line", "ok", figures(records(count)), [], run="shared")
    assert counts(history.baseline(BOOKS, "line").recent) == [10, 11]
    assert counts(history.baseline(BOOKS, "line", run="shared").recent) == [10]
    turns = [history.turn(BOOKS, status, ["why"], at_least=True) for status in ("broken", "degraded", "broken")]
    assert [turn.news for turn in turns] == [True, False, False]


def test_a_database_of_format_1_still_serves(tmp_path):
    """history-1.sql is a dump of one that the first release wrote. Never write it anew."""
    with closing(sqlite3.connect(tmp_path / "old")) as old:
        old.executescript(Path(__file__).with_name("history-1.sql").read_text("utf-8"))
    history = History(str(tmp_path / "old"), Clock())
    assert [(s.series, s.status, s.reasons) for s in history.standings()] == [(BOOKS, "degraded", ["why"])]
    (finding,) = drift(figures(records(priced=15)), history.baseline(BOOKS, lineage(WRAPPER)), WRAPPER)
    assert str(finding) == "price: filled in 15% of records, usually 80%"
    assert night(history, BOOKS).before.status == "degraded"


def test_a_file_that_is_no_database_is_left_alone_and_reading_creates_none(tmp_path):
    (tmp_path / "notes").write_text("my notes " * 100)
    with pytest.raises(HistoryError, match="not a database"):
        night(History(str(tmp_path / "notes")), BOOKS)
    assert History(f"sqlite:///{tmp_path}/absent").standings() == []
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"notes": "my notes " * 100}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda url: url.replace(PASSWORD, "s3cret-but-wrong"),
        lambda url: url.replace(PASSWORD, "p@s3cret"),
        lambda url: url.replace(f":{PASSWORD}", "") + "_absent?password=s3cret",
        lambda url: url.replace("postgresql", "oracle"),
        lambda url: url.replace("://", ":"),
    ],
)
def test_no_error_shows_the_password(postgres_server, spoil):
    with pytest.raises(HistoryError) as raised:
        History(spoil(f"{postgres_server}/postgres")).standings()
    assert "s3cret" not in str(raised.value)
    assert "\n" not in str(raised.value)
