"""Reading a list by the shapes of its records."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from vexspider.extract.records import records_of
from vexspider.extract.table import Table
from vexspider.layer import Layer
from vexspider.plan.document import HtmlDocument
from vexspider.plan.refusal import Refusal
from vexspider.plan.shortcut.columns import Columns, Texts
from vexspider.plan.shortcut.marks import Labels
from vexspider.plan.shortcut.recipe import GIVEN, INHERITED, BlockReading, Values, items_of, recipe_of
from vexspider.plan.shortcut.runs import Runs
from vexspider.plan.shortcut.shapes import BlockExample, Shapes
from vexspider.plan.shortcut.training import TrainingPage
from vexspider.plan.shortcut.walk import Block, NodeKind, Walk
from vexspider.plan.steps import Steps
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.model import Wrapper


class Shortcut:
    def __init__(self, wrapper: Wrapper, stylesheets: Iterable[str]) -> None:
        self._wrapper = wrapper
        self._steps = Steps.for_reading(wrapper, stylesheets)
        self._top = NodeKind(None, None)
        self._cuts: dict[str, Cut] = {}
        self._labels = Labels()
        self._shapes: dict[NodeKind, Shapes] = {}
        self._runs: dict[NodeKind, Runs] = {}
        self._columns = Columns(wrapper.fields)
        self._lookalikes: set[str] = set()
        self._odd: set[str] = set()

    def read(self, document: HtmlDocument) -> list[dict[str, Any]]:
        """The records that the engine would give. It raises `Refusal` unless all on the page is known."""
        walk = Walk(document, self._steps, self._top)
        blocks = []
        for block in walk.run():
            if block.root not in self._shapes:
                raise Refusal
            blocks += self._runs[block.root].split(block) if block.root in self._runs else [block]
        if self._lookalikes:
            for node in document.tree.css(",".join(self._lookalikes)):
                walk.kind_of(node)
        rows = self._rows(blocks, Values(document, self._odd))
        self._columns.check(rows)
        records, doubts = records_of(self._wrapper, rows, document.language)
        if doubts:
            raise Refusal
        return records

    def _rows(self, blocks: list[Block], values: Values) -> list[Texts]:
        rows = []
        latest: Texts = {}
        given: list[tuple[int, str, list[str]]] = []
        """The frame's values that no record has passed yet, last first."""
        for block in blocks:
            recipe = self._shapes[block.root].recipe(block)
            while given and given[-1][0] < block.anchor:
                _, name, latest[name] = given.pop()
            row: Texts = {}
            for key, sources in recipe.sources.items():
                if key[0] == GIVEN:
                    continue
                cut = self._cuts[key]
                own = row[key] = []
                for source in sources:
                    if source.spot == INHERITED and key not in latest:
                        raise Refusal
                    own += latest[key] if source.spot == INHERITED else values.of(block, source, cut)
            latest |= row
            for key, sources in recipe.sources.items():
                for source in sources if key[0] == GIVEN else ():
                    found = values.of(block, source, self._cuts[key[1:]])
                    if block is blocks[0]:
                        given.append((source.spot.item, key[1:], found))
                    else:
                        latest[key[1:]] = found
            if block is blocks[0]:
                given.sort(reverse=True)
            if recipe.is_record:
                rows.append(row)
        return rows

    def learn(self, document: HtmlDocument, layer: Layer, table: Table) -> None:
        """Take in a page whose verdict was `ok`. It raises `Refusal` if the records are not all in the document."""
        training = TrainingPage(document, layer, table)
        self._take_cuts(table.cuts)
        walk = Walk(document, self._steps, self._top, shown=training.pairing.element_at)
        training.chart(walk)
        walk.run()
        self._lookalikes |= training.lookalikes()
        for node in document.tree.css(",".join(self._lookalikes)):
            walk.kind_of(node)

        # That walk found out on its way which kinds are shown. This one goes as all later ones will.
        blocks = training.split(Walk(document, self._steps, self._top).run(), self._runs)
        examples = defaultdict(list)
        for number, (block, answer) in enumerate(zip(blocks, training.answers(blocks), strict=True)):
            spots = (spot for spots in answer.spots.values() for spot in spots if spot.unit not in ("link", "image"))
            in_values = {item for spot in spots for item in items_of(block.kinds, answer.displays, spot)}
            self._labels.count(block.kinds, block.texts, in_values)
            expected = {key: training.expected[number, key] for key in answer.spots}
            sound = self._reproduces(document, block, answer, expected)
            examples[block.root].append(BlockExample(tuple(block.kinds), tuple(block.texts), answer if sound else None))
        relabelled = self._labels.settle()
        for root in examples.keys() - self._shapes.keys():
            self._shapes[root] = Shapes(self._labels, self._cuts, is_frame=root is self._top)
        for root, shapes in self._shapes.items():
            shapes.learn(examples[root], relabelled=relabelled)
        self._columns.learn([{name: [c.value for c in cells] for name, cells in row.items()} for row in table.rows])

    def _take_cuts(self, cuts: dict[str, Cut]) -> None:
        """A page's cut drops only the asides that the page has. If a cut changes, all that was read by it is void."""
        merged = {}
        for name in self._wrapper.fields:
            old = self._cuts.get(name, Cut())
            new = cuts.get(name, old)
            merged[name] = new.model_copy(update={"drop": sorted({*old.drop, *new.drop})})
        if merged != self._cuts:
            self._cuts, self._shapes = merged, {}

    def _reproduces(self, document: HtmlDocument, block: Block, answer: BlockReading, expected: Texts) -> bool:
        odd: set[str] = set()
        values = Values(document, odd, learning=True)
        try:
            for key, sources in recipe_of(block.kinds, answer, self._cuts).sources.items():
                cut = self._cuts[key.removeprefix(GIVEN)]
                own = [value for s in sources if s.spot != INHERITED for value in values.of(block, s, cut)]
                if own != expected[key]:
                    return False
        except Refusal:
            return False
        self._odd |= odd
        return True
