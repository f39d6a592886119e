"""How many of a corpus's sources compile, and whether a crawl with plans gives what one without them does."""

import argparse
import json
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from benchmarks import crawls, replay
from benchmarks.sources import learned
from benchmarks.usage import measure
from vexspider import Store
from vexspider.plan.compiler import PROOFS

TARGET = 0.8
SETTINGS = crawls.SETTINGS | {
    "ADDONS": json.dumps({"vexspider.crawl.Addon": 500}),
    "RETRY_ENABLED": 0,
    "VEXSPIDER_STOP_BROKEN": 0,
    "VEXSPIDER_REPAIR": "off",
}


def crawl(tours: dict[str, list[str]], folder: Path, *, plans: bool) -> list[dict[str, Any]]:
    (folder / "tours.json").write_text(json.dumps(tours))
    line = [sys.executable, "-m", "scrapy", "runspider", replay.__file__, "-a", "tours=tours.json", "-O", "out.jsonl"]
    measure([*line, *crawls.options(SETTINGS | {"VEXSPIDER_COMPILE": int(plans)})], folder)
    visits = [json.loads(line) for line in (folder / "out.jsonl").read_text().split("\n") if line]
    if len(visits) != sum(map(len, tours.values())):
        raise SystemExit(f"pages were lost:\n{(folder / 'log.txt').read_text()[-3000:]}")
    return visits


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    options = parser.parse_args()
    with learned(options.corpus) as sources, tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        usable = [source for source in sources if source.wrapper]
        for source in usable:
            Store(folder / "wrappers").save(source.name, source.wrapper)
        rendered = crawl({source.name: list(source.roles) for source in usable}, folder, plans=False)
        # The training page comes until a plan is trusted. Then each page meets the plan unseen, and once more.
        tours = {source.name: [next(iter(source.roles))] * (1 + PROOFS) + [*source.roles] * 2 for source in usable}
        planned = crawl(tours, folder, plans=True)

    wanted = {visit["url"]: visit["result"] for visit in rendered}
    roles = {url: role for source in sources for url, role in source.roles.items()}
    differing = [visit for visit in planned if visit["result"] != wanted[visit["url"]]]
    compiling = {visit["source"] for visit in planned if visit["compiled"] and roles[visit["url"]] == "train"}
    first = {visit["url"]: visit["compiled"] for visit in reversed(planned)}
    last = {visit["url"]: visit["compiled"] for visit in planned}
    print(f"sources that compile: {len(compiling)} of {len(sources)} (target {TARGET:.0%})")
    print(f"visits that differ from the crawl without plans: {len(differing)} of {len(planned)} (target 0)")
    for role, count in Counter(roles[url] for url in first).items():
        unseen, again = (sum(way[url] for url in way if roles[url] == role) for way in (first, last))
        print(f"  {role}: {count} pages; a plan answered {unseen} at first sight, and {again} at the last visit")
    for visit in differing:
        print(f"differs: {visit['source']} {visit['url']}, {'compiled' if visit['compiled'] else 'rendered'}")
    return int(bool(differing) or len(compiling) < TARGET * len(sources))


if __name__ == "__main__":
    sys.exit(main())
