"""The add-on in someone's own Scrapy project."""

import asyncio
import re
from dataclasses import dataclass

import attrs
import pydantic
import pytest
import scrapy
from itemadapter import ItemAdapter
from pytest_twisted import ensureDeferred
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.exceptions import DropItem

from tests.crawl import shop
from tests.crawl.conftest import PROJECT
from tests.site import Reply
from vexspider.crawl import PageItem


def spider(parse, *urls, wrapper="teas", **request):
    async def start(_):
        for url in urls:
            yield scrapy.Request(url, meta={"vexspider_wrapper": wrapper} if wrapper else {}, **request)

    return type("Own", (scrapy.Spider,), {"name": "own", "start": start, "parse": lambda _, response: parse(response)})


class ScrapyTea(scrapy.Item):
    name = scrapy.Field()
    shop = scrapy.Field()
    _url = scrapy.Field()


@dataclass
class DataTea:
    name: str
    shop: str
    _url: str


@attrs.define
class AttrsTea:
    name: str
    shop: str
    _url: str


class PydanticTea(pydantic.BaseModel):
    name: str
    shop: str


@ensureDeferred
async def test_the_spider_in_the_manual_works(site, crawl):
    blocks = re.findall(r"```python\n(.*?)```", (PROJECT / "docs" / "own-project.md").read_text("utf-8"), re.DOTALL)
    code = next(block for block in blocks if "class TeaSpider" in block)
    first = site.put("/teas", shop.listing() + "<a rel=next href=/more>Next</a>")
    second = site.put("/more", shop.listing(shop.TEAS[::-1]))
    names = {}
    exec(code.replace("https://shop.example/teas", first), names)
    done = await crawl(names["TeaSpider"])
    assert done.items == shop.items(first) + shop.items(second, shop.TEAS[::-1])


@ensureDeferred
async def test_items_take_any_class_and_get_the_fields_that_it_declares(site, crawl):
    url = site.put("/teas", shop.listing())
    classes = (ScrapyTea, DataTea, AttrsTea, PydanticTea)
    done = await crawl(spider(lambda r: [PageItem(r, item_class=c, extra={"shop": "Kettle"}) for c in classes], url))
    for item_class in classes:
        address = {} if item_class is PydanticTea else {"_url": url}
        found = [ItemAdapter(item).asdict() for item in done.items if type(item) is item_class]
        assert found == [{"name": tea["name"], "shop": "Kettle", **address} for tea in shop.TEAS]
    lacks = "does not declare origin, price, so the items of teas go without"
    assert done.alerts == [f"WARNING {item_class.__name__} {lacks}" for item_class in classes]


@ensureDeferred
async def test_each_record_passes_the_projects_pipelines_once(site, crawl):
    class Slow:
        async def process_item(self, item):
            await asyncio.sleep(0.01)
            if not item["origin"]:
                raise DropItem("no origin")
            return {**item, "passes": item.get("passes", 0) + 1}

    url = site.put("/teas", shop.listing())
    done = await crawl(spider(lambda r: [PageItem(r)], url), {"ITEM_PIPELINES": {Slow: 0}})
    assert done.items == [{**item, "passes": 1} for item in shop.items(url) if item["origin"]]
    assert (done.stats["item_scraped_count"], done.stats["item_dropped_count"]) == (5, 1)


@ensureDeferred
async def test_a_callback_sees_the_layer_and_the_reading_after_other_middlewares(site, crawl):
    class Rewriting:
        def process_response(self, request, response):
            return response.replace(body=response.body.replace(b"Smoked", b"Smoky"))

    def parse(response):
        assert response.replace(status=201).css("h1::text").get() == response.layer.title
        yield {"status": response.reading.verdict.status, "first": response.reading.records[0]["name"]}

    done = await crawl(spider(parse, site.put("/teas", shop.listing())), {"DOWNLOADER_MIDDLEWARES": {Rewriting: 543}})
    assert done.items == [{"status": "ok", "first": "Smoky Mountain Black"}]


@ensureDeferred
async def test_other_requests_keep_the_projects_handler_and_need_no_browser(site, crawl):
    class Marking(HTTP11DownloadHandler):
        async def download_request(self, request):
            return (await super().download_request(request)).replace(flags=["marked"])

    own = spider(lambda r: [{"class": type(r), "flags": r.flags}], site.put("/teas", shop.listing()), wrapper=None)
    done = await crawl(own, {"DOWNLOAD_HANDLERS": {"http": Marking}, "VEXSPIDER_CHROMIUM": "/no/such/browser"})
    assert (done.items, done.alerts) == ([{"class": scrapy.http.HtmlResponse, "flags": ["marked"]}], [])


@ensureDeferred
async def test_an_error_page_has_a_verdict_though_no_callback_sees_it(site, crawl):
    done = await crawl(spider(lambda r: [{"called": True}], site.put("/teas", Reply(shop.BLOCKED, 403))))
    assert (done.items, done.exit_code) == ([], 4)


@ensureDeferred
async def test_an_errback_gets_scrapys_own_error(crawl, closed_url):
    own = spider(list, closed_url, errback=lambda failure: [{"error": failure.type}])
    assert (await crawl(own)).items == [{"error": scrapy.exceptions.DownloadConnectionRefusedError}]


@ensureDeferred
@pytest.mark.parametrize(
    ("wrapper", "line", "reason"),
    [("coffee", "unknown wrapper 'coffee'", "bad_wrapper"), (None, "no 'vexspider_wrapper'", "no_page_read")],
)
async def test_a_wrong_or_missing_wrapper_name_is_one_line(site, crawl, wrapper, line, reason):
    done = await crawl(spider(lambda r: [PageItem(r)], site.put("/teas", shop.listing()), wrapper=wrapper))
    assert (done.exit_code, done.stats["finish_reason"], len(done.alerts)) == (1, reason, 1)
    assert line in done.alerts[0]
