"""Fetching a page, for callers that have no downloader of their own. Playwright's would read a body of any size."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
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
from playwright.async_api import BrowserContext
from w3lib.encoding import html_to_unicode
from yarl import URL

from vexspider.browser.access import Access, origin_of
from vexspider.browser.certificates import ssl_context, unverified
from vexspider.browser.download import Download
from vexspider.browser.private import Network
from vexspider.browser.refresh import forwarded_to
from vexspider.browser.xhtml import as_html
from vexspider.errors import PageError
from vexspider.limits import Limits

REDIRECTS = 20
LONGEST_HEADER = 2**18  # bytes, as in Chromium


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

    async def fetch(self, url: str, context: BrowserContext) -> Download:
        """The context has the cookies of the login."""
        try:
            return await self._follow(url if urlsplit(url).scheme == "file" else normalize_url(url), context)
        except ClientConnectorCertificateError as error:
            raise unverified(url, str(error.certificate_error)) from error
        except (ClientError, ValueError) as error:
            # The error's own text may have the proxy's address, password and all.
            cause = getattr(error, "strerror", None) or getattr(error, "message", None) or type(error).__name__
            raise PageError(f"cannot reach {url}: {' '.join(str(cause).split())}") from error

    def _read_file(self, url: str) -> Download | str:
        path = Path(url2pathname(urlsplit(url).path))
        try:
            with path.open("rb") as file:
                body = file.read(self._limits.page_bytes + 1)
        except OSError as error:
            raise PageError(f"cannot read {path}: {error.strerror}") from error
        self._limits.check("page_bytes", len(body), url)
        return _page(url, body, {})

    async def _follow(self, url: str, context: BrowserContext) -> Download:
        """Redirects are followed here, so that each is checked, and the login's headers stay with their origins."""
        for _ in range(REDIRECTS):
            found = self._read_file(url) if urlsplit(url).scheme == "file" else await self._get(url, context)
            if isinstance(found, Download):
                return found
            await self._network.check_step(url, found)
            url = found
        raise ValueError("too many redirects")

    async def _get(self, url: str, context: BrowserContext) -> Download | str:
        """The page, or the address that it leads on to."""
        headers = dict(self._access.headers) if origin_of(url) in self._access.origins else {}
        if cookies := await self._cookies(url, context):
            headers["Cookie"] = cookies
        address, tls = URL(url, encoded=True), url.startswith("https:") and ssl_context(self._access.trust(url))
        async with self._session.get(address, headers=headers, ssl=tls or True, allow_redirects=False) as response:
            self._jar.update_cookies(response.cookies, response.url)
            if response.status in (301, 302, 303, 307, 308) and "Location" in response.headers:
                return str(join_url(url, response.headers["Location"]))
            content_type = response.headers.get("Content-Type", "text/html")
            if response.ok and "html" not in content_type.lower():
                raise PageError(f"{url} is not an HTML page: its type is {content_type}")
            page = _page(url, await body_of(response, url, self._limits), response.headers)
        if isinstance(page, str):
            return page
        return replace(page, status=response.status, cookies=await self._cookies(url, context))

    async def _cookies(self, url: str, context: BrowserContext) -> str:
        cookies = {cookie["name"]: cookie["value"] for cookie in await context.cookies(url)}
        cookies |= {name: morsel.coded_value for name, morsel in self._jar.filter_cookies(URL(url)).items()}
        return "; ".join(map("=".join, cookies.items()))


async def body_of(response: ClientResponse, url: str, limits: Limits) -> bytes:
    body = bytearray()
    async for chunk in response.content.iter_any():
        body += chunk
        limits.check("page_bytes", len(body), url)
    return bytes(body)


def _page(url: str, body: bytes, headers: Mapping[str, str]) -> Download | str:
    """The page, or the address that it forwards to."""
    content_type = headers.get("Content-Type", "")
    encoding, text = html_to_unicode(content_type, body, url=url)
    target = forwarded_to(url, text, encoding, headers.get("Refresh", ""))
    return target or Download(url, as_html(url, text, content_type), encoding=encoding)
