"""A worker's feeds. What it has acknowledged must outlast its death, and the same command run again."""

import csv
import fcntl
import os
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.extensions.feedexport import FeedExporter, FeedSlot, FileFeedStorage, StdoutFeedStorage

from vexspider.crawl.exporters.feeds import GuardedFeedExporter
from vexspider.errors import VexspiderError

BY_LINE = ("jsonl", "jsonlines", "jl", "csv")


class WorkerFeeds:
    def __init__(self) -> None:
        self._feeds: GuardedFeedExporter | None = None
        self._files: list[RunFeedStorage] = []
        self._held = ExitStack()

    def take(self, crawler: Crawler) -> None:
        """Refuses feeds that a death would spoil, and files that another worker writes."""
        if not (feeds := crawler.get_extension(FeedExporter)):
            return
        if not isinstance(feeds, GuardedFeedExporter):
            raise VexspiderError(f"a shared crawl cannot tell when {type(feeds).__name__} has written a record")
        self._feeds = feeds
        for slot in feeds.slots:
            if flaw := _flaw_of(slot):
                advice = "a worker's feed must be a plain .jsonl or .csv file, which is whole after each record"
                raise VexspiderError(f"the feed {slot.uri} {flaw}: {advice}")
        for slot in feeds.slots:
            if isinstance(slot.storage, FileFeedStorage):
                path = Path(slot.storage.path)
                try:
                    if path.is_file() or not path.exists():
                        slot.storage = file = RunFeedStorage(slot, path, self._held.enter_context(_label_of(path)))
                        self._files.append(file)
                        file.lock()
                except BlockingIOError:
                    raise VexspiderError(f"another worker writes the feed {slot.uri}: give each its own") from None
                except OSError as error:
                    raise VexspiderError(f"cannot write the feed {slot.uri}: {error.strerror}") from error

    def dedicate(self, run: str) -> None:
        for file in self._files:
            file.run = run

    def write_out(self) -> bool:
        return not self._feeds or self._feeds.flush(to_disk=True)

    def close(self) -> None:
        self._held.close()


class RunFeedStorage(FileFeedStorage):
    """A feed that is never overwritten by its own run. A label beside it has that run, and where its records start."""

    def __init__(self, slot: FeedSlot, path: Path, label: IO[str]) -> None:
        super().__init__(str(path), feed_options=slot.feed_options)
        self.run: str | None = None
        """None for a worker that takes no part, and so leaves the file as it is."""
        self._options: dict[str, Any] = slot.feed_options
        self._label = label

    def lock(self) -> None:
        fcntl.flock(self._label, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def open(self, spider: Spider) -> IO[bytes]:
        path = Path(self.path)
        self._label.seek(0)
        run, _, start = self._label.read().partition(" ")
        if not self.run:
            return path.open("ab")
        if run == self.run and start.isdecimal() and path.exists() and path.stat().st_size >= int(start):
            self._carry_on(path, int(start))
            return path.open("ab")
        file = super().open(spider)
        if file.tell() and not _ends_a_line(path):
            file.write(b"\n")
            file.flush()
        os.fsync(file.fileno())  # the file is as the label will say
        self._label.truncate(0)
        self._label.write(f"{self.run} {file.tell()}")
        self._label.flush()
        os.fsync(self._label.fileno())
        return file

    def _carry_on(self, path: Path, start: int) -> None:
        """Cut off a record that was being written, which was never acknowledged. CSV keeps its one header."""
        is_csv, whole, quotes = self._options["format"] == "csv", start, 0
        extra = self._options["item_export_kwargs"]
        quote = extra.get("quotechar", '"').encode()
        paired = is_csv and not extra.keys() & {"escapechar", "dialect"}  # a line may end inside quotes
        with path.open("r+b") as file:
            file.seek(start)
            header = file.readline()
            file.seek(start)
            for line in iter(file.readline, b""):
                quotes += paired and line.count(quote)
                if line.endswith(b"\n") and not quotes % 2:
                    whole = file.tell()
            file.truncate(whole)
        if not (is_csv and whole > start and extra.get("include_headers_line", True)):
            return
        self._options["item_export_kwargs"] = extra | {"include_headers_line": False}
        if not (self._options["fields"] and isinstance(self._options["fields"], dict)):  # a mapping renames them
            dialect = {name: extra[name] for name in ("dialect", "delimiter", "quotechar") if name in extra}
            (self._options["fields"],) = csv.reader([header.decode(self._options["encoding"] or "utf-8")], **dialect)


def _ends_a_line(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(-1, os.SEEK_END)
        return file.read() == b"\n"


def _label_of(path: Path) -> IO[str]:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".{path.name}.run").open("a+", encoding="ascii", errors="replace")


def _flaw_of(slot: FeedSlot) -> str | None:
    options = slot.feed_options
    if slot.format not in BY_LINE:
        return f"is {slot.format}"
    if type(slot.storage) not in (FileFeedStorage, StdoutFeedStorage):
        return "is stored only at the end"
    if "postprocessing" in options:
        return "is compressed or post-processed"
    if options["batch_item_count"]:
        return "is in batches"
    if (options["encoding"] or "").lower().replace("_", "-").startswith(("utf-16", "utf16", "utf-32", "utf32")):
        return f"is in {options['encoding']}"
    return None
