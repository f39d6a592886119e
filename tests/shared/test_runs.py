"""What a run does with requests, shown with a user's spider that needs no browser."""

import asyncio
import re
import time
from pathlib import Path

import pytest
import scrapy
from pytest_twisted import ensureDeferred
from scrapy.settings import Settings
from scrapy.utils.defer import deferred_from_coro
from twisted.internet.defer import gatherResults

from tests.crawl.test_politeness import busy, singles, spider_of, timed
from tests.shared.conftest import FEED, in_order, items_of, plain_spider, records_in, until
from tests.site import Reply
from vexspider.crawl.shared import codec
from vexspider.crawl.shared.options import RunOptions
from vexspider.crawl.shared.run import DEATHS, Run


async def soon(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        await deferred_from_coro(asyncio.sleep(0.01))


@ensureDeferred
async def test_a_run_is_crawled_once_and_expires_and_another_starts_afresh(site, numbered, work, redis):
    urls, feed = numbered(3), Path("out.jsonl")
    spider = plain_spider([*urls, urls[0]])
    assert (await work(spider, FEED)).exit_code == 0
    assert in_order(records_in(feed)) == items_of([*urls, urls[0]])
    (key,) = redis.client.keys()
    assert 6 * 86400 < redis.client.ttl(key) <= 7 * 86400

    redis.client.expire(key, 500)
    late = await work(spider, FEED)
    assert (late.exit_code, len(site.requests), len(records_in(feed))) == (0, 4, 4)
    assert re.fullmatch("WARNING run night is done already, so this worker crawls nothing: .*", *late.alerts)
    assert redis.client.ttl(key) <= 500

    await work(plain_spider(urls[:1]), FEED, run="100%")
    assert records_in(feed) == items_of(urls[:1])


@ensureDeferred
async def test_retried_redirected_dropped_and_failed_requests_all_end(site, work, closed_url, redis):
    good = site.put("/good", "tea")
    flaky = site.put("/flaky", lambda _: "tea" if site.hits("/flaky") > 1 else Reply(status=503))
    moved = [site.put(f"/moved/{n}", Reply(status=302, headers={"Location": good})) for n in range(2)]
    loop = site.put("/loop", Reply(status=302, headers={"Location": "/loop"}))

    class Linking(plain_spider([site.put("/", "")])):
        def parse(self, response):
            links = [flaky, flaky, *moved, loop, site.url("/missing"), closed_url]
            yield from response.follow_all(links, self.page, meta=response.meta)

        def page(self, response):
            yield from super().parse(response)

    done = await work(Linking, {"RETRY_TIMES": 1})
    assert (in_order(done.items), done.stats["finish_reason"]) == (items_of([flaky, good]), "finished")
    assert [site.hits(path) for path in ("/flaky", "/good", "/loop", "/missing")] == [2, 1, 1, 1]
    assert redis.client.keys() == ["vexspider:{night}:run"]


@ensureDeferred
@pytest.mark.parametrize(
    "settings",
    [
        {"DOWNLOAD_DELAY": 0.2},
        {"DOWNLOAD_SLOTS": {"127.0.0.1": {"delay": 0.2}}},
        {"AUTOTHROTTLE_ENABLED": True, "AUTOTHROTTLE_START_DELAY": 0.2, "AUTOTHROTTLE_TARGET_CONCURRENCY": 0.0001}
        | {"AUTOTHROTTLE_MAX_DELAY": 0.2},
    ],
)
async def test_the_delay_for_a_site_holds_across_workers(numbered, work, settings):
    sent, urls = [], numbered(7)

    class Timed(plain_spider(urls)):
        def parse(self, response):
            sent.append(time.monotonic())
            yield from super().parse(response)

    began = time.monotonic()
    done = await gatherResults([work(Timed, settings | {"DOWNLOAD_DELAY_JITTER": 0}) for _ in range(3)])
    assert in_order(item for each in done for item in each.items) == items_of(urls)
    assert sum(bool(each.items) for each in done) > 1
    assert all(moment - began >= 0.2 * number for number, moment in enumerate(sent))


@ensureDeferred
async def test_a_slow_worker_keeps_its_leases_and_takes_no_more_than_it_can_send(site, numbered, work):
    def page(request):
        if request.path in ("/n?0", "/n?1"):
            time.sleep(4.5)
            until(lambda: len(site.requests) >= 6)
        return "tea"

    urls = numbered(6, page)
    settings = {"VEXSPIDER_LEASE": 3, "CONCURRENT_REQUESTS_PER_DOMAIN": 2}
    slow = work(plain_spider(urls), settings)
    await soon(lambda: len(site.requests) == 2)
    slow, other = await gatherResults([slow, work(plain_spider(urls), settings)])
    assert (in_order(slow.items), in_order(other.items)) == (items_of(urls[:2]), items_of(urls[2:]))
    assert slow.alerts == other.alerts == []


@ensureDeferred
async def test_a_worker_whose_callbacks_are_slow_does_not_pile_up_leases(numbered, work, redis):
    held, urls = [], numbered(12)

    class Slow(plain_spider(urls)):
        async def parse(self, response):
            await asyncio.sleep(0.1)
            held.append(redis.client.hlen("vexspider:{night}:leases"))
            return list(super().parse(response))

    done = await work(Slow, {"CONCURRENT_REQUESTS": 3})
    assert (in_order(done.items), max(held)) == (items_of(urls), 3)


@ensureDeferred
async def test_a_request_that_kills_its_workers_is_given_up_and_its_neighbour_is_not(site, numbered, work, redis):
    deadly, harmless = numbered(2)

    class Reporting(plain_spider([])):
        def lost(self, failure):
            yield {"url": failure.request.url, "text": str(failure.value)}

    spider = Reporting()
    spider.settings = Settings({"REDIS_URL": redis.url})
    for number in range(DEATHS):
        doomed = Run(spider, RunOptions("night", lease=0, kept=60))
        doomed.join({})
        for url in [deadly, harmless] * (number == 0):
            doomed.push(scrapy.Request(url, errback=spider.lost), "127.0.0.1", "")
        doomed.reap()
        while (job := doomed.pop((), suspect=True)) and job.deaths < DEATHS - 1:
            pass
    lost = {"url": job.request.url, "text": "it is given up, since 3 workers have died with it"}
    (spared,) = {deadly, harmless} - {job.request.url}

    done = await work(Reporting)
    assert in_order(done.items) == in_order([lost, *items_of([spared])])
    assert [site.url(request.path) for request in site.requests] == [spared]


@ensureDeferred
async def test_a_redis_that_has_forgotten_the_run_is_not_its_end(numbered, work, redis):
    done = await work(plain_spider(numbered(20, lambda _: redis.client.flushall() and "tea")))
    assert (done.exit_code, done.stats["finish_reason"]) == (1, "redis_failed")
    assert re.fullmatch("ERROR cannot use Redis at .*: it has lost data of this run; the same command.*", *done.alerts)


@ensureDeferred
async def test_a_request_that_is_not_plain_data_stops_the_worker(numbered, work):
    (url,) = numbered(1)

    class Odd(plain_spider([url])):
        def parse(self, response):
            yield scrapy.Request(f"{url}0", meta={"before": response})

    done = await work(Odd)
    cause = "it holds a HtmlResponse, which is not plain data"
    assert (done.exit_code, done.alerts) == (1, [f"ERROR the request for {url}0 cannot be shared: {cause}"])


def test_plain_data_comes_back_as_it_was():
    value = {"a": [b"\xff", (1, 2.5), {None}], "b": {1: "\ud800", b"k": True}, "c": {"$bytes": "text"}, "d": {}}
    assert codec.loads(codec.dumps(value)) == value


@ensureDeferred
async def test_a_pause_that_one_worker_is_asked_for_holds_for_the_others(site, work):
    asked = timed(site, lambda: busy(2) if len(asked) == 1 else "tea")
    spider = spider_of(*singles(site, 4))
    first = await work(spider, {"CONCURRENT_REQUESTS": 1, "CLOSESPIDER_TIMEOUT": 0.5})
    rest = await work(spider)
    assert (first.items, len(rest.items), asked[1] - asked[0] >= 2) == ([], 4, True)
