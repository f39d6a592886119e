"""The `source` spider with our settings, in layout mode."""

import csv
import json
import marshal
import pickle
import re
from xml.etree import ElementTree

import pytest
from pytest_twisted import ensureDeferred

from tests.crawl import shop
from tests.site import Reply
from vexspider.browser import USER_AGENT, tab_settings


@ensureDeferred
async def test_each_record_is_an_item_in_order_and_equal_ones_stay_apart(site, crawl):
    url = site.put("/teas", shop.listing())
    done = await crawl(wrapper="teas", url=site.put("/old", Reply(status=301, headers={"Location": url})))
    assert done.items == shop.items(url)
    assert (done.exit_code, done.alerts, done.stats["finish_reason"]) == (0, [], "finished")
    assert {key: value for key, value in done.stats.items() if key.startswith("vexspider/")} == {
        "vexspider/rendered/layout": 1,
        "vexspider/not_compiled/no_plan": 1,
        "vexspider/pages/ok": 1,
        "vexspider/records": 6,
        "vexspider/wrappers/teas/pages/ok": 1,
        "vexspider/wrappers/teas/records": 6,
        "vexspider/wrappers/teas/status": "ok",
    }
    assert [request.path for request in site.requests] == ["/robots.txt", "/old", "/teas"]
    assert {request.headers["User-Agent"] for request in site.requests} == {USER_AGENT}


@ensureDeferred
async def test_every_feed_format_holds_every_record(site, crawl, tmp_path):
    url = site.put("/teas", shop.listing())
    formats = ("json", "jsonl", "csv", "xml", "pickle", "marshal")
    await crawl(wrapper="teas", url=url, settings={"FEEDS": {tmp_path / name: {"format": name} for name in formats}})
    expected = shop.items(url)
    blanked = [{key: value or "" for key, value in item.items()} for item in expected]
    assert json.loads((tmp_path / "json").read_bytes()) == expected
    assert list(map(json.loads, (tmp_path / "jsonl").read_bytes().splitlines())) == expected
    assert list(csv.DictReader((tmp_path / "csv").read_text("utf-8").splitlines())) == blanked
    assert [{f.tag: f.text or "" for f in item} for item in ElementTree.parse(tmp_path / "xml").getroot()] == blanked
    for module in (pickle, marshal):
        with (tmp_path / module.__name__).open("rb") as file:
            assert [module.load(file) for _ in expected] == expected


@ensureDeferred
async def test_many_pages_keep_their_own_records(site, crawl, tmp_path):
    pages = {n: [{**tea, "price": f"${n + 10}.{row}0"} for row, tea in enumerate(shop.TEAS)] for n in range(12)}
    urls = {n: site.put(f"/teas/{n}", shop.listing(teas)) for n, teas in pages.items()}
    (tmp_path / "urls.txt").write_text("\n".join(urls.values()))
    done = await crawl(wrapper="teas", urls="urls.txt")
    for n, url in urls.items():
        assert [item for item in done.items if item["_url"] == url] == shop.items(url, pages[n])


@ensureDeferred
@pytest.mark.parametrize(
    "reply",
    [Reply(shop.BLOCKED, status) for status in (200, 403, 404, 503)] + [Reply("no", 403, "text/plain"), Reply("", 503)],
    ids=["200", "403", "404", "503", "text", "blank"],
)
async def test_a_block_or_error_page_makes_the_wrapper_broken(site, crawl, reply):
    done = await crawl(wrapper="teas", url=site.put("/teas", reply))
    assert (done.items, done.exit_code, done.stats["vexspider/pages/broken"]) == ([], 4, 1)
    assert len(done.alerts) == 1
    assert re.match(r"ERROR.*teas.*broken", done.alerts[0])


@ensureDeferred
async def test_a_passing_outage_is_retried_before_any_verdict(site, crawl):
    url = site.put("/teas", lambda _: shop.listing() if site.hits("/teas") > 1 else Reply(shop.BLOCKED, 503))
    done = await crawl(wrapper="teas", url=url)
    assert (done.items, done.exit_code, done.alerts) == (shop.items(url), 0, [])


@ensureDeferred
async def test_a_start_page_that_robots_txt_forbids_is_an_error(site, crawl):
    site.put("/robots.txt", Reply("User-agent: vexspider\nDisallow: /teas", content_type="text/plain"))
    url = site.put("/teas", shop.listing())
    done = await crawl(wrapper="teas", url=url)
    assert (done.exit_code, site.hits("/teas")) == (1, 0)
    assert done.alerts == [f"ERROR cannot reach {url}: Forbidden by robots.txt"]


@ensureDeferred
async def test_a_start_page_that_is_no_html_is_an_error(site, crawl):
    url = site.put("/teas", Reply("[]", content_type="application/json"))
    done = await crawl(wrapper="teas", url=url)
    assert (done.exit_code, done.alerts) == (1, [f"ERROR {url} is not an HTML page: its type is application/json"])


@ensureDeferred
async def test_one_unreachable_page_does_not_cost_the_others(site, crawl, closed_url, tmp_path):
    url = site.put("/teas", shop.listing())
    (tmp_path / "urls.txt").write_text(f"{closed_url}\n{url}\n")
    done = await crawl(wrapper="teas", urls="urls.txt")
    assert (done.items, done.exit_code, done.stats["vexspider/pages/failed"]) == (shop.items(url), 1, 1)


@ensureDeferred
async def test_a_page_that_will_not_render_is_retried_and_then_named(site, crawl, never, monkeypatch):
    monkeypatch.setattr(tab_settings.TabSettings, "patience", {"images": 60000})
    site.put("/endless.png", never)
    url = site.put("/teas", shop.listing() + "<img src=/endless.png>")
    done = await crawl(wrapper="teas", url=url, settings={"DOWNLOAD_TIMEOUT": 1.5, "RETRY_TIMES": 1})
    assert (done.exit_code, site.hits("/teas")) == (1, 2)
    assert done.alerts == [f"ERROR cannot render {url}: no answer in 1.5 seconds"]


@ensureDeferred
async def test_a_feed_that_cannot_be_written_is_an_error(site, crawl, tmp_path):
    (tmp_path / "file").touch()
    feeds = {tmp_path / "file" / "out.json": {"format": "json"}}
    done = await crawl(wrapper="teas", url=site.put("/teas", shop.listing()), settings={"FEEDS": feeds})
    assert done.exit_code == 1
