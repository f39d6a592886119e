"""Accuracy when a source is taught otherwise than by its own example, which the engine was written with in view."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any
from unittest.mock import patch

from benchmarks.accuracy_pages import (
    fold_of,
    layer_of,
    mode_of,
    pages_of,
    read_json,
    scorecard,
    set_aside,
    sources,
    taught,
)
from benchmarks.lessons import Lesson, lessons_of
from vexspider.extract.judge.model import WEIGHTS
from vexspider.reader.reading import read

LESSONS = 2  # of one source
OTHER_PAGES = 2  # of the taught page's template that are read
WAYS = ("another example", "one to three fields")

Read = list[tuple[float, bool]]
"""Each page's record F1, and whether it was called `ok`."""


def _read(folder: Path, source: Path, lesson: Lesson) -> Read:
    same = [page for page in pages_of(source) if page["role"] in ("train", "same")]
    others = [page for page in same if page != lesson.page][:OTHER_PAGES] if lesson.page in same else []
    pages = [lesson.page] * (len(lesson.records) > 1) + others
    if not (wrapper := taught(folder, source, page=lesson.page, given=lesson.examples)):
        return [(0.0, False)] * len(pages)
    found = []
    for name in (page["name"] for page in pages):
        reading = read(wrapper, layer_of(folder, source, name, mode_of(wrapper)))
        f1 = scorecard(source).compare(read_json(source / f"{name}.json"), reading.records, lesson.fields, None)[0]
        found.append((f1, reading.verdict.status == "ok"))
    return found


def outcomes_of(folder: Path, folds: Sequence[Any], source: Path) -> dict[str, Read]:
    found: dict[str, Read] = {way: [] for way in WAYS}
    with patch.dict(WEIGHTS, folds[fold_of(source.name)] if folds else {}):
        for lessons in lessons_of(source, LESSONS):
            for way, lesson in zip(WAYS, lessons, strict=True):
                found[way] += _read(folder, source, lesson) if lesson else []
    return found


def _figures(outcomes: Sequence[Read]) -> dict[str, Any]:
    called_ok = [f1 for own in outcomes for f1, is_ok in own if is_ok]
    record_f1 = round(fmean(fmean(f1 for f1, _ in own) for own in outcomes if own), 3)
    return {"record_f1": record_f1, "wrong_when_ok": [sum(f1 < 0.9 for f1 in called_ok), len(called_ok)]}


def scored(folder: Path, chosen: Sequence[Path], folds: Sequence[Any], pool: Executor) -> Mapping[str, dict[str, Any]]:
    chosen = [source for source in chosen if source.parent.name != "quirks"]
    outcomes = dict(zip(chosen, pool.map(partial(outcomes_of, folder, folds), chosen), strict=True))
    parts = {"": chosen, ", set aside": [source for source in chosen if source in set_aside(sources(source.parent))]}
    return {way + part: _figures([outcomes[s][way] for s in own]) for way in WAYS for part, own in parts.items()}
