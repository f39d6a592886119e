"""Slots: the cues that a field's pieces share, and what it costs to take another piece for one of them."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise, takewhile

from rapidfuzz.distance import Indel

from vexspider.extract.align.costs import CUES, OTHER_LABEL
from vexspider.extract.align.cues import Cues, column_of, cues_of, look_of
from vexspider.extract.cut.spans import LINE, parted, text_of
from vexspider.extract.table import Cell
from vexspider.page.model import Page
from vexspider.page.paths import path_distance
from vexspider.page.pieces import Piece, Region
from vexspider.page.values import KINDS
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.model import Slot
from vexspider.wrapper.part import Shares

KEPT_VALUES = 6  # of one cue, in a slot
KEPT_INNER = 30
OF_THE_VALUES = ("before", "after", "opens", "unit", "shape")
CHANCES = 2  # records that are taken to differ in those cues, beside the ones that were seen
OTHER_FORM = 0.45  # more than a link or emphasis around the value costs


@lru_cache(maxsize=2**15)
def _look_distance(first: str, second: str) -> float:
    one, other = first.split(), second.split()
    if ("struck" in one) != ("struck" in other):
        return 3.0  # a struck price is the opposite of the price
    if len(one) != len(other):
        return 1.0
    if one[0] == other[0] == "image":
        sides = [(int(a), int(b)) for a, b in zip(one[1:], other[1:], strict=True)]
        return sum(abs(a - b) for a, b in sides if a and b) ** 2 / 8  # a picture that has not loaded may have no size
    return sum(a != b for a, b in zip(one, other, strict=True)) / 3


@lru_cache(maxsize=2**15)
def _label_distance(first: str, second: str) -> float:
    """`author:` is close to `authors:`, and half the letters in common mean nothing."""
    within = first.endswith(f" {second}") or second.endswith(f" {first}")
    return min(0.6 if within else 1.0, 2.5 * Indel.normalized_distance(first, second))


@lru_cache(maxsize=2**15)
def _place_distance(first: str, second: str) -> float:
    """Mostly a miss, yet a place that differs in one step is nearer than one that differs in all."""
    return 0.6 + 0.4 * Indel.normalized_distance(first.split("."), second.split("."))


def _shape_distance(first: str, second: str) -> float:
    """Plain texts vary in shape by nature; a price in place of a date or a text does not."""
    return 1.0 if first in KINDS or second in KINDS or "/" in (first[:1], second[:1]) else 0.4


_DISTANCES: dict[str, Callable[[str, str], float]] = {
    "shape": _shape_distance,
    "path": path_distance,
    "place": _place_distance,
    "look": _look_distance,
    "before": _label_distance,
    "opens": _label_distance,
    "unit": _label_distance,
    "header": _label_distance,
}


def cue_distance(cue: str, first: str, second: str) -> float:
    if first == second:
        return 0.0
    return _DISTANCES[cue](first, second) if cue in _DISTANCES else 1.0


def distance(first: Cues, second: Cues) -> float:
    """How unlike two pieces are: DeepDesign's `dist` (section 4) of structure, style, text and path, by cue."""
    return sum(CUES[cue] * cue_distance(cue, a, b) for cue, a, b in zip(Cues._fields, first, second, strict=True))


class Costs:
    """What it costs to take a piece for a slot's field. A cue costs more to miss the steadier it was."""

    def __init__(self, slot: Slot) -> None:
        self._slot = slot
        shapes = slot.cues.get("shape", {})
        self._numeric = (
            sum(share for shape, share in shapes.items() if shape in ("price", "number", "date", "percent")) > 0.9
        )
        self._label = next((label for label, share in slot.cues.get("before", {}).items() if share > 0.9), "")
        self._known: dict[tuple[str, str], float] = {}
        self._totals: dict[Cues, float] = {}

    def of(self, cues: Cues) -> float:
        if (total := self._totals.get(cues)) is None:
            total = self._totals[cues] = self._total(cues)
        return total

    def _total(self, cues: Cues) -> float:
        cost = sum(map(self.of_cue, Cues._fields, cues))
        # "Free" may stand for a price in the price's own element, but words in another element are something else.
        is_words = self._numeric and "9" not in cues.shape and cues.shape not in KINDS
        if is_words and self.of_form(cues.path, cues.look) > OTHER_FORM:
            cost += OTHER_LABEL
        if "struck" in cues.look and not any("struck" in look for look in self._slot.cues.get("look", ["struck"])):
            cost += OTHER_LABEL
        # So is another element that has lost the field's label, or has swallowed it.
        if self._label and self.of_cue("path", cues.path) and cue_distance("before", cues.before, self._label) > 0.7:
            cost += OTHER_LABEL * (self._label.endswith(":") or cues.opens == self._label)
        return cost

    def of_form(self, path: str, look: str) -> float:
        """The part of the cost that is about how the piece is built and set."""
        return self.of_cue("path", path) + self.of_cue("look", look)

    def of_cue(self, cue: str, value: str) -> float:
        if (cue, value) not in self._known:
            self._known[cue, value] = self._cost(cue, value, self._slot.cues.get(cue, {}))
        return self._known[cue, value]

    @staticmethod
    def _cost(cue: str, value: str, shares: Shares) -> float:
        if not (top := max(shares.values(), default=0)):
            return 0.0
        steadiness = min(sum(shares.values()), 1.0)
        nearest = min(
            cue_distance(cue, value, known) + 0.15 * (1 - (share / top) ** 0.5) for known, share in shares.items()
        )
        cost = CUES[cue] * steadiness * min(nearest, 3.0)
        # What starts with a number, as "2020-CA-17:" does, is a record's own and no label.
        labelled = sum(share for known, share in shares.items() if known.endswith(":") and known[0] != "9") > 0.9
        renamed = cue == "header" and value and top > 0.9 and "" not in shares
        if nearest > 0.7 and (renamed or (cue in ("before", "opens") and labelled and value.endswith(":"))):
            cost += OTHER_LABEL
        return cost


def holds_dates(slot: Slot) -> bool:
    shapes = slot.cues.get("shape", {})
    return max(shapes, key=shapes.__getitem__, default="") == "date"


def slot_of(page: Page, found: Sequence[tuple[Region, Sequence[Cell]]], cut: Cut, *, shared: bool = False) -> Slot:
    """The slot that pieces of one field share. From very few, a cue is trusted as far as its kind usually holds."""
    pieces = [cells[0].piece for _, cells in found]
    seen = [cues_of(page, region, cells[0].piece) for region, cells in found]
    alone = found[0][0] == page.whole
    cues: dict[str, Shares] = {}
    for index, cue in enumerate(Cues._fields):
        values = [each[index] for each in seen]
        shares = {}
        for value, count in Counter(values).most_common(KEPT_VALUES):
            if count > 1 or cue in ("path", "look"):
                part_of_value = cue == "opens" and not cut.after and not value.endswith(":")
                # A few values may agree by chance. A path, a look, a label or a kind comes from the template.
                is_of_the_template = value.endswith(":") or (cue == "shape" and value in KINDS)
                chances = CHANCES * (cue in OF_THE_VALUES and not is_of_the_template)
                shares[value] = count / (len(seen) + chances) * (0.3 if part_of_value else 1.0)
            elif len(seen) < 4:
                # In a list, what looks like a label may be another value of the record.
                shares[value] = min(_trust(cue, value, cut), 1.0 if alone or cue != "before" else 0.85) / len(seen)
        if kept := {value: round(share, 2) for value, share in shares.items() if share >= 0.005}:
            cues[cue] = kept
    cues = {cue: shares for cue, shares in cues.items() if cue not in ("header", "unit", "icon") or any(shares)}
    counts = Counter(step for piece in pieces for step in {step for step, _, _ in text_of(page, piece).elements})
    inner = [step for step, count in counts.items() if step not in (LINE, *cut.drop) and 2 * count >= len(pieces)]
    pairs = [(a.piece, b.piece) for _, cells in found for a, b in pairwise(cells[:10]) if a.piece != b.piece]
    in_one_text = any(len(parted(cells[0].value, cut)) > 1 or len(cells) > 1 for _, cells in found)
    return Slot(
        unit=pieces[0].unit,
        shared=shared,
        columns=sorted({column_of(page, piece) for piece in pieces}) if shared else [],
        cues=cues,
        inner=sorted(inner)[:KEPT_INNER],
        span=max((list_span(page, *pair) for pair in pairs), default=0 if in_one_text else None),
        variety=round(max((list_unlikeness(page, *pair) for pair in pairs), default=0.0), 2),
    )


def without_labels(slot: Slot) -> Slot:
    labelled = [cue for cue in ("before", "opens") if any(text.endswith(":") for text in slot.cues.get(cue, ()))]
    return slot.model_copy(update={"cues": {cue: own for cue, own in slot.cues.items() if cue not in labelled}})


def list_unlikeness(page: Page, first: Piece, second: Piece) -> float:
    """How differently two pieces are built and set."""
    root = page.common_ancestor(first.element, second.element)
    apart = path_distance(page.path(root, first.element), page.path(root, second.element))
    return 2.5 * apart + cue_distance("look", look_of(page, first), look_of(page, second))


def list_span(page: Page, first: Piece, second: Piece) -> int:
    """How many blocks a list's first value lies in that its second does not."""
    layer = page.layer
    own = takewhile(lambda element: not layer.contains(element, second.element), layer.ancestors(first.element))
    return sum(not page.is_inline(element) for element in own)


def _trust(cue: str, value: str, cut: Cut) -> float:
    if cue == "before":
        return 1.0 if value.endswith(":") else 0.5
    if cue == "opens":
        return 0.0 if not cut.after else 1.0 if value.endswith(":") else 0.5
    if cue == "shape":
        return 1.0 if value in KINDS else 0.7
    return {"header": 1.0, "unit": 0.4}.get(cue, 0.7)
