"""One wrapper in one crawl: its pages are counted, and at the end its state is decided, stored and told."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scrapy.http import Response

from vexspider.crawl.monitor.alerts import Alerts, plain
from vexspider.crawl.monitor.budget import ClosingBudget
from vexspider.crawl.monitor.evidence import EvidenceKeeper
from vexspider.crawl.monitor.extent import Extent
from vexspider.crawl.monitor.history import HistoryClient
from vexspider.crawl.monitor.options import MonitorOptions
from vexspider.crawl.monitor.repairs import Repairer, RepairOffer
from vexspider.crawl.monitor.samples import SampledPages, is_of_the_source
from vexspider.crawl.monitor.stats import MonitorStats
from vexspider.crawl.reading.page import RenderedResponse
from vexspider.crawl.resources import CrawlResources
from vexspider.health.history.baseline import Baseline
from vexspider.health.history.counts import CrawlCounts, WorkerCounts
from vexspider.health.history.outcome import CrawlOutcome, outcome_of, page_reasons
from vexspider.health.history.series import Advice, Launch, Series, StateChange
from vexspider.health.history.siblings import odd_pages
from vexspider.health.history.state import SEVERITY, State
from vexspider.health.redaction import without_secrets
from vexspider.health.verdict.page import Verdict
from vexspider.wrapper.model import Wrapper


@dataclass(frozen=True)
class MonitorParts:
    """What the watches of a crawl share."""

    options: MonitorOptions
    resources: CrawlResources
    history: HistoryClient
    alerts: Alerts
    repairer: Repairer
    stats: MonitorStats


class WrapperWatch:
    def __init__(self, series: Series, run: str | None, services: MonitorParts) -> None:
        self.name = series.wrapper
        self.skipped = 0
        self._series = series
        self._run = run
        self._services = services
        self.counts = CrawlCounts(self._wrapper)
        self._samples = SampledPages(services.resources)
        self._announced: State | None = None
        self._announcing: list[asyncio.Task[None]] = []
        self._evidence = EvidenceKeeper(self.name, services.options, services.resources.renderer, services.alerts)
        self._advice: Advice | None = None
        self._outcome: CrawlOutcome
        """Set by `conclude`, which `examine` and `sum_up` follow."""

    @property
    def has_findings(self) -> bool:
        return bool(self.counts.tally.pages) or self.counts.settled != "ok"

    @property
    def stopped(self) -> bool:
        return self._services.options.stop_broken and self.counts.settled == "broken"

    @property
    def _wrapper(self) -> Wrapper:
        return self._services.resources.wrapper(self.name)

    def add_page(self, response: Response, verdict: Verdict, *, followed: bool) -> None:
        records = []
        if isinstance(response, RenderedResponse):
            records = response.reading.records
            if not response.is_unchanged:
                self._samples.add(response)
        self.counts.tally.followed += followed
        self.counts.add_page(response.url, verdict, records, missing=response.status in (404, 410))
        self._announce_if_settled()

    def add_fault(self, reason: str) -> None:
        self.counts.add_fault(reason)
        self._announce_if_settled()

    def take_in(self, accounts: Sequence[WorkerCounts]) -> None:
        """From here on, it speaks for all workers of a shared crawl. This one's account is among them."""
        self.counts = CrawlCounts.of_all(self._wrapper, accounts)

    def extent_in(self, extent: Extent) -> Extent:
        """Its own, in a crawl of that extent."""
        return "cut" if extent == "whole" and self.counts.stopped_early else extent

    async def conclude(self, extent: Extent) -> CrawlOutcome:
        """Decide the state, store it and tell of it. History has no part in an unfinished crawl."""
        await asyncio.gather(*self._announcing)
        services, whole = self._services, extent == "whole"
        outcome = outcome_of(
            self.counts, self._wrapper, None if extent == "unfinished" else await self._baseline(whole)
        )
        outcome = self._outcome = replace(outcome, reasons=list(map(plain, outcome.reasons)))
        if extent != "unfinished":
            await self._record(outcome, whole)
        elif outcome.status != self._announced:
            await services.alerts.announce(self.name, outcome.status, outcome.reasons, StateChange(None, None, False))
        return outcome

    @property
    def urgency(self) -> tuple[int, float]:
        """Sorts the worst state first, and then the oldest picture."""
        return -SEVERITY[self._outcome.status], self._evidence.last_pictured

    async def examine(self, budget: ClosingBudget) -> None:
        """Keep the crawl's evidence, and find what a person can do about a bad one."""
        services, outcome, status = self._services, self._outcome, self._outcome.status
        if services.stats.is_demo:
            return
        if status == "ok" and self._samples.healthy and self._evidence.wants_healthy:
            await self._evidence.keep("healthy", self._samples.healthy, self._wrapper, in_time=budget.take_turn())
        if status not in ("degraded", "broken") or not (pages := self._samples.failing(outcome)):
            return
        in_time = budget.take_turn()
        shows_it = outcome.drifted or pages[0].verdict.status != "ok"
        offer = RepairOffer(pages[0], "repair" if shows_it and is_of_the_source(pages[0].verdict) else "verify")
        if services.options.repair != "off" and shows_it:
            if in_time:
                offer = await services.repairer.offer(self.name, pages, lost_fields=bool(outcome.fields))
            else:
                services.repairer.leave_to_a_person(self.name, offer)
        await self._evidence.keep("failing", offer.page, self._wrapper, offer.proposal, in_time=in_time)
        url = without_secrets(offer.page.download.url)
        self._advice = Advice(status=status, remedy=offer.remedy, url=url, needs_a_pick=offer.needs_a_pick)

    async def sum_up(self, extent: Extent, launch: Launch) -> None:
        services, outcome = self._services, self._outcome
        if extent != "unfinished":
            await services.history.use(lambda history: history.annotate(self._series, launch, self._advice))
        services.stats.status(self.name, outcome.status)
        if outcome.oddities:
            services.stats.odd_pages(self.name, odd_pages(outcome.oddities))
        # What the alert could not say yet, or what was too little for one.
        untold = outcome.status == self._announced == "degraded" or not SEVERITY[outcome.status]
        services.alerts.sum_up(self.name, outcome, skipped=self.skipped, cut=extent == "cut", with_reasons=untold)

    async def _baseline(self, whole: bool) -> Baseline:
        wrapper, client = self._wrapper, self._services.history
        found = await client.use(lambda history: history.baseline(self._series, wrapper, whole=whole, run=self._run))
        return found or Baseline()

    async def _record(self, outcome: CrawlOutcome, whole: bool) -> None:
        status, wrapper, known = outcome.status, self._wrapper, self.counts.tally.known
        odd = [] if SEVERITY[status] else list(map(plain, outcome.oddities))
        await self._announce(status, outcome.reasons + odd, whole=whole, logged=status == self._announced)
        await self._services.history.use(
            lambda history: history.add(
                self._series, wrapper, status, outcome.figures, known, whole=whole, run=self._run
            )
        )

    def _announce_if_settled(self) -> None:
        if (status := self.counts.settled) not in ("ok", self._announced):
            self._announced = status
            stop = ["its remaining pages are skipped (VEXSPIDER_STOP_BROKEN)"] if self.stopped else []
            reasons = [*map(plain, page_reasons(self.counts)), *stop]
            self._announcing.append(asyncio.create_task(self._announce(status, reasons, final=False)))

    async def _announce(
        self, status: State, reasons: list[str], *, whole: bool = True, final: bool = True, logged: bool = False
    ) -> None:
        client = self._services.history
        change = await client.use(
            lambda history: history.set_state(self._series, status, reasons, whole=whole, final=final)
        )
        change = change or StateChange(None, None, news=not logged)
        if change.news or not logged:
            await self._services.alerts.announce(self.name, status, reasons, change)
