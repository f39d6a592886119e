"""Learning the programs of a list's fields: those that take each value of a column, and nothing else."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from vexspider.extract.align.programs import KEYS, RecordProgram
from vexspider.extract.judge.profile import spread
from vexspider.extract.table import Row, Table
from vexspider.page.model import Page
from vexspider.page.pieces import Piece, Region
from vexspider.page.values import name_words
from vexspider.wrapper.cut import Cut
from vexspider.wrapper.model import FieldSpec, Template
from vexspider.wrapper.program import Program

SAMPLE = 40  # records that a program is tried on
COVERED = 0.8  # the share of a column's values that it must take
PROGRAMS = 4  # kept for one field


def with_programs(page: Page, table: Table, specs: Mapping[str, FieldSpec]) -> Template | None:
    """The table's template, with only the fields that its records hold, and in a list the programs of each."""
    template = table.template
    if not template or template.rows:
        return template
    slots = {name: slot for name, slot in template.slots.items() if table.column(name)}
    records = list(zip(table.regions, table.rows, strict=True))
    for name, slot in slots.items() if template.record else ():
        if not slot.shared and not specs[name].selector and name in table.cuts:
            filled, empty = [r for r in records if name in r[1]], [r for r in records if name not in r[1]]
            sample = [own[index] for own in (filled, empty) for index in spread(own, SAMPLE)]
            programs = _programs(page, name, sample, table.cuts[name])
            slots[name] = slot.model_copy(update={"programs": programs})
    return template.model_copy(update={"slots": slots})


def _programs(page: Page, name: str, sample: Sequence[tuple[Region, Row]], cut: Cut) -> list[Program]:
    """The one of each kind of anchor that takes the most."""
    column = [(region, row[name][0].piece) for region, row in sample if name in row]

    def is_right(program: RecordProgram, region: Region, row: Row) -> bool:
        own = {cell.piece for cell in row.get(name, ())}
        return all(piece in own for piece in program.pieces_in(region))

    kept = []
    for anchor in KEYS:
        counts = Counter(key for region, piece in column for key in _keys(page, region, piece, anchor))
        common = [key for key, count in counts.items() if count >= max(COVERED * len(column), 2)]
        common.sort(key=lambda key: (-counts[key], name_words(name).isdisjoint(name_words(key[0])), key))
        for key, tag, is_struck in common:
            keys = {"take": tag, anchor: key, "unit": column[0][1].unit, "struck": is_struck}
            program = Program.model_validate(keys)
            ready = RecordProgram(page, program, cut)
            if all(is_right(ready, region, row) for region, row in sample):
                kept.append(program)
                break
    return kept[:PROGRAMS]


def _keys(page: Page, region: Region, piece: Piece, anchor: str) -> Iterator[tuple[str, str, bool]]:
    for key in filter(None, KEYS[anchor](page, region, piece)):
        yield key, page.layer.tags[piece.element], page.is_struck(piece)
