"""A worker's feed has all that was acknowledged, and outlasts the same command run again."""

import sys
from pathlib import Path

import pytest
from pytest_twisted import ensureDeferred

from tests.shared.conftest import FEED, in_order, items_of, plain_spider, records_in


@ensureDeferred
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
async def test_records_that_were_not_written_out_are_not_acknowledged(numbered, work):
    urls = numbered(3)
    full = await work(plain_spider(urls), {"FEEDS": {"/dev/full": {"format": "jsonl"}}})
    assert (full.exit_code, full.stats["finish_reason"]) == (1, "feed_failed")
    assert in_order((await work(plain_spider(urls))).items) == items_of(urls)


@ensureDeferred
async def test_a_feed_goes_on_after_its_last_whole_record_and_has_one_writer(redis, numbered, work):
    urls, feed = numbered(20), Path("out.jsonl")
    first = work(plain_spider(urls), FEED | {"CLOSESPIDER_ITEMCOUNT": 1, "CONCURRENT_REQUESTS": 1})
    second = await work(plain_spider(urls), FEED)
    assert second.alerts == ["ERROR another worker writes the feed out.jsonl: give each its own"]
    assert 0 < len((await first).items) < len(urls)
    assert not redis.client.zcard("vexspider:{night}:workers")  # or the next worker would wait for its lease
    with feed.open("a") as torn:
        torn.write('{"url": "ht')
    await work(plain_spider(urls), FEED)
    assert in_order(records_in(feed)) == items_of(urls)


@ensureDeferred
@pytest.mark.parametrize("later", [{}, {"FEED_EXPORT_FIELDS": ["text", "text_currency", "url"]}])
async def test_what_a_feed_held_before_its_run_is_neither_cut_nor_taken_for_a_header(numbered, work, later):
    urls, feed, settings = numbered(6), Path("out.csv"), {"FEEDS": {"out.csv": {"format": "csv"}}}
    feed.write_text('size,kind\n5",dis')
    await work(plain_spider(urls), settings | {"CLOSESPIDER_ITEMCOUNT": 1, "CONCURRENT_REQUESTS": 1})
    assert (await work(plain_spider(urls), settings | later | {"CONCURRENT_REQUESTS": 1})).items
    assert feed.read_text().splitlines() == ["size,kind", '5",dis', "url,text", *(f"{url},tea" for url in urls)]
