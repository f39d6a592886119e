"""The names by which a project's settings, and a paused or shared crawl's requests, know our code."""

import pytest
from scrapy.utils.misc import load_object

from vexspider.crawl.spider import SourceSpider


@pytest.mark.parametrize(
    "path",
    [
        "Addon",
        "PageItem",
        "commands.crawl.Command",
        "commands.shell.Command",
        "exporters.CsvExporter",
        "exporters.XmlExporter",
        "robots.QuietRobotsMiddleware",
        "settings.ADDONS",
        "signals.crawl_degraded",
        "signals.health_changed",
        "spider.SourceSpider",
    ],
)
def test_a_path_of_the_manual_or_the_shipped_settings_can_be_imported(path):
    assert load_object(f"vexspider.crawl.{path}")


@pytest.mark.parametrize("name", ["parse", "_search", "_detail", "_lost_start", "_lost_page", "_lost_detail"])
def test_the_callbacks_that_queued_requests_name_are_the_spiders(name):
    assert callable(vars(SourceSpider)[name])
