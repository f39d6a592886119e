"""What a page past a default limit costs, against a crawl without it. It fails unless each is refused by name."""

import sys
import tempfile
from contextlib import closing
from pathlib import Path

from benchmarks import crawls
from benchmarks.server import shop
from benchmarks.usage import measure
from tests.crawl.test_limits import endless
from tests.site import Site

MOST_TIME, MOST_MEMORY = 8, 8  # times those of the crawl without the page; the browser builds what a script asks for
_GROW = "<body><script>let at = document.body; for (let n = 0; n < {}; n++) {}</script>"
PAGES = {
    "a body that never ends": (endless, "PAGE_BYTES"),
    "two million elements": ("<i>x</i>" * 2_000_000, "ELEMENTS"),
    "a million levels": ("<div>" * 1_000_000, "NESTING"),
    "a million elements by script": (_GROW.format(10**6, "at.append(document.createElement('i'))"), "ELEMENTS"),
    "2,000 levels by script": (_GROW.format(2000, "at = at.appendChild(document.createElement('div'))"), "NESTING"),
}


def main() -> int:
    with shop() as origin, closing(Site()) as site, tempfile.TemporaryDirectory() as scratch:
        folder, missed = Path(scratch), False
        crawls.teach(origin, "light", folder)
        good = [f"{origin}/light/{page}" for page in range(1, 11)]
        usual = measure(crawls.command("default", "light", good, folder), folder)
        for name, (page, limit) in PAGES.items():
            line = crawls.command("default", "light", [site.put("/excess", page), *good], folder)
            used = measure(line, folder, exit_code=1)
            crawls.check_items(origin, "light", len(good), folder)
            if f"(VEXSPIDER_MAX_{limit})" not in (log := (folder / "log.txt").read_text()):
                raise SystemExit(f"{name} was not refused:\n{log}")
            time, memory = used.seconds / usual.seconds, used.peak_bytes / usual.peak_bytes
            missed |= time > MOST_TIME or memory > MOST_MEMORY
            print(f"{name}: {time:.1f} times the time, {memory:.1f} times the memory")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
