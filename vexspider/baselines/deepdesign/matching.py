"""The matching algorithm (section 4): annotating examples, and finding the records that are like them."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from vexspider.baselines.deepdesign.boundaries import enclose, lowest_common_ancestor, mark
from vexspider.baselines.deepdesign.distance import Eye, Sight, grams_of, tree_of
from vexspider.baselines.deepdesign.local import spread
from vexspider.baselines.deepdesign.propagation import Assigned, propagate
from vexspider.extract.cut.spans import cells_of
from vexspider.extract.propose.pqgram import pq_distance
from vexspider.extract.table import Row, Table
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.wrapper.baselines import LabelledRecord
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.model import FieldSpec, Options

Labelled = Mapping[str, Sequence[Piece]]
"""An example: the nodes that have each label."""

MEAN_DISTANCE = 0.27  # a record whose labels are farther than this from the example's, on average, is discarded
BUDGET = 60_000  # elements in all the candidate records of one example; the least alike are left out


class Match(NamedTuple):
    region: Region
    assigned: Assigned

    @property
    def distance(self) -> float:
        return fmean(apart for _, apart in self.assigned.values())

    @property
    def worth(self) -> float:
        return len(self.assigned) * (1 - self.distance / MEAN_DISTANCE / 2)


class Matcher:
    def __init__(self, page: Page, specs: Mapping[str, FieldSpec], cuts: Mapping[str, Cut], options: Options) -> None:
        self._page, self._specs, self._cuts, self._options = page, specs, cuts, options
        self._eye = Eye(page)

    def annotate(self, examples: Sequence[Labelled]) -> list[LabelledRecord]:
        """Step 1. Nothing wraps a record if its lowest common ancestor holds another example too.

        The paper needs that second example. Given only one, the children of the ancestor are tried as well, and
        are taken if they make more records.
        """
        page = self._page
        roots = [lowest_common_ancestor(page, _pieces(example)) for example in examples]
        records = []
        for example, root in zip(examples, roots, strict=True):
            choices = [self._record(example, root, wrapped=True)]
            if page.layer.token_start[root] < page.layer.token_end[root]:
                run = self._record(example, root, wrapped=False)
                shared = any(page.layer.contains(root, r) for e, r in zip(examples, roots, strict=True) if e != example)
                if shared or (len(examples) == 1 and self._has_more(root, run, choices[0])):
                    choices.append(run)
            records.append(choices[-1])
        return records

    def _has_more(self, root: int, run: LabelledRecord, wrapped: LabelledRecord) -> bool:
        assert run.boundaries
        if len(list(enclose(self._eye, run.boundaries, [root]))) < 2:
            return False
        runs, whole = (sum(m.worth**2 for m in self._matches([record])) for record in (run, wrapped))
        return runs > 1.5 * whole

    def _record(self, example: Labelled, root: int, *, wrapped: bool) -> LabelledRecord:
        eye, layer = self._eye, self._page.layer
        region, boundaries = Region.of(layer, root), None
        if not wrapped:
            first = min(example, key=lambda name: example[name][0].start)
            region, boundaries = mark(eye, root, _pieces(example), repeats=self._is_list(first))
        # Whichever value of a list was labelled, its first is the one that every record has.
        nodes = self._spread(region, {name: pieces[0] for name, pieces in example.items()})
        labels = {name: eye.see(region, own[0], self._cuts[name].attribute).stored() for name, own in nodes.items()}
        tree = tree_of(eye.record_grams(region))
        return LabelledRecord(tag=layer.tags[root], tree=tree, labels=labels, boundaries=boundaries)

    def table(self, examples: Sequence[LabelledRecord], *, single: bool = False) -> Table:
        """Steps 2 to 4."""
        matches = sorted(self._matches(examples)[: 1 if single else None], key=lambda match: match.region.start)
        return Table([self._row(m) for m in matches], [m.region for m in matches], cuts=dict(self._cuts))

    def _matches(self, examples: Sequence[LabelledRecord]) -> list[Match]:
        """Best first. Of candidates that lie in one another, which the paper does not rule on, the best is kept."""
        found = []
        for example in examples:
            labels = {name: Sight.of(node) for name, node in example.labels.items()}
            for region in self._similar(example):
                match = Match(region, propagate(self._eye, region, labels, self._cuts))
                enough = len(match.assigned) >= max(self._options.optionality * len(labels), 1)
                if enough and match.distance <= MEAN_DISTANCE:
                    found.append(match)
        kept = []
        taken: set[int] = set()
        for match in sorted(found, key=lambda match: -match.worth):
            if taken.isdisjoint(tokens := range(match.region.start, match.region.end)):
                kept.append(match)
                taken.update(tokens)
        return kept

    def _similar(self, example: LabelledRecord) -> Iterator[Region]:
        """Step 2: the subtrees within the tolerance factor of the example's. Only roots of its own tag are tried."""
        layer, grams = self._page.layer, grams_of(example.tree)
        roots = [element for element, tag in enumerate(layer.tags) if tag == example.tag]
        if example.boundaries:
            regions = list(enclose(self._eye, example.boundaries, roots))
        else:
            regions = [Region.of(layer, root) for root in roots]
        scored = sorted((pq_distance(grams, self._eye.record_grams(region)), region) for region in regions)
        spent = 0
        for apart, region in scored:
            if apart > self._options.tolerance or spent > BUDGET:
                break
            spent += region.last - region.first
            yield region

    def _is_list(self, name: str) -> bool:
        return self._specs[name].many and not self._cuts[name].split

    def _spread(self, region: Region, assigned: Mapping[str, Piece]) -> Labelled:
        """Step 4, for the fields that the wrapper says are lists."""
        nodes = {name: [piece] for name, piece in assigned.items()}
        for name in filter(self._is_list, assigned):
            nodes[name] = spread(self._page, region, assigned, name, self._cuts[name].attribute, self._options.grouping)
        return nodes

    def _row(self, match: Match) -> Row:
        nodes = self._spread(match.region, {name: piece for name, (piece, _) in match.assigned.items()})
        return {n: [cell for p in own for cell in cells_of(self._page, p, self._cuts[n])] for n, own in nodes.items()}


def _pieces(example: Labelled) -> list[Piece]:
    return [piece for pieces in example.values() for piece in pieces]
