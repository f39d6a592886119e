"""Fit the two rankings that `learn` makes: `python -m benchmarks.fit_learning SHARED [--layers FOLDER]`.

`proposal` ranks the tables that an example may stand for, by how well each reads the page. `program` ranks a single
record's programs, by how well each reads the source's other pages.
"""

import asyncio
import gc
import os
import random
import tempfile
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np
from scipy.special import expit

from benchmarks import invented
from benchmarks.accuracy_pages import (
    COLLECTIONS,
    fold_of,
    fullest_layer,
    pages_of,
    read_json,
    render,
    scorecard,
    sources,
)
from benchmarks.lessons import Lesson, lessons_of
from benchmarks.weights import Array, Loss, Weights, best_first, matrix, minimised, names_of, parser_of, signs, store
from vexspider.errors import ExampleError
from vexspider.extract.judge.model import Features
from vexspider.extract.propose.programs import run
from vexspider.extract.table import Table
from vexspider.layer import Layer
from vexspider.learn.example import specs_of
from vexspider.learn.grow import grown_from, lone
from vexspider.learn.locate import locate, places_of
from vexspider.learn.seeds import all_proposals
from vexspider.learn.single import layout
from vexspider.page.model import Page
from vexspider.wrapper.model import Options

LESSONS = 8  # of one source
OTHER_PAGES = 5  # that a program is tried on
INVENTED, INVENTED_WEIGHT = 240, 0.4  # sites, and what each counts for; a labelled source counts for 8
PAIRS = 300  # of one field's programs that are compared
SHARPNESS = 12  # a table that trails the best by 0.1 in F1 counts for e^-1.2 of it
PENALTIES = {"proposal": 0.5, "program": 2.5}  # on the square of each weight's distance from its prior

# The labelled pages have too few cases of these, so their weights start from what is expected and not from 0.
DOUBTS = """line bare_text other_lines lone_item around_lone_item cut_by_marks later_cut far_container follows_a_line
outer_heading unmarked_heading unnamed passes_over first_of_several all_unnamed counted"""
PRIORS = dict.fromkeys(DOUBTS.split(), -0.7) | dict.fromkeys(
    ["sub_heading", "all_lines_anywhere", "run_of_lines"], -1.6
)
PRIORS |= {"cost": -1.0, "among_others": 1.0, "leaves_over": -3.0, "further_paragraphs": -3.5}
PRIORS |= {"lone_among_titles": -2.5, "later_item": -2.5}
PRIORS |= {"shared": 2.0}  # such a table is proposed only if it has more whole records than the plain one
PRIORS |= {"label": 1.1, "heading_of_list": 0.4, "take_names_field": 0.7, "in_teaser": -2.0, "subject_set_apart": -5.0}
FOR = (
    "records records_of_many_fields least_filled fit distinct share_of_page lone_names_page lone_captioned lone_spread"
)
FREE = "lone lone_few_fields many_fields runs shared"


class Choice(NamedTuple):
    """Things to choose between, each with its features and its merit from 0 to 1."""

    source: str
    features: list[Features]
    merits: list[float]


def _proposals(scorer: Any, source: str, page: Page, lesson: Lesson) -> Choice:
    specs = specs_of({}, lesson.examples)
    found = all_proposals(page, places_of(page, lesson.examples[0], specs), specs, Options())

    def f1(table: Table) -> float:
        rows = [{name: [cell.value for cell in cells] for name, cells in row.items()} for row in table.rows]
        return fmean(scorer.compare(lesson.records, rows, lesson.fields, None)[:2])

    merits = []
    for proposal in found:
        if not proposal.table or len(lesson.records) == 1:
            merits.append(float(not proposal.table and len(lesson.records) == 1))
        else:  # settling its cuts takes time, and helps only a table that has the records
            merits.append(f1(grown_from(proposal).table) if 0.15 < (raw := f1(proposal.table)) < 1 else raw)
    return Choice(source, [proposal.features for proposal in found], merits)


def _programs(source: Path, page: Page, lesson: Lesson, others: Sequence[tuple[Page, dict[str, Any]]]) -> list[Choice]:
    specs, cells = specs_of({}, lesson.examples), partial(scorecard(source).cells, fields=lesson.fields)
    places, candidates_of, choices = places_of(page, lesson.examples[0], specs), layout.candidates_of, []

    def watched(page: Page, name: str, *arguments: Any) -> Any:
        found = candidates_of(page, name, *arguments)
        candidates = [each for own in found for each in own]
        answers = ([(run(other, each.program), record) for other, record in others] for each in candidates)
        merits = [
            fmean(cells({name: answer and list(answer.values)}) == cells({name: r.get(name)}) for answer, r in own)
            for own in answers
        ]
        choices.append(Choice(source.name, [each.features for each in candidates], merits))
        return found

    with patch.object(layout, "candidates_of", watched):
        layout.single_layout(page, [lone(page, locate(page, places)[0], specs, Options())], [places], None, ())
    return choices


def choices_of(folder: Path, source: Path) -> tuple[list[Choice], list[Choice]]:
    page_of = cache(lambda name: Page(fullest_layer(folder, source, name)))
    same = [page["name"] for page in pages_of(source) if page["role"] in ("train", "same") and page["records"] == 1]
    proposals, programs = [], []
    for whole, part in lessons_of(source, LESSONS):
        page, rest = page_of(name := whole.page["name"]), [other for other in same if other != name]
        with suppress(ExampleError):
            proposals += [_proposals(scorecard(source), source.name, page, own) for own in (whole, part) if own]
            if name in same and rest:
                drawn = random.Random(name).sample(rest, min(len(rest), OTHER_PAGES))
                others = [(page_of(other), read_json(source / f"{other}.json")[0]) for other in drawn]
                programs += _programs(source, page, whole, others)
    return proposals, programs


def invented_choice(folder: Path, shared: Path, seed: int) -> Choice:
    records, page = invented.invented(seed)[1], Page(Layer.load(invented.layer_path(folder, seed)))
    lesson = Lesson({}, records, example := records[seed // 3 % 3], invented.fields_of(seed, example))
    return _proposals(scorecard(shared), "", page, lesson)


def _weights(choices: Sequence[Choice]) -> Array:
    counts = Counter(choice.source for choice in choices)
    return np.array([8 / max(counts[choice.source], 4) if choice.source else INVENTED_WEIGHT for choice in choices])


def fit(part: str, choices: Sequence[Choice]) -> dict[str, float]:
    weights = _weights(choices)[telling := [len(set(choice.merits)) > 1 for choice in choices]]
    choices = [choice for choice, tells in zip(choices, telling, strict=True) if tells]
    names = names_of(rows := [features for choice in choices for features in choice.features])
    x, prior = matrix(rows, names), np.array([PRIORS.get(name, 0.0) for name in names])
    merits = [np.array(choice.merits) for choice in choices]
    loss = best_first(x, merits, weights, SHARPNESS) if part == "proposal" else _pairs_in_order(x, merits, weights)
    return minimised(loss, names, PENALTIES[part], signs(names, FOR, FREE) if part == "proposal" else None, prior)[0]


def _pairs_in_order(x: Array, merits: Sequence[Array], weights: Array) -> Loss:
    """Many programs vote, so of any two the better is to weigh more."""
    sizes, merit = np.array(list(map(len, merits))), np.concatenate(merits)
    owner = np.repeat(np.arange(len(merits)), PAIRS)
    first, second = (sizes.cumsum() - sizes)[owner] + np.random.default_rng(0).integers(
        sizes[owner], size=(2, len(owner))
    )
    lead = merit[first] - merit[second]
    apart, weight = (x[first] - x[second]) * np.sign(lead)[:, None], np.abs(lead) * weights[owner] * 4 / PAIRS
    return lambda w: (weight @ np.logaddexp(0, -apart @ w), -apart.T @ (weight * expit(-apart @ w)))


def main() -> None:
    arguments = parser_of(__doc__).parse_args()
    chosen = [source for path in COLLECTIONS.values() for source in sources(arguments.shared.resolve() / path)]
    with tempfile.TemporaryDirectory() as scratch:
        render(folder := arguments.layers or Path(scratch), chosen, [])
        asyncio.run(invented.render(folder, range(INVENTED)))
        with ProcessPoolExecutor(os.cpu_count(), initializer=gc.set_threshold, initargs=(100_000,)) as pool:
            made_up = list(pool.map(partial(invented_choice, folder, arguments.shared.resolve()), range(INVENTED)))
            found = list(pool.map(partial(choices_of, folder), chosen))
    choices = {
        "proposal": [c for own, _ in found for c in own] + made_up,
        "program": [c for _, own in found for c in own],
    }

    def without(fold: int | None) -> Weights:
        return {
            part: fit(part, [each for each in own if not each.source or fold_of(each.source) != fold])
            for part, own in choices.items()
        }

    store(without, arguments.layers, halfway=True)


if __name__ == "__main__":
    main()
