"""Programming by example: the small programs that give one field of a single-record page back."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, product

from vexspider.extract.align.cues import look_of
from vexspider.extract.cut.asides import without_asides
from vexspider.extract.cut.spans import cells_of
from vexspider.extract.propose.programs import Answer, matches, run
from vexspider.layer.text import fold
from vexspider.learn.single.anchors import Anchors
from vexspider.learn.single.holdings import Holding, same_values
from vexspider.learn.single.priors import ANCHOR_WEIGHTS, LESS_LIKELY, UNLIKELY
from vexspider.page.headings import rank_of
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.wrapper.model import FieldSpec
from vexspider.wrapper.program import Gather, Program

SIMILAR = 0.6
"""The factor for each kept program that has the same anchor, and would fail with it."""
MOST_WITHOUT = 3  # names of items that a program may pass over
MOST_COUNTED = 12  # like pieces that may come before the value


class Search:
    """Generates programs for one field, and keeps those that give the `wanted` values from the holdings' pieces."""

    def __init__(self, page: Page, name: str, spec: FieldSpec, wanted: Sequence[str], others: Sequence[Piece]) -> None:
        self._page, self._spec, self._wanted = page, spec, wanted
        self._anchors = Anchors(page, name, spec, others)

    def programs(self, found: Sequence[Holding], most: int) -> list[Program]:
        """The likeliest that differ in their anchors and holdings."""
        candidates = [(n, program) for n, holding in enumerate(found) for program in self._programs(holding)]
        kept: list[Program] = []
        used: Counter[object] = Counter()

        def weight(entry: tuple[int, Program]) -> float:
            number, program = entry
            alike = used[program.anchor] + used[_anchor_of(program)] + used[number] / 2
            return program.weight * math.pow(SIMILAR, alike)

        while candidates and len(kept) < most:
            number, program = best = max(candidates, key=weight)
            kept.append(program.model_copy(update={"weight": weight(best)}))
            used.update([program.anchor, _anchor_of(program), number])
            candidates.remove(best)
        return kept

    def _programs(self, holding: Holding) -> Iterator[Program]:
        page, piece = self._page, holding.pieces[0]
        asides = without_asides(page, holding.pieces, holding.cut, (), badges=not self._spec.many).drop
        whole = {fold(cell.value) for each in holding.pieces for cell in cells_of(page, each, holding.cut)}
        kept = asides if whole <= set(map(fold, self._wanted)) else []
        base = Program(unit=piece.unit, cut=holding.cut, struck=page.is_struck(piece), inner=kept)
        takes = [*self._anchors.names(piece.element), (page.layer.tags[piece.element], 1.0), ("", 1.0)]
        for (anchor, anchor_weight), (take, take_weight) in product(self._anchors.of(holding), takes):
            program = base.model_copy(update={**anchor, "take": take})
            # A path names its own last step. With neither a tag nor a text to go by, only the look is left.
            if (program.path and take) or (program.anchor in ("take", "within") and not take):
                continue
            if program.anchor == "heading" and not take and piece.unit == "element":
                program = program.model_copy(update={"look": look_of(page, piece)})
            is_named = "." in take + (program.path or "") or take == "h1" or program.anchor in ("label", "link", "look")
            weight = holding.weight * anchor_weight * take_weight * (1.0 if is_named else LESS_LIKELY)
            for fitted in self._fitted(program, holding):
                yield fitted.model_copy(update={"weight": fitted.weight * weight * ANCHOR_WEIGHTS[program.anchor]})

    def _fitted(self, program: Program, holding: Holding) -> Iterator[Program]:
        """The program, gathering and counting as it must to give the wanted values. Its weight is what that leaves."""
        if program.anchor in ("label", "follows") and program.cut.after:
            program = program.model_copy(update={"cut": program.cut.model_copy(update={"after": None})})
        for gather, weight in self._gathers(program, holding):
            are_headings = gather != "one" and all(rank_of(self._page, piece) for piece in holding.pieces)
            for headings in (False, True)[are_headings:] if gather != "one" else (False,):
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
            return [("all", 1.0 if is_anchored else UNLIKELY), ("run", UNLIKELY)]
        return [("all", 1.0 if "." in program.take else LESS_LIKELY), ("run", 1.0), *parted]

    def _counted(self, program: Program, holding: Holding) -> Program | None:
        """The program, counting as far as the holding."""
        if program.anchor in ("label", "follows"):
            return program
        first = list(islice(matches(self._page, program), MOST_COUNTED))
        nth = next((n for n, piece in enumerate(first, 1) if piece.overlaps(holding.pieces[0])), 0)
        doubt = UNLIKELY if nth > 1 else LESS_LIKELY if len(first) > len(self._wanted) else 1.0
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
        while extras and len(without) < MOST_WITHOUT and len(kept) == count > 1:
            names = Counter(name for element in sorted(extras) for name, _ in self._anchors.names(element))
            apart = (name for name, _ in names.most_common() if not any(page.is_a(e, name) for e in kept))
            if not (name := next(apart, None)):
                return None
            without.append(name)
            extras = {element for element in extras if not page.is_a(element, name)}
        weight = program.weight * LESS_LIKELY ** len(without)
        return None if extras else program.model_copy(update={"without": without, "weight": weight})


def _anchor_of(program: Program) -> tuple[str, str]:
    return program.anchor, getattr(program, program.anchor)


def weighted(programs: Sequence[Program], total: float) -> list[Program]:
    """The programs, with their weights scaled to add up to `total`."""
    scale = total / (sum(program.weight for program in programs) or 1.0)
    return [p.model_copy(update={"weight": max(round(p.weight * scale, 3), 0.001)}) for p in programs]
