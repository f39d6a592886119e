"""Accuracy on labelled pages, each rendered once: `python -m benchmarks.accuracy SHARED [--all] [--table]`.

SHARED holds `scorecard.py` and the collections `corpus`, `quirks` and `swde`. The run fails if a figure is worse than
its floor in accuracy_floors.json. `--all` adds the slow ones: SWDE, each paper's engine, and wrappers with no template.
`--table` does too, and prints the engines, and the default less each signal.
"""

import argparse
import gc
import os
import sys
import tempfile
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.accuracy_pages import is_early, layer_path, pages_of, read_json, render, scorecard, set_aside, sources
from vexspider.errors import ExampleError
from vexspider.extract.weights import EVIDENCE
from vexspider.layer import Layer
from vexspider.learn.example import load_examples
from vexspider.learn.induce import learn, viewport_for
from vexspider.learn.repair import repair
from vexspider.reader.reading import read
from vexspider.wrapper.model import Engine, Wrapper
from vexspider.wrapper.store import Store

FLOORS = Path(__file__).with_name("accuracy_floors.json")
LOWER_IS_BETTER = ("wrong_data", "invented", "unnoticed", "false_alarms", "later_alarms", "wrong_repairs")
COLUMNS = ("record_f1", "field_f1", "survived", "survived.restyle", "survived.redesign", "wrong_data", "invented")
SIGNALS = {
    "shape of the values": ("kind", "other_kind", "shape", "exact_shape", "motley", "length", "long", "characters"),
    "words of the values": ("words", "vocabulary"),
    "fill and variety": ("sparse", "dense", "constant", "varied"),
    "labels and headings": ("label", "other_label", "relabelled", "caption", "furniture"),
    "class words": ("class_words", "named"),
    "shape of the addresses": ("url", "other_url"),
    "look": ("size", "prominent", "prominence", "first", "linked", "struck", "unseen", "colour", "lines", "edges"),
    "visual relations": ("relations",),
}

Outcomes = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Variant:
    name: str
    engine: Engine = "default"
    without: tuple[str, ...] = ()
    bare: bool = False
    """The stored template and the class words are deleted from the wrapper."""
    every_page: bool = True
    repair: bool = False


DEFAULT = Variant("default", repair=True)


def run_source(folder: Path, source: Path, variants: Sequence[Variant]) -> list[Outcomes]:
    wrappers = {engine: _learn(folder, source, engine) for engine in {variant.engine for variant in variants}}
    return [_outcomes(folder, source, variant, wrappers[variant.engine]) for variant in variants]


def _learn(folder: Path, source: Path, engine: Engine) -> Wrapper | None:
    for mode in ["wide"] if engine == "vex" else ["layout", "live"]:
        if not (path := layer_path(folder, source, pages_of(source)[0]["name"], mode)).exists():
            continue
        draft = Wrapper(engine=engine, viewport=viewport_for(engine), render="live" if mode == "live" else "layout")
        try:
            wrapper = learn(draft, Layer.load(path), load_examples(source / "example.json", {}))
        except ExampleError:
            continue
        with tempfile.TemporaryDirectory() as scratch:  # what is measured is what a file can hold
            Store(scratch).save("source", wrapper)
            return Store(scratch).load("source")
    return None


def _outcomes(folder: Path, source: Path, variant: Variant, wrapper: Wrapper | None) -> Outcomes:
    if not wrapper:
        return {}
    wrapper = _bare(wrapper) if variant.bare else wrapper
    outcomes = {}
    with patch.dict(EVIDENCE, dict.fromkeys(variant.without, 0.0)):
        for page in pages_of(source):
            if variant.every_page or page["role"] in ("train", "same"):
                mode = "wide" if variant.engine == "vex" else wrapper.render
                layer = Layer.load(layer_path(folder, source, page["name"], mode))
                reading = read(wrapper, layer)
                outcomes[page["name"]] = outcome = {"records": reading.records, "status": reading.verdict.status}
                flagged = variant.repair and reading.verdict.status in ("degraded", "broken")
                if flagged and (repaired := repair(wrapper, layer).wrapper):
                    outcome["repaired"] = read(repaired, layer).records
    return outcomes


def _bare(wrapper: Wrapper) -> Wrapper:
    [layout] = wrapper.layouts
    profiles = {name: profile.model_copy(update={"class_words": {}}) for name, profile in layout.profiles.items()}
    return wrapper.model_copy(update={"layouts": [layout.model_copy(update={"template": None, "profiles": profiles})]})


def figures(outcomes: Mapping[Path, Outcomes], chosen: Sequence[Path]) -> dict[str, Any]:
    """The scorer's figures, with each count as `[hits, of]`."""
    collection = chosen[0].parent
    scorer = scorecard(collection.parent)
    rows = scorer.score_pages(collection, {source.name: outcomes[source] for source in chosen})
    summary = scorer.summarise(rows)
    # The scorer leaves these out when no page was repaired.
    unrepaired = {"working_after_repair": summary["survived"], "wrong_repairs": [0, 0]}
    return {**unrepaired, **summary, "perfect_pages": [sum(row["record"] == 1 for row in rows), len(rows)]}


def shown(value: Any) -> str:
    return "{} of {}".format(*value) if isinstance(value, list) else str(value)


def misses(results: Mapping[str, Mapping[str, Any]]) -> list[str]:
    missed = []
    floors = read_json(FLOORS)
    for group in results:
        for name, floor in floors[group].items():
            value = results[group][name]
            number = value[0] / max(value[1], 1) if isinstance(value, list) else value
            print(f"{group:28} {name:22} {shown(value):12} floor {floor}")
            if number > floor if name in LOWER_IS_BETTER else number < floor:
                missed.append(f"{group}: {name} is {shown(value)}, and its floor is {floor}")
    return missed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--table", action="store_true")
    parser.add_argument("--layers", type=Path, help="keep the rendered layers here, and use those that are")
    arguments = parser.parse_args()
    shared, table = arguments.shared.resolve(), arguments.table
    corpus, quirks, swde = (sources(shared / name) for name in ("corpus", "quirks", "swde"))
    early = [source for source in corpus if is_early(source)]
    repeated = [s for s in corpus if read_json(s / "source.json")["layout"] in ("list", "grid", "table")]
    vex, deepdesign = (Variant(engine, engine, every_page=table) for engine in ("vex", "deepdesign"))
    bare = Variant("without template and class words", bare=True, every_page=table)
    plan = {DEFAULT: corpus + quirks}
    if arguments.all or table:
        plan[DEFAULT] += swde
        plan |= {vex: corpus if table else early, deepdesign: corpus if table else repeated, bare: corpus}
    plan |= {Variant(f"without {name}", without=signals): corpus for name, signals in SIGNALS.items() if table}

    outcomes: dict[Variant, dict[Path, Outcomes]] = {variant: {} for variant in plan}
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.layers or Path(scratch)
        render(folder, plan[DEFAULT], plan.get(vex, []))
        jobs = {source: [variant for variant in plan if source in plan[variant]] for source in plan[DEFAULT]}
        with ProcessPoolExecutor(os.cpu_count(), initializer=gc.set_threshold, initargs=(100_000,)) as pool:
            for source, own in zip(jobs, pool.map(run_source, [folder] * len(jobs), jobs, jobs.values()), strict=True):
                for variant, result in zip(jobs[source], own, strict=True):
                    outcomes[variant][source] = result

    groups = {
        "corpus": (DEFAULT, corpus),
        "corpus, set aside": (DEFAULT, set_aside(shared / "corpus")),
        "quirks": (DEFAULT, quirks),
        "swde": (DEFAULT, swde),
        "vex, 2000 to 2004": (vex, early),
        "deepdesign, repeated records": (deepdesign, repeated),
        "no template or class words": (bare, corpus),
    }
    taken = {
        group: (variant, chosen) for group, (variant, chosen) in groups.items() if chosen[0] in plan.get(variant, ())
    }
    missed = misses({group: figures(outcomes[variant], chosen) for group, (variant, chosen) in taken.items()})
    if table:
        print(f"\n| | {' | '.join(COLUMNS)} |\n|{'---|' * (len(COLUMNS) + 1)}")
        for variant in plan:
            row = figures(outcomes[variant], corpus)
            print(f"| {variant.name} | {' | '.join(shown(row[column]) for column in COLUMNS)} |")
    print(*missed, sep="\n", file=sys.stderr)
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
