"""Scrapy's requests for robots.txt. A project's settings may name the middleware by this path."""

from scrapy import Request
from scrapy.exceptions import IgnoreRequest


def first_url(request: Request) -> str:
    """The address that was asked for, before any redirect."""
    return str((request.meta.get("redirect_urls") or [request.url])[0])


def is_for_robots(request: Request) -> bool:
    return bool(request.meta.get("dont_obey_robotstxt")) and first_url(request).endswith("/robots.txt")


class QuietRobotsMiddleware:
    """Scrapy logs a traceback for a robots.txt that it cannot fetch. The page's error says enough."""

    def process_exception(self, request: Request, exception: Exception) -> None:
        if is_for_robots(request):
            raise IgnoreRequest(str(exception)) from exception
