"""Repair: learning a changed page's layout with no new example, and checking it before anyone relies on it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from vexspider.errors import ExampleError
from vexspider.extract.cut.spans import span_of, text_of
from vexspider.extract.engine import best_reading, goal_of
from vexspider.extract.judge.model import SURE
from vexspider.extract.judge.tables import Context, Judgement, judge
from vexspider.extract.propose.template import redrawn
from vexspider.extract.table import Cell, Row, Table
from vexspider.health.verdict.fields import USUAL, field_reasons
from vexspider.health.verdict.kind import trouble
from vexspider.health.verdict.page import verdict_on
from vexspider.layer import Layer
from vexspider.layer.text import fold
from vexspider.learn.example import Given
from vexspider.learn.grow import lone
from vexspider.learn.induce import with_layouts
from vexspider.learn.layout import layout_of
from vexspider.learn.locate import places_of
from vexspider.learn.places import Place
from vexspider.learn.seeds import likeliest
from vexspider.learn.single.layout import single_layout
from vexspider.page.model import Page
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.model import Layout, Wrapper

Record = Mapping[str, Any]
KNOWN_TRIED = 3  # known records that are learned from, of those that are on the page


@dataclass(frozen=True)
class Repair:
    wrapper: Wrapper | None
    """The old layouts and the new one. None if the repair was refused, or nothing needs one."""
    reasons: tuple[str, ...]


def repair(wrapper: Wrapper, layer: Layer, *, known: Sequence[Record] = ()) -> Repair:
    """`known` are records that the source is known to have had, beside those that the wrapper keeps."""
    if wrapper.engine != "default":
        return Repair(None, (f"only the default engine repairs; this wrapper uses {wrapper.engine}",))
    page = Page(layer)
    found = best_reading(page, wrapper)
    verdict = verdict_on(page, wrapper, found)
    if verdict.status == "empty" or verdict.cause in ("block", "login", "error"):
        return Repair(None, ("the page has no records to learn from", *verdict.reasons))
    if found and found.certain and verdict.status == "ok":
        return Repair(None, ("the wrapper reads this page as it is",))
    if (blocked := trouble(page, wrapper.layouts)) and blocked[0] == "block":
        return Repair(None, (blocked[1],))
    number = found.table.layout if found and found.trusted else len(wrapper.layouts) - 1
    old = wrapper.layouts[number]
    known = [*known, *old.known]
    refusal: tuple[str, ...] = verdict.reasons
    proposals = [(judgement, True) for judgement in _from_known(page, wrapper, number, known)]
    for judgement, anchored in [*proposals, *([(found, False)] if found and found.trusted else [])]:
        table = judgement.table if anchored else judgement.accepted
        agreeing, doubts = _against_known(table, old, known)
        doubts += _doubts(page, wrapper, judgement, table, anchored=anchored and agreeing >= 2)
        if not doubts:
            return _accept(page, wrapper, table, agreeing)
        refusal = tuple(doubts)
    return Repair(None, refusal)


def _from_known(page: Page, wrapper: Wrapper, number: int, known: Sequence[Record]) -> Iterator[Judgement]:
    """Tables grown from known records that are still on the page, as if they were examples."""
    layout = wrapper.layouts[number]
    text = fold(page.layer.text)
    tried = 0
    for record in sorted(known, key=lambda record: -sum(map(bool, record.values()))):
        example = {}
        for name, spec in wrapper.fields.items():
            if name in layout.profiles and (values := _values(record.get(name))):
                example[name] = Given(values, "text" if spec.type == "number" else spec.type, spec.many)
        shown = all(fold(value) in text for given in example.values() if given.kind == "text" for value in given.values)
        if shown and example.keys() == layout.profiles.keys() and tried < KNOWN_TRIED:
            tried += 1
            with suppress(ExampleError):
                table = likeliest(page, places_of(page, example, wrapper.fields), wrapper.fields, wrapper.options).table
                if table.rows and layout.single == (table.regions[0] == page.whole):
                    table.layout = number
                    yield judge(Context(page, layout), table)


def _values(value: object) -> tuple[str, ...]:
    return tuple(each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str) and each)


def _against_known(table: Table, layout: Layout, known: Sequence[Record]) -> tuple[int, list[str]]:
    """How many known records the table gives again, and which fields now hold another field's known value."""

    def key(values: Sequence[str]) -> str:
        return fold("".join(values))

    names = [name for name, profile in layout.profiles.items() if profile.kinds]
    rows: list[dict[str, str]] = [_texts(row, names) for row in table.rows]
    agreeing, moved = set(), set()
    for record in known:
        old = {name: key(values) for name in names if (values := _values(record.get(name)))}
        marks = {value for name, value in old.items() if layout.profiles[name].distinct > 0.5 and len(value) > 8}
        for index, row in enumerate(rows):
            if not marks.isdisjoint(row.values()) and len(set(old.values()) & set(row.values())) >= min(2, len(old)):
                agreeing |= {index} if all(row.get(name) == value for name, value in old.items()) else set()
                moved |= {name for name, value in row.items() if value != old.get(name) and value in old.values()}
    return len(agreeing), [f"{name}: holds what another field held in a known record" for name in sorted(moved)]


def _texts(row: Row, names: Sequence[str]) -> dict[str, str]:
    return {name: fold("".join(cell.value for cell in row[name])) for name in names if name in row}


def _doubts(page: Page, wrapper: Wrapper, judgement: Judgement, table: Table, *, anchored: bool) -> list[str]:
    """Why the table is not sure enough to be stored. Known records that it gives again make up for weak evidence."""
    layout = wrapper.layouts[table.layout]
    if not table.template:
        return ["the records are found by their places alone, so there is no markup to learn"]
    if len(table.rows) < 2 and not layout.single:
        return ["one record is too few to learn a list's layout from"]
    weak = {name for name, judged in judgement.fields.items() if judged.odds < SURE and not anchored}
    # A field that is gone may be gone for good, or merely missed. Only a person can tell, so the alert must stay.
    weak |= {name for name, known in layout.profiles.items() if known.fill >= USUAL and not table.column(name)}
    reasons = field_reasons(page, wrapper, judgement)
    doubts = [reason for reason in reasons if reason.partition(":")[0] in weak or not anchored]
    return doubts or [f"{name}: not found with enough evidence" for name in sorted(weak)]


def _accept(page: Page, wrapper: Wrapper, table: Table, agreeing: int) -> Repair:
    old = wrapper.layouts[table.layout]
    goal = goal_of(wrapper, old).with_cuts(table.cuts)
    table.template = redrawn(page, table, goal)
    taught = {name: profile.taught for name, profile in old.profiles.items() if profile.cut == table.cuts.get(name)}
    if old.single:
        seed = {name: [_place(page, cell, table.cuts[name]) for cell in cells] for name, cells in table.rows[0].items()}
        layout = single_layout(page, [lone(page, seed, wrapper.fields, wrapper.options)], [{}], None, ())
    else:
        layout = layout_of(page, table, wrapper.fields, taught)
    repaired = with_layouts(wrapper, wrapper.fields, [*wrapper.layouts, layout])
    again = best_reading(page, repaired)
    names = list(wrapper.fields)
    if not again or [_texts(row, names) for row in again.accepted.rows] != [_texts(row, names) for row in table.rows]:
        return Repair(None, ("the new layout does not read its own page the same way twice",))
    reasons = [f"found {len(table.rows)} records with {', '.join(name for name in names if table.column(name))}"]
    reasons += [f"{agreeing} known records are read as they were"] * bool(agreeing)
    return Repair(repaired, tuple(reasons))


def _place(page: Page, cell: Cell, cut: Cut) -> Place:
    text = text_of(page, cell.piece, cut.attribute)
    start = text.string.index(cell.value, (span_of(text, cut) or (0, 0))[0])
    return Place(cell.piece, (start, start + len(cell.value)), cut.attribute)
