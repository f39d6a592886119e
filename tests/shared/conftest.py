import json
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
import scrapy
from twisted.internet.defer import ensureDeferred

from tests.crawl.conftest import closed_url, command, crawl, store, teas  # noqa: F401
from tests.navigate.conftest import book, books, control, save  # noqa: F401

FEED = {"FEEDS": {"out.jsonl": {"format": "jsonl", "overwrite": True}}}


class Process:
    """`vexspider crawl`, with a feed and a log of its own."""

    def __init__(self, arguments, feed):
        self._log = feed.with_name(f"{feed.name}.{time.monotonic_ns()}.log")
        with self._log.open("w") as log:
            line = [sys.executable, "-m", "vexspider", "crawl", *arguments, "-O", feed]
            self.process = subprocess.Popen(line, stderr=log)

    @property
    def log(self):
        return self._log.read_text()

    def end(self):
        """Its exit code, and what it logged as an error."""
        self.process.wait(timeout=180)
        assert "Traceback" not in self.log, self.log
        assert "s3cret" not in self.log
        return self.process.returncode, [line.split("ERROR: ")[1] for line in self.log.split("\n") if "ERROR: " in line]

    def kill(self):
        if self.process.poll() is None:
            children = psutil.Process(self.process.pid).children(recursive=True)
            self.process.kill()
            self.process.wait()
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.kill()


@pytest.fixture
def start(redis, store, tmp_path):  # noqa: F811
    """Starts a worker of the run `night` on the pages of urls.txt, in a process of its own."""
    started = []

    def start(feed, **settings):
        settings = {"REDIS_URL": redis.url, "AUTOTHROTTLE_ENABLED": 0, "VEXSPIDER_EVIDENCE_BYTES": 0} | settings
        options = [part for name, value in settings.items() for part in ("-s", f"{name}={value}")]
        started.append(Process(["teas", "-a", "urls=urls.txt", "-a", "run=night", *options], tmp_path / feed))
        return started[-1]

    yield start
    for process in started:
        process.kill()


@pytest.fixture
def work(crawl, redis):  # noqa: F811
    """Starts a worker in this process, and gives a Deferred for its outcome."""

    def work(spider="source", settings=None, run="night", **arguments):
        return ensureDeferred(crawl(spider, {"REDIS_URL": redis.url, **(settings or {})}, run=run, **arguments))

    return work


@pytest.fixture
def numbered(site):
    def numbered(count, page="tea"):
        site.put("/n", page)
        return [site.url(f"/n?{number}") for number in range(count)]

    return numbered


def plain_spider(urls):
    """A user's spider that needs no browser: an item for each page."""

    class Plain(scrapy.Spider):
        name = "plain"
        start_urls = urls

        def parse(self, response):
            yield {"url": response.url, "text": response.text}

    return Plain


def items_of(urls):
    return in_order({"url": url, "text": "tea"} for url in urls)


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def records_in(*feeds):
    """A worker that was killed may have left the start of one more."""
    return [json.loads(line) for feed in feeds for line in feed.read_text().split("\n")[:-1]]


def in_order(records):
    return sorted(records, key=json.dumps)
