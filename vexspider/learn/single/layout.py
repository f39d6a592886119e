"""Learning the layout of single-record pages: each field's programs, and the data that bears witness to it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from vexspider.errors import ExampleError
from vexspider.extract.cut.search import find_cut
from vexspider.extract.cut.spans import cells_of, text_of
from vexspider.extract.cut.taught import Taught
from vexspider.extract.judge.leftovers import headings_apart
from vexspider.extract.propose.elsewhere import section_of
from vexspider.extract.propose.programs import Answer, matches, path_end, run
from vexspider.extract.propose.template import template_of
from vexspider.extract.table import Table
from vexspider.learn.correct import overlaid
from vexspider.learn.grow import Grown
from vexspider.learn.holders import holder_of
from vexspider.learn.layout import layout_of
from vexspider.learn.locate import FieldPlaces, Location
from vexspider.learn.places import SHORT, Place
from vexspider.learn.reject import Rejection, without_rejected
from vexspider.learn.single.anchors import Anchors
from vexspider.learn.single.holdings import holdings, same_values
from vexspider.learn.single.priors import Candidate, likeliest, place_features, weighted
from vexspider.learn.single.programs import Search
from vexspider.learn.single.ranges import range_candidates
from vexspider.learn.single.runs import whole_run
from vexspider.page.data import CONTAINED, agreement
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.wrapper.model import FieldSpec, Layout
from vexspider.wrapper.program import Program

PROGRAMS = 10  # kept for the place that the example seems to mean
OTHER_PLACES, OTHER_PROGRAMS = 3, 2  # further places of the same value, and the programs kept for each
FAR_DEARER = 3.0  # the cost by which a place is too unlikely to look at
RIVALS = 6  # paths that are kept
WITNESSES = 3  # paths in the page's data


class Rule(NamedTuple):
    """How one field is read."""

    programs: list[Program]
    answer: Answer
    witnesses: dict[str, float]
    taught: tuple[str, str, str]
    """The example's value, with the text before and after it."""


def single_layout(
    page: Page,
    grown: Sequence[Grown],
    places: Sequence[Mapping[str, FieldPlaces]],
    old: Layout | None,
    rejections: Sequence[Rejection],
    absent: Collection[str] = (),
) -> Layout:
    """The layout that the examples teach, or the `old` one as they correct it on a page that lacks the `absent`."""
    rules = {
        name: rule for each, own in zip(grown, places, strict=True) for name, rule in _rules(page, each, own).items()
    }
    taught = {name: parts for each in grown for name, parts in each.taught_parts.items()}
    row = {name: each.table.column(name) or cells for each in grown for name, cells in each.row.items()}
    cuts = {name: cut for each in grown for name, cut in each.table.cuts.items()}
    for name, rule in rules.items():
        taught[name] = [rule.taught]
        if old and name in old.programs:
            given = next(_values_at(page, each.seed[name]) for each in reversed(grown) if name in each.seed)
            rule = rules[name] = _corrected(page, name, old, rule, given)
            taught[name] = [*old.profiles[name].taught, *taught[name]]
        row[name], cuts[name] = rule.answer
    goal = grown[-1].goal.with_cuts(cuts)
    template = template_of(page, [row], [page.whole], goal)
    if old and old.template:
        template = old.template.model_copy(update={"slots": template.slots})
    table = without_rejected(page, Table([row], [page.whole], template, cuts=dict(goal.cuts)), grown, rejections)
    layout = layout_of(page, table, goal.specs, taught)
    profiles = dict(layout.profiles)
    lists = [cells[0].piece for name, cells in row.items() if goal.specs[name].many]
    for name in rules.keys() & profiles.keys():
        apart = headings_apart(page, *rules[name].answer, lists) if goal.specs[name].many else []
        own: dict[str, object] = {"data": rules[name].witnesses, "apart": apart}
        own["rivals"] = _rivals(page, rules[name].programs)
        if not goal.specs[name].many:  # a list's sub-headings come and go
            own["section"] = heading.key if (heading := section_of(page, row[name][0].piece, template)) else ""
        profiles[name] = profiles[name].model_copy(update=own)
    lacking = {each.field for each in rejections} - row.keys()
    programs = {n: _silent(page, own) if n in lacking else own for n, own in old.programs.items()} if old else {}
    programs |= {name: rule.programs for name, rule in rules.items()}
    layout = layout.model_copy(update={"profiles": profiles, "programs": programs})
    if old and old.profiles.keys() - row.keys():
        # The record's other values, or what stands in an absent one's place, would be taken for its surroundings.
        layout = old.model_copy(update={"profiles": profiles, "programs": programs, "template": layout.template})
    return overlaid(old, layout, {*absent, *lacking}) if old else layout


def _rules(page: Page, grown: Grown, elsewhere: Mapping[str, FieldPlaces]) -> dict[str, Rule]:
    """The rule of each field that some program reads. `elsewhere` has the other places of typed values."""
    rules = {}
    for name, places in grown.seed.items():
        spec = grown.goal.specs[name]
        taken = [place for other, own in grown.seed.items() if other != name for place in own]
        first, *further = _locations(places, elsewhere.get(name))
        locations = [first, *(each for each in further if not any(map(each.places[0].overlaps, taken)))]
        others = [place.piece for place in taken if place.piece.unit not in ("link", "image")]
        if not spec.selector and (rule := _rule(page, name, spec, locations, others)):
            rules[name] = rule
    # Where several objects of the data state a value, the one that states the most fields is the record.
    stating = Counter(kind for rule in rules.values() for kind in {path.partition(".")[0] for path in rule.witnesses})
    for name, rule in rules.items():
        most = max((stating[path.partition(".")[0]] for path in rule.witnesses), default=0)
        paths = [path for path in rule.witnesses if stating[path.partition(".")[0]] == most][:WITNESSES]
        rules[name] = rule._replace(witnesses={path: rule.witnesses[path] for path in paths})
    return rules


def _locations(seeded: Sequence[Place], field: FieldPlaces | None) -> list[Location]:
    """The value's likely places, first that among the record's other values."""
    others = field.likeliest(OTHER_PLACES + 1) if field else []
    cost = next((each.cost for each in others if each.places[0] == seeded[0]), fmean(place.cost for place in seeded))
    others = [each for each in others if each.places[0] != seeded[0] and each.cost < cost + FAR_DEARER]
    is_short = seeded[0].span[1] - seeded[0].span[0] <= SHORT
    others = [each for each in others if not (is_short and each.places[0].attribute)]  # it may be a picture's width
    return [Location(cost, tuple(seeded)), *others[:OTHER_PLACES]]


def _rule(page: Page, name: str, spec: FieldSpec, locations: Sequence[Location], others: list[Piece]) -> Rule | None:
    """The place that was meant is the one that stands out most and has the simplest programs."""
    found = []
    for location, candidates in zip(locations, candidates_of(page, name, spec, locations, others), strict=True):
        if programs := likeliest(candidates, PROGRAMS):
            found.append((sum(program.weight for program in programs), location.places, programs))
    if not found:
        return None
    found.sort(key=lambda entry: -entry[0])
    (best, places, programs), *rest = found
    answer = run(page, programs[0])
    assert answer

    def agreeing(own: Sequence[Program]) -> list[Program]:
        """One that gives the value with another sign or spelling would vote against it on every page."""
        return [program for program in own if (other := run(page, program)) and other.values == answer.values]

    rest = [(likelihood, where, kept) for likelihood, where, own in rest if (kept := agreeing(own))]
    total = best + sum(likelihood for likelihood, _, _ in rest)
    more = [p for likelihood, _, own in rest for p in weighted(own[:OTHER_PROGRAMS], likelihood / total)]
    programs = weighted(agreeing(programs), best / total) + more
    return Rule(programs, answer, _witnesses(page, answer.values, spec), holder_of(page, places, spec).taught.parts)


def candidates_of(
    page: Page, name: str, spec: FieldSpec, locations: Sequence[Location], others: list[Piece]
) -> list[list[Candidate]]:
    """The programs of each place. The first place is that among the record's other values."""
    found = []
    earliest = min(places[0].piece.start for _, places in locations)
    for number, (cost, places) in enumerate(locations):
        own = place_features(page, places)
        own |= {"cost": cost, "among_others": not number, "earliest": places[0].piece.start == earliest}
        found.append([c._replace(features=c.features | own) for c in _candidates(page, name, spec, places, others)])
    return found


def _candidates(
    page: Page, name: str, spec: FieldSpec, places: Sequence[Place], others: list[Piece]
) -> list[Candidate]:
    found = holdings(page, places, spec)
    given = _values_at(page, places)
    if found and found[0].cut.address:
        given = [cell.value for piece in found[0].pieces for cell in cells_of(page, piece, found[0].cut)]
    if (
        spec.is_long
        and not spec.many
        and (ranges := range_candidates(page, name, Anchors(page, name, spec, others), places[0], given))
    ):
        return ranges
    readings = [given]
    if spec.many:
        runs = ([cell.value for cell in whole_run(page, holding, others)] for holding in found)
        whole = next((values for values in runs if values), [])
        stated, stated_whole = (max(_witnesses(page, own, spec).values(), default=0.0) for own in (given, whole))
        readings.insert(stated > stated_whole, whole)
    searches = (Search(page, name, spec, wanted, others) for wanted in readings if wanted)
    return next(filter(None, (search.candidates(found) for search in searches)), [])


def _values_at(page: Page, places: Sequence[Place]) -> list[str]:
    return [text_of(page, place.piece, place.attribute, elements=False).string[slice(*place.span)] for place in places]


def _rivals(page: Page, programs: Sequence[Program]) -> list[str]:
    """The ends of the paths of what the programs would take if the value were not there."""
    own = {path_end(page, cell.piece) for p in programs if (answer := run(page, p)) for cell in answer.cells}
    counting = (program for program in programs if not program.label and not program.follows)
    others = Counter(path_end(page, piece) for p in counting for piece in islice(matches(page, p), p.nth, p.nth + 2))
    return [path for path, _ in others.most_common() if path not in own][:RIVALS]


def _witnesses(page: Page, values: Sequence[str], spec: FieldSpec) -> dict[str, float]:
    """The paths in the page's data that state the values best."""
    if not values or spec.is_url:
        return {}
    levels = {path: round(agreement(values, stated, many=spec.many), 2) for path, stated in page.data.items()}
    best = max(levels.values(), default=0.0)
    return {path: level for path, level in levels.items() if level == best >= CONTAINED}


def _corrected(page: Page, name: str, old: Layout, new: Rule, given: Sequence[str]) -> Rule:
    """A rule that gives the new example, and still gives the earlier ones.

    Their pages are not at hand, but each old program is known to have read its own. So those that also read the new
    example are kept, if need be with a cut that fits all examples. Failing that, the new programs become the fallback
    of the old ones that find nothing here. A list that is `given` as an old program reads it stands for no longer run.
    """
    earlier = [Taught.of(*parts) for parts in old.profiles[name].taught]
    witnesses = {path: level for path, level in old.profiles[name].data.items() if path in new.witnesses}
    kept: list[Program] = []
    answer = None
    for fallback in sorted({program.fallback for program in old.programs[name]}):
        own = [program for program in old.programs[name] if program.fallback == fallback]
        if answer:
            kept += own
            continue
        right = _giving(page, own, given) or _giving(page, own, new.answer.values)
        right = right or _giving(page, [_recut(program, page, earlier, new) for program in own], new.answer.values)
        silent = [program for program in own if not run(page, program)]
        if not right and not silent:
            raise ExampleError(f"{name}: no one rule reads both this example and the earlier ones: use --add-layout")
        kept += weighted(right or silent, 1.0)
        answer = run(page, right[0]) if right else None
    if not answer:
        kept += [program.model_copy(update={"fallback": kept[-1].fallback + 1}) for program in new.programs]
    return Rule(kept, answer or new.answer, witnesses, new.taught)


def _silent(page: Page, programs: list[Program]) -> list[Program]:
    """Those that find nothing on a page that lacks the field. Unless each fallback keeps one, an example is lost."""
    levels = {program.fallback for program in programs}
    kept = [[own for own in programs if own.fallback == level and not run(page, own)] for level in sorted(levels)]
    return [program for own in kept for program in weighted(own, 1.0)] if all(kept) else programs


def _giving(page: Page, programs: Sequence[Program], wanted: Sequence[str]) -> list[Program]:
    return [p for p in programs if (answer := run(page, p)) and same_values(answer.values, wanted)]


def _recut(program: Program, page: Page, earlier: Sequence[Taught], new: Rule) -> Program:
    cell = new.answer.cells[0]
    text = text_of(page, cell.piece, program.cut.attribute)
    start = text.string.find(cell.value)
    if start < 0 or not earlier or program.unit != cell.piece.unit or program.cut.split:
        return program
    lessons = [*earlier, Taught(text, (start, start + len(cell.value)))]
    base = program.cut.model_copy(update=dict.fromkeys(("after", "before", "kind", "pattern")) | {"runs": False})
    cut = find_cut(lessons, [lesson.text for lesson in lessons], base)
    return program.model_copy(update={"cut": cut}) if all(lesson.is_given_by(cut) for lesson in lessons) else program
