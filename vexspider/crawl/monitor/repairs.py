"""Repairs in a crawl: proposing one at its end, and applying one in its middle for `VEXSPIDER_REPAIR=apply`."""

import asyncio
import logging
import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from scrapy.crawler import Crawler

from vexspider.crawl.monitor.alerts import Alerts, plain
from vexspider.crawl.monitor.history import HistoryClient
from vexspider.crawl.monitor.samples import SampledPage
from vexspider.crawl.resources import CrawlResources, extension
from vexspider.errors import PageError, WrapperError
from vexspider.health.history.series import Remedy
from vexspider.layer import Layer
from vexspider.reader.mend import Proposal, propose
from vexspider.wrapper.model import Wrapper
from vexspider.wrapper.revisions import Revisions

ATTEMPTS = 3  # pages of one wrapper that a crawl tries to repair from; each costs as much as learning


@dataclass(frozen=True)
class RepairOffer:
    """What a person can do about a page."""

    page: SampledPage
    remedy: Remedy
    proposal: Proposal | None = None
    """Set if there is a repair."""
    needs_a_pick: bool = False


class Repairer:
    def __init__(self, crawler: Crawler, history: HistoryClient, alerts: Alerts) -> None:
        self.applied: Counter[str] = Counter()
        """How often each wrapper has been repaired."""
        self._crawler = crawler
        self._history = history
        self._alerts = alerts
        self._attempts: Counter[str] = Counter()
        self._one_at_a_time = asyncio.Lock()

    async def offer(self, name: str, pages: Sequence[SampledPage], *, lost_fields: bool) -> RepairOffer:
        """Log the command that repairs the wrapper from one of the pages, or why there is none and what to do."""
        refusals = []
        for page in pages[:ATTEMPTS]:
            try:
                wrapper = self._resources.wrapper(name)
                layer = page.layer or await self._resources.renderer.lay_out(page.download, wrapper.view)
                proposal = await self._propose(name, layer)
            except PageError as error:
                refusals.append((RepairOffer(page, "verify"), str(error)))
                continue
            if proposal.wrapper:
                offer = RepairOffer(page, "repair", proposal)
                gives = "; ".join([f"it reads {len(proposal.reading.records)} records", *proposal.losses])
                self._alerts.log(
                    logging.INFO, f"a repair is proposed for {name} ({gives}): {self._command(name, offer)}"
                )
                return offer
            teachable = proposal.needs_a_person or (lost_fields and page.verdict.status == "ok")
            ways: dict[Remedy, str] = {"repair": "to see and pick a reading"} if proposal.choices else {}
            if proposal.needs_a_pick:
                ways["label"] = "to click one, or teach it this page"
            elif teachable and not wrapper.is_feed:
                ways["label"] = "to teach it this page"
            advice = [
                f"{purpose}: {self._command(name, RepairOffer(page, remedy))}" for remedy, purpose in ways.items()
            ]
            offer = RepairOffer(page, next(iter(ways), "verify"), needs_a_pick=proposal.needs_a_pick)
            refusals.append((offer, "; ".join([*proposal.reasons, *advice])))
        offer, why = next((refusal for refusal in refusals if refusal[0].remedy == "repair"), refusals[0])
        self._alerts.log(logging.INFO, f"no repair for {name}: {why}")
        return offer

    def leave_to_a_person(self, name: str, offer: RepairOffer) -> None:
        untried = f"no repair is tried for {name}, so that the crawl closes in time"
        self._alerts.log(logging.INFO, f"{untried}: {self._command(name, offer)}")

    async def apply(self, name: str, layer: Layer, applied_before: int) -> bool:
        """Whether the wrapper has changed since the page was asked for, by this repair or by another."""
        async with self._one_at_a_time:
            if self.applied[name] == applied_before and self._attempts[name] < ATTEMPTS:
                self._attempts[name] += 1
                try:
                    if repaired := await self._repaired(name, layer):
                        self._resources.adopt(name, repaired)
                        self.applied[name] += 1
                except WrapperError as error:
                    self._attempts[name] = ATTEMPTS
                    self._alerts.log(logging.WARNING, f"the repair of {name} is not applied: {error}")
        return self.applied[name] != applied_before

    async def _repaired(self, name: str, layer: Layer) -> Wrapper | None:
        store = self._resources.store
        proposal = await self._propose(name, layer)
        if not proposal.wrapper or proposal.losses:
            return None
        present, stored = self._resources.wrapper(name), store.load(name)
        if stored != present:  # a person or another crawl got there first
            return stored if stored.fields.keys() == present.fields.keys() else None
        number = Revisions(store, name).add(proposal.wrapper, plain(f"repaired in a crawl, from {layer.url}"))
        title = f"wrapper {name} was repaired"
        body = f"revision {number} is in force, learned from {layer.url}; `vexspider rollback {name}` undoes it"
        self._alerts.log(logging.WARNING, f"{title}: {body}")
        await self._alerts.send("ok", title, body)
        return proposal.wrapper

    async def _propose(self, name: str, layer: Layer) -> Proposal:
        wrapper = self._resources.wrapper(name)
        past, known = await self._history.use(lambda history: history.memory(name, wrapper)) or ([], [])
        return await asyncio.to_thread(propose, wrapper, layer, past, known)

    def _command(self, name: str, offer: RepairOffer) -> str:
        folder = str(self._resources.store.folder)
        options = ["--wrappers", folder] if folder != "wrappers" else []
        return shlex.join(["vexspider", offer.remedy, name, offer.page.download.url, *options])

    @property
    def _resources(self) -> CrawlResources:
        return extension(self._crawler, CrawlResources)
