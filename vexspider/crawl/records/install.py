"""The components that the `source` spider adds to those of the add-on."""

from scrapy.crawler import Crawler
from scrapy.settings import BaseSettings

from vexspider.crawl.addon import MIDDLEWARE_PRIORITY
from vexspider.crawl.paging.keys import KeyFilter
from vexspider.crawl.records.keeper import FinishingPipelines, RecordKeeper
from vexspider.crawl.records.unchanged import UnchangedPages
from vexspider.crawl.sources.selection import Selection
from vexspider.errors import VexspiderError


def install_keeping(settings: BaseSettings, selection: Selection) -> None:
    install = settings.setdefault_in_component_priority_dict
    install("EXTENSIONS", KeyFilter, 0)
    install("EXTENSIONS", RecordKeeper, 0)
    install("DOWNLOADER_MIDDLEWARES", UnchangedPages, MIDDLEWARE_PRIORITY + 1)  # it has a response before it is read
    if selection.vertical or selection.needs_keys:
        if settings.getpriority("ITEM_PROCESSOR"):
            raise VexspiderError("a vertical, changes and the database need their own ITEM_PROCESSOR: leave that out")
        settings.set("ITEM_PROCESSOR", FinishingPipelines, "spider")


def unchanged_pages(crawler: Crawler) -> UnchangedPages:
    if (found := crawler.get_downloader_middleware(UnchangedPages)) is None:
        raise VexspiderError("vexspider cannot work with UnchangedPages turned off in DOWNLOADER_MIDDLEWARES")
    return found
