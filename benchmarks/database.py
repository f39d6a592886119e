"""A million records into a database, against the same crawl into JSON Lines: time, and memory early and late."""

import argparse
import sys
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import fmean

import psutil
import sqlalchemy as sa

from benchmarks import crawls, pages
from benchmarks.server import shop
from benchmarks.usage import Usage, measure
from tests import postgres
from vexspider import Store, VexspiderError
from vexspider.sql import DatabaseAddress

KIND = "long"  # a plan reads it, which is the cheapest way to a record and so the hardest test
TIME_TARGET = 1.2
MEMORY_TARGET = 1.2


def crawl(urls: list[str], folder: Path, database: str | None) -> tuple[Usage, list[int]]:
    line = [*crawls.VEXSPIDER, "crawl", KIND, "-a", "urls=urls.txt", *crawls.options(crawls.SETTINGS)]
    line += ["-s", f"VEXSPIDER_DATABASE={database}"] if database else ["-O", "items.jsonl"]
    (folder / "urls.txt").write_text("\n".join(urls))
    memory: list[int] = []

    def look(_: int) -> None:
        """At the crawl's own process, which has the records. The browser's memory would hide a leak."""
        with suppress(psutil.Error):
            memory.extend(own.memory_info().rss for own in psutil.Process().children() if "crawl" in own.cmdline())

    return measure(line, folder, look), memory


def count_in(database: str | None, folder: Path) -> int:
    if not database:
        with (folder / "items.jsonl").open() as feed:
            return sum(1 for _ in feed)
    with DatabaseAddress(database, "database", VexspiderError).engine(20).connect() as connection:
        return connection.scalar(sa.text(f"SELECT count(*) FROM {KIND} WHERE _gone IS NULL AND price IS NOT NULL"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=1_000_000)
    records, missed = parser.parse_args().records, False
    with ExitStack() as stack:
        origin, server = stack.enter_context(shop()), stack.enter_context(postgres.server(durable=True))
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        crawls.teach(origin, KIND, folder)
        wrapper = (store := Store(folder / "wrappers")).load(KIND)
        keyed = wrapper.navigation.model_copy(update={"keys": ["url"]})
        store.save(KIND, wrapper.model_copy(update={"navigation": keyed}))
        urls = [f"{origin}/{KIND}/{page}" for page in range(1, records // pages.SIZES[KIND] + 1)]
        places = {"JSON Lines": None, "SQLite": str(folder / "index.db"), "PostgreSQL": f"{server}/postgres"}
        plain = None
        for name, database in places.items():
            usage, memory = crawl(urls, folder, database)
            if (count := count_in(database, folder)) != records:
                raise SystemExit(f"{name} has {count} records of {records}")
            plain, fifth = plain or usage, max(len(memory) // 5, 1)
            early, late = fmean(memory[fifth : 2 * fifth]), fmean(memory[-fifth:])
            ratio = usage.seconds / plain.seconds
            print(
                f"{name}: {usage.seconds:.0f} s, {ratio:.2f} times (target {TIME_TARGET});"
                f" {usage.cpu_seconds:.0f} s of CPU; {early / 2**20:.0f} MB in its second fifth and"
                f" {late / 2**20:.0f} MB in its last, {late / early:.2f} times (target {MEMORY_TARGET})",
                flush=True,
            )
            missed |= ratio > TIME_TARGET or late > MEMORY_TARGET * early
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
