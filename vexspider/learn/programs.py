"""Programming by example: the small programs that give one field of a single-record page back."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from vexspider.extract.align.cues import look_of
from vexspider.extract.cut.asides import without_asides
from vexspider.extract.cut.search import Taught, find_cuts
from vexspider.extract.cut.spans import Span, by_hand, cells_of, same_value, span_of, text_of
from vexspider.extract.propose.programs import Answer, matches, run
from vexspider.layer.text import fold
from vexspider.learn.holders import holder_of
from vexspider.learn.places import Place
from vexspider.page.headings import UNMARKED
from vexspider.page.model import JOIN, Page
from vexspider.page.pieces import Piece
from vexspider.page.values import name_words
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.model import FieldSpec
from vexspider.wrapper.program import Gather, Program

# The prior weight of a program is the product of those of its parts.
ANCHOR_WEIGHTS = {"label": 3.0, "heading": 1.5, "take": 1.0, "within": 1.0, "path": 1.0, "follows": 1.0, "look": 0.6}
LESS_LIKELY = 0.5
"""The factor for each thing that may be an accident: a bare tag, being the first of several, a second-best cut."""
COUNTED = 0.2
"""The factor for a program that counts pieces."""
SIMILAR = 0.6
"""The factor for each kept program that has the same anchor, and would fail with it."""
NEAREST = 6  # elements around a value whose names are tried as anchors, and steps of a path
NAMES = 3  # of one element
CUTS = 2  # for one holder
MOST_COUNTED = 12  # like pieces that may come before the value


class Holding(NamedTuple):
    """One way to see the example's values: the piece that holds each, and the cut that gets it out."""

    pieces: list[Piece]
    cut: Cut
    weight: float


def holdings(page: Page, places: Sequence[Place], spec: FieldSpec) -> list[Holding]:
    holder = holder_of(page, places, spec)
    if holder.base.split and len(holder.pieces) == 1:
        places = [Place(holder.pieces[0], holder.taught.span, holder.base.attribute)]
    found = []
    for weight, held in _holders(page, places):
        lessons = [Taught(text_of(page, place.piece, place.attribute), place.span) for place in held]
        pieces = [place.piece for place in held]
        plain = without_asides(page, pieces, holder.base, (), badges=False)
        wanted = [lesson.parts[1] for lesson in lessons]
        if spec.pattern:
            cuts = [by_hand(spec, holder.base)]
        elif plain.drop and same_values([c.value for piece in pieces for c in cells_of(page, piece, plain)], wanted):
            cuts = [holder.base]
        else:
            cuts = _different(find_cuts(lessons, [lesson.text for lesson in lessons], holder.base))
            weight *= LESS_LIKELY if cuts[0].after or cuts[0].before else 1.0
        found += [Holding(pieces, cut, weight * LESS_LIKELY**rank) for rank, cut in enumerate(cuts)]
    return sorted(found, key=lambda holding: -holding.weight)


def same_values(read: Sequence[str], wanted: Sequence[str]) -> bool:
    return len(read) == len(wanted) and all(map(same_value, read, wanted))


def _different(ranked: Sequence[tuple[float, Cut]]) -> list[Cut]:
    """The best cuts that go by different things."""
    cuts: dict[object, Cut] = {}
    for _, cut in ranked:
        marks = (mark and (bool(mark.text or mark.pattern), bool(mark.kind)) for mark in (cut.after, cut.before))
        cuts.setdefault((*marks, bool(cut.kind or cut.pattern)), cut)
    return list(cuts.values())[:CUTS]


def _holders(page: Page, places: Sequence[Place]) -> Iterator[tuple[float, list[Place]]]:
    """The places as parts of their elements, of elements around those, of their lines, and of their bare texts."""
    layer = page.layer
    spans = [_span_on_page(page, place) for place in places]
    if places[0].attribute or places[0].piece.unit in ("link", "image") or None in spans:
        yield 1.0, list(places)
        return
    tokens = [page.tokens_at(*span) for span in spans if span]
    lowest = [page.common_ancestor(layer.owners[first], layer.owners[last]) for first, last in tokens]
    models = dict.fromkeys(e for own in (lowest[0], min(lowest, key=page.depth)) for e in layer.ancestors(own)[:4])
    sets: list[tuple[float, list[Piece]]] = []
    for model in models:
        alike = (
            [e for e in layer.ancestors(own) if page.tag_paths[e] == page.tag_paths[model]]
            or [e for e in layer.ancestors(own) if layer.tags[e] == layer.tags[model]]
            or [own]
            for own in lowest
        )
        pieces = [page.element_piece(elements[0]) for elements in alike]
        adds_lines = any(
            page.line_at(first).start > layer.shown_in(*p[2:])[0] or layer.shown_in(page.line_at(last).end, p.end)
            for p, (first, last) in zip(pieces, tokens, strict=True)
        )
        if not adds_lines or model == lowest[0]:
            sets.append((LESS_LIKELY if adds_lines else 1.0, pieces))
    if all(page.line_at(first).end > last for first, last in tokens):
        sets.append((LESS_LIKELY**0.5, [page.line_at(first) for first, _ in tokens]))
    if all(first == last for first, last in tokens):
        sets.append((LESS_LIKELY**0.5, [Piece("text", layer.owners[first], first, first + 1) for first, _ in tokens]))
    for pieces, weight in {tuple(pieces): weight for weight, pieces in sets}.items():
        if len(set(pieces)) == len(pieces):
            origins = [layer.text_start[layer.shown_in(piece.start, piece.end)[0]] for piece in pieces]
            parts = zip(pieces, filter(None, spans), origins, strict=True)
            yield weight, [Place(piece, (start - origin, end - origin)) for piece, (start, end), origin in parts]


def _span_on_page(page: Page, place: Place) -> Span | None:
    if not (shown := page.layer.shown_in(place.piece.start, place.piece.end)):
        return None
    return page.layer.text_start[shown[0]] + place.span[0], page.layer.text_start[shown[0]] + place.span[1]


class Search:
    """Generates programs for one field, and keeps those that give the `wanted` values from the holdings' pieces."""

    def __init__(self, page: Page, name: str, spec: FieldSpec, wanted: Sequence[str], others: Sequence[Piece]) -> None:
        """`others` hold the example's other fields. Their texts differ on the next page, and so anchor nothing."""
        self._page, self._spec, self._wanted, self._others = page, spec, wanted, others
        self._words = name_words(name)

    def programs(self, found: Sequence[Holding], most: int) -> list[Program]:
        """The likeliest that differ in their anchors and holdings."""
        candidates = [(n, program) for n, holding in enumerate(found) for program in self._programs(holding)]
        kept: list[Program] = []
        used: Counter[object] = Counter()

        def weight(entry: tuple[int, Program]) -> float:
            number, program = entry
            traits = (program.anchor, (program.anchor, getattr(program, program.anchor)), number)
            return program.weight * SIMILAR ** (used[traits[0]] + used[traits[1]] + used[number] / 2)

        while candidates and len(kept) < most:
            number, program = best = max(candidates, key=weight)
            kept.append(program.model_copy(update={"weight": weight(best)}))
            used.update([program.anchor, (program.anchor, getattr(program, program.anchor)), number])
            candidates.remove(best)
        return kept

    def _programs(self, holding: Holding) -> Iterator[Program]:
        page, piece = self._page, holding.pieces[0]
        asides = without_asides(page, holding.pieces, holding.cut, (), badges=not self._spec.many).drop
        whole = {fold(cell.value) for each in holding.pieces for cell in cells_of(page, each, holding.cut)}
        kept = asides if whole <= set(map(fold, self._wanted)) else []
        base = Program(unit=piece.unit, cut=holding.cut, struck=page.is_struck(piece), inner=kept)
        for (anchor, anchor_weight), (take, take_weight) in product(self._anchors(holding), self._takes(piece)):
            program = base.model_copy(update={**anchor, "take": take})
            # A path names its own last step. With neither a tag nor a text to go by, only the look is left.
            if (program.path and take) or (program.anchor in ("take", "within") and not take):
                continue
            if program.anchor == "heading" and not take and piece.unit == "element":
                program = program.model_copy(update={"look": look_of(page, piece)})
            is_named = "." in take + (program.path or "") or take == "h1" or program.anchor in ("label", "look")
            weight = holding.weight * anchor_weight * take_weight * (1.0 if is_named else LESS_LIKELY)
            for fitted in self._fitted(program, holding):
                yield fitted.model_copy(update={"weight": fitted.weight * weight * ANCHOR_WEIGHTS[program.anchor]})

    def _names(self, element: int) -> list[tuple[str, float]]:
        """Its classes, those that name the field or few other elements first."""
        names = [f".{name}" for name in self._page.steps[element].split(".")[1:]]
        weights = {name: 1 / LESS_LIKELY if self._words & name_words(name) else 1.0 for name in names}
        names.sort(key=lambda name: (-weights[name], len(self._page.matching(name)), len(name)))
        return [(name, weights[name]) for name in names[:NAMES]]

    def _takes(self, piece: Piece) -> list[tuple[str, float]]:
        return [*self._names(piece.element), (self._page.layer.tags[piece.element], 1.0), ("", 1.0)]

    def _anchors(self, holding: Holding) -> Iterator[tuple[dict[str, str | None], float]]:
        page, piece = self._page, holding.pieces[0]
        yield {}, 1.0
        yield from self._labels(holding)
        yield from self._headings(holding)
        above = page.layer.ancestors(piece.element)[1:]
        named = [names for element in above if (names := self._names(element))][:NEAREST]
        for distance, names in enumerate(named):
            yield from (({"within": name}, weight / (1 + distance / NEAREST)) for name, weight in names[:2])
        steps = page.path(0, piece.element).split(JOIN)
        for length in dict.fromkeys(min(length, len(steps)) for length in (2, NEAREST // 2, NEAREST)):
            yield {"path": JOIN.join(steps[-length:])}, 1.0
        if not holding.cut.attribute and piece.unit != "link":
            yield {"look": look_of(page, piece)}, 1.0

    def _labels(self, holding: Holding) -> Iterator[tuple[dict[str, str | None], float]]:
        page, piece = self._page, holding.pieces[0]
        if piece.start == piece.end or (
            self._spec.many and any(h.line.end == piece.start for h in page.headings if h.rank < UNMARKED)
        ):
            return
        labelled = [
            (label, key) for key, own in page.labels.items() for label in own if piece.start <= label.token < piece.end
        ]
        span = span_of(text_of(page, piece), holding.cut)
        start = page.layer.text_start[piece.start] + (span[0] if span else 0)
        for label, key in sorted(labelled, key=lambda entry: abs(entry[0].offset - start))[:1]:
            is_a_title = (
                page.heading_ranks[piece.element] and page.layer.starts_line(label.token) and label.token == piece.start
            )
            if not is_a_title and not self._is_another_value(label.text):
                is_label = label.is_caption or bool(self._words & name_words(key))
                # Words on the value's own line are its label sooner than those that end the block before.
                yield (
                    {"label" if is_label else "follows": key},
                    1.0 if is_label or not page.layer.starts_line(label.token) else LESS_LIKELY,
                )

    def _headings(self, holding: Holding) -> Iterator[tuple[dict[str, str | None], float]]:
        page, start, end = self._page, holding.pieces[0].start, holding.pieces[-1].end
        constant = [h for h in page.headings if h.key and not self._is_another_value(page.layer.text_of(*h.line[2:]))]
        over = [heading for heading in constant if heading.line.end <= start and end <= heading.end]
        if not over or over[-1].rank == 1:
            return
        # Sub-headings differ from page to page, so the heading above one that directly follows it is likelier.
        direct = not self._spec.many or len(over) < 2 or over[-2].rank == 1
        direct = direct or len(page.layer.text_of(over[-2].line.end, over[-1].line.start)) > len(over[-1].key) + 40
        for heading, weight in zip(over[::-1], (1.0, LESS_LIKELY) if direct else (COUNTED, 1.0), strict=False):
            until = next((h.key for h in constant if h.line.start >= heading.end), None)
            # One value seldom has a heading of its own, and a line that is only set like one is often another value.
            weight *= LESS_LIKELY ** ((not self._spec.many) + (heading.rank == UNMARKED))
            yield {"heading": heading.key, "until": until if self._spec.many else None}, weight

    def _is_another_value(self, text: str) -> bool:
        folded = fold(text)
        values = (fold(self._page.layer.text_of(piece.start, piece.end)) for piece in self._others)
        return any(value == folded or (len(value) > 8 and value in folded) for value in values if value)

    def _fitted(self, program: Program, holding: Holding) -> Iterator[Program]:
        """The program, gathering and counting as it must to give the wanted values. Its weight is what that leaves."""
        if program.anchor in ("label", "follows") and program.cut.after:
            program = program.model_copy(update={"cut": program.cut.model_copy(update={"after": None})})
        for gather, weight in self._gathers(program, holding):
            for headings in (False, True) if gather != "one" else (False,):
                own = program.model_copy(update={"gather": gather, "headings": headings, "weight": weight})
                if fitted := self._counted(own, holding) if gather != "all" else self._narrowed(own, holding):
                    answer = run(self._page, fitted)
                    if answer and same_values(answer.values, self._wanted) and self._is_at(answer, holding):
                        yield fitted
                        break

    def _gathers(self, program: Program, holding: Holding) -> list[tuple[Gather, float]]:
        """Items on lines of their own may come in groups. Those that share a line end with it."""
        if not self._spec.many:
            return [("one", 1.0)]
        parted: list[tuple[Gather, float]] = [("one", 1.0)] if holding.cut.split else []
        if program.anchor in ("label", "follows"):
            return [("run", 1.0), *parted]
        if len({self._page.line_at(piece.start) for piece in holding.pieces[:2]}) > 1:
            is_anchored = "." in program.take or program.anchor not in ("take", "look")
            return [("all", 1.0 if is_anchored else COUNTED), ("run", COUNTED)]
        return [("all", 1.0 if "." in program.take else LESS_LIKELY), ("run", 1.0), *parted]

    def _counted(self, program: Program, holding: Holding) -> Program | None:
        """The program, counting as far as the holding."""
        if program.anchor in ("label", "follows"):
            return program
        first = list(islice(matches(self._page, program), MOST_COUNTED))
        nth = next((n for n, piece in enumerate(first, 1) if piece.overlaps(holding.pieces[0])), 0)
        doubt = COUNTED if nth > 1 else LESS_LIKELY if len(first) > len(self._wanted) else 1.0
        return program.model_copy(update={"nth": nth, "weight": program.weight * doubt}) if nth else None

    @staticmethod
    def _is_at(answer: Answer, holding: Holding) -> bool:
        return any(cell.piece.overlaps(holding.pieces[0]) for cell in answer.cells)

    def _narrowed(self, program: Program, holding: Holding) -> Program | None:
        """The program less any items that stand among the wanted ones, if a few names set those apart."""
        page, count = self._page, len(self._wanted)
        pieces = list(islice(matches(page, program), 2 * count + 1))
        if len(pieces) <= count or program.cut.split:
            return program
        extras = {piece.element for piece in pieces if not any(map(piece.overlaps, holding.pieces))}
        kept = [piece.element for piece in pieces if piece.element not in extras]
        without: list[str] = []
        while extras and len(without) < NAMES and len(kept) == count > 1:
            names = Counter(name for element in sorted(extras) for name, _ in self._names(element))
            apart = (name for name, _ in names.most_common() if not any(page.is_a(e, name) for e in kept))
            if not (name := next(apart, None)):
                return None
            without.append(name)
            extras = {element for element in extras if not page.is_a(element, name)}
        weight = program.weight * LESS_LIKELY ** len(without)
        return None if extras else program.model_copy(update={"without": without, "weight": weight})


def weighted(programs: Sequence[Program], total: float) -> list[Program]:
    """The programs, with their weights scaled to add up to `total`."""
    scale = total / (sum(program.weight for program in programs) or 1.0)
    return [p.model_copy(update={"weight": max(round(p.weight * scale, 3), 0.001)}) for p in programs]
