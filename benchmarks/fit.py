"""Fit the judge: `python -m benchmarks.fit SHARED [--layers FOLDER] [--outcomes FILE]` rewrites its weights.

The weights also steer what is proposed, so they move only halfway to the new fit. With `--layers`, it leaves there one
more set of weights for each third of the sites, fitted without that third, which `benchmarks.accuracy` can score by.
"""

import gc
import os
import pickle
import random
import tempfile
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np
from scipy.special import expit

from benchmarks import redesigns
from benchmarks.accuracy_pages import COLLECTIONS, fold_of, read_json, render, sources
from benchmarks.fit_cases import JudgedTable, Outcome, outcomes_of, outcomes_of_invented
from benchmarks.weights import Array, Weights, best_first, matrix, minimised, names_of, parser_of, signs, store
from vexspider.extract.judge import model
from vexspider.extract.judge.model import Features
from vexspider.extract.judge.tables import ColumnEvidence, column_features

# What all of one source's cases of each kind count for.
KIND_WEIGHTS = {"same": 5.0, "later": 4.0, "none": 4.0, "mutant": 1.5, "emptied": 0.7, "sibling": 0.5, "stranger": 0.7}
KIND_WEIGHTS["invented"] = 2.0
RIVALS = 0.5  # what a case's other tables count for against its best one, and so do its losing columns
PENALTY = 0.03  # on the square of each weight
DISCOUNTS = (0.0, 0.25, 0.5, 0.75)
ARE_RECORDS = 0.5  # the field F1 from which a table has the wrapper's records

FOR = """same_look kind shape exact_shape long words vocabulary label class_words named url prominent relations template
code top_vote votes anchors label_agrees data_agrees found evidence total_evidence stored as_it_looked"""
FREE = "text address single option rival base values share_of_page vouched"
LIKENESS = """kind other_kind shape exact_shape motley length characters long words vocabulary varied dense label
class_words named url other_url size same_look prominence prominent first lines edges linked unseen colour caption
relations far in_margin repeated second other_target unlinked other_section code"""


def _logistic(x: Array, truth: Array, weight: Array, names: Sequence[str]) -> tuple[dict[str, float], float]:
    """The weights of a logistic regression, and its loss."""

    def loss(w: Array) -> tuple[float, Array]:
        odds = x @ w
        return weight @ (np.logaddexp(0, odds) - truth * odds), x.T @ (weight * (expit(odds) - truth))

    return minimised(loss, names, PENALTY, signs(names, FOR, FREE))


def _case_weights(outcomes: Sequence[Outcome]) -> list[float]:
    counts = Counter((outcome.source, outcome.kind) for outcome in outcomes)
    return [KIND_WEIGHTS[outcome.kind] / counts[outcome.source, outcome.kind] ** 0.5 for outcome in outcomes]


def _tells(outcome: Outcome, features: Features, right: bool) -> bool:
    """A value that the mutator took out may still be mentioned elsewhere. Taking that is neither right nor wrong."""
    return not (outcome.kind == "mutant" and right and features.get("absent", 0.0) > 0.5)


def _fit_fields(outcomes: Sequence[Outcome]) -> Weights:
    samples: list[tuple[Features, bool, float]] = []
    for outcome, weight in zip(outcomes, _case_weights(outcomes), strict=True):
        # A column is asked about once its table is taken. Those of other tables only show what sets a right one apart.
        best = max(outcome.tables, key=lambda table: table.field_f1, default=None)
        if not best or best.field_f1 < ARE_RECORDS:
            continue
        rivals = [column for table in outcome.tables if table is not best for column in table.columns.values()]
        for own, bias, share in (
            (best.columns.values(), "", 1),
            (rivals, "rival", RIVALS),
            (outcome.options, "option", RIVALS),
        ):
            telling = [(features, right) for features, right in own if _tells(outcome, features, right)]
            samples += [(features | {bias: 1.0}, right, weight * share / len(own)) for features, right in telling]
    rows, truth, weights = zip(*samples, strict=True)
    names = [name for name in names_of(rows) if name]
    x, soft = matrix(rows, names), np.isin(names, LIKENESS.split())
    vouched = x[:, [names.index("vouched")]]
    fits = {d: _logistic(x * (1 - d * vouched * soft), np.array(truth), np.array(weights), names) for d in DISCOUNTS}
    discount = min(fits, key=lambda each: fits[each][1])
    fitted = fits[discount][0]
    return {
        "field": {name: w for name, w in fitted.items() if name not in (*LIKENESS.split(), "option", "rival")},
        "likeness": {name: w for name, w in fitted.items() if name in LIKENESS.split()},
        "discount": {"vouched": discount},
    }


def _fit_tables(outcomes: Sequence[Outcome]) -> dict[str, float]:
    samples = []
    for outcome, weight in zip(outcomes, _case_weights(outcomes), strict=True):
        # Only the winner is asked whether it has the records. Another site's say nothing of what this one's are worth.
        if (tables := [table for table in outcome.tables if table.features]) and outcome.kind != "sibling":
            best = max(tables, key=lambda table: model.table_rank(table.features))
            samples.append((best.features, best.field_f1 >= ARE_RECORDS, weight))
    rows, truth, weights = zip(*samples, strict=True)
    names = names_of(rows)
    return _logistic(matrix(rows, names), np.array(truth), np.array(weights), names)[0]


def _fit_ranks(outcomes: Sequence[Outcome]) -> dict[str, float]:
    """Of each page's tables, the best ones are to come first."""
    rows, are_best, weights = [], [], []
    for outcome, weight in zip(outcomes, _case_weights(outcomes), strict=True):
        tables = [table for table in outcome.tables if table.features]
        merits = np.array([table.field_f1 + table.record_f1 for table in tables])
        if len(tables) > 1 and merits.max() >= ARE_RECORDS:
            rows += [table.features for table in tables]
            are_best.append(np.where(merits >= merits.max() - 0.01, 0.0, -np.inf))
            weights.append(weight)
    loss = best_first(matrix(rows, names := names_of(rows)), are_best, np.array(weights), 1)
    return minimised(loss, names, PENALTY, signs(names, FOR, FREE))[0]


def fit(outcomes: Sequence[Outcome]) -> Weights:
    """Each model builds on the one before."""
    outcomes = _of_sound_wrappers(outcomes)
    model.WEIGHTS.update(_fit_fields(outcomes))
    outcomes = [replace(outcome, tables=list(map(_judged_again, outcome.tables))) for outcome in outcomes]
    model.WEIGHTS["rank"] = _fit_ranks(outcomes)
    model.WEIGHTS["table"] = _fit_tables(outcomes)
    return {part: model.WEIGHTS[part] for part in ("field", "likeness", "discount", "rank", "table")}


def _of_sound_wrappers(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """A wrapper that was learned wrongly fits its pages as well as any. Its cases would teach that no page is sure."""
    same = (outcome for outcome in outcomes if outcome.kind == "same")
    unsound = {outcome.source for outcome in same if all(table.field_f1 < ARE_RECORDS for table in outcome.tables)}
    return [outcome for outcome in outcomes if outcome.source not in unsound]


def _judged_again(table: JudgedTable) -> JudgedTable:
    odds = {name: model.field_odds(features) for name, (features, _) in table.columns.items()}
    columns = [ColumnEvidence(odds.get(name, -np.inf), *fills) for name, fills in table.fills.items()]
    return table._replace(features=table.features and table.features | column_features(columns, table.rows))


def harvest(shared: Path, folder: Path) -> list[Outcome]:
    collections = {name: sources(shared / path) for name, path in COLLECTIONS.items()}
    chosen = [source for own in collections.values() for source in own]
    invented = redesigns.write(folder / "sources", shared / "scorecard.py")
    render(folder, [*chosen, *invented], [])
    siblings, strangers = [], []
    fields = {source: read_json(source / "source.json")["fields"] for source in chosen}
    for source in chosen:
        chance = random.Random(source.name)
        alike = [s for s in chosen if s.parent == source.parent and s != source and fields[s] == fields[source]]
        siblings.append(chance.choice(alike) if alike else None)
        strangers.append(chance.choice([s for s in chosen if len(fields[s].keys() & fields[source].keys()) < 2]))
    with ProcessPoolExecutor(os.cpu_count(), initializer=gc.set_threshold, initargs=(100_000,)) as pool:
        labelled = pool.map(partial(outcomes_of, folder), chosen, siblings, strangers)
        return list(chain(*labelled, *pool.map(partial(outcomes_of_invented, folder), invented)))


def main() -> None:
    parser = parser_of(__doc__)
    parser.add_argument("--outcomes", type=Path, help="keep the judged tables in this file, or fit those that it has")
    arguments = parser.parse_args()
    if arguments.outcomes and arguments.outcomes.exists():
        outcomes = pickle.loads(arguments.outcomes.read_bytes())
    else:
        with tempfile.TemporaryDirectory() as scratch:
            outcomes = harvest(arguments.shared.resolve(), arguments.layers or Path(scratch))
    if arguments.outcomes:
        arguments.outcomes.write_bytes(pickle.dumps(outcomes))
    store(lambda fold: fit([each for each in outcomes if fold_of(each.source) != fold]), arguments.layers, halfway=True)


if __name__ == "__main__":
    main()
