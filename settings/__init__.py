"""Scrapy settings of this project. It starts from vexspider's own (docs/settings.md); put yours below."""

from vexspider.crawl.settings import *  # noqa: F403
