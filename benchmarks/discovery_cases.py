"""Labelled pages as cases for the models of `vexspider.discover`: rivals with their features, and which are right."""

import hashlib
import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.accuracy_pages import COLLECTIONS, layer_of, pages_of, read_json, scorecard, sources, taught
from vexspider.discover.candidates import Candidate
from vexspider.discover.columns import candidates_in
from vexspider.discover.facts import facts_on, lone_features
from vexspider.discover.like.find import Proposal, proposals
from vexspider.discover.like.meaning import Sibling, Siblings
from vexspider.discover.like.survey import Survey
from vexspider.discover.regions import likely_records
from vexspider.discover.tables import column_features
from vexspider.extract.judge.model import Features
from vexspider.page.model import Page
from vexspider.wrapper.model import Wrapper
from vexspider.wrapper.store import Store

VERTICALS = {"courts": "verticals/courts", "recipes": "verticals/recipes", "products": "verticals/products"}
TEACHERS = 5
RIGHT = 0.9  # the share of a column's values that must be the labelled ones
NEARLY = 0.6  # the same, from which a column is not taken for a wrong one either
ABSENT = 0.1  # how often a site lacks a field that its siblings have
REGION_SETS = 40  # of a page, that are labelled


class Case(NamedTuple):
    """If none of the rivals is right, then none should be chosen."""

    model: str
    source: Path
    rivals: list[Features]
    right: list[bool]
    weight: float = 1.0


def collections(shared: Path) -> dict[str, list[Path]]:
    return {name: sources(shared / path) for name, path in (COLLECTIONS | VERTICALS).items()}


def fields_of(source: Path) -> dict[str, Any]:
    fields: dict[str, Any] = read_json(source / "source.json")["fields"]
    return fields


def teachers_of(chosen: Sequence[Path]) -> list[Path]:
    """As the scorer chooses them."""
    return sorted(chosen, key=lambda s: (-len(fields_of(s)), hashlib.sha1(s.name.encode()).hexdigest()))[:TEACHERS]


def teach(folder: Path, source: Path) -> None:
    """Keep the source's wrapper beside its layers."""
    has_example = (source / "example.json").exists()
    store = Store(folder / source.parent.name)
    if not store.is_own(source.name) and (
        own := taught(folder, source, page=None if has_example else pages_of(source)[0])
    ):
        store.save(source.name, own)


@cache
def wrapper_of(folder: Path, source: Path) -> Wrapper | None:
    store = Store(folder / source.parent.name)
    return store.load(source.name) if store.is_own(source.name) else None


def siblings_of(folder: Path, chosen: Sequence[Path]) -> Siblings:
    return Siblings.of([Sibling.of(wrapper) for source in chosen if (wrapper := wrapper_of(folder, source))])


def page_of(folder: Path, source: Path, name: str | None = None) -> Page:
    """By default, its first."""
    wrapper = wrapper_of(folder, source)
    return Page(layer_of(folder, source, name or pages_of(source)[0]["name"], wrapper.mode if wrapper else "layout"))


class Labels:
    """The labelled records of a source's page, by default its first."""

    def __init__(self, source: Path, page: str | None = None) -> None:
        self.fields, self._scorer = fields_of(source), scorecard(source)
        self.records = read_json(source / f"{page or pages_of(source)[0]['name']}.json")
        self.cells: dict[str, Counter[tuple[str, ...]]] = {name: Counter() for name in self.fields}
        for name, values in (cell for record in self.records for cell in self._scorer.cells(record, self.fields)):
            self.cells[name][values] += 1

    def found(self, name: str, values: Sequence[Sequence[str]]) -> Counter[tuple[str, ...]]:
        kind = self.fields[name]["kind"]
        return Counter(tuple(filter(None, (self._scorer.canonical(value, kind) for value in own))) for own in values)

    def f1(self, name: str, values: Sequence[Sequence[str]]) -> float:
        if self.fields[name]["kind"] != "text" and not all(own[0].startswith(("http", "file")) for own in values[:1]):
            return 0.0  # the scorer takes any text for an address, and some are none
        return 2 * (self.found(name, values) & self.cells[name]).total() / (len(values) + self.cells[name].total() or 1)

    def merit(self, name: str, candidate: Candidate) -> float:
        """As the F1, for a candidate that is drawn from a sample. On a page of one record, a list's items count."""
        if (candidate.kind == "text") != (self.fields[name]["kind"] == "text") or not (wanted := self.cells[name]):
            return 0.0
        found = self.found(name, list(candidate.values.values()))
        if len(self.records) == 1 and candidate.many and found != wanted:
            ours, theirs = (Counter(item for own in each for item in own) for each in (found, wanted))
            return min(2 * (ours & theirs).total() / (ours.total() + theirs.total()), RIGHT - 0.01)
        expected = candidate.records * wanted.total() / len(self.records)
        return min(
            2 * (found & wanted).total() / (found.total() + expected), (found & wanted).total() / found.total() + 0.02
        )


def designs_of(source: Path) -> list[str]:
    """Its first page, and those that have another design."""
    first, *rest = pages_of(source)
    return [
        first["name"],
        *(page["name"] for page in rest if page.get("change") in ("restyle", "redesign") and page["records"]),
    ]


def table_cases(folder: Path, source: Path, design: str) -> list[Case]:
    page, labels = page_of(folder, source, design), Labels(source, design)
    if not (sets := likely_records(page)):
        return []
    count = len(labels.records)
    facts = facts_on(page)
    cases = [Case("is_lone", source, [lone_features(page, sets[0], facts)], [count == 1])] if facts else []
    merits: list[float] = []
    best: tuple[float, list[Candidate]] = 0.0, []
    near = [each for each in sets if abs(len(each.regions) - count) <= 0.2 * count][:REGION_SETS] if count > 1 else []
    for records in sets:
        candidates = candidates_in(page, records.regions) if records in near else []
        sizes = sorted((len(records.regions), count))
        found = sum(any(labels.merit(name, each) >= RIGHT for each in candidates) for name in labels.fields)
        merits.append(found * (sizes[0] / sizes[1]) ** 2)
        best = max(best, (merits[-1], candidates), key=lambda entry: entry[0])
    if best[0] < len(labels.fields) / 2:
        return cases
    cases.append(Case("regions", source, [each.features for each in sets], [m >= best[0] - 0.3 for m in merits]))
    for name in labels.fields:
        if right := [each for each in best[1] if labels.merit(name, each) >= RIGHT]:
            rivals = [each for each in best[1] if each in right or each.collides(right[0])]
            features = list(map(column_features, rivals))
            cases.append(Case("columns", source, features, [each in right for each in rivals], 2 / len(labels.fields)))
    return cases


def like_cases(folder: Path, survey: Survey, source: Path, teachers: Sequence[Path], weight: float) -> list[Case]:
    """The teachers may be strangers, with none of the source's fields."""
    labels = Labels(source)
    found = list(proposals(survey, siblings_of(folder, teachers)))
    shared = {name for teacher in teachers for name in fields_of(teacher)} & labels.fields.keys()
    if not are_alike(source, teachers[0]):
        kept = [proposal.features for proposal in found if proposal.found]
        return [Case("has_records", source, kept, [False] * len(kept), weight)] if kept else []
    merits = [
        {
            m.name: [labels.merit(m.name, each) for each, _ in own]
            for m, own in proposal.options.items()
            if m.name in shared
        }
        for proposal in found
    ]
    totals = [sum(max(own, default=0) >= RIGHT for own in each.values()) for each in merits]
    if not totals or not max(totals):
        return []
    best = totals.index(max(totals))
    cases = list(_field_cases(source, found[best], merits[best], weight))
    picked = [
        [labels.merit(m.name, pick.candidate) >= NEARLY for m, pick in each.found.items() if m.name in shared]
        for each in found
    ]
    rivals = [(each.features, sum(own)) for each, own in zip(found, picked, strict=True) if each.found]
    if most := max((count for _, count in rivals), default=0):
        cases.append(Case("has_records", source, [own for own, _ in rivals], [n == most for _, n in rivals], weight))
    return cases


def _field_cases(source: Path, proposal: Proposal, merits: dict[str, list[float]], weight: float) -> Iterator[Case]:
    """Each field is also taken off the page, with all that overlaps it."""
    for meaning, options in proposal.options.items():
        if not (own := merits.get(meaning.name)) or NEARLY <= max(own) < RIGHT:
            continue
        share = weight * 3 / max(len(merits), 3)
        yield Case(proposal.model, source, [features for _, features in options], [m >= RIGHT for m in own], share)
        right = [each for (each, _), merit in zip(options, own, strict=True) if merit >= NEARLY]
        rest = [features for each, features in options if not any(each.agrees(r) or each.collides(r) for r in right)]
        if right and rest:
            yield Case(proposal.model, source, rest, [False] * len(rest), share * ABSENT)


def are_alike(source: Path, other: Path) -> bool:
    """They have records of one sort: in one vertical, or with mostly the same fields on the same kind of page."""
    if source.parent.name in VERTICALS or other.parent.name in VERTICALS:
        return source.parent == other.parent
    if "swde" in (source.parent.name, other.parent.name):
        return source.parent == other.parent and source.name.split("_")[0] == other.name.split("_")[0]
    ours, theirs = fields_of(source).keys(), fields_of(other).keys()
    is_lone, other_is_lone = (pages_of(each)[0]["records"] == 1 for each in (source, other))
    is_one_site = source.name.split("_")[0] == other.name.split("_")[0]
    return is_lone == other_is_lone and not is_one_site and 2 * len(ours & theirs) > max(len(ours), len(theirs))


def draws(source: Path, others: Sequence[Path]) -> Iterator[tuple[list[Path], float]]:
    """Seeded sets of teachers for the source, each with its weight: siblings, and then strangers."""
    chance = random.Random(source.name)
    alike = [other for other in others if other != source and are_alike(source, other)]
    sizes = (TEACHERS, TEACHERS, 2) if len(alike) > TEACHERS + 2 else (TEACHERS,) * bool(alike)
    for size in sizes:
        yield chance.sample(alike, min(size, len(alike))), 1 / len(sizes)
    shown = json.dumps(list(fields_of(source)))
    strange = [
        o
        for o in others
        if o.parent.name in (*VERTICALS, "swde")
        and not are_alike(source, o)
        and not ("price" in shown and "price" in fields_of(o))
    ]
    first = chance.choice(strange)
    yield [first, *[other for other in strange if other != first and are_alike(first, other)][: TEACHERS - 1]], 0.5
