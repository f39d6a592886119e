"""Choosing between programs by unlabelled pages, and finding the record that would settle what they leave open."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from vexspider.extract.align.aligner import Aligner
from vexspider.extract.align.costs import COST_LIMIT, SURE_MARGIN
from vexspider.extract.cut.search import Ranked, find_cuts
from vexspider.extract.cut.spans import cells_of, same_value, text_of
from vexspider.extract.cut.taught import Taught
from vexspider.extract.engine import best_reading, goal_of
from vexspider.extract.propose.programs import run
from vexspider.extract.propose.template import template_of
from vexspider.extract.propose.votes import Vote, votes_of
from vexspider.extract.table import Row, Table
from vexspider.learn.single.priors import weighted
from vexspider.page.model import Page
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.model import Layout, Wrapper
from vexspider.wrapper.program import Program

FINDS_NOTHING = 0.5  # what is left of a program's weight for each page on which only others find the field
GOOD_SHARE = 0.08  # of the votes, from which a second answer is worth asking about
WORTH_ASKING = 2.0  # log-odds by which a cut may trail the best
MOST_CUTS = 30  # that are compared with the best


class Read(NamedTuple):
    page: Page
    table: Table


class Question(NamedTuple):
    """A record that good programs read in two ways."""

    page: int
    """Its page's place among those that were given."""
    field: str
    row: Row
    """As it is read now."""
    other: tuple[str, ...]


def readings(wrapper: Wrapper, pages: Sequence[Page]) -> list[Read | None]:
    """For each page, its table if the layout that reads the first page reads it too."""
    found = [best if (best := best_reading(page, wrapper)) and best.trusted else None for page in pages]
    return [
        Read(page, own.table) if own and found[0] and own.table.layout == found[0].table.layout else None
        for page, own in zip(pages, found, strict=True)
    ]


def checked(wrapper: Wrapper, read: Sequence[Read]) -> Wrapper:
    """The wrapper with the programs and cuts that do best on all the pages. The first is the one that was taught."""
    number = read[0].table.layout
    layout, fields = wrapper.layouts[number], dict(wrapper.fields)
    profiles, programs = dict(layout.profiles), dict(layout.programs)
    votes = [votes_of(page, layout, fields) for page, _ in read]
    for name, spec in wrapper.fields.items():
        if name in votes[0]:
            programs[name] = _reweighted(
                programs[name], [(r.page, own[name]) for r, own in zip(read, votes, strict=True)]
            )
            if not all(own[name].answers for own in votes):
                fields[name] = spec.model_copy(update={"quantifier": "*" if spec.many else "?"})
        elif ranked := _cuts(wrapper, layout, name, read):
            profiles[name] = profiles[name].model_copy(update={"cut": ranked[0].cut})
    layouts = list(wrapper.layouts)
    layouts[number] = layout.model_copy(update={"profiles": profiles, "programs": programs})
    return wrapper.model_copy(update={"fields": fields, "layouts": layouts})


def _reweighted(programs: Sequence[Program], pages: Sequence[tuple[Page, Vote]]) -> list[Program]:
    """Less those that the page's data contradicts, or that echo the example where others find a new value."""
    example = pages[0][1].answers[0].values if pages[0][1].answers else ()
    kept = []
    for program in programs:
        weight = program.weight
        for page, vote in pages[1:]:
            if not (answer := run(page, program)):
                weight *= FINDS_NOTHING if vote.answers else 1.0
                continue
            said = vote.features(answer.cells)
            is_echo = answer.values == example and len(vote.answers) > 1 and not said["data_agrees"]
            weight *= not (is_echo or said["data_prefers_other"])
        kept += [program.model_copy(update={"weight": weight})] * bool(weight)
    return weighted(kept or programs, 1.0)


def _cuts(wrapper: Wrapper, layout: Layout, name: str, read: Sequence[Read]) -> list[Ranked]:
    """The cuts that give a field's examples back, ranked by its column on all the pages."""
    known = layout.profiles.get(name)
    if not known or wrapper.fields[name].pattern or not any(before or after for before, _, after in known.taught):
        return []
    texts = [
        text_of(page, piece, known.cut.attribute)
        for page, table in read
        for piece in dict.fromkeys(c.piece for c in table.column(name))
    ]
    shown = {text.string: text for text in texts}
    lessons = [Taught.of(*parts) for parts in known.taught]
    lessons = [lesson._replace(text=shown.get(lesson.text.string, lesson.text)) for lesson in lessons]
    if not all(lesson.text.string in shown for lesson in lessons):
        return []
    ranked = find_cuts(lessons, texts, Cut(attribute=known.cut.attribute, split=known.cut.split))
    return [entry for entry in ranked if all(lesson.is_given_by(entry.cut) for lesson in lessons)]


def questions(wrapper: Wrapper, read: Sequence[Read]) -> list[Question]:
    """At most one for each field."""
    layout = wrapper.layouts[read[0].table.layout]
    votes = [votes_of(page, layout, wrapper.fields) for page, _ in read]
    asked = (
        _of_votes(name, read, [own[name] for own in votes])
        if name in votes[0]
        else chain(_of_places(wrapper, layout, name, read), _of_cuts(wrapper, layout, name, read))
        for name in layout.profiles
    )
    return [question for own in asked if (question := next(own, None))]


def _of_votes(name: str, read: Sequence[Read], votes: Sequence[Vote]) -> Iterator[Question]:
    for number, ((_, table), vote) in enumerate(zip(read, votes, strict=True)):
        taken = tuple(cell.value for cell in table.column(name))
        for answer in vote.answers:
            is_good = vote.share(answer.values) >= GOOD_SHARE and not vote.features(answer.cells)["data_prefers_other"]
            if taken and answer.values != taken and is_good:
                yield Question(number, name, table.rows[0], answer.values)


def _of_places(wrapper: Wrapper, layout: Layout, name: str, read: Sequence[Read]) -> Iterator[Question]:
    """The example's record may show a value twice, as a list price and a price, where other records have two."""
    (page, table), known = read[0], layout.profiles[name]
    taught = [value for _, value, _ in known.taught]
    goal = goal_of(wrapper, layout).with_cuts({name: known.cut})
    records = zip(table.regions, table.rows, strict=True)
    example = next(((region, row) for region, row in records if [c.value for c in row.get(name, ())] == taught), None)
    if not example or layout.single or wrapper.fields[name].selector or not known.kinds:
        return
    region, row = example
    taken = [cell.piece for cells in row.values() for cell in cells if cell.piece.unit != "link"]
    for piece in page.pieces(region, row[name][0].piece.unit, known.cut.attribute):
        cells = cells_of(page, piece, known.cut)
        if [cell.value for cell in cells] != taught or any(map(piece.overlaps, taken)):
            continue
        taken.append(piece)
        slots = template_of(page, [{name: cells}], [region], goal).slots
        for number, (other_page, other) in enumerate(read):
            for own, rival in zip(other.rows, Aligner(other_page, slots, goal).align(other.regions), strict=True):
                is_alike = name in own and rival.costs.get(name, COST_LIMIT) <= SURE_MARGIN
                if is_alike and not same_value(value := rival.row[name][0].value, own[name][0].value):
                    yield Question(number, name, own, (value,))


def _of_cuts(wrapper: Wrapper, layout: Layout, name: str, read: Sequence[Read]) -> Iterator[Question]:
    ranked = _cuts(wrapper, layout, name, read)
    rows = [(n, page, row) for n, (page, table) in enumerate(read) for row in table.rows if len(row.get(name, ())) == 1]
    for odds, cut in ranked[:MOST_CUTS]:
        others = ((n, row, [cell.value for cell in cells_of(page, row[name][0].piece, cut)]) for n, page, row in rows)
        differing = [
            (n, row, own) for n, row, own in others if len(own) == 1 and not same_value(own[0], row[name][0].value)
        ]
        if 0 < 2 * len(differing) < len(rows) and ranked[0].odds - odds <= WORTH_ASKING:
            number, row, values = differing[0]
            yield Question(number, name, row, tuple(values))
