"""Valid record generation (section 3.2.3): partial tuples go down the configuration tree, a whole level at a time.

The four relations know nothing of distance, and hold as well between one record's title and the next one's price.
So each tuple starts from an element of the model's anchor, and takes the others from within a record's reach of it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vexspider.baselines.vex.clusters import gamma_clusters, preserved, rows_of
from vexspider.baselines.vex.elements import Candidates, ElementRecord, parts_of
from vexspider.baselines.vex.model import Attribute, Relation, reduce_model, relations_of
from vexspider.baselines.vex.tree import ConfigurationTree
from vexspider.extract.propose.ranking import best_plan
from vexspider.layer.geometry import Boxes, Flags, alignx, aligny
from vexspider.wrapper.baselines import VexModel
from vexspider.wrapper.model import Layout

Indices = NDArray[np.int64]
Reals = NDArray[np.float64]

NULL = -1
NEAR = 8  # candidates of an attribute that are tried with one anchor
BEAM = 24  # partial tuples of one anchor that are extended
KEPT = 6  # valid tuples of one anchor that are ranked
BLOCK = 100  # anchors that are parsed together
SLACK = 1.5  # how much larger than the largest known record another may be
SIDEWAYS = 0.1  # what a pixel across counts against a pixel down, since lengths of values move things across


def drift(offsets: NDArray[np.integer], usual: NDArray[np.integer]) -> Reals:
    """How far offsets between two attributes are from internal conservation (Claim 1), in pixels."""
    return np.asarray(np.abs(offsets - usual) @ np.array([SIDEWAYS, 1.0]))


def _windows(anchors: Boxes, boxes: Boxes, reach: float) -> list[Indices]:
    """For each anchor, the boxes that start no farther than `reach` above or below it."""
    order = np.argsort(boxes[:, 1], kind="stable")
    starts = np.searchsorted(boxes[order, 1], anchors[:, 1] - reach)
    ends = np.searchsorted(boxes[order, 1], anchors[:, 1] + reach, side="right")
    return [order[start:end] for start, end in zip(starts, ends, strict=True)]


def _between(anchors: Boxes, own: Boxes, others: Boxes) -> Flags:
    """Whether one of `anchors` stands above or below `own`, in the space that it spans with each of `others`."""
    corner = np.minimum(own[:2], others[:, :2])
    span = np.hstack([corner, np.maximum(own[:2] + own[2:], others[:, :2] + others[:, 2:]) - corner])[:, None]
    rivals = anchors[~aligny(anchors, own)]
    return np.asarray((alignx(span, rivals) & aligny(span, rivals)).any(axis=1))


class Valid(NamedTuple):
    record: ElementRecord
    probability: float
    drift: float

    @property
    def score(self) -> float:
        """Its probability, within the rank that its number of values gives it: a value comes before a null.

        Internal conservation settles ties.
        """
        values = len(self.record) + sum(map(len, self.record.values())) / 1000
        return values**2 + (self.probability + 1e-3 / (1 + self.drift)) / 1000


@dataclass
class _Options:
    """The ways to fill one field, as rows of indices of candidates padded with `NULL`. The last row is all null."""

    candidates: Candidates
    rows: Indices

    @classmethod
    def of(cls, candidates: Candidates, width: int) -> "_Options":
        if width == 1:
            chosen = [range(index, index + 1) for index in range(len(candidates.elements))]
        else:
            chosen = [run[:size] for run in candidates.lists() for size in range(min(len(run), width), 0, -1)]
        return cls(candidates, np.array([[*run, *[NULL] * (width - len(run))] for run in [*chosen, range(0)]]))

    def __post_init__(self) -> None:
        self.boxes: Boxes = np.vstack([self.candidates.boxes, np.zeros((1, 4), np.int32)])[self.rows]
        self.null: Flags = self.rows == NULL


@dataclass
class _Tuples:
    """The partial tuples on one level of the valid record tree: the option that each has for each covered field."""

    chosen: dict[str, Indices]
    probability: Reals
    drift: Reals

    def __getitem__(self, kept: Indices | Flags) -> "_Tuples":
        return _Tuples({n: own[kept] for n, own in self.chosen.items()}, self.probability[kept], self.drift[kept])


class Parser:
    """Model execution on one page, for any threshold."""

    def __init__(
        self, layout: Layout, model: VexModel, quantifiers: Mapping[str, str], candidates: Mapping[str, Candidates]
    ) -> None:
        self._layout, self._model = layout, model
        attributes = reduce_model(quantifiers, model.instance_bound)
        self._required = {attribute.field for attribute in attributes if not attribute.nullable} | {model.anchor}
        if model.regular:
            candidates = {**candidates, **clustered({name: candidates[name] for name in self._required})}
        widths = {attribute.field: attribute.places.stop for attribute in attributes}
        self._options = {name: _Options.of(candidates[name], width) for name, width in widths.items()}
        self._near = {name: self._nearest(name) for name in widths if name != model.anchor}
        self.relations = self._by_scarcity(relations_of(attributes, layout.relations))

    def _by_scarcity(self, relations: list[Relation]) -> list[Relation]:
        """Fields that branch least come first, and each is checked against all before it ere the next is added."""
        names = sorted(self._near, key=lambda name: (name not in self._required, len(self._options[name].rows), name))
        rank = {name: place for place, name in enumerate([self._model.anchor, *names])}
        return sorted(relations, key=lambda r: sorted([rank[r.first.field], rank[r.second.field]], reverse=True))

    def _nearest(self, name: str) -> tuple[Indices, Reals]:
        """For each option of the anchor, some options of a field, and their drifts: infinite where there is none."""
        model, profiles = self._model, self._layout.profiles
        anchors, boxes = self._options[model.anchor].boxes[:-1, 0], self._options[name].boxes[:-1, 0]
        usual = np.subtract(profiles[name].offset, profiles[model.anchor].offset)
        most = NEAR + self._options[name].rows.shape[1] - 1
        options, drifts = np.full((len(anchors), most + 1), NULL), np.full((len(anchors), most + 1), np.inf)
        drifts[:, -1] = np.inf if name in self._required else 0
        across, down = SLACK * np.array(model.reach)
        windows = zip(anchors, _windows(anchors, boxes, down), _windows(anchors, anchors, down), strict=True)
        for row, (anchor, window, rivals) in enumerate(windows):
            near = window[np.abs(boxes[window, 0] - anchor[0]) <= across]
            near = near[np.argsort(drift(boxes[near, :2] - anchor[:2], usual), kind="stable")[:most]]
            if model.alone and len(near):
                near = near[~_between(anchors[rivals], anchor, boxes[near])]
            options[row, : len(near)], drifts[row, : len(near)] = near, drift(boxes[near, :2] - anchor[:2], usual)
        return options, drifts

    def records(self, tree: ConfigurationTree) -> list[ElementRecord]:
        """The best plan (equation 3.1), from the top of the page down."""
        anchors = np.arange(len(self._options[self._model.anchor].rows) - 1)
        valid = [v for start in range(0, len(anchors), BLOCK) for v in self._valid(tree, anchors[start:][:BLOCK])]
        plan = best_plan([(v.score, parts_of(v.record)) for v in valid])
        if self._layout.single:
            plan = sorted(plan, key=lambda index: -valid[index].score)[:1]
        return [valid[index].record for index in sorted(plan)]

    def _valid(self, tree: ConfigurationTree, anchors: Indices) -> list[Valid]:
        tuples = _Tuples({self._model.anchor: anchors}, np.ones(len(anchors)), np.zeros(len(anchors)))
        for level, relation in enumerate(tree.order, 1):
            tuples = self._cover(self._cover(tuples, relation.first.field), relation.second.field)
            held = relation.instantiation(*self._seen(tuples, relation.first), *self._seen(tuples, relation.second))
            tuples.probability = tuples.probability * relation.distribution[held]
            tuples = tuples[tree.keeps(level, tuples.probability)]
        for name in self._options:  # a field that never met another has no relation
            tuples = self._cover(tuples, name)
        tuples = self._best(tuples, KEPT)
        found = (
            Valid(self._record(tuples, index), float(tuples.probability[index]), float(tuples.drift[index]))
            for index in range(len(tuples.drift))
        )
        return [valid for valid in found if len(valid.record) >= self._model.fewest]

    def _seen(self, tuples: _Tuples, attribute: Attribute) -> tuple[Boxes, Flags]:
        options, chosen = self._options[attribute.field], tuples.chosen[attribute.field]
        return options.boxes[chosen, attribute.places], options.null[chosen, attribute.places]

    def _cover(self, tuples: _Tuples, name: str) -> _Tuples:
        """Each tuple once for each way to add the field, unless it is covered."""
        if name in tuples.chosen:
            return tuples
        tuples = self._best(tuples, BEAM)
        options, drifts = (table[tuples.chosen[self._model.anchor]] for table in self._near[name])
        rows, columns = np.nonzero(np.isfinite(drifts))
        grown = tuples[rows]
        grown.chosen[name] = options[rows, columns].astype(np.int64)
        grown.drift = grown.drift + drifts[rows, columns]
        return grown

    def _best(self, tuples: _Tuples, most: int) -> _Tuples:
        """The best few of each anchor, in the order of `Valid.score`."""
        nulls = [self._options[name].null[chosen] for name, chosen in tuples.chosen.items()]
        absent, short = np.sum([null[:, 0] for null in nulls], axis=0), np.hstack(nulls).sum(axis=1)
        anchors = tuples.chosen[self._model.anchor]
        order = np.lexsort((tuples.drift, -tuples.probability, short, absent, anchors))
        places = np.arange(len(order)) - np.searchsorted(anchors[order], anchors[order])
        return tuples[order[places < most]]

    def _record(self, tuples: _Tuples, index: int) -> ElementRecord:
        record = {}
        for name, options in self._options.items():
            if row := [number for number in options.rows[tuples.chosen[name][index]].tolist() if number != NULL]:
                record[name] = [options.candidates.elements[number] for number in row]
        return record


def clustered(candidates: Mapping[str, Candidates]) -> dict[str, Candidates]:
    """The candidates in Γ-clusters of a step that all these attributes have; all of them if there is no such step."""
    kept = preserved({name: gamma_clusters(own.tops) for name, own in candidates.items()})
    if not all(kept.values()):
        return dict(candidates)
    return {name: own.on_rows(rows_of(kept[name])) for name, own in candidates.items()}
