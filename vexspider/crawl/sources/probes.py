"""Telling a redesign from the odd bad page, on a night that fetches few pages.

The pages that are skipped as unchanged count as healthy, and would hide the few that are not. So at a wrapper's first
bad page, one of them is fetched after all.
"""

from scrapy import Request

from vexspider.crawl.sources.requests import SourceRequests
from vexspider.crawl.sources.wrappers import Source


class Probes:
    def __init__(self, requests: SourceRequests) -> None:
        self._requests = requests
        self._skipped: dict[str, tuple[Source, str]] = {}
        self._suspected: set[str] = set()
        self._probed: set[str] = set()

    def after_skip(self, source: Source, wrapper: str, url: str) -> list[Request]:
        self._skipped.setdefault(wrapper, (source, url))
        return self._if_due(wrapper)

    def after_bad_page(self, wrapper: str) -> list[Request]:
        self._suspected.add(wrapper)
        return self._if_due(wrapper)

    def _if_due(self, wrapper: str) -> list[Request]:
        if wrapper in self._probed or wrapper not in self._suspected or wrapper not in self._skipped:
            return []
        self._probed.add(wrapper)
        source, url = self._skipped[wrapper]
        return [self._requests.probe(source, wrapper, url)]
