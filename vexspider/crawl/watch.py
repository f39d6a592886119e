"""The watch over one wrapper in one crawl, from its first page to its line in the summary."""

import asyncio
import logging
import shlex
import time
from collections.abc import Sequence
from dataclasses import dataclass

from vexspider.browser import Download
from vexspider.crawl.alerts import Alerts, plain
from vexspider.crawl.ledger import Ledger
from vexspider.crawl.policy import Policy
from vexspider.crawl.resources import Resources
from vexspider.errors import PageError
from vexspider.health.history.course import SEVERITY, Account, Course, State
from vexspider.health.history.crawls import Series, Turn
from vexspider.health.history.drift import Baseline, drift, lineage
from vexspider.health.history.figures import Figures, Record
from vexspider.health.redaction import without_secrets
from vexspider.health.report.exhibits import Caption, Exhibits, Side
from vexspider.health.verdict.page import Verdict
from vexspider.layer import Layer
from vexspider.reader.mend import Proposal, propose
from vexspider.reader.picture import snapshot
from vexspider.wrapper.model import Wrapper


@dataclass(frozen=True)
class Specimen:
    """A page that is held until the crawl ends."""

    download: Download
    layer: Layer | None


class Watch:
    def __init__(
        self, series: Series, policy: Policy, resources: Resources, ledger: Ledger, alerts: Alerts, run: str | None
    ) -> None:
        self.name = series.wrapper
        self.course = Course(resources.wrapper(self.name))
        self.specimens: dict[str, Specimen] = {}
        """The first page with each verdict."""
        self.skipped = 0
        self._series = series
        self._policy = policy
        self._resources = resources
        self._ledger = ledger
        self._alerts = alerts
        self._run = run
        self._announced: State | None = None
        self._announcing: list[asyncio.Task[None]] = []

    @property
    def stopped(self) -> bool:
        return self._policy.stop_broken and self.course.settled == "broken"

    @property
    def _wrapper(self) -> Wrapper:
        return self._resources.wrapper(self.name)

    def add_page(self, url: str, http_status: int, verdict: Verdict, records: Sequence[Record]) -> None:
        self.course.add_page(url, verdict, records, missing=http_status in (404, 410))
        self._announce_if_settled()

    def add_fault(self, reason: str) -> None:
        self.course.add_fault(reason)
        self._announce_if_settled()

    async def propose(self, layer: Layer) -> Proposal:
        wrapper = self._wrapper
        nothing: tuple[list[Figures], list[Record]] = [], []
        past, known = await self._ledger.use(lambda history: history.memory(self.name, lineage(wrapper)), nothing)
        return await asyncio.to_thread(propose, wrapper, layer, past, known)

    def take_in(self, accounts: Sequence[Account]) -> None:
        """From here on, it speaks for all workers of a shared crawl. This one's account is among them."""
        self.course = Course.of_all(self._wrapper, accounts)

    async def finish(self, *, whole: bool, evidence: bool) -> State:
        """What is not a `whole` crawl is neither held against history nor added to it."""
        await asyncio.gather(*self._announcing)
        series, tally, line = self._series, self.course.tally, lineage(self._wrapper)
        figures = tally.figures()
        status, reasons = self.course.state(), self._reasons()
        if whole and SEVERITY[status] <= SEVERITY["degraded"]:
            baseline = await self._ledger.use(lambda history: history.baseline(series, line, self._run), Baseline())
            findings = drift(figures, baseline, self._wrapper, training_page=self._read_the_training_page())
            if findings:
                status, reasons = "degraded", [*map(plain, findings), *reasons]
        if whole:
            await self._announce(status, reasons, logged=status == self._announced)
            await self._ledger.use(lambda past: past.add(series, line, status, figures, tally.known, self._run), None)
        elif status != self._announced:
            await self._alerts.announce(self.name, status, reasons, Turn(None, news=False))
        if evidence:
            await self._keep_evidence(status)

        pages = ", ".join(f"{count} {outcome}" for outcome, count in sorted(tally.pages.items())) or "none"
        skipped = f", {self.skipped} skipped" * bool(self.skipped)
        # What the alert could not say yet, or what was too little for one.
        untold = status == self._announced == "degraded" or not SEVERITY[status]
        rest = f"; {'; '.join(reasons)}" if reasons and untold else ""
        summary = f"summary of {self.name}: {status}; records: {figures.records}; pages: {pages}{skipped}{rest}"
        self._alerts.log(logging.INFO, summary)
        return status

    def _reasons(self) -> list[str]:
        return list(map(plain, self.course.reasons()))

    def _read_the_training_page(self) -> bool:
        return self.course.tally.pages.total() == 1 and self.course.address == self._wrapper.start_url

    def _announce_if_settled(self) -> None:
        if (status := self.course.settled) not in ("ok", self._announced):
            self._announced = status
            stop = ["its remaining pages are skipped (VEXSPIDER_STOP_BROKEN)"] if self.stopped else []
            announcing = self._announce(status, self._reasons() + stop, at_least=bool(self._run))
            self._announcing.append(asyncio.create_task(announcing))

    async def _announce(
        self, status: State, reasons: list[str], *, logged: bool = False, at_least: bool = False
    ) -> None:
        turn = await self._ledger.use(
            lambda history: history.turn(self._series, status, reasons, at_least=at_least), Turn(None, not logged)
        )
        if turn.news or not logged:
            await self._alerts.announce(self.name, status, reasons, turn)

    async def _keep_evidence(self, status: State) -> None:
        exhibits = Exhibits(self._policy.state, self.name, self._policy.evidence_bytes)
        if status == "ok" and "ok" in self.specimens and exhibits.wants_healthy():
            await self._exhibit(exhibits, "healthy", self.specimens["ok"])
        elif status in ("degraded", "broken"):
            # A page that passed can be the evidence, if it is history that it fails against.
            order = (status, "broken", "ok") if status == "degraded" else (status,)
            if specimen := next((self.specimens[found] for found in order if found in self.specimens), None):
                await self._exhibit(exhibits, "failing", specimen, await self._offer_repair(specimen))

    async def _offer_repair(self, specimen: Specimen) -> Proposal | None:
        if self._policy.repair == "off" or not specimen.layer:
            return None
        proposal = await self.propose(specimen.layer)
        folder = self._resources.store.folder
        command = ["vexspider", "repair" if proposal.wrapper else "label", self.name, specimen.download.url]
        command += ["--wrappers", str(folder)] if str(folder) != "wrappers" else []
        if not proposal.wrapper:
            advice = f"; to teach it this page: {shlex.join(command)}" if proposal.needs_a_person else ""
            self._alerts.log(logging.INFO, f"no repair for {self.name}: {'; '.join(proposal.reasons)}{advice}")
            return None
        gives = "; ".join([f"it reads {len(proposal.reading.records)} records", *proposal.losses])
        self._alerts.log(logging.INFO, f"a repair is proposed for {self.name} ({gives}): {shlex.join(command)}")
        return proposal

    async def _exhibit(self, exhibits: Exhibits, side: Side, page: Specimen, proposal: Proposal | None = None) -> None:
        if not self._policy.evidence_bytes:
            return
        wrapper = proposal.wrapper if proposal and proposal.wrapper else self._wrapper
        try:
            picture = await snapshot(self._resources.renderer, wrapper, page.download)
        except PageError as error:
            picture = None
            self._alerts.log(logging.INFO, f"the evidence for {self.name} has no picture: {error}")
        url = without_secrets(page.download.url)
        caption = Caption(url=url, taken=time.time(), proposal=proposal.changes if proposal else [])
        try:
            await asyncio.to_thread(exhibits.keep, side, caption, page.download.html, picture)
        except OSError as error:
            self._alerts.log(logging.WARNING, f"cannot keep evidence in {exhibits.folder}: {error.strerror}")
