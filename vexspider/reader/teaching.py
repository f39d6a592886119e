"""Learning from an address: get the page in the mode that shows the example, learn, and read the page back."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from w3lib.encoding import resolve_encoding

from vexspider.browser import Renderer
from vexspider.errors import ExampleError, PageError
from vexspider.layer import Layer
from vexspider.layer.addresses import with_encoded_query
from vexspider.learn.check import Question, checked, questions, readings
from vexspider.learn.example import Example, Given
from vexspider.learn.induce import learn, viewport_for
from vexspider.learn.locate import is_shown
from vexspider.learn.readback import longer_lists, row_of_example
from vexspider.navigate.control import control_saying, find_next
from vexspider.page.model import Page
from vexspider.reader.fallback import Mode, ModeFinding, in_best_mode
from vexspider.reader.pool import read
from vexspider.reader.reading import Reading
from vexspider.reader.visit import load, visit
from vexspider.wrapper.model import Engine, Wrapper


@dataclass(frozen=True)
class TeachingResult:
    wrapper: Wrapper
    reading: Reading
    """What the wrapper now finds on the page that it was taught on."""
    suggestion: str | None = None
    """The text of what seems to be the next control, if the wrapper has none."""
    longer_lists: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    """For each list that stands for more than was given, how many values were given and how many are read."""
    questions: Sequence[tuple[str, Question]] = ()
    """Each with its page's address."""
    unread: Sequence[str] = ()
    """The pages to check by that the taught layout does not read."""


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
    render: Mode | None = None,
    check: Sequence[str] = (),
    progress: Callable[[str], None] = lambda _: None,
) -> TeachingResult:
    """Give a draft or a wrapper one more layout, or correct one. With no `render`, the page decides the mode."""

    async def learn_from(layer: Layer, mode: Mode) -> TeachingResult:
        start = wrapper.model_copy(update={"render": mode})
        taught = await asyncio.to_thread(
            learn, start, layer, _as_linked(examples, layer), correct=correct, progress=progress
        )
        layers = {url: layer}
        for other in check:
            progress(f"Checking by {other}")
            layers[other] = (await visit(renderer, taught, other)).layer
            check_status(other, layers[other].status)
        return await asyncio.to_thread(finished, taught, layers)

    def finished(taught: Wrapper, layers: Mapping[str, Layer]) -> TeachingResult:
        taught, asked, unread = _checked(taught, layers)
        layer = layers[url]
        reading = read(taught, layer)
        if not reading.table:
            reasons = "; ".join(reading.verdict.reasons) or "no table fits"
            raise ExampleError(f"what was learned finds no records on {url} itself ({reasons}): try another example")
        if next_text is not None:
            navigation = taught.navigation.model_copy(update={"next": control_saying(layer, reading.table, next_text)})
            taught = taught.model_copy(update={"navigation": navigation})
        likely = None if taught.navigation.next or len(reading.records) < 2 else find_next(layer, reading.table)
        given = _as_linked(examples, layer) if taught.engine == "default" else []
        rows = [(row_of_example(reading.table, each), each) for each in given]
        longer = {name: counts for row, example in rows for name, counts in longer_lists(row, example).items()}
        return TeachingResult(taught, reading, likely.text if likely else None, longer, asked, unread)

    def size_once_shown(layer: Layer) -> int:
        """The example may come with the first batch of records, so the page must also have stopped growing."""
        return len(layer.texts) if all(is_shown(layer, each) for each in _as_linked(examples, layer)) else 0

    async def attempt(mode: Mode) -> tuple[TeachingResult | ExampleError, ModeFinding]:
        progress(f"Running the scripts of {url}" if mode == "live" else f"Loading {url}")
        layer, _ = await load(renderer, url, mode, size_once_shown, wrapper.viewport)
        check_status(url, layer.status)
        try:
            return await learn_from(layer, mode), ModeFinding(True)
        except ExampleError as error:
            return error, ModeFinding(False, needs_live=layer.scripts_pending and not render)

    result, _ = await in_best_mode(render or wrapper.render, attempt)
    if isinstance(result, ExampleError):
        raise result
    return result


def _as_linked(examples: list[Example], layer: Layer) -> list[Example]:
    """The examples, with the queries of their addresses encoded as the page's are."""
    encoding = resolve_encoding(layer.encoding) or "utf-8"

    def linked(given: Given) -> Given:
        if given.kind == "text":
            return given
        return replace(given, values=tuple(with_encoded_query(value, encoding) for value in given.values))

    return [{name: linked(given) for name, given in example.items()} for example in examples]


def _checked(wrapper: Wrapper, layers: Mapping[str, Layer]) -> tuple[Wrapper, list[tuple[str, Question]], list[str]]:
    """The wrapper as all the pages settle it, what they leave open, and those of them that it does not read."""
    if wrapper.engine != "default":
        return wrapper, [], []
    pages = list(map(Page, layers.values()))
    found = readings(wrapper, pages)
    if any(found[1:]):
        wrapper = checked(wrapper, list(filter(None, found)))
        found = readings(wrapper, pages)
    read = {url: own for url, own in zip(layers, found, strict=True) if own}
    asked = questions(wrapper, list(read.values())) if read else []
    return wrapper, [(list(read)[each.page], each) for each in asked], [url for url in layers if url not in read]


def check_status(url: str, status: int) -> None:
    if status >= 400:
        raise PageError(f"cannot learn from {url}: it answers with HTTP status {status}")
