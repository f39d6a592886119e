"""What a plan knows about the blocks of one kind: the shapes that were rendered, and what follows from them."""

from collections.abc import Mapping
from typing import NamedTuple

from vexspider.plan.refusal import Refusal
from vexspider.plan.shortcut.family import Family, Shape, agree
from vexspider.plan.shortcut.marks import Labels
from vexspider.plan.shortcut.recipe import INHERITED, BlockReading, Recipe, recipe_of
from vexspider.plan.shortcut.walk import Block, NodeKind
from vexspider.wrapper.cut import Cut

MOST_ITEMS = 100_000  # in the examples of one kind; past that, its new shapes are rendered and not learned
CACHED_ITEMS = 200_000  # in the shapes whose recipes are kept


class BlockExample(NamedTuple):
    kinds: tuple[NodeKind, ...]
    texts: tuple[str, ...]
    answer: BlockReading | None
    """None if the block's values could not be had from its markup."""


class Shapes:
    def __init__(self, labels: Labels, cuts: Mapping[str, Cut], *, is_frame: bool) -> None:
        self._labels = labels
        self._cuts = cuts
        self._is_frame = is_frame
        self._examples: list[BlockExample] = []
        self._homes: dict[str, dict[NodeKind, str]] = {name: {} for name in cuts}
        self._start_over()

    def _start_over(self) -> None:
        self._items = 0
        self._answers: dict[Shape, BlockReading | None] = {}
        self._families = {is_record: Family(is_record, self._homes) for is_record in (True, False)}
        self._others: list[Shape] = []
        self._confused = False
        """Its parts do not tell how a block is read, so only whole shapes count."""
        self._recipes: dict[Shape, Recipe] = {}
        self._cached = 0

    def recipe(self, block: Block) -> Recipe:
        shape = Shape(tuple(block.kinds), self._labels.marks(block.kinds, block.texts))
        if (recipe := self._recipes.get(shape)) is None:
            if not (answer := self._answers[shape] if shape in self._answers else self._infer(shape)):
                raise Refusal
            self._cached += len(shape.kinds)
            if self._cached > CACHED_ITEMS:
                self._recipes, self._cached = {}, 0
            recipe = self._recipes[shape] = recipe_of(shape.kinds, answer, self._cuts)
        return recipe

    def _infer(self, shape: Shape) -> BlockReading | None:
        if self._confused:
            return None
        record, other = (self._families[is_record].answer(shape) for is_record in (True, False))
        if other and not self._is_frame:  # the parts of two blocks that were too little for a record may make one
            symbols = set(shape.symbols)
            other = other if any(symbols.issubset(known.symbols) for known in self._others) else None
        return None if record and other else record or other

    def learn(self, examples: list[BlockExample], *, relabelled: bool) -> None:
        """`relabelled` says that the marks of the earlier examples are out of date."""
        stale = relabelled
        for kinds, _, answer in examples:
            for name, spots in answer.spots.items() if answer else ():
                stale |= name not in self._homes
                homes = self._homes.setdefault(name, {})
                for spot in spots:
                    if spot != INHERITED and kinds[spot.item] not in homes:
                        homes[kinds[spot.item]], stale = spot.unit, True
        if stale:
            examples, self._examples = [*self._examples, *examples], []
            self._start_over()
        if sum(map(self._add, examples)):
            self._recipes, self._cached = {}, 0
            self._confused |= any(map(self._families[True].answer, self._others))

    def _add(self, example: BlockExample) -> bool:
        """True if it was news."""
        kinds, texts, answer = example
        shape = Shape(kinds, self._labels.marks(kinds, texts))
        if shape in self._answers and self._answers[shape] in (answer, None):
            return False
        if self._items > MOST_ITEMS and shape not in self._answers:
            inferred = self._infer(shape)
            self._confused |= inferred is not None and inferred != answer
            return self._confused
        agree(self._answers, shape, answer)
        self._examples.append(example)
        self._items += len(kinds)
        if not answer:
            self._confused = True
        else:
            self._families[answer.is_record].add(shape, answer)
            if not answer.is_record:
                self._others.append(shape)
        return True
