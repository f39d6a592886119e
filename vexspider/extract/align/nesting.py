"""Where a field is absent, the element around it or beside it may be taken, which holds another field's value."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence

from vexspider.extract.table import Row
from vexspider.page.pieces import Piece
from vexspider.wrapper.cut import Cut

FEW = 0.2  # the share of the records beyond which the whole column is amiss, which the judge must see


def part_nested(records: Sequence[tuple[Row, dict[str, float]]], cuts: Mapping[str, Cut]) -> None:
    """Of two fields that are apart in nearly all records, and nested in this one, drop the one that costs more."""
    if FEW * len(records) < 1:
        return
    uncut = {name for name, cut in cuts.items() if not (cut.after or cut.before or cut.kind or cut.pattern)}
    nested = defaultdict(list)
    for row, costs in records:
        for pair in _nestings(row, uncut, cuts):
            nested[pair].append((row, costs))
    for (outer, inner), found in nested.items():
        if len(found) <= FEW * sum(outer in row and inner in row for row, _ in records):
            for row, costs in found:
                if outer in row and inner in row:
                    worse = max(outer, inner, key=costs.__getitem__)
                    del row[worse], costs[worse]


def _nestings(row: Row, uncut: Container[str], cuts: Mapping[str, Cut]) -> Iterator[tuple[str, str]]:
    """Each uncut text with each other that lies in it."""
    pieces = [(name, cells[0].piece) for name, cells in row.items() if not cuts[name].attribute]
    texts = [(name, piece) for name, piece in pieces if piece.unit not in ("link", "image")]
    around: list[tuple[str, Piece]] = []
    for name, piece in sorted(texts, key=lambda each: (each[1].start, -each[1].end, each[0] not in uncut)):
        around = [(outer, own) for outer, own in around if piece.end <= own.end]
        yield from ((outer, name) for outer, _ in around)
        around += [(name, piece)] * (name in uncut)
