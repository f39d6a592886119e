"""Extracting a sample of records from one example (section 4.1, Algorithm 1).

The thesis takes internal conservation and a constant step for granted. Records of uneven height have neither, so
here conservation ranks candidates instead of excluding them, and Γ-clusters exclude only where the page has them.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from vexspider.baselines.vex.clusters import gamma_clusters, preserved, rows_of
from vexspider.baselines.vex.elements import Candidates, Element, ElementRecord, mismatches, parts_of, type_of
from vexspider.baselines.vex.parsing import drift
from vexspider.extract.propose.ranking import best_plan
from vexspider.layer import Layer
from vexspider.layer.geometry import Boxes, Flags, aligny, distance, left, top, union
from vexspider.page.model import Page
from vexspider.wrapper.baselines import DataType
from vexspider.wrapper.cut import Cut

STARTS = 120  # elements of each attribute, around the example, that a record is expanded from
MOST = 3000  # elements of each attribute, around the example, that are looked at
LEEWAY = 2  # traits in which an element may differ from the example's, if it stands where that one does
IN_PLACE = 3  # the drift up to which it does
CLOSE = 0.7  # the share of the example's attributes, by worth, that a close copy of it has
HALF_WORTH = 60  # the drift at which an attribute counts for half


def visual_invariant(example_a: Boxes, example_b: Boxes, a: Boxes, b: Boxes) -> Flags:
    """Theorem 1: `a` and `b` are one above the other, or side by side on one level, wherever the example's are.

    Where the example's overlap, as a link and its text do, so must they.
    """
    if top(example_a, example_b) or top(example_b, example_a):
        return top(a, b) if top(example_a, example_b) else top(b, a)
    return np.asarray(
        aligny(a, b) & (left(a, b) == left(example_a, example_b)) & (left(b, a) == left(example_b, example_a))
    )


def box_of(layer: Layer, record: ElementRecord) -> Boxes:
    return union(np.array([element.piece.box(layer) for elements in record.values() for element in elements]))


def sample(
    page: Page, examples: Sequence[ElementRecord], cuts: Mapping[str, Cut], lists: set[str]
) -> list[ElementRecord]:
    """The examples and the records like them: the plan with the most attributes (equation 4.1), in reading order."""
    layer = page.layer
    pool = [entry for example in examples for entry in _Expansion(page, example, cuts, lists).pool()]
    centres = layer.token_boxes[:, :2] + layer.token_boxes[:, 2:] // 2

    def covered(record: ElementRecord) -> frozenset[int]:
        """A false inter-record candidate takes up all that lies in its region."""
        box = box_of(layer, record)
        inside = np.flatnonzero(((centres > box[:2]) & (centres < box[:2] + box[2:])).all(axis=1))
        return parts_of(record).union(token for token in inside.tolist() if layer.is_shown_text(token))

    plan = best_plan([(worth, covered(record)) for worth, record in pool])
    return sorted((pool[index][1] for index in plan), key=lambda record: max(parts_of(record)))


def _first_guess(page: Page, values: Sequence[Element], cut: Cut, *, many: bool) -> DataType:
    """The type of an example's values.

    Any value of a list may start a line, and a caption that few other elements have is the record's own.
    """
    kind = _without(type_of(values), "lines") if many else type_of(values)
    common = len(Candidates.recognise(page, kind, cut).elements) > 2 * len(values)
    return kind if common else _without(kind, "caption")


def _without(kind: DataType, trait: str) -> DataType:
    return DataType(unit=kind.unit, traits={name: values for name, values in kind.traits.items() if name != trait})


class _Expansion:
    """The record candidates that one example leads to."""

    def __init__(self, page: Page, example: ElementRecord, cuts: Mapping[str, Cut], lists: set[str]) -> None:
        self._page = page
        self._record = dict(example)
        self._values: dict[str, list[list[Element]]] = {}
        self._boxes: dict[str, Boxes] = {}
        self._unlike: dict[str, NDArray[np.int64]] = {}
        for name, elements in example.items():
            kind = _first_guess(page, elements, cuts[name], many=name in lists)
            found = Candidates.recognise(page, kind, cuts[name], 0 if name in lists else LEEWAY)
            groups = found.lists() if name in lists else [range(i, i + 1) for i in range(len(found.elements))]
            apart = distance(found.boxes[[group[0] for group in groups]], elements[0].piece.box(page.layer))
            groups = [groups[index] for index in np.sort(np.argsort(apart, kind="stable")[:MOST])]
            self._values[name] = [[found.elements[index] for index in group] for group in groups]
            self._boxes[name] = found.boxes[[group[0] for group in groups]]
            self._unlike[name] = np.array([mismatches(values[0], kind) for values in self._values[name]])
            # Labelling some values of a list labels the rest of it.
            whole = (values for values in self._values[name] if all(element in values for element in elements))
            self._record[name] = next(whole, elements)
        self._example = {name: elements[0].piece.box(page.layer) for name, elements in self._record.items()}

    def pool(self) -> list[tuple[float, ElementRecord]]:
        """The example and the candidates, each with its worth: its size squared, so that no record is split in two."""
        found = {}
        for name in self._example:
            for worth, chosen in self._from(name):
                key = frozenset(chosen.items())
                if 2 * len(chosen) > len(self._example) and key not in found:
                    found[key] = (worth**2, {n: self._values[n][chosen[n]] for n in self._example if n in chosen})
        return [((len(self._record) + 1.0) ** 2, self._record), *self._in_data_region(list(found.values()))]

    def _from(self, start: str) -> Iterator[tuple[float, dict[str, int]]]:
        """Lines 8 to 22: from each element of one attribute, add as many other attributes as the invariant allows."""
        typed = np.flatnonzero(self._unlike[start] == 0)
        typed = typed[np.argsort(distance(self._boxes[start][typed], self._example[start]), kind="stable")][
            : 2 * STARTS
        ]
        others = sorted(set(self._example) - {start}, key=lambda name: (np.sum(self._unlike[name] == 0), name))
        offers = {name: self._offers(start, typed, name) for name in others}
        for place, index in enumerate(typed[:STARTS].tolist()):
            chosen, worth = {start: index}, 1.0
            for exact in (True, False):
                for name in others:
                    for other, cost in offers[name][place] if name not in chosen else ():
                        if (not self._unlike[name][other] or not exact) and self._fits(chosen, name, other, exact):
                            chosen[name] = other
                            worth += 1 / (1 + cost / HALF_WORTH) / (1 if exact else 2)
                            break
            yield worth, chosen

    def _offers(self, start: str, starts: NDArray[np.int64], name: str) -> list[list[tuple[int, float]]]:
        """For each start, its few best elements of an attribute. An element goes to the nearest start that it suits."""
        own, boxes, unlike = self._boxes[start][starts, None], self._boxes[name], self._unlike[name]
        suits = visual_invariant(self._example[start], self._example[name], own, boxes)
        gaps = np.where(suits, distance(own, boxes), np.inf)
        drifts = drift(boxes[:, :2] - own[..., :2], self._example[name][:2] - self._example[start][:2])
        nearest = suits & (gaps <= gaps.min(axis=0, initial=np.inf)) & (unlike == 0)
        costs = np.where(nearest | (suits & (drifts <= IN_PLACE)), drifts + unlike, np.inf)
        return [[(int(i), float(row[i])) for i in np.argsort(row)[:4] if row[i] < np.inf] for row in costs]

    def _fits(self, chosen: Mapping[str, int], name: str, index: int, exact: bool) -> bool:
        """The element keeps the invariant with all that are chosen, or with most, and is not one of them by mistake."""
        box, kept = self._boxes[name][index], 0
        for other, number in chosen.items():
            holds = visual_invariant(self._example[other], self._example[name], self._boxes[other][number], box)
            if not holds and (
                exact or self._values[other][number][0].piece.overlaps(self._values[name][index][0].piece)
            ):
                return False
            kept += bool(holds)
        return exact or 3 * kept >= 2 * len(chosen)

    def _in_data_region(self, pool: list[tuple[float, ElementRecord]]) -> list[tuple[float, ElementRecord]]:
        """The candidates under the parent of all close copies of the example; and in clean clusters, if those are."""
        page, layer = self._page, self._page.layer
        close = [record for worth, record in pool if worth >= (CLOSE * len(self._example)) ** 2]
        rows = self._clean_rows()

        def is_clean(record: ElementRecord) -> bool:
            return any(int(values[0].piece.box(layer)[1]) in rows[name] for name, values in record.items())

        if not close:
            return []
        region = reduce(page.common_ancestor, (values[0].piece.element for r in close for values in r.values()))
        regular = all(map(is_clean, close))
        return [
            (worth, record)
            for worth, record in pool
            if all(layer.contains(region, values[0].piece.element) for values in record.values())
            and (not regular or is_clean(record))
        ]

    def _clean_rows(self) -> dict[str, set[int]]:
        """The rows of each attribute's clean clusters: those with the step of the clusters that the example is in."""
        clusters = {n: gamma_clusters(boxes[self._unlike[n] == 0, 1].tolist()) for n, boxes in self._boxes.items()}
        seeded = preserved({n: [c for c in own if self._example[n][1] in c.rows] for n, own in clusters.items()})
        return {n: rows_of(preserved({"own": own, "seeded": seeded[n]})["own"]) for n, own in clusters.items()}
