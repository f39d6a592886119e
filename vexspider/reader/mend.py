"""A repair that has been checked: the page is read back, and its values are held against history."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from vexspider.extract.records import Record
from vexspider.health.history.drift import compare
from vexspider.health.history.figures import Figures, Tally
from vexspider.layer import Layer
from vexspider.reader.pool import read
from vexspider.reader.reading import Reading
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
    choices: tuple["Proposal", ...] = ()
    """If the repair is refused for doubt: those that a person may pick from, the likeliest first."""

    @property
    def offers(self) -> tuple["Proposal", ...]:
        """What a person may take: the sure repair, or else the choices."""
        return (self,) if self.wrapper else self.choices

    @property
    def needs_a_pick(self) -> bool:
        """Its readings are open, on a page where the labeller offers them too."""
        return bool(self.choices) and seems_changed(self.reading)

    @property
    def needs_a_person(self) -> bool:
        """The page is the source's own and is read badly, and there is no repair."""
        verdict = self.reading.verdict
        return not self.wrapper and verdict.status in ("degraded", "broken") and verdict.cause not in _NOT_THE_SOURCE


def seems_changed(reading: Reading) -> bool:
    """True if the page is read badly, or by no stored template. It may then be `ok`, and yet have two readings."""
    is_bad = reading.verdict.status != "empty" and not reading.verdict.reads_as_taught
    return is_bad or bool(reading.table and not reading.table.stored)


def propose(wrapper: Wrapper, layer: Layer, past: Sequence[Figures] = (), known: Sequence[Record] = ()) -> Proposal:
    """`past` and `known` are the figures and some records of healthy crawls."""
    before = read(wrapper, layer)
    if page := _NOT_THE_SOURCE.get(before.verdict.cause or ""):
        return Proposal(None, (f"this seems to be {page}, and nothing is learned from one",), before)
    if layer.missing_stylesheets:
        return Proposal(None, ("this page lacks a stylesheet, and nothing is learned from such a page",), before)
    if wrapper.doubt and not seems_changed(before):
        return Proposal(None, before.verdict.reasons, before)
    from vexspider.learn.repair.whole import repair  # most crawls mend nothing, and need not load all of learning

    result = repair(wrapper, layer, known=known)
    if not result.wrapper:
        choices = (_checked(wrapper, each, layer, past, ())[0] for each in result.choices)
        return Proposal(None, result.reasons, before, choices=tuple(each for each in choices if each.reading.records))
    proposal, unlike = _checked(wrapper, result.wrapper, layer, past, result.reasons)
    if not proposal.reading.records:
        return Proposal(None, ("the new layout does not read the page back", *proposal.reading.verdict.reasons), before)
    return Proposal(None, unlike, before, choices=(proposal,)) if unlike else proposal


def _checked(
    wrapper: Wrapper, repaired: Wrapper, layer: Layer, past: Sequence[Figures], reasons: tuple[str, ...]
) -> tuple[Proposal, tuple[str, ...]]:
    """The proposal, and how its values are unlike their history."""
    after = read(repaired, layer)
    tally = Tally(repaired.fields)
    tally.add("ok", after.records)
    figures = tally.figures()
    findings = list(compare(figures, past))
    unlike = tuple(f"unlike its history, {finding}" for finding in findings if finding.trait not in ("fill", "count"))
    losses = {finding.field: str(finding) for finding in findings}
    for name, column in figures.fields.items():
        if not column.filled and all(name in own.profiles for own in wrapper.layouts) and wrapper.layouts:
            losses.setdefault(name, f"{name}: not found in the new layout")
    return Proposal(repaired, reasons, after, changes(wrapper, repaired), tuple(losses.values())), unlike
