"""What a sitemap, an index of sitemaps or a robots.txt names. Scrapy's own parsers read them."""

import re
import zlib
from typing import NamedTuple
from urllib.parse import urlsplit

from lxml.etree import LxmlError
from scrapy.utils.gz import gunzip
from scrapy.utils.sitemap import Sitemap, sitemap_urls_from_robots
from w3lib.encoding import html_to_unicode

from vexspider.browser.download import feed_text
from vexspider.errors import PageError, RefusedError
from vexspider.layer.addresses import resolve

LARGEST = 52_428_800  # bytes once it is unpacked, as the protocol has it

_GZIP = b"\x1f\x8b"
_DECLARATION = re.compile(r"\s*<\?xml[^>]*>\s*|\s*")
_BARE_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#?\w+;)", re.DOTALL)
_END = re.compile(r"</(?:[\w.-]+:)?(?:urlset|sitemapindex)\s*>|<(?:[\w.-]+:)?(?:urlset|sitemapindex)\b[^<>]*/>")


class Listing(NamedTuple):
    sitemaps: list[str]
    pages: dict[str, str | None]
    """Each address with its `lastmod`."""


def first_address(url: str) -> str:
    """A site's root stands for its robots.txt."""
    parts = urlsplit(url)
    return parts._replace(path="/robots.txt").geturl() if parts.path in ("", "/") and not parts.query else url


def is_robots(url: str) -> bool:
    return urlsplit(url).path == "/robots.txt"


def listing_in_robots(url: str, body: bytes) -> Listing:
    """One that names no sitemap leaves the usual place to try."""
    text = "\n".join(html_to_unicode(None, body)[1].splitlines())
    try:
        named = list(sitemap_urls_from_robots(text.encode(), base_url=url))
    except ValueError as error:
        raise PageError(f"{url} names a sitemap by no valid address") from error
    sitemaps = [address for each in named if each != url and (address := resolve(url, each, "utf-8"))]
    return Listing(sitemaps or [urlsplit(url)._replace(path="/sitemap.xml").geturl()], {})


def listing_in(url: str, body: bytes) -> Listing:
    """Raises unless the sitemap is whole: the pages that half of one lacks would seem to be gone."""
    text = feed_text("", _unpacked(url, body))[1]
    start = _DECLARATION.match(text)
    text = _BARE_AMPERSAND.sub(lambda found: found[1] or "&amp;", text[start.end() if start else 0 :])
    try:
        sitemap = Sitemap(text.encode(errors="replace"))
        entries = [(resolve(url, entry["loc"], "utf-8"), entry.get("lastmod")) for entry in sitemap if entry["loc"]]
    except (LxmlError, StopIteration):
        raise PageError(f"{url} is no sitemap: it is not XML") from None
    if sitemap.type not in ("urlset", "sitemapindex"):
        raise PageError(f"{url} is no sitemap: it starts with <{sitemap.type[:40]}>")
    if not _END.search(text):
        raise PageError(f"the sitemap {url} breaks off before its end")
    found = {address: lastmod or None for address, lastmod in entries if address}
    return Listing([], found) if sitemap.type == "urlset" else Listing(list(found), {})


def _unpacked(url: str, body: bytes) -> bytes:
    if not body.startswith(_GZIP):
        return body
    try:
        return gunzip(body, max_size=LARGEST)
    except (OSError, EOFError, zlib.error) as error:
        raise PageError(f"the sitemap {url} cannot be unpacked: {error}") from None
    except ValueError:  # Scrapy's, for the size
        raise RefusedError(f"{url} is refused: it unpacks to more than {LARGEST:,} bytes") from None
