"""How likely a program is to read the next page rightly, from what the taught page shows of it and of its place."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from vexspider.extract.judge.model import Features, program_odds
from vexspider.extract.propose.headed import takes_any_lines
from vexspider.learn.places import Place, prose_around
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.page.terms import JOIN
from vexspider.page.values import name_words
from vexspider.wrapper.program import Program

SIMILAR = 0.6
"""The factor for each kept program that has the same anchor, and would fail with it."""


class Candidate(NamedTuple):
    """A program that gives the example back."""

    program: Program
    holding: int
    """Which way to see the example's values it goes by."""
    features: Features


def likeliest(candidates: Sequence[Candidate], most: int) -> list[Program]:
    """The likeliest programs that differ in their anchors and holdings, each with its weight."""
    weights = {number: math.exp(program_odds(each.features)) for number, each in enumerate(candidates)}
    kept: list[Program] = []
    while weights and len(kept) < most:
        best = max(weights, key=weights.__getitem__)
        program, holding, _ = candidates[best]
        kept.append(program.model_copy(update={"weight": weights.pop(best)}))
        for number in weights:
            other = candidates[number].program
            alike = (other.anchor == program.anchor) + (_anchor_of(other) == _anchor_of(program))
            alike += "." in program.take and other.take == program.take
            weights[number] *= SIMILAR ** (alike + (candidates[number].holding == holding) / 2)
    # However unlikely, one that takes any lines under the heading is all that is left where the list is built anew.
    if not any(map(takes_any_lines, kept)):
        bare = [number for number in weights if takes_any_lines(candidates[number].program)]
        if bare:
            best = max(bare, key=weights.__getitem__)
            kept.append(candidates[best].program.model_copy(update={"weight": weights[best]}))
    return kept


def _anchor_of(program: Program) -> tuple[str, str]:
    return program.anchor, getattr(program, program.anchor)


def weighted(programs: Sequence[Program], total: float) -> list[Program]:
    """The programs, with their weights scaled to add up to `total`."""
    scale = total / (sum(program.weight for program in programs) or 1.0)
    return [p.model_copy(update={"weight": max(round(p.weight * scale, 3), 0.001)}) for p in programs]


def program_features(name: str, program: Program) -> Features:
    """What its own parts say."""
    cut, anchor, words = program.cut, program.anchor, name_words(name)
    key = getattr(program, anchor)
    text = key if anchor in ("label", "follows", "heading") else ""
    marks = [mark for mark in (cut.after, cut.before) if mark]
    steps = JOIN.join(part or "" for part in (program.take, program.within, program.path)).split(JOIN)
    return {
        anchor: 1.0,
        "heading_of_list": anchor == "heading" and program.gather != "one",
        "take_h1": program.take == "h1",
        "unnamed": "." not in program.take + (program.path or "") and anchor in ("take", "within", "path", "heading"),
        "take_names_field": not words.isdisjoint(name_words(program.take)),
        "anchor_names_field": anchor != "take" and not words.isdisjoint(name_words(key.split(JOIN)[-1])),
        "numbered_class": any(map(str.isdigit, "".join(step.partition(".")[2] for step in steps))),
        "path_classes": math.log1p((program.path or "").count(".")) / 3,
        "key_words": min(len(text.split()) / 6, 1.0),
        "key_number": "9" in text,
        "counted": math.log(program.nth) / 2 + (program.nth > 1),
        "run": program.gather == "run" and anchor not in ("label", "follows"),
        "passes_over": len(program.without),
        "cut_by_words": any(any(map(str.isalnum, mark.text or mark.pattern or "")) for mark in marks),
        "cut_by_pattern": bool(cut.pattern),
    }


def place_features(page: Page, places: Sequence[Place]) -> Features:
    """Whether these places of a field's values are the record's own, or a mention of them."""
    layer, piece = page.layer, places[0].piece
    if piece.unit in ("link", "image") or not (shown := layer.shown_in(piece.start, piece.end)):
        return {}
    return {
        "in_heading": page.heading_ranks[layer.owners[shown[0]]] > 0,
        "in_link": layer.links[shown[0]] >= 0,
        "in_prose": in_prose(page, places[0]),
        "in_teaser": _is_in_a_teaser(page, [place.piece for place in places]),
    }


def in_prose(page: Page, place: Place) -> float:
    """How far the value is only a small part of its line."""
    layer, (piece, (start, end), *_) = page.layer, place
    if piece.unit in ("link", "image") or not (shown := layer.shown_in(piece.start, piece.end)):
        return 0.0
    return prose_around(page, shown[0], end - start)


def _is_in_a_teaser(page: Page, pieces: Sequence[Piece]) -> bool:
    """True if it is in one of several like blocks that each have a link, as other records' teasers are."""
    layer, element = page.layer, pieces[0].element
    alike = [
        other
        for other in page.matching(page.steps[element])
        if page.tag_paths[other] == page.tag_paths[element]
        and not any(layer.contains(other, p.element) for p in pieces)
    ]

    def is_linked(own: int, other: int) -> bool:
        block = [above for above in layer.ancestors(own) if not layer.contains(above, other)][-1]
        return any(link >= 0 for link in layer.links[layer.token_start[block] : layer.token_end[block]])

    return bool(alike) and is_linked(element, alike[0]) and all(is_linked(other, element) for other in alike[:3])
