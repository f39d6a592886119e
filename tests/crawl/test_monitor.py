"""How crawls use their history, and whom they tell."""

import json
import re

import pytest
import scrapy
from pytest_twisted import ensureDeferred

from tests.crawl import shop
from tests.site import Reply
from vexspider.crawl import PageItem
from vexspider.crawl.signals import crawl_degraded, health_changed
from vexspider.errors import VexspiderError
from vexspider.health.history.crawls import History
from vexspider.wrapper.revisions import Revisions

ONE_BY_ONE = {"CONCURRENT_REQUESTS": 1}


def own_spider(requests, heard=None):
    """Asks for each (wrapper, URL), and notes each `health_changed` in `heard`."""

    class Own(scrapy.Spider):
        name = "own"

        async def start(self):
            if heard is not None:
                self.crawler.signals.connect(self.hear, health_changed)
            for wrapper, url in requests:
                yield scrapy.Request(url, meta={"vexspider_wrapper": wrapper}, dont_filter=True)

        def hear(self, wrapper, status, previous):
            heard.append((wrapper, previous, status))

        def parse(self, response):
            yield PageItem(response)

    return Own


@ensureDeferred
async def test_a_crawl_is_held_against_earlier_ones_with_the_same_arguments(site, crawl, tmp_path):
    url = site.put("/teas", shop.listing(shop.TEAS * 4))
    assert (await crawl(wrapper="teas", url=url)).alerts == []
    assert (await crawl(wrapper="teas", url=site.put("/few", shop.listing()))).alerts == []
    site.put("/teas", shop.listing())
    done = await crawl(wrapper="teas", url=url, settings={"VEXSPIDER_EVIDENCE_BYTES": 1000})
    assert (done.exit_code, done.items) == (0, shop.items(url))
    assert done.alerts == ["WARNING wrapper teas is degraded: records: 6 a page, usually 24"]
    kept = {path.name: path.stat().st_size for path in (tmp_path / ".vexspider/evidence/teas").iterdir()}
    assert (kept.keys(), sum(kept.values())) == ({"failing.html", "failing.json"}, 500)


@ensureDeferred
async def test_an_outage_that_redirects_is_tried_again_from_the_start(site, crawl):
    away = Reply(status=302, headers={"Location": site.put("/notice", shop.BLOCKED)})
    url = site.put("/teas", lambda _: shop.listing() if site.hits("/teas") > 1 else away)
    done = await crawl(wrapper="teas", url=url, settings={"HTTPCACHE_ENABLED": True})
    assert (done.items, done.alerts, done.stats["vexspider/rechecked"]) == (shop.items(url), [], 1)


@ensureDeferred
@pytest.mark.parametrize(("stop", "read"), [("1", range(10, 13)), ("0", [20])])
async def test_a_source_that_stays_broken_is_left_and_the_others_go_on(site, crawl, store, teas, stop, read):
    store.save("blocked", teas)
    site.put("/blocked", Reply("Go away", 403, "text/plain"))
    good = site.put("/teas", shop.listing())
    heard, requests = [], [*(("blocked", site.url(f"/blocked?{n}")) for n in range(20)), ("teas", good)]
    done = await crawl(own_spider(requests, heard), {"VEXSPIDER_STOP_BROKEN": stop, **ONE_BY_ONE})
    assert (done.exit_code, done.items, heard) == (4, shop.items(good), [("blocked", None, "broken")])
    (alert,) = done.alerts
    assert re.match("ERROR wrapper blocked is broken: 10 of 10 pages broken.*403", alert)
    broken = done.stats["vexspider/pages/broken"]
    assert broken in read
    assert broken + done.stats.get("vexspider/pages/skipped", 0) == 20
    assert done.stats["vexspider/rechecked"] < 10
    assert [done.stats[f"vexspider/wrappers/{name}/status"] for name in ("blocked", "teas")] == ["broken", "ok"]


@ensureDeferred
async def test_another_component_can_mark_the_crawl_degraded(site, crawl):
    class Doubting(own_spider([("teas", site.put("/teas", shop.listing()))])):
        def parse(self, response):
            for _ in range(2):
                self.crawler.signals.send_catch_log(crawl_degraded, wrapper="teas", reason="a\x1b[2J\ndoubt")
            yield PageItem(response)

    done = await crawl(Doubting)
    assert (done.exit_code, done.alerts) == (0, [r"WARNING wrapper teas is degraded: a\x1b[2J doubt"])


@ensureDeferred
async def test_a_repair_is_applied_once_if_the_setting_says_so(site, crawl, store, menu, tmp_path):
    store.save("teas", menu)
    urls = [site.put(f"/teas/{n}", shop.redesigned()) for n in range(3)]
    (tmp_path / "urls.txt").write_text("\n".join(urls))
    done = await crawl(wrapper="teas", urls="urls.txt", settings={"VEXSPIDER_REPAIR": "apply"})
    assert sorted(done.items, key=lambda item: item["_url"]) == [
        item for url in urls for item in shop.items(url, shop.MENU)
    ]
    (alert,) = done.alerts
    assert alert.startswith("WARNING wrapper teas was repaired: revision 2 is in force")
    assert (done.exit_code, Revisions(store, "teas").in_force(), len(store.load("teas").layouts)) == (0, 2, 2)


@ensureDeferred
async def test_postgresql_holds_the_history_and_no_secret(site, crawl, postgres_url, tmp_path):
    url = site.put("/teas?token=s3cret", Reply("Go away", 403, "text/plain"))
    done = await crawl(wrapper="teas", url=url, settings={"VEXSPIDER_HISTORY": postgres_url})
    (state,) = History(postgres_url).states()
    assert (state.status, state.series.arguments["url"]) == ("broken", site.url("/teas?token=***"))
    assert "s3cret" not in f"{state} {done.alerts}"
    assert not (tmp_path / ".vexspider").exists()


@ensureDeferred
async def test_a_failing_history_or_webhook_costs_a_line_each(site, crawl, closed_url, caplog):
    caplog.set_level("DEBUG")
    good, bad = site.put("/teas", shop.listing()), site.put("/bad", Reply("Go away", 403, "text/plain"))
    settings = {
        "VEXSPIDER_HISTORY": closed_url.replace("http://", "postgresql://me:s3cret@"),
        "VEXSPIDER_ALERTS": [f"{closed_url.replace('http', 'json')}/s3cret"],
    }
    done = await crawl(own_spider([("teas", good), ("teas", bad)]), settings)
    assert (done.exit_code, done.items, done.stats["vexspider/history_failed"]) == (4, shop.items(good), True)
    history, broken, webhook = done.alerts
    assert re.fullmatch("WARNING cannot use the history in postgresql.*refused.*goes on without its history", history)
    assert broken.startswith("ERROR wrapper teas is broken")
    assert webhook == "WARNING an alert did not reach address 1 of VEXSPIDER_ALERTS"
    assert "s3cret" not in caplog.text


@ensureDeferred
async def test_a_source_that_cannot_be_reached_is_news(site, crawl, closed_url):
    sent = site.inbox("/hook")
    await crawl(
        wrapper="teas", url=closed_url, settings={"VEXSPIDER_ALERTS": site.url("/hook").replace("http", "json")}
    )
    assert [json.loads(message)["title"] for message in sent] == ["vexspider: wrapper teas cannot read its pages"]


@ensureDeferred
async def test_the_demo_leaves_no_state(crawl, tmp_path):
    done = await crawl(wrapper="amazon_books", settings={"VEXSPIDER_EVIDENCE_BYTES": 10**6})
    assert (len(done.items), (tmp_path / ".vexspider").exists()) == (24, False)


@ensureDeferred
@pytest.mark.parametrize("name", ["REPAIR", "EVIDENCE_BYTES", "STOP_BROKEN", "ALERTS"])
async def test_a_bad_setting_refuses_the_crawl_by_name(crawl, closed_url, name):
    with pytest.raises(VexspiderError, match=f"VEXSPIDER_{name}"):
        await crawl(wrapper="teas", url=closed_url, settings={f"VEXSPIDER_{name}": "perhaps"})
