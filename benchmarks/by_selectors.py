"""A plain spider for a labelled site: `python -m benchmarks.by_selectors -a source=FILE -a urls=FILE`."""

import json
import re
import sys
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import Any

from scrapy import Request, Spider
from scrapy.cmdline import execute
from scrapy.http import Response


class SelectorSpider(Spider):
    name = "selectors"
    source: str
    urls: str

    async def start(self) -> AsyncIterator[Request]:
        self._selectors = json.loads(Path(self.source).read_text())["selectors"]
        for url in Path(self.urls).read_text().split():
            yield Request(url, dont_filter=True)

    def parse(self, response: Response) -> Iterator[dict[str, Any]]:
        fields = self._selectors["fields"]
        for record in _select(response, self._selectors["record"]):
            yield {name: _value(record, rule) for name, rule in fields.items()} | {"_url": response.url}


def _select(within: Any, selector: str) -> Any:
    return within.xpath(selector.removeprefix("xpath:")) if selector.startswith("xpath:") else within.css(selector)


def _value(record: Any, rule: dict[str, Any]) -> object:
    nodes = _select(record, rule["select"])[: None if rule.get("many") else 1]
    texts = [
        node.attrib.get(rule["attribute"], "") if "attribute" in rule else node.xpath("normalize-space()").get()
        for node in nodes
    ]
    if "regex" in rule:
        texts = [match[1] for text in texts if (match := re.search(rule["regex"], text))]
    return texts if rule.get("many") else next(iter(texts), None)


if __name__ == "__main__":
    execute(["scrapy", "runspider", __file__, *sys.argv[1:]])
