"""The health report as Chromium shows it."""

from pathlib import Path

from vexspider.browser import Download
from vexspider.view import View

MEASURE = Path(__file__).with_name("measure.js").read_text("utf-8").rstrip().removesuffix(";")


def view(background, renderer, file, width=1366):
    """Its entries by name, in order. Nothing may run off the side, or be printed over something else."""

    async def measure():
        async with renderer.laid_out(Download(file.as_uri(), file.read_text("utf-8")), View((width, 900))) as (_, tab):
            return await tab.main_frame.child_frames[0].evaluate(MEASURE)

    found = background.run(measure())
    assert (found["width"] <= width, found["overprinted"], found["deadLinks"]) == (True, [], 0)
    return {entry["name"]: entry for entry in found["entries"]}
