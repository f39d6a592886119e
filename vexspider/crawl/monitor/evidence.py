"""Keeping a page of the crawl, and its picture, as evidence."""

import asyncio
import logging
import time

from vexspider.browser import Renderer
from vexspider.crawl.monitor.alerts import Alerts
from vexspider.crawl.monitor.options import MonitorOptions
from vexspider.crawl.monitor.samples import Sample
from vexspider.errors import PageError
from vexspider.health.redaction import without_secrets
from vexspider.health.report.evidence import Caption, EvidenceStore, Side
from vexspider.reader.mend import Proposal
from vexspider.reader.picture import snapshot
from vexspider.wrapper.model import Wrapper


class EvidenceKeeper:
    def __init__(self, name: str, options: MonitorOptions, renderer: Renderer, alerts: Alerts) -> None:
        self._name = name
        self._store = EvidenceStore(options.state, name, options.evidence_bytes) if options.evidence_bytes else None
        self._renderer = renderer
        self._alerts = alerts

    async def keep(self, side: Side, page: Sample, wrapper: Wrapper, proposal: Proposal | None = None) -> None:
        """With a `proposal`, the picture shows what the repaired wrapper reads. A healthy page is kept when due."""
        if not (store := self._store) or (side == "healthy" and not store.wants_healthy()):
            return
        try:
            picture = await snapshot(self._renderer, (proposal and proposal.wrapper) or wrapper, page.download)
        except PageError as error:
            picture = None
            self._alerts.log(logging.INFO, f"the evidence for {self._name} has no picture: {error}")
        url = without_secrets(page.download.url)
        caption = Caption(url=url, taken=time.time(), proposal=proposal.changes if proposal else [])
        try:
            await asyncio.to_thread(store.keep, side, caption, page.download.html, picture)
        except OSError as error:
            self._alerts.log(logging.WARNING, f"cannot keep evidence in {store.folder}: {error.strerror}")
