"""Where a field is absent, the element around it or beside it may be taken, which holds another field's value."""

import math
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence

from vexspider.extract.align.costs import SURE_MARGIN
from vexspider.extract.table import Cell, Row
from vexspider.wrapper.cut import Cut

FEW = 0.2  # the share of the records beyond which the whole column is amiss, which the judge must see


def part_nested(records: Sequence[tuple[Row, dict[str, float]]], cuts: Mapping[str, Cut]) -> None:
    """Of two fields that are nested in a record, drop the dearer, if they are apart in most others or in surer ones."""
    if len(records) < 2:
        return
    uncut = {name for name, cut in cuts.items() if not (cut.after or cut.before or cut.kind or cut.pattern)}
    nested = defaultdict(list)
    for row, costs in records:
        for pair in _nestings(row, uncut, cuts):
            nested[pair].append((row, costs))
    for (outer, inner), found in nested.items():
        both = [(row, costs) for row, costs in records if outer in row and inner in row]
        apart = [costs for row, costs in both if not row[outer][0].piece.overlaps(row[inner][0].piece)]
        surest = {name: min((costs[name] for costs in apart), default=math.inf) for name in (outer, inner)}
        for row, costs in found:
            if outer in row and inner in row:
                worse = max(outer, inner, key=costs.__getitem__)
                is_rare = outer in uncut and len(found) <= FEW * len(both)
                if is_rare or costs[worse] > surest[worse] + SURE_MARGIN:
                    del row[worse], costs[worse]


def _nestings(row: Row, uncut: Container[str], cuts: Mapping[str, Cut]) -> Iterator[tuple[str, str]]:
    """Each text with each other that lies in it, unless its cut leaves that one's value out."""
    firsts = [(name, cells[0]) for name, cells in row.items() if not cuts[name].attribute]
    texts = [(name, cell) for name, cell in firsts if cell.piece.unit not in ("link", "image")]
    around: list[tuple[str, Cell]] = []
    for name, cell in sorted(texts, key=lambda each: (each[1].piece.start, -each[1].piece.end, each[0] not in uncut)):
        around = [(outer, own) for outer, own in around if cell.piece.end <= own.piece.end]
        yield from ((outer, name) for outer, own in around if outer in uncut or cell.value in own.value)
        around.append((name, cell))
