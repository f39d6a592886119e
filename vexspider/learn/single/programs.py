"""Programming by example: the small programs that give one field of a single-record page back."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, product

from vexspider.extract.align.cues import look_of
from vexspider.extract.cut.asides import without_asides
from vexspider.extract.cut.spans import RANGED, WHOLE, cells_of
from vexspider.extract.judge.model import Features
from vexspider.extract.propose.programs import Answer, matches, run
from vexspider.layer.text import fold
from vexspider.learn.single.anchors import Anchors
from vexspider.learn.single.holdings import Holding, same_values
from vexspider.learn.single.priors import Candidate, program_features
from vexspider.page.headings import rank_of
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.page.values import kind_of
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.model import FieldSpec
from vexspider.wrapper.program import Gather, Program

MOST_WITHOUT = 3  # names of items that a program may pass over
MOST_COUNTED = 12  # like pieces that may come before the value
_WITH_A_UNIT = re.compile(r"\d[\d.,]* ?([^\W\d]{2,}?)s?\b")


class Search:
    """Generates programs for one field, and keeps those that give the `wanted` values from the holdings' pieces."""

    def __init__(self, page: Page, name: str, spec: FieldSpec, wanted: Sequence[str], others: Sequence[Piece]) -> None:
        self._page, self._name, self._spec, self._wanted = page, name, spec, wanted
        self._anchors = Anchors(page, name, spec, others)

    def candidates(self, found: Sequence[Holding]) -> list[Candidate]:
        return [
            Candidate(program, number, holding.doubts | doubts | program_features(self._name, program))
            for number, holding in enumerate(found)
            for program, doubts in self._programs(holding)
        ]

    def _programs(self, holding: Holding) -> Iterator[tuple[Program, Features]]:
        page, piece = self._page, holding.pieces[0]
        asides = without_asides(page, holding.pieces, holding.cut, (), badges=not self._spec.many).drop
        whole = {fold(cell.value) for each in holding.pieces for cell in cells_of(page, each, holding.cut)}
        kept = asides if whole <= set(map(fold, self._wanted)) else []
        base = Program(unit=piece.unit, cut=holding.cut, struck=page.is_struck(piece), inner=kept)
        takes = [*self._anchors.names(piece.element), tag := page.layer.tags[piece.element], ""]
        for (anchor, doubts), take in product(self._anchors.of(holding), takes):
            program = base.model_copy(update={**anchor, "take": take})
            # A path names its own last step. With neither a tag nor a text to go by, only the look is left.
            if (program.path and take) or (program.anchor in ("take", "within") and not take):
                continue
            # What follows a label is its value, whatever its class: stripes and states come and go.
            if program.label and "." in take and any(self._fitted(program.model_copy(update={"take": tag}), holding)):
                continue
            if program.anchor == "heading" and not take and piece.unit == "element":
                program = program.model_copy(update={"look": look_of(page, piece)})
            for fitted, more in self._fitted(program, holding):
                yield fitted, doubts | more
                # A count shifts where a like value is absent. The value's own form may pick it with none.
                if fitted.nth > 1 and (cut := self._by_its_form(holding)):
                    formed = self._fitted(program.model_copy(update={"cut": cut}), holding)
                    yield from ((own, doubts | more) for own, more in formed if own.nth == 1)

    def _by_its_form(self, holding: Holding) -> Cut | None:
        """A cut that keeps the whole value, and fits only a date, a price, or a number with one of its units."""
        value = self._wanted[0]
        if holding.cut != WHOLE or self._spec.many or holding.pieces[0].unit in ("link", "image"):
            return None
        if (kind := kind_of(value)) in RANGED:
            return Cut.model_validate({"kind": kind, "runs": True})
        units = "|".join(_WITH_A_UNIT.findall(value)) if _WITH_A_UNIT.match(value) else ""
        return Cut(pattern=rf"^\d[^a-z]*(?i:{units}).*") if units else None

    def _fitted(self, program: Program, holding: Holding) -> Iterator[tuple[Program, Features]]:
        """The program, gathering and counting as it must to give the wanted values, and what speaks against that."""
        if program.anchor in ("label", "follows") and program.cut.after:
            program = program.model_copy(update={"cut": program.cut.model_copy(update={"after": None})})
        is_gathered = False
        for gather, doubts in self._gathers(program, holding):
            if gather == "one" and is_gathered and len(self._wanted) == 1:
                return  # a lone item does not show that its list is one text
            are_headings = gather != "one" and all(rank_of(self._page, piece) for piece in holding.pieces)
            for headings in (False, True)[are_headings:] if gather != "one" else (False,):
                own = program.model_copy(update={"gather": gather, "headings": headings})
                fitted, more = self._counted(own, holding) if gather != "all" else (self._narrowed(own, holding), {})
                answer = run(self._page, fitted) if fitted else None
                if fitted and answer and same_values(answer.values, self._wanted) and self._is_at(own, answer, holding):
                    yield fitted, doubts | more
                    is_gathered = True
                    break

    def _gathers(self, program: Program, holding: Holding) -> list[tuple[Gather, Features]]:
        """Items on lines of their own may come in groups. Those that share a line end with it."""
        if not self._spec.many:
            return [("one", {})]
        parted: list[tuple[Gather, Features]] = [("one", {})] if holding.cut.split else []
        if program.anchor in ("label", "follows"):
            return [("run", {}), *parted]
        is_lone_line = len(self._wanted) == 1 and self._page.is_alone(holding.pieces[0])
        if is_lone_line or len({self._page.line_at(piece.start) for piece in holding.pieces[:2]}) > 1:
            is_anchored = "." in program.take or program.anchor not in ("take", "look")
            return [("all", {"all_lines_anywhere": not is_anchored}), ("run", {"run_of_lines": 1.0}), *parted]
        return [("all", {"all_unnamed": "." not in program.take}), ("run", {}), *parted]

    def _counted(self, program: Program, holding: Holding) -> tuple[Program | None, Features]:
        """The program, counting as far as the holding."""
        if program.anchor in ("label", "follows"):
            return program, {}
        first = list(islice(matches(self._page, program), MOST_COUNTED))
        nth = next((n for n, piece in enumerate(first, 1) if piece.overlaps(holding.pieces[0])), 0)
        doubts: Features = {"first_of_several": nth == 1 and len(first) > len(self._wanted)}
        return program.model_copy(update={"nth": nth}) if nth else None, doubts

    def _is_at(self, program: Program, answer: Answer, holding: Holding) -> bool:
        """A block that has other lines too gives the value by accident, unless it is cut after a label."""
        own, lines = holding.pieces[0], self._page.lines_between
        return any(
            program.label or (len(lines(piece.start, own.start + 1)) < 2 and not lines(own.end, piece.end))
            for _, piece in answer.cells
            if piece.overlaps(own)
        )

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
            names = Counter(name for element in sorted(extras) for name in self._anchors.names(element))
            apart = (name for name, _ in names.most_common() if not any(page.is_a(e, name) for e in kept))
            if not (name := next(apart, None)):
                return None
            without.append(name)
            extras = {element for element in extras if not page.is_a(element, name)}
        return None if extras else program.model_copy(update={"without": without})
