"""The item pipeline: one page goes in, and an item for each of its records comes out."""

import logging
from typing import Any, Self

from itemadapter import ItemAdapter
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem
from scrapy.http import HtmlResponse, Response

from vexspider.crawl.internals import emit
from vexspider.crawl.monitor import Monitor
from vexspider.crawl.reading.page import WRAPPER, Batch, PageItem, RenderedResponse
from vexspider.crawl.resources import extension


class WrapperPipeline:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._monitor = extension(crawler, Monitor)
        self._checked: set[tuple[str, type[Any]]] = set()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def close_spider(self) -> None:
        """Scrapy closes pipelines after the last page, and before it sends the signal that closes the browser."""
        await self._monitor.finish()

    async def process_item(self, item: Any) -> Any:
        if isinstance(item, Batch):
            return await self._emit(item.wrapper, item.items, item.response)
        if not isinstance(item, PageItem):
            return item
        response = item.response
        added = {**item.extra, "_url": response.url}
        name, records = response.meta.get(WRAPPER, ""), self._records(response)
        if records:
            self._warn_of_dropped(name, item.item_class, [*records[0], *item.extra])
        return await self._emit(name, [_build(item.item_class, record | added) for record in records], response)

    def _warn_of_dropped(self, name: str, item_class: type[Any], fields: list[str]) -> None:
        if (name, item_class) in self._checked:
            return
        self._checked.add((name, item_class))
        declared = ItemAdapter.get_field_names_from_class(item_class)
        if declared is not None and (dropped := [field for field in fields if field not in declared]):
            lacks = f"{item_class.__name__} does not declare {', '.join(dropped)}"
            self._monitor.alerts.log(logging.WARNING, f"{lacks}, so the items of {name} go without")

    async def _emit(self, name: str, items: list[Any], response: Response | None) -> Any:
        if not items:
            raise DropItem(f"no records from {response}", log_level="DEBUG")
        self._crawler.stats.inc_value("vexspider/records", len(items))
        self._crawler.stats.inc_value(f"vexspider/wrappers/{name}/records", len(items))
        # A pipeline returns one item, so the others enter Scrapy as a spider's would.
        for other in items[:-1]:
            await emit(self._crawler, other, response)
        return items[-1]

    def _records(self, response: Response) -> list[dict[str, Any]]:
        if isinstance(response, RenderedResponse):
            return response.reading.records
        if not (name := response.meta.get(WRAPPER)):
            self._monitor.page_failed("", f"cannot read {response.url}: its request has no {WRAPPER!r} in its meta")
        elif isinstance(response, HtmlResponse):
            self._monitor.page_failed(name, f"cannot read {response.url}: PageItem got a copy of the response")
        elif response.status < 400:  # an error has its verdict already
            kind = (response.headers.get("Content-Type") or b"unknown").decode("latin-1")
            self._monitor.page_failed(name, f"{response.url} is not an HTML page: its type is {kind}")
        return []


def _build(item_class: type[Any], values: dict[str, Any]) -> Any:
    declared = ItemAdapter.get_field_names_from_class(item_class)
    if declared is None:
        return item_class(values)
    # attrs takes the value of a field `_url` as the argument `url`.
    arguments = {field.name: field.alias for field in getattr(item_class, "__attrs_attrs__", ())}
    return item_class(**{arguments.get(name, name): value for name, value in values.items() if name in declared})
