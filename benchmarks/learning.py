"""How learning grows with an example: `python -m benchmarks.learning`. It fails if that is faster than the page."""

import asyncio
import random
import sys
import time
from collections.abc import Callable

from vexspider.browser import Download, Renderer
from vexspider.learn.doubt import cross_checked
from vexspider.learn.example import examples_from
from vexspider.learn.induce import learn
from vexspider.wrapper.model import Wrapper

ROWS = 50
MOST = 12  # times as long that ten times the size may take
RUNS = 3

Records = list[dict[str, str]]


def _words(chance: random.Random, count: int) -> str:
    return " ".join("".join(chance.choices("aeioulmnrst", k=chance.randint(3, 7))) for _ in range(count))


def columns(count: int, chance: random.Random) -> tuple[str, Records]:
    records = [{f"c{column}": _words(chance, 1) for column in range(count)} for _ in range(ROWS)]
    rows = "".join(f"<tr><td>{'<td>'.join(record.values())}" for record in records)
    return f"<table>{rows}</table>", records


def long_values(words: int, chance: random.Random) -> tuple[str, Records]:
    records = [{"name": _words(chance, 2), "text": _words(chance, words)} for _ in range(ROWS)]
    return "".join("<div><h3>{name}</h3><p>About: {text} (end)</p></div>".format_map(r) for r in records), records


async def seconds(renderer: Renderer, make: Callable[[int, random.Random], tuple[str, Records]], size: int) -> float:
    """The least CPU time of a few runs, each on other words, so that none finds the last one's in a cache."""
    times = []
    for run in range(RUNS):
        html, records = make(size, random.Random(run))
        layer = await renderer.lay_out(Download("http://127.0.0.1:9/", html))
        started = time.process_time()
        [example] = examples_from(records[0], {})
        wrapper, _ = cross_checked(learn(Wrapper(), layer, [example]), layer, example)
        times.append(time.process_time() - started)
        assert wrapper.layouts[0].records == ROWS
    return min(times)


async def main() -> bool:
    ratios = []
    async with Renderer() as renderer:
        for what, make, size in (("columns", columns, 5), ("words in a value", long_values, 50)):
            small, large = [await seconds(renderer, make, each) for each in (size, 10 * size)]
            ratios.append(large / small)
            print(f"{size} and {10 * size} {what}: {small:.2f} and {large:.2f} s, {ratios[-1]:.1f} times")
    return max(ratios) > MOST


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
