"""Downloader middlewares that take a source's HTML as the other entries do: its encoding, and its meta refresh."""

from scrapy import Request
from scrapy.downloadermiddlewares.redirect import MetaRefreshMiddleware
from scrapy.http import HtmlResponse, Response
from scrapy.settings import BaseSettings
from w3lib.encoding import html_encoding

from vexspider.browser.refresh import LONGEST_DELAY, forwarded_to
from vexspider.crawl.reading.page import RenderedResponse, header_of, source_of
from vexspider.page.documents.feed import is_feed


class EncodingMiddleware:
    """Finds a page's encoding as a browser does. Scrapy's own guess differs where the page declares none."""

    def process_response(self, request: Request, response: Response) -> Response:
        if not source_of(request) or not _is_downloaded_page(response):
            return response
        encoding = html_encoding(header_of(response, "Content-Type"), response.body, url=response.url)
        # `replace` would make Scrapy guess first.
        kept = {name: getattr(response, name) for name in response.attributes if name != "encoding"}
        return type(response)(**kept, encoding=encoding)  # type: ignore[call-arg]


class RefreshMiddleware(MetaRefreshMiddleware):
    """Stands in for Scrapy's, which still serves the requests that are no source's."""

    def __init__(self, settings: BaseSettings) -> None:
        super().__init__(settings)
        chosen = settings.getpriority("METAREFRESH_MAXDELAY")
        self._longest = (
            settings.getint("METAREFRESH_MAXDELAY") - 1 if chosen else LONGEST_DELAY
        )  # Scrapy's is exclusive

    def process_response(self, request: Request, response: Response) -> Request | Response:  # type: ignore[override]
        if not source_of(request):
            return super().process_response(request, response)
        if request.meta.get("dont_redirect") or not _is_downloaded_page(response):
            return response
        assert isinstance(response, HtmlResponse)
        if is_feed(response.text):  # it was served as HTML, and a value may quote a page
            return response
        header = header_of(response, "Refresh")
        if not (target := forwarded_to(response.url, response.text, response.encoding, header, self._longest)):
            return response
        # Both methods are private, which is why pyproject.toml caps Scrapy's version.
        return self._redirect(self._redirect_request_using_get(request, response, target), request, "meta refresh")


def _is_downloaded_page(response: Response) -> bool:
    """False for a live page, which the browser has decoded and followed."""
    return isinstance(response, HtmlResponse) and not isinstance(response, RenderedResponse)
