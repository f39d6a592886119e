"""A list whose values each had an element, and that a redesign has joined into one text."""

from vexspider.extract.cut import parted
from vexspider.extract.table import Cell, Table
from vexspider.wrapper.model import Layout

JOINTS = (",", ";", "|", "·", "•", " / ", " and ", " & ")
JOINED = 0.15  # the share of a column's texts that must have a joint


def with_lists_parted(table: Table, layout: Layout) -> Table | None:
    """The table with such texts parted, if it has any. Judging says which of the two is likelier."""
    cuts = {
        name: cut.model_copy(update={"split": joints})
        for name, cut in table.cuts.items()
        if (joints := _joints(table, layout, name))
    }
    if not cuts:
        return None
    rows = [
        row
        | {
            name: [Cell(value, cell.piece) for cell in row[name] for value in parted(cell.value, cut)] or row[name]
            for name, cut in cuts.items()
            if name in row
        }
        for row in table.rows
    ]
    return Table(rows, table.regions, table.template, cuts=table.cuts | cuts, fit=table.fit, unread=table.unread)


def _joints(table: Table, layout: Layout, name: str) -> list[str]:
    """Those that the column's texts have, and no known value of the list had."""
    known = [value for record in layout.known if isinstance(own := record.get(name), list) for value in own]
    texts = [cell.value for cell in table.column(name)]
    if not known or not layout.profiles[name].kinds or any(len(row.get(name, ())) > 1 for row in table.rows):
        return []
    joints = [j for j in JOINTS if any(j in text for text in texts) and not any(j in value for value in known)]
    return joints if sum(any(j in text for j in joints) for text in texts) >= JOINED * len(texts) else []
