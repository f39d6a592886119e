"""The CPU time of extracting a known template from a layer, against that of rendering the page, over a corpus."""

import argparse
import asyncio
import sys
import time
from pathlib import Path
from statistics import median

import psutil

from benchmarks.sources import Source, learned
from benchmarks.usage import cpu_by_process, family
from vexspider.browser import Renderer
from vexspider.reader.reading import read

RENDERS = 3  # of each page, since the system counts CPU time in hundredths of a second


def browser_seconds() -> float:
    return sum(cpu_by_process(family(psutil.Process())[1:]).values())


async def costs(sources: list[Source]) -> list[tuple[float, float]]:
    """Seconds of extraction and of rendering in a warm tab, for each page that has the training page's template."""
    found = []
    for source in sources:
        async with Renderer(tabs=1) as renderer:
            for url in (url for url, role in source.roles.items() if source.wrapper and role in ("train", "same")):
                download = await renderer.download(url)
                await renderer.lay_out(download, source.wrapper.view)
                before = browser_seconds() + time.thread_time()
                layers = [await renderer.lay_out(download, source.wrapper.view) for _ in range(RENDERS)]
                started = time.thread_time()
                rendering = (browser_seconds() + started - before) / RENDERS
                started = time.thread_time()
                read(source.wrapper, layers[0])
                found.append((time.thread_time() - started, rendering))
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    with learned(parser.parse_args().corpus) as sources:
        found = asyncio.run(costs(sources))
    extraction, rendering = (1000 * median(column) for column in zip(*found, strict=True))
    ratio = median(extracting / rendered for extracting, rendered in found)
    print(f"{len(found)} pages; median CPU: extraction {extraction:.0f} ms, rendering {rendering:.0f} ms")
    print(f"median of extraction over rendering, page by page: {ratio:.2f} (target 1 at most)")
    return int(ratio > 1)


if __name__ == "__main__":
    sys.exit(main())
