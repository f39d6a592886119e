"""Assigning columns to fields, jointly. A field may get none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from vexspider.extract.judge.features import FEW, Signals, is_furniture, place_signals, value_signals, weigh
from vexspider.extract.judge.relations import agreement
from vexspider.extract.propose.mine import Column
from vexspider.extract.propose.options import Cutter, Option, cut_doubt, is_uncut
from vexspider.extract.table import Cell, Row
from vexspider.extract.weights import EVIDENCE, FIELD_FLOOR
from vexspider.page.model import Page
from vexspider.page.pieces import Region
from vexspider.wrapper.model import FieldSpec, Layout

SHORTLIST = 12  # columns for each field whose surroundings are looked at
OPTIONS = 5  # of those, columns that enter the joint search
BEAM = 20
HOPELESS = -6.0  # evidence from the values alone that no surroundings make up for


@dataclass
class Assignment:
    score: float
    chosen: dict[str, Option]

    def rows(self, count: int) -> list[Row]:
        return [
            {name: [Cell(o.values[n], o.column[n])] for name, o in self.chosen.items() if n in o.values}
            for n in range(count)
        ]


def shortlists(
    page: Page, regions: Sequence[Region], columns: Sequence[Column], layout: Layout, specs: Mapping[str, FieldSpec]
) -> dict[str, list[tuple[Signals, Option]]]:
    """For each field, the likeliest options with the signals for each, best first."""
    lists: dict[str, list[tuple[float, Signals, Option]]] = {name: [] for name in layout.profiles}
    listed = {name: [] if specs[name].is_url else _listed(layout, name) for name in layout.profiles}
    for column in columns:
        cutter = Cutter(page, regions, column)
        unit = next(iter(column.values())).unit
        for name, known in layout.profiles.items():
            spec = specs[name]
            if unit != spec.type if spec.is_url else unit in ("link", "image"):
                continue
            options = list(cutter.options(known, spec))
            for option in options + [joined for whole in options for joined in whole.as_list(listed[name])]:
                signals = value_signals(known, option.by_values, min(layout.records, len(option.values)) >= FEW)
                signals["cut"] = cut_doubt(option.cut, known.cut) + 2 * is_uncut(option, known, bool(listed[name]))
                signals["furniture"] = is_furniture(layout, name, option.values.values())
                if (evidence := weigh(signals)) > HOPELESS:
                    lists[name].append((evidence, signals, option))
    ranked = {}
    for name, entries in lists.items():
        best = sorted(entries, key=lambda entry: -entry[0])[: SHORTLIST if len(regions) > 1 else None]
        full = [(signals | place_signals(name, layout.profiles[name], o.profile), o) for _, signals, o in best]
        ranked[name] = sorted(full, key=lambda entry: -weigh(entry[0]))
    return ranked


def _listed(layout: Layout, name: str) -> list[str]:
    return [value for record in layout.known if isinstance(own := record.get(name), list) for value in own]


def assign(ranked: Mapping[str, Sequence[tuple[Signals, Option]]], layout: Layout) -> Assignment:
    """The options that do not collide and have the most evidence, their visual relations included."""
    weight = 2 * EVIDENCE["relations"] / max(len(ranked) - 1, 1)
    pairs: dict[tuple[str, int, str, int], float | None] = {}

    def together(name: str, option: Option, other_name: str, other: Option) -> float | None:
        key = (name, id(option), other_name, id(other))
        if key not in pairs:
            known, other_known = layout.profiles[name], layout.profiles[other_name]
            twins = bool(known.taught) and known.taught == other_known.taught and known.offset == other_known.offset
            apart = twins or not option.collides(other)
            pairs[key] = weight * agreement(layout, name, other_name, option.placed, other.placed) if apart else None
        return pairs[key]

    beam = [Assignment(0.0, {})]
    for name in sorted(ranked, key=lambda name: -max((weigh(signals) for signals, _ in ranked[name][:1]), default=0)):
        grown = list(beam)
        for signals, option in ranked[name][:OPTIONS]:
            if (gain := weigh(signals) - FIELD_FLOOR) < -EVIDENCE["relations"]:
                break
            for partial in beam:
                bonds = [together(name, option, *other) for other in partial.chosen.items()]
                if None not in bonds:
                    grown.append(
                        Assignment(partial.score + gain + sum(filter(None, bonds)), partial.chosen | {name: option})
                    )
        beam = sorted(grown, key=lambda partial: -partial.score)[:BEAM]
    return beam[0]
