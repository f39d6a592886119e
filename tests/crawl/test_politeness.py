"""What a site asks of a crawl. The spider here names a source and no wrapper, and so needs no browser."""

import time

import pytest
import scrapy
from pytest_twisted import ensureDeferred

from tests.crawl import shop
from tests.crawl.faults import drop
from tests.site import Reply
from vexspider.crawl.reading.page import SOURCE

OBEY = {"ROBOTSTXT_OBEY": True}


def spider_of(*lists):
    """Each list is a chain of pages, one asked for after the other. An item is an address, or an error."""

    class Chains(scrapy.Spider):
        name = "chains"

        async def start(self):
            for number, urls in enumerate(lists):
                yield self.request(urls, f"slot {number}" if len(urls) > 1 else None)

        def request(self, urls, slot):
            meta = {SOURCE: "teas", "download_slot": slot}
            return scrapy.Request(urls[0], meta=meta, errback=self.lost, cb_kwargs={"rest": urls[1:]})

        def parse(self, response, rest):
            yield {"url": response.url}
            if rest:
                yield self.request(rest, response.meta["download_slot"])

        def lost(self, failure):
            yield {"error": str(failure.value)}

    return Chains


def timed(site, reply=lambda: "tea"):
    """The moments at which /n is asked for."""
    moments = []
    site.put("/n", lambda _: moments.append(time.monotonic()) or reply())
    return moments


def singles(site, count):
    return [[site.url(f"/n?{number}")] for number in range(count)]


def busy(seconds, status=429):
    return Reply("Slow down", status, headers={"Retry-After": str(seconds)})


@ensureDeferred
async def test_a_whole_host_waits_as_told_while_another_goes_on(site, other_site, crawl):
    asked = timed(site, lambda: busy(3, 503) if len(asked) == 1 else "tea")
    others = timed(other_site)
    chain = [other_site.url(f"/n?{number}") for number in range(2)]
    settings = {"CONCURRENT_REQUESTS": 4, "CONCURRENT_REQUESTS_PER_DOMAIN": 1, "RETRY_TIMES": 0}
    done = await crawl(spider_of(*singles(site, 8), chain), settings)
    assert sorted(item["url"] for item in done.items) == sorted([url for (url,) in singles(site, 8)] + chain)
    assert (len(asked), asked[1] - asked[0] >= 3, max(others) < asked[1]) == (9, True, True)
    assert (done.stats["vexspider/throttled"], done.alerts) == (1, [])


@ensureDeferred
@pytest.mark.parametrize(
    ("settings", "cause"),
    [({}, "more than 600 seconds"), ({"RETRY_ENABLED": False}, "retries are off")],
    ids=["too long", "no retries"],
)
async def test_a_throttled_page_that_is_not_waited_for_fails_and_breaks_no_wrapper(site, crawl, settings, cause):
    done = await crawl(wrapper="teas", url=site.put("/teas", busy(3600)), settings=settings)
    assert (done.exit_code, done.stats["vexspider/wrappers/teas/status"], site.hits("/teas")) == (1, "failed", 1)
    assert [cause in alert for alert in done.alerts] == [True]


@ensureDeferred
async def test_a_crawl_that_closes_in_a_pause_keeps_the_requests_for_its_next_run(site, crawl):
    asked = timed(site, lambda: busy(500) if len(asked) == 1 else "tea")
    settings = {"JOBDIR": "job", "CONCURRENT_REQUESTS_PER_DOMAIN": 1}
    first = await crawl(spider_of(*singles(site, 3)), settings | {"CLOSESPIDER_TIMEOUT": 0.5})
    rest = await crawl(spider_of(*singles(site, 3)), settings)
    assert (first.items, len(rest.items)) == ([], 3)


@ensureDeferred
@pytest.mark.parametrize("robots", [Reply("User-agent: *\nAllow: /", 503), drop], ids=["5xx", "dropped"])
async def test_a_robots_txt_that_cannot_be_had_forbids_the_site(site, crawl, robots):
    site.put("/robots.txt", Reply(status=301, headers={"Location": site.put("/rules", robots)}))
    done = await crawl(spider_of(*singles(site, 2)), OBEY)
    assert ["robots.txt" in item["error"] for item in done.items] == [True, True]
    assert {request.path for request in site.requests} == {"/robots.txt", "/rules"}


@ensureDeferred
async def test_every_request_that_waits_for_robots_txt_is_held_to_it(site, crawl):
    site.put("/robots.txt", "User-agent: *\nDisallow: /n")
    done = await crawl(spider_of(*singles(site, 6)), OBEY)
    assert done.items == [{"error": "Forbidden by robots.txt"}] * 6
    assert [request.path for request in site.requests] == ["/robots.txt"]


@ensureDeferred
async def test_a_host_gets_no_more_requests_at_once_than_its_slot_allows(site, crawl):
    under_way, counts = [], []

    def slowly(request):
        under_way.append(request)
        counts.append(len(under_way))
        time.sleep(0.1)
        under_way.remove(request)
        return "tea"

    site.put("/n", slowly)
    done = await crawl(spider_of(*singles(site, 12)), {"CONCURRENT_REQUESTS_PER_DOMAIN": 2})
    assert len(done.items) == len(counts) == 12
    assert max(counts) <= 2


@ensureDeferred
async def test_a_missing_robots_txt_forbids_nothing_whatever_its_page_says(site, crawl):
    site.put("/robots.txt", Reply("User-agent: *\nDisallow: /", 404))
    url = site.put("/teas", shop.listing())
    assert (await crawl(spider_of([url]), OBEY)).items == [{"url": url}]


@ensureDeferred
async def test_a_crawl_delay_holds_across_slots_whatever_the_jitter_and_autothrottle(site, crawl):
    site.put("/robots.txt", "User-agent: *\nCrawl-delay: 0.2")
    asked, began = timed(site), time.monotonic()
    chains = [[site.url(f"/n?{chain}{page}") for page in range(2)] for chain in range(3)]
    done = await crawl(spider_of(*chains), OBEY | {"AUTOTHROTTLE_ENABLED": True, "AUTOTHROTTLE_START_DELAY": 0})
    assert len(done.items) == done.stats["downloader/request_count"] - 1 == 6
    assert all(moment - began >= 0.2 * number for number, moment in enumerate(asked, 1))


@ensureDeferred
async def test_autothrottle_keeps_to_a_hosts_own_delay(site, crawl):
    asked = timed(site)
    settings = {"AUTOTHROTTLE_ENABLED": True, "DOWNLOAD_SLOTS": {"127.0.0.1": {"delay": 0.2, "jitter": 0}}}
    await crawl(spider_of(*singles(site, 6)), settings)
    assert asked[-1] - asked[0] > 0.7
