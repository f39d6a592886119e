"""The second night on real sites: `python -m benchmarks.real_sites SITES`. Each has selectors for a plain spider.

The first night crawls half of a site's pages. The second, which is measured, crawls the others.
"""

import argparse
import json
import re
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any, NamedTuple

from benchmarks import crawls
from benchmarks.accuracy_pages import pages_of, scorecard, sources
from benchmarks.usage import Usage, measure

TARGETS = {"share": 0.9, "speed": 0.5, "memory": 2.0}
RUNS = 3  # of each command that is timed; the median counts


class Night(NamedTuple):
    pages: int
    compiled: int
    differing: int
    ours: Usage
    plain: Usage


def _crawl(line: list[str], urls: list[str], folder: Path, **settings: object) -> tuple[Usage, dict[str, list[Any]]]:
    (folder / "urls.txt").write_text("\n".join(urls))
    options = crawls.options(crawls.SETTINGS | {"VEXSPIDER_REPAIR": "off"} | settings)
    used = measure([*line, "-a", "urls=urls.txt", "-O", "items.jsonl", *options], folder)
    items: dict[str, list[Any]] = {url: [] for url in urls}
    for item in map(json.loads, filter(None, (folder / "items.jsonl").read_text().split("\n"))):
        items[item["_url"]].append(item)
    return used, items


def second_night(source: Path, folder: Path) -> Night:
    ours = [*crawls.VEXSPIDER, "crawl", "site"]
    plain = [sys.executable, "-m", "benchmarks.by_selectors", "-a", f"source={source / 'source.json'}"]
    with scorecard(source).serve(source, pages_of(source)) as addresses:
        taught, *urls = addresses.values()
        first, second = urls[::2], urls[1::2]
        measure([*crawls.VEXSPIDER, "learn", "site", taught, "--example", str(source / "example.json")], folder)
        _, rendered = _crawl(ours, second, folder, VEXSPIDER_COMPILE=0, VEXSPIDER_STATE="rendered")
        _crawl(ours, first, folder)
        plans = {path: path.read_bytes() for path in folder.glob(".vexspider/plans/*")}
        times, plain_times = [], []
        for _ in range(RUNS):
            plain_times.append(_crawl(plain, second, folder)[0])
            for path, content in plans.items():  # so that no run has seen these pages
                path.write_bytes(content)
            used, items = _crawl(ours, second, folder)
            times.append(used)
    compiled = re.search(r"'vexspider/compiled': (\d+)", (folder / "log.txt").read_text())
    differing = sum(items[url] != rendered[url] for url in second)
    return Night(len(second), int(compiled[1]) if compiled else 0, differing, _middle(times), _middle(plain_times))


def _middle(runs: list[Usage]) -> Usage:
    seconds, cpu = median(run.seconds for run in runs), median(run.cpu_seconds for run in runs)
    return Usage(seconds, cpu, max(run.peak_bytes for run in runs))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sites", type=Path)
    parser.add_argument("--only", default="*", help="a pattern for the sites' names")
    arguments = parser.parse_args()
    print("| Site | With no browser | Differing | Seconds | Plain | Speed | Memory |\n|---|--:|--:|--:|--:|--:|--:|")
    nights = []
    for source in (each for each in sources(arguments.sites.resolve()) if each.match(arguments.only)):
        with tempfile.TemporaryDirectory() as scratch:
            nights.append(night := second_night(source, Path(scratch)))
        pages, compiled, differing, ours, plain = night
        times = f"{ours.seconds:.1f} | {plain.seconds:.1f} | {plain.seconds / ours.seconds:.2f}"
        memory = ours.peak_bytes / plain.peak_bytes
        print(f"| {source.name} | {compiled} of {pages} | {differing} | {times} | {memory:.1f} |", flush=True)
    share = sum(night.compiled for night in nights) / sum(night.pages for night in nights)
    speed = geometric_mean(night.plain.seconds / night.ours.seconds for night in nights)
    memory = max(
        (n.ours.peak_bytes / n.plain.peak_bytes for n in nights if n.compiled == n.pages), default=float("nan")
    )
    figures = {"share": share, "speed": speed, "memory": memory}
    print("", *(f"{name}: {figures[name]:.2f} (target {target:g})" for name, target in TARGETS.items()), sep="\n")
    is_met = share >= TARGETS["share"] and speed >= TARGETS["speed"] and memory <= TARGETS["memory"]
    return int(not is_met or any(night.differing for night in nights))


if __name__ == "__main__":
    sys.exit(main())
