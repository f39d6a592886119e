"""Assigning columns to fields, jointly. A field may get none."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from vexspider.extract.cut.spans import RANGED
from vexspider.extract.judge.features import FEW, is_furniture, place_features, section_features, value_features
from vexspider.extract.judge.model import Features, chance, field_odds, weight_of
from vexspider.extract.judge.relations import bond_of
from vexspider.extract.propose.mine import Column
from vexspider.extract.propose.options import Cutter, Option, Sample, cut_doubt, is_uncut, profile_of
from vexspider.extract.propose.votes import Vote
from vexspider.extract.table import Cell, Row
from vexspider.page.model import Page
from vexspider.page.pieces import Region
from vexspider.wrapper.model import FieldSpec, Layout

SHORTLIST = 12  # columns for each field whose surroundings are looked at
SINGLE_SHORTLIST = 150  # the same on a single-record page, where one value says little
OPTIONS = 5  # of those, columns that enter the joint search
BEAM = 20
HOPELESS = -8.0  # log-odds from the values alone that no surroundings make up for
LEAST = -1.0  # log-odds below which a column is not worth proposing

Shortlists = Mapping[str, Sequence[tuple[Features, Option]]]
"""For each field, its likeliest options with their features, the best first."""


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
    page: Page,
    regions: Sequence[Region],
    columns: Sequence[Column],
    layout: Layout,
    specs: Mapping[str, FieldSpec],
    votes: Mapping[str, Vote],
    known_samples: dict[tuple[str, Sample], tuple[float, Features]],
) -> Shortlists:
    """`known_samples` is the page's cache."""
    lists: dict[str, list[tuple[float, Features, Option]]] = {name: [] for name in layout.profiles}
    listed = {name: [] if specs[name].is_url else _listed(layout, name) for name in layout.profiles}
    for column in columns:
        cutter = Cutter(page, regions, column)
        unit = next(iter(column.values())).unit
        for name, known in layout.profiles.items():
            spec = specs[name]
            if unit != spec.type if spec.is_url else unit in ("link", "image"):
                continue
            options = list(cutter.options(known, spec))
            for option in options + [
                joined for whole in options if listed[name] for joined in whole.as_list(listed[name])
            ]:
                if (key := (name, option.sample)) not in known_samples:
                    features = value_features(
                        known, profile_of(option.sample), min(layout.records, len(option.values)) >= FEW
                    )
                    features["single"] = layout.single
                    if name in votes and not spec.many:
                        features |= votes[name].witnessed(option.sample.values)
                    known_samples[key] = field_odds(features), features
                odds, features = known_samples[key]
                if odds > HOPELESS and not is_furniture(layout, name, option.sample.values):
                    cut = {
                        "cut": cut_doubt(option.cut, known.cut),
                        "uncut": is_uncut(option, known, bool(listed[name])),
                    }
                    lists[name].append((odds + field_odds(cut), features | cut, option))
    ranked = {}
    for name, entries in lists.items():
        best = sorted(entries, key=lambda entry: -entry[0])[: SHORTLIST if len(regions) > 1 else SINGLE_SHORTLIST]
        known, full = layout.profiles[name], []
        for _, features, option in best:
            section = section_features(page, name, known, next(iter(option.column.values())))
            full.append((features | place_features(name, known, option.profile) | section, option))
        ranked[name] = sorted(full, key=lambda entry: -field_odds(entry[0]))
    return ranked


def _listed(layout: Layout, name: str) -> list[str]:
    return [value for record in layout.known if isinstance(own := record.get(name), list) for value in own]


def assign(ranked: Shortlists, layout: Layout) -> Assignment:
    """The options that do not collide and have the most evidence, their visual relations included."""
    weight = 2 / max(len(ranked) - 1, 1)
    pairs: dict[tuple[str, int, str, int], float | None] = {}

    def together(name: str, option: Option, other_name: str, other: Option) -> float | None:
        key = (name, id(option), other_name, id(other))
        if key not in pairs:
            known, other_known = layout.profiles[name], layout.profiles[other_name]
            twins = bool(known.taught) and known.taught == other_known.taught and known.offset == other_known.offset
            apart = twins or not option.collides(other)
            pairs[key] = (
                weight * field_odds(bond_of(layout, name, other_name, option.placed, other.placed)) if apart else None
            )
        return pairs[key]

    beam = [Assignment(0.0, {})]
    for name in sorted(
        ranked, key=lambda name: -max((field_odds(features) for features, _ in ranked[name][:1]), default=0)
    ):
        grown = list(beam)
        for features, option in ranked[name][:OPTIONS]:
            if (gain := field_odds(features) - LEAST) < -weight_of("relations"):
                break
            for partial in beam:
                bonds = [together(name, option, *other) for other in partial.chosen.items()]
                if None not in bonds:
                    grown.append(
                        Assignment(partial.score + gain + sum(filter(None, bonds)), partial.chosen | {name: option})
                    )
        beam = sorted(grown, key=lambda partial: -partial.score)[:BEAM]
    return beam[0]


def runners_up(ranked: Shortlists, assignment: Assignment) -> dict[str, tuple[float, Option]]:
    """For each field that has one, the next option that has other values and is still free, and how far it trails."""
    found: dict[str, tuple[float, Option]] = {}
    for name, chosen in assignment.chosen.items():
        others = [option for other, option in assignment.chosen.items() if other != name]
        for features, option in ranked[name][:OPTIONS]:
            if name not in found and chosen.differs_from(option) and not any(map(option.collides, others)):
                found[name] = _odds(_features_of(ranked, name, chosen)) - _odds(features), option
    return found


def _odds(features: Features) -> float:
    """Of two dates or prices side by side the first is taken, but that alone leaves the choice in doubt."""
    return field_odds(features | {"second": 0.0})


def doubts_of(ranked: Shortlists, assignment: Assignment) -> dict[str, Features]:
    """For each chosen option: how it was cut, and how close its runner-up came."""
    rivals, doubts = runners_up(ranked, assignment), {}
    for name, chosen in assignment.chosen.items():
        own, (lead, rival) = _features_of(ranked, name, chosen), rivals.get(name, (math.inf, chosen))
        doubts[name] = {"cut": own["cut"], "uncut": own["uncut"], "contested": min(2 * chance(-2 * lead), 1.0)}
        # Words tell two columns of texts apart, and nothing in them two of dates or prices, but for a range's ends.
        is_typed = any(min(o.profile.kinds.get(kind, 0.0) for o in (chosen, rival)) > 0.5 for kind in RANGED)
        is_apart = is_typed and chosen.is_apart_from(rival)
        doubts[name]["rival_column"] = min(2 * chance(-lead), 1.0) * is_apart
    return doubts


def _features_of(ranked: Shortlists, name: str, chosen: Option) -> Features:
    return next(features for features, option in ranked[name] if option is chosen)
