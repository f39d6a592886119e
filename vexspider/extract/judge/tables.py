"""Judging a table as a whole, by its columns and by what it leaves over."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from vexspider.extract.judge.columns import Context, JudgedField, judge_fields
from vexspider.extract.judge.leftovers import unread_records
from vexspider.extract.judge.model import (
    CERTAIN,
    Features,
    chance,
    table_odds,
    table_rank,
)
from vexspider.extract.table import Table
from vexspider.wrapper.model import Layout

USUAL = 0.6  # the fill rate from which a field is expected of a table
EXACT = 0.9  # the fit of the stored rules from which a page is as it was
OVERWHELMING = 6.0  # log-odds past which one field says no more about its table


@dataclass(frozen=True)
class Judgement:
    table: Table
    """As proposed, with its doubtful columns."""
    fields: Mapping[str, JudgedField]
    features: Features
    unread: int
    """How many blocks are like the records, and are not among them."""
    as_proposed: bool = False
    """True for a baseline's table, which is emitted whatever the judge thinks of it."""

    @property
    def accepted(self) -> Table:
        """The table less the columns that are too likely to be wrong."""
        return self.table.without([name for name, own in self.fields.items() if not (own.is_kept or self.as_proposed)])

    @property
    def odds(self) -> float:
        return table_odds(self.features)

    @property
    def rank(self) -> float:
        return table_rank(self.features)

    @property
    def trusted(self) -> bool:
        """True if these are the wrapper's records. Any list has a title and a link, so a new one needs most fields."""
        is_known = self.table.stored and not self.table.moved
        has_fields = self.features["lacking"] < (1.0 if is_known else 0.5)
        has_values = any(judged.is_kept for judged in self.fields.values())
        return self.as_proposed or (self.odds > 0 and has_fields and has_values)

    @property
    def certain(self) -> bool:
        """True if the stored rules read every usual field beyond doubt, so that nothing else need be tried."""
        weakest = min(judged.odds for judged in self.fields.values())
        whole = self.table.is_at_home and not self.features["lacking"]
        # A short list that is just as it was taught is meant, however much a longer one resembles it.
        is_as_taught = self.features["stored"] > EXACT and not self.features["unread"] and self.odds > 0
        return whole and weakest > CERTAIN and (is_as_taught or self.odds > CERTAIN)


def judge(context: Context, table: Table) -> Judgement:
    return judge_table(context, table, judge_fields(context, table))


def judge_table(context: Context, table: Table, fields: Mapping[str, JudgedField]) -> Judgement:
    page, layout = context.page, context.layout
    unread, usual_unread = table.unread, layout.unread
    if layout.look_alikes is not None:
        unread, usual_unread = unread_records(page, table), layout.look_alikes
    own_text = sum(len(page.layer.text_of(region.start, region.end)) for region in table.regions)
    features = {
        "base": 1.0,
        "single": float(layout.single),
        "few_records": (not layout.single) / len(table.rows),
        "share_of_page": min(own_text / max(len(page.layer.text), 1), 1.0) ** 0.5 * (not layout.single),
        "unread": max(unread / (unread + len(table.rows)) - usual_unread / (1 + usual_unread), 0.0),
        "stored": table.stored * fmean(table.fit.get(name, 0.0) for name in layout.profiles),
        "in_margin": fmean([judged.features["in_margin"] for judged in fields.values()] or [0.0]),
        "drifted": float(table.moved),
        "as_it_looked": sum(_looks_as_before(judged, len(fields) > 1) for judged in fields.values())
        / len(layout.profiles),
    }
    return Judgement(table, fields, features | column_features(columns_of(layout, fields), len(table.rows)), unread)


def _looks_as_before(judged: JudgedField, has_neighbours: bool) -> float:
    return judged.features["same_look"] * (max(judged.features.get("relations", 1.0), 0.0) if has_neighbours else 1)


class ColumnEvidence(NamedTuple):
    """What a table's judge needs to know of one of the layout's fields."""

    odds: float
    usual_fill: float
    fill: float


def columns_of(layout: Layout, fields: Mapping[str, JudgedField]) -> list[ColumnEvidence]:
    return [
        ColumnEvidence(fields[name].odds, known.fill, fields[name].seen.fill)
        if name in fields
        else ColumnEvidence(-math.inf, known.fill, 0)
        for name, known in layout.profiles.items()
    ]


def column_features(columns: Sequence[ColumnEvidence], rows: int) -> Features:
    """What its columns, taken together, say of a table."""
    usual = [column for column in columns if column.usual_fill > USUAL] or columns
    evidence = sum(min(max(column.odds, 0.0), OVERWHELMING) for column in columns) / OVERWHELMING
    kept = [column for column in columns if column.odds > 0]
    return {
        "found": sum(c.usual_fill * chance(c.odds) for c in columns) / sum(c.usual_fill for c in columns),
        "evidence": evidence / len(columns),
        "total_evidence": math.log1p(evidence),
        "lacking": fmean(column.odds <= 0 for column in usual),
        "incomplete": fmean([max(column.usual_fill - column.fill, 0.0) for column in kept] or [0.0]),
        "values": math.log1p(rows * sum(chance(column.odds) * column.fill for column in columns)) / 5,
    }
