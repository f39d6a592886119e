"""Accuracy with no example: of `learn --like` in each vertical, and of `suggest` on the corpus's lists."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

from benchmarks.accuracy_pages import layer_of, pages_of, render, scorecard, set_aside
from benchmarks.discovery_cases import RIGHT, VERTICALS, Labels, collections, page_of, siblings_of, teach, teachers_of
from vexspider.discover.like.teach import learn_like
from vexspider.discover.tables import suggest
from vexspider.errors import ExampleError
from vexspider.reader.reading import read
from vexspider.reader.teaching import draft

Outcome = dict[str, Any]


def like_outcome(folder: Path, source: Path, teachers: Sequence[Path]) -> Outcome:
    """Each page's records as the scorer takes them, and whether the wrapper was called sure."""
    pages, siblings = [page["name"] for page in pages_of(source)], siblings_of(folder, teachers)
    for mode in ("layout", "live"):
        try:
            learned = learn_like(draft(), layer_of(folder, source, pages[0], mode), siblings, {})
        except ExampleError:
            continue
        readings = {page: read(learned.wrapper, layer_of(folder, source, page, mode)) for page in pages}
        outcomes = {page: {"records": own.records, "status": own.verdict.status} for page, own in readings.items()}
        return {"pages": outcomes, "sure": learned.is_sure, "confidence": dict(learned.confidence)}
    return {"pages": {}, "sure": False, "confidence": {}}


def like_figures(outcomes: Mapping[Path, Outcome]) -> dict[str, Any]:
    """A wrapper is wrong if its record F1 over its pages is under the scorer's mark."""
    scorer = scorecard(next(iter(outcomes)))
    rows = {source: scorer.score_pages(source.parent, {source.name: own["pages"]}) for source, own in outcomes.items()}
    sure = [
        scorer.summarise(rows[source])["record_f1"] < scorer.WORKS for source, own in outcomes.items() if own["sure"]
    ]
    summary = scorer.summarise([row for own in rows.values() for row in own])
    return {
        "field_f1": summary["field_f1"],
        "record_f1": summary["record_f1"],
        "sure": [len(sure), len(outcomes)],
        "wrong_when_sure": [sum(sure), len(sure)],
    }


def suggested(folder: Path, source: Path) -> dict[str, float]:
    """For each labelled field, the F1 of the best column of the first table."""
    labels, tables = Labels(source), suggest(page_of(folder, source))
    columns = (
        [[own for record in tables[0].records if (own := _listed(record[name]))] for name in tables[0].columns]
        if tables
        else []
    )
    return {name: max((labels.f1(name, column) for column in columns), default=0.0) for name in labels.fields}


def _listed(value: str | list[str] | None) -> list[str]:
    return [value] if isinstance(value, str) else value or []


def suggest_figures(outcomes: Sequence[Mapping[str, float]]) -> dict[str, Any]:
    scores = [score for own in outcomes for score in own.values()]
    return {"fields_found": [sum(score >= RIGHT for score in scores), len(scores)]}


def scored(folder: Path, shared: Path, pool: Executor, *, is_sample: bool) -> dict[str, dict[str, Any]]:
    """The figures of each group. A sample has the same teachers, and every fourth of the other sources."""
    sets, step = collections(shared), 4 if is_sample else 1
    teachers = {name: teachers_of(sets[name]) for name in VERTICALS}
    pupils = {s: teachers[name] for name in VERTICALS for s in sets[name][::step] if s not in teachers[name]}
    lists = [source for source in sets["corpus"][::step] if pages_of(source)[0]["records"] > 1]
    known = [*lists, *(source for own in teachers.values() for source in own)]
    render(folder, [*known, *pupils], [])
    list(pool.map(teach, [folder] * len(known), known))
    learned = dict(zip(pupils, pool.map(like_outcome, [folder] * len(pupils), pupils, pupils.values()), strict=True))
    tables = dict(zip(lists, pool.map(suggested, [folder] * len(lists), lists), strict=True))
    if is_sample:
        return {"sample like": like_figures(learned), "sample suggest": suggest_figures(list(tables.values()))}
    aside = {source for own in sets.values() for source in set_aside(own)}
    figures = {
        "like": like_figures(learned),
        "like, set aside": like_figures({s: learned[s] for s in pupils if s in aside}),
    }
    for name in VERTICALS:
        figures[f"like {name}"] = like_figures({s: learned[s] for s in sets[name] if s in learned})
        figures[f"like {name}, set aside"] = like_figures(
            {s: learned[s] for s in set_aside(sets[name]) if s in learned}
        )
    figures["suggest"] = suggest_figures(list(tables.values()))
    return figures | {"suggest, set aside": suggest_figures([tables[s] for s in lists if s in aside])}
