"""Pairing the records of a page's data with those that it shows."""

from collections import defaultdict
from collections.abc import Sequence

from vexspider.extract.records import Values
from vexspider.layer.text import fold

MOST_ALIKE = 50  # stated records that may share a row's rarest value


def partners(rows: Sequence[Values], stated: Sequence[Values], join: Sequence[str]) -> list[Values | None]:
    """For each row, the stated record that agrees with it in most of the `join` fields, if just one does."""
    if not join:
        return list(stated) if len(stated) == len(rows) else [None] * len(rows)
    holders: dict[tuple[str, str], list[int]] = defaultdict(list)
    for number, record in enumerate(stated):
        for key in _keys(record, join):
            holders[key].append(number)
    found: list[Values | None] = []
    for row in rows:
        keys = _keys(row, join)
        rarest = min((holders[key] for key in keys if key in holders), key=len, default=[])
        agreeing = [(len(keys & _keys(stated[number], join)), stated[number]) for number in rarest[:MOST_ALIKE]]
        most = max((count for count, _ in agreeing), default=0)
        best = [record for count, record in agreeing if count == most]
        is_clear = 2 * most >= len(keys) and len(rarest) <= MOST_ALIKE and all(record == best[0] for record in best)
        found.append(best[0] if best and is_clear else None)
    return found


def _keys(row: Values, join: Sequence[str]) -> set[tuple[str, str]]:
    return {(name, fold(str(row[name][0]))) for name in join if name in row}
