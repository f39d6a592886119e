"""Proposing records from geometry alone, as Vex parses them: for pages whose markup groups nothing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from vexspider.extract.align.cues import look_of
from vexspider.extract.cut.spans import WHOLE, cells_of
from vexspider.extract.goal import Goal
from vexspider.extract.propose.ranking import greedy_plan
from vexspider.extract.table import Cell, Row, Table
from vexspider.layer.geometry import RELATIONS, Boxes
from vexspider.page.model import Page
from vexspider.page.pieces import Region
from vexspider.page.values import kind_of
from vexspider.wrapper.model import Layout
from vexspider.wrapper.profile import Profile

HEAP = 0.5  # the share of a page's lines that must be placed by coordinates, or out of reading order
ANCHOR_GROUPS = 3  # sets of pieces of one look that are tried as the anchor field
NEAR = 12  # candidates of a field that are weighed for each anchor
REACH = 2.5  # how far from its usual place a value may lie, in lines
SURPRISE = 0.05  # the least probability that a relation is given, so that one of them cannot veto a tuple


def spatial_tables(page: Page, layout: Layout, goal: Goal) -> Iterator[Table]:
    """Each value of an anchor field gathers, for each other field, the candidate that best keeps their relations."""
    if layout.single or not _is_heap(page):
        return
    candidates = {name: _candidates(page, goal, name, profile) for name, profile in layout.profiles.items()}
    usable = [name for name, profile in layout.profiles.items() if candidates[name] and not goal.specs[name].many]
    if len(usable) < 2:
        return
    boxes = {
        name: np.array([cell.piece.box(page.layer) for cell in cells]) for name, cells in candidates.items() if cells
    }
    for anchor in sorted(usable, key=lambda name: (-layout.profiles[name].fill, len(candidates[name])))[:2]:
        groups = defaultdict(list)
        for index, cell in enumerate(candidates[anchor]):
            groups[look_of(page, cell.piece)].append(index)
        for group in sorted(groups.values(), key=len, reverse=True)[:ANCHOR_GROUPS]:
            tuples = [_gather(layout, boxes, anchor, index) for index in group]
            yield _table(page, layout, goal, candidates, boxes, tuples)


def _is_heap(page: Page) -> bool:
    """Structure says little where much of the text is positioned, or jumps about the page in document order."""
    layer = page.layer
    if len(page.lines) < 4:
        return False
    tops = layer.token_boxes[[line.start for line in page.lines], 1]
    jumps = int((np.diff(tops) < -40).sum())
    placed = sum(
        any(layer.style(e)["position"] == "absolute" for e in layer.ancestors(line.element)[:2]) for line in page.lines
    )
    return max(2.5 * jumps, placed) >= HEAP * len(page.lines) or placed >= 30


def _candidates(page: Page, goal: Goal, name: str, known: Profile) -> list[Cell]:
    """The pieces whose value, taken alone, is of one of the field's kinds."""
    spec, cut = goal.specs[name], goal.cuts[name]
    if spec.type in ("link", "image"):
        return [cell for piece in page.pieces(page.whole, spec.type) for cell in cells_of(page, piece, WHOLE)]
    pieces = page.pieces(page.whole, "element", cut.attribute) if cut.attribute else page.lines
    cells = [cell for piece in pieces for cell in (cells_of(page, piece, cut) or cells_of(page, piece, WHOLE))[:1]]
    return [cell for cell in cells if kind_of(cell.value) in known.kinds]


def _gather(layout: Layout, boxes: Mapping[str, Boxes], anchor: str, index: int) -> tuple[float, dict[str, list[int]]]:
    """The score of the tuple around one anchor (equation 3.5, less a cost for distance), and its candidates."""
    own = boxes[anchor][index]
    chosen = {anchor: [index]}
    score = 0.0
    line = max(min(int(own[3]), 30), 12)
    for name in boxes.keys() - {anchor}:
        expected = own[:2] + np.subtract(layout.profiles[name].offset, layout.profiles[anchor].offset)
        strays = np.abs(boxes[name][:, :2] - expected) / (4 * line, line)
        near = np.argsort(strays.sum(axis=1))[:NEAR]
        fits = -strays[near].sum(axis=1)
        within = fits > -REACH * 2
        for predicate, holds in RELATIONS.items():
            for first, second, truth in (
                (anchor, name, holds(own, boxes[name][near])),
                (name, anchor, holds(boxes[name][near], own)),
            ):
                probability = min(max(layout.relation(predicate, first, second), SURPRISE), 1 - SURPRISE)
                fits += np.log(np.where(truth, probability, 1 - probability) / max(probability, 1 - probability)) / 4
        if ranked := [int(near[i]) for i in np.argsort(-fits) if within[i] and fits[i] > -REACH]:
            chosen[name] = ranked
            score += REACH + float(fits[within].max())
    return score, chosen


def _table(
    page: Page,
    layout: Layout,
    goal: Goal,
    candidates: Mapping[str, Sequence[Cell]],
    boxes: Mapping[str, Boxes],
    tuples: Sequence[tuple[float, dict[str, list[int]]]],
) -> Table:
    """The greedy plan (section 3.2.3) over the tuples that have enough fields, in reading order."""
    needed = goal.options.optionality * sum(profile.fill for profile in layout.profiles.values())
    rows: list[tuple[float, Row]] = []
    for score, chosen in tuples:
        row = _row(layout, candidates, boxes, chosen)
        if len(row) >= max(needed, 2):
            rows.append((score, row))
    plan = greedy_plan([(score, frozenset(cell for cells in row.values() for cell in cells)) for score, row in rows])
    corners = {
        index: np.min([cells[0].piece.box(page.layer)[:2] for cells in rows[index][1].values()], axis=0)
        for index in plan
    }
    ordered = [rows[index][1] for index in sorted(plan, key=lambda index: (corners[index][1] // 20, corners[index][0]))]
    return Table(ordered, [_region(page, row) for row in ordered], cuts=dict(goal.cuts))


def _row(
    layout: Layout,
    candidates: Mapping[str, Sequence[Cell]],
    boxes: Mapping[str, Boxes],
    chosen: Mapping[str, list[int]],
) -> Row:
    """A value that two fields want goes to the one whose usual place it is nearer to."""
    anchor = next(iter(chosen))
    origin = boxes[anchor][chosen[anchor][0], :2] - layout.profiles[anchor].offset
    claims = [
        (
            rank,
            int(np.abs(boxes[name][index, :2] - origin - layout.profiles[name].offset).sum()),
            name,
            candidates[name][index],
        )
        for name, ranked in chosen.items()
        for rank, index in enumerate(ranked[:2])
    ]
    row: Row = {}
    for _, _, name, cell in sorted(claims, key=lambda claim: claim[:2]):
        if name not in row and [cell] not in row.values():
            row[name] = [cell]
    return {name: row[name] for name in layout.profiles if name in row}


def _region(page: Page, row: Row) -> Region:
    """A scattered record has no extent in the markup, so its first value stands for it."""
    return Region.of(page.layer, next(iter(row.values()))[0].piece.element)
