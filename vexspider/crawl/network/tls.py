"""Scrapy's HTTP handler, with certificates checked as a source's access says. Scrapy has one setting for all requests.

`_contextFactory` and what it is made of are private, which is why pyproject.toml caps Scrapy's version.
"""

import re
from pathlib import Path
from typing import Any

from scrapy import Request
from scrapy.core.downloader.contextfactory import _ScrapyClientContextFactory
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadFailedError
from scrapy.http import Response
from twisted.internet.ssl import Certificate, VerificationError, optionsForClientTLS, trustRootFromCertificates

from vexspider.browser.certificates import Trust, unverified

_PEM = re.compile(rb"-----BEGIN CERTIFICATE-----.+?-----END CERTIFICATE-----", re.DOTALL)


class TrustingHandler(HTTP11DownloadHandler):
    """It has connections of its own, so that none that was opened unchecked carries a login."""

    def __init__(self, crawler: Crawler, trust: Trust) -> None:
        super().__init__(crawler)
        policy: Any = _Policy.from_crawler(crawler)
        policy.adopt(trust)
        self._contextFactory = policy

    async def download_request(self, request: Request) -> Response:
        try:
            return await super().download_request(request)
        except DownloadFailedError as error:
            for failure in getattr(error.__cause__, "reasons", ()):
                if isinstance(failure.value, VerificationError):
                    raise unverified(request.url, "it is for another host") from error
                if "certificate verify failed" in str(failure.value):
                    raise unverified(request.url, "no trusted CA has signed it, or it is not valid") from error
            raise


class _Policy(_ScrapyClientContextFactory):
    def adopt(self, trust: Trust) -> None:
        self._verify_certificates = bool(trust)
        self._creators: dict[bytes, Any] = {}
        self._roots = None
        if isinstance(trust, str):
            authorities = list(map(Certificate.loadPEM, _PEM.findall(Path(trust).read_bytes())))
            self._roots = trustRootFromCertificates(authorities)  # type: ignore[no-untyped-call]

    def creatorForNetloc(self, hostname: bytes, port: int) -> Any:
        if not self._verify_certificates:
            return super().creatorForNetloc(hostname, port)
        if hostname not in self._creators:  # each loads all the authorities
            options = self._get_cert_options_kwargs()
            self._creators[hostname] = optionsForClientTLS(
                hostname.decode(), self._roots, extraCertificateOptions=options
            )
        return self._creators[hostname]
