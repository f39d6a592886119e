"""Nested records on real pages: the recipes' groups of ingredients."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from benchmarks.accuracy_pages import layer_of, pages_of, read_json, scorecard
from vexspider.errors import ExampleError
from vexspider.learn.example import examples_from
from vexspider.learn.induce import learn
from vexspider.reader.reading import read
from vexspider.reader.teaching import draft

Groups = list[dict[str, Any]]


def groups_on(source: Path, page: str) -> Groups:
    """A page that has none has one group with no name."""
    if (path := source / f"{page}.groups.json").exists():
        return [{"name": group["purpose"], "items": group["ingredients"]} for group in read_json(path)]
    return [{"name": None, "items": read_json(source / f"{page}.json")[0]["ingredients"]}]


def outcomes_of(folder: Path, source: Path) -> list[tuple[bool, bool, bool]]:
    """For each page: whether it has groups, whether every group and line is right, and whether it is called `ok`.

    The first page that has groups is taught, with any title and its groups up to the first named one.
    """
    labelled = {page["name"]: groups_on(source, page["name"]) for page in pages_of(source)}
    named = [page for page, groups in labelled.items() if any(group["name"] for group in groups)]
    if not named:
        return []
    groups = labelled[named[0]]
    shown = groups[: next(number for number, group in enumerate(groups, 1) if group["name"])]
    example = {"title": read_json(source / f"{named[0]}.json")[0].get("title"), "groups": shown}
    example = {name: value for name, value in example.items() if value}
    wrapper = None
    with suppress(ExampleError):
        wrapper = learn(draft(), layer_of(folder, source, named[0], "layout"), examples_from(example, {}))
    outcomes = []
    for page, groups in labelled.items():
        reading = read(wrapper, layer_of(folder, source, page, "layout")) if wrapper else None
        found = [record["groups"] or [] for record in reading.records] if reading else []
        is_right = [_canonical(source, own) for own in found] == [_canonical(source, groups)]
        outcomes.append((page in named, is_right, bool(reading and reading.verdict.status == "ok")))
    return outcomes


def _canonical(source: Path, groups: Groups) -> list[list[str]]:
    canonical = scorecard(source).canonical
    return [[canonical(text or "", "text") for text in (group["name"], *(group["items"] or ()))] for group in groups]


def figures_of(outcomes: Sequence[tuple[bool, bool, bool]]) -> dict[str, list[int]]:
    counts = {
        "pages_with_groups": [right for has_groups, right, _ in outcomes if has_groups],
        "pages_without": [right for has_groups, right, _ in outcomes if not has_groups],
        "wrong_when_ok": [not right for _, right, is_ok in outcomes if is_ok],
    }
    return {name: [sum(own), len(own)] for name, own in counts.items()}
