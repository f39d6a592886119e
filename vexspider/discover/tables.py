"""A page's likely tables, with no wrapper: which columns a person would want of each, and what they are called."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean, median

from vexspider.discover.candidates import Candidate
from vexspider.discover.columns import candidates_in
from vexspider.discover.facts import facts_on, lone_odds
from vexspider.discover.feeds import feed_tables
from vexspider.discover.model import odds
from vexspider.discover.naming import named
from vexspider.discover.regions import Records, likely_records
from vexspider.discover.traits import traits_of
from vexspider.extract.judge.model import Features
from vexspider.learn.example import Example
from vexspider.page.model import Page

CONTROLS = ("a", "button", "label", "select")
MOST_TABLES = 5
MOST_COLUMNS = 20
MOST_RECORDS = 1000  # that are shown of one table
FEW_VALUES = 0.3
SAME_TABLE = 0.5  # the share of its tokens from which a table is part of a likelier one
LIKELY = 6.0  # the odds of a list that few menus reach
UNLIKELY = -6.0  # the odds of a table, against the likeliest, below which it is not shown


@dataclass(frozen=True)
class Suggestion:
    columns: dict[str, Candidate]
    count: int

    @property
    def records(self) -> list[dict[str, str | list[str] | None]]:
        return [{name: _value(column, number) for name, column in self.columns.items()} for number in self.numbers]

    @property
    def numbers(self) -> list[int]:
        """A block with far fewer values than most is a heading or an advertisement."""
        counts = [sum(number in column.values for column in self.columns.values()) for number in range(self.count)]
        return [number for number, count in enumerate(counts) if count > FEW_VALUES * median(counts)]

    @property
    def example(self) -> Example:
        """The first of the records that have the most fields."""
        number = max(self.numbers, key=lambda n: sum(n in column.values for column in self.columns.values()))
        return {name: given for name, column in self.columns.items() if (given := column.given(number))}


def _value(column: Candidate, number: int) -> str | list[str] | None:
    values = column.values.get(number)
    return None if not values else list(values) if column.many else values[0]


def suggest(page: Page) -> list[Suggestion]:
    """The main one first."""
    if page.layer.is_feed:
        tables = feed_tables(page)[:MOST_TABLES]
        return [Suggestion(named(columns), columns[0].records) for columns in tables]
    sets = likely_records(page)
    lists = list(_lists(page, sets))
    if not (facts := facts_on(page)):
        return lists
    lone = Suggestion(facts, 1)
    if not lists or lone_odds(page, sets, facts) > 0:
        return [lone, *lists[: MOST_TABLES - 1]]
    return lists


def is_plain_to_see(page: Page) -> bool:
    """True if it has a list that is likelier its records than a menu, or a subject. If not, scripts may bring them."""
    if not (sets := likely_records(page)):
        return len(facts_on(page)) > 2
    return sets[0].odds >= LIKELY or lone_odds(page, sets, facts_on(page)) > 0


def _lists(page: Page, sets: Sequence[Records]) -> Iterator[Suggestion]:
    taken: list[Records] = []
    for records in sets:
        if len(taken) == MOST_TABLES or records.odds < sets[0].odds + UNLIKELY:
            return
        if all(max(records.overlap(other), other.overlap(records)) < SAME_TABLE for other in taken):
            regions = records.regions[:MOST_RECORDS]
            if columns := _columns(candidates_in(page, regions, len(regions))):
                taken.append(records)
                yield Suggestion(named(columns), len(regions))


def _columns(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Each text of a record is in one column at most. They stand in the page's order."""
    chosen: list[Candidate] = []
    for each in sorted(candidates, key=lambda each: -odds("columns", column_features(each))):
        is_new = not any(each.collides(other) or each.agrees(other) for other in chosen)
        if is_new and len(chosen) < MOST_COLUMNS and _says_something(each):
            chosen.append(each)
    return sorted(chosen, key=_place)


def _says_something(column: Candidate) -> bool:
    """What all records have the same of is a label or a button, unless it is typed, or the page names it as a value."""
    profile = column.profile
    if not any(character.isalnum() for text in column.texts for character in text):
        return False
    if len(set(column.texts)) > 1:
        return True
    layer, piece, styles = column.page.layer, column.first, profile.styles
    if column.kind != "text" or not piece or styles.get("caption") or column.margins[0][1].startswith(":"):
        return False
    if "text" not in profile.kinds:
        return True
    owners = (layer.owners[token] for token in layer.shown_in(piece.start, piece.end))
    is_control = any(layer.tags[element] in CONTROLS for owner in owners for element in layer.ancestors(owner)[:3])
    is_named = styles.get("captioned") or (profile.class_words and styles.get("alone"))
    return bool(is_named) and not is_control and not column.is_shared


def _place(column: Candidate) -> tuple[float, int]:
    offsets = [own[0].piece.start - column.regions[number].start for number, own in column.cells.items()]
    return fmean(offsets) + 0.1 * (column.kind == "link"), len(column.margins[0][0])


def column_features(column: Candidate) -> Features:
    profile = column.profile
    features = traits_of(column) | {"base": 1.0, "distinct": profile.distinct, "constant": not profile.distinct}
    features |= {
        column.kind: 1.0,
        "is_list": column.many,
        "named": bool(profile.class_words),
        "labelled": bool(profile.labels),
    }
    features |= {
        f"is_{style}": profile.styles.get(style, 0.0)
        for style in ("link", "heading", "largest", "alone", "bare", "unseen")
    }
    if column.kind != "text":
        return features
    return features | {
        "typed": 1 - profile.kinds.get("text", 0.0) - profile.kinds.get("number", 0.0),
        "number": profile.kinds.get("number", 0.0),
        "like_shapes": max(profile.shapes.values()),
        "length": math.log(profile.length[0] + 1) / 5,
        "uneven": math.log(profile.length[1]),
        "stock_words": sum(share > 0.9 for share in profile.words.values()) > 0,
        "is_split": bool(column.cut.split),
        "tokens": math.log(fmean(max(own[0].piece.end - own[0].piece.start, 1) for own in column.cells.values())),
    }
