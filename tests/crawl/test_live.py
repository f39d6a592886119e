"""Crawling pages that scripts build."""

import pytest
from pytest_twisted import ensureDeferred
from scrapy import Request, Spider

from tests.crawl import shop
from tests.site import Reply
from vexspider.crawl import PageItem


@ensureDeferred
async def test_a_live_wrapper_loads_its_page_once_and_ignores_an_endless_image(site, crawl, never):
    site.put("/endless.png", never)
    url = site.put("/teas", shop.scripted() + "<img src=/endless.png>")
    done = await crawl(wrapper="live_teas", url=site.put("/old", Reply(status=302, headers={"Location": url})))
    assert (done.items, done.alerts, site.hits("/teas")) == (shop.items(url), [], 1)
    assert (done.stats["vexspider/rendered/live"], done.stats.get("vexspider/rendered/layout")) == (1, None)


@ensureDeferred
@pytest.mark.parametrize("cached", [False, True])
async def test_a_page_that_fails_in_layout_mode_is_tried_live_before_any_verdict(site, crawl, tmp_path, cached):
    url = site.put("/teas", shop.scripted())
    settings = {"HTTPCACHE_ENABLED": cached, "HTTPCACHE_DIR": str(tmp_path / "cache"), "JOBDIR": str(tmp_path / "job")}
    done = await crawl(wrapper="teas", url=url, settings=settings)
    assert (done.items, done.alerts, done.exit_code) == (shop.items(url), [], 0)
    assert (done.stats["vexspider/rendered/layout"], done.stats["vexspider/rendered/live"]) == (1, 1)
    assert "scheduler/unserializable" not in done.stats


@ensureDeferred
async def test_a_file_can_run_live(crawl, tmp_path):
    (tmp_path / "teas.html").write_text(shop.scripted(), encoding="utf-8")
    done = await crawl(wrapper="teas", url="teas.html")
    assert done.items == shop.items((tmp_path / "teas.html").as_uri())


@ensureDeferred
async def test_an_unreachable_live_page_is_one_line(crawl, closed_url):
    done = await crawl(wrapper="live_teas", url=closed_url, settings={"ROBOTSTXT_OBEY": False})
    assert (done.exit_code, len(done.alerts)) == (1, 1)
    assert done.alerts[0].startswith(f"ERROR cannot reach {closed_url}: net::ERR_CONNECTION_REFUSED")


@ensureDeferred
async def test_json_comes_back_as_json_and_headers_stay_with_their_site(site, other_site, crawl):
    data = site.put("/data", Reply('{"a": 1}', content_type="application/json"))
    url = site.put("/teas", shop.scripted() + f"<iframe src={other_site.put('/advert', '')}></iframe>")

    class Own(Spider):
        name = "own"

        async def start(self):
            for address in (data, url):
                yield Request(address, headers={"X-Key": "secret"}, meta={"vexspider_wrapper": "live_teas"})

        def parse(self, response):
            yield response.json() if response.url == data else PageItem(response)

    done = await crawl(Own)
    assert sorted(done.items, key=len) == [{"a": 1}, *shop.items(url)]
    assert {request.headers["X-Key"] for request in site.requests if request.path == "/teas"} == {"secret"}
    assert [request.headers["X-Key"] for request in other_site.requests] == [None]
