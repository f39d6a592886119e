"""Four ways to crawl the same pages, side by side. It fails on wrong records, or if a ratio misses its target."""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks import crawls, pages
from benchmarks.server import shop
from benchmarks.usage import measure

NAMES = {
    "default": "vexspider, second night",
    "plain": "Scrapy and parsel",
    "rendered": "vexspider, `VEXSPIDER_COMPILE=0`",
    "playwright": "scrapy-playwright",
}
TARGETS = {
    ("default", "plain"): {"light": 1.3, "heavy": 1.3, "long": 1.3, "json": 0.8},
    ("rendered", "playwright"): {"light": 8.0, "heavy": 5.0, "long": 3.0},
}
"""The least ratio of pages a second."""
FIRST_NIGHT = 10  # other pages, which the default way has crawled before it is measured


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=2000, help="for the two ways that need not render")
    parser.add_argument("--rendered-pages", type=int, default=300, help="for the two ways that render each")
    parser.add_argument("--kinds", nargs="+", choices=pages.SIZES, default=list(pages.SIZES))
    parser.add_argument("--ways", nargs="+", choices=NAMES, default=list(NAMES))
    options = parser.parse_args()
    print("| Page | Way | Pages | Pages a second | CPU ms a page | Peak MB |\n|---|---|--:|--:|--:|--:|")
    rates = {}
    with shop() as origin, tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for kind in options.kinds:
            crawls.teach(origin, kind, folder)
            earlier = [f"{origin}/{kind}/{options.pages + page}" for page in range(1, FIRST_NIGHT + 1)]
            measure(crawls.command("default", kind, earlier, folder), folder)
            for way in (way for way in options.ways if kind != "json" or way in ("default", "plain")):
                count = options.pages if way in ("default", "plain") else options.rendered_pages
                urls = [f"{origin}/{kind}/{page}" for page in range(1, count + 1)]
                used = measure(crawls.command(way, kind, urls, folder), folder)
                crawls.check_items(origin, kind, count, folder)
                rate = rates[kind, way] = count / used.seconds
                figures = f"{rate:.1f} | {1000 * used.cpu_seconds / count:.1f} | {used.peak_bytes / 2**20:.0f}"
                print(f"| {kind} | {NAMES[way]} | {count} | {figures} |", flush=True)
    print("\nEvery way gave exactly the shop's records.")
    missed = False
    for (ours, theirs), targets in TARGETS.items():
        for kind, target in targets.items():
            if (kind, ours) not in rates or (kind, theirs) not in rates:
                continue
            ratio = rates[kind, ours] / rates[kind, theirs]
            missed |= ratio < target
            print(f"{kind}: {NAMES[ours]} runs at {ratio:.2f} times {NAMES[theirs]} (target {target:g})")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
