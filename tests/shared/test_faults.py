"""Workers in processes of their own, which are killed, interrupted, or lose Redis."""

import csv
import json
import signal
import threading

import pytest

from tests.crawl import shop
from tests.shared.conftest import in_order, records_in, until
from vexspider.health.history.crawls import History


@pytest.fixture
def teashop(site, tmp_path):
    """Lists so many pages in urls.txt, which answer when `answer` returns, and gives their records."""

    def teashop(pages, answer):
        site.put("/teas", lambda request: answer(request) or shop.listing(shop.MENU))
        urls = [site.url(f"/teas?{n}") for n in range(pages)]
        (tmp_path / "urls.txt").write_text("\n".join(urls))
        return in_order(item for url in urls for item in shop.items(url, shop.MENU))

    return teashop


def distinct(records):
    return in_order({json.dumps(record): record for record in records}.values())


def test_two_workers_share_300_pages_and_one_is_killed(site, teashop, start, postgres_url, tmp_path):
    feeds, agents, killed = [tmp_path / "doomed.jsonl", tmp_path / "other.jsonl"], [], threading.Event()

    def answer(request):
        agents.append(agent := request.headers["User-Agent"])
        if agents.count(agent) > 100:  # whichever is faster, both have a part, and the first dies in mid-flight
            killed.wait(120)

    wanted = teashop(300, answer)
    settings = {"VEXSPIDER_LEASE": 6, "VEXSPIDER_HISTORY": postgres_url}
    doomed, other = (start(feed, USER_AGENT=feed.stem, **settings) for feed in feeds)
    until(lambda: agents.count("doomed") > 100 and "other" in agents)
    doomed.kill()
    killed.set()

    assert other.end() == (0, [])
    assert "requests taken over" in other.log
    assert all(records_in(feed) for feed in feeds)
    found = records_in(*feeds)
    assert distinct(found) == wanted
    assert len(found) < 1.1 * len(wanted)
    history = History(postgres_url)
    (state,) = history.states()
    (crawl,) = history.crawls(state.series)
    assert (state.status, crawl.figures.records_a_page) == ("ok", len(shop.MENU))
    # In its last seconds the dead one may have written records that it had not counted, or the reverse.
    assert len(records_in(feeds[1])) <= crawl.figures.records < 1.1 * len(wanted)


def test_the_same_command_resumes_after_a_signal_and_after_redis_is_lost(site, teashop, start, redis, tmp_path):
    feed, gate = tmp_path / "out.csv", threading.Semaphore(20)
    wanted = teashop(80, lambda _: None if gate.acquire(timeout=120) else "")
    feed.write_text("yesterday\n")

    def rows():
        with feed.open(newline="") as file:
            return [row | {"origin": row["origin"] or None} for row in csv.DictReader(file)]

    # With leases this long, the run could not end unless the first worker handed its own back.
    first = start(feed, VEXSPIDER_LEASE=3600)
    until(lambda: len(site.requests) > 24)
    first.process.send_signal(signal.SIGTERM)
    until(lambda: "Closing spider" in first.log)
    gate.release(20)
    assert first.end() == (0, [])
    assert "which is not done" in first.log
    assert History(str(tmp_path / ".vexspider/history.sqlite")).states() == []
    written = rows()
    assert len(written) == len(distinct(written)) == len(shop.MENU) * (len(site.requests) - site.hits("/robots.txt"))

    second = start(feed, VEXSPIDER_LEASE=3)
    until(lambda: len(site.requests) > 45)
    redis.kill()
    gate.release(1000)
    code, (error,) = second.end()
    assert (code, "finished" in second.log, "'finish_reason': 'redis_failed'" in second.log) == (1, False, True)
    assert error.startswith(f"cannot use Redis at 127.0.0.1:{redis.port}/0: ")

    redis.start()
    with feed.open("a") as torn:
        torn.write('"Half a\nrecord\n')
    assert start(feed).end() == (0, [])
    assert rows()[: len(written)] == written
    assert distinct(rows()) == wanted
    assert len(rows()) <= len(wanted) + 20 * len(shop.MENU)
