"""Fetching a page, for callers that have no downloader of their own. Playwright's would read a body of any size."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from ada_url import join_url, normalize_url
from aiohttp import (
    ClientConnectorCertificateError,
    ClientError,
    ClientResponse,
    ClientSession,
    ClientTimeout,
    CookieJar,
    DummyCookieJar,
)
from w3lib.encoding import html_to_unicode
from yarl import URL

from vexspider.browser.access import Access, origin_of
from vexspider.browser.certificates import ssl_context, unverified
from vexspider.browser.download import Download, feed_headers, feed_text
from vexspider.browser.private import Network
from vexspider.browser.refresh import forwarded_to
from vexspider.browser.xhtml import as_html
from vexspider.errors import PageError
from vexspider.limits import Limits
from vexspider.page.documents.feed import is_feed

if TYPE_CHECKING:
    from playwright.async_api import BrowserContext

REDIRECTS = 20
LONGEST_HEADER = 2**18  # bytes, as in Chromium


class Wanted(NamedTuple):
    feed: bool | None = False
    """None takes a page or a feed, whichever comes."""
    post: str | None = None
    accept: str = ""
    """For a text that is no feed, and is read as one."""


class _Redirect(NamedTuple):
    url: str
    keeps_body: bool = False


class PageFetcher:
    def __init__(self, access: Access, user_agent: str, network: Network, limits: Limits) -> None:
        self._access = access
        self._network = network
        self._limits = limits
        self._jar = CookieJar(unsafe=True, quote_cookie=False)
        self._session = ClientSession(
            headers={"Accept": "text/html,*/*;q=0.8", "User-Agent": user_agent},
            cookie_jar=DummyCookieJar(),
            timeout=ClientTimeout(),
            proxy=access.proxy,
            max_field_size=LONGEST_HEADER,
        )

    async def close(self) -> None:
        await self._session.close()

    async def fetch(self, url: str, context: BrowserContext | None, wanted: Wanted) -> Download:
        """The context has the cookies of the login."""
        try:
            return await self._follow(url if urlsplit(url).scheme == "file" else normalize_url(url), context, wanted)
        except ClientConnectorCertificateError as error:
            raise unverified(url, str(error.certificate_error)) from error
        except (ClientError, ValueError) as error:
            # The error's own text may have the proxy's address, password and all.
            cause = getattr(error, "strerror", None) or getattr(error, "message", None) or type(error).__name__
            raise PageError(f"cannot reach {url}: {' '.join(str(cause).split())}") from error

    def _read_file(self, url: str, wanted: Wanted) -> Download | _Redirect:
        path = Path(url2pathname(urlsplit(url).path))
        try:
            with path.open("rb") as file:
                body = file.read(self._limits.page_bytes + 1)
        except OSError as error:
            raise PageError(f"cannot read {path}: {error.strerror}") from error
        self._limits.check("page_bytes", len(body), url)
        return _page(url, body, {}, wanted)

    async def _follow(self, url: str, context: BrowserContext | None, wanted: Wanted) -> Download:
        """Redirects are followed here, so that each is checked, and the login's headers stay with their origins."""
        for _ in range(REDIRECTS):
            is_file = urlsplit(url).scheme == "file"
            found = self._read_file(url, wanted) if is_file else await self._get(url, context, wanted)
            if isinstance(found, Download):
                return found
            await self._network.check_step(url, found.url)
            url, wanted = found.url, wanted if found.keeps_body else wanted._replace(post=None)
        raise ValueError("too many redirects")

    async def _get(self, url: str, context: BrowserContext | None, wanted: Wanted) -> Download | _Redirect:
        """The page, or the address that it leads on to."""
        headers = feed_headers(wanted.post) if wanted.feed else {}
        headers |= {"Accept": wanted.accept} if wanted.accept else {}
        headers |= self._access.headers if origin_of(url) in self._access.origins else {}
        if cookies := await self._cookies(url, context):
            headers["Cookie"] = cookies
        address, tls = URL(url, encoded=True), url.startswith("https:") and ssl_context(self._access.trust(url))
        method, body = ("GET", None) if wanted.post is None else ("POST", wanted.post.encode())
        asked = self._session.request(
            method, address, data=body, headers=headers, ssl=tls or True, allow_redirects=False
        )
        async with asked as response:
            self._jar.update_cookies(response.cookies, response.url)
            if response.status in (301, 302, 303, 307, 308) and "Location" in response.headers:
                return _Redirect(str(join_url(url, response.headers["Location"])), response.status > 303)
            content_type = response.headers.get("Content-Type", "text/html")
            is_other = response.ok and "html" not in content_type.lower()
            refusal = PageError(
                f"{url} is not an HTML page{', JSON, RSS or Atom' * (wanted.feed is None)}: its type is {content_type}"
            )
            if is_other and wanted.feed is False:
                raise refusal
            page = _page(url, await body_of(response, url, self._limits), response.headers, wanted)
        if is_other and not (isinstance(page, Download) and page.is_feed):
            raise refusal
        if isinstance(page, _Redirect):
            return page
        return replace(page, status=response.status, cookies=await self._cookies(url, context))

    async def _cookies(self, url: str, context: BrowserContext | None) -> str:
        cookies = {cookie["name"]: cookie["value"] for cookie in await context.cookies(url)} if context else {}
        cookies |= {name: morsel.coded_value for name, morsel in self._jar.filter_cookies(URL(url)).items()}
        return "; ".join(map("=".join, cookies.items()))


async def body_of(response: ClientResponse, url: str, limits: Limits) -> bytes:
    body = bytearray()
    async for chunk in response.content.iter_any():
        body += chunk
        limits.check("page_bytes", len(body), url)
    return bytes(body)


def _page(url: str, body: bytes, headers: Mapping[str, str], wanted: Wanted) -> Download | _Redirect:
    """The page, or the address that it forwards to."""
    content_type = headers.get("Content-Type", "")
    if wanted.feed is not False:
        encoding, text = feed_text(content_type, body)
        if wanted.feed or is_feed(text):
            return Download(
                url, text, encoding=encoding, is_feed=True, link_header=headers.get("Link", ""), post=wanted.post
            )
    encoding, text = html_to_unicode(content_type, body, url=url)
    target = forwarded_to(url, text, encoding, headers.get("Refresh", ""))
    return _Redirect(target) if target else Download(url, as_html(url, text, content_type), encoding=encoding)
