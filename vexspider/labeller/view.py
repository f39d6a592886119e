"""What the labeller's page is told, as JSON."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from vexspider.extract.exclusions import RECORD, Exclusion, exclusions_of
from vexspider.labeller.choices import Choice, kind_at, span_on_page, value_at
from vexspider.labeller.examples import examples_in, seed_of
from vexspider.labeller.result import DraftResult
from vexspider.labeller.session import Session
from vexspider.labeller.snapshot import Snapshot
from vexspider.labeller.spots import NAMING_ATTRIBUTES, Spot
from vexspider.layer.geometry import union
from vexspider.learn.places import Place
from vexspider.navigate.control import find_next
from vexspider.page.model import JOIN

Json = dict[str, Any]

_TRAITS = {
    "class": "of the class {}",
    "within": "inside {}",
    "badge": "marked “{}”",
    "element": "that hold a {}",
    "path": "in a {}",
    "header": "under the heading “{}”",
    "label": "labelled “{}”",
    "look": "set as {}",
    "kind": "of the kind {}",
    "text": "with the text “{}”",
}


def snapshot_view(snapshot: Snapshot, viewport: tuple[int, int]) -> Json:
    spots = [{"name": _name_of(snapshot, spot), "box": spot.box, "words": spot.words} for spot in snapshot.spots]
    return {"key": snapshot.key, "viewport": viewport, "tiles": [tile[:2] for tile in snapshot.tiles], "spots": spots}


def _name_of(snapshot: Snapshot, spot: Spot) -> str:
    layer = snapshot.layer
    if spot.words and spot.token is not None:
        return layer.texts[spot.token]
    attributes = layer.attributes[spot.element]
    said = next(filter(None, map(attributes.get, (*NAMING_ATTRIBUTES, "value"))), layer.element_text(spot.element))
    kind = "Image" if spot.token is not None else "Link" if spot.element in layer.hrefs else "Element"
    return f"{kind}: {said}" if said else kind


def choice_view(snapshot: Snapshot, choice: Choice) -> Json:
    return {"label": choice.label, "kind": kind_at(choice.place), **_value(snapshot, choice.place)}


def _value(snapshot: Snapshot, place: Place) -> Json:
    """A value, and its span of the page's text or else its box."""
    span = span_on_page(snapshot.page, place)
    where = {"span": span} if span else {"box": place.piece.box(snapshot.layer).tolist()}
    return {"value": value_at(snapshot.page, place), **where}


def session_view(session: Session) -> Json:
    now = session.now
    draft, snapshot = now.draft, now.draft.snapshot
    listing = session.results[session.name].wrapper
    return {
        "version": session.version,
        "wrappers": list(session.results),
        "name": draft.name,
        "page": {
            "key": snapshot.key,
            "url": snapshot.url,
            "live": snapshot.live,
            "hasScripts": snapshot.layer.scripts_pending,
        },
        "taughtPages": [
            marks.snapshot.url for marks in draft.marks if marks.examples and marks.snapshot is not snapshot
        ],
        "fields": [_field(now, name) for name in draft.base.fields],
        "examples": [
            [{"field": name, **_value(snapshot, place)} for name, places in example.items() for place in places]
            for example in now.marks.examples
        ],
        "rows": list(_rows(now)),
        "status": now.reading and now.reading.verdict.status,
        "problem": now.problem,
        "notes": list(_notes(now)),
        "exclusions": list(
            dict.fromkeys(_in_words(each) for layout in now.wrapper.layouts for each in exclusions_of(layout.template))
        ),
        "options": draft.base.options.model_dump(),
        "next": _next(now),
        "scroll": draft.base.navigation.scroll,
        "startUrl": draft.base.start_url,
        "canUndo": session.can_undo,
        "canRedo": session.can_redo,
        "unsaved": bool(session.unsaved),
        "obstacle": session.obstacle,
        "written": [{"file": str(session.store.path(n)), "revision": number} for n, number in session.written.items()],
        "merged": session.merged,
        "command": session.command(listing),
    }


def _field(now: DraftResult, name: str) -> Json:
    base = now.draft.base
    spec = base.fields[name]
    earlier = (value for each in base.layouts if name in each.profiles for _, value, _ in each.profiles[name].taught)
    return {
        "name": name,
        "kind": spec.type if spec.is_url else "text",
        "parse": spec.parse,
        "many": spec.many,
        "found": sum(name in row for row in now.table.rows) if now.table else 0,
        "earlier": next(earlier, None),
        "detail": base.navigation.details.get(name),
    }


def _rows(now: DraftResult) -> Iterator[Json]:
    if not now.reading or not now.table:
        return
    snapshot = now.draft.snapshot
    for number, record in enumerate(now.reading.records):
        seed = seed_of(now, number)
        boxes = [place.piece.box(snapshot.layer) for places in seed.values() for place in places]
        yield {
            "record": record,
            "cells": {name: [_value(snapshot, place) for place in places] for name, places in seed.items()},
            "box": union(np.array(boxes)).tolist() if boxes else None,
            "isExample": bool(examples_in(now, number)),
        }


def _next(now: DraftResult) -> Json:
    """The control that the wrapper has, and the one on this page: by the wrapper, or else as a suggestion."""
    taught, layer = now.wrapper.navigation.next, now.draft.snapshot.layer
    found = find_next(layer, now.table, taught) if now.table and (taught or len(now.table.rows) > 1) else None
    return {
        "taught": taught and {"text": taught.text},
        "found": found and {"text": found.text, "url": found.url, "box": layer.element_boxes[found.element].tolist()},
    }


def _notes(now: DraftResult) -> Iterator[str]:
    snapshot, reading = now.draft.snapshot, now.reading
    yield from now.doubts
    if reading and not now.problem:
        yield from reading.verdict.reasons
    if now.table and not now.problem:
        layout = now.wrapper.layouts[now.table.layout]
        if lacking := [name for name in now.wrapper.fields if name not in layout.profiles]:
            yield f"{', '.join(lacking)}: not taught on pages like this one, and so always empty on them"
    if snapshot.cut_short:
        yield "the page is too long to show whole; the table has all its records"


def _in_words(exclusion: Exclusion) -> str:
    name, trait, value = exclusion
    value = value.partition(" ")[2] if trait == "badge" else value
    value = value.rpartition(JOIN)[2] if trait in ("within", "path") else value
    return f"{'Records' if name == RECORD else f'Values of {name}'} {_TRAITS.get(trait, '{}').format(value[:80])}"
