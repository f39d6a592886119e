"""What `vexspider repair` proposes for the page on show, to be taken by a click."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

from vexspider.extract.records import Record
from vexspider.health.history.figures import Figures
from vexspider.labeller.draft import Draft
from vexspider.labeller.result import DraftResult
from vexspider.labeller.threads import in_thread
from vexspider.reader.mend import Proposal, propose, seems_changed
from vexspider.wrapper.model import Wrapper

Memory = Callable[[str, Wrapper], tuple[Sequence[Figures], Sequence[Record]]]
"""Gives the figures and some records of the healthy crawls of the wrapper of that name."""


def needs_repair(now: DraftResult) -> bool:
    """True if the page seems changed, nothing has been pointed at, and no repair has been taken from it."""
    draft = now.draft
    if draft.marks or draft.suggested or draft.snapshot in draft.repaired or now.is_partial or now.problem:
        return False
    return bool(now.reading and seems_changed(now.reading))


def repaired(draft: Draft, offer: Proposal) -> Draft:
    assert offer.wrapper
    return replace(draft, base=offer.wrapper, repaired=draft.repaired | {draft.snapshot})


class Repairs:
    """Works out one proposal at a time. Each is kept as long as its result, so undoing a pick shows it at once."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._proposals: WeakKeyDictionary[DraftResult, Proposal] = WeakKeyDictionary()
        self._proposing = asyncio.Lock()

    async def proposal_for(self, now: DraftResult) -> Proposal | None:
        """None unless the result needs a repair."""
        if not needs_repair(now):
            return None
        if now not in self._proposals:
            async with self._proposing:
                self._proposals[now] = self._proposals.get(now) or await in_thread(self._propose, now)
        return self._proposals[now]

    def _propose(self, now: DraftResult) -> Proposal:
        return propose(now.wrapper, now.draft.snapshot.layer, *self._memory(now.draft.name, now.wrapper))
