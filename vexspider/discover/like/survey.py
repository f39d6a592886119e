"""All that a page offers to any siblings, worked out once."""

from functools import cache, cached_property

from vexspider.discover.candidates import Candidate
from vexspider.discover.columns import candidates_in
from vexspider.discover.facts import facts_on, lone_odds
from vexspider.discover.names import Names
from vexspider.discover.regions import Records, likely_records
from vexspider.discover.single import lists_on, stated_on, values_on
from vexspider.discover.traits import traits_of
from vexspider.extract.judge.model import Features
from vexspider.page.model import Page
from vexspider.page.terms import Unit

TRIED = 6  # sets of regions


class Survey:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.on_page = cache(self._on_page)
        self.described = cache(self._described)

    @cached_property
    def lists(self) -> list[tuple[Records, list[Candidate]]]:
        return [(records, candidates_in(self.page, records.regions)) for records in self._sets[:TRIED]]

    @cached_property
    def lone_odds(self) -> float:
        return lone_odds(self.page, self._sets, facts_on(self.page))

    @cached_property
    def _sets(self) -> list[Records]:
        return likely_records(self.page)

    def _on_page(self, kind: str, many: bool) -> list[Candidate]:
        unit: Unit = "link" if kind == "link" else "image" if kind == "image" else "element"
        return [*(lists_on if many else values_on)(self.page, unit), *stated_on(self.page, many=many)]

    @staticmethod
    def _described(candidate: Candidate) -> tuple[Names, Features]:
        return Names.of(candidate), traits_of(candidate)
