"""The monitor's keys in Scrapy's stats."""

from scrapy.crawler import Crawler

from vexspider.health.history.state import State


class MonitorStats:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler

    @property
    def is_demo(self) -> bool:
        return bool(self._crawler.stats.get_value("vexspider/demo"))

    def page(self, name: str, outcome: str) -> None:
        self._crawler.stats.inc_value(f"vexspider/pages/{outcome}")
        if name:
            self._crawler.stats.inc_value(f"vexspider/wrappers/{name}/pages/{outcome}")

    def odd_pages(self, name: str, count: int) -> None:
        """They are among the `ok` ones, so they are no outcome of their own."""
        self._crawler.stats.inc_value("vexspider/odd_pages", count)
        self._crawler.stats.inc_value(f"vexspider/wrappers/{name}/odd_pages", count)

    def status(self, name: str, status: State) -> None:
        self._crawler.stats.set_value(f"vexspider/wrappers/{name}/status", status)

    @property
    def lacks_history(self) -> bool:
        return bool(self._crawler.stats.get_value("vexspider/history_failed"))

    def history_failed(self) -> None:
        self._crawler.stats.set_value("vexspider/history_failed", True)
