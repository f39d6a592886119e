"""For the unit tests of a spider of yours. docs/testing.md shows it in use."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, get_args

from scrapy import Request
from scrapy.http import HtmlResponse

from vexspider.crawl.reading.page import WRAPPER, RenderedResponse
from vexspider.errors import VexspiderError
from vexspider.health.verdict.page import Status, Verdict
from vexspider.reader.reading import Reading


def response_with(
    records: Iterable[Mapping[str, Any]],
    *,
    url: str = "https://shop.example/",
    html: str = "",
    status: Status | None = None,
    reasons: Sequence[str] = (),
    meta: Mapping[str, Any] | None = None,
) -> HtmlResponse:
    """The response that a callback gets for a page on which its wrapper has read these records.

    `status` is the verdict's: by default `ok`, or `empty` if there are no records. It needs no browser and no wrapper.
    """
    found = [dict(record) for record in records]
    if status not in (None, *get_args(Status)):
        raise VexspiderError(f"status is {status!r}, and must be one of {', '.join(get_args(Status))}")
    request = Request(url, meta={WRAPPER: "test", **(meta or {})})
    verdict = Verdict(status or ("ok" if found else "empty"), tuple(reasons))
    page = HtmlResponse(url, body=html, encoding="utf-8", request=request)
    return RenderedResponse.of(page, None, Reading(found, verdict, None, False))
