"""Record boundaries (section 4, step 1): the lowest common ancestor, or a start and an end among its children."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import pairwise

from vexspider.baselines.deepdesign.distance import Eye, Sight, dist
from vexspider.extract.propose.regions import Child, child_at, children_of
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.wrapper.baselines import Boundaries

CLOSE_ENOUGH = 0.3  # the distance up to which a child may be a record's start or end


def lowest_common_ancestor(page: Page, pieces: Iterable[Piece]) -> int:
    return reduce(page.common_ancestor, (piece.element for piece in pieces))


def mark(eye: Eye, container: int, pieces: Sequence[Piece], *, repeats: bool) -> tuple[Region, Boundaries]:
    """The run of the container's children from the first that has a labelled piece to the last."""
    children = _children(eye.page, container)
    first = max(child_at(children[:-1], min(piece.start for piece in pieces)), 0)
    last = max(child_at(children[:-1], max(piece.end for piece in pieces) - 1), first)
    nodes = [_see(eye, container, *pair).stored() for pair in pairwise(children[first : last + 2])]
    boundaries = Boundaries(children=nodes, repeats=repeats)
    return _run(container, children[first], children[last + 1]), boundaries


def enclose(eye: Eye, boundaries: Boundaries, containers: Iterable[int]) -> Iterator[Region]:
    """Every run in these containers from a child like the example's first to the last one like its last.

    A record with no such end, whose last field is absent, runs to the next start.
    """
    known = [Sight.of(node) for node in boundaries.children]
    others = [sight for sight in known[1:] if not boundaries.repeats or sight.xpath != known[0].xpath]
    for container in containers:
        children = _children(eye.page, container)
        seen = [_see(eye, container, *pair) for pair in pairwise(children)]
        starts = [index for index, sight in enumerate(seen) if _is_like(sight, known[0], others)]
        ends = {index for index, sight in enumerate(seen) if _is_like(sight, known[-1], known[:1])}
        if boundaries.repeats:
            starts = starts[:1] + [b for a, b in pairwise(starts) if not ends.isdisjoint(range(a + 1, b))]
        for start, stop in pairwise([*starts, len(seen)]):
            end = max(ends.intersection(range(start, stop)), default=stop - 1)
            yield _run(container, children[start], children[end + 1])


def _is_like(sight: Sight, wanted: Sight, others: Sequence[Sight]) -> bool:
    """Close to one child of the example, and no closer to another."""
    if sight.unit != wanted.unit or (apart := dist(sight, wanted)) > CLOSE_ENOUGH:
        return False
    return all(apart <= dist(sight, other) for other in others)


def _children(page: Page, container: int) -> list[Child]:
    """The children, and one that marks their end."""
    layer = page.layer
    return [*children_of(page, container), Child(layer.token_end[container], layer.element_end[container])]


def _run(container: int, first: Child, after: Child) -> Region:
    return Region(container, first.first, after.first, first.start, after.start)


def _see(eye: Eye, container: int, child: Child, following: Child) -> Sight:
    layer = eye.page.layer
    is_element = child.first < layer.element_end[container] and layer.token_start[child.first] == child.start
    piece = (
        eye.page.element_piece(child.first) if is_element else Piece("text", container, child.start, child.start + 1)
    )
    return eye.see(_run(container, child, following), piece)
