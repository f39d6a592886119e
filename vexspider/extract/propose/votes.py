"""The vote of a field's programs. Those with different anchors fail for different reasons, so agreement is evidence."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from vexspider.extract.cut.spans import by_hand
from vexspider.extract.propose.programs import Answer, run
from vexspider.extract.table import Cell, Table
from vexspider.page.data import CONTAINED, agreement
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.wrapper.model import FieldSpec, Layout
from vexspider.wrapper.program import Program

ANSWERS = 3  # of one field that are judged

Cast = list[tuple[Program, Answer | None]]


class Vote:
    """What one field's programs, and the page's own data, say on one page."""

    def __init__(self, page: Page, programs: Sequence[Program], witnesses: Mapping[str, float], *, many: bool) -> None:
        self.many = many
        self._stated = [(page.data[path], usual) for path, usual in witnesses.items() if usual and path in page.data]
        self._cast = [(program, answer and self._as_stated(page, answer)) for program, answer in _cast(page, programs)]
        self._weights: dict[tuple[str, ...], float] = defaultdict(float)
        answers: dict[tuple[str, ...], Answer] = {}
        for program, answer in self._cast:
            if answer:
                self._weights[answer.values] += program.weight
                answers.setdefault(answer.values, answer)
        self._total = sum(program.weight for program, _ in self._cast) or 1.0
        self._witnessed = {values: self._agreement(values) for values in answers}
        self.answers = sorted(answers.values(), key=lambda answer: -self._support(answer.values))
        """The different answers, the best supported first."""

    def share(self, values: tuple[str, ...]) -> float:
        return self._weights.get(values, 0.0) / self._total

    def features(self, cells: Sequence[Cell]) -> dict[str, float]:
        """What the vote says of an answer, whoever proposed it."""
        values = tuple(cell.value for cell in cells)
        agreeing = {program.anchor for program, answer in self._cast if answer and answer.values == values}
        silent = {program.anchor for program, _ in self._cast} - {p.anchor for p, answer in self._cast if answer}
        by_label = [answer and answer.values for program, answer in self._cast if program.label]
        witnessed = self._agreement(values)
        return {
            "votes": self.share(values),
            "top_vote": bool(self.answers) and values == self.answers[0].values,
            "other_votes": sum(self._weights.values()) / self._total - self.share(values),
            "anchors": min(len(agreeing), 3) / 3,
            "label_agrees": values in by_label,
            "label_differs": any(by_label) and values not in by_label,
            "label_gone": "label" in silent,
            "data_agrees": witnessed**4,
            "data_differs": min(4 * (1 - witnessed), 1.0) * any(usual > CONTAINED for _, usual in self._stated),
            "data_prefers_other": witnessed < max(self._witnessed.values(), default=0.0),
        }

    def _as_stated(self, page: Page, answer: Answer) -> Answer:
        """A list less the items that are built another way than the rest, if it then is just what the data states."""
        for stated in (stated for stated, usual in self._stated if self.many and usual == 1):
            if len(stated) < len(answer.cells):
                paths = {page.path(0, c.piece.element) for c in answer.cells if agreement([c.value], stated, many=True)}
                kept = answer._replace(cells=[c for c in answer.cells if page.path(0, c.piece.element) in paths])
                if kept.cells and agreement(kept.values, stated, many=True) == 1:
                    return kept
        return answer

    def _support(self, values: tuple[str, ...]) -> float:
        return self.share(values) + self._witnessed[values] ** 4

    def _agreement(self, values: Sequence[str]) -> float:
        """With the best of the witnesses, against how well that agreed with the example."""
        levels = (agreement(values, stated, many=self.many) / usual for stated, usual in self._stated)
        return min(max(levels, default=0.0), 1.0)


def votes_of(page: Page, layout: Layout, specs: Mapping[str, FieldSpec]) -> dict[str, Vote]:
    """A selector that a person gave comes before the field's programs, and a pattern before their cuts."""
    votes = {}
    for name, programs in layout.programs.items():
        if not (spec := specs[name]).selector:
            own = [p.model_copy(update={"cut": by_hand(spec, p.cut)}) for p in programs] if spec.pattern else programs
            votes[name] = Vote(page, own, layout.profiles[name].data, many=spec.many)
    return votes


def voted_tables(page: Page, layout: Layout, votes: Mapping[str, Vote]) -> list[Table]:
    """The record of each field's best answer, and records in which the runners-up take their place."""
    tables = []
    for rank in range(min(max((len(vote.answers) for vote in votes.values()), default=0), ANSWERS)):
        answers = {name: vote.answers[: rank + 1][-1] for name, vote in votes.items() if vote.answers}
        row = {name: answer.cells for name, answer in answers.items()}
        fit = {name: votes[name].share(answer.values) for name, answer in answers.items()}
        cuts = {name: answer.cut for name, answer in answers.items()}
        tables.append(Table([row], [page.whole], layout.template, fit, cuts, stored=True))
    return tables


def _cast(page: Page, programs: Sequence[Program]) -> Cast:
    """The answers of the first set of programs, by `fallback`, that finds anything."""
    silent: Cast = []
    for fallback in sorted({program.fallback for program in programs}):
        cast = [(program, run(page, program)) for program in programs if program.fallback == fallback]
        if any(answer for _, answer in cast):
            return _following_the_label(page, cast)
        silent += cast
    return silent


def _following_the_label(page: Page, cast: Cast) -> Cast:
    """Where the field's label is gone, a value that has another is that label's, however it was found."""
    labelled = [answer for program, answer in cast if program.label]
    if not labelled or any(labelled):
        return cast
    captioned = {label.token for own in page.labels.values() for label in own if label.is_caption}

    def has_label(piece: Piece) -> bool:
        return not captioned.isdisjoint(page.layer.shown_in(piece.start, piece.end)[:2])

    return [(program, None if answer and has_label(answer.cells[0].piece) else answer) for program, answer in cast]
