"""The downloader middleware that gives a request its source's login and proxy, for as long as it is under way."""

from collections.abc import Mapping
from http.cookiejar import Cookie
from typing import Any, Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.cookies import CookiesMiddleware
from scrapy.http import Response

from vexspider.browser.access import origin_of
from vexspider.crawl.reading.page import SESSION, source_of
from vexspider.crawl.resources import Resources, extension
from vexspider.errors import VexspiderError

_LENT = "_vexspider_lent"
"""The meta key that says that the request holds secrets of ours."""


class AccessMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._logins = extension(crawler, Resources).logins
        self._filled: set[str] = set()
        self._proxies: dict[str, str] = {}
        """By origin, for robots.txt, whose request names no source."""

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        middleware = cls(crawler)
        crawler.signals.connect(middleware._take_back, signals.request_scheduled)
        return middleware

    def process_request(self, request: Request) -> None:
        origin = origin_of(request.url)
        if not (source := source_of(request)):
            if origin in self._proxies and request.url == f"{origin}/robots.txt":
                request.meta.setdefault("proxy", self._proxies[origin])
            return
        access = self._logins.of(source)
        own = origin in access.origins
        if access.proxy or access.origins:
            request.meta[_LENT] = True
        if access.proxy:
            request.meta["proxy"] = self._proxies[origin] = access.proxy
        if own:
            request.headers.update(access.headers)
        if SESSION in request.meta or access.state:
            # Cookies know nothing of ports, and may be for a whole domain. So other origins get another jar.
            jar = request.meta["cookiejar"] = f"vexspider/{source}/{own}/{request.meta.get(SESSION, '')}"
            if own and access.state and jar not in self._filled:
                self._filled.add(jar)
                self._fill(jar, access.state["cookies"])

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
        if request.meta.pop(_LENT, False):
            access = self._logins.of(source_of(request))
            for name in (*access.headers, "Cookie", *["Proxy-Authorization"] * bool(access.proxy)):
                request.headers.pop(name, None)
            if access.proxy:
                request.meta.pop("proxy", None)


def _for_a_jar(cookie: Mapping[str, Any]) -> Cookie:
    domain, expires = cookie["domain"], int(cookie["expires"]) if cookie["expires"] > 0 else None
    wide = domain.startswith(".")
    domain += "" if "." in domain else ".local"  # as http.cookiejar calls a host with no dot
    where = (None, False, domain, wide, wide, cookie["path"], True)
    return Cookie(0, cookie["name"], cookie["value"], *where, cookie["secure"], expires, False, None, None, {})
