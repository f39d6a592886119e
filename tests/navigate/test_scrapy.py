"""Scrapy's own features, in crawls whose pages are laid out, compiled and live."""

from pathlib import Path

import pytest
from pytest_twisted import ensureDeferred
from scrapy import signals

from tests.crawl.conftest import PROJECT
from tests.navigate import pages
from tests.navigate.test_lists import found, number_of, paged
from tests.site import Reply


class Slots:
    """Notes the delay of each download's slot."""

    delays = None

    @classmethod
    def from_crawler(cls, crawler):
        slots, cls.delays = cls(), {}
        slots.crawler = crawler
        crawler.signals.connect(slots.note, signals.request_left_downloader)
        return slots

    def note(self, request):
        slot = request.meta["download_slot"]
        self.delays.setdefault(slot, set()).add(self.crawler.engine.downloader.slots[slot].delay)


@ensureDeferred
async def test_robots_throttle_retries_redirects_offsite_and_cache(site, other_site, crawl, save, control, tmp_path):
    def unsteady(last):
        def reply(request):
            if number_of(request) == 2 and site.hits(request.path) == 1:
                return Reply("Busy", 503)
            if number_of(request) == 3 and "moved" not in request.path:
                return Reply(status=302, headers={"Location": f"{request.path}&moved"})
            return paged(pages.worded, last + 1)(request)

        return reply

    rules = "User-agent: *\nDisallow: /layout?page=9\nDisallow: /live?page=4"
    site.put("/robots.txt", Reply(rules, content_type="text/plain"))
    for mode, last in (("layout", 8), ("live", 3)):
        wrapper = {"start_url": site.put(f"/{mode}", unsteady(last)), "render": mode}
        save(f"x_{mode}", wrapper, next=control("Next", pages.worded(1, 3)))
        save(f"x_off_{mode}", wrapper | {"start_url": other_site.url().replace("127.0.0.1", "localhost")})
    settings = {"HTTPCACHE_ENABLED": True, "HTTPCACHE_DIR": str(tmp_path / "cache"), "EXTENSIONS": {Slots: 0}}
    settings |= {"HTTPCACHE_IGNORE_HTTP_CODES": [503], "DOWNLOAD_SLOTS": {"x_layout": {"delay": 0.05}}}
    settings |= {"AUTOTHROTTLE_ENABLED": True, "AUTOTHROTTLE_START_DELAY": 0.01, "AUTOTHROTTLE_MAX_DELAY": 0.3}
    done = await crawl(wrapper="x_*", allowed_domains="127.0.0.1", settings=settings)
    assert (found(done, _wrapper="x_layout"), found(done, _wrapper="x_live")) == (pages.BOOKS[:40], pages.BOOKS[:15])
    assert (site.hits("/layout?page=9"), site.hits("/live?page=4"), other_site.requests) == (0, 0, [])
    assert (done.stats["retry/count"], done.stats["vexspider/compiled"] > 0) == (2, True)
    assert (Slots.delays["x_layout"], max(Slots.delays["x_live"]) > 0.01) == ({0.05}, True)
    site.requests.clear()
    again = await crawl(wrapper="x_layout", settings=settings)
    assert (found(again), site.requests) == (pages.BOOKS[:40], [])


@ensureDeferred
async def test_a_source_gives_up_its_slot_only_to_one_that_is_named_after_its_host(site, crawl, save):
    url = site.put("/books", pages.page(pages.chunk(1)))
    save("local", {"start_url": url})
    save("other", {"start_url": url.replace("127.0.0.1", "localhost")})
    save("third", {"start_url": url})
    slots = {"local": {"delay": 0.01}, "127.0.0.1": {"delay": 0.02}}
    settings = {"DOWNLOAD_SLOTS": slots, "EXTENSIONS": {Slots: 0}, "ROBOTSTXT_OBEY": False}
    await crawl(wrapper="local,other,third", settings=settings)
    assert Slots.delays == {"local": {0.01}, "other": {0}, "127.0.0.1": {0.02}}


@ensureDeferred
@pytest.mark.parametrize(("mode", "last"), [("layout", 8), ("live", 3)])
async def test_a_paused_crawl_goes_on_where_it_was(site, crawl, save, store, book, control, mode, last):
    store.save("book", book)
    for number in range(5 * last):
        site.put(f"/book/{number}", pages.detail(number))
    wrapper = {"start_url": site.put("/books", paged(pages.worded, last)), "render": mode}
    save("books", wrapper, next=control("Next", pages.worded(1, 3)), details={"url": "book"}, keys=["url"])
    first = await crawl(
        wrapper="books", settings={"JOBDIR": "job", "CLOSESPIDER_PAGECOUNT": 2, "CONCURRENT_REQUESTS": 1}
    )
    stored = b"".join(file.read_bytes() for file in Path("job").rglob("*") if file.is_file())
    assert (b"_vexspider_record" in stored, b"vexspider." in stored) == (True, False)  # so modules are free to move
    rest = await crawl(wrapper="books", settings={"JOBDIR": "job"})
    assert (len(first.items) < 5 * last, "scheduler/unserializable" in first.stats) == (True, False)
    years = sorted(item["year"] for item in first.items + rest.items)
    assert (years, site.hits("/books"), rest.alerts) == (list(map(pages.year_of, range(5 * last))), 1, [])


def test_the_shell_shows_records_and_the_layer(site, save, store, command):
    save("books")
    options = [
        "--wrapper",
        "books",
        "-s",
        f"VEXSPIDER_WRAPPERS={store.folder}",
        "-s",
        f"VEXSPIDER_STATE={store.folder}",
    ]
    code = "records[0]['title'], verdict.status, layer.title"
    done = command("scrapy", "shell", site.put("/", pages.page(pages.chunk(1))), *options, "-c", code, cwd=PROJECT)
    assert done.stdout.strip() == "('The Salt Roads', 'ok', 'The Stacks')", done.stderr
