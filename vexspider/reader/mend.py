"""A repair that has been checked: the page is read back, and its values are held against history."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from vexspider.health.history.drift import compare
from vexspider.health.history.figures import Figures, Record, Tally
from vexspider.layer import Layer
from vexspider.learn.repair import repair
from vexspider.reader.reading import Reading, read
from vexspider.wrapper.changes import changes
from vexspider.wrapper.model import Wrapper

_NOT_THE_SOURCE = {"block": "a block page", "login": "a login page", "error": "an error page"}


@dataclass(frozen=True)
class Proposal:
    wrapper: Wrapper | None
    """None if the repair is refused, or there is nothing to repair."""
    reasons: tuple[str, ...]
    reading: Reading
    """The page as the repaired wrapper reads it, or else as the present one does."""
    changes: list[str] = field(default_factory=list)
    losses: tuple[str, ...] = ()
    """Fields and records that the source had and the new layout lacks. A person should see these first."""

    @property
    def needs_a_person(self) -> bool:
        """The page is the source's own and is read badly, and there is no repair."""
        verdict = self.reading.verdict
        return not self.wrapper and verdict.status in ("degraded", "broken") and verdict.cause not in _NOT_THE_SOURCE


def propose(wrapper: Wrapper, layer: Layer, past: Sequence[Figures] = (), known: Sequence[Record] = ()) -> Proposal:
    """`past` and `known` are the figures and some records of healthy crawls."""
    before = read(wrapper, layer)
    if page := _NOT_THE_SOURCE.get(before.verdict.cause or ""):
        return Proposal(None, (f"this seems to be {page}, and nothing is learned from one",), before)
    result = repair(wrapper, layer, known=known)
    if not result.wrapper:
        return Proposal(None, result.reasons, before)
    after = read(result.wrapper, layer)
    if not after.records:
        return Proposal(None, ("the new layout does not read the page back", *after.verdict.reasons), before)
    tally = Tally(result.wrapper.fields)
    tally.add("ok", after.records)
    figures = tally.figures()
    findings = list(compare(figures, past))
    if wrong := [f"unlike its history, {finding}" for finding in findings if finding.trait not in ("fill", "count")]:
        return Proposal(None, tuple(wrong), before)
    losses = {finding.field: str(finding) for finding in findings}
    for name, column in figures.fields.items():
        if not column.filled and all(name in layout.profiles for layout in wrapper.layouts):
            losses.setdefault(name, f"{name}: not found in the new layout")
    return Proposal(result.wrapper, result.reasons, after, changes(wrapper, result.wrapper), tuple(losses.values()))
