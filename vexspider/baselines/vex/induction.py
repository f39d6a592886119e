"""Estimating the model and the generative threshold from a sample of records (section 4.2)."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, product

import numpy as np

from vexspider.baselines.vex.elements import Candidates, ElementRecord, type_of
from vexspider.baselines.vex.execution import candidates_of, quantifiers_of
from vexspider.baselines.vex.parsing import Parser, clustered
from vexspider.baselines.vex.sample import box_of
from vexspider.baselines.vex.tree import ConfigurationTree, best_order
from vexspider.extract.judge.relations import estimate
from vexspider.layer import Layer
from vexspider.layer.geometry import alignx, aligny
from vexspider.page.model import Page
from vexspider.wrapper.baselines import INSTANCE_BOUND, LARGEST_BOUND, VexModel
from vexspider.wrapper.model import FieldSpec, Layout
from vexspider.wrapper.part import Shares

# The thesis searches in even steps. A product over dozens of relations is tiny, so these steps are in the exponent.
THRESHOLDS = [float(f"1e-{exponent}") for exponent in (0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32)]
MARGIN = 2000  # pixels above and below the sample that the search parses; a long page goes on beyond its sample


def induce(page: Page, records: Sequence[ElementRecord], layout: Layout, specs: Mapping[str, FieldSpec]) -> Layout:
    """The layout of the sample, with Vex's model and threshold."""
    layer = page.layer
    columns = {name: [record[name] for record in records if name in record] for name in layout.profiles}
    types = {name: type_of([element for values in own for element in values]) for name, own in columns.items()}
    cuts = {name: profile.cut for name, profile in layout.profiles.items()}
    boxes = np.array([box_of(layer, record) for record in records])
    rows = range(boxes[:, 1].min() - MARGIN, (boxes[:, 1] + boxes[:, 3]).max() + MARGIN)
    candidates = {name: own.on_rows(rows) for name, own in candidates_of(page, types, cuts).items()}
    quantifiers = quantifiers_of(specs, cuts, {name for name, own in columns.items() if len(own) < len(records)})
    anchor = min(columns, key=lambda name: (-len(columns[name]), specs[name].many, len(candidates[name].elements)))
    anchors = candidates[anchor].boxes
    longest = max(len(values) for own in columns.values() for values in own)
    model = VexModel(
        types=types,
        anchor=anchor,
        alone=bool((alignx(boxes[:, None], anchors) & aligny(boxes[:, None], anchors)).sum(axis=1).max() == 1),
        reach=tuple(boxes[:, 2:].max(axis=0).tolist()),
        fewest=min(map(len, records)),
        regular=_is_regular(records, {n: own for n, own in candidates.items() if quantifiers[n] in "1+"}),
        instance_bound=min(max(INSTANCE_BOUND, longest), LARGEST_BOUND),
    )
    layout = layout.model_copy(update={"relations": _relations(layer, records, columns)})
    parser = Parser(layout, model, quantifiers, candidates)
    threshold = search_threshold(parser, records)
    order = [relation.name for relation in best_order(parser.relations, threshold)]
    return layout.model_copy(update={"threshold": threshold, "vex": model.model_copy(update={"order": order})})


def _relations(layer: Layer, records: Sequence[ElementRecord], names: Iterable[str]) -> Shares:
    """Equation 4.2, over primitive relations: each value of a list counts, since each inherits the result."""
    boxes = [{name: [element.piece.box(layer) for element in own] for name, own in r.items()} for r in records]
    relations: Shares = {}
    for first, second in combinations(names, 2):
        pairs = [pair for record in boxes for pair in product(record.get(first, ()), record.get(second, ()))]
        sides = zip((first, second), zip(*pairs, strict=True), strict=False)
        relations |= estimate({name: dict(enumerate(side)) for name, side in sides}, every_pair=True)
    return relations


def _is_regular(records: Sequence[ElementRecord], required: Mapping[str, Candidates]) -> bool:
    """Claim 2 holds: Γ-clusters leave out some candidates, and none of the sample's."""
    kept = {name: {element.piece for element in own.elements} for name, own in clustered(required).items()}
    fewer = any(len(kept[name]) < len(own.elements) for name, own in required.items())
    return fewer and all(element.piece in kept[name] for record in records for name in kept for element in record[name])


def f1(expected: Sequence[ElementRecord], found: Sequence[ElementRecord]) -> float:
    """Equation 4.3."""
    one, other = (
        {frozenset((name, element.piece) for name in record for element in record[name]) for record in records}
        for records in (expected, found)
    )
    return 2 * len(one & other) / (len(one) + len(other))


def search_threshold(parser: Parser, records: Sequence[ElementRecord]) -> float:
    """The threshold that gives the sample back best; of several, the middle one, which leaves room on both sides."""
    order = best_order(parser.relations, 0.0)
    scores = [f1(records, parser.records(ConfigurationTree(order, threshold))) for threshold in THRESHOLDS]
    best = [threshold for threshold, score in zip(THRESHOLDS, scores, strict=True) if score == max(scores)]
    return best[len(best) // 2]
