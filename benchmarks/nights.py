"""The detail requests of a second night, with one in a hundred of 10,000 records changed, against the first night's."""

import json
import sys
import tempfile
from pathlib import Path

from benchmarks import crawls
from benchmarks.usage import measure
from tests.nightly.court import Court, detail_wrapper, going, list_wrapper
from tests.site import Site
from vexspider import Store

RECORDS = 10_000
TARGET = 0.05


def night(court: Court, folder: Path) -> tuple[int, float, list[dict]]:
    """Its detail requests, its seconds and its items."""
    line = [*crawls.VEXSPIDER, "crawl", "cases", "-a", "changes=1", "-O", "night.jsonl"]
    seconds = measure([*line, *crawls.options(crawls.SETTINGS)], folder).seconds
    requests, court.site.requests = court.site.requests, []
    items = list(map(json.loads, (folder / "night.jsonl").read_text().splitlines()))
    return sum(request.path.startswith("/case?") for request in requests), seconds, items


def main() -> int:
    court = Court(site := Site(), RECORDS)
    court.size = 100
    with tempfile.TemporaryDirectory() as scratch:
        store = Store(Path(scratch, "wrappers"))
        store.save("cases", going(list_wrapper(), details={"url": "case"}).model_copy(update={"start_url": court.url}))
        store.save("case", detail_wrapper())
        first, first_seconds, everything = night(court, Path(scratch))
        for number in range(0, RECORDS, 100):
            court.cases[number] |= {
                "fee": f"${number + 7}.25",
                "summary": f"The judgment of division {number} is void.",
            }
        second, second_seconds, changes = night(court, Path(scratch))
    site.close()
    if len(everything) != RECORDS or [item["_changed"] for item in changes] != [["fee", "summary"]] * (RECORDS // 100):
        raise SystemExit(f"the nights gave {len(everything)} and {len(changes)} items, or the wrong ones")
    print(f"detail requests: {first} and {second}, {second / first:.1%} (target {TARGET:.0%} at most)")
    print(f"seconds: {first_seconds:.0f} and {second_seconds:.0f}")
    return int(second > TARGET * first)


if __name__ == "__main__":
    sys.exit(main())
