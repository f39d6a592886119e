"""A spider that reads each source's pages in a given order, and writes down what it got and how."""

import json
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import Any

from scrapy import Request, Spider
from scrapy.http import Response


class ReplaySpider(Spider):
    name = "replay"
    tours: str
    """A JSON file with a list of addresses for each wrapper."""

    async def start(self) -> AsyncIterator[Request]:
        for name, urls in json.loads(Path(self.tours).read_text()).items():
            yield self._request(name, urls)

    def _request(self, name: str, urls: list[str]) -> Request:
        meta = {"vexspider_wrapper": name, "handle_httpstatus_all": True}
        return Request(urls[0], meta=meta, cb_kwargs={"name": name, "urls": urls}, dont_filter=True)

    def parse(self, response: Response, name: str, urls: list[str]) -> Iterator[Request | dict[str, Any]]:
        reading = response.reading
        result = [reading.verdict.status, reading.records]
        yield {"source": name, "url": urls[0], "compiled": response.layer is None, "result": result}
        if urls[1:]:
            yield self._request(name, urls[1:])
