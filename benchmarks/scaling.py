"""The cost of a page with ten times the records, rendered and compiled."""

import asyncio
import gc
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Awaitable, Callable
from pathlib import Path

import psutil

from benchmarks import crawls, pages
from benchmarks.extraction import browser_seconds
from benchmarks.server import shop
from benchmarks.usage import family, memory_of
from vexspider import Store, Wrapper
from vexspider.browser import Download, Renderer
from vexspider.plan.document import HtmlDocument
from vexspider.plan.memo.memo import Memo
from vexspider.plan.plan import Plan
from vexspider.reader.reading import read

SIZES = (200, 2000)
TARGET = 12
REPEATS = 5


async def cost(work: Callable[[int], Awaitable[int]], size: int) -> tuple[float, float]:
    """The least CPU seconds of a few pages, browser included, and the peak bytes that Python allocates for one."""
    seconds = []
    for page in range(REPEATS):
        gc.collect()
        before = browser_seconds() + time.process_time()
        if (count := await work(page)) != size:
            raise SystemExit(f"{count} records were read of {size}")
        seconds.append(time.process_time() + browser_seconds() - before)
    tracemalloc.start()
    await work(0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(seconds), peak


async def figures(origin: str, wrapper: Wrapper, size: int) -> dict[str, float]:
    downloads = [Download(f"{origin}/long/{page}", pages.html("long", page, size)) for page in range(2 * REPEATS)]
    async with Renderer(tabs=1) as renderer:

        async def rendered(page: int) -> int:
            return len(read(wrapper, await renderer.lay_out(downloads[page])).records)

        async def compiled(page: int) -> int:
            return len(memo.read(HtmlDocument(downloads[page].url, downloads[page].html)) or ())

        found = dict(zip(("rendered, CPU", "rendered, Python's memory"), await cost(rendered, size), strict=True))
        found["rendered, the browser's memory"] = memory_of(family(psutil.Process())[1:])
        memo = Memo(plan := Plan.of(wrapper, sheets := [pages.stylesheet("long")]), sheets)
        for download in downloads[REPEATS:]:  # not those that are timed, whose texts would then be cached
            document, layer = HtmlDocument(download.url, download.html), await renderer.lay_out(download)
            reading = read(wrapper, layer)
            plan.learn(document, layer, reading.records, reading.table, ())
            memo.learn(document, layer, reading.records, reading.table)
    return found | dict(zip(("compiled, CPU", "compiled, Python's memory"), await cost(compiled, size), strict=True))


def main() -> int:
    with shop() as origin, tempfile.TemporaryDirectory() as scratch:
        crawls.teach(origin, "long", Path(scratch))
        wrapper = Store(Path(scratch, "wrappers")).load("long")
        small, large = (asyncio.run(figures(origin, wrapper, size)) for size in SIZES)
    for name in small:
        scale, unit = (1000, "ms") if "CPU" in name else (2**-20, "MB")
        values = " and ".join(f"{scale * side[name]:.1f} {unit}" for side in (small, large))
        print(f"{name}: {values}, {large[name] / small[name]:.1f} times (target {TARGET} at most)")
    return int(any(large[name] > TARGET * small[name] for name in small))


if __name__ == "__main__":
    sys.exit(main())
