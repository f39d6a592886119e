"""A page on its way through a crawl: what its request asks for, its response, and its item."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from scrapy.http import HtmlResponse, Response

from vexspider.layer import Layer
from vexspider.reader.reading import Reading

WRAPPER = "vexspider_wrapper"
"""The meta key by which a request names its wrapper."""
LIVE = "_vexspider_live"
"""The meta key that sends a request to the browser. The middleware sets it."""


class RenderedResponse(HtmlResponse):
    """An HTML response with what its wrapper read there, and its visual token layer. A copy has neither."""

    __slots__ = ("layer", "reading")

    layer: Layer | None
    """None if a plan read the page."""
    reading: Reading

    @classmethod
    def of(cls, response: Response, layer: Layer | None, reading: Reading) -> "RenderedResponse":
        rendered = response.replace(cls=cls)
        rendered.layer, rendered.reading = layer, reading
        return rendered

    def replace(self, *args: Any, cls: type[Response] | None = None, **kwargs: Any) -> Any:
        return super().replace(*args, cls=cls or HtmlResponse, **kwargs)


@dataclass(frozen=True)
class PageItem:
    """Yield one for a response whose request named a wrapper, and the pipeline emits an item for each record."""

    response: Response
    _: KW_ONLY
    item_class: type[Any] = dict
    """Any class that itemadapter supports. It gets the fields that it declares."""
    extra: Mapping[str, Any] = field(default_factory=dict)
    """Values to add to every item of the page."""
