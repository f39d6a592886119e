"""How learning grows with an example: `python -m benchmarks.learning`. It fails if that is faster than the page."""

import asyncio
import random
import sys
import time
from statistics import fmean

from vexspider.browser import Download, Renderer
from vexspider.learn.doubt import cross_checked
from vexspider.learn.example import examples_from
from vexspider.learn.induce import learn
from vexspider.wrapper.model import Wrapper

ROWS = 50
MOST = 12  # times as long that ten times the size may take
RUNS = 5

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


async def seconds(renderer: Renderer, html: str, records: Records) -> float:
    layer, [example] = await renderer.lay_out(Download("http://127.0.0.1:9/", html)), examples_from(records[0], {})
    started = time.process_time()
    wrapper, _ = cross_checked(learn(Wrapper(), layer, [example]), layer, example)
    assert wrapper.layouts[0].records == ROWS
    return time.process_time() - started


async def main() -> bool:
    """Ten small pages take turns with one large one, so that a quick moment of the machine favours neither.

    Each has other words, and finds none in a cache.
    """
    ratios, chance = [], random.Random(0)
    async with Renderer() as renderer:
        for what, make, size in (("columns", columns, 5), ("words in a value", long_values, 50)):
            times: dict[int, list[float]] = {size: [], 10 * size: []}
            for each in [*[size] * 10, 10 * size] * RUNS:
                times[each].append(await seconds(renderer, *make(each, chance)))
            small, large = map(fmean, times.values())
            ratios.append(large / small)
            print(f"{size} and {10 * size} {what}: {small:.2f} and {large:.2f} s, {ratios[-1]:.1f} times")
    return max(ratios) > MOST


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
