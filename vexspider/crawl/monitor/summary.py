"""The last line of a crawl of several sources: how many ended in each state."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from vexspider.health.history.state import SEVERITY, State

NAMED = 10  # sources of one state that the line names
_UNREAD = "not reached"


def tally_line(sources: Mapping[str, Collection[str]], states: Mapping[str, State]) -> str:
    """`sources` has the detail wrappers of each. A source is in the worst of their states and its own."""
    names: dict[str, list[str]] = defaultdict(list)
    for name, details in sorted(sources.items()):
        found = [states[wrapper] for wrapper in (name, *details) if wrapper in states]
        names[max(found, key=SEVERITY.__getitem__) if found else _UNREAD].append(name)
    parts = [_part(state, names[state]) for state in (*SEVERITY, _UNREAD) if state in names]
    return f"{len(sources)} sources: {'; '.join(parts)}"


def _part(state: str, names: list[str]) -> str:
    if state == "ok":
        return f"{len(names)} ok"
    shown = names[:NAMED] + ["…"] * (len(names) > NAMED)
    return f"{len(names)} {state} ({', '.join(shown)})"
