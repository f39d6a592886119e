"""The add-on, which installs every component."""

from typing import Self

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.redirect import MetaRefreshMiddleware
from scrapy.extensions.feedexport import FeedExporter
from scrapy.settings import BaseSettings
from scrapy.utils.misc import load_object

from vexspider.crawl.exporters.feeds import GuardedFeedExporter
from vexspider.crawl.middleware import RenderMiddleware
from vexspider.crawl.monitor import Monitor
from vexspider.crawl.monitor.recheck import RecheckMiddleware
from vexspider.crawl.network.access import AccessMiddleware
from vexspider.crawl.network.guard import CameFromMiddleware
from vexspider.crawl.network.handlers import HANDLERS, NEXT_HANDLERS
from vexspider.crawl.network.html import EncodingMiddleware, RefreshMiddleware
from vexspider.crawl.network.retries import CrashMiddleware
from vexspider.crawl.paging.middleware import PagingMiddleware
from vexspider.crawl.pipeline import WrapperPipeline
from vexspider.crawl.politeness.robots import RobotsRulesMiddleware
from vexspider.crawl.politeness.throttle import ThrottleMiddleware
from vexspider.crawl.resources import CrawlResources
from vexspider.crawl.shared.install import install_sharing
from vexspider.errors import VexspiderError

ASYNCIO_REACTOR = "twisted.internet.asyncioreactor.AsyncioSelectorReactor"
# Responses pass the middlewares in falling order, so a page is rendered after all redirects, retries and rewrites.
MIDDLEWARE_PRIORITY = 10
ACCESS_PRIORITY = 60  # before robots.txt is fetched, which must go through the source's proxy too
ROBOTS_PRIORITY = 101  # right after Scrapy's
THROTTLE_PRIORITY = 555  # it has a response before Scrapy's retries do
CRASH_PRIORITY = 551  # it has a failure just before they do
REFRESH_PRIORITY = 580  # that of Scrapy's own, just after a response is decompressed


class Addon:
    def __init__(self, spider: Spider | None = None) -> None:
        self._spider = spider

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler.spider)

    def update_settings(self, settings: BaseSettings) -> None:
        if settings["TWISTED_REACTOR"] != ASYNCIO_REACTOR or not settings.getbool("TWISTED_REACTOR_ENABLED"):
            raise VexspiderError(f"vexspider needs Scrapy's default TWISTED_REACTOR, {ASYNCIO_REACTOR}")
        install = settings.setdefault_in_component_priority_dict
        install("EXTENSIONS", CrawlResources, 0)
        install("EXTENSIONS", Monitor, 0)
        if FeedExporter not in map(load_object, settings.getdict("EXTENSIONS")):  # or the project has its own, or none
            install("EXTENSIONS", FeedExporter, None)
            install("EXTENSIONS", GuardedFeedExporter, 0)
        install("DOWNLOADER_MIDDLEWARES", RenderMiddleware, MIDDLEWARE_PRIORITY)
        install("DOWNLOADER_MIDDLEWARES", PagingMiddleware, MIDDLEWARE_PRIORITY - 1)
        install("DOWNLOADER_MIDDLEWARES", RecheckMiddleware, MIDDLEWARE_PRIORITY - 2)
        install("SPIDER_MIDDLEWARES", CameFromMiddleware, MIDDLEWARE_PRIORITY)
        install("DOWNLOADER_MIDDLEWARES", AccessMiddleware, ACCESS_PRIORITY)
        install("DOWNLOADER_MIDDLEWARES", EncodingMiddleware, REFRESH_PRIORITY + 1)
        if MetaRefreshMiddleware not in map(load_object, settings.getdict("DOWNLOADER_MIDDLEWARES")):
            install("DOWNLOADER_MIDDLEWARES", MetaRefreshMiddleware, None)
            install("DOWNLOADER_MIDDLEWARES", RefreshMiddleware, REFRESH_PRIORITY)
        install("DOWNLOADER_MIDDLEWARES", RobotsRulesMiddleware, ROBOTS_PRIORITY)
        install("DOWNLOADER_MIDDLEWARES", ThrottleMiddleware, THROTTLE_PRIORITY)
        install("DOWNLOADER_MIDDLEWARES", CrashMiddleware, CRASH_PRIORITY)
        # Records start again at the first pipeline. If that were not ours, it would also see pages.
        others = [priority for priority in settings.getdict("ITEM_PIPELINES").values() if priority is not None]
        install("ITEM_PIPELINES", WrapperPipeline, min([1, *others]) - 1)
        if self._spider:  # the shell has none
            install_sharing(settings, self._spider)

        present = settings.getwithbase("DOWNLOAD_HANDLERS")
        following = {scheme: present[scheme] for scheme in HANDLERS if present[scheme]}
        settings.set(NEXT_HANDLERS, following, "addon")
        handlers = settings["DOWNLOAD_HANDLERS"]
        for scheme in following:
            handlers.set(scheme, HANDLERS[scheme], handlers.getpriority(scheme) or 0)
