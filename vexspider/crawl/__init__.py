"""vexspider in Scrapy. docs/own-project.md shows the names below in use."""

# First, because it inspects the stack as it loads. That takes seconds from a deep import, with many modules loaded.
import scrapy.core.downloader.contextfactory  # noqa: F401

from vexspider.crawl.addon import Addon
from vexspider.crawl.reading.page import PageItem
from vexspider.crawl.testing import response_with

__all__ = ["Addon", "PageItem", "response_with"]
