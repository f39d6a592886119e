"""Learning from an address: get the page in the mode that shows the example, learn, and read the page back."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from vexspider.browser import Renderer
from vexspider.errors import ExampleError, PageError
from vexspider.layer import Layer
from vexspider.learn.example import Example
from vexspider.learn.induce import learn, viewport_for
from vexspider.learn.locate import is_shown
from vexspider.navigate.control import control_saying, find_next
from vexspider.reader.reading import Reading, read
from vexspider.wrapper.model import Engine, Wrapper


@dataclass(frozen=True)
class Lesson:
    wrapper: Wrapper
    reading: Reading
    """What the wrapper now finds on the page that it was taught on."""
    suggestion: str | None = None
    """The text of what seems to be the next control, if the wrapper has none."""


def draft(engine: Engine = "default", start_url: str | None = None) -> Wrapper:
    return Wrapper(engine=engine, viewport=viewport_for(engine), start_url=start_url)


async def teach(
    renderer: Renderer,
    wrapper: Wrapper,
    url: str,
    examples: list[Example],
    *,
    correct: bool = False,
    next_text: str | None = None,
    render: Literal["layout", "live"] | None = None,
    progress: Callable[[str], None] = lambda _: None,
) -> Lesson:
    """Give a draft or a wrapper one more layout, or correct one. With no `render`, the page decides the mode."""

    def lesson(layer: Layer, mode: str) -> Lesson:
        taught = learn(wrapper.model_copy(update={"render": mode}), layer, examples, correct=correct)
        reading = read(taught, layer)
        if not reading.table:
            reasons = "; ".join(reading.verdict.reasons) or "no table fits"
            raise ExampleError(f"what was learned finds no records on {url} itself ({reasons}): try another example")
        if next_text is not None:
            navigation = taught.navigation.model_copy(update={"next": control_saying(layer, reading.table, next_text)})
            taught = taught.model_copy(update={"navigation": navigation})
        likely = None if taught.navigation.next or len(reading.records) < 2 else find_next(layer, reading.table)
        return Lesson(taught, reading, likely.text if likely else None)

    def size_once_shown(layer: Layer) -> int:
        """The example may come with the first batch of records, so the page must also have stopped growing."""
        return len(layer.texts) if all(is_shown(layer, example) for example in examples) else 0

    if (render or wrapper.render) == "layout":
        progress(f"Loading {url}")
        download = await renderer.download(url)
        check_status(url, download.status)
        layer = await renderer.lay_out(download, wrapper.viewport)
        progress("Learning")
        try:
            return await asyncio.to_thread(lesson, layer, "layout")
        except ExampleError:
            if render or not layer.scripts_pending:
                raise
    progress(f"Running the scripts of {url}")
    layer = await renderer.run_live(url, size_once_shown, wrapper.viewport)
    check_status(url, layer.status)
    progress("Learning")
    return await asyncio.to_thread(lesson, layer, "live")


def check_status(url: str, status: int) -> None:
    if status >= 400:
        raise PageError(f"cannot learn from {url}: it answers with HTTP status {status}")
