"""Records that nothing wraps: at which of a container's children one ends and the next starts."""

from collections.abc import Hashable, Iterator
from itertools import pairwise

from vexspider.plan.refusal import Refusal
from vexspider.plan.shortcut.family import agree
from vexspider.plan.shortcut.walk import Block

REACHES = (0, 1, 2, 4)  # how many children on each side are looked at, until they decide
LONGEST_LABEL = 30  # characters


class Runs:
    def __init__(self) -> None:
        self._starts: dict[Hashable, bool | None] = {}

    def learn(self, container: Block, starts: set[int]) -> None:
        """`starts` are the items at which the render started a record, or what follows one."""
        items, signs = _children(container)
        for place, item in enumerate(items):
            for context in _contexts(signs, place):
                agree(self._starts, context, item in starts)

    def split(self, container: Block) -> list[Block]:
        items, signs = _children(container)
        return split_at(container, {item for place, item in enumerate(items) if self._starts_at(signs, place)})

    def _starts_at(self, signs: list[Hashable], place: int) -> bool:
        for context in _contexts(signs, place):
            if (starts := self._starts.get(context)) is not None:
                return starts
        raise Refusal


def split_at(container: Block, starts: set[int]) -> list[Block]:
    """The first block has the container itself, and what comes before any record."""
    return [container.part(*span) for span in pairwise([0, *sorted(starts), len(container.kinds)])]


def children_of(container: Block) -> list[int]:
    depth = container.root.depth + 1
    return [item for item, kind in enumerate(container.kinds) if kind.depth == depth]


def _children(container: Block) -> tuple[list[int], list[Hashable]]:
    """Each child's item, and its sign: the kinds down to its first text, and that text if it is a label."""
    items = children_of(container)
    signs: list[Hashable] = []
    for start, end in pairwise([*items, len(container.kinds)]):
        first = next((item for item in range(start, end) if container.texts[item]), end - 1)
        text = container.texts[first]
        label = text if text.endswith((":", "：")) and len(text) <= LONGEST_LABEL else ""
        signs.append((*container.kinds[start : first + 1], label))
    return items, signs


def _contexts(signs: list[Hashable], place: int) -> Iterator[Hashable]:
    for reach in REACHES:
        yield reach, tuple(signs[max(place - reach, 0) : place]), tuple(signs[place : place + reach + 1])
