"""Crawls of a source that changes, and of a wrapper that is changed, as their history must understand them."""

import json
import re

import pytest
from pytest_twisted import ensureDeferred

from tests.crawl import shop
from tests.crawl.test_monitor import ONE_BY_ONE, own_spider
from vexspider.cli import main
from vexspider.health.history.crawls import History
from vexspider.learn.example import Given
from vexspider.learn.induce import learn
from vexspider.wrapper.model import Wrapper

MANY = [
    {"name": f"{tea['name']} {grade}", "origin": tea["origin"] or "Uji", "price": f"${10 + 6 * n + m}.50"}
    for n, grade in enumerate(["Choice", "Fancy", "Finest", "Superior"])
    for m, tea in enumerate(shop.MENU)
]


def example(record):
    return [{name: Given((value,)) for name, value in record.items() if value}]


@pytest.fixture
def said(caplog):
    """Gives the monitor's lines of the last crawl that start like this."""
    caplog.set_level("INFO", "vexspider")
    return lambda start: [line for line in caplog.messages if line.startswith(start)]


@ensureDeferred
async def test_baselines_outlast_a_new_layout_a_rename_and_a_save_without_a_field(site, crawl, store, render):
    async def night(page):
        return (await crawl(wrapper="teas", url=site.put("/teas", page), settings={"VEXSPIDER_REPAIR": "off"})).alerts

    def teach(page, record):
        store.save("teas", learn(store.load("teas"), render(page), example(record)))

    store.save("teas", learn(Wrapper(), render(shop.listing(MANY)), example(MANY[0])))
    assert await night(shop.listing(MANY)) == []
    teach(shop.redesigned(MANY[:8]), MANY[0])
    assert await night(shop.redesigned(MANY[:8])) == []

    file = store.path("teas")
    file.write_text(re.sub(r"\borigin(?=[:,)])", "region", file.read_text("utf-8")), "utf-8")
    lost = [tea | {"origin": None} for tea in MANY]
    teach(shop.listing(lost), lost[0])
    (alert,) = await night(shop.listing(lost))
    assert alert.startswith("WARNING wrapper teas is degraded: region: filled in 0% of records, usually 100%")


@ensureDeferred
async def test_a_crawl_that_is_stopped_early_or_resumed_is_stored_as_cut_short(site, crawl, tmp_path, said):
    (tmp_path / "urls").write_text("\n".join(site.put(f"/teas/{n}", shop.listing()) for n in range(8)))
    paused = {"JOBDIR": "job", **ONE_BY_ONE}
    for settings in (paused | {"CLOSESPIDER_PAGECOUNT": 2}, paused, {}):
        await crawl(wrapper="teas", urls="urls", settings=settings)
        assert said("summary")[0].endswith("; cut short") == bool(settings)
    history = History(str(tmp_path / ".vexspider/history.sqlite"))
    assert [each.whole for each in history.crawls(history.states()[0].series)] == [False, False, True]


def post(number, tagged):
    tags = f"<p class=tags>Filed under: <a href=/t>{['Sailing', 'Ferns', 'Maps'][number % 3]}</a></p>" * tagged
    return (
        f"<!doctype html><title>Notes</title><header>Field notes</header><article><h1>A Walk on Day {number}</h1>"
        f"<time>2024-03-{number + 10}</time><p class=body>We went out early and came back late.</p>{tags}</article>"
    )


@ensureDeferred
async def test_posts_with_no_tag_are_no_alarm_unless_all_used_to_have_one(site, crawl, store, render, said):
    first = {"title": "A Walk on Day 0", "date": "2024-03-10", "tag": "Sailing"}
    wrapper = learn(Wrapper(), render(post(0, True)), example(first))

    async def night(name, tagged):
        store.save(name, wrapper)
        urls = [site.put(f"/post/{n}", post(n, tagged(n))) for n in range(8)]
        return await crawl(own_spider([(name, url) for url in urls]), ONE_BY_ONE)

    done = await night("blog", lambda n: n % 2 == 0)
    assert (done.alerts, done.stats["vexspider/pages/degraded"], len(done.items)) == ([], 4, 8)
    assert said("summary")[0].endswith(
        "ok; records: 8; pages: 4 degraded, 4 ok; tag comes and goes: 4 of 8 records lack it"
    )
    assert done.stats["vexspider/rechecked"] < 4

    assert (await night("strict", lambda n: True)).alerts == []
    (alert,) = (await night("strict", lambda n: n % 2 == 0)).alerts
    assert alert.startswith("WARNING wrapper strict is degraded: tag: filled in 50% of records, usually 100%")


@ensureDeferred
async def test_a_page_unlike_its_siblings_is_counted_and_named(site, crawl, said):
    """The training page had a tea with no origin, so the verdict allows for a short page of such."""
    urls = [site.put(f"/teas/{n}", shop.listing(MANY[:6])) for n in range(24)]
    odd = site.put("/odd", shop.listing([tea | {"origin": None} for tea in MANY[:2]]))
    done = await crawl(own_spider([("teas", url) for url in (*urls, odd)]))
    assert (done.alerts, done.stats["vexspider/pages/ok"]) == ([], 25)
    assert (done.stats["vexspider/odd_pages"], done.stats["vexspider/wrappers/teas/odd_pages"]) == (1, 1)
    assert said("odd pages") == [f"odd pages of teas: origin: null on 1 page, and of the kind text on 24: {odd}"]


@ensureDeferred
async def test_a_degraded_crawl_proposes_a_repair_whatever_bad_page_comes_first(site, crawl, store, menu, said, capsys):
    store.save("teas", menu)
    pages = [shop.BLOCKED, *[shop.listing(shop.MENU)] * 6, shop.redesigned(), shop.BLOCKED]
    urls = [site.put(f"/teas/{n}", page) for n, page in enumerate([*pages, shop.listing(shop.MENU)])]
    done = await crawl(own_spider([("teas", url) for url in urls]), ONE_BY_ONE | {"RETRY_ENABLED": False})
    assert done.stats["vexspider/wrappers/teas/status"] == "degraded"
    command = f"vexspider repair teas {urls[7]}"
    assert said("a repair") == [f"a repair is proposed for teas (it reads 6 records): {command}"]
    main(["health", "--json"])
    assert json.loads(capsys.readouterr().out.splitlines()[0])["next"][0]["command"] == command


@ensureDeferred
async def test_a_repair_that_history_doubts_is_left_to_a_person_to_pick(site, crawl, store, menu, said, capsys):
    store.save("teas", menu)
    url = site.put("/teas", shop.listing([tea | {"price": f"$4{n}0.00"} for n, tea in enumerate(shop.MENU)]))
    await crawl(wrapper="teas", url=url)
    site.put("/teas", shop.redesigned())
    await crawl(wrapper="teas", url=url)
    (line,) = said("no repair for teas: unlike its history")
    assert f"to see and pick a reading: vexspider repair teas {url}; to click one, or teach it this page: " in line
    main(["health", "teas", "--json"])
    typed, clicked, *_ = json.loads(capsys.readouterr().out)["next"]
    assert (typed["command"], clicked["command"]) == (f"vexspider repair teas {url}", f"vexspider label teas {url}")
    assert "click one" in clicked["purpose"]


@ensureDeferred
async def test_outage_pages_do_not_use_up_the_attempts_to_repair(site, crawl, store, menu):
    store.save("teas", menu)

    class InOrder(own_spider([("teas", site.put(f"/down/{n}", shop.BLOCKED)) for n in range(3)])):
        def parse(self, response):
            yield from super().parse(response)
            if self.crawler.stats.get_value("vexspider/pages/broken") == 3:
                yield response.follow(site.put("/teas", shop.redesigned()), meta={"vexspider_wrapper": "teas"})

    done = await crawl(InOrder, {"VEXSPIDER_REPAIR": "apply", "RETRY_ENABLED": False})
    assert done.items == shop.items(site.url("/teas"), shop.MENU)
