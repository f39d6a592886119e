"""The steps of a sitting, for undoing and redoing."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from vexspider.labeller.result import DraftResult

UNDOS = 200  # steps that are kept; each may hold a page and its screenshots


@dataclass(frozen=True)
class Step:
    results: Mapping[str, DraftResult]
    """By the wrapper's name, the list's first."""
    shown: str


class History:
    def __init__(self) -> None:
        self.version = 0
        """It goes up whenever what is shown changes."""
        self._past: list[Step] = []
        self._undone: list[Step] = []

    @property
    def now(self) -> Step:
        return self._past[-1]

    @property
    def can_undo(self) -> bool:
        return len(self._past) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def push(self, *results: DraftResult, shown: str) -> None:
        earlier = self.now.results if self._past else {}
        self._past = [*self._past[-UNDOS:], Step({**earlier, **{each.draft.name: each for each in results}}, shown)]
        self._undone.clear()
        self.version += 1

    def amend(self, old: DraftResult, new: DraftResult) -> None:
        """Put one result in place of another, in whichever steps have it. That is no step of its own."""
        name = old.draft.name
        self.version += self.now.results.get(name) is old
        for steps in (self._past, self._undone):
            for number, step in enumerate(steps):
                if step.results.get(name) is old:
                    steps[number] = replace(step, results={**step.results, name: new})

    def show(self, name: str) -> None:
        self._past[-1] = replace(self.now, shown=name)
        self.version += 1

    def undo(self) -> None:
        if self.can_undo:
            self._undone.append(self._past.pop())
            self.version += 1

    def redo(self) -> None:
        if self.can_redo:
            self._past.append(self._undone.pop())
            self.version += 1
