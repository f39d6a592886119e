"""Keeping a page of the crawl, and its picture, as evidence."""

import asyncio
import logging
import time

from vexspider.browser import Renderer
from vexspider.crawl.monitor.alerts import Alerts
from vexspider.crawl.monitor.options import MonitorOptions
from vexspider.crawl.monitor.samples import SampledPage
from vexspider.errors import PageError
from vexspider.health.redaction import without_secrets
from vexspider.health.report.evidence import Caption, EvidenceStore, Side
from vexspider.reader.mend import Proposal
from vexspider.wrapper.model import Wrapper


class EvidenceKeeper:
    def __init__(self, name: str, options: MonitorOptions, renderer: Renderer, alerts: Alerts) -> None:
        self._name = name
        self._store = EvidenceStore(options.state, name, options.evidence_bytes) if options.evidence_bytes else None
        self._renderer = renderer
        self._alerts = alerts

    @property
    def wants_healthy(self) -> bool:
        return bool(self._store and self._store.wants_healthy())

    @property
    def last_pictured(self) -> float:
        return self._store.last_pictured() if self._store else 0

    async def keep(
        self, side: Side, page: SampledPage, wrapper: Wrapper, proposal: Proposal | None = None, *, in_time: bool
    ) -> None:
        """With a `proposal`, the picture shows what the repaired wrapper reads. There is none unless `in_time`.

        No browser is started for the picture of a healthy page.
        """
        in_time &= side != "healthy" or self._renderer.is_running or page.download.is_feed
        if not (store := self._store) or (side == "healthy" and not in_time and store.last_pictured()):
            return
        picture = await self._picture(page, (proposal and proposal.wrapper) or wrapper) if in_time else None
        changes = proposal.changes if proposal else []
        url = without_secrets(page.download.url)
        caption = Caption(url=url, taken=time.time(), proposal=changes, picture_due=not in_time)
        try:
            await asyncio.to_thread(store.keep, side, caption, page.download.html, picture)
        except OSError as error:
            self._alerts.log(logging.WARNING, f"cannot keep evidence in {store.folder}: {error.strerror}")

    async def _picture(self, page: SampledPage, wrapper: Wrapper) -> bytes | None:
        from vexspider.reader.picture import snapshot  # it loads Playwright

        if page.download.is_feed:
            return None
        try:
            return await snapshot(self._renderer, wrapper, page.download)
        except PageError as error:
            self._alerts.log(logging.INFO, f"the evidence for {self._name} has no picture: {error}")
            return None
