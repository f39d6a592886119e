"""A first crawl of a hundred sources, in which every picture is due: how long it takes to close."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import crawls
from benchmarks.server import shop
from vexspider import Store

SOURCES = 100
TARGET_SECONDS, TARGET_SHARE = 5, 0.1


def main() -> int:
    with shop() as origin, tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        crawls.teach(origin, "light", folder)
        store = Store(folder / "wrappers")
        wrapper = store.load("light")
        for page in range(1, SOURCES + 1):
            store.save(f"shop_{page}", wrapper.model_copy(update={"start_url": f"{origin}/light/{page}"}))
        line = [*crawls.VEXSPIDER, "crawl", "shop_*", "-O", "items.jsonl", *crawls.options(crawls.SETTINGS)]
        began = closing = time.monotonic()
        with subprocess.Popen(line, cwd=folder, stderr=subprocess.PIPE, text=True) as crawl:
            for logged in crawl.stderr or ():
                if "Closing spider" in logged:
                    closing = time.monotonic()
        crawling, closed = closing - began, time.monotonic() - closing
        if crawl.returncode or f"{SOURCES} ok" not in logged:
            raise SystemExit(f"the crawl ended with code {crawl.returncode}: {logged}")
        pictures = len(list(folder.glob(".vexspider/evidence/*/healthy.png")))
    target = max(TARGET_SECONDS, TARGET_SHARE * crawling)
    print(f"{SOURCES} sources: {crawling:.1f} s to crawl, {closed:.1f} s to close (target {target:.1f} at most)")
    print(f"pictures taken: {pictures}")
    return int(closed > target)


if __name__ == "__main__":
    sys.exit(main())
