"""The history, in SQLite and in PostgreSQL."""

import threading
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
import sqlalchemy as sa

from tests.health.goods import DAY, WRAPPER, crawled, figures, records
from tests.postgres import PASSWORD
from vexspider.errors import HistoryError
from vexspider.health.history import baseline as baseline_module
from vexspider.health.history import pruning
from vexspider.health.history.baseline import Baseline
from vexspider.health.history.crawls import History
from vexspider.health.history.database import Database
from vexspider.health.history.series import Series
from vexspider.health.history.tables import FORMAT, crawls, formats

BOOKS, MAPS = Series("shop", {"query": "books"}), Series("shop", {"query": "maps"})


def night(history, series, status="ok", count=10, whole=True):
    change = history.set_state(series, status, [] if status == "ok" else ["why"], whole=whole)
    history.add(series, WRAPPER, status, figures(records(count)), [{"title": f"of {count}"}], whole=whole)
    return change


def counts(past):
    return [each.figures.records for each in past]


def test_baselines_are_of_healthy_crawls_with_the_same_arguments(history):
    assert (history.baseline(BOOKS, WRAPPER), history.states()) == (Baseline(), [])
    for series, status, count in [(BOOKS, "ok", 10), (MAPS, "ok", 300), (BOOKS, "degraded", 2), (BOOKS, "ok", 11)]:
        night(history, series, status, count)
    assert counts(history.baseline(BOOKS, WRAPPER).recent) == [10, 11]
    past, known = history.memory("shop", WRAPPER)
    assert [each.records for each in past] == [11, 300, 10]
    assert known == [{"title": "of 11"}, {"title": "of 300"}, {"title": "of 10"}]


def test_a_crawl_that_was_cut_short_is_a_baseline_only_for_its_like_and_ends_no_alarm(history):
    for count, whole in [(3, False), (50, True), (4, False)]:
        night(history, BOOKS, "ok", count, whole)
    assert [counts(history.baseline(BOOKS, WRAPPER, whole=whole).recent) for whole in (True, False)] == [[50], [3, 4]]
    assert night(history, BOOKS, "broken", whole=False).news
    assert night(history, BOOKS, "ok", whole=False).news
    night(history, BOOKS, "degraded", 20)
    assert not night(history, BOOKS, "ok", whole=False).news
    assert (history.states()[0].status, history.accept(BOOKS)) == ("degraded", True)
    assert [counts(history.baseline(BOOKS, WRAPPER, whole=whole).recent) for whole in (True, False)] == [[20], []]


def test_a_crawl_that_was_cut_short_alarms_only_if_it_is_also_unlike_the_whole_ones(history):
    def part(series, priced):
        return crawled(history, series, records(priced=priced), whole=False)

    crawled(history, BOOKS, records(priced=50))
    assert [part(BOOKS, priced) for priced in (100, 50, 0)] == [[], [], ["price: filled in 0% of records, usually 75%"]]
    crawled(history, MAPS, records(priced=0))
    history.accept(MAPS)
    assert part(MAPS, 0) == []


@pytest.mark.parametrize(
    ("nights", "began"),
    [
        ("degraded failed degraded", 0),
        ("degraded broken degraded", 0),
        ("degraded empty degraded", 0),
        ("broken failed broken", 0),
        ("empty broken empty", 0),
        ("degraded ok degraded", 2),
        ("broken degraded broken", 2),
        ("failed broken", 1),
        ("ok failed ok", 2),
    ],
)
def test_a_night_that_shows_nothing_does_not_reset_since(tmp_path, clock, nights, began):
    history = History(str(tmp_path / "history"), clock)
    for number, status in enumerate(nights.split()):
        clock.now = number * DAY
        night(history, BOOKS, status)
    assert history.states()[0].since // DAY == began


def test_new_arguments_take_over_from_a_single_crawl_and_do_not_cure_a_series(history, clock):
    night(history, Series("shop", {"day": "1"}), "broken")
    clock.now += DAY
    assert not night(history, Series("shop", {"day": "2"}), "broken").news
    assert night(history, Series("shop", {"day": "3"})).news
    for _ in range(2):
        night(history, BOOKS, "broken")
    change = night(history, MAPS)
    assert (change.before, change.news) == (None, False)


def test_a_database_in_sql_ascii_serves(postgres_server):
    with psycopg.connect(f"{postgres_server}/postgres", autocommit=True) as connection:
        connection.execute("CREATE DATABASE plain ENCODING 'SQL_ASCII' TEMPLATE template0")
    history, series = History(f"{postgres_server}/plain"), Series("thé", {"query": "茶"})
    crawled(history, series, records())
    reasons = crawled(history, series, records(title=lambda _: "Thé 茶"))
    assert reasons == ["title: 100% of values are “Thé 茶”; usually they differ"]
    assert [(state.series, state.reasons) for state in history.states()] == [(series, reasons)]


def test_only_a_change_is_news_and_arguments_do_not_undo_each_other(history, clock):
    assert [night(history, series).news for series in (BOOKS, MAPS)] == [False, False]
    assert night(history, BOOKS, "broken").news
    since = history.states()[0].since
    clock.now += DAY
    assert [night(history, MAPS).news, night(history, BOOKS, "broken").news] == [False, False]
    assert (history.states()[0].series, history.states()[0].since) == (BOOKS, since)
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
    for name, value in {"KEPT": 2, "RECENT": 2, "KNOWN_CRAWLS": 1}.items():
        monkeypatch.setattr(pruning, name, value)
    monkeypatch.setattr(baseline_module, "EARLIEST", 1)
    night(history, MAPS)
    for count in range(1, 9):
        clock.now += 30 * DAY
        night(history, BOOKS, "ok" if count <= 5 else "broken", count)
    assert [crawl.figures.records for crawl in history.crawls(BOOKS)] == [1, 4, 5, 7, 8]
    assert history.memory("shop", WRAPPER)[1] == [{"title": "of 5"}]
    assert ([state.series for state in history.states()], history.crawls(MAPS)) == ([BOOKS], [])


def test_accepting_makes_a_degraded_crawl_the_baseline_and_forgets_a_broken_one(history):
    for series, status, count in [(BOOKS, "ok", 50), (BOOKS, "degraded", 5), (MAPS, "broken", 0)]:
        night(history, series, status, count)
    assert [history.accept(BOOKS), history.accept(MAPS)] == [True, False]
    baseline = history.baseline(BOOKS, WRAPPER)
    assert (counts(baseline.recent), counts(baseline.earliest)) == ([5], [5])
    assert [(state.series, state.status) for state in history.states()] == [(BOOKS, "ok")]


def test_text_from_pages_stays_text(history):
    text = "'); DROP TABLE vexspider_states; -- \0 \ud83d %s :x é"
    history.set_state(Series("shop", {"query": text}), "broken", [text])
    (state,) = history.states()
    assert (state.series.arguments, state.reasons) == ({"query": text}, [text])


def test_a_newer_format_is_refused_and_left_as_it_is(history, place):
    night(history, BOOKS)
    engine = Database(place)._engine
    with engine.begin() as connection:
        connection.execute(formats.update().values(version=FORMAT + 1))
    for use in (history.states, lambda: night(history, BOOKS), lambda: history.accept(BOOKS)):
        with pytest.raises(HistoryError, match=rf"has format {FORMAT + 1}.*upgrade vexspider"):
            use()
    with engine.connect() as connection:
        assert connection.scalars(sa.select(formats.c.version)).all() == [FORMAT + 1]
        assert connection.scalars(sa.select(crawls.c.status)).all() == ["ok"]


def test_a_shared_run_is_added_once_and_no_worker_softens_what_another_found(history):
    night(history, BOOKS)
    for count in (11, 12):
        history.add(BOOKS, WRAPPER, "ok", figures(records(count)), [], run="shared")
    assert counts(history.baseline(BOOKS, WRAPPER).recent) == [10, 11]
    assert counts(history.baseline(BOOKS, WRAPPER, run="shared").recent) == [10]
    changes = [history.set_state(BOOKS, status, ["why"], final=False) for status in ("broken", "degraded", "broken")]
    assert [change.news for change in changes] == [True, False, False]


def test_a_file_that_is_no_database_is_left_alone_and_reading_creates_none(tmp_path):
    (tmp_path / "notes").write_text("my notes " * 100)
    with pytest.raises(HistoryError, match="not a database"):
        night(History(str(tmp_path / "notes")), BOOKS)
    assert History(f"sqlite:///{tmp_path}/absent").states() == []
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
        History(spoil(f"{postgres_server}/postgres")).states()
    assert "s3cret" not in str(raised.value)
    assert "\n" not in str(raised.value)


def test_calls_that_are_made_together_see_each_other_and_count_all_or_not_at_all(history):
    with history.together():
        assert history.states() == []
        night(history, BOOKS)
        assert counts(history.baseline(BOOKS, WRAPPER).recent) == [10]
    with pytest.raises(HistoryError), history.together():
        assert len(history.states()) == 1
        night(history, MAPS)
        history.set_state(BOOKS, "broken", [])
        raise OSError("the disk is full")
    assert [(state.series, state.status) for state in history.states()] == [(BOOKS, "ok")]
