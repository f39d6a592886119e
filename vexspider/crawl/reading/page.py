"""A page on its way through a crawl: what its request asks for, its response, and its item."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from scrapy import Request
from scrapy.http import HtmlResponse, Response

from vexspider.health.verdict.page import Verdict
from vexspider.layer import Layer
from vexspider.reader.reading import Reading

WRAPPER = "vexspider_wrapper"
"""The meta key by which a request names its wrapper."""
LIVE = "_vexspider_live"
"""The meta key that sends a request to the browser. The middleware sets it."""
FINDINGS = "_vexspider_findings"
"""The meta key for what earlier requests for the page found, in each mode."""
SOURCE = "_vexspider_source"
"""The meta key for whose login a request has, if not its wrapper's: a detail page has that of its list."""
SESSION = "_vexspider_session"
"""The meta key that gives requests of one source cookies of their own."""
CAME_FROM = "_vexspider_came_from"
"""The meta key for the address of the page that gave a request."""
GO_LIVE = {LIVE: True, "dont_cache": True}
"""The HTTP cache keeps a page's HTML, which is not what its scripts would show."""


def source_of(request: Request) -> str:
    return str(request.meta.get(SOURCE) or request.meta.get(WRAPPER) or "")


def header_of(response: Response, name: str) -> str:
    return (response.headers.get(name) or b"").decode("latin-1")


def post_of(request: Request | None) -> str | None:
    return request.body.decode(errors="replace") if request and request.method == "POST" else None


def again_live(request: Request) -> Request:
    return request.replace(meta=request.meta | GO_LIVE, dont_filter=True)


@dataclass(frozen=True)
class Continuation:
    """How a list goes on from a page."""

    url: str | None = None
    number: int | None = None
    """What the pager calls the page at `url`."""
    views: int = 1
    """How many pages or batches a browser went through for this response."""
    cut: bool = False
    fault: str | None = None
    post: str | None = None
    """The body with which a feed's next page is asked for."""


class RenderedResponse(HtmlResponse):
    """An HTML response with what its wrapper read there, and its visual token layer. A copy has neither."""

    __slots__ = ("is_unchanged", "layer", "onward", "reading")

    layer: Layer | None
    """None if a plan read the page."""
    reading: Reading
    onward: Continuation
    is_unchanged: bool
    """The server has said so, and sent no body. The reading is that of an earlier crawl."""

    @classmethod
    def of(cls, response: Response, layer: Layer | None, reading: Reading) -> "RenderedResponse":
        rendered = response.replace(cls=cls)
        rendered.layer, rendered.reading, rendered.onward = layer, reading, Continuation()
        rendered.is_unchanged = False
        return rendered

    def replace(self, *args: Any, cls: type[Response] | None = None, **kwargs: Any) -> Any:
        return super().replace(*args, cls=cls or HtmlResponse, **kwargs)


def verdict_of(response: Response) -> Verdict | None:
    """None for a response that is neither a page nor an error."""
    if isinstance(response, RenderedResponse):
        return response.reading.verdict
    if response.status >= 400:
        return Verdict("broken", (f"the server answered with HTTP {response.status}, and no HTML",))
    return None


@dataclass(frozen=True)
class PageItem:
    """Yield one for a response whose request named a wrapper, and the pipeline emits an item for each record."""

    response: Response
    _: KW_ONLY
    item_class: type[Any] = dict
    """Any class that itemadapter supports. It gets the fields that it declares."""
    extra: Mapping[str, Any] = field(default_factory=dict)
    """Values to add to every item of the page."""


@dataclass(frozen=True)
class Batch:
    """Finished items of the `source` spider, which chooses among a page's records and adds to them."""

    wrapper: str
    items: list[dict[str, Any]] = field(repr=False)
    response: Response | None
