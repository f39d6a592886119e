"""What the judge learns from: every table that the engine proposes on labelled pages, changed and unchanged."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

from benchmarks import mutator
from benchmarks.accuracy_pages import layer_of, mode_of, pages_of, read_json, scorecard, taught
from vexspider.extract.cut.spans import WHOLE
from vexspider.extract.engine import LayoutSearch, best_reading
from vexspider.extract.judge.model import Features
from vexspider.extract.judge.tables import columns_of
from vexspider.extract.propose import structure
from vexspider.extract.table import Table
from vexspider.layer import Layer
from vexspider.page.model import Page
from vexspider.page.values import kind_of
from vexspider.wrapper.model import Wrapper

RIGHT = 0.9  # the share of a column's values that must be expected ones
SAME_PAGES = 8  # of one source
MOST_OPTIONS = 120  # of one page
OPTIONS = 4
"""Losing columns of one field in one set of regions: so many of the best, and of the rest. What keeps those down would
otherwise have no case, and lose its weight."""
OTHER_LABELS = ("Reference", "Supplier", "Previous", "Contact")
FILLERS = ("undefined", "$0.00", "{{ value }}", "N/A", "Read more")
PHRASES = ("{} in stock", "{} reviews", "Only {} left", "{} items")

Records = list[dict[str, Any]]


class Case(NamedTuple):
    kind: str
    layer: Layer
    expected: Records
    also_right: Records = []  # noqa: RUF012 (never changed)
    """Values that were taken out of their places. A page may show them elsewhere too."""


class JudgedTable(NamedTuple):
    features: Features
    columns: dict[str, tuple[Features, bool]]
    """Each field's features, and whether its values are right."""
    fills: dict[str, tuple[float, float]]
    """Each of the layout's fields' usual fill, and its fill here."""
    rows: int
    field_f1: float
    record_f1: float


@dataclass
class Outcome:
    source: str
    kind: str
    tables: list[JudgedTable] = field(default_factory=list)
    options: list[tuple[Features, bool]] = field(default_factory=list)


def outcomes_of(folder: Path, source: Path, sibling: Path | None, stranger: Path) -> list[Outcome]:
    """`sibling` is another site with the same fields, which stands for a redesign. `stranger` has other records."""
    outcomes = []
    pages = pages_of(source)
    same = [page for page in pages if page["role"] == "same"]
    if wrapper := _flat(taught(folder, source)):
        cases = _cases(folder, source, wrapper, sibling, stranger)
        outcomes += [_outcome(source, wrapper, case) for case in cases]
    other = same[len(same) // 2] if same and pages[0]["records"] == 1 else None
    if other and (wrapper := _flat(taught(folder, source, page=other))):
        rest = [page for page in (pages[0], *same) if page is not other][:SAME_PAGES]
        outcomes += [_outcome(source, wrapper, _case(folder, source, page, wrapper, "same")) for page in rest]
    later = [page for page in pages if page["role"] == "later" and page["records"]]
    wrapper = _flat(taught(folder, source, page=later[-1])) if later else None  # a redesign can be read backwards too
    if wrapper and wrapper.fields.keys() == read_json(source / "source.json")["fields"].keys():
        kinds = [(later[-1], "same"), *((page, "later") for page in (pages[0], *later[-2:-1]))]
        outcomes += [_outcome(source, wrapper, _case(folder, source, page, wrapper, kind)) for page, kind in kinds]
    return outcomes


def outcomes_of_invented(folder: Path, source: Path) -> list[Outcome]:
    wrapper = _flat(taught(folder, source))
    cases = [_case(folder, source, page, wrapper, "invented") for page in pages_of(source)[1:]] if wrapper else []
    return [_outcome(source, wrapper, case) for case in cases if wrapper]


def _flat(wrapper: Wrapper | None) -> Wrapper | None:
    """The judge is asked only about what a page shows, and these cases' fields are all in one table."""
    has_all = wrapper and wrapper.layouts and wrapper.layouts[0].profiles.keys() == wrapper.fields.keys()
    return wrapper if has_all else None


def _case(folder: Path, source: Path, page: dict[str, Any], wrapper: Wrapper, kind: str) -> Case:
    return Case(
        kind, layer_of(folder, source, page["name"], mode_of(wrapper)), read_json(source / f"{page['name']}.json")
    )


def _cases(folder: Path, source: Path, wrapper: Wrapper, sibling: Path | None, stranger: Path) -> Iterator[Case]:
    pages = pages_of(source)
    kinds = {"train": "same", "same": "same", "later": "later", "empty": "none", "broken": "none"}
    same = [page for page in pages if kinds[page["role"]] == "same"]
    for page in [*same[:: len(same) // SAME_PAGES + 1], *(page for page in pages if page not in same)]:
        yield _case(folder, source, page, wrapper, kinds[page["role"]])
    yield from _mutants(source, wrapper, _case(folder, source, same[-1], wrapper, "mutant"))
    if sibling:
        yield _case(folder, sibling, pages_of(sibling)[0], wrapper, "sibling")
    yield _case(folder, stranger, pages_of(stranger)[0], wrapper, "stranger")._replace(expected=[])


def _mutants(source: Path, wrapper: Wrapper, case: Case) -> Iterator[Case]:
    chance = random.Random(source.name)
    seed = chance.randrange(1000)
    renamed = chance.choice([mutator.with_other_names, mutator.with_other_tags, mutator.with_other_tags])
    restyled = mutator.with_other_styles(case.layer, seed) if chance.random() < 0.5 else case.layer
    yield case._replace(layer=renamed(restyled, seed))
    reading = best_reading(Page(case.layer), wrapper)
    if not reading or _scores(source, wrapper, reading.table, case.expected)[0] < 1:
        return
    table = reading.table
    if len(table.rows) > 1:  # whatever else the page lists is not the records
        records = {token for region in table.regions for token in range(region.start, region.end)}
        yield Case("emptied", mutator.without_tokens(case.layer, records), [])
    tokens = {name: _own_tokens(table, name) for name in table.cuts if not wrapper.fields[name].is_url}
    if len(names := [name for name, own in tokens.items() if own]) < 2:
        return
    first, second = chance.sample(names, 2)
    lacking = [record | {first: None} for record in case.expected]
    captions = _captions(case.layer, table, first)
    dropped = mutator.without_tokens(case.layer, tokens[first] | captions)
    yield Case("mutant", renamed(dropped, seed) if chance.random() < 0.25 else dropped, lacking, case.expected)
    if captioned := [own for name in names if (own := (name, _captions(case.layer, table, name)))[1]][1:]:
        # Another field, with values of the same sort, has taken its place.
        name, captions = chance.choice(captioned)
        caption = chance.choice(OTHER_LABELS) + ":" * case.layer.texts[min(captions)].endswith(":")
        relabelled = mutator.with_texts(case.layer, dict.fromkeys(captions, caption))
        yield Case("mutant", relabelled, [record | {name: None} for record in case.expected])
    pairs = [(row[first][0].piece, row[second][0].piece) for row in table.rows if first in row and second in row]
    texts = case.layer.texts
    if (
        len(pairs) > 3
        and not case.layer.header(pairs[0][0].element)
        and len(pairs) == len(tokens[first]) == len(tokens[second])
    ):
        swapped = {a.start: texts[b.start] for pair in pairs for a, b in (pair, pair[::-1])}
        yield case._replace(layer=mutator.with_texts(case.layer, swapped))
    elif len(table.rows) > 1 and chance.random() < 0.5:
        filled = mutator.with_texts(case.layer, dict.fromkeys(tokens[first], chance.choice(FILLERS)))
        yield Case("mutant", filled, lacking, case.expected)
    typed = [name for name in names if all(kind_of(cell.value) in ("price", "date") for cell in table.column(name))]
    if typed := [name for name in typed if table.cuts[name] == WHOLE and len(tokens[name]) == len(table.column(name))]:
        name = chance.choice(typed)
        phrases = {token: chance.choice(PHRASES).format(chance.randint(2, 40)) for token in sorted(tokens[name])}
        expected = [record | {name: None} for record in case.expected]
        yield Case("mutant", mutator.with_texts(case.layer, phrases), expected, case.expected)
        if len(table.rows) > 3:  # a query may give all records one price, or one day
            value = table.column(name)[0].value
            expected = [record | {name: record.get(name) and value} for record in case.expected]
            yield Case("mutant", mutator.with_texts(case.layer, dict.fromkeys(tokens[name], value)), expected)


def _captions(layer: Layer, table: Table, name: str) -> set[int]:
    """The tokens that are the field's label, or its column's heading."""
    pieces = [cell.piece for cell in table.column(name)]
    starts = {piece.start for piece in pieces}
    labels = (
        label for own in Page(layer).labels.values() for label in own if label.is_caption and label.token in starts
    )
    header = layer.header(pieces[0].element)
    headings = {token for token in layer.shown if layer.texts[token] == header}
    return headings or {label.token - 1 for label in labels if layer.texts[label.token - 1] == label.text}


def _own_tokens(table: Table, name: str) -> set[int]:
    """The tokens of the field's pieces, or none if another text field shares them."""
    own, others = (
        {t for cell in cells if cell.piece.unit != "link" for t in range(cell.piece.start, cell.piece.end)}
        for cells in (table.column(name), [c for other in table.cuts if other != name for c in table.column(other)])
    )
    return own if own.isdisjoint(others) and not table.cuts[name].attribute else set()


def _scores(source: Path, wrapper: Wrapper, table: Table, expected: Records) -> tuple[float, float]:
    records = [{name: [cell.value for cell in cells] for name, cells in row.items()} for row in table.rows]
    scores = scorecard(source).compare(expected, records, read_json(source / "source.json")["fields"], None)
    return scores[0], scores[1]


def _outcome(source: Path, wrapper: Wrapper, case: Case) -> Outcome:
    scorer, fields = scorecard(source), read_json(source / "source.json")["fields"]
    wanted = Counter(cell for record in case.also_right or case.expected for cell in scorer.cells(record, fields))
    members = {(name, value) for name, values in wanted for value in values}

    def is_right(name: str, column: Sequence[Sequence[str]]) -> bool:
        found = Counter(cell for values in column for cell in scorer.cells({name: list(values)}, fields))
        return (found & wanted).total() >= RIGHT * len(column)

    outcome = Outcome(source.name, case.kind)
    shortlists = structure.shortlists

    def watched(*arguments: Any) -> Any:
        ranked = shortlists(*arguments)
        own = []
        for name, options in ranked.items():
            for features, option in [*options[:OPTIONS], *options[OPTIONS :: len(options) // OPTIONS + 1]]:
                hits = [(name, scorer.canonical(v, fields[name]["kind"])) in members for v in option.values.values()]
                if not wrapper.fields[name].many:
                    own.append((dict(features), sum(hits) >= RIGHT * len(hits)))
        outcome.options += own if any(right for _, right in own) else []
        return ranked

    search = LayoutSearch(Page(case.layer), wrapper, 0)
    with patch.object(structure, "shortlists", watched):
        for candidates in search.stages():
            if any(each.certain for each in candidates):
                break
    outcome.options = outcome.options[:: len(outcome.options) // MOST_OPTIONS + 1]
    for judgement in search.judged if not wrapper.layouts[0].single else [*search.judged, *search.candidates[:1]]:
        table = judgement.table
        columns = {
            name: (judged.features, is_right(name, [[c.value for c in row[name]] for row in table.rows if name in row]))
            for name, judged in judgement.fields.items()
        }
        right = table.without(
            [name for name, (_, is_so) in columns.items() if not is_so and judgement.fields[name].odds <= 0]
        )
        record_f1, field_f1 = _scores(source, wrapper, right, case.expected) if case.expected else (0.0, 0.0)
        features = judgement.features if any(judgement is each for each in search.candidates) else {}
        layout = wrapper.layouts[0]
        fills = {name: own[1:] for name, own in zip(layout.profiles, columns_of(layout, judgement.fields), strict=True)}
        outcome.tables.append(JudgedTable(features, columns, fills, len(table.rows), field_f1, record_f1))
    return outcome
