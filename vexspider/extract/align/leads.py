"""What stands before a value like a label may be a value itself: a term before its meaning, a name before a colon."""

from vexspider.extract.judge.profile import spread
from vexspider.extract.table import Row
from vexspider.page.labels import FACTS, label_key
from vexspider.page.model import Page
from vexspider.page.pieces import Region

SAMPLE = 20  # records that are compared


def has_its_own_lead(page: Page, region: Region, row: Row, name: str) -> bool:
    """True if the field's label is another of the record's values, or if like records have many others there.

    Those must stand nowhere else in a record. Real labels do, where the ones before them are absent. Nor may they
    recur around the records, which are then only the lines of one record among others.
    """
    piece = row[name][0].piece
    if region == page.whole or not (labels := page.labels_between(piece.start, piece.end)):
        return False
    if label_key(labels[0].text) in (label_key(cells[0].value) for other, cells in row.items() if other != name):
        return True
    layer, own = page.layer, page.labels_between(region.start, region.end)
    if region.is_run or labels[0].start < region.start or labels[0] not in own:
        return False
    parent, place = layer.parents[region.root], own.index(labels[0])
    alike = [element for element in layer.children[parent] if layer.tags[element] == layer.tags[region.root]]
    there, elsewhere = set[str](), set[str]()
    for root in (region.root, *(alike[index] for index in spread(alike, SAMPLE))):
        for number, label in enumerate(page.labels_between(layer.token_start[root], layer.token_end[root])):
            (there if number == place else elsewhere).add(label_key(label.text))
    within = range(layer.token_start[parent], layer.token_end[parent])
    recurring = [key for key in there if any(label.token not in within for label in page.labels.get(key, ()))]
    return len(there) > max(FACTS, 2 * len(recurring)) and there.isdisjoint(elsewhere)
