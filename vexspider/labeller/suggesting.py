"""Starting a draft with an answer: one of the page's likely tables, or the fields of sibling wrappers."""

from collections.abc import Collection
from dataclasses import replace

from vexspider.discover.like.meaning import Siblings
from vexspider.discover.like.teach import learn_like
from vexspider.discover.tables import Suggestion, suggest
from vexspider.errors import ExampleError
from vexspider.labeller.choices import places_of
from vexspider.labeller.draft import Draft, Marks
from vexspider.labeller.excerpts import Abridged, opening_of
from vexspider.labeller.renaming import without
from vexspider.labeller.result import DraftResult, first_result_of
from vexspider.learn.example import specs_of
from vexspider.learn.induce import learn

SPARSE = 0.5  # the share of the records under which a column makes the example unlike most of them


def suggested(draft: Draft, number: int) -> DraftResult:
    """With the fields of that table in place of its own. The tables are counted round and round, from 0."""
    draft, opening = without(draft, draft.base.fields), opening_of(draft.snapshot.page)
    if not (tables := suggest(opening.page)):
        raise ExampleError("nothing on this page stands out as records: click a value, and name it")
    if number and len(tables) == 1:
        raise ExampleError("this page has no other likely table: drop the suggestions, and click a value")
    table = tables[number % len(tables)]
    while table.columns:
        try:
            draft_of_table = _with_table(draft, opening, table)
            result = first_result_of(replace(draft_of_table, table=number, is_untouched=True), draft.base)
        except ExampleError as error:
            result = DraftResult(draft, draft.base, None, problem=str(error))
        if not (left_out := _in_the_way(table, result)):
            return result
        table = replace(table, columns={name: own for name, own in table.columns.items() if name not in left_out})
    raise ExampleError("no rule reads this page's likely table: click a value, and name it")


def _in_the_way(table: Suggestion, result: DraftResult) -> Collection[str]:
    """The columns that no rule reads back, or that may be why the table's records are not found."""
    columns, trouble = table.columns, [result.problem] if result.problem else result.doubts
    if named := {words.partition(":")[0] for words in trouble} & columns.keys():
        return named
    found = len(result.reading.records) if result.reading else 0
    is_short = found == 1 < table.count or (not result.is_partial and 2 * found < len(table.numbers))
    if not trouble and not is_short:
        return ()
    shared, sparse = [n for n in columns if columns[n].is_shared], [n for n in columns if columns[n].fill < SPARSE]
    return shared or sparse or [min(reversed(columns), key=lambda name: columns[name].fill)] * bool(trouble)


def like_siblings(draft: Draft, siblings: Siblings) -> DraftResult:
    learned = learn_like(draft.base, draft.snapshot.layer, siblings, {})
    wrapper = learned.wrapper.model_copy(update={"render": "live"} if draft.snapshot.live else {})
    return first_result_of(replace(draft, base=wrapper, suggested=learned.confidence, wanted=learned.missing), wrapper)


def _with_table(draft: Draft, opening: Abridged, table: Suggestion) -> Draft:
    snapshot, example = draft.snapshot, table.example
    draft = replace(draft, suggested=dict.fromkeys(example, 1.0))
    if not all(column.cells for column in table.columns.values()):
        base = draft.base.model_copy(update={"render": "live"} if snapshot.live else {})
        return replace(draft, base=learn(base, snapshot.layer, [example], records=1 if table.count == 1 else None))
    columns = {name: table.columns[name] for name in example}
    number = next(n for n in table.numbers if all(own.given(n) == example[name] for name, own in columns.items()))
    seed = {
        name: places_of(
            snapshot.page, [cell._replace(piece=opening.piece_there(cell.piece)) for cell in own.cells[number]], own.cut
        )
        for name, own in columns.items()
    }
    region = next(iter(columns.values())).regions[number]
    root = None if region.is_run else opening.piece_there(opening.page.element_piece(region.root)).element
    marks = Marks(snapshot, corrects=False, examples=(seed,), root=0 if table.count == 1 else root)
    return draft.with_base(fields=specs_of({}, [example])).with_marks(marks)
