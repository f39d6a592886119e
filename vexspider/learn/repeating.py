"""Telling from one labelled value that its field is a list (DeepDesign, section 3): nobody has to say so."""

import re
from itertools import pairwise

from vexspider.extract.align.lists import list_around
from vexspider.extract.cut.spans import WHOLE, text_of
from vexspider.extract.judge.profile import spread
from vexspider.extract.table import Table
from vexspider.page.model import Page
from vexspider.page.pieces import Piece
from vexspider.page.values import kind_of

SAMPLE = 40  # records that are looked at
_JOINT = re.compile(r"[,;、，&]|\band\b")


def is_repeating(page: Page, table: Table, name: str, grouping: float) -> bool:
    """Its values have their like beside them, which no other field has taken.

    The cells of a row are alike too. So the values must also differ in number between records, or be joined as a list.
    """
    slot = table.template.slots.get(name) if table.template else None
    if not slot or slot.shared or slot.unit == "line" or table.cuts[name].attribute:
        return False
    groups = []
    for index in spread(table.rows, SAMPLE):
        row = table.rows[index]
        if name in row:
            own = row[name][0].piece
            group = list_around(page, table.regions[index], own, slot, WHOLE, grouping)
            others = [cell.piece for other, cells in row.items() if other != name for cell in cells]
            others = [piece for piece in others if (piece.unit == "link") == (own.unit == "link")]
            if any(piece.overlaps(other) for piece in group if piece != own for other in others):
                return False
            groups.append(group)
    lists = [group for group in groups if len(group) > 1]
    if not lists or not all(_are_alike(page, group) for group in lists):
        return False
    joined = all(_JOINT.search(page.layer.text_of(a.end, b.start)) for group in lists for a, b in pairwise(group[:2]))
    linked = all(page.layer.tags[piece.element] in ("a", "li") for group in lists for piece in group)
    varied = len(set(map(len, groups))) > 1 and (linked or "." in page.steps[lists[0][0].element])
    return joined or varied or (linked and len(groups) == 1 and slot.unit == "element")


def _are_alike(page: Page, pieces: list[Piece]) -> bool:
    """They are named alike, and are different values of one kind."""
    values = [text_of(page, piece, elements=False).string for piece in pieces]
    steps = {page.steps[piece.element] for piece in pieces}
    return len(steps) == 1 and len(set(values)) > 1 and len(set(map(kind_of, values))) == 1
