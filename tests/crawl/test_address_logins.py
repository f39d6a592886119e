"""Addresses with `user:password@`."""

from base64 import b64encode

import pytest
from pytest_twisted import ensureDeferred
from scrapy import Request

from tests.crawl import shop
from tests.crawl.test_own_project import spider
from tests.site import Reply
from vexspider.crawl import PageItem
from vexspider.crawl.network.logins import CrawlLogins
from vexspider.reader.logins import Logins

BASIC = f"Basic {b64encode(b'me:s3cret@').decode()}"


def guarded(page):
    return lambda request: page if request.headers["Authorization"] == BASIC else Reply("Who are you?", 401)


def with_login(url):
    return url.replace("://", "://me:s3cret%40@")


@ensureDeferred
async def test_the_login_goes_to_its_origin_alone_and_is_kept_nowhere(site, other_site, crawl, caplog, tmp_path):
    sheet = site.put("/css", guarded(Reply(".tea:last-child { display: none }", content_type="text/css")))
    url = site.put("/teas", guarded(f"{shop.listing()}<link rel=stylesheet href={sheet}>"))
    away = other_site.put("/teas", shop.listing())
    moved = site.put("/moved", guarded(Reply(status=302, headers={"Location": away})))
    (tmp_path / "urls.txt").write_text(f"{with_login(url)}\n{with_login(moved)}")
    caplog.set_level("DEBUG")
    done = await crawl(wrapper="teas", urls="urls.txt", settings={"JOBDIR": "job"})
    assert sorted(done.items, key=lambda item: item["_url"] == away) == shop.items(url, shop.TEAS[:-1]) + shop.items(
        away
    )
    assert {request.headers["Authorization"] for request in other_site.requests} == {None}
    assert "s3cret" not in caplog.text


@ensureDeferred
async def test_a_live_page_of_your_own_spider_has_it_too_with_no_limit_on_requests(site, crawl):
    url = site.put("/teas", guarded(shop.scripted()))
    own = spider(lambda response: [PageItem(response)], with_login(url), wrapper="live_teas")
    done = await crawl(own, {"CONCURRENT_REQUESTS": 0, "DOWNLOAD_TIMEOUT": 30, "RETRY_TIMES": 0})
    assert (done.items, done.alerts) == (shop.items(url), [])


@pytest.mark.parametrize(
    ("entry", "headers"),
    [
        ("{site: https://other.example, headers: {X-Key: k}}", {"Authorization": BASIC}),
        (
            "{site: [https://shop.example, https://b.example], headers: {X-Key: k}}",
            {"Authorization": BASIC, "X-Key": "k"},
        ),
        ("{site: https://shop.example, headers: {authorization: Bearer t}}", {"authorization": "Bearer t"}),
    ],
)
def test_it_mixes_with_the_access_file_only_at_its_own_origin(tmp_path, entry, headers):
    (tmp_path / "access.yaml").write_text(f"teas: {entry}")
    logins = CrawlLogins(Logins(tmp_path / "access.yaml"))
    url = logins.take_from("teas", with_login("https://shop.example/a@b"))
    access = logins.of(Request(url, meta={"vexspider_wrapper": "teas"}))
    assert (url, access.origins, access.headers) == ("https://shop.example/a@b", ("https://shop.example",), headers)
    assert not logins.of(Request(url, meta={"vexspider_wrapper": "maps"})).headers
