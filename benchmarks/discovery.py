"""Accuracy with no example: of `learn --like` in each vertical, and of `suggest` on the corpus's lists."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from benchmarks.accuracy_pages import layer_of, pages_of, scorecard
from benchmarks.discovery_cases import RIGHT, Labels, page_of, siblings_of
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
