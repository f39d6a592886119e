"""Applying a repair in the middle of a crawl, for `VEXSPIDER_REPAIR=apply`."""

import asyncio
import logging
from collections import Counter

from vexspider.crawl.alerts import Alerts, plain
from vexspider.crawl.resources import Resources
from vexspider.crawl.watch import Watch
from vexspider.errors import WrapperError
from vexspider.layer import Layer
from vexspider.wrapper.model import Wrapper
from vexspider.wrapper.revisions import Revisions

ATTEMPTS = 3  # pages of one wrapper that a crawl tries to repair from; each costs as much as learning


class Mender:
    def __init__(self, resources: Resources, alerts: Alerts) -> None:
        self._resources = resources
        self._alerts = alerts
        self._attempts: Counter[str] = Counter()
        self.repairs: Counter[str] = Counter()
        self._one_at_a_time = asyncio.Lock()

    async def mend(self, watch: Watch, layer: Layer, repairs_before: int) -> bool:
        """Whether the wrapper has changed since the page was asked for, by this repair or by another."""
        name = watch.name
        async with self._one_at_a_time:
            if self.repairs[name] == repairs_before and self._attempts[name] < ATTEMPTS:
                self._attempts[name] += 1
                try:
                    if repaired := await self._repaired(watch, layer):
                        self._resources.adopt(name, repaired)
                        self.repairs[name] += 1
                except WrapperError as error:
                    self._attempts[name] = ATTEMPTS
                    self._alerts.log(logging.WARNING, f"the repair of {name} is not applied: {error}")
        return self.repairs[name] != repairs_before

    async def _repaired(self, watch: Watch, layer: Layer) -> Wrapper | None:
        name, store = watch.name, self._resources.store
        proposal = await watch.propose(layer)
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
