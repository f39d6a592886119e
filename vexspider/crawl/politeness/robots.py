"""What RFC 9309 asks and Scrapy's robots.txt middleware leaves out, and `Crawl-delay`."""

import logging
import math
from typing import Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.robotstxt import RobotsTxtMiddleware
from scrapy.exceptions import IgnoreRequest, NotConfigured
from scrapy.http import Response
from scrapy.robotstxt import RobotParser

from vexspider.crawl.monitor import Monitor
from vexspider.crawl.network.failures import cause_of
from vexspider.crawl.politeness.hosts import host_of
from vexspider.crawl.politeness.throttle import ThrottleMiddleware
from vexspider.crawl.reading.page import source_of
from vexspider.crawl.resources import extension
from vexspider.crawl.robots import first_url, is_for_robots
from vexspider.errors import PageError


class RobotsRulesMiddleware:
    """It comes right after Scrapy's, which has fetched the file by then, and obeys the rules in it."""

    def __init__(self, crawler: Crawler) -> None:
        if not crawler.settings.getbool("ROBOTSTXT_OBEY"):
            raise NotConfigured
        self._crawler = crawler
        self._unreachable: dict[str, str] = {}
        """By host, why its robots.txt could not be had. That forbids all of it (section 2.3.1.4)."""

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        middleware = cls(crawler)
        crawler.signals.connect(middleware._parsed, signals.robots_parsed)
        return middleware

    async def process_request(self, request: Request) -> None:
        # Of the requests that wait for the file, Scrapy holds only the first to its rules, so it is asked again.
        if scrapys := self._crawler.get_downloader_middleware(RobotsTxtMiddleware):
            await scrapys.process_request(request)
        cause = self._unreachable.get(host_of(request.url))
        if cause and source_of(request) and not request.meta.get("dont_obey_robotstxt"):
            raise PageError(f"cannot reach {request.url}: {cause}")

    def process_response(self, request: Request, response: Response) -> Response:
        if not is_for_robots(request) or response.status < 400:
            return response
        if response.status >= 500:
            cause = f"its robots.txt answers with HTTP {response.status}, which forbids the whole site"
            self._unreachable[host_of(first_url(request))] = cause
        return response.replace(body=b"")  # an error page holds no rules

    def process_exception(self, request: Request, exception: Exception) -> None:
        """A request that we drop ourselves, as the offsite filter may, says nothing about the site."""
        if is_for_robots(request) and not isinstance(exception, IgnoreRequest):
            self._unreachable[host_of(first_url(request))] = f"{cause_of(exception)} (on asking for robots.txt)"

    def _parsed(self, robotparser: RobotParser, request: Request) -> None:
        settings = self._crawler.settings
        agent = settings["ROBOTSTXT_USER_AGENT"] or request.headers.get("User-Agent") or settings["USER_AGENT"] or "*"
        throttle = self._crawler.get_downloader_middleware(ThrottleMiddleware)
        if throttle and 0 < (delay := robotparser.crawl_delay(agent) or 0) < math.inf:
            host = throttle.host(request.url)
            host.delay = delay
            if source_of(request):
                message = f"the robots.txt of {host.name} asks for {delay:g} s between requests"
                extension(self._crawler, Monitor).alerts.log(logging.INFO, message)
