"""scrapy-playwright's download handler, working in the browser that layout mode uses."""

import sys
from typing import Any

from playwright.async_api import Browser, Page, Response
from scrapy import Request, Spider
from scrapy.crawler import Crawler
from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler

LOAD = "_vexspider_load"
"""The meta key for the function that takes a new page to the request's address, and gives the response."""


class SharedBrowserHandler(ScrapyPlaywrightDownloadHandler):  # type: ignore[misc]
    """Create it after the engine has started, so that it starts no driver. Its contexts end with the browser.

    The methods are not documented, which is why pyproject.toml caps the library's version.
    """

    def __init__(self, crawler: Crawler, browser: Browser) -> None:
        super().__init__(crawler)
        self.shared = self.browser = browser
        self.process_request_headers = None  # LOAD sees to them
        self.config.target_closed_max_retries = 0
        self.config.max_pages_per_context = sys.maxsize  # Scrapy limits them; the library reads its 0 as none at all

    async def _get_response_and_download(
        self, request: Request, page: Page, spider: Spider
    ) -> tuple[Response | None, Any]:
        """The library would take a download that the page starts for the page itself."""
        return await request.meta[LOAD](page, request), None
