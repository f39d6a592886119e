"""Scrapy makes a debug message of each item, whatever the log's level. That costs as much as writing the item."""

import logging
from typing import Any, Self

from scrapy.crawler import Crawler
from scrapy.logformatter import LogFormatter


class SparingLogFormatter(LogFormatter):
    def __init__(self, level: int | str) -> None:
        self._shows_items = logging.Handler(level).level <= logging.DEBUG

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler.settings["LOG_LEVEL"])

    def scraped(self, *args: Any, **kwargs: Any) -> Any:
        return super().scraped(*args, **kwargs) if self._shows_items else None
