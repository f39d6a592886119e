"""The spider that a person would write for the invented shop: `python -m benchmarks.plain [-a browser=1] …`."""

import sys
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import Any

from scrapy import Request, Spider
from scrapy.cmdline import execute
from scrapy.http import Response


class ShopSpider(Spider):
    name = "shop"
    urls: str
    browser: str = ""

    async def start(self) -> AsyncIterator[Request]:
        for url in Path(self.urls).read_text().split():
            yield Request(url, meta={"playwright": True} if self.browser else {}, dont_filter=True)

    def parse(self, response: Response) -> Iterator[dict[str, Any]]:
        if "/json/" in response.url:
            for item in response.json()["items"]:  # type: ignore[attr-defined]
                yield item | {name: response.urljoin(item[name]) for name in ("url", "photo")} | {"_url": response.url}
            return
        table = "/long/" in response.url
        for item in response.css("tbody > tr" if table else "ol.results > li"):
            title = item.css("a.title")
            record = {
                "title": title.css("::text").get(),
                "maker": item.css(".maker span::text").get(),
                "price": item.css(".price::text").get(),
                "url": response.urljoin(title.attrib["href"]),
            }
            if not table:
                record["photo"] = response.urljoin(item.css("img::attr(src)").get(""))
            yield record | {"_url": response.url}


if __name__ == "__main__":
    execute(["scrapy", "runspider", __file__, *sys.argv[1:]])
