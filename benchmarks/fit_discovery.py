"""Fit the models of `vexspider.discover`: `python -m benchmarks.fit_discovery SHARED [--layers FOLDER]`.

It rewrites their weights, from the sources that are not set aside. Later models take the choices of earlier ones, so
after a large change it is run twice.
"""

import gc
import json
import os
import tempfile
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from benchmarks.accuracy_pages import render, set_aside
from benchmarks.discovery_cases import Case, collections, designs_of, draws, like_cases, page_of, table_cases, teach
from benchmarks.fit import FOR as FOR_A_FIELD
from benchmarks.weights import Array, minimised, parser_of, signs
from vexspider.discover import model
from vexspider.discover.like.survey import Survey

FITTED_ON = ("corpus", "swde", "sites", "courts", "recipes", "products", "court_years", "quirks")
ONLY_TABLES = ("court_years", "quirks")
PENALTIES = {"regions": 0.1, "columns": 0.1, "is_lone": 0.1, "in_list": 0.05, "on_page": 0.05, "has_records": 0.02}
RANKING = ("regions", "columns")  # one of their rivals is always right

# Where siblings are compared, a feature can only speak for, or only against, as its meaning says.
FOR = f"""{FOR_A_FIELD} label_names previous_names heading_names classes_names around_names same_words same_shapes
same_addresses siblings in_order near_others votes_by_text votes_by_class votes_by_tag stated_there stated_by_name
stated stated_as_named echoed in_own_address
kind_of_page best_evidence stands_out more_items fill full share_found fields_found count
cut_label cut_typed cut_start"""
FREE = "text address is_list base lone only_stated is_shared main_heading cut"


def fit(name: str, cases: Sequence[Case]) -> dict[str, float]:
    """A conditional logit: the right rivals are to have the most chance between them, or else the choice of none."""
    cases = [case for case in cases if case.rivals]
    names = sorted({feature for case in cases for rival in case.rivals for feature in rival})
    x = np.array([[rival.get(n, 0.0) for n in names] for case in cases for rival in case.rivals], dtype=np.float32)
    sizes = [len(case.rivals) for case in cases]
    starts, weight = np.cumsum([0, *sizes[:-1]]), np.array([case.weight for case in cases])
    right = np.array([is_right for case in cases for is_right in case.right])
    none_is_right = np.array([not any(case.right) for case in cases])

    def loss(w: Array) -> tuple[float, Array]:
        rivals = np.exp(np.clip((x @ w.astype(np.float32)).astype(np.float64), -200, 200))
        total = np.add.reduceat(rivals, starts) + (name not in RANKING)
        wanted = np.add.reduceat(rivals * right, starts) + none_is_right
        slopes = rivals * (np.repeat(weight / total, sizes) - right * np.repeat(weight / wanted, sizes))
        return weight @ np.log(total / wanted), slopes.astype(np.float32) @ x

    is_signed = name in ("in_list", "on_page", "has_records")
    fitted, _ = minimised(loss, names, PENALTIES[name], signs(names, FOR, FREE) if is_signed else None)
    return {n: round(float(w), 2) for n, w in fitted.items() if round(w, 2)}


def _cases(folder: Path, source: Path, others: Sequence[Path], models: Sequence[str]) -> list[Case]:
    if "regions" in models:
        return [case for design in designs_of(source) for case in table_cases(folder, source, design)]
    if source.parent.name in ONLY_TABLES:
        return []
    survey = Survey(page_of(folder, source))
    return [
        case
        for draw in draws(source, [each for each in others if each.parent.name not in ONLY_TABLES])
        for case in like_cases(folder, survey, source, *draw)
    ]


def harvest(folder: Path, chosen: Sequence[Path], models: Sequence[str]) -> list[Case]:
    count = len(chosen)
    with ProcessPoolExecutor(os.cpu_count(), initializer=gc.set_threshold, initargs=(100_000,)) as pool:
        list(pool.map(teach, [folder] * count, chosen))
        return [
            c for own in pool.map(_cases, [folder] * count, chosen, [chosen] * count, [models] * count) for c in own
        ]


def open_sources(shared: Path) -> list[Path]:
    sets = collections(shared)
    return [source for name in FITTED_ON for source in sets[name] if source not in set_aside(sets[name])]


def main() -> None:
    arguments = parser_of(__doc__).parse_args()
    chosen = open_sources(arguments.shared.resolve())
    with tempfile.TemporaryDirectory() as scratch:
        render(folder := arguments.layers or Path(scratch), chosen, [])
        for models in (("regions", "columns", "is_lone"), ("in_list", "on_page", "has_records")):
            cases = harvest(folder, chosen, models)
            model.WEIGHTS.update({name: fit(name, [case for case in cases if case.model == name]) for name in models})
            Path(model.__file__).with_name("weights.json").write_text(json.dumps(model.WEIGHTS, indent=1) + "\n")


if __name__ == "__main__":
    main()
