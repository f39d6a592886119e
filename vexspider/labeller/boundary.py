"""Which element wraps one record, where the values that were named leave that open."""

from functools import reduce

from vexspider.errors import ExampleError
from vexspider.extract.propose.template import same_path
from vexspider.extract.table import Table
from vexspider.labeller.draft import Marks
from vexspider.learn.locate import Seed
from vexspider.page.model import Page

WITHIN = 0.8  # the share of a lone field's values that likely records must hold, and of those that must hold one
FEWEST = 3  # such records; two may well be the columns or the sections of one list


def roots_of(marks: Marks) -> list[int | None]:
    """For each example, the element around it that is like the one which is said to wrap a record."""
    page, root = marks.snapshot.page, marks.root
    if not root:
        return [root] * len(marks.examples)
    around = (page.layer.ancestors(_lowest(page, example)) for example in marks.examples)
    return [next((e for e in own if page.tag_paths[e] == page.tag_paths[root]), None) for own in around]


def likely_root(marks: Marks, table: Table) -> int | None:
    """One value says nothing of its record. If the page's likely records have several such each, they are meant."""
    snapshot, layer = marks.snapshot, marks.snapshot.layer
    if marks.root is not None or len(table.cuts) > 1 or len(table.rows) < 2 or not marks.examples:
        return None
    starts = [cell.piece.start for row in table.rows for cells in row.values() for cell in cells[:1]]
    for records in snapshot.likely_records:
        counts = [sum(region.start <= start < region.end for start in starts) for region in records.regions]
        if sum(counts) < WITHIN * len(starts) or sum(map(bool, counts)) < max(WITHIN * len(counts), FEWEST):
            continue
        if max(counts) == 1:
            if sum(region.end - region.start for region in records.regions) > len(records.regions):
                return None
            continue  # these are the bare values
        around = layer.ancestors(_lowest(snapshot.page, marks.examples[0]))
        return next((e for e in reversed(around) if any(r.first <= e < r.last for r in records.regions)), None)
    return None


def other_root(marks: Marks, table: Table, *, larger: bool) -> int:
    """The next element around the first example that makes fewer records than the table has, or more."""
    page = marks.snapshot.page
    around = page.layer.ancestors(_lowest(page, marks.examples[0]))
    roots = {region.root for region in table.regions if not region.is_run}
    now = next((number for number, element in enumerate(around) if element in roots), 0)
    count = len(same_path(page, around[now]))
    for element in around[now + 1 :] if larger else reversed(around[:now]):
        if (own := len(same_path(page, element))) != count:
            return element if own > 1 else 0
    raise ExampleError(
        "the page is one record already" if larger else "no smaller part has all the values that you named"
    )


def _lowest(page: Page, example: Seed) -> int:
    return reduce(page.common_ancestor, (place.piece.element for places in example.values() for place in places))
