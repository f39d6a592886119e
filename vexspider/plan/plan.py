"""A plan: what lets the engine read a source's pages with no browser, as long as they share their stylesheets."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from vexspider.assemble.page import Assembled, assemble
from vexspider.assemble.tree import pieces_of
from vexspider.extract.judge.model import CERTAIN, SURE, chance
from vexspider.extract.propose.programs import run
from vexspider.extract.records import Record, records_of
from vexspider.extract.table import Table
from vexspider.layer import Layer
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.page.terms import JOIN
from vexspider.plan.document import HtmlDocument, count_labels, odd_characters
from vexspider.plan.estimate import GAP, Estimate
from vexspider.plan.observe import observe
from vexspider.plan.pairing import Pairing
from vexspider.plan.places import WEIGHTY, Places, add_places, found_in, is_listing, programs_of, telling_elements
from vexspider.plan.refusal import Refusal
from vexspider.plan.rules import Rules
from vexspider.plan.steps import Steps
from vexspider.plan.styles import Styles
from vexspider.wrapper.model import Wrapper
from vexspider.wrapper.program import Program

MARGIN = 0.3  # log-odds by which an estimate must be surer than a render, since its boxes are not the page's
MOST_SEARCHED = 3000  # elements of a list's page; a search of more takes seconds, and no time limit holds here
MAJORITY = 0.5  # the share of a field's votes from which no answer elsewhere on the page can outvote its value


class Answer(NamedTuple):
    records: list[Record]
    layer: Layer
    table: Table | None
    """None unless the records are its texts, and nothing more."""


@dataclass
class Plan:
    wrapper: Wrapper
    styles: Styles
    places: Places
    strays: dict[str, int]
    """How often a field's label or heading has stood in the rest of a page, and the render took nothing there."""
    odd: set[str]
    """The unusual characters in addresses that Chromium has been seen to treat as the standard does."""
    had: set[str]
    """The fields that some render has had, so that their places are known."""

    @classmethod
    def of(cls, wrapper: Wrapper, stylesheets: Sequence[str]) -> "Plan":
        return cls(wrapper, Styles(Rules.of(stylesheets), Steps.for_styles(stylesheets)), {}, {}, set(), set())

    def read(self, document: HtmlDocument) -> Answer:
        """What a render would give. It raises `Refusal` unless the engine is sure, and so is the plan of its styles."""
        estimate = Estimate(document, self.styles, *self._extent(document))
        stored_only = not is_listing(self.wrapper) or estimate.elements > MOST_SEARCHED
        layer = estimate.layer(with_data=_reads_data(self.wrapper), stored_only=stored_only)
        found = assemble(page := Page(layer), self.wrapper)
        records, doubts = records_of(self.wrapper, found.rows, layer.language)
        if _has_one_within(estimate.doubts, _stretches(page, found)) or _reads_a_gap(page, found):
            raise Refusal("markup")
        if doubts or found.verdict.status != "ok" or not self._is_sure(document, page, found):
            raise Refusal("verdict")
        if not self.odd.issuperset(self._odd_in(estimate, records)):
            raise Refusal("address")
        is_flat = found.is_flat(self.wrapper)
        return Answer(records, layer, found.shown.table if found.shown and is_flat else None)

    def learn(
        self, document: HtmlDocument, layer: Layer, records: list[Record], table: Table | None, nested: Iterable[Piece]
    ) -> None:
        """Take in a page whose verdict was `ok`."""
        page, pairing = Page(layer), Pairing(document, layer)
        add_places(self.places, document, pairing, telling_elements(page, self.wrapper, table, nested))
        estimate = observe(self.styles, document, pairing, *self._extent(document))
        self.odd.update(self._odd_in(estimate, records))
        self.had.update(table.names if table else ())
        if programs := programs_of(self.wrapper):
            page = Page(estimate.layer(with_data=False, stored_only=True))
            for key in _unanswered(page, programs):
                self.strays[key] = max(self.strays.get(key, 0), _left_out(document, page, key))

    def _extent(self, document: HtmlDocument) -> tuple[set[int], set[int]]:
        wanted, whole = found_in(document, self.places)
        return wanted, {document.root.mem_id} if is_listing(self.wrapper) else whole

    def _odd_in(self, estimate: Estimate, records: Sequence[Record]) -> set[str]:
        texts = (text for record in records for value in record.values() for text in _texts_of(value))
        return {odd for text in texts if text in estimate.written for odd in odd_characters(estimate.written[text])}

    def _is_sure(self, document: HtmlDocument, page: Page, found: Assembled) -> bool:
        # Short of certainty, a render goes on to search a list's page, and may find a better table.
        least = CERTAIN if page.layer.stored_only and is_listing(self.wrapper) else SURE + MARGIN
        if min(found.verdict.confidence.values(), default=1.0) < chance(least):
            return False
        if not found.shown or not (table := found.shown.table):
            return not self.wrapper.layouts
        layout = self.wrapper.layouts[table.layout]
        open_fields = [
            name for name in layout.programs if table.fit.get(name, 0.0) * (name in table.rows[0]) < MAJORITY
        ]
        lacking = (name for name in open_fields if name not in table.rows[0])
        if any(self._may_be_left_out(document, page, name, layout.programs[name]) for name in lacking):
            return False
        keys = _unanswered(page, [program for name in open_fields for program in layout.programs[name]])
        return table.stored and all(_left_out(document, page, key) <= self.strays.get(key, 0) for key in keys)

    def _may_be_left_out(self, document: HtmlDocument, page: Page, name: str, programs: Sequence[Program]) -> bool:
        """True if a class that it goes by is on more elements than the estimate has, or if nothing would show it."""
        weighty = [program for program in programs if program.weight >= WEIGHTY]
        classes = set(filter(None, map(_class_of, weighty)))
        is_traceable = classes or name in self.had or any(program.label or program.heading for program in weighty)
        return not is_traceable or any(document.count_named(own) > len(page.matching(f".{own}")) for own in classes)


def _unanswered(page: Page, programs: Iterable[Program]) -> set[str]:
    """The labels and headings that lead to no value. They may do so in a part that is left out."""
    weighty = (each for each in programs if each.weight >= WEIGHTY)
    return {key for each in weighty if (key := each.label or each.heading) and not run(page, each)}


def _class_of(program: Program) -> str | None:
    steps = (program.take, (program.path or "").rpartition(JOIN)[2], program.within or "")
    return next((step.rpartition(".")[2] for step in steps if "." in step), None)


def _left_out(document: HtmlDocument, page: Page, key: str) -> int:
    return document.labels[key] - count_labels(page.layer.texts)[key]


def _reads_data(wrapper: Wrapper) -> bool:
    return bool(wrapper.data) or any(own.data for layout in wrapper.layouts for own in layout.profiles.values())


def _texts_of(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    for member in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _texts_of(member)


def _stretches(page: Page, found: Assembled) -> Iterator[tuple[int, int]]:
    """The tokens that decide what is read: a list from end to end, and each value's lines with the text before them."""
    if found.shown and (table := found.shown.table) and table.regions[0].root:
        yield min(region.start for region in table.regions) - 1, max(region.end for region in table.regions) + 1
    for own in _values_of(found):
        start, end = min(piece.start for piece in own), max(piece.end for piece in own)
        lines = [page.line_at(token) for token in page.layer.shown_in(start, end)[:: max(end - start - 1, 1)]]
        yield min([start, *(line.start for line in lines)]) - 1, max([end, *(line.end for line in lines)]) + 1


def _reads_a_gap(page: Page, found: Assembled) -> bool:
    """True if a value was taken from what stands for a part of the page that is left out."""
    return any(page.layer.texts[piece.start : piece.start + 1] == [GAP] for own in _values_of(found) for piece in own)


def _values_of(found: Assembled) -> list[list[Piece]]:
    """The pieces of each field in each record that has it."""
    return [own for each in pieces_of(found.shown.rows).values() for own in each if own] if found.shown else []


def _has_one_within(tokens: Sequence[int], stretches: Iterable[tuple[int, int]]) -> bool:
    return bool(tokens) and any(bisect_left(tokens, start) < bisect_left(tokens, end) for start, end in stretches)
