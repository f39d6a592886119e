"""Keeps a crawled page from sending the crawl to a local file or a private address."""

from scrapy import Request
from scrapy.http import Response
from scrapy.spidermiddlewares.base import BaseSpiderMiddleware
from scrapy.utils.defer import maybe_deferred_to_future

from vexspider.browser.private import Network
from vexspider.crawl.reading.page import CAME_FROM, source_of


class CameFromMiddleware(BaseSpiderMiddleware):
    """Notes on each request of ours which page gave it."""

    def get_processed_request(self, request: Request, response: Response | None) -> Request:
        if response and source_of(request):
            request.meta[CAME_FROM] = response.url
        return request


async def check_way(network: Network, request: Request) -> None:
    """Raises unless the page that gave the request may lead to it. What the user names was given by none."""
    if page := (request.meta.get("redirect_urls") or [None])[-1]:
        await network.check_step(page, request.url)
    if page := request.meta.get(CAME_FROM):
        await network.check_step(page, request.url)


async def look_up(host: str) -> list[str]:
    """By Scrapy's resolver, whose cache then gives the download the address that was judged."""
    from twisted.internet import reactor  # importing it earlier would install one

    return [await maybe_deferred_to_future(reactor.resolve(host))]  # type: ignore[arg-type]
