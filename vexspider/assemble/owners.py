"""Which outer record an inner one belongs to."""

from bisect import bisect_right
from collections.abc import Sequence

from vexspider.assemble.tree import Member
from vexspider.page.model import Page
from vexspider.page.pieces import Region


def shared_out(
    page: Page, regions: Sequence[Region], members: Sequence[Member], *, wrapped: bool
) -> list[list[Member]]:
    """For each region, the members that are nearest to it in the markup, or failing that follow it.

    Those that stand apart from all the regions belong to none.
    """
    layer = page.layer
    order = sorted(range(len(regions)), key=lambda number: regions[number].start)
    starts, firsts = [regions[n].start for n in order], [regions[n].first for n in order]
    whole = page.common_ancestor(firsts[0], firsts[-1]) if len(regions) > 1 else 0
    shares: list[list[Member]] = [[] for _ in regions]
    for member in members:
        before = bisect_right(starts, member.piece.start) - 1
        near = [place for place in (before, before + 1) if 0 <= place < len(order)]
        homes = {place: page.common_ancestor(firsts[place], member.piece.element) for place in near}
        place = max(near, key=homes.__getitem__)
        beside = (other for other in (place - 1, place + 1) if 0 <= other < len(order))
        is_own = not any(layer.contains(homes[place], firsts[other]) for other in beside)
        if is_own or (not wrapped and place == before and layer.contains(whole, member.piece.element)):
            shares[order[place]].append(member)
    return shares
