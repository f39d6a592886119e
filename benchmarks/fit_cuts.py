"""Fit the ranking of cuts: `python -m benchmarks.fit_cuts SHARED [--layers FOLDER]`.

Each case shows one example with all of its column, a few of its texts or none. A cut is as good as it reads them all.
"""

import os
import random
import re
import tempfile
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from benchmarks.accuracy_pages import COLLECTIONS, fold_of, render, sources
from benchmarks.cut_cases import Column, columns_of
from benchmarks.cut_faults import fault_columns
from benchmarks.weights import best_first, minimised, names_of, parser_of, store
from vexspider.extract.cut.candidates import candidates
from vexspider.extract.cut.likeness import Likeness
from vexspider.extract.cut.search import Trial
from vexspider.extract.cut.spans import SEPARATORS, Span, Text, span_of
from vexspider.extract.cut.taught import Taught
from vexspider.extract.judge.model import Features
from vexspider.wrapper.cut import Cut

JOINED = 8  # ways in which each list's values are joined
SHOWN = (1, 1, 5, None, None, None)  # texts of a column that learning sees
CUTS = 150  # of one case
ON_PAGES, FAULT = 3, 60  # what a column of a labelled page, and one of a known fault, count for against a joined one
NONE = 0.3  # what a missed value is worth: no data is better than wrong data
PENALTY = 0.3  # on the square of each weight
SHARPNESS = 50  # a cut that misreads one text in fifty more than the best counts for 1/e of it
AGAINST = re.compile("^(side|splits|other|lone|new)_|_(taken|shape|length|new)$|_with(out)?_|_for_words")
"""The features that measure a difference from the example. They can only speak against a cut."""


class Case(NamedTuple):
    source: str
    is_joined: bool
    features: list[Features]
    merits: list[float]


def case_of(column: Column, shown: int | None = None) -> Case:
    chance = random.Random(column.entries[0][0].string)
    lesson = Taught(*column.entries[0])
    trial = Trial([lesson], [text for text, _ in column.entries[: shown or chance.choice(SHOWN)]])
    compare = Likeness(lesson).of
    likeness = cache(lambda index, span: compare(trial.texts[index], span))
    cuts = [(cut, parts) for cut, parts in candidates(lesson, Cut()) if lesson.is_given_by(cut)]
    cuts.sort(key=lambda entry: sum(map(len, entry[1])) + 3 * chance.random())  # the simplest are the real rivals
    rows, merits = [], []
    for cut, parts in cuts[:CUTS]:
        features: Counter[str] = Counter()
        for index, text in enumerate(trial.texts):
            features.update(
                {name: trial.weight * own for name, own in likeness(index, span_of(text, cut)).items() if own}
            )
        for part in parts:
            features.update(part)
        rows.append(dict(features))
        merits.append(merit(cut, column))
    return Case(column.source, column.is_joined, rows, merits)


def merit(cut: Cut, column: Column) -> float:
    """The share of the other texts that it reads rightly."""

    def value(text: Text, span: Span | None) -> str:
        return text.string[slice(*span)].strip(SEPARATORS) if span else ""

    pairs = ((value(text, span_of(text, cut)), value(text, span)) for text, span in column.entries[1:])
    return fmean(1.0 if read == wanted else NONE * (not read) for read, wanted in pairs)


def cases_of(folder: Path, source: Path) -> list[Case]:
    return [case for case in map(case_of, columns_of(folder, source, JOINED)) if len(set(case.merits)) > 1]


def fit(cases: Sequence[Case]) -> dict[str, float]:
    cases = [*cases, *(case_of(*fault) for fault in fault_columns())]
    rows = [features for case in cases for features in case.features]
    places = {name: place for place, name in enumerate(names_of(rows))}
    starts = np.cumsum([0, *map(len, rows)])
    x = csr_array(([float(v) for row in rows for v in row.values()], [places[n] for row in rows for n in row], starts))
    weights = np.array([1.0 if case.is_joined else ON_PAGES if case.source else FAULT for case in cases])
    loss = best_first(x, [np.array(case.merits) for case in cases], weights, SHARPNESS)
    return minimised(loss, list(places), PENALTY, [(None, 0 if AGAINST.search(name) else None) for name in places])[0]


def main() -> None:
    arguments = parser_of(__doc__).parse_args()
    chosen = [source for path in COLLECTIONS.values() for source in sources(arguments.shared.resolve() / path)]
    with tempfile.TemporaryDirectory() as scratch:
        render(folder := arguments.layers or Path(scratch), chosen, [])
        with ProcessPoolExecutor(os.cpu_count()) as pool:
            cases = [case for own in pool.map(partial(cases_of, folder), chosen) for case in own]
    store(lambda fold: {"cut": fit([case for case in cases if fold_of(case.source) != fold])}, arguments.layers)


if __name__ == "__main__":
    main()
