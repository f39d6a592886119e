"""The states that a wrapper's crawl can end in, and since when a state has held."""

from collections.abc import Mapping
from typing import Literal

State = Literal["ok", "empty", "degraded", "failed", "broken"]
"""`failed` is for pages that could not be fetched or rendered, which says nothing about the wrapper."""

SEVERITY: dict[State, int] = {"ok": 0, "empty": 0, "degraded": 1, "failed": 2, "broken": 3}

Onsets = dict[State, float]
"""When each state began that no later crawl has disproved."""

# A crawl that gives no records cannot show that a field is back, and one that reaches no page shows nothing at all.
_UNDISPROVED: dict[State, tuple[State, ...]] = {
    "ok": (),
    "degraded": (),
    "empty": ("degraded",),
    "broken": ("degraded", "empty"),
    "failed": ("degraded", "empty", "broken"),
}


def onsets_after(onsets: Mapping[State, float], status: State, now: float) -> Onsets:
    """The onsets once a crawl has ended in `status`, which is always among them."""
    kept = {state: began for state, began in onsets.items() if state in _UNDISPROVED[status]}
    return kept | {status: onsets.get(status, now)}
