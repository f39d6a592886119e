"""Accuracy when a source is taught otherwise than by its own example, which the engine was written with in view."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple
from unittest.mock import patch

from benchmarks.accuracy_pages import (
    as_by_the_command,
    fold_of,
    layer_of,
    mode_of,
    pages_of,
    read_json,
    scorecard,
    set_aside,
    sources,
)
from benchmarks.lessons import Lesson, lessons_of
from vexspider.errors import ExampleError
from vexspider.extract.judge.model import WEIGHTS
from vexspider.learn.example import examples_from
from vexspider.learn.induce import learn
from vexspider.reader.reading import read
from vexspider.wrapper.model import Wrapper

LESSONS = 2  # of one source
OTHER_PAGES = 2  # of the taught page's template that are read
WAYS = ("another example", "one to three fields")

Read = list[tuple[float, bool]]
"""Each page's record F1, and whether it was called `ok`."""


class Outcomes(NamedTuple):
    ways: dict[str, Read]
    corrections: list[tuple[float, float]]
    """For each wrapper that misreads a record, its mean record F1 before and after it is given that record."""


def _pages(source: Path, lesson: Lesson) -> list[str]:
    same = [page for page in pages_of(source) if page["role"] in ("train", "same")]
    others = [page for page in same if page != lesson.page][:OTHER_PAGES] if lesson.page in same else []
    return [page["name"] for page in [lesson.page] * (len(lesson.records) > 1) + others]


def _read(folder: Path, source: Path, lesson: Lesson, wrapper: Wrapper) -> Read:
    found = []
    for name in _pages(source, lesson):
        reading = read(wrapper, layer_of(folder, source, name, mode_of(wrapper)))
        f1 = scorecard(source).compare(read_json(source / f"{name}.json"), reading.records, lesson.fields, None)[0]
        found.append((f1, reading.verdict.status == "ok"))
    return found


def _corrected(folder: Path, source: Path, lesson: Lesson, wrapper: Wrapper, page: str) -> Wrapper | None:
    """The wrapper with the first record that it misreads on the page, or as it was if that is refused."""
    layer, compare = layer_of(folder, source, page, mode_of(wrapper)), scorecard(source).compare
    records = read(wrapper, layer).records
    for wanted in read_json(source / f"{page}.json"):
        is_read = any(compare([wanted], [own], lesson.fields, None)[0] == 1 for own in records)
        if not is_read and any(map(wanted.get, lesson.fields)):
            example = {name: {field["kind"]: wanted.get(name)} for name, field in lesson.fields.items()}
            try:
                return learn(wrapper, layer, examples_from(example, wrapper.fields), correct=True)
            except ExampleError:
                return wrapper
    return None


def outcomes_of(folder: Path, folds: Sequence[Any], source: Path) -> Outcomes:
    found = Outcomes({way: [] for way in WAYS}, [])
    lessons = [entry for pair in lessons_of(source, LESSONS) for entry in zip(WAYS, pair, strict=True)]
    with patch.dict(WEIGHTS, folds[fold_of(source.name)] if folds else {}):
        for way, lesson in ((way, lesson) for way, lesson in lessons if lesson):
            wrapper = as_by_the_command(folder, source, page=lesson.page, given=lesson.examples)
            pages = _pages(source, lesson)
            before = _read(folder, source, lesson, wrapper) if wrapper else [(0.0, False)] * len(pages)
            found.ways[way] += before
            misread = next((page for page, (f1, _) in zip(pages, before, strict=True) if f1 < 1), None)
            if wrapper and misread and (corrected := _corrected(folder, source, lesson, wrapper, misread)):
                after = _read(folder, source, lesson, corrected)
                found.corrections.append((fmean(f1 for f1, _ in before), fmean(f1 for f1, _ in after)))
    return found


def _figures(outcomes: Sequence[Read]) -> dict[str, Any]:
    called_ok = [f1 for own in outcomes for f1, is_ok in own if is_ok]
    record_f1 = round(fmean(fmean(f1 for f1, _ in own) for own in outcomes if own), 3)
    perfect = [is_ok for own in outcomes for f1, is_ok in own if f1 == 1]
    return {
        "record_f1": record_f1,
        "wrong_when_ok": [sum(f1 < 0.9 for f1 in called_ok), len(called_ok)],
        "false_alarms": [perfect.count(False), len(perfect)],
    }


def _effects(corrections: Sequence[tuple[float, float]]) -> dict[str, Any]:
    mended, worse = sum(after == 1 for _, after in corrections), sum(after < before for before, after in corrections)
    return {"mended": [mended, len(corrections)], "made_worse": [worse, len(corrections)]}


def scored(folder: Path, chosen: Sequence[Path], folds: Sequence[Any], pool: Executor) -> Mapping[str, dict[str, Any]]:
    chosen = [source for source in chosen if source.parent.name != "quirks"]
    outcomes = dict(zip(chosen, pool.map(partial(outcomes_of, folder, folds), chosen), strict=True))
    parts = {"": chosen, ", set aside": [source for source in chosen if source in set_aside(sources(source.parent))]}
    figures = {
        way + part: _figures([outcomes[s].ways[way] for s in own]) for way in WAYS for part, own in parts.items()
    }
    for part, own in parts.items():
        figures[f"corrected{part}"] = _effects([each for source in own for each in outcomes[source].corrections])
    return figures
