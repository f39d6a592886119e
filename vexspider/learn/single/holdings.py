"""The ways to see an example's values: in which pieces they are, and how they are cut out of those."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from vexspider.extract.cut.asides import old_price_steps, without_asides
from vexspider.extract.cut.search import find_cuts
from vexspider.extract.cut.spans import Span, by_hand, cells_of, same_value, text_of
from vexspider.extract.cut.taught import Taught
from vexspider.extract.judge.model import Features
from vexspider.learn.holders import holder_of
from vexspider.learn.places import Place
from vexspider.page.labels import parted_label
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.wrapper.cut import Cut, Mark
from vexspider.wrapper.model import FieldSpec

LEVELS = 4  # elements around a value that are tried as its holder
CUTS = 2  # for one holder
LONGEST_PHRASE = 40  # characters; a longer text that ends as a sentence does is prose
_SENTENCE_END = (".", "!", "?", "。")


class Holding(NamedTuple):
    """One way to see the example's values: the piece that holds each, and the cut that gets it out."""

    pieces: list[Piece]
    cut: Cut
    doubts: Features
    """What may be an accident of this example."""


def holdings(page: Page, places: Sequence[Place], spec: FieldSpec) -> list[Holding]:
    holder = holder_of(page, places, spec)
    if holder.base.split and len(holder.pieces) == 1:
        places = [Place(holder.pieces[0], holder.taught.span, holder.base.attribute)]
    found = []
    holders = list(_holders(page, places))
    text = text_of(page, places[0].piece, places[0].attribute, elements=False).string
    is_prose = len(text) > LONGEST_PHRASE and text.endswith(_SENTENCE_END) and places[0].span == (0, len(text))
    if (spec.is_long or is_prose) and not spec.many:  # what holds its one paragraph may hold only the next page's first
        wider = [
            e for e in holders if e[1][0].piece.unit == "element" and page.layer.tags[e[1][0].piece.element] != "p"
        ]
        holders = [entry for entry in wider if not page.is_inline(entry[1][0].piece.element)] or holders
    for doubts, held in holders:
        if spec.many and len(held) == 1 and not held[0].piece.unit == places[0].piece.unit == "element":
            doubts["lone_item"] = 1.0
        elif spec.many and len(held) == 1 and held[0].piece.element < places[0].piece.element:
            doubts["around_lone_item"] = 2.0  # on the next page, it may hold all the items
        lessons = [Taught(text_of(page, place.piece, place.attribute), place.span) for place in held]
        pieces = [place.piece for place in held]
        base = holder.base.model_copy(update={"drop": []})  # a program finds each page's own asides
        plain = without_asides(page, pieces, base, (), badges=False)
        wanted = [lesson.parts[1] for lesson in lessons]
        old = old_price_steps(page, pieces)
        lessons = [lesson.without(old) for lesson in lessons]
        is_on_sale = old and any(lesson.parts[0] for lesson in lessons)  # its label is dropped only with the old price
        read = [cell.value for piece in pieces for cell in cells_of(page, piece, plain)] if plain.drop else []
        if spec.pattern:
            cuts = [by_hand(spec, base)]
        elif not is_on_sale and same_values(read, wanted):
            cuts = [base]
        else:
            cuts = _different(cut for _, cut in find_cuts(lessons, [lesson.text for lesson in lessons], base))
            doubts["cut_by_marks"] = bool(cuts[0].after or cuts[0].before)
            if len(held) == 1 and (end := _next_label(page, held[0])):
                ended = (cut.model_copy(update={"before": end}) for cut in cuts)
                cuts = _different([cut for cut in ended if lessons[0].is_given_by(cut)]) or cuts
        found += [Holding(pieces, cut, doubts | {"later_cut": rank}) for rank, cut in enumerate(cuts)]
    return sorted(found, key=lambda holding: sum(holding.doubts.values()))


def same_values(read: Sequence[str], wanted: Sequence[str]) -> bool:
    return len(read) == len(wanted) and all(map(same_value, read, wanted))


def _next_label(page: Page, place: Place) -> Mark | None:
    """Where a line has several labelled values, any may be absent or added, so one ends at whichever label follows."""
    layer, piece = page.layer, place.piece
    if place.attribute or piece.unit in ("link", "image") or not (span := _span_on_page(page, place)):
        return None
    line = page.line_at(page.tokens_at(*span)[1])
    if line.element != piece.element and page.shown_count(piece.element) == 1:  # it has an element to itself
        return None
    before = layer.text[layer.text_start[line.start] : span[0]]
    after = layer.text[span[1] : layer.text_end[line.end - 1]]
    if pattern := parted_label(before, after):
        return Mark(pattern=pattern)
    later = (label.start for label in page.evident_labels if line.start < label.start < min(label.token, line.end))
    owners = (layer.owners[token] for token in later if not after or layer.text_start[token] == span[1] + 1)
    owner = next((each for each in owners if page.shown_count(each) == 1), None)
    return Mark(element=page.steps[owner]) if owner and piece.unit != "text" else None


def _different(ranked: Iterable[Cut]) -> list[Cut]:
    """The best cuts that go by different things."""
    cuts: dict[object, Cut] = {}
    for cut in ranked:
        marks = (mark and (bool(mark.text or mark.pattern), bool(mark.kind)) for mark in (cut.after, cut.before))
        cuts.setdefault((*marks, bool(cut.kind or cut.pattern)), cut)
    return list(cuts.values())[:CUTS]


def _holders(page: Page, places: Sequence[Place]) -> Iterator[tuple[Features, list[Place]]]:
    """The places as parts of their elements, of elements around those, of their lines, and of their bare texts."""
    layer = page.layer
    spans = [span for place in places if (span := _span_on_page(page, place))]
    if places[0].attribute or places[0].piece.unit in ("link", "image") or len(spans) < len(places):
        yield {}, list(places)
        return
    tokens = [page.tokens_at(*span) for span in spans]
    found = dict(_elements(page, tokens))
    if all(page.line_at(first).end > last for first, last in tokens):
        found[tuple(page.line_at(first) for first, _ in tokens)] = {"line": 0.5}
    if all(first == last for first, last in tokens):
        # The longer a text, the likelier that the next page has a link or an emphasis in it, which parts it.
        length = math.log1p(len(layer.texts[tokens[0][0]]) / LONGEST_PHRASE) / 2
        bare = tuple(Piece("text", layer.owners[first], first, first + 1) for first, _ in tokens)
        found[bare] = {"bare_text": 0.5, "bare_length": length, "bare_items": len(tokens) > 1}
    for pieces, doubts in found.items():
        if len(set(pieces)) == len(pieces):
            origins = [layer.text_start[layer.shown_in(piece.start, piece.end)[0]] for piece in pieces]
            parts = zip(pieces, spans, origins, strict=True)
            yield doubts, [Place(piece, (start - origin, end - origin)) for piece, (start, end), origin in parts]


def _elements(page: Page, tokens: Sequence[Span]) -> Iterator[tuple[tuple[Piece, ...], Features]]:
    """Sets of like elements, one around each value, from the innermost up to those that take in other lines."""
    layer = page.layer
    lowest = [page.common_ancestor(layer.owners[first], layer.owners[last]) for first, last in tokens]
    chains = [layer.ancestors(element) for element in lowest]

    def like(model: int, chain: Sequence[int]) -> Piece:
        by_path = (element for element in chain if page.tag_paths[element] == page.tag_paths[model])
        by_tag = (element for element in chain if layer.tags[element] == layer.tags[model])
        return page.element_piece(next(by_path, None) or next(by_tag, chain[0]))

    def has_other_lines(piece: Piece, first: int, last: int) -> bool:
        return bool(
            layer.shown_in(piece.start, page.line_at(first).start) or layer.shown_in(page.line_at(last).end, piece.end)
        )

    for model in dict.fromkeys(element for chain in (chains[0], min(chains, key=len)) for element in chain[:LEVELS]):
        pieces = tuple(like(model, chain) for chain in chains)
        if not any(has_other_lines(piece, *span) for piece, span in zip(pieces, tokens, strict=True)):
            yield pieces, {}
        elif model == lowest[0]:
            yield pieces, {"other_lines": 1.0}


def _span_on_page(page: Page, place: Place) -> Span | None:
    if not (shown := page.layer.shown_in(place.piece.start, place.piece.end)):
        return None
    return page.layer.text_start[shown[0]] + place.span[0], page.layer.text_start[shown[0]] + place.span[1]
