"""The downloader middleware that gives a request its source's login and proxy, for as long as it is under way."""

from collections.abc import Mapping
from dataclasses import replace
from http.cookiejar import Cookie
from typing import Any, Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.cookies import CookiesMiddleware
from scrapy.http import Response

from vexspider.browser.access import Access, origin_of
from vexspider.crawl.reading.page import SESSION, source_of
from vexspider.crawl.resources import CrawlResources, extension
from vexspider.errors import VexspiderError

TRUST = "_vexspider_trust"
"""The meta key for the certificates that the server may have, if the source's access decides that."""
_LENT = "_vexspider_lent"
"""The meta key for the names of the headers in which the request holds secrets of ours."""


class AccessMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._logins = extension(crawler, CrawlResources).logins
        self._filled: set[str] = set()
        self._verify = crawler.settings.getbool("DOWNLOAD_VERIFY_CERTIFICATES")
        self._for_robots: dict[str, dict[str, Any]] = {}
        """By origin, meta for the request for its robots.txt, which names no source."""

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        middleware = cls(crawler)
        crawler.signals.connect(middleware._take_back, signals.request_scheduled)
        return middleware

    def process_request(self, request: Request) -> Request | None:
        origin = origin_of(request.url)
        request.meta.pop(TRUST, None)  # it was for the address before a redirect
        if not (source := source_of(request)):
            if request.url == f"{origin}/robots.txt":
                request.meta.update(self._for_robots.get(origin, {}) | request.meta)
            return None
        if (plain := self._logins.take_from(source, request.url)) != request.url:
            return request.replace(url=plain, dont_filter=True)
        access = self._logins.of(request)
        self._prepare_robots(origin, access)
        own = origin in access.origins
        if access.proxy or access.origins:
            request.meta[_LENT] = ["Cookie", *access.headers]
        if access.proxy:
            request.meta["proxy"] = access.proxy
        if own:
            request.headers.update(access.headers)
            request.meta[TRUST] = replace(access, verify_others=self._verify).trust(origin)
        if SESSION in request.meta or access.state:
            # Cookies know nothing of ports, and may be for a whole domain. So other origins get another jar.
            jar = request.meta["cookiejar"] = f"vexspider/{source}/{own}/{request.meta.get(SESSION, '')}"
            if own and access.state and jar not in self._filled:
                self._filled.add(jar)
                self._fill(jar, access.state["cookies"])
        return None

    def expect_hop(self, hop: Request) -> None:
        """A live page is about to ask for robots.txt there. It holds a place in its slot, which may have no other."""
        origin = origin_of(hop.url)
        self._prepare_robots(origin, self._logins.of(hop))
        self._for_robots.setdefault(origin, {})["download_slot"] = f"{origin}/robots.txt"

    def _prepare_robots(self, origin: str, access: Access) -> None:
        if access.proxy:
            self._for_robots.setdefault(origin, {})["proxy"] = access.proxy
        if self._verify and access.verify is not None and origin in access.origins:
            self._for_robots.setdefault(origin, {})[TRUST] = access.verify

    def process_response(self, request: Request, response: Response) -> Response:
        if source_of(request):
            response.request = request  # Scrapy would set it only after the page is rendered
        return response

    def _fill(self, jar: str, cookies: list[Mapping[str, Any]]) -> None:
        if not (middleware := self._crawler.get_downloader_middleware(CookiesMiddleware)):
            raise VexspiderError("a login's cookies cannot be sent with COOKIES_ENABLED off")
        for cookie in cookies:
            middleware.jars[jar].set_cookie(_for_a_jar(cookie))

    def _take_back(self, request: Request) -> None:
        """A retry or a redirect is a copy, which would carry the secrets into a queue, and to another origin."""
        if lent := request.meta.pop(_LENT, None):
            access = self._logins.of(request)
            for name in (*lent, *["Proxy-Authorization"] * bool(access.proxy)):
                request.headers.pop(name, None)
            if access.proxy:
                request.meta.pop("proxy", None)


def _for_a_jar(cookie: Mapping[str, Any]) -> Cookie:
    domain, expires = cookie["domain"], int(cookie["expires"]) if cookie["expires"] > 0 else None
    wide = domain.startswith(".")
    domain += "" if "." in domain else ".local"  # as http.cookiejar calls a host with no dot
    where = (None, False, domain, wide, wide, cookie["path"], True)
    return Cookie(0, cookie["name"], cookie["value"], *where, cookie["secure"], expires, False, None, None, {})
