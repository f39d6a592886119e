"""The same pages, read through every entry: the Python API, `verify`, `extract`, a crawl and the labeller."""

import json
import re

from pytest_twisted import ensureDeferred
from scrapy import Request, Spider

from tests import in_process
from tests.crawl import shop
from tests.crawl.conftest import crawl, store, teas  # noqa: F401
from tests.site import Reply
from vexspider import Reader
from vexspider.browser import live
from vexspider.crawl import PageItem
from vexspider.labeller.loading import Loader
from vexspider.reader.reading import read

UNPRICED = [tea | {"price": None} for tea in shop.TEAS]
WITHOUT_PRICES = re.sub("<div class=price.*?</div>", "", shop.listing())
XHTML = '<html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body><ul>{}</ul></body></html>'
XHTML = XHTML.format(re.sub(r"class=(\w+)", r"class='\1'", shop.rows(shop.TEAS)))
UNDECLARED = shop.listing().replace("<meta charset=utf-8>", "").encode("cp1252")
PAGES = {
    "/plain": (shop.listing(), "ok", shop.TEAS),
    "/filled": (shop.scripted(), "ok", shop.TEAS),
    "/wiped": (WITHOUT_PRICES + "<script>document.querySelector('ul').remove()</script>", "degraded", UNPRICED),
    "/forwarding": ("<meta http-equiv=refresh content='1; url=/plain?moved'>We have moved", "ok", shop.TEAS),
    "/staying": (shop.listing() + "<meta http-equiv=refresh content='60; url=/gone'>", "ok", shop.TEAS),
    "/xhtml": (Reply(XHTML, content_type="application/xhtml+xml"), "ok", shop.TEAS),
    "/undeclared": (Reply(UNDECLARED, content_type="text/html"), "ok", shop.TEAS),
}


@ensureDeferred
async def test_every_entry_reads_a_page_alike(site, crawl, teas, background, renderer, monkeypatch):  # noqa: F811
    monkeypatch.setattr(live, "PATIENCE", 0.5)
    monkeypatch.setattr(live, "STEADY", 0.2)
    expected = {site.put(path, page): (status, records) for path, (page, status, records) in PAGES.items()}

    def printed(command, *options):
        return list(map(json.loads, in_process.run(".", command, "teas", *expected, *options).stdout.splitlines()))

    def by_page(statuses, items):
        own = {url: [{name: i[name] for name in teas.fields} for i in items if i["_url"] == url] for url in expected}
        return {url: (statuses[url], own[url]) for url in expected}

    with Reader() as reader:
        readings = {url: reader.read(teas, url) for url in expected}
    assert {url: (each.verdict.status, each.records) for url, each in readings.items()} == expected

    shown = {url: read(teas, background.run(Loader(renderer).load(teas, url)).layer) for url in expected}
    assert {url: (each.verdict.status, each.records) for url, each in shown.items()} == expected

    verdicts = {line["url"]: line["status"] for line in printed("verify", "--json")}
    assert by_page(verdicts, printed("extract")) == expected

    statuses = {}

    class Own(Spider):
        name = "own"

        async def start(self):
            for url in expected:
                yield Request(url, meta={"vexspider_wrapper": "teas"})

        def parse(self, response):
            statuses[response.meta.get("redirect_urls", [response.url])[0]] = response.reading.verdict.status
            yield PageItem(response, extra={"asked": response.meta.get("redirect_urls", [response.url])[0]})

    done = await crawl(Own, settings={"RETRY_ENABLED": False, "JOBDIR": "job", "VEXSPIDER_REPAIR": "off"})
    assert by_page(statuses, [item | {"_url": item["asked"]} for item in done.items]) == expected
    assert "scheduler/unserializable" not in done.stats
