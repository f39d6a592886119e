"""The vote of a field's programs. Those with different anchors fail for different reasons, so agreement is evidence."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from functools import cache, partial

from vexspider.extract.cut.spans import by_hand
from vexspider.extract.judge.features import furniture_of, is_furniture
from vexspider.extract.propose.elsewhere import has_left_for_a_margin, is_elsewhere, is_where_it_was, within_its_section
from vexspider.extract.propose.headed import list_under_its_heading, value_under_its_heading
from vexspider.extract.propose.programs import Answer, Cast, key_on, run
from vexspider.extract.table import Cell, Table
from vexspider.page.data import CONTAINED, agreement, title_parts
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.page.terms import JOIN
from vexspider.page.values import masked
from vexspider.wrapper.model import FieldSpec, Layout
from vexspider.wrapper.profile import Profile
from vexspider.wrapper.program import Program

ANSWERS = 3  # of one field that are judged
MENTION = 10.0  # times that its votes count if the page's title holds an answer
OTHER_SIZE = 2  # times by which a side of the same picture hardly differs from page to page
LABELLED = 0.15  # the share of the votes from which a field goes by its label


class Vote:
    """What one field's programs, and the page's own data, say on one page."""

    def __init__(self, page: Page, cast: Cast, known: Profile, *, many: bool, furniture: Container[str] = ()) -> None:
        """`furniture` has the masked texts that any page of the site may mention, such as its name."""
        self.many, self._furniture = many, furniture
        present = [(page.data[path], usual) for path, usual in known.data.items() if usual and path in page.data]
        self._stated = [(texts, usual) for texts, usual in present if usual > CONTAINED]
        if known.data.get("title") == 1 and "title" in page.data and not many:
            self._stated.append((title_parts(page.data["title"][0])[:1], 1.0))
        self._mentioning = [texts for texts, usual in present if usual <= CONTAINED]
        self._cast = [(program, answer and self._as_stated(page, answer)) for program, answer in cast]
        self._weights: dict[tuple[str, ...], float] = defaultdict(float)
        answers: dict[tuple[str, ...], Answer] = {}
        for program, answer in self._cast:
            if answer:
                self._weights[answer.values] += program.weight
                answers.setdefault(answer.values, answer)
        # A word of the title does not outweigh the value of a field that goes by its label.
        labelled = [answer.values for own, answer in self._cast if answer and own.label and own.weight > LABELLED]
        eligible = dict.fromkeys(labelled) or answers
        for values in [own for own in eligible if self._is_mentioned(own) and not self._is_an_echo(own, answers)]:
            self._weights[values] *= MENTION
        silent = sum(program.weight for program, answer in self._cast if not answer)
        self._total = silent + sum(self._weights.values()) or 1.0
        self._witnessed = {values: self._agreement(values) for values in answers}
        self.answers = sorted(answers.values(), key=lambda answer: -self._support(answer.values))
        """The different answers, the best supported first."""

    @property
    def has_witness(self) -> bool:
        """True if the page's data states the field."""
        return bool(self._stated)

    def share(self, values: tuple[str, ...]) -> float:
        return self._weights.get(values, 0.0) / self._total

    def features(self, cells: Sequence[Cell]) -> dict[str, float]:
        """What the vote says of an answer, whoever proposed it."""
        values = tuple(cell.value for cell in cells)
        agreeing = {program.anchor for program, answer in self._cast if answer and answer.values == values}
        silent = {program.anchor for program, _ in self._cast} - {p.anchor for p, answer in self._cast if answer}
        by_label = [answer and answer.values for program, answer in self._cast if program.label]
        return self.witnessed(values) | {
            "votes": self.share(values),
            "top_vote": bool(self.answers) and values == self.answers[0].values,
            "other_votes": sum(self._weights.values()) / self._total - self.share(values),
            "anchors": min(len(agreeing), 3) / 3,
            "label_agrees": values in by_label,
            "label_differs": any(by_label) and values not in by_label,
            "label_gone": "label" in silent,
        }

    def witnessed(self, values: Sequence[str]) -> dict[str, float]:
        """What the page's own data says of an answer."""
        level, is_mentioned = self._agreement(values), self._is_mentioned(values)
        return {
            "data_agrees": max(level**4, is_mentioned),
            "data_differs": min(4 * (1 - level), 1.0) * bool(self._stated),
            "unmentioned": bool(self._mentioning) and not is_mentioned,
            "data_prefers_other": level < max(self._witnessed.values(), default=0.0),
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

    def _is_an_echo(self, values: tuple[str, ...], answers: Mapping[tuple[str, ...], Answer]) -> bool:
        """True if it repeats a part of the answer that most programs give, somewhere else on the page."""
        main, own = (answers[each].cells[0] for each in (max(answers, key=self._weights.__getitem__), values))
        return own.value in main.value and not own.piece.overlaps(main.piece)

    def _is_mentioned(self, values: Sequence[str]) -> bool:
        is_held = any(agreement(values, texts, many=self.many) >= CONTAINED for texts in self._mentioning)
        return is_held and masked(values[0]) not in self._furniture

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
            cast, known = _cast(page, layout, name, own), layout.profiles[name]
            votes[name] = Vote(page, cast, known, many=spec.many, furniture=furniture_of(layout, name))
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


def _cast(page: Page, layout: Layout, name: str, programs: Sequence[Program]) -> Cast:
    """The answers of the first set of programs, by `fallback`, that finds anything."""
    is_anothers = cache(partial(is_elsewhere, page, layout, name))

    def answer_of(program: Program) -> Answer | None:
        if (answer := run(page, program)) and has_left_for_a_margin(page, layout, name, answer):
            answer = run(page, program, in_margins=False)
        if not answer or is_anothers(answer.cells[0].piece, labelled=bool(program.label)):
            return None
        if is_furniture(layout, name, answer.values[:1]) and not is_where_it_was(
            page, layout, name, answer.cells[0].piece
        ):
            return None
        return within_its_section(page, layout, name, answer) if len(answer.cells) > 1 else answer

    silent: Cast = []
    for fallback in sorted({program.fallback for program in programs}):
        cast = [(each, answer_of(each)) for each in programs if each.fallback == fallback]
        if any(answer for _, answer in cast):
            cast = list_under_its_heading(page, value_under_its_heading(page, layout, name, cast))
            return _in_its_place(page, layout, name, _following_the_label(page, _by_its_size(page, cast)))
        silent += cast
    return silent


def _in_its_place(page: Page, layout: Layout, name: str, cast: Cast) -> Cast:
    """Where a value stands at the very path of the taught one, a mere first of its tag is something that was put in."""
    slot = layout.template.slots.get(name) if layout.template else None
    paths = slot.cues.get("path", ()) if slot else ()

    def is_there(answer: Answer) -> bool:
        piece = answer.cells[0].piece
        return any(f"{page.path(0, piece.element)}{JOIN}".startswith(f"{path}{JOIN}") for path in paths)

    there = [answer.cells[0].piece for program, answer in cast if answer and program.path and is_there(answer)]

    def is_put_in(program: Program, answer: Answer) -> bool:
        is_unnamed = program.anchor in ("take", "within", "look") and "." not in program.take
        is_before = all(answer.cells[-1].piece.end <= piece.start for piece in there)
        return is_unnamed and is_before and answer.values not in values and not is_there(answer)

    values = {answer.values for _, answer in cast if answer and answer.cells[0].piece in there}
    return [(own, None if there and answer and is_put_in(own, answer) else answer) for own, answer in cast]


def _by_its_size(page: Page, cast: Cast) -> Cast:
    """Before a picture of the taught size, a mere first one of quite another size is a banner or an icon."""
    sized = (answer.cells[0].piece for own, answer in cast if answer and own.look and own.unit == "image")
    if not (picture := next(sized, None)):
        return cast

    def is_put_in(program: Program, piece: Piece) -> bool:
        if piece.unit != "image" or piece.start >= picture.start or "." in program.take:
            return False
        sides = page.layer.token_boxes[[piece.start, picture.start], 2:]
        return bool((sides.max(axis=0) > OTHER_SIZE * sides.min(axis=0)).any())

    return [(own, answer) for own, answer in cast if not (answer and is_put_in(own, answer.cells[0].piece))]


def _following_the_label(page: Page, cast: Cast) -> Cast:
    """A value that has another label than the field's is that label's, however it was found.

    An element that has a name to itself may only have been labelled anew.
    """
    labelled = [(program, answer) for program, answer in cast if program.label]
    least = LABELLED * sum(program.weight for program, _ in cast)
    if sum(program.weight for program, _ in labelled) <= least:
        return cast
    main = max(labelled, key=lambda entry: entry[0].weight)[0].label
    by_label = {answer.values for program, answer in labelled if answer and program.label == main}
    keys = page.labels.keys() - {key_on(page, program) for program, _ in labelled}
    captioned = {
        token for key in keys for own in page.labels[key] if own.is_caption for token in (own.start, own.token)
    }

    def is_anothers(answer: Answer) -> bool:
        piece = answer.cells[0].piece
        step = page.steps[piece.element]
        is_named = "." in step and len(page.matching(step)) == len(answer.cells)
        is_own = is_named or answer.values in by_label
        return not is_own and not captioned.isdisjoint(page.layer.shown_in(piece.start, piece.end)[:2])

    return [(program, None if answer and is_anothers(answer) else answer) for program, answer in cast]
