"""A feed that fails ends the crawl, with one line and an error code."""

import json
import resource
import subprocess
import sys
from pathlib import Path

import pytest
import scrapy
from pytest_twisted import ensureDeferred

from tests.crawl import shop
from vexspider.crawl.exporters.feeds import REFUSALS
from vexspider.errors import VexspiderError
from vexspider.health.history.crawls import History

FULL = "/dev/full"
PAGES = 200
linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full and prlimit")


@pytest.fixture
def many(site, tmp_path):
    site.put("/teas", shop.listing())
    (tmp_path / "urls.txt").write_text("\n".join(site.url(f"/teas?{n}") for n in range(PAGES)))
    return "urls.txt"


@ensureDeferred
async def test_a_feed_that_cannot_be_opened_stops_the_crawl_and_the_others_end_whole(site, many, crawl, tmp_path):
    feeds = {f"{many}/out.csv": {"format": "csv"}, "out.json": {"format": "json"}}
    done = await crawl(wrapper="teas", urls=many, settings={"FEEDS": feeds})
    assert done.alerts == ["ERROR cannot write the feed urls.txt/out.csv: Not a directory"]
    assert (done.exit_code, done.stats["finish_reason"]) == (1, "feed_failed")
    assert len(site.requests) < PAGES / 2
    assert json.loads((tmp_path / "out.json").read_bytes()) == done.items != []
    assert History(str(tmp_path / ".vexspider/history.sqlite")).states() == []


@linux
def test_a_disk_that_fills_up_stops_the_crawl(site, many, store, tmp_path):
    def page(_):
        if len(site.requests) > 20:  # the browser has started, and keeps its own limit
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (30_000, 30_000))
        return shop.listing()

    site.put("/teas", page)
    line = f"-m vexspider crawl teas -a urls={many} -O out.jsonl -s AUTOTHROTTLE_ENABLED=0"
    line += " -s VEXSPIDER_EVIDENCE_BYTES=0"
    with subprocess.Popen([sys.executable, *line.split()], stderr=subprocess.PIPE, text=True) as process:
        log = process.communicate(timeout=120)[1]
    errors = [line.partition("ERROR: ")[2] for line in log.splitlines() if "ERROR: " in line]
    assert (process.returncode, errors) == (1, ["cannot write the feed out.jsonl: File too large"])
    assert "'finish_reason': 'feed_failed'" in log
    assert not any(word in log for word in ("finished", "Traceback", "Exception"))
    assert ((tmp_path / "out.jsonl").stat().st_size, len(site.requests) < PAGES) == (30_000, True)


@linux
@ensureDeferred
@pytest.mark.parametrize("kind", ["jsonl", "csv"])
async def test_a_feed_that_fails_at_its_last_flush_is_not_finished(site, crawl, caplog, kind):
    caplog.set_level("INFO")
    url = site.put("/teas", shop.listing())
    done = await crawl(wrapper="teas", url=url, settings={"FEEDS": {FULL: {"format": kind}}})
    assert done.alerts == ["ERROR cannot write the feed /dev/full: No space left on device"]
    assert (done.exit_code, done.stats["finish_reason"], "finished" in caplog.text) == (1, "feed_failed", False)


@ensureDeferred
async def test_a_feed_that_cannot_be_stored_is_an_error_without_its_password(site, crawl, closed_url):
    feed = closed_url.replace("http://", "ftp://me:s3cret@")
    done = await crawl(
        wrapper="teas", url=site.put("/teas", shop.listing()), settings={"FEEDS": {feed: {"format": "json"}}}
    )
    assert done.alerts == [f"ERROR cannot write the feed {closed_url.replace('http', 'ftp')}: Connection refused"]
    assert (done.exit_code, done.stats["finish_reason"]) == (1, "feed_failed")


@ensureDeferred
@pytest.mark.parametrize(("odd", "reason"), [(1, "finished"), (REFUSALS, "feed_failed")])
async def test_an_item_that_a_feed_cannot_hold_is_an_error_and_only_a_streak_stops(site, crawl, odd, reason):
    class Odd(scrapy.Spider):
        name = "odd"
        start_urls = (site.put("/", ""),)

        def parse(self, response):
            yield from [{"text": "before"}, *[{"text": "\ud800"}] * odd, {"text": "after"}]

    feeds = {"out.jsonl": {"format": "jsonl", "encoding": "utf-8"}}
    done = await crawl(Odd, {"FEEDS": feeds, "CONCURRENT_ITEMS": 1})
    assert (done.exit_code, done.stats["finish_reason"], len(done.alerts)) == (1, reason, odd)
    assert done.alerts[0].startswith("ERROR the feed out.jsonl cannot hold an item: 'utf-8' codec")
    texts = [json.loads(line)["text"] for line in Path("out.jsonl").read_text().splitlines()]
    assert texts == ["before", *["after"] * (reason == "finished")]


@ensureDeferred
async def test_a_feed_that_cannot_be_set_up_refuses_the_crawl(site, crawl):
    url = site.put("/teas", shop.listing())
    with pytest.raises(VexspiderError, match="a feed cannot be used"):
        await crawl(wrapper="teas", url=url, settings={"FEEDS": {"nowhere://out.csv": {"format": "csv"}}})
    done = await crawl(wrapper="teas", url=url, settings={"FEEDS": {"%(shelf)s.csv": {"format": "csv"}}})
    assert done.alerts == ["ERROR a feed's name has a placeholder that cannot be filled: 'shelf'"]
    assert (done.exit_code, site.requests, list(Path().glob("*.csv"))) == (1, [], [])


@ensureDeferred
async def test_a_second_run_with_a_finished_jobdir_keeps_the_feed_and_says_why(site, crawl, tmp_path):
    url = site.put("/teas", shop.listing())
    settings = {"JOBDIR": "job", "FEEDS": {"out.json": {"format": "json", "overwrite": True}}}
    first, second = [await crawl(wrapper="teas", url=url, settings=settings) for _ in range(2)]
    assert json.loads((tmp_path / "out.json").read_bytes()) == shop.items(url)
    assert (first.alerts, second.exit_code) == ([], 0)
    assert ["JOBDIR job has finished already" in alert for alert in second.alerts] == [True]
