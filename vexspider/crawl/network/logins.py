"""The login of each request: its source's in the access file, or one that an address has held as `user:password@`."""

from base64 import b64encode
from dataclasses import replace
from urllib.parse import unquote_to_bytes, urlsplit

from scrapy import Request

from vexspider.browser.access import Access, origin_of
from vexspider.crawl.reading.page import source_of
from vexspider.reader.logins import Logins


class CrawlLogins:
    def __init__(self, in_file: Logins) -> None:
        self._in_file = in_file
        self._from_addresses: dict[tuple[str, str], str] = {}
        """The Authorization header, by source and origin."""

    def take_from(self, source: str, url: str) -> str:
        """The address without its login. From now on, the source sends that to the address's origin, as browsers do."""
        parts = urlsplit(url)
        login, at, _ = parts.netloc.rpartition("@")
        if not at:
            return url
        if login:
            user, _, password = login.partition(":")
            header = f"Basic {b64encode(unquote_to_bytes(f'{user}:{password}')).decode()}"
            self._from_addresses.setdefault((source, origin_of(url)), header)
        return url.replace(f"{login}@", "", 1)

    def of(self, request: Request) -> Access:
        source, origin = source_of(request), origin_of(request.url)
        access, header = self._in_file.of(source), self._from_addresses.get((source, origin))
        if not header:
            return access
        if origin not in access.origins:
            return Access(source, access.proxy, (origin,), {"Authorization": header})
        if "authorization" in map(str.lower, access.headers):
            return access
        return replace(access, origins=(origin,), headers={"Authorization": header, **access.headers})
