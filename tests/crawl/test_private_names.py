"""The names that we need of Scrapy, and that it does not document. An override of one that moved would go unnoticed."""

import inspect
import re

import pytest
from scrapy.commands.crawl import Command
from scrapy.core.downloader import Downloader
from scrapy.core.engine import ExecutionEngine, _Slot
from scrapy.core.scraper import Scraper
from scrapy.exporters import CsvItemExporter
from scrapy.extensions.feedexport import FeedExporter
from scrapy_redis.queue import Base

from tests.crawl.conftest import PROJECT

METHODS = [
    ("internals.py", Scraper, "start_itemproc_async", "item response"),
    ("commands/crawl.py", Command, "_create_crawler", "spidercls"),
    ("exporters/feeds.py", FeedExporter, "_close_slot", "slot spider"),
    ("exporters/feeds.py", FeedExporter, "_get_file", "slot_"),
    ("exporters/formats.py", CsvItemExporter, "_build_row", "values"),
    ("shared/downloader.py", Downloader, "_get_slot", "request spider"),
    ("shared/downloader.py", Downloader, "_enqueue_request", "request"),
    ("shared/run.py", Base, "_encode_request", "request"),
    ("shared/run.py", Base, "_decode_request", "encoded_request"),
]


def modules_with(pattern):
    crawl = PROJECT / "vexspider" / "crawl"
    return [str(file.relative_to(crawl)) for file in crawl.rglob("*.py") if re.search(pattern, file.read_text("utf-8"))]


def parameters_of(method):
    return " ".join(name for name in inspect.signature(method).parameters if name != "self")


@pytest.mark.parametrize(("module", "owner", "name", "parameters"), METHODS, ids=[row[2] for row in METHODS])
def test_a_method_is_where_we_expect_it_and_one_module_uses_it(module, owner, name, parameters):
    assert parameters_of(getattr(owner, name)) == parameters
    assert modules_with(rf"\b{name}\(") == [module]


def test_the_downloader_still_sends_each_request_through_the_method_that_we_override():
    assert parameters_of(Downloader._download) == "slot request"
    assert "self._download(slot, request)" in inspect.getsource(Downloader)


def test_the_engines_slot_has_what_we_read_and_one_module_reads_it():
    assert "self._slot = _Slot(" in inspect.getsource(ExecutionEngine)
    assert {"closing", "inprogress", "nextcall"} <= set(_Slot.__init__.__code__.co_names)
    assert modules_with(r"\._slot\b") == ["internals.py"]
