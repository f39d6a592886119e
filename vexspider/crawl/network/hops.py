"""Holds a live page to robots.txt and the offsite filter wherever it goes on to: by a redirect, a script or a click."""

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.offsite import OffsiteMiddleware
from scrapy.downloadermiddlewares.robotstxt import RobotsTxtMiddleware
from scrapy.exceptions import IgnoreRequest

from vexspider.crawl.network.access import AccessMiddleware
from vexspider.crawl.paging.trail import PLACE
from vexspider.crawl.politeness.robots import RobotsRulesMiddleware
from vexspider.crawl.reading.page import FINDINGS
from vexspider.crawl.resources import CrawlResources, extension
from vexspider.errors import FilteredHopError, PageError, RefusedError


async def check_hop(crawler: Crawler, request: Request, url: str) -> None:
    """Raises a `RefusedError` if Scrapy would not follow a redirect of the request to that address."""
    if not url.startswith(("http://", "https://")):
        return
    # A place that the page may not lead to must not be asked for its robots.txt either.
    await extension(crawler, CrawlResources).renderer.network.check_step(request.url, url)
    hop = request.replace(url=url, meta=dict(request.meta))
    if PLACE in hop.meta:  # the `source` spider's requests pass Scrapy's filter only to meet it in PagingMiddleware
        hop.meta.pop("allow_offsite", None)
    if PLACE in hop.meta or FINDINGS in hop.meta:  # it is we who have set the flag
        hop.dont_filter = False
    try:
        if offsite := crawler.get_downloader_middleware(OffsiteMiddleware):
            offsite.process_request(hop)
        if access := crawler.get_downloader_middleware(AccessMiddleware):
            access.expect_hop(hop)
        if robots := crawler.get_downloader_middleware(RobotsTxtMiddleware):
            await robots.process_request(hop)
        if rules := crawler.get_downloader_middleware(RobotsRulesMiddleware):
            await rules.process_request(hop)
    except IgnoreRequest as error:
        raise FilteredHopError(f"it leads on to {url}: {error}") from error
    except PageError as error:
        raise RefusedError(str(error)) from error
