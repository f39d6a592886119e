"""What a crash of the browser costs a page."""

import pytest
from scrapy import Request, Spider
from scrapy.utils.test import get_crawler

from vexspider.crawl.network.retries import CRASHES, FREE_TRIES, CrashMiddleware, retry
from vexspider.errors import PageError


@pytest.mark.parametrize(("crashes", "tries"), [(0, 3), (2, 5), (100, 3 + FREE_TRIES)])
def test_a_try_that_meets_a_crash_is_free_but_a_page_that_always_crashes_ends(crashes, tries):
    crawler = get_crawler(Spider)
    crawler.spider = Spider.from_crawler(crawler, "teas")
    request, made = Request("http://127.0.0.1/", meta={"vexspider_wrapper": "teas"}), 0
    while request:
        CrashMiddleware(crawler).process_request(request)
        crawler.stats.inc_value(CRASHES, made < crashes)
        request, made = retry(crawler, request, PageError("cannot render it")), made + 1
    assert made == tries
