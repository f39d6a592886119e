"""Carrying what was pointed at over to another render of the same page."""

from dataclasses import replace

from vexspider.extract.cut.spans import text_of
from vexspider.labeller.draft import Draft, Marks
from vexspider.labeller.snapshot import Snapshot
from vexspider.page.model import Page
from vexspider.page.pieces import Piece


def carried(draft: Draft, snapshot: Snapshot) -> Draft:
    """The draft with the snapshot in place of the one on show. If it lacks a marked value, the old one stays open."""
    old = draft.snapshot
    marks = next((each for each in draft.marks if each.snapshot is old), None)
    if marks and not (moved := _moved(marks, snapshot)):
        return draft.showing(snapshot)
    return replace(
        draft,
        snapshot=snapshot,
        pages=tuple(snapshot if each is old else each for each in draft.pages),
        marks=tuple(moved if each is marks and moved else each for each in draft.marks),
    )


def _moved(marks: Marks, snapshot: Snapshot) -> Marks | None:
    old, new = marks.snapshot.page, snapshot.page
    places = [[place for places in example.values() for place in places] for example in marks.examples]
    attributes = {place.piece: place.attribute for own in places for place in own}
    wanted = [*marks.pieces, *(old.element_piece(element) for element in (marks.control, marks.root) if element)]
    twins = {piece: _twins(old, new, piece, attributes.get(piece)) for piece in wanted}
    if not all(twins.values()) or any(pick.keys and not snapshot.outline.node(pick.keys) for pick in marks.picks):
        return None
    # A value that the page has once shows how far those around it have moved.
    shifts = {piece.start: own[0].start - piece.start for piece, own in twins.items() if len(own) == 1} or {0: 0}

    def piece_there(piece: Piece) -> Piece:
        expected = piece.start + shifts[min(shifts, key=lambda start: abs(start - piece.start))]
        return min(twins[piece], key=lambda twin: abs(twin.start - expected))

    return marks.moved(snapshot, piece_there, lambda element: piece_there(old.element_piece(element)).element)


def _twins(old: Page, new: Page, piece: Piece, attribute: str | None) -> list[Piece]:
    """The pieces that say the same in an element of the same tag, under the same tags if there are such."""
    text, tag = text_of(old, piece, attribute, elements=False).string, old.layer.tags[piece.element]
    elements = map(new.element_piece, range(len(new.layer.tags)))
    twins = [
        each
        for each in (elements if piece.unit == "element" else new.pieces(new.whole, piece.unit))
        if new.layer.tags[each.element] == tag and text_of(new, each, attribute, elements=False).string == text
    ]
    return [each for each in twins if new.path(0, each.element) == old.path(0, piece.element)] or twins
