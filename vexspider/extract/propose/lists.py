"""Proposing a single record's lists with no stored rule: each run of like items, across its sub-headings."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from heapq import nlargest
from itertools import pairwise

from vexspider.extract.align.lists import are_adjacent, is_next_group
from vexspider.extract.goal import Goal
from vexspider.extract.judge.features import value_features
from vexspider.extract.judge.model import field_odds
from vexspider.extract.judge.profile import describe_values, spread
from vexspider.extract.propose.programs import Answer, gathered, is_wanted
from vexspider.extract.propose.votes import Vote
from vexspider.extract.table import Table
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.model import Layout
from vexspider.wrapper.profile import Profile
from vexspider.wrapper.program import Program

LISTS = 3  # of one field that are judged
SAMPLE = 20  # items by which they are chosen


def with_other_lists(
    page: Page, layout: Layout, goal: Goal, record: Table, votes: Mapping[str, Vote]
) -> Iterator[Table]:
    """The record, with the page's likeliest lists in place of the fields that these votes have left open."""
    ranked = {name: _likeliest(page, layout.profiles[name], goal.cuts[name], vote) for name, vote in votes.items()}
    for rank in range(max(map(len, ranked.values()), default=0)):
        answers = {name: own[rank] for name, own in ranked.items() if rank < len(own)}
        row = record.rows[0] | {name: answer.cells for name, answer in answers.items()}
        yield Table([row], [page.whole], cuts=record.cuts | {name: answer.cut for name, answer in answers.items()})


def _likeliest(page: Page, known: Profile, cut: Cut, vote: Vote) -> list[Answer]:
    def odds(answer: Answer) -> float:
        values = [answer.values[index] for index in spread(answer.cells, SAMPLE)]
        seen = known.model_copy(update=describe_values(values, urls=False))
        return field_odds(value_features(known, seen, False) | vote.features(answer.cells))

    program = Program(gather="all", cut=cut)
    found: dict[tuple[str, ...], Answer] = {}
    for pieces in _like_items(page, program):
        runs = _runs(page, pieces)
        for own in (*runs, *[pieces] * (len(runs) > 1 and vote.has_witness)):
            if len(own) > 1 and (answer := gathered(page, program, own, cut)):
                found.setdefault(answer.values, answer)
    return nlargest(LISTS, found.values(), key=odds)


def _like_items(page: Page, program: Program) -> list[list[Piece]]:
    groups: dict[object, list[Piece]] = defaultdict(list)
    for unit in ("element", "line"):
        for piece in page.pieces(page.whole, unit):
            if is_wanted(page, program, piece):
                groups[unit, page.tag_paths[piece.element]].append(piece)
                groups[unit, page.path(0, piece.element)].append(piece)
    return [list(own) for own in dict.fromkeys(map(tuple, groups.values())) if len(own) > 1]


def _runs(page: Page, pieces: Sequence[Piece]) -> list[list[Piece]]:
    runs = [[pieces[0]]]
    for earlier, later in pairwise(pieces):
        if not (are_adjacent(page, earlier, later) or is_next_group(page, runs[-1][0], earlier, later)):
            runs.append([])
        runs[-1].append(later)
    return runs
