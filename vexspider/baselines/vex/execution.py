"""Model execution (section 3.2): from a stored model and a page to a table."""

from collections.abc import Collection, Mapping, Sequence
from functools import reduce

from vexspider.baselines.vex.elements import Candidates, ElementRecord
from vexspider.baselines.vex.parsing import Parser
from vexspider.baselines.vex.tree import ConfigurationTree
from vexspider.extract.table import Table
from vexspider.page.model import Page
from vexspider.page.pieces import Region
from vexspider.wrapper.baselines import DataType, VexModel
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.model import FieldSpec, Layout


def execute(
    page: Page, layout: Layout, model: VexModel, specs: Mapping[str, FieldSpec], cuts: Mapping[str, Cut]
) -> Table:
    cuts = {name: cuts[name] for name in model.types}
    quantifiers = quantifiers_of(specs, cuts, {name for name in cuts if specs[name].optional})
    parser = Parser(layout, model, quantifiers, candidates_of(page, model.types, cuts))
    # Relations that were added to the file by hand come last.
    places = {name: place for place, name in enumerate(model.order)}
    order = sorted(parser.relations, key=lambda relation: places.get(relation.name, len(places)))
    return table_of(page, parser.records(ConfigurationTree(order, layout.threshold)), cuts)


def candidates_of(page: Page, types: Mapping[str, DataType], cuts: Mapping[str, Cut]) -> dict[str, Candidates]:
    return {name: Candidates.recognise(page, kind, cuts[name]) for name, kind in types.items()}


def quantifiers_of(
    specs: Mapping[str, FieldSpec], cuts: Mapping[str, Cut], optional: Collection[str]
) -> dict[str, str]:
    """A list whose values stand in one text is one data element."""
    return {
        name: ("+*" if specs[name].many and not cut.split else "1?")[name in optional] for name, cut in cuts.items()
    }


def table_of(page: Page, records: Sequence[ElementRecord], cuts: Mapping[str, Cut]) -> Table:
    rows = [{name: [cell for e in elements for cell in e.cells] for name, elements in r.items()} for r in records]
    return Table(rows, [_region(page, record) for record in records], cuts=dict(cuts))


def _region(page: Page, record: ElementRecord) -> Region:
    """Vex knows no boundaries, so a record runs from its first value to its last."""
    pieces = [element.piece for elements in record.values() for element in elements]
    root = reduce(page.common_ancestor, (piece.element for piece in pieces))
    first, last = min(p.element for p in pieces), max(page.layer.element_end[p.element] for p in pieces)
    return Region(root, first, last, min(piece.start for piece in pieces), max(piece.end for piece in pieces))
