"""The login of each request: its source's in the access file, or one that an address has held as `user:password@`."""

from scrapy import Request

from vexspider.browser.access import Access, origin_of
from vexspider.crawl.reading.page import source_of
from vexspider.reader.address_login import split_login, with_login
from vexspider.reader.logins import Logins


class CrawlLogins:
    def __init__(self, in_file: Logins) -> None:
        self._in_file = in_file
        self._from_addresses: dict[tuple[str, str], str] = {}
        """The Authorization header, by source and origin."""

    def take_from(self, source: str, url: str) -> str:
        """The address without its login. From now on, the source sends that to the address's origin, as browsers do."""
        url, header = split_login(url)
        if header:
            self._from_addresses.setdefault((source, origin_of(url)), header)
        return url

    def of(self, request: Request) -> Access:
        source = source_of(request)
        header = self._from_addresses.get((source, origin_of(request.url)))
        return with_login(self._in_file.of(source), request.url, header)
