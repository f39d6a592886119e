"""vexspider in Scrapy. docs/own-project.md shows the two names below in use."""

from vexspider.crawl.addon import Addon
from vexspider.crawl.reading.page import PageItem

__all__ = ["Addon", "PageItem"]
