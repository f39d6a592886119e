"""A crawled page can send the crawl neither to a local file nor, if it is public, to a private address."""

import pytest
from pytest_twisted import ensureDeferred
from scrapy import Request, Spider

from tests.crawl import shop
from tests.crawl.test_faults import listed
from tests.public import play_public
from tests.site import Reply
from vexspider.crawl import PageItem


class Following(Spider):
    name = "following"

    async def start(self):
        yield Request(self.url)

    def parse(self, response):
        yield from response.follow_all(css="a", callback=self.teas, meta={"vexspider_wrapper": "teas"})

    def teas(self, response):
        yield PageItem(response)


@ensureDeferred
async def test_links_and_redirects_of_a_public_page_stay_public(site, other_site, crawl, monkeypatch, tmp_path):
    play_public(monkeypatch)

    def public(path, page):
        return site.put(path, page).replace("127.0.0.1", "localhost")

    inner = other_site.put("/inner", shop.listing())
    (file := tmp_path / "teas.html").write_text(shop.listing(), encoding="utf-8")
    good = public("/teas", shop.listing())
    moved = public("/moved", Reply(status=302, headers={"Location": f"{inner}?moved"}))
    refreshed = public("/refreshed", f"<meta http-equiv=refresh content='0; url={inner}?refreshed'>")
    index = public("/", "".join(f"<a href={url}>x</a>" for url in (good, inner, file.as_uri(), moved, refreshed)))
    done = await crawl(Following, {"ROBOTSTXT_OBEY": True}, url=index)
    assert (done.items, other_site.requests, done.exit_code) == (shop.items(good), [], 1)
    assert {line for line in done.alerts if " wrapper teas " not in line} == {
        f"ERROR {inner} is refused: {index} may not lead to a private address",
        f"ERROR {inner}?moved is refused: {moved} may not lead to a private address",
        f"ERROR {inner}?refreshed is refused: {refreshed} may not lead to a private address",
        f"ERROR {file.as_uri()} is refused: {index} may not lead to a local file",
    }


@ensureDeferred
@pytest.mark.parametrize("wrapper", ["teas", "live_teas"])
async def test_no_redirect_leads_to_a_file(site, crawl, tmp_path, wrapper):
    (file := tmp_path / "teas.html").write_text(shop.listing(), encoding="utf-8")
    urls = [
        site.put("/moved", Reply(status=302, headers={"Location": file.as_uri()})),
        site.put("/refreshed", f"<meta http-equiv=refresh content='0; url={file.as_uri()}'>"),
    ]
    done = await crawl(wrapper=wrapper, urls=listed(urls), settings={"RETRY_ENABLED": False})
    assert (done.items, bool(done.exit_code)) == ([], True)


@ensureDeferred
async def test_a_live_public_page_is_read_and_cannot_move_to_a_private_one(site, other_site, crawl, monkeypatch):
    play_public(monkeypatch)
    inner = other_site.put("/inner", shop.listing())
    pages = {"/teas": shop.scripted(), "/away": f"<script>setTimeout(() => location = '{inner}', 50)</script>"}
    good, away = (site.put(path, page).replace("127.0.0.1", "localhost") for path, page in pages.items())
    done = await crawl(wrapper="live_teas", url=good, urls=listed([away]), settings={"RETRY_ENABLED": False})
    assert (done.items, other_site.requests, bool(done.exit_code)) == (shop.items(good), [], True)
