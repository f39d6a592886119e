"""Crawling pages that scripts build."""

import inspect
from pathlib import Path

import pytest
from pytest_twisted import ensureDeferred
from scrapy import Request, Spider

from tests.crawl import shop
from tests.site import Reply
from vexspider.crawl import PageItem
from vexspider.crawl.reading.shared_browser import SharedBrowserHandler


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


@ensureDeferred
async def test_every_hop_is_held_to_robots_and_the_offsite_filter(site, other_site, crawl):
    def to(url):
        return Reply(status=302, headers={"Location": url})

    other_site.put("/robots.txt", Reply("User-agent: *\nDisallow: /closed", content_type="text/plain"))
    closed, allowed = (other_site.put(path, shop.listing()) for path in ("/closed", "/open"))
    pages = {
        "/allowed": to(allowed),
        "/offsite": to(allowed.replace("127.0.0.1", "localhost")),
        "/redirect": to(site.put("/step", to(closed))),
        "/script": f"<script>location = '{closed}'</script>",
    }
    Path("urls.txt").write_text("\n".join(site.put(path, page) for path, page in pages.items()))
    settings = {"CONCURRENT_REQUESTS_PER_DOMAIN": 1}
    done = await crawl(wrapper="live_teas", urls="urls.txt", allowed_domains="127.0.0.1", settings=settings)
    assert (done.items, [request.path for request in other_site.requests]) == (
        shop.items(allowed),
        ["/robots.txt", "/open"],
    )
    assert (done.stats["robotstxt/forbidden"], done.stats["offsite/filtered"]) == (2, 1)
    assert f"ERROR cannot reach {site.url('/script')}: it leads on to {closed}: Forbidden by robots.txt" in done.alerts


@ensureDeferred
async def test_a_live_page_gets_the_body_that_is_posted_and_all_its_cookies_are_kept(site, crawl):
    bodies = []

    def door(request):
        bodies.append(request.rfile.read(int(request.headers["Content-Length"])))
        return Reply(status=303, headers={"Location": "/teas", "Set-Cookie": "a=1"})

    site.put("/teas", Reply(shop.listing(), headers={"Set-Cookie": ["b=2", "c=3"]}))

    class Own(Spider):
        name = "own"

        async def start(self):
            yield Request(
                site.put("/door", door), method="POST", body=b"q=\xf7", meta={"vexspider_wrapper": "live_teas"}
            )

        def parse(self, response):
            yield Request(site.put("/after", "Thanks"), lambda _: None)

    await crawl(Own)
    assert (bodies, sorted(site.requests[-1].headers["Cookie"].split("; "))) == ([b"q=\xf7"], ["a=1", "b=2", "c=3"])


def test_scrapy_playwright_still_loads_a_page_by_the_private_method_that_we_override():
    ours, theirs = (inspect.signature(each._get_response_and_download) for each in SharedBrowserHandler.__mro__[:2])
    assert list(ours.parameters) == list(theirs.parameters)
