"""Putting one list together from the views of it that clicking or scrolling gives."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from vexspider.extract.records import Record
from vexspider.navigate.sessions import without_sessions
from vexspider.wrapper.model import Wrapper


def digest(value: object) -> str:
    return hashlib.blake2b(repr(value).encode(errors="replace"), digest_size=10).hexdigest()


def key_of(record: Mapping[str, Any], keys: Iterable[str]) -> str | None:
    """None if the record lacks a key field, so that such records are never taken for one."""
    values = [record.get(name) for name in keys]
    return digest(values) if values and None not in values else None


class Batches:
    """A view may add rows to the one before, drop some of them, or replace them all."""

    def __init__(self, wrapper: Wrapper) -> None:
        self.records: list[Record] = []
        self._keys = wrapper.navigation.keys
        # An image's address changes as it loads.
        self._telling = [name for name, spec in wrapper.fields.items() if spec.type != "image"] or list(wrapper.fields)
        self._view: dict[str, list[int]] = {}
        """Where the rows of the latest view are in `records`."""
        self._views: set[str] = set()

    def has_news(self, records: Sequence[Record]) -> bool:
        counts = Counter(map(self._identity, without_sessions(records)))
        return any(count > len(self._view.get(row, ())) for row, count in counts.items())

    def add(self, records: Sequence[Record], *, scrolled: bool = False) -> bool:
        """False if the list has come round to a view that it showed before."""
        rows = list(map(self._identity, without_sessions(records)))
        if (view := digest(rows)) in self._views:
            return False
        self._views.add(view)
        # A page that was turned keeps none of the one before, though a few of their records may be equal.
        kept = sum(row in self._view for row in rows)
        before = self._view if scrolled or 2 * kept > sum(map(len, self._view.values())) else {}
        self._view = defaultdict(list)
        for row, record in zip(rows, records, strict=True):
            if before.get(row):
                self.records[place := before[row].pop(0)] = record
            else:
                place = len(self.records)
                self.records.append(record)
            self._view[row].append(place)
        return True

    def _identity(self, record: Record) -> str:
        return key_of(record, self._keys) or digest([record[name] for name in self._telling])
