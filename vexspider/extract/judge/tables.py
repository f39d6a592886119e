"""Judging a whole table against a layout."""

import math
from itertools import combinations

from vexspider.extract.judge.features import FEW, Signals, is_furniture, signals_of, value_signals, weigh
from vexspider.extract.judge.profile import describe, spread
from vexspider.extract.judge.relations import agreement, placed
from vexspider.extract.table import Table
from vexspider.extract.weights import CERTAIN_FIT, FIELD_FLOOR, FIELD_SURE, SWAP_MARGIN, TRUSTED
from vexspider.page.model import Page
from vexspider.page.values import masked
from vexspider.wrapper.model import Layout

RELATION_SAMPLE = 12


def judge(page: Page, table: Table, layout: Layout) -> None:
    """Fill in the table's profiles, signals and score."""
    names = [name for name in layout.profiles if any(name in row for row in table.rows)]
    sample = [table.rows[index] for index in spread(table.rows, RELATION_SAMPLE)]
    boxes = {name: placed(page.layer, sample, name) for name in names}
    bonds = {pair: agreement(layout, *pair, boxes[pair[0]], boxes[pair[1]]) for pair in combinations(names, 2)}
    for name in names:
        found = [(region, row[name]) for region, row in zip(table.regions, table.rows, strict=True) if name in row]
        seen = table.profiles[name] = describe(page, found, len(table.rows))
        signals: Signals = signals_of(name, layout.profiles[name], seen, min(layout.records, len(found)) >= FEW)
        signals["relations"] = sum(bond for pair, bond in bonds.items() if name in pair) / max(
            len(layout.profiles) - 1, 1
        )
        signals["template"] = max(table.fit.get(name, 0.0) - 0.6, 0.0) ** 2 / 0.16 * table.stored
        if signals["template"] < 0.5:
            signals["furniture"] = is_furniture(layout, name, (cells[0].value for _, cells in found))
        if layout.records < FEW and signals["template"] > 0.5:
            # One taught title says little about the next one's length, and the template says much.
            signals |= {soft: signals[soft] / 3 for soft in ("length", "characters") if soft in signals}
        table.signals[name] = signals
        table.samples[name] = found[0][1][0].value
    for pair in combinations(names, 2) if min(layout.records, len(table.rows)) >= FEW else ():
        if _are_swapped(layout, table, *pair):
            for name in pair:
                table.signals[name]["swapped"] = 1.0
    labelled = [name for name in names if _is_labelled(layout, name)]
    kept = sum(table.signals[name]["label"] > 0 and _same_sort(layout, table, name) for name in labelled)
    for name in labelled if kept >= 2 else ():
        # Where the other fields have kept their labels, a new label is more likely a new field than a new name.
        other = table.signals[name]["other_label"]
        table.signals[name]["relabelled"] = (bool(other) if layout.single else other) * kept / max(len(labelled) - 1, 1)
    table.evidence = {name: weigh(signals) for name, signals in table.signals.items()}
    table.score = _score(page, table, layout)
    usual = [name for name, profile in layout.profiles.items() if profile.fill > 0.6 or name in table.evidence]
    table.certain = table.stored and all(
        table.evidence.get(name, 0) > FIELD_SURE and table.fit.get(name, 1) > CERTAIN_FIT for name in usual
    )
    table.trusted = table.certain or (table.score >= TRUSTED and (table.stored or not _is_half_there(table, layout)))


def _is_half_there(table: Table, layout: Layout) -> bool:
    """Any list has a title and a link. To be these records, it needs more than half of their usual texts."""
    usual = [table.evidence.get(name, FIELD_FLOOR) for name, p in layout.profiles.items() if p.fill > 0.6 and p.kinds]
    return len(usual) > 2 and sum((evidence > FIELD_FLOOR) + (evidence >= FIELD_SURE) for evidence in usual) <= len(
        usual
    )


def _same_sort(layout: Layout, table: Table, name: str) -> bool:
    """Its label was a caption and still is, or was a plain word and still is."""
    known, seen = (profiles[name].styles.get("captioned", 0.0) for profiles in (layout.profiles, table.profiles))
    return abs(known - seen) < 0.5


def _is_labelled(layout: Layout, name: str) -> bool:
    """The word after a few values may be data, such as a title's "[Hardcover]", and no label."""
    known = layout.profiles[name]
    after = "".join(masked(taught[2]) for taught in known.taught) if layout.records < FEW else ""
    return any(label not in after for label in known.labels)


def _are_swapped(layout: Layout, table: Table, first: str, second: str) -> bool:
    """By their values, each of two columns is clearly more like the other's field. The markup cannot show this."""

    def fit(field: str, column: str) -> float:
        return weigh(value_signals(layout.profiles[field], table.profiles[column], True))

    if not (layout.profiles[first].kinds and layout.profiles[second].kinds):
        return False
    return min(fit(first, second) - fit(first, first), fit(second, first) - fit(second, second)) > SWAP_MARGIN


def _score(page: Page, table: Table, layout: Layout) -> float:
    """The evidence for its fields, grown a little with its size, so that a main list beats a strip of look-alikes."""
    kept = [name for name, evidence in table.evidence.items() if evidence > FIELD_FLOOR]
    if not kept:
        return 0.0
    total = sum(2 + table.evidence[name] - FIELD_FLOOR for name in kept) / len(layout.profiles)
    return total if layout.single else total * (1 + 0.25 * math.log(len(table.rows)))
