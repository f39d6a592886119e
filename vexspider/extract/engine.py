"""The default engine: tables are proposed by the stored rules, by structure and by geometry, and the judge picks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from vexspider.extract.align.aligner import Goal
from vexspider.extract.cut.spans import by_hand
from vexspider.extract.exclusions import exclude, exclusions_of
from vexspider.extract.judge.tables import Context, JudgedField, Judgement, judge, judge_table
from vexspider.extract.propose.shared import with_group_headings
from vexspider.extract.propose.spatial import spatial_tables
from vexspider.extract.propose.structure import mined_tables
from vexspider.extract.propose.template import stored_tables
from vexspider.extract.propose.votes import voted_tables, votes_of
from vexspider.extract.table import Table
from vexspider.page.model import Page
from vexspider.wrapper.model import Layout, Wrapper


def goal_of(wrapper: Wrapper, layout: Layout) -> Goal:
    cuts = {name: by_hand(wrapper.fields[name], profile.cut) for name, profile in layout.profiles.items()}
    return Goal(wrapper.fields, wrapper.options, cuts, {name: p.fill for name, p in layout.profiles.items()})


def best_reading(page: Page, wrapper: Wrapper) -> Judgement | None:
    """The likeliest table, trusted or not. The search stops at the first stage that gives a certain one."""
    searches = [LayoutSearch(page, wrapper, number) for number in reversed(range(len(wrapper.layouts)))]
    for stage in zip(*(search.stages() for search in searches), strict=True):
        if certain := [judgement for judgements in stage for judgement in judgements if judgement.certain]:
            surest: Judgement = max(certain, key=lambda judgement: judgement.rank)
            return surest
    judgements = [judgement for search in searches for judgement in search.candidates]
    best = max(judgements, key=lambda judgement: (judgement.trusted, judgement.rank), default=None)
    # Where the stored rules read the same records, the page has not changed, and their doubts are the ones to report.
    stored = (each for each in judgements if each.table.stored and each.trusted)
    return next((each for each in stored if best and each.accepted.rows == best.accepted.rows), best)


class LayoutSearch:
    """The search for one layout's records on one page."""

    def __init__(self, page: Page, wrapper: Wrapper, number: int) -> None:
        self._number = number
        self._goal = goal_of(wrapper, layout := wrapper.layouts[number])
        self._context = Context(page, layout, votes_of(page, layout, wrapper.fields))
        self.judged: list[Judgement] = []
        """Each table that has been proposed so far."""
        self.candidates: list[Judgement] = []
        """Those that may be the reading. For a single-record page, that is the one made of the best columns."""

    def stages(self) -> Iterator[list[Judgement]]:
        """The candidates after each further way to propose tables, the cheapest first."""
        page, layout, goal = self._context.page, self._context.layout, self._goal
        yield self._with(voted_tables(page, layout, self._context.votes))
        for table in stored_tables(page, layout.template, goal):
            if any(judgement.certain for judgement in self._with([table])):
                break
        yield self.candidates
        yield self._with([*mined_tables(page, layout, goal), *spatial_tables(page, layout, goal)])

    def _with(self, tables: Sequence[Table]) -> list[Judgement]:
        page, layout = self._context.page, self._context.layout
        for table in tables:
            exclude(page, table, exclusions_of(layout.template))
            if table.rows:
                table = replace(with_group_headings(page, table, layout), layout=self._number)
                if table.stored and not self.judged:
                    self._context = replace(self._context, stored_fit=table.fit)
                self.judged.append(judge(self._context, table))
        self.candidates = [self._best_columns()] if layout.single and len(self.judged) > 1 else list(self.judged)
        return self.candidates

    def _best_columns(self) -> Judgement:
        """A single record's fields stand each on its own, so each comes from whichever table has it likeliest."""
        layout = self._context.layout
        columns = [(name, judged, each.table) for each in self.judged for name, judged in each.fields.items()]
        fields: dict[str, JudgedField] = {}
        sources: dict[str, Table] = {}
        for name, judged, table in sorted(columns, key=lambda column: -column[1].odds):
            if name not in fields and not _is_taken(layout, name, table, sources):
                fields[name], sources[name] = judged, table
        names = [name for name in layout.profiles if name in fields]
        fit = {name: sources[name].fit.get(name, 0.0) * sources[name].stored for name in names}
        table = Table(
            [{name: sources[name].column(name) for name in names}],
            [self._context.page.whole],
            layout.template,
            fit,
            {name: sources[name].cuts[name] for name in names},
            self._number,
            stored=2 * sum(source.stored for source in sources.values()) > len(sources),
        )
        return judge_table(self._context, table, {name: fields[name] for name in names})


def _is_taken(layout: Layout, name: str, table: Table, sources: Mapping[str, Table]) -> bool:
    """True if another field has this very value, and the two were not taught on one."""
    cell = table.column(name)[0]
    return any(
        cell.value == other.value and cell.piece.overlaps(other.piece)
        for owner, source in sources.items()
        if [t[1] for t in layout.profiles[owner].taught] != [t[1] for t in layout.profiles[name].taught]
        for other in source.column(owner)
    )
