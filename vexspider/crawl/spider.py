"""The `source` spider."""

from collections.abc import AsyncIterator, Iterator
from typing import Any, Self

from scrapy import Request, Spider
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.settings import BaseSettings

from vexspider.crawl.addon import Addon
from vexspider.crawl.addresses import is_demo, start_urls
from vexspider.crawl.page import WRAPPER, PageItem
from vexspider.crawl.resources import store_of
from vexspider.errors import WrapperError

ARGUMENTS = ("wrapper", "url", "urls", "query")


class SourceSpider(Spider):
    """Reads the pages that its arguments name with one wrapper. Bad arguments raise before any feed is opened."""

    name = "source"
    vexspider_arguments = ARGUMENTS
    """Crawls that agree on these share a baseline."""

    wrapper: str = ""
    url: str | None = None
    urls: str | None = None
    query: str | None = None

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        super().update_settings(settings)
        settings.setdefault_in_component_priority_dict("ADDONS", Addon, 500)
        # The verdict says whether a page's records count, whatever its status.
        settings.set("HTTPERROR_ALLOW_ALL", True, "spider")
        # Scrapy starts this many tasks for each response, which here gives a single item.
        if settings.getpriority("CONCURRENT_ITEMS") == 0:
            settings.set("CONCURRENT_ITEMS", 1, "spider")

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **kwargs)
        store = store_of(crawler.settings)
        if not spider.wrapper:
            raise WrapperError(f"name a wrapper with -a wrapper=NAME; there are: {', '.join(store.names())}")
        wrapper = store.load(spider.wrapper)
        spider.start_urls = start_urls(spider.wrapper, wrapper, spider.url, spider.urls, spider.query)
        # Others are allowed, since feed names can use them and Scrapyd adds its own.
        for argument in kwargs:
            if argument not in ARGUMENTS and not argument.startswith("_"):
                spider.logger.warning("the spider does not use -a %s; it takes %s", argument, ", ".join(ARGUMENTS))
        return spider

    async def start(self) -> AsyncIterator[Request]:
        if is_demo(self.start_urls[0]):
            self.crawler.stats.set_value("vexspider/demo", True)
            self.logger.warning(
                "this is the bundled demo bookshop, and its books are invented;"
                " for real ones, add -a query=WORDS or -a url=ADDRESS"
            )
        for url in self.start_urls:
            yield Request(url, meta={WRAPPER: self.wrapper}, dont_filter=True)

    def parse(self, response: Response) -> Iterator[PageItem]:
        yield PageItem(response)
