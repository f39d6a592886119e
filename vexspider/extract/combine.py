"""One table from several readings of the same records: each field from whichever has it likeliest."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from vexspider.extract.judge.columns import Context, JudgedField
from vexspider.extract.judge.model import chance
from vexspider.extract.judge.tables import Judgement, judge, judge_table
from vexspider.extract.table import Cell, Row, Table
from vexspider.page.pieces import Piece
from vexspider.wrapper.model import Layout

MOST = 0.9  # the share of the rows that two readings of the same records have in common, and that a usual field fills
LEAD = 0.2  # the share of the votes by which an answer must lead all others together
IN_PLACE = 0.75  # the fit of the stored rules from which a column is where it was
GAIN = 0.01  # in the share of right values, for which a column is worth taking from another table


def best_record(context: Context, judged: Sequence[Judgement]) -> Judgement:
    """A single record's fields stand each on its own."""
    layout = context.layout
    columns = [(name, own, each.table) for each in judged for name, own in each.fields.items()]
    voted = {name: table.column(name) for name, own, table in columns if own.features.get("top_vote")}
    columns = [(n, own, table) for n, own, table in columns if not _is_a_part(table.column(n), voted.get(n, []))]
    fields: dict[str, JudgedField] = {}
    sources: dict[str, Table] = {}
    for name, own, table in sorted(columns, key=lambda column: (not is_settled_by_vote(column[1]), -column[1].odds)):
        taken = {owner: source.column(owner) for owner, source in sources.items()}
        if name not in fields and not _is_taken(layout, name, table.column(name)[0], taken):
            fields[name], sources[name] = own, table
    names = [name for name in layout.profiles if name in fields]
    # Whoever proposed a value, the stored rules gave it if some program did.
    fit = {n: max(sources[n].fit.get(n, 0.0) * sources[n].stored, fields[n].features.get("votes", 0.0)) for n in names}
    kept = [name for name in names if fields[name].is_kept]
    table = Table(
        [{name: sources[name].column(name) for name in names}],
        [context.page.whole],
        layout.template,
        fit=fit,
        cuts={name: sources[name].cuts[name] for name in names},
        layout=judged[0].table.layout,
        stored=2 * sum(sources[name].stored or fit[name] > 0 for name in kept) > len(kept),
    )
    return judge_table(context, table, {name: fields[name] for name in names})


def _is_a_part(cells: Sequence[Cell], voted: Sequence[Cell]) -> bool:
    """True if it is the voted value cut shorter. That looks more like the example, and is no likelier for it."""
    if len(cells) != 1 or len(voted) != 1:
        return False
    (value, piece), whole = cells[0][:2], voted[0]
    return value != whole.value and value in whole.value and piece.overlaps(whole.piece)


def is_settled_by_vote(judged: JudgedField) -> bool:
    """Most of its programs gave this value. Another is then no likelier for looking more like the example."""
    features = judged.features
    return judged.is_kept and bool(features.get("top_vote")) and features["votes"] > features["other_votes"] + LEAD


def with_best_columns(context: Context, base: Judgement, others: Sequence[Judgement]) -> Judgement:
    """The list's table, with each column that another reading of its records has more right values in."""
    layout = context.layout

    def merit(judgement: Judgement, name: str) -> float:
        if not (own := judgement.fields.get(name)) or not own.is_kept:
            return 0.0
        return chance(own.odds) * (own.seen.fill if layout.profiles[name].fill >= MOST else 1.0)

    for other in others:
        paired = _paired(base.table, other.table)
        for name in other.fields if paired else ():
            if merit(other, name) <= merit(base, name) + GAIN:
                continue
            table = base.table
            rows = [{key: cells for key, cells in row.items() if key != name} for row in table.rows]
            new = [(row, own[name]) for row, own in zip(rows, paired, strict=True) if name in own]
            if not new or _is_overruled(base, other, name, {cells[0].piece for _, cells in new}):
                continue
            if any(_is_taken(layout, name, cells[0], row) for row, cells in new):
                continue
            for row, cells in new:
                row[name] = cells
            table = replace(
                table,
                rows=rows,
                fit=table.fit | {name: other.table.fit.get(name, 0.0) * other.table.stored},
                cuts=table.cuts | {name: other.table.cuts[name]},
                doubts=table.doubts | {name: other.table.doubts.get(name, {})},
            )
            # A column may have been likelier only beside its own table's other columns.
            if all(rows) and merit(combined := judge(context, table), name) > merit(base, name):
                base = combined
    return base


def _is_overruled(base: Judgement, other: Judgement, name: str, pieces: set[Piece]) -> bool:
    """True if the stored rules' column stands against the other's, which has these pieces.

    Another cut of the same pieces only makes values that look more usual, and other pieces may only be fuller.
    """
    if not base.table.stored or not (own := base.fields.get(name)) or not own.is_kept:
        return False
    read = {cell.piece for cell in base.table.column(name)}
    is_likelier = base.table.fit.get(name, 0.0) > IN_PLACE and own.odds > other.fields[name].odds
    return read >= pieces or (is_likelier and 2 * len(read & pieces) < len(read))


def _paired(table: Table, other: Table) -> list[Row]:
    """For each of the table's rows, the other's that has the same value in some field. Empty if they are too unlike."""
    for name in table.names:
        rows = {(row[name][0].value, row[name][0].piece.end): row for row in other.rows if name in row}
        paired = [
            rows.get((row[name][0].value, row[name][0].piece.end), {}) if name in row else {} for row in table.rows
        ]
        if len({id(row) for row in paired if row}) >= MOST * max(len(table.rows), len(other.rows)):
            return paired
    return []


def _is_taken(layout: Layout, name: str, cell: Cell, row: Mapping[str, Sequence[Cell]]) -> bool:
    """True if another field has this very value, and the two were not taught on one."""
    return any(
        cell.value == other.value and cell.piece.overlaps(other.piece)
        for owner, cells in row.items()
        if [t[1] for t in layout.profiles[owner].taught] != [t[1] for t in layout.profiles[name].taught]
        for other in cells
    )
