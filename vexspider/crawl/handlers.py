"""Download handlers that send live requests to the browser, and all others to the handler that they stand in for.

A live page goes through a handler, and not the middleware, so that delays and concurrency limits hold for it.
"""

from typing import ClassVar

from scrapy import Request
from scrapy.core.downloader.handlers import DownloadHandlerProtocol
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.utils.misc import build_from_crawler, load_object

from vexspider.crawl.page import LIVE, WRAPPER
from vexspider.crawl.resources import Resources, extension

NEXT_HANDLERS = "_VEXSPIDER_NEXT_HANDLERS"


class _Handler(BaseDownloadHandler):
    scheme: ClassVar[str]

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._resources = extension(crawler, Resources)
        following = load_object(crawler.settings[NEXT_HANDLERS][self.scheme])
        self._next: DownloadHandlerProtocol = build_from_crawler(following, crawler)

    async def download_request(self, request: Request) -> Response:
        if request.meta.get(LIVE) and (name := request.meta.get(WRAPPER)):
            wrapper, access = self._resources.wrapper(name), self._resources.access(request)
            response = await self._resources.live.download(request, wrapper, access)
            if response is not None:
                return response
        return await self._next.download_request(request)

    async def close(self) -> None:
        await self._next.close()


class HttpHandler(_Handler):
    scheme = "http"


class HttpsHandler(_Handler):
    scheme = "https"


class FileHandler(_Handler):
    scheme = "file"


HANDLERS = {handler.scheme: handler for handler in (HttpHandler, HttpsHandler, FileHandler)}
