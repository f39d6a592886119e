"""Drives the decision between layout and live mode in a crawl, where each mode costs a request of its own.

What the modes have found travels in `meta` as plain data, so that it survives any queue.
"""

from scrapy import Request

from vexspider.crawl.network.failures import cause_of
from vexspider.crawl.reading.page import FINDINGS, LIVE, RenderedResponse, again_live
from vexspider.reader.fallback import Mode, ModeFinding, decide, finding_of, with_live_error


def after_reading(request: Request, response: RenderedResponse) -> Request | None:
    """The request for the page in the other mode, or None if this reading counts."""
    findings = _findings(request, finding_of(response.reading))
    response.reading = with_live_error(response.reading, findings)
    return _in_other_mode(request, findings)


def after_failure(request: Request, error: Exception) -> Request | None:
    """The request for the page in the other mode, or None if the failure counts."""
    failure = ModeFinding(False, error=f"cannot load {request.url}: {cause_of(error)}")
    return _in_other_mode(request, _findings(request, failure))


def _mode(request: Request) -> Mode:
    return "live" if request.meta.get(LIVE) else "layout"


def _findings(request: Request, latest: ModeFinding) -> dict[Mode, ModeFinding]:
    """They are taken out of `meta`, which a callback may hand on to other requests."""
    earlier = {mode: ModeFinding(*values) for mode, values in request.meta.pop(FINDINGS, {}).items()}
    return earlier | {_mode(request): latest}


def _in_other_mode(request: Request, findings: dict[Mode, ModeFinding]) -> Request | None:
    mode = decide("layout" if "layout" in findings else "live", findings)
    if mode == _mode(request):
        return None
    if mode == "live":
        again = again_live(request)
    else:
        meta = {key: value for key, value in request.meta.items() if key not in (LIVE, "retry_times")}
        again = request.replace(meta=meta, dont_filter=True)
    again.meta[FINDINGS] = {mode: list(finding) for mode, finding in findings.items()}
    return again
