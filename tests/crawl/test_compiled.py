import json
import os
import subprocess
import sys
from operator import itemgetter
from pathlib import Path

import pytest
from pytest_twisted import ensureDeferred

from tests.crawl import shop
from tests.plan import pages
from tests.site import Reply
from vexspider import Reader
from vexspider.errors import VexspiderError
from vexspider.learn.example import examples_from
from vexspider.learn.induce import learn
from vexspider.wrapper.model import Wrapper

IN_TURN = {"CONCURRENT_REQUESTS": 1, "SCHEDULER_MEMORY_QUEUE": "scrapy.squeues.FifoMemoryQueue"}


@pytest.fixture
def listed(site, store, render, tmp_path):
    """Saves the wrapper `goods`, and gives the addresses of some pages, which it also lists in urls.txt."""
    example = examples_from(pages.example("name", "maker", "price"), {})
    store.save("goods", learn(Wrapper(), render(pages.cards(0)), example))

    def listed(htmls):
        urls = [site.put(f"/{number}", html) for number, html in enumerate(htmls)]
        (tmp_path / "urls.txt").write_text("\n".join(urls))
        return urls

    return listed


@ensureDeferred
async def test_plans_read_most_pages_and_change_no_item(listed, crawl):
    listed([*map(pages.cards, range(40)), shop.BLOCKED])
    settings = IN_TURN | {"RETRY_ENABLED": False}
    planned = await crawl(wrapper="goods", urls="urls.txt", settings=settings)
    rendered = await crawl(wrapper="goods", urls="urls.txt", settings=settings | {"VEXSPIDER_COMPILE": "0"})
    assert sorted(planned.items, key=itemgetter("_url")) == sorted(rendered.items, key=itemgetter("_url"))
    assert len(planned.items) == 40 * 8
    why = {key.rpartition("/")[2]: count for key, count in planned.stats.items() if "/not_compiled/" in key}
    assert (why["no_plan"], why["proof"], why["sample"], why["styles"]) == (1, 2, 1, 1)
    assert sum(why.values()) == planned.stats["vexspider/rendered/layout"] == 41 - planned.stats["vexspider/compiled"]
    assert (rendered.stats["vexspider/not_compiled/off"], rendered.stats.get("vexspider/compiled")) == (41, None)


@ensureDeferred
async def test_an_unsettled_wrapper_gets_a_plan_and_still_no_page_is_ok(listed, store, crawl):
    listed(map(pages.cards, range(12)))
    store.save("goods", store.load("goods").model_copy(update={"doubt": "it may have 8 or 9 records"}))
    done = await crawl(wrapper="goods", urls="urls.txt", settings=IN_TURN)
    assert done.stats["vexspider/compiled"] > 0
    assert (done.stats["vexspider/pages/degraded"], len(done.items)) == (12, 12 * 8)


@ensureDeferred
async def test_a_sample_that_disagrees_drops_the_plan_and_lists_the_unchecked_pages(listed, crawl):
    # No guard works out a calc(), by which a class in the header decides whether the first record is shown.
    def page(number):
        rule = "<style>body:has(.closed) li:first-child { opacity: calc(1 - 1) }</style>"
        header = f"<header><p><i class={'closed' if number >= 10 else 'open'}></i></p></header>"
        return pages.cards(1).replace("<h1>", f"{rule}{header}<h1>")

    urls = listed(map(page, range(32)))
    done = await crawl(wrapper="goods", urls="urls.txt", settings=IN_TURN)
    (file,) = Path(".vexspider/unchecked").iterdir()
    unchecked = file.read_text().split()
    assert len(unchecked) == done.stats["vexspider/compiled"] == done.stats["vexspider/unchecked"]
    assert (done.stats["vexspider/wrappers/goods/status"], done.stats["vexspider/mismatches"]) == ("degraded", 1)
    assert done.stats["vexspider/not_compiled/dropped"] >= 1
    assert any(
        f"-a urls={file.absolute()}" in alert and "8 records, and the render 7" in alert for alert in done.alerts
    )

    again = await crawl(wrapper="goods", urls=str(file), settings={"VEXSPIDER_COMPILE": False})
    items = [item for item in done.items if item["_url"] not in unchecked] + again.items
    assert [sum(item["_url"] == url for item in items) for url in urls] == [8] * 10 + [7] * 22


@ensureDeferred
async def test_a_setting_that_is_no_switch_is_refused(crawl, site):
    with pytest.raises(VexspiderError, match="VEXSPIDER_COMPILE is 'maybe'"):
        await crawl(wrapper="teas", url=site.url(), settings={"VEXSPIDER_COMPILE": "maybe"})


def test_the_second_night_starts_no_browser_and_neither_do_extract_and_the_api(listed, site, store, tmp_path):
    site.put("/night.css", Reply(".by { color: #555 }", content_type="text/css"))
    urls = listed(pages.cards(n).replace("<style>", "<link rel=stylesheet href=/night.css><style>") for n in range(12))
    (tmp_path / "first.txt").write_text("\n".join(urls[:8]))
    (tmp_path / "second.txt").write_text("\n".join(urls[8:]))
    script = "import sys, vexspider.cli as c; code = c.main(sys.argv[1:]); print(code, 'playwright' in sys.modules)"
    no_browser = os.environ | {"VEXSPIDER_CHROMIUM": str(tmp_path / "none")}

    def run(*line, env=None):
        command = [sys.executable, "-c", script, *line, "--wrappers", store.folder]
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True).stdout.splitlines()

    crawl = ["crawl", "goods", "-s", "AUTOTHROTTLE_ENABLED=0", "-s", "DOWNLOAD_DELAY=0", "-O", "out.jsonl", "-a"]
    assert run(*crawl, "urls=first.txt") == ["0 True"]
    assert run(*crawl, "urls=second.txt", env=no_browser) == ["0 False"]
    names = {json.loads(line)["name"] for line in (tmp_path / "out.jsonl").read_text().splitlines()}
    assert names == {good["name"] for number in range(8, 12) for good in pages.goods(number)}
    *records, end = run("extract", "goods", urls[11], env=no_browser)
    assert (len(records), end) == (8, "0 False")
    with Reader(chromium=no_browser["VEXSPIDER_CHROMIUM"], state=tmp_path / ".vexspider") as reader:
        assert reader.read(store.load("goods"), urls[10]).records[0]["name"] == pages.goods(10)[0]["name"]
    site.put("/night.css", Reply(".by { display: none }", content_type="text/css"))
    assert run("extract", "goods", urls[11], env=no_browser) == ["1 True"]
