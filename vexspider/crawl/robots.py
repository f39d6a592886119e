"""Keeps an unreachable site to one line in the log."""

from scrapy import Request
from scrapy.exceptions import IgnoreRequest


class QuietRobotsMiddleware:
    """Scrapy goes on without a robots.txt that it cannot fetch, and logs a traceback. The page's error says enough."""

    def process_exception(self, request: Request, exception: Exception) -> None:
        if request.meta.get("dont_obey_robotstxt") and request.url.endswith("/robots.txt"):
            raise IgnoreRequest(str(exception)) from exception
