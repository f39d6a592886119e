"""Cross-record propagation (section 4, step 3): the example's labels, each on one node of another record."""

from collections.abc import Mapping, Sequence

from vexspider.baselines.deepdesign.distance import Eye, Sight, dist
from vexspider.extract.align.label_assign import label_assign
from vexspider.extract.cut.spans import cells_of
from vexspider.page.pieces import Piece, Region
from vexspider.wrapper.cut import Cut

SETS = 3  # the least distances that a label's candidates may have
FARTHEST = 0.42  # a label stays unassigned rather than go to a node farther than this
MOST_NODES = 1500  # of a record, that are looked at for one label

Assigned = dict[str, tuple[Piece, float]]


def propagate(eye: Eye, region: Region, labels: Mapping[str, Sight], cuts: Mapping[str, Cut]) -> Assigned:
    """Each label that the record has, with its node and that node's distance from the example's.

    Labels that share a node in the example, being cut from one text, may share one here.
    """
    seen: dict[tuple[Piece, str | None], Sight] = {}
    entries = []
    places = [(label.unit, label.xpath) for label in labels.values()]
    for number, (name, label) in enumerate(labels.items()):
        attribute = cuts[name].attribute
        scored = []
        for piece in eye.page.pieces(region, label.unit, attribute)[:MOST_NODES]:
            if (piece, attribute) not in seen:
                seen[piece, attribute] = eye.see(region, piece, attribute)
            apart = dist(label, seen[piece, attribute])
            if apart <= FARTHEST and cells_of(eye.page, piece, cuts[name]):
                scored.append((piece, apart))
        share = places[:number].count(places[number])
        entries += [(name, (piece, share), apart) for piece, apart in _candidates(scored)]
    solution = label_assign(entries)
    return {name: (solution[name][0][0], solution[name][1]) for name in labels if name in solution}


def _candidates(scored: Sequence[tuple[Piece, float]]) -> list[tuple[Piece, float]]:
    """The nodes at the least few distances, cleaned of ancestors.

    An ancestor stays if it is the closer: a paragraph is not given up for the one word in it that is a link.
    """
    least = sorted({apart for _, apart in scored})[:SETS]
    near = [entry for entry in scored if entry[1] in least]
    return [
        (piece, apart)
        for piece, apart in near
        if not any(piece.element < other.element and piece.overlaps(other) and d <= apart for other, d in near)
    ]
