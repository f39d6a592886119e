"""What a value can be found by: its label, the heading over it, the names of what is around it, and its look."""

from collections.abc import Iterator, Sequence

from vexspider.extract.align.cues import link_folder, look_of
from vexspider.extract.cut.spans import span_of, text_of
from vexspider.extract.judge.model import Features
from vexspider.layer.text import fold
from vexspider.learn.single.holdings import Holding
from vexspider.page.headings import UNMARKED, Heading
from vexspider.page.labels import LONGEST
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.page.terms import JOIN
from vexspider.page.values import name_words
from vexspider.wrapper.model import FieldSpec

NEAREST = 6  # named elements around a value that are tried as anchors
NAMES = 3  # of one element
PATH_LENGTHS = (2, 3, 6)  # steps
SHORTEST_MENTION = 9  # characters of a value from which a text that holds it is about it

Anchor = tuple[dict[str, str | None], Features]
"""The keys of a program, and what speaks against them."""


class Anchors:
    """The anchors of one field."""

    def __init__(self, page: Page, name: str, spec: FieldSpec, others: Sequence[Piece]) -> None:
        """`others` hold the example's other fields. Their texts differ on the next page, and so anchor nothing."""
        self._page, self._many = page, spec.many
        self._words = name_words(name)
        self._others = {fold(page.layer.text_of(piece.start, piece.end)) for piece in others} - {""}

    def of(self, holding: Holding) -> Iterator[Anchor]:
        page, piece = self._page, holding.pieces[0]
        yield {}, {}
        yield from self._label(holding)
        yield from self._headings(holding)
        named = [names for element in page.layer.ancestors(piece.element)[1:] if (names := self.names(element))]
        for distance, names in enumerate(named[:NEAREST]):
            for name in names[:2]:
                yield {"within": name}, {"far_container": distance / NEAREST}
        steps = page.path(0, piece.element).split(JOIN)
        for path in dict.fromkeys(JOIN.join(steps[-length:]) for length in PATH_LENGTHS):
            yield {"path": path}, {}
        if folder := link_folder(page, piece):
            yield {"link": folder}, {}
        if not holding.cut.attribute and piece.unit != "link":
            yield {"look": look_of(page, piece)}, {}

    def names(self, element: int) -> list[str]:
        """Its classes, first those that name the field or few other elements."""
        names = list(self._page.names_of(element))
        names.sort(key=lambda n: (self._words.isdisjoint(name_words(n)), len(self._page.matching(n)), len(n)))
        return names[:NAMES]

    def _label(self, holding: Holding) -> Iterator[Anchor]:
        page, piece = self._page, holding.pieces[0]
        labels = [(key, label) for key, own in page.labels.items() for label in own]
        labels = [(key, label) for key, label in labels if key and piece.start <= label.token < piece.end]
        follows_heading = any(heading.line.end == piece.start for heading in page.headings if heading.rank < UNMARKED)
        if not labels or (self._many and follows_heading):
            return
        start = page.layer.text_start[piece.start] + (span_of(text_of(page, piece), holding.cut) or (0, 0))[0]
        key, label = min(labels, key=lambda entry: abs(entry[1].offset - start))
        is_on_its_line = not page.layer.starts_line(label.token)
        is_a_title = page.heading_ranks[piece.element] and label.token == piece.start and not is_on_its_line
        over = page.headings_over(piece) if self._many else []
        names_a_group = self._is_a_sub_heading(over) and over[-1].line.start == label.start
        if is_a_title or names_a_group or self._is_another_value(label.text):
            return
        if label.is_caption or self._words & name_words(key):
            yield {"label": key}, {}
        else:
            yield {"follows": key}, {"follows_a_line": not is_on_its_line}

    def _headings(self, holding: Holding) -> Iterator[Anchor]:
        layer, start, end = self._page.layer, holding.pieces[0].start, holding.pieces[-1].end
        constant = [h for h in self._page.headings if h.key and not self._is_another_value(layer.text_of(*h.line[2:]))]
        over = [heading for heading in constant if heading.line.end <= start and end <= heading.end]
        if not over or over[-1].rank == 1:
            return
        is_a_group = self._many and self._is_a_sub_heading(over)
        doubts: list[Features] = [{"sub_heading": is_a_group}, {"outer_heading": not is_a_group}]
        for heading, doubt in zip(reversed(over), doubts, strict=False):
            until = next((later.key for later in constant if later.line.start >= heading.end), None)
            keys = {"heading": heading.key, "until": until if self._many else None}
            yield keys, doubt | {"unmarked_heading": heading.rank >= UNMARKED}

    def _is_a_sub_heading(self, over: Sequence[Heading]) -> bool:
        """True if the last heading follows right on its section's. It names a group, and differs from page to page."""
        if len(over) < 2 or over[-2].rank == 1:
            return False
        return len(self._page.layer.text_of(over[-2].line.end, over[-1].line.start)) <= LONGEST

    def _is_another_value(self, text: str) -> bool:
        folded = fold(text)
        return any(value == folded or (len(value) >= SHORTEST_MENTION and value in folded) for value in self._others)
