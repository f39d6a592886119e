"""Accuracy on labelled pages, each rendered once: `python -m benchmarks.accuracy SHARED [options]`.

SHARED holds `scorecard.py` and the labelled collections. The run fails if a figure is worse than its floor in
accuracy_floors.json.
"""

import argparse
import gc
import os
import sys
import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean
from typing import Any
from unittest.mock import patch

from benchmarks import discovery, mutator, retaught
from benchmarks import groups as nested
from benchmarks.accuracy_pages import (
    COLLECTIONS,
    as_by_the_command,
    fold_of,
    is_early,
    layer_of,
    mode_of,
    pages_of,
    read_json,
    render,
    scorecard,
    set_aside,
    sources,
)
from vexspider.extract.judge.model import WEIGHTS
from vexspider.learn.repair.whole import repair
from vexspider.reader.reading import read
from vexspider.wrapper.model import Engine, Wrapper

FLOORS = Path(__file__).with_name("accuracy_floors.json")
LOWER_IS_BETTER = (
    "wrong_data", "invented", "unnoticed", "wrong_when_ok", "false_alarms", "later_alarms", "wrong_repairs",
    "wrong_when_sure", "made_worse",
)  # fmt: skip
COLUMNS = ("record_f1", "field_f1", "survived", "survived.restyle", "survived.redesign", "wrong_data", "invented")
SIGNALS = {
    "shape of the values": (
        "kind", "other_kind", "lost_kind", "shape", "exact_shape", "motley", "length", "long", "characters", "code",
    ),
    "words of the values": ("words", "vocabulary"),
    "labels and headings": ("label", "other_label", "relabelled", "caption", "furniture"),
    "class words": ("class_words", "named"),
    "look": (
        "same_look", "size", "prominent", "prominence", "first", "linked", "struck", "unseen", "colour", "lines",
        "edges",
    ),
    "visual relations": ("relations",),
}  # fmt: skip
BANDS = (0.0, 0.8, 0.9, 0.97, 0.99)  # of confidence
SAMPLE = 4  # the sample has one source in this many, by name

Outcomes = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Variant:
    engine: Engine = "default"
    without: tuple[str, ...] = ()
    """Features that are given no weight."""
    bare: bool = False
    """The stored template, the programs and the class words are deleted from the wrapper."""
    scrambled: bool = False
    """Each page has other tags and classes, and looks as it did."""
    roles: tuple[str, ...] = ("train", "same", "later", "empty", "broken")
    repair: bool = False


DEFAULT = Variant(repair=True)
TEMPLATE_PAGES = ("train", "same")


def run_source(folder: Path, source: Path, variants: Sequence[Variant], folds: Sequence[Any]) -> list[Outcomes]:
    with patch.dict(WEIGHTS, folds[fold_of(source.name)] if folds else {}):
        wrappers = {engine: as_by_the_command(folder, source, engine) for engine in {each.engine for each in variants}}
        return [_outcomes(folder, source, variant, wrappers[variant.engine]) for variant in variants]


def _outcomes(folder: Path, source: Path, variant: Variant, wrapper: Wrapper | None) -> Outcomes:
    if not wrapper:
        return {}
    wrapper = _bare(wrapper) if variant.bare else wrapper
    outcomes = {}
    with ExitStack() as patches:
        for part in ("field", "likeness"):
            patches.enter_context(patch.dict(WEIGHTS[part], dict.fromkeys(variant.without, 0.0)))
        for page in (page for page in pages_of(source) if page["role"] in variant.roles):
            layer = layer_of(folder, source, page["name"], mode_of(wrapper))
            layer = mutator.with_other_tags(layer, seed=1) if variant.scrambled else layer
            reading = read(wrapper, layer)
            outcomes[page["name"]] = outcome = {"records": reading.records, "status": reading.verdict.status}
            outcome["confidence"] = dict(reading.verdict.confidence)
            flagged = variant.repair and page["role"] != "same" and reading.verdict.status in ("degraded", "broken")
            if flagged and (repaired := repair(wrapper, layer).wrapper):
                outcome["repaired"] = read(repaired, layer).records
    return outcomes


def _bare(wrapper: Wrapper) -> Wrapper:
    [layout] = wrapper.layouts
    profiles = {name: profile.model_copy(update={"class_words": {}}) for name, profile in layout.profiles.items()}
    bare = layout.model_copy(update={"template": None, "programs": {}, "profiles": profiles})
    return wrapper.model_copy(update={"layouts": [bare], "data": []})


def figures(outcomes: Mapping[Path, Outcomes], chosen: Sequence[Path], variant: Variant) -> dict[str, Any]:
    """The scorer's figures, with each count as `[hits, of]`."""
    scorer = scorecard(chosen[0].parent)
    rows = [
        row | {"source": str(source)}
        for source in chosen
        for row in scorer.score_pages(source.parent, {source.name: outcomes[source]})
        if row["role"] in variant.roles
    ]
    summary = scorer.summarise(rows)
    # The scorer leaves these out when no page was repaired.
    unrepaired = {"working_after_repair": summary["survived"], "wrong_repairs": [0, 0]}
    counts = {name: [sum(row["record"] >= least for row in rows), len(rows)] for name, least in _WORKING.items()}
    return {**unrepaired, **summary, **counts}


_WORKING = {"perfect_pages": 1.0, "working_pages": 0.9}


def calibration(outcomes: Mapping[Path, Outcomes]) -> list[str]:
    """A table of how often the emitted columns of each confidence are right. Each source counts once in a band."""
    bands: dict[float, dict[Path, list[tuple[float, bool]]]] = {least: defaultdict(list) for least in BANDS}
    for source, pages in outcomes.items():
        scorer, fields = scorecard(source), read_json(source / "source.json")["fields"]
        for page, outcome in pages.items():
            wanted = {cell for record in read_json(source / f"{page}.json") for cell in scorer.cells(record, fields)}
            for name, chance in outcome["confidence"].items():
                cells = [cell for record in outcome["records"] for cell in scorer.cells({name: record[name]}, fields)]
                is_right = sum(cell in wanted for cell in cells) >= 0.9 * len(cells)
                bands[max(least for least in BANDS if least <= chance)][source].append((chance, is_right))
    lines = ["| Confidence from | Columns | Sources | Mean confidence | Right |", "|--:|--:|--:|--:|--:|"]
    for least, own in bands.items():
        said, right = (fmean([fmean(e[n] for e in columns) for columns in own.values()] or [0]) for n in (0, 1))
        lines.append(f"| {least} | {sum(map(len, own.values()))} | {len(own)} | {said:.3f} | {right:.3f} |")
    return lines


def shown(value: Any) -> str:
    return "{} of {}".format(*value) if isinstance(value, list) else str(value)


def misses(results: Mapping[str, Mapping[str, Any]]) -> list[str]:
    missed = []
    floors = read_json(FLOORS)
    for group in results:
        for name, floor in floors[group].items():
            value = results[group][name]
            number = value[0] / max(value[1], 1) if isinstance(value, list) else value
            print(f"{group:32} {name:22} {shown(value):12} floor {floor}")
            if number > floor if name in LOWER_IS_BETTER else number < floor:
                missed.append(f"{group}: {name} is {shown(value)}, and its floor is {floor}")
    return missed


def groups_of(shared: Path, arguments: argparse.Namespace) -> dict[str, tuple[Variant, list[Path]]]:
    """What is scored: each group is one variant on some sources."""
    sets = {name: sources(shared / path) for name, path in COLLECTIONS.items()}
    if arguments.sample:
        sample = [source for name, own in sets.items() if name not in ("quirks", "sites") for source in own[::SAMPLE]]
        return {"sample": (DEFAULT, sample), "quirks": (DEFAULT, sets["quirks"])}
    corpus, verdicts = sets["corpus"], ("corpus", "courts", "court_years", "recipes")
    groups = {name: (DEFAULT, own) for name, own in sets.items()}
    groups |= {f"{name}, set aside": (DEFAULT, set_aside(sets[name])) for name in verdicts}
    groups["verdicts"] = DEFAULT, [source for name in verdicts for source in sets[name]]
    groups["scrambled"] = Variant(scrambled=True, roles=TEMPLATE_PAGES), corpus
    if arguments.all:
        repeated = [s for s in corpus if read_json(s / "source.json")["layout"] in ("list", "grid", "table")]
        groups["vex, 2000 to 2004"] = Variant("vex", roles=TEMPLATE_PAGES), list(filter(is_early, corpus))
        groups["deepdesign, repeated records"] = Variant("deepdesign", roles=TEMPLATE_PAGES), repeated
        groups["no rules or class words"] = Variant(bare=True, roles=TEMPLATE_PAGES), corpus
    if arguments.table:
        changing = [s for s in corpus + sets["court_years"] if any(page["role"] == "later" for page in pages_of(s))]
        groups["table: all features"] = DEFAULT, changing
        for name, features in SIGNALS.items():
            groups[f"table: without {name}"] = replace(DEFAULT, without=features, repair=False), changing
    return groups


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--sample", action="store_true", help="only a fixed sample of the sources")
    parser.add_argument("--all", action="store_true", help="also other examples, the papers' engines, and no rules")
    parser.add_argument("--table", action="store_true", help="also a table of what each kind of feature is worth")
    parser.add_argument("--layers", type=Path, help="keep the rendered layers here, and use those that are")
    parser.add_argument("--left-out", action="store_true", help="judge each site by the fit in --layers that lacked it")
    arguments = parser.parse_args()
    if arguments.left_out and not (arguments.layers and (arguments.layers / "folds.json").exists()):
        parser.error("--left-out needs the --layers of a run of benchmarks.fit")
    folds = read_json(arguments.layers / "folds.json") if arguments.left_out else []
    groups = groups_of(arguments.shared.resolve(), arguments)
    jobs: dict[Path, list[Variant]] = {}
    for variant, chosen in groups.values():
        for source in chosen:
            jobs[source] = list(dict.fromkeys([*jobs.get(source, ()), variant]))

    outcomes: dict[Variant, dict[Path, Outcomes]] = {variant: {} for variant, _ in groups.values()}
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.layers or Path(scratch)
        render(folder, list(jobs), [source for source, own in jobs.items() if any(v.engine == "vex" for v in own)])
        with ProcessPoolExecutor(os.cpu_count(), initializer=gc.set_threshold, initargs=(100_000,)) as pool:
            results = pool.map(run_source, [folder] * len(jobs), jobs, jobs.values(), [folds] * len(jobs))
            for source, own in zip(jobs, results, strict=True):
                for variant, result in zip(jobs[source], own, strict=True):
                    outcomes[variant][source] = result
            recipes = [source for source in jobs if source.parent.name == "recipes"]
            grouped = dict(zip(recipes, pool.map(nested.outcomes_of, [folder] * len(recipes), recipes), strict=True))
            others = retaught.scored(folder, list(jobs), folds, pool) if arguments.all else {}
            unaided = discovery.scored(folder, arguments.shared.resolve(), pool, is_sample=arguments.sample)

    scored = {group: figures(outcomes[variant], chosen, variant) for group, (variant, chosen) in groups.items()}
    table = {group.removeprefix("table: "): scored.pop(group) for group in groups if group.startswith("table: ")}
    parts = (
        {"sample groups": recipes}
        if arguments.sample
        else {"groups": recipes, "groups, set aside": set_aside(sorted(recipes))}
    )
    scored |= {
        name: nested.figures_of([own for source in chosen for own in grouped[source]]) for name, chosen in parts.items()
    }
    missed = misses(scored | others | unaided)
    print("", *calibration(outcomes[DEFAULT]), sep="\n")
    if table:
        print(f"\n| | {' | '.join(COLUMNS)} |\n|{'---|' * (len(COLUMNS) + 1)}")
        for name, row in table.items():
            print(f"| {name} | {' | '.join(shown(row[column]) for column in COLUMNS)} |")
    print(*missed, sep="\n", file=sys.stderr)
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
