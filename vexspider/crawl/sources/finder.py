"""Finding a source's pages: in its sitemaps, and behind links that are no records."""

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse, Response

from vexspider.crawl.monitor import Monitor
from vexspider.crawl.records.unchanged import UnchangedPages
from vexspider.crawl.resources import CrawlResources, extension
from vexspider.crawl.signals import crawl_degraded
from vexspider.crawl.sources.builder import ListPage
from vexspider.crawl.sources.probes import Probes
from vexspider.crawl.sources.requests import LEVEL, SourceRequests
from vexspider.crawl.sources.sitemaps import Listing, is_robots, listing_in, listing_in_robots
from vexspider.crawl.sources.wrappers import Source
from vexspider.errors import PageError
from vexspider.extract.cut.spans import timed_matches
from vexspider.navigate.links import addresses_of
from vexspider.navigate.words import address_from
from vexspider.plan.document import HtmlDocument


class PageFinder:
    def __init__(self, crawler: Crawler, requests: SourceRequests, pages: UnchangedPages, probes: Probes) -> None:
        self._crawler = crawler
        self._requests = requests
        self._pages = pages
        self._probes = probes
        self._monitor = extension(crawler, Monitor)
        self._resources = extension(crawler, CrawlResources)

    def in_sitemap(self, source: Source, response: Response, match: str | None) -> tuple[list[Request], list[ListPage]]:
        """The requests that it leads to, and those of its pages that have not changed."""
        try:
            listing = _listing(response)
            pages = {url: at for url, at in listing.pages.items() if not match or timed_matches(match, url)}
        except PageError as error:
            self._monitor.page_failed(source.name, str(error))
            return [], []
        self._crawler.stats.inc_value("vexspider/sitemaps")
        if listing.pages and not pages:
            example = next(iter(listing.pages))
            self._monitor.unread[source.name] = f"no address in the sitemap matches {match!r}; one is {example}"
        requests = [self._requests.sitemap(source, url) for url in listing.sitemaps if address_from(response.url, url)]
        is_paged = source.wrapper.navigation.is_paged  # `lastmod` says nothing of a list's later pages
        tickets = {
            url: self._requests.listed_ticket(source, url, None if is_paged else lastmod)
            for url, lastmod in pages.items()
            if address_from(response.url, url)
        }
        self._monitor.watch(source.name).counts.tally.listed += len(tickets)
        known, unchanged = self._pages.recall(source.name, dict.fromkeys(tickets.values(), source.name)), []
        for url, ticket in tickets.items():
            if page := known.get(ticket):
                unchanged.append(ListPage(page, None, f"{source.name} {url}"))
                requests += self._probes.after_skip(source, source.name, page.url)
            else:
                requests.append(self._requests.listed(source, url, ticket))
        return requests, unchanged

    def behind_links(self, source: Source, response: Response, *, has_records: bool) -> list[Request]:
        level = response.meta[LEVEL]
        links = source.wrapper.navigation.follow[level]
        try:
            if response.status >= 400 or not isinstance(response, HtmlResponse):
                what = f"answers with HTTP {response.status}" if response.status >= 400 else "is not an HTML page"
                raise PageError(f"{response.url} has no links to follow: it {what}")
            self._resources.renderer.limits.check("page_bytes", len(response.body), response.url)
            page = self._resources.download(response)
            if not (found := addresses_of(links, HtmlDocument(page.url, page.html, page.encoding))) and not level:
                raise PageError(f"{response.url} has no links like {links.text!r} any more: teach one with --follow")
        except PageError as error:
            if has_records:
                self._crawler.signals.send_catch_log(crawl_degraded, wrapper=source.name, reason=str(error))
            else:
                self._monitor.page_failed(source.name, str(error))
            return []
        if not found:
            self._monitor.unread[source.name] = f"{response.url} has no links like {links.text!r}"
        self._monitor.watch(source.name).counts.tally.listed += len(found)
        return [self._requests.linked(source, url, level + 1) for url in found]


def _listing(response: Response) -> Listing:
    asked = (response.meta.get("redirect_urls") or [response.url])[0]
    if is_robots(asked) and response.status < 500:
        return listing_in_robots(response.url, response.body if response.status < 400 else b"")
    if response.status >= 400:
        raise PageError(f"cannot read the sitemap {response.url}: it answers with HTTP {response.status}")
    return listing_in(response.url, response.body)
