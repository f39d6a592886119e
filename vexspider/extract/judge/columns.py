"""Judging each column of a table against its field."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean, median_high

from vexspider.extract.align.cues import cues_of, look_of
from vexspider.extract.align.programs import NAMING, RecordProgram
from vexspider.extract.cut.spans import kind_of_range
from vexspider.extract.judge.features import FEW, is_furniture, place_features, section_features, value_features
from vexspider.extract.judge.leftovers import items_left
from vexspider.extract.judge.model import (
    KEPT,
    KEPT_STAND_IN,
    Features,
    field_odds,
)
from vexspider.extract.judge.profile import describe, spread
from vexspider.extract.judge.relations import bond_of, neighbours, placed
from vexspider.extract.judge.witness import contradicted
from vexspider.extract.propose.elsewhere import is_past_its_section
from vexspider.extract.propose.votes import Vote
from vexspider.extract.table import Cell, Row, Table
from vexspider.page.labels import label_key
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.page.values import masked
from vexspider.wrapper.model import Layout, Slot
from vexspider.wrapper.profile import Profile

RELATION_SAMPLE, VOTE_SAMPLE = 12, 6  # records
ABSENT = 0.6  # how well the stored rules must fit the other fields for one that they miss to count as absent


@dataclass(frozen=True)
class Context:
    """What is known of a page under one layout before a table is judged."""

    page: Page
    layout: Layout
    votes: Mapping[str, Vote] = field(default_factory=dict)
    stored_fit: Mapping[str, float] = field(default_factory=dict)
    """The `fit` of the first table that the stored rules gave."""
    described: dict[tuple[Cell, ...], Profile] = field(default_factory=dict)
    """A single record's tables have most of their values in common."""

    def describe(self, found: Sequence[tuple[Region, Sequence[Cell]]], records: int) -> Profile:
        if records > 1 or found[0][0] != self.page.whole:
            return describe(self.page, found, records)
        if (cells := tuple(found[0][1])) not in self.described:
            self.described[cells] = describe(self.page, found, records)
        return self.described[cells]


@dataclass(frozen=True)
class JudgedField:
    features: Features
    odds: float
    """The log-odds that the column's values are the field's."""
    seen: Profile
    sample: str

    @property
    def is_stand_in(self) -> bool:
        """True if the stored rules fit the others and find this field absent, or it is a menu's or a button's text."""
        return max(self.features["absent"], self.features.get("one_value", 0.0)) > ABSENT or bool(
            self.features["furniture"]
        )

    @property
    def is_kept(self) -> bool:
        """No data is better than wrong data, and a stand-in makes up a value where the page has none."""
        return self.odds > (KEPT_STAND_IN if self.is_stand_in else KEPT)


def judge_fields(context: Context, table: Table) -> dict[str, JudgedField]:
    layout = context.layout
    columns = {
        name: found
        for name in layout.profiles
        if (
            found := [(region, row[name]) for region, row in zip(table.regions, table.rows, strict=True) if name in row]
        )
    }
    seen = {name: context.describe(found, len(table.rows)) for name, found in columns.items()}
    held = [_held_in(table.rows[index]) for index in spread(table.rows, RELATION_SAMPLE)]
    features = {}
    for name, found in columns.items():
        known = layout.profiles[name]
        own = _rule_features(context, table, name) | table.doubts.get(name, {})
        own["furniture"] = is_furniture(layout, name, (cells[0].value for _, cells in found))
        own["vouched"] *= not own["furniture"]
        own |= value_features(known, seen[name], min(layout.records, len(found)) >= FEW, own["vouched"])
        if own.get("lost_kind") and own["vouched"]:  # in a price's own place, a range is a price; elsewhere, it is two
            own["lost_kind"] *= 1 - own["vouched"] * fmean(bool(kind_of_range(cells[0].value)) for _, cells in found)
        own |= place_features(name, known, seen[name])
        own |= section_features(context.page, name, known, found[0][1][0].piece)
        own["second"] *= layout.single  # a list's two columns stay rivals, which a repair asks about
        # In a redesign a value's margins change with all else. On a page that is as it was, it has been cut wrongly.
        own["odd_cut"] = max(own["odd_margins"], own["edges"] / 2) * own.pop("unchanged")
        own["holds_another"] = fmean(_holds_another(layout, name, inner.get(name, ())) for inner in held)
        features[name] = own
    for together in (_relations(context, table), _swaps(layout, table, seen), _relabellings(layout, seen, features)):
        for name, more in together.items():
            features[name] |= more
    return {
        name: JudgedField(own, field_odds(own), seen[name], columns[name][0][1][0].value)
        for name, own in features.items()
    }


def _rule_features(context: Context, table: Table, name: str) -> Features:
    """What the stored rules say of the column."""
    fit = max(2 * table.fit.get(name, 0.0) - 1, 0.0) * table.stored
    others = _fit_of_others(context, name)
    if name in context.votes:
        cells = table.column(name)
        features = context.votes[name].features(cells)
        features["vouched"] = features["votes"]
        if context.votes[name].many and (left := items_left(context.page, context.layout, table, name)):
            is_past = is_past_its_section(context.page, context.layout, name, cells, left[0])
            features["next_section" if is_past else "unread_items"] = 1.0
        found = min(2 * features["votes"] + features["data_agrees"], 1.0)
    elif context.layout.single:
        features = _slot_as_vote(context, table, name)
        found = min(2 * max(context.stored_fit.get(name, 0.0), features["votes"]), 1.0)
    else:
        taken, named = _by_programs(context, table, name)
        features = {"template": fit**4, "vouched": max(fit**2, named)}
        found = max(context.stored_fit.get(name, 0.0), fit, taken)
        cells = table.column(name)
        if (wrong := contradicted(context.page, context.layout.profiles[name], cells)) is not None:
            features |= {"data_agrees": (1 - wrong / len(cells)) ** 4, "data_differs": min(4 * wrong / len(cells), 1.0)}
    # Where the rules fit the other fields and do not find this one, it is absent, and the column is a stand-in.
    return features | {
        "single": float(context.layout.single),
        "absent": others**2 * (1 - found),
        "unchanged": others**2,
    }


def _fit_of_others(context: Context, name: str) -> float:
    """How well the stored rules fit the other fields. A single record may lack several, so half of them may do."""
    fits = [context.stored_fit.get(other, 0.0) for other in context.layout.profiles if other != name] or [0.0]
    return max(fmean(fits), median_high(fits) if context.layout.single and len(fits) > 2 else 0.0)


def _slot_as_vote(context: Context, table: Table, name: str) -> Features:
    """A field with no programs, as in format 1, has its slot. That stands for one by path, by look and by label."""
    template = context.layout.template
    if not table.stored or not template or name not in table.fit or not (slot := template.slots.get(name)):
        return {"votes": 0.0, "vouched": 0.0}
    cues = cues_of(context.page, context.page.whole, piece := table.column(name)[0].piece)
    agreeing = [cue for cue in ("path", "look", "before") if getattr(cues, cue) in slot.cues.get(cue, ())]
    if "before" not in agreeing and _stands_elsewhere(context.page, slot, piece):
        return {"votes": 0.0, "vouched": 0.0, "other_votes": 1.0, "label_differs": 1.0}
    return {
        "votes": table.fit[name],
        "vouched": table.fit[name],
        "top_vote": 1.0,
        "other_votes": 0.0,
        "anchors": len(agreeing) / 3,
        "label_agrees": "before" in agreeing and cues.before.endswith(":"),
    }


def _stands_elsewhere(page: Page, slot: Slot, taken: Piece) -> bool:
    """True if another line has the field's look, and follows the words that the example followed."""
    keys = filter(None, map(label_key, slot.cues.get("before", ())))
    lines = (page.line_at(label.token) for key in keys for label in page.labels.get(key, ()))
    return any(not line.overlaps(taken) and look_of(page, line) in slot.cues.get("look", ()) for line in lines)


def _by_programs(context: Context, table: Table, name: str) -> tuple[float, float]:
    """The shares of a list's values that some program of the field takes, and that its programs vouch for."""
    page, template = context.page, context.layout.template
    if not table.stored or not template or not (slot := template.slots.get(name)) or not slot.programs:
        return 0.0, 0.0
    pairs = zip(table.regions, table.rows, strict=True)
    found = [(region, row[name][0].piece) for region, row in pairs if name in row]
    programs = [RecordProgram(page, program, context.layout.profiles[name].cut) for program in slot.programs]
    sample = (found[index] for index in spread(found, VOTE_SAMPLE))
    anchors = [[each.anchor for each in programs if each.takes(region, piece)] for region, piece in sample]
    return fmean(map(bool, anchors)), fmean(len(own) > 1 or any(anchor in NAMING for anchor in own) for own in anchors)


def _held_in(row: Row) -> dict[str, list[str]]:
    """For each field of a record, the others whose value is a part of its own."""
    held: dict[str, list[str]] = defaultdict(list)
    reaching: list[tuple[str, Cell]] = []
    for later in sorted(((name, cells[0]) for name, cells in row.items()), key=lambda entry: entry[1].piece.start):
        reaching = [earlier for earlier in reaching if earlier[1].piece.end >= later[1].piece.start]
        for earlier in (earlier for earlier in reaching if earlier[1].piece.overlaps(later[1].piece)):
            for (name, outer), (other, inner) in ((earlier, later), (later, earlier)):
                held[name] += [other] * (inner.value in outer.value)
        reaching.append(later)
    return held


def _holds_another(layout: Layout, name: str, held: Sequence[str]) -> bool:
    """True if its value takes in another field's, which it did not in the records that were learned."""

    def is_new(other: str) -> bool:
        known = [record for record in layout.known if name in record]
        return bool(known) and not any(str(r[other]) in str(r[name]) for r in known if other in r)

    # An address may well spell out a title or a number.
    texts = [other for other in held if other in layout.profiles and layout.profiles[other].kinds]
    return bool(layout.profiles[name].kinds) and any(map(is_new, texts))


def _relations(context: Context, table: Table) -> dict[str, Features]:
    layout = context.layout
    sample = [table.rows[index] for index in spread(table.rows, RELATION_SAMPLE)]
    boxes = {name: placed(context.page.layer, sample, name) for name in layout.profiles}
    bonds: dict[str, list[Features]] = {name: [] for name in layout.profiles}
    for first, second in neighbours(list(layout.profiles)):
        bond = bond_of(layout, first, second, boxes[first], boxes[second])
        bonds[first].append(bond)
        bonds[second].append(bond)
    found = {name: own for name, own in bonds.items() if own and boxes[name]}
    return {name: {key: fmean(bond[key] for bond in own) for key in own[0]} for name, own in found.items()}


def _swaps(layout: Layout, table: Table, seen: Mapping[str, Profile]) -> dict[str, Features]:
    """By how much each of two columns is more like the other's field, by their values. Markup cannot show this."""
    texts = [name for name in seen if layout.profiles[name].kinds] * (min(layout.records, len(table.rows)) >= FEW)

    def fit(name: str, column: str) -> float:
        return field_odds(value_features(layout.profiles[name], seen[column], True))

    own = {name: fit(name, name) for name in texts}
    swaps = dict.fromkeys(texts, 0.0)
    for first, second in neighbours(texts):
        if (gain := fit(first, second) - own[first]) > 0:
            margin = min(gain, fit(second, first) - own[second], 1.0)
            swaps |= {name: max(swaps[name], margin) for name in (first, second)}
    return {name: {"swapped": margin} for name, margin in swaps.items()}


def _relabellings(layout: Layout, seen: Mapping[str, Profile], features: Mapping[str, Features]) -> dict[str, Features]:
    """Where the other fields have kept their labels, a new label is more likely a new field than a new name."""

    def keeps_label(name: str) -> bool:
        before, now = (profile.styles.get("captioned", 0.0) for profile in (layout.profiles[name], seen[name]))
        return features[name]["label"] > 0 and abs(before - now) < 0.5

    labelled = [name for name in seen if _is_labelled(layout, name)]
    if (kept := sum(map(keeps_label, labelled))) < 2:
        return {}
    return {name: {"relabelled": features[name]["other_label"] * kept / (len(labelled) - 1)} for name in labelled}


def _is_labelled(layout: Layout, name: str) -> bool:
    """The word after a few values may be data, such as a title's "[Hardcover]", and no label."""
    known = layout.profiles[name]
    after = "".join(masked(taught[2]) for taught in known.taught) if layout.records < FEW else ""
    return any(label not in after for label in known.labels)
