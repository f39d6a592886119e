"""A field may be built and set otherwise in another state, as a price is on sale and a date when it is near.

No record has both forms. So a value of the field's shape is the field's if its form stands only in records that lack
the usual one, and between the same neighbours.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from vexspider.extract.align.cues import ALONE, column_of, cues_of, look_of
from vexspider.extract.align.slots import distance
from vexspider.extract.cut.spans import cells_of, text_of
from vexspider.extract.judge.profile import spread
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.page.values import KINDS, kind_of, words_of
from vexspider.wrapper.cut import Cut

SAMPLE = 12  # sure records that a piece is compared with
LARGEST = 100  # tokens of a record; in a larger one, something always differs from the next


class Found(NamedTuple):
    region: Region
    piece: Piece


class Form(NamedTuple):
    """That of one text."""

    name: tuple[int, str]
    look: str
    kind: str


def _name_of(page: Page, element: int) -> tuple[int, str]:
    """Its tags from the root, and its classes or else its parent's. Those further up may be each record's own."""
    step = page.steps[element]
    return page.tag_paths[element], step if "." in step else page.steps[page.layer.parents[element]]


def _form_of(page: Page, token: int) -> Form:
    owner, text = page.layer.owners[token], page.layer.texts[token]
    return Form(_name_of(page, owner), look_of(page, Piece("text", owner, token, token + 1)), kind_of(text))


class States:
    """Finds the other states of fields in the records of one page."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._known: dict[Region, dict[int, Form]] = {}

    def others(self, sure: Sequence[Found], taken: Mapping[Region, Piece | None], cut: Cut) -> Iterator[Found]:
        """The pieces that stand in the field's stead, where nothing is `taken` that is named as a sure one."""
        page, sample = self._page, [sure[index] for index in spread(sure, SAMPLE)]
        names = {_name_of(page, piece.element) for _, piece in sure}
        filled = {r: Found(r, own) for r, own in taken.items() if own and _name_of(page, own.element) in names}
        lacking = [region for region in taken if region not in filled and region.end - region.start <= LARGEST]
        usual = self._beside(sample if lacking else ())
        if cut.attribute or not (lacking := [r for r in lacking if not usual.issuperset(self._forms(r).values())]):
            return
        usual, alike = self._beside(filled.values()), defaultdict(list)
        for old in sample:
            alike[self._description(old, cut)].append(old)
        for region in (r for r in lacking if page.is_full_row(r.root) or not usual.isdisjoint(self._forms(r).values())):
            for new in self._unusual(region, sample[0].piece, usual):
                olds = alike.get(self._description(new, cut), ()) if cells_of(page, new.piece, cut) else ()
                if any(self._replaces(new, old) for old in olds):
                    yield Found(region, own) if (own := taken[region]) and own.overlaps(new.piece) else new

    def _forms(self, region: Region) -> dict[int, Form]:
        if region not in self._known:
            shown = self._page.layer.shown_in(region.start, region.end)[:LARGEST]
            self._known[region] = {token: _form_of(self._page, token) for token in shown}
        return self._known[region]

    def _beside(self, found: Iterable[Found]) -> set[Form]:
        """The forms of their records' other texts."""
        return {form for r, p in found for token, form in self._forms(r).items() if not p.start <= token < p.end}

    def _unusual(self, region: Region, like: Piece, usual: Container[Form]) -> list[Found]:
        """The record's pieces that hold only texts of other forms."""
        page, new = self._page, {token for token, form in self._forms(region).items() if form not in usual}
        pieces = page.pieces(region, like.unit) if new else []
        innermost = {
            (own[0], own[-1]): p for p in pieces if (own := page.layer.shown_in(*p[2:])) and new.issuperset(own)
        }
        return [Found(region, piece) for piece in innermost.values()]

    def _description(self, found: Found, cut: Cut) -> tuple[object, ...]:
        """What a value keeps in every state. Plain words say little, so those also keep their line and wording."""
        page, piece, cues = self._page, found.piece, cues_of(self._page, *found)
        value = cells_of(page, piece, cut)[0].value
        rest = text_of(page, piece, elements=False).string.replace(value, "")
        wording = cues.edges, any(map(str.isdigit, value)), value[-1].isalnum()
        shape = cues.shape if cues.shape in KINDS or piece.unit == "link" else wording
        return shape, frozenset(cues.labels), cues.header, frozenset(words_of(rest)), page.is_struck(piece)

    def _replaces(self, new: Found, old: Found) -> bool:
        """True if it has the old piece's neighbours, and nothing else is gone from there that it is more like."""
        page, common = self._page, self._beside([new]) & self._beside([old])
        if not common and not column_of(page, new.piece) == column_of(page, old.piece) != ALONE:
            return False
        if self._place(new, common) != self._place(old, common):
            return False
        now, then = cues_of(page, *new), cues_of(page, *old)
        gone = (own for own in self._unusual(old.region, old.piece, common) if not own.piece.overlaps(old.piece))
        rivals = (cues for cues in (cues_of(page, *own) for own in gone) if cues.shape == now.shape)
        return all(distance(now, then) < distance(now, rival) for rival in rivals)

    def _place(self, found: Found, among: Container[Form]) -> tuple[object, ...]:
        """Its nearest neighbours of these forms. For plain words, also how many other texts lie between those."""
        forms, (_, _, start, end) = self._forms(found.region), found.piece
        before = [form for token, form in forms.items() if token < start][::-1]
        sides = before, [form for token, form in forms.items() if token >= end]
        nearest = [
            next(((n, form) for n, form in enumerate(side) if form in among), (len(side), None)) for side in sides
        ]
        is_plain = found.piece.unit != "link" and kind_of(self._page.layer.text_of(start, end)) == "text"
        return tuple(nearest) if is_plain else tuple(form for _, form in nearest)
