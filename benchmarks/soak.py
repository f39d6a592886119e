"""Memory late in a crawl that renders every page, against that a tenth of the way through."""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import fmean

from benchmarks import crawls, pages
from benchmarks.server import shop
from benchmarks.usage import measure

TARGET = 1.2
KIND = "light"
WINDOW = 0.05  # of the crawl on either side of a point that is averaged, since memory falls whenever a tab is replaced


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=5000)
    late = parser.parse_args().pages
    count = round(late * (1 + WINDOW))
    looks: list[tuple[int, int]] = []
    with shop() as origin, tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        feed = folder / "items.jsonl"
        crawls.teach(origin, KIND, folder)
        line = crawls.command("rendered", KIND, [f"{origin}/{KIND}/{page}" for page in range(1, count + 1)], folder)
        measure(line, folder, lambda memory: looks.append((feed.stat().st_size if feed.exists() else 0, memory)))
        crawls.check_items(origin, KIND, count, folder)
        written = feed.read_bytes()
    progress = [(written.count(b"\n", 0, size) / pages.SIZES[KIND], memory) for size, memory in looks]
    before, after = (
        fmean(memory for done, memory in progress if abs(done - point) < WINDOW * late) / 2**20
        for point in (late / 10, late)
    )
    print(f"after {late // 10} pages: {before:.0f} MB; after {late}: {after:.0f} MB, browser and workers included")
    print(f"{after / before:.2f} times (target {TARGET} at most)")
    return int(after > TARGET * before)


if __name__ == "__main__":
    sys.exit(main())
