"""Faults cost a retry, and never a hang or a page."""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import psutil
import pytest
from pytest_twisted import ensureDeferred

from tests.crawl import shop
from tests.crawl.faults import KINDS, Faults, descendants
from tests.site import Reply
from vexspider.browser import chromium, live


@pytest.fixture
def faults(site, teas, monkeypatch):
    monkeypatch.setattr(chromium, "PATIENCE", 4)
    with closing(Faults(site)) as faults:
        yield faults


def by_page(items):
    return sorted(items, key=lambda item: item["_url"])


def errors(done):
    return [line for line in done.alerts if not line.startswith("WARNING")]


def listed(urls):
    Path("urls.txt").write_text("\n".join(urls))
    return "urls.txt"


@ensureDeferred
@pytest.mark.own_browser
@pytest.mark.parametrize("fault", [fault for fault in KINDS if "killed" in fault or "frozen" in fault])
async def test_a_dead_process_costs_no_page_and_no_retry(site, crawl, faults, fault):
    older = set(descendants())
    urls = [faults.put(fault, "/a"), *(site.put(path, shop.listing()) for path in ("/b", "/c"))]
    settings = {"DOWNLOAD_TIMEOUT": 6 if "frozen" in fault else 60, "RETRY_TIMES": 0}
    done = await crawl(wrapper="teas", urls=listed(urls), settings=settings)
    assert by_page(done.items) == [item for url in urls for item in shop.items(url)]
    assert (faults.waiting, errors(done), done.exit_code) == (set(), [], 0)
    assert done.stats.get("vexspider/browser_restarts") == (None if "renderer" in fault else 1)
    # The fixture keeps the workers that read pages.
    newer = [process for process, line in descendants().items() if process not in older and "popen_loky" not in line]
    assert psutil.wait_procs(newer, timeout=10)[1] == []


@ensureDeferred
async def test_what_a_page_or_its_server_does_costs_no_page(site, crawl, faults):
    kinds = [fault for fault in KINDS if "killed" not in fault and "frozen" not in fault]
    urls = [faults.put(fault, f"/{fault.replace(' ', '-')}") for fault in sorted(kinds)]
    settings = {"DOWNLOAD_TIMEOUT": 10, "VEXSPIDER_COMPILE": 0, "CONCURRENT_REQUESTS_PER_DOMAIN": 4}
    done = await crawl(wrapper="teas", urls=listed(urls), settings=settings)
    assert by_page(done.items) == [item for url in sorted(urls) for item in shop.items(url)]
    assert (faults.waiting, errors(done), done.exit_code) == (set(), [], 0)


@ensureDeferred
async def test_a_live_page_that_is_cut_off_is_not_taken_for_whole(crawl, faults):
    url = faults.put("connection dropped midway", "/teas")
    done = await crawl(wrapper="live_teas", url=url)
    assert (done.items, done.alerts, done.stats["retry/count"]) == (shop.items(url), [], 1)


@ensureDeferred
async def test_pages_that_keep_failing_are_named_and_counted(site, crawl):
    pages = {
        "/loop": "<script>for (;;);</script>",
        "/file": Reply("a,b", content_type="text/csv", headers={"Content-Disposition": "attachment"}),
        "/teas": shop.scripted(),
    }
    urls = [site.put(path, page) for path, page in pages.items()]
    done = await crawl(wrapper="live_teas", urls=listed(urls), settings={"DOWNLOAD_TIMEOUT": 6, "RETRY_TIMES": 1})
    assert (done.items, done.stats["vexspider/pages/failed"], done.exit_code) == (shop.items(urls[2]), 2, 1)
    assert done.alerts[:2] == [
        f"ERROR {urls[1]} is not an HTML page: its type is text/csv",
        f"ERROR cannot reach {urls[0]}: no answer in 6 seconds",
    ]


@ensureDeferred
async def test_a_loop_of_redirects_is_named_and_counted(site, crawl):
    url = site.put("/round", Reply(status=302, headers={"Location": "/round"}))
    done = await crawl(wrapper="teas", urls=listed([url, good := site.put("/teas", shop.listing())]))
    assert (done.items, done.stats["vexspider/pages/failed"], done.exit_code) == (shop.items(good), 1, 1)
    assert done.alerts[0] == f"ERROR cannot reach {url}: max redirections reached"


def test_a_popup_is_closed(site, background, renderer, monkeypatch):
    monkeypatch.setattr(live, "STEADY", 0)
    script = "const popup = open('about:blank'); setInterval(() => popup.closed && document.body.append('x'), 50)"
    url = site.put("/", f"<body><script>{script}</script>")
    layer = background.run(renderer.run_live(url, lambda seen: bool(seen.text)))
    assert layer.text.startswith("x")


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_a_whole_feed_and_no_process(site, store, sent):
    under_way = threading.Event()

    def page(request):
        if request.path == "/teas?8":
            under_way.set()
        return shop.listing()

    site.put("/teas", page)
    urls = listed([site.url(f"/teas?{number}") for number in range(500)])
    line = [sys.executable, "-m", "vexspider", "crawl", "teas", "-a", f"urls={urls}", "-O", "teas.json"]
    line += ["-s", "AUTOTHROTTLE_ENABLED=0", "-s", "VEXSPIDER_COMPILE=0", "-s", "CONCURRENT_REQUESTS=4"]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True, start_new_session=True) as crawl:
        assert under_way.wait(60)
        family = descendants(crawl.pid)
        os.killpg(crawl.pid, sent)  # as a terminal and `timeout` do
        log = crawl.communicate(timeout=60)[1]
    assert ("'finish_reason': 'shutdown'" in log, "Traceback" in log, " ERROR: " in log) == (True, False, False), log
    asked = sorted({site.url(request.path) for request in site.requests if request.path.startswith("/teas")})
    assert by_page(json.loads(Path("teas.json").read_bytes())) == [item for url in asked for item in shop.items(url)]
    assert len(asked) < 500
    assert any("--type=renderer" in line for line in family.values())
    assert [each for each in psutil.wait_procs(family, timeout=10)[1] if each.status() != psutil.STATUS_ZOMBIE] == []
