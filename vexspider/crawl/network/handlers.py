"""Download handlers that send live requests to the browser, and all others to the handler that they stand in for.

A live page goes through a handler, and not the middleware, so that delays and concurrency limits hold for it.
"""

from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import ClassVar

from scrapy import Request
from scrapy.core.downloader.handlers import DownloadHandlerProtocol
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadCancelledError
from scrapy.http import Response
from scrapy.utils.misc import build_from_crawler, load_object
from w3lib.url import file_uri_to_path

from vexspider.browser.certificates import Trust
from vexspider.crawl.network.access import TRUST
from vexspider.crawl.network.hops import check_hop
from vexspider.crawl.network.tls import TrustingHandler
from vexspider.crawl.politeness.throttle import ThrottleMiddleware
from vexspider.crawl.reading.page import LIVE, WRAPPER
from vexspider.crawl.resources import CrawlResources, extension

NEXT_HANDLERS = "_VEXSPIDER_NEXT_HANDLERS"


class _Handler(BaseDownloadHandler):
    scheme: ClassVar[str]

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._resources = extension(crawler, CrawlResources)
        self._scrapys_most = crawler.settings.getint("DOWNLOAD_MAXSIZE")
        following = load_object(crawler.settings[NEXT_HANDLERS][self.scheme])
        self._next: DownloadHandlerProtocol = build_from_crawler(following, crawler)

    async def download_request(self, request: Request) -> Response:
        throttle = self.crawler.get_downloader_middleware(ThrottleMiddleware)
        async with throttle.turn(request) if throttle else nullcontext():
            return await self._download(request)

    async def _download(self, request: Request) -> Response:
        if not (name := request.meta.get(WRAPPER)):
            return await self._next_for(request).download_request(request)
        if request.meta.get(LIVE):
            wrapper, access = self._resources.wrapper(name), self._resources.access(request)
            response = await self._resources.live.download(
                request, wrapper, access, partial(check_hop, self.crawler, request)
            )
            if response is not None:
                return response
        return await self._within_size(request)

    async def _within_size(self, request: Request) -> Response:
        """Scrapy reads the meta key too when it decompresses the body."""
        limits = self._resources.renderer.limits
        if not 0 < request.meta.get("download_maxsize", self._scrapys_most) < limits.page_bytes:
            request.meta["download_maxsize"] = limits.page_bytes
        try:
            return await self._next_for(request).download_request(request)
        except DownloadCancelledError as error:
            if request.meta.get("download_maxsize") != limits.page_bytes:
                raise
            raise limits.refusal("page_bytes", request.url) from error

    def _next_for(self, request: Request) -> DownloadHandlerProtocol:
        return self._next

    async def close(self) -> None:
        await self._next.close()


class HttpHandler(_Handler):
    scheme = "http"


class HttpsHandler(_Handler):
    scheme = "https"

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._by_trust: dict[Trust, TrustingHandler] = {}
        self._scrapys_trust = crawler.settings.getbool("DOWNLOAD_VERIFY_CERTIFICATES")

    def _next_for(self, request: Request) -> DownloadHandlerProtocol:
        if (trust := request.meta.get(TRUST, self._scrapys_trust)) == self._scrapys_trust:
            return self._next
        if trust not in self._by_trust:
            self._by_trust[trust] = TrustingHandler(self.crawler, trust)
        return self._by_trust[trust]

    async def close(self) -> None:
        await super().close()
        for handler in self._by_trust.values():
            await handler.close()


class FileHandler(_Handler):
    scheme = "file"

    async def _within_size(self, request: Request) -> Response:
        size = Path(file_uri_to_path(request.url)).stat().st_size
        self._resources.renderer.limits.check("page_bytes", size, request.url)
        return await self._next_for(request).download_request(request)


HANDLERS = {handler.scheme: handler for handler in (HttpHandler, HttpsHandler, FileHandler)}
