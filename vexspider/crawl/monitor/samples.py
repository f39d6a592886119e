"""The few pages of a crawl that are held until it ends, as evidence and to repair from."""

from dataclasses import dataclass

from vexspider.browser import Download
from vexspider.crawl.reading.page import RenderedResponse
from vexspider.crawl.resources import CrawlResources
from vexspider.health.history.outcome import CrawlOutcome
from vexspider.health.history.state import SEVERITY
from vexspider.health.verdict.page import Verdict
from vexspider.layer import Layer


@dataclass(frozen=True)
class SampledPage:
    download: Download
    verdict: Verdict
    layer: Layer | None
    """Kept only of a bad page."""


def is_of_the_source(verdict: Verdict) -> bool:
    """False for a block, login or error page, which says nothing about the wrapper."""
    return verdict.status != "broken" or verdict.cause == "changed"


class SampledPages:
    def __init__(self, resources: CrawlResources) -> None:
        self._resources = resources
        self._first: dict[str, SampledPage] = {}
        self._emptiest: dict[str, tuple[float, SampledPage]] = {}
        """For each field, the page on which the largest share of the records lacks it."""

    @property
    def healthy(self) -> SampledPage | None:
        return self._first.get("ok")

    def add(self, response: RenderedResponse) -> None:
        verdict, records = response.reading.verdict, response.reading.records
        sort = "absent" if verdict.absent else verdict.status if is_of_the_source(verdict) else "foreign"
        if sort not in self._first:
            self._first[sort] = self._sample(response, response.layer if SEVERITY[verdict.status] else None)
        for name in records[0] if records else ():
            lacking = sum(record[name] is None for record in records) / len(records)
            if lacking > (self._emptiest[name][0] if name in self._emptiest else 0):
                self._emptiest[name] = lacking, self._sample(response, None)

    def failing(self, outcome: CrawlOutcome) -> list[SampledPage]:
        """The pages that show what is wrong, the most telling first."""
        if outcome.status == "broken":
            found = [self._first.get("broken"), self._first.get("foreign")]
        else:
            found = [self._first.get("degraded"), self._first.get("broken")]
            found += [self._emptiest[name][1] for name in outcome.fields if name in self._emptiest]
            # A page that passed can be the evidence, if it is history that it fails against.
            last = [self.healthy, self._first.get("foreign")]
            found += last if outcome.drifted else last[::-1]
        by_address: dict[str, SampledPage] = {}
        for sample in filter(None, found):
            by_address.setdefault(sample.download.url, sample)
        return list(by_address.values())

    def _sample(self, response: RenderedResponse, layer: Layer | None) -> SampledPage:
        return SampledPage(self._resources.download(response), response.reading.verdict, layer)
