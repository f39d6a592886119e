"""The default engine: tables are proposed by the stored rules, by structure and by geometry, and the judge picks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from vexspider.extract.combine import best_record, is_settled_by_vote, with_best_columns
from vexspider.extract.cut.spans import by_hand
from vexspider.extract.exclusions import exclude, exclusions_of
from vexspider.extract.goal import Goal
from vexspider.extract.judge.columns import Context
from vexspider.extract.judge.model import SURE
from vexspider.extract.judge.tables import EXACT, Judgement, judge
from vexspider.extract.propose.lists import with_other_lists
from vexspider.extract.propose.sections import without_barred
from vexspider.extract.propose.shared import with_group_headings
from vexspider.extract.propose.spatial import spatial_tables
from vexspider.extract.propose.structure import mined_tables
from vexspider.extract.propose.template import stored_tables
from vexspider.extract.propose.votes import Vote, voted_tables, votes_of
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
    return next((each for each in stored if best and _reads_the_same(each, best)), best)


def _reads_the_same(stored: Judgement, other: Judgement) -> bool:
    """True too if the other only cuts the same pieces shorter or passes some over, and so looks more usual."""
    own, theirs = stored.accepted, other.accepted
    is_as_taught = all(field.odds > SURE and field.features["vouched"] > EXACT for field in stored.fields.values())
    if not is_as_taught or len(own.rows) != len(theirs.rows):
        return own.values == theirs.values
    columns = (
        (row.get(name, []), cells)
        for row, rival in zip(own.rows, theirs.rows, strict=True)
        for name, cells in rival.items()
    )
    return all(len(mine) >= len(cells) and mine[0].piece.overlaps(cells[0].piece) for mine, cells in columns)


class LayoutSearch:
    """The search for one layout's records on one page."""

    def __init__(self, page: Page, wrapper: Wrapper, number: int) -> None:
        self._number = number
        self._goal = goal_of(wrapper, layout := wrapper.layouts[number])
        self._context = Context(page, layout, votes_of(page, layout, wrapper.fields))
        self._rivals: dict[tuple[str, int, str], float] = {}
        self.judged: list[Judgement] = []
        """Each table that has been proposed so far."""
        self.candidates: list[Judgement] = []
        """Those that may be the reading. For a single-record page, that is the one made of the best columns."""

    def stages(self, *, rivals: bool = False) -> Iterator[list[Judgement]]:
        """The candidates after each further way to propose tables, the cheapest first."""
        page, layout, goal = self._context.page, self._context.layout, self._goal
        voted = voted_tables(page, layout, self._context.votes)
        self.add(voted[:1])
        # No runner-up takes the place of a value that is settled.
        is_settled = self.judged and all(map(is_settled_by_vote, self.judged[0].fields.values()))
        yield self.candidates if is_settled and not rivals else self.add(voted[1:])
        for table in stored_tables(page, layout.template, goal):
            if any(judgement.certain for judgement in self.add([table])):
                break
        yield self.candidates
        if page.layer.stored_only:
            return
        mined = mined_tables(page, layout, goal, self._context.votes, rivals=rivals)
        self.add([*mined, *spatial_tables(page, layout, goal)])
        if layout.single and self.candidates:
            self.add(list(with_other_lists(page, layout, goal, self.candidates[0].table, self._open_lists())))
        yield self._combined()

    def _open_lists(self) -> dict[str, Vote]:
        """The votes on a single record's lists of texts that have settled nothing."""
        fields, layout = self.candidates[0].fields, self._context.layout
        lists = {name: vote for name, vote in self._context.votes.items() if vote.many and layout.profiles[name].kinds}
        return {name: vote for name, vote in lists.items() if not (name in fields and is_settled_by_vote(fields[name]))}

    def add(self, tables: Sequence[Table]) -> list[Judgement]:
        """Judge more tables, and give the candidates."""
        page, layout = self._context.page, self._context.layout
        for table in tables:
            exclude(page, table, exclusions_of(layout.template))
            if (table := without_barred(page, layout, table)).rows:
                table = replace(with_group_headings(page, table, layout), layout=self._number)
                if table.stored and not self.judged:
                    self._context = replace(self._context, stored_fit=table.fit)
                self.judged.append(judge(self._context, self._with_known_rivals(table)))
        is_one = layout.single and len(self.judged) > 1
        self.candidates = [best_record(self._context, self.judged)] if is_one else list(self.judged)
        return self.candidates

    def _with_known_rivals(self, table: Table) -> Table:
        """A column that had a close rival has it still when it is proposed in another way."""
        doubts = dict(table.doubts)
        for name in table.names if not table.stored else ():
            first = table.column(name)[0]
            key = name, first.piece.end, first.value
            if "rival_column" in (own := doubts.get(name, {})):
                self._rivals.setdefault(key, own["rival_column"])
            elif key in self._rivals:
                doubts[name] = {**own, "rival_column": self._rivals[key]}
        return replace(table, doubts=doubts)

    def _combined(self) -> list[Judgement]:
        """The candidates, of which a list's best has taken the others' better columns."""
        if len(self.candidates) > 1:
            best, *others = sorted(self.candidates, key=lambda each: (each.trusted, each.rank), reverse=True)
            if (combined := with_best_columns(self._context, best, others)) is not best:
                self.judged.append(combined)
                # The readings that it was made from are no rivals to it.
                self.candidates = [combined, *(each for each in others if each.rank < combined.rank)]
        return self.candidates
