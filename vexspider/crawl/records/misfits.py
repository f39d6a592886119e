"""Records that are left out or cut down: each is counted with its reason, and can be written to a file."""

import json
import logging
from collections import Counter, defaultdict
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Literal

from scrapy.crawler import Crawler

from vexspider.crawl.monitor import Monitor
from vexspider.crawl.resources import extension
from vexspider.errors import StoreError
from vexspider.extract.records import Record
from vexspider.health.history.outcome import DEGRADED_SHARE

Fate = Literal["rejected", "filtered", "repeated", "unstored"]
"""`unstored` is for a record that has a value which its column cannot hold."""

NAMED = 5  # fields whose reasons a line gives


class MisfitLog:
    def __init__(self, crawler: Crawler, file: Path | None) -> None:
        self._crawler = crawler
        self._path = file
        self._file: IO[bytes] | None = None
        self._counts: dict[tuple[str, Fate], Counter[str]] = defaultdict(Counter)
        """For each source and fate, the records by the field that decided it."""
        self._first: dict[tuple[str, Fate, str], str] = {}
        self.records: Counter[str] = Counter()
        """How many each source has given."""
        self._write(b"")

    def add(self, source: str, fate: Fate, field: str, reason: str, record: Record) -> None:
        self._counts[source, fate][field] += 1
        self._first.setdefault((source, fate, field), f"{reason}, at {record['_url']}")
        self._crawler.stats.inc_value(f"vexspider/{fate}")
        self._crawler.stats.inc_value(f"vexspider/wrappers/{source}/{fate}/{field}")
        if self._path and fate != "filtered":
            now = datetime.now(UTC).isoformat(timespec="seconds")
            line = {**record, "_wrapper": source, "_reason": f"{field}: {reason}", "_time": now}
            self._write(f"{json.dumps(line, ensure_ascii=False)}\n".encode(errors="backslashreplace"))

    def sum_up(self) -> None:
        """Call it before the monitor decides. A source is degraded if many of its records do not fit."""
        monitor = extension(self._crawler, Monitor)
        where = f"see {self._path}" if self._path else "-s VEXSPIDER_REJECTS=FILE keeps them"
        for (source, fate), counts in sorted(self._counts.items()):
            share = f"{counts.total()} of {self.records[source]} records"
            fields = counts.most_common(NAMED)
            reasons = "; ".join(f"{field} in {n}, the first: {self._first[source, fate, field]}" for field, n in fields)
            if fate == "filtered":
                by = ", ".join(f"{count} by {field}" for field, count in fields)
                monitor.alerts.log(logging.INFO, f"{source}: {share} are filtered out: {by}")
            elif fate == "repeated":
                monitor.alerts.log(logging.WARNING, f"{source}: {share} have the keys of an earlier one ({where})")
            elif fate == "unstored":
                lost = f"{counts.total()} values do not fit their columns, and are null there"
                monitor.alerts.log(logging.WARNING, f"{source}: {lost} ({where}): {reasons}")
            elif counts.total() >= DEGRADED_SHARE * self.records[source]:
                monitor.watch(source).add_fault(f"{share} do not fit ({where}): {reasons}")
            else:
                monitor.alerts.log(logging.WARNING, f"{source}: {share} do not fit ({where}): {reasons}")

    def close(self) -> None:
        if self._file:
            self._file.close()

    def _write(self, line: bytes) -> None:
        """Unbuffered, so that a worker's death loses none, and workers may share the file."""
        try:
            if self._path and not self._file:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._file = self._path.open("ab", buffering=0)
            if self._file:
                self._file.write(line)
        except OSError as error:
            raise StoreError(f"cannot write the rejected records to {self._path}: {error.strerror}") from None
