"""Answering a block of a new shape, when each of its parts is known from other blocks.

Records combine their optional parts in more ways than a crawl could render. So a new combination is answered if every
pair of neighbours in it has been seen, and each field has been seen with the same candidates and the same rivals.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from itertools import groupby, pairwise
from typing import NamedTuple, TypeVar

from vexspider.plan.document import TEXT
from vexspider.plan.shortcut.recipe import INHERITED, BlockReading, PieceStart, TextDisplay, end_of
from vexspider.plan.shortcut.walk import NodeKind

K = TypeVar("K")
V = TypeVar("V")

Symbol = tuple[NodeKind, str]
Homes = Mapping[str, Mapping[NodeKind, str]]
"""For each field, the kinds at which its pieces have started, each with the piece's unit."""
LONG_RUN = 3  # like candidates in a row, from which on their number no longer matters
ABSENT = TextDisplay(False, "absent")


class Shape(NamedTuple):
    kinds: tuple[NodeKind, ...]
    marks: tuple[str, ...]

    @property
    def symbols(self) -> list[Symbol]:
        return list(zip(self.kinds, self.marks, strict=True))


def agree(table: dict[K, V | None], key: K, value: V | None) -> None:
    """Note an outcome. A key that has had two keeps None for good."""
    if table.setdefault(key, value) != value:
        table[key] = None


class Family:
    """What the records of one kind have in common, or its blocks that were no records."""

    def __init__(self, is_record: bool, homes: Homes) -> None:
        self._is_record = is_record
        self._homes = homes
        self._pairs: set[tuple[Symbol | None, Symbol | None]] = set()
        self._displays: dict[Hashable, TextDisplay | None] = {}
        self._picks: dict[Hashable, tuple[Hashable, ...] | None] = {}
        self._longest: dict[Hashable, int] = defaultdict(int)
        self._rivals: dict[Hashable, set[Symbol]] = defaultdict(set)
        self._filled: set[frozenset[str]] = set()

    def add(self, shape: Shape, answer: BlockReading) -> None:
        symbols = shape.symbols
        self._pairs.update(pairwise([None, *symbols, None]))
        since = 0
        for item, display in enumerate(answer.displays):
            if shape.kinds[item].tag == TEXT:
                agree(self._displays, _approach(shape, since, item), display or ABSENT)
                since = item if display and display.shown else since
        self._filled.add(frozenset(answer.spots))
        for name in self._homes:
            spots = answer.spots.get(name, ())
            runs = self._candidates(shape, name)
            chosen = {spot.item for spot in spots if spot.unit == self._unit(shape, name, spot.item)}
            picks = (*(_pick(items, chosen) for _, items in runs), INHERITED in spots)
            whole = len(chosen) + (INHERITED in spots) == len(spots)
            agree(self._picks, _outline(name, runs), picks if whole else None)
            for feature, items in runs:
                self._longest[name, feature] = max(self._longest[name, feature], len(items))
            self._rivals[_winner(shape, name, spots)].update(symbols)

    def answer(self, shape: Shape) -> BlockReading | None:
        symbols = shape.symbols
        if not self._pairs.issuperset(pairwise([None, *symbols, None])):
            return None
        displays: list[TextDisplay | None] = [None] * len(symbols)
        since = 0
        for item, kind in enumerate(shape.kinds):
            if kind.tag == TEXT:
                if not (display := self._displays.get(_approach(shape, since, item))):
                    return None
                displays[item] = None if display == ABSENT else display
                since = item if display.shown else since
        found = {}
        for name in self._homes:
            spots = self._spots(shape, name)
            if spots is None or not self._rivals.get(_winner(shape, name, spots), set()).issuperset(symbols):
                return None
            if spots:
                found[name] = spots
        return BlockReading(self._is_record, found, tuple(displays)) if frozenset(found) in self._filled else None

    def _unit(self, shape: Shape, name: str, item: int) -> str:
        return self._homes[name].get(shape.kinds[item], "") if item >= 0 else ""

    def _spots(self, shape: Shape, name: str) -> tuple[PieceStart, ...] | None:
        runs = self._candidates(shape, name)
        if (picks := self._picks.get(_outline(name, runs))) is None:
            return None
        spots = [INHERITED] if picks[-1] else []
        for (feature, items), pick in zip(runs, picks, strict=False):
            chosen = next((chosen for chosen in _choices(items) if _pick(items, set(chosen)) == pick), None)
            if chosen is None or len(items) > self._longest[name, feature]:
                return None
            spots += [PieceStart(self._unit(shape, name, item), item) for item in chosen]
        return tuple(spots)

    def _candidates(self, shape: Shape, name: str) -> list[tuple[Hashable, list[int]]]:
        """The items that could start the field's piece, in runs of those that have the same label and kind of value."""
        homes, (kinds, marks) = self._homes[name], shape
        found = []
        before = ""
        for item, kind in enumerate(kinds):
            if kind in homes:
                own = next(filter(None, marks[item : end_of(kinds, item)]), "")
                found.append(((kind, before if before[:1] == "=" else "", own.removesuffix(":")), item))
            before = marks[item] or before
        return [(feature, [item for _, item in run]) for feature, run in groupby(found, key=lambda pair: pair[0])]


def _approach(shape: Shape, since: int, item: int) -> Hashable:
    """What decides how a text is joined on: all since the last shown text, and whether the two could be one price."""
    return shape.kinds[since : item + 1], shape.marks[since] != "text" and shape.marks[item] == "number"


def _outline(name: str, runs: list[tuple[Hashable, list[int]]]) -> Hashable:
    return name, *((feature, min(len(items), LONG_RUN)) for feature, items in runs)


def _winner(shape: Shape, name: str, spots: tuple[PieceStart, ...]) -> Hashable:
    return name, shape.kinds[spots[0].item] if spots and spots[0] != INHERITED else None


def _pick(items: list[int], chosen: set[int]) -> Hashable:
    """Which of a run were chosen, in words that hold for a run of another length if there are such."""
    taken = tuple(item in chosen for item in items)
    if all(taken) or not any(taken):
        return "all" if taken[0] else "none"
    return "first" if taken[0] and sum(taken) == 1 else taken


def _choices(items: list[int]) -> Iterator[list[int]]:
    yield from ([], items, *([item] for item in items))
