"""What keeps a worker from starting, and what a crawl that is not shared goes without."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from pytest_twisted import ensureDeferred

from tests.shared.conftest import items_of, plain_spider
from vexspider.crawl.shared import codec
from vexspider.errors import VexspiderError


@ensureDeferred
@pytest.mark.parametrize(
    ("settings", "line"),
    [
        ({"FEEDS": {"out.json": {"format": "json"}}}, "the feed out.json is json: .* plain .jsonl or .csv file"),
        ({"FEEDS": {"out.gz": {"format": "csv", "postprocessing": []}}}, "the feed out.gz is compressed"),
        ({"FEEDS": {"ftp://127.0.0.1:{closed}/a": {"format": "csv"}}}, "is stored only at the end"),
        ({"REDIS_URL": "redis://:s3cret@127.0.0.1:{closed}"}, r"cannot use Redis at 127.0.0.1:\d+: .*refused"),
        ({"REDIS_URL": "redis://:s3cret@127.0.0.1:{port}"}, "cannot use Redis at .*invalid username-password"),
    ],
)
async def test_a_worker_is_refused_with_one_line(site, numbered, work, redis, closed_url, caplog, settings, line):
    caplog.set_level("DEBUG")
    ports = {"{closed}": closed_url.split(":")[2].split("/")[0], "{port}": str(redis.port)}
    filled = codec.loads(re.sub("{closed}|{port}", lambda found: ports[found[0]], codec.dumps(settings)))
    done = await work(plain_spider(numbered(1)), filled)
    assert (done.exit_code, site.requests, redis.client.keys(), list(Path().glob("out*"))) == (1, [], [], [])
    assert re.search(line, *done.alerts)
    assert "s3cret" not in caplog.text


@ensureDeferred
@pytest.mark.parametrize(
    ("settings", "run", "line"),
    [
        ({}, " ", "give every worker the same -a run=ID"),
        ({"REDIS_URL": "redis://me:12/s3cret@127.0.0.1"}, "night", "REDIS_URL is not like redis://USER"),
        ({"REDIS_URL": "s3cret"}, "night", "REDIS_URL is not like redis://USER"),
        ({"VEXSPIDER_LEASE": "soon"}, "night", "VEXSPIDER_LEASE is 'soon', and must be a number of seconds, 1 or more"),
        ({"VEXSPIDER_RUN_KEPT": 60}, "night", "VEXSPIDER_RUN_KEPT is 60, .* 120 or more"),
        ({"SCHEDULER": "scrapy_redis.scheduler.Scheduler"}, "night", "has its own SCHEDULER"),
    ],
)
async def test_a_bad_setting_refuses_the_worker(work, settings, run, line):
    with pytest.raises(VexspiderError, match=line) as refusal:
        await work(plain_spider([]), settings, run=run)
    assert "s3cret" not in str(refusal.value)


@ensureDeferred
async def test_only_a_worker_needs_the_extra(numbered, work, crawl, monkeypatch):
    for name in list(sys.modules):
        if name.split(".")[0] in ("redis", "scrapy_redis"):
            monkeypatch.setitem(sys.modules, name, None)
    urls = numbered(1)
    with pytest.raises(VexspiderError, match=r"REDIS_URL needs `pip install vexspider\[redis\]`"):
        await work(plain_spider(urls))
    alone = await crawl(plain_spider(urls), run="night")
    assert alone.items == items_of(urls)
    assert alone.alerts == ["WARNING without -s REDIS_URL=…, -a run shares nothing: this process crawls it all"]


def test_a_plain_crawl_does_not_import_redis():
    code = "import sys, vexspider.crawl.spider; print([name for name in sys.modules if name.endswith('redis')])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
