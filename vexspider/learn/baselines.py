"""Learning a layout by one paper's method alone.

Both papers take whole nodes for values. Cutting a value out of its node is added here, the same way for both.
"""

from collections.abc import Mapping, Sequence

from vexspider.baselines.deepdesign.matching import Matcher
from vexspider.baselines.vex.elements import ElementRecord, element_of
from vexspider.baselines.vex.execution import table_of
from vexspider.baselines.vex.induction import induce
from vexspider.baselines.vex.sample import sample
from vexspider.errors import ExampleError
from vexspider.extract.cut.search import find_cut
from vexspider.extract.cut.spans import by_hand, text_of
from vexspider.extract.table import Table
from vexspider.learn.holders import Holder, holder_of, widen
from vexspider.learn.layout import layout_of
from vexspider.learn.locate import Seed
from vexspider.page.model import Page
from vexspider.wrapper.baselines import LabelledRecord
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.model import FieldSpec, Layout, Wrapper

Examples = Sequence[Mapping[str, Holder]]


def learn_baseline(page: Page, seeds: Sequence[Seed], specs: Mapping[str, FieldSpec], wrapper: Wrapper) -> Layout:
    """The method runs twice: on whole nodes, to find the columns that cuts are fitted to, and then with those cuts."""
    examples = [{name: holder_of(page, places, specs[name]) for name, places in seed.items()} for seed in seeds]
    whole = {name: holders[0].base for name, holders in _by_field(examples).items()}
    if wrapper.engine == "vex":
        examples, cuts = _fit(page, examples, specs, table_of(page, _sample(page, examples, specs, whole), whole))
        records = _sample(page, examples, specs, cuts)
        return induce(page, records, _layout(page, examples, specs, table_of(page, records, cuts)), specs)
    examples, cuts = _fit(page, examples, specs, _match(page, examples, specs, whole, wrapper)[1])
    labelled, table = _match(page, examples, specs, cuts, wrapper)
    return _layout(page, examples, specs, table).model_copy(update={"deepdesign": labelled})


def _sample(
    page: Page, examples: Examples, specs: Mapping[str, FieldSpec], cuts: Mapping[str, Cut]
) -> list[ElementRecord]:
    records = []
    for example in examples:
        record = {n: [e for p in h.pieces if (e := element_of(page, p, cuts[n]))] for n, h in example.items()}
        records.append({name: elements for name, elements in record.items() if elements})
    lists = {name for name, cut in cuts.items() if specs[name].many and not cut.split}
    return sample(page, [record for record in records if record], cuts, lists)


def _match(
    page: Page, examples: Examples, specs: Mapping[str, FieldSpec], cuts: Mapping[str, Cut], wrapper: Wrapper
) -> tuple[list[LabelledRecord], Table]:
    matcher = Matcher(page, specs, cuts, wrapper.options)
    labelled = matcher.annotate([{name: holder.pieces for name, holder in example.items()} for example in examples])
    return labelled, matcher.table(labelled)


def _by_field(examples: Examples) -> dict[str, list[Holder]]:
    names = dict.fromkeys(name for example in examples for name in example)
    return {name: [example[name] for example in examples if name in example] for name in names}


def _fit(
    page: Page, examples: Examples, specs: Mapping[str, FieldSpec], table: Table
) -> tuple[list[dict[str, Holder]], dict[str, Cut]]:
    """The piece that holds each value, and each field's cut, as the whole column shows them."""
    widened = [{n: widen(page, h, table.column(n), page.whole) for n, h in example.items()} for example in examples]
    cuts = {}
    for name, holders in _by_field(widened).items():
        base = holders[0].base
        pieces = dict.fromkeys(cell.piece for cell in table.column(name))
        column = [text_of(page, piece, base.attribute) for piece in pieces]
        # One labelled value leaves open whether its list is one text or a node for each value.
        if base.split and not any(j in text.string for j in base.split for text in [holders[0].taught.text, *column]):
            base = base.model_copy(update={"split": []})
        cuts[name] = by_hand(specs[name], find_cut([holder.taught for holder in holders], column, base))
    return widened, cuts


def _layout(page: Page, examples: Examples, specs: Mapping[str, FieldSpec], table: Table) -> Layout:
    if lost := [name for name in table.cuts if not table.column(name)]:
        raise ExampleError(f"{', '.join(lost)}: this engine does not find it in any record, the example included")
    return layout_of(
        page, table, specs, {n: [h.taught.parts for h in holders] for n, holders in _by_field(examples).items()}
    )
