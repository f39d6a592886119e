"""Learning from an address: get the page in the mode that shows the example, learn, and read the page back."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from w3lib.encoding import resolve_encoding

from vexspider.assemble.page import assemble
from vexspider.browser import Download, Renderer
from vexspider.discover.like.meaning import Siblings
from vexspider.discover.like.teach import Learned, has_records, learn_like
from vexspider.errors import ExampleError, PageError
from vexspider.health.verdict.page import with_doubt
from vexspider.layer import Layer
from vexspider.layer.addresses import with_encoded_query
from vexspider.learn.abbreviations import spelled_out
from vexspider.learn.check import Question, checked, questions, readings
from vexspider.learn.doubt import Doubt, cross_checked
from vexspider.learn.example import Example, Given, without_nulls
from vexspider.learn.folds import hidden_holders, needs_unfolding
from vexspider.learn.induce import is_on, learn, viewport_for
from vexspider.learn.readback import Change, changes_between, longer_lists
from vexspider.navigate.control import control_saying, find_next
from vexspider.navigate.feeds import likely_next, next_page_named
from vexspider.page.model import Page
from vexspider.reader.fallback import Mode, ModeFinding, in_best_mode
from vexspider.reader.offers import FeedOffer, feed_offer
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
    offer: FeedOffer | None = None
    """Where the live page got its records."""
    likeness: Learned | None = None
    """Set if it was learned from siblings."""
    layer: Layer | None = None
    """Of the page that it was taught on."""
    changes: Sequence[Change] = ()
    """The values of other records there that a correction has changed."""
    doubt: Doubt | None = None
    """Another reading of that page which gives the example back."""


def draft(engine: Engine = "default", start_url: str | None = None) -> Wrapper:
    return Wrapper(engine=engine, viewport=viewport_for(engine), unfold=engine == "default", start_url=start_url)


async def teach(
    renderer: Renderer,
    wrapper: Wrapper,
    url: str,
    examples: list[Example],
    *,
    correct: bool = False,
    records: int | None = None,
    next_text: str | None = None,
    render: Mode | None = None,
    check: Sequence[str] = (),
    like: Siblings | None = None,
    progress: Callable[[str], None] = lambda _: None,
) -> TeachingResult:
    """Give a draft or a wrapper one more layout, or correct one. With no `render`, the page decides the mode.

    `records` is how many the page is known to have.
    With `like`, the siblings find the example, and the first of `examples` only supplies or overrules fields.
    """
    feeds: list[Download] = []
    typed, examples = examples, without_nulls(examples)

    async def learn_from(start: Wrapper, layer: Layer, mode: Mode) -> TeachingResult:
        start = start.model_copy(update={"render": "none", "unfold": False} if layer.is_feed else {"render": mode})
        given, likeness = _as_linked(examples, layer), None
        if like:
            progress("Looking for the siblings' fields")
            likeness = await asyncio.to_thread(learn_like, start, layer, like, next(iter(given), {}))
            taught, given = likeness.wrapper, [likeness.example]
        else:
            linked = _as_linked(typed, layer)
            how = partial(learn, correct=correct, records=records, progress=progress)
            taught = await asyncio.to_thread(how, start, layer, linked)
        layers = {url: layer}
        for other in check:
            progress(f"Checking by {other}")
            layers[other] = (await visit(renderer, taught, other)).layer
            check_status(other, layers[other].status)
        lesson = replace(await asyncio.to_thread(finished, taught, layers, given), likeness=likeness, layer=layer)
        before = (await asyncio.to_thread(read, start, layer)).table if correct else None
        if before and lesson.reading.table:
            return replace(lesson, changes=changes_between(before, lesson.reading.table, given))
        return lesson

    def finished(taught: Wrapper, layers: Mapping[str, Layer], given: list[Example]) -> TeachingResult:
        taught, asked, unread = _checked(_with_optional(taught, layers), layers)
        layer = layers[url]
        reading = read(taught, layer)
        if not reading.records:
            reasons = "; ".join(reading.verdict.reasons) or "no table fits"
            raise ExampleError(f"what was learned finds no records on {url} itself ({reasons}): try another example")
        if records not in (None, count := len(reading.records)):
            remedy = "teach another record, or several" if count < records else "leave the false ones out with `label`"
            raise ExampleError(f"what was learned finds {count} on {url}, and not {records} records: {remedy}")
        if taught.navigation.scroll and not reading.table:
            raise ExampleError("--scroll needs records that the page shows: try --render live, or give a shown field")
        if next_text is not None:
            taught = _with_next(taught, layer, reading, next_text)
        is_open = not taught.navigation.next and not taught.navigation.next_page and len(reading.records) > 1
        likely = _likely_next(taught, layer, reading) if is_open else None
        page = Page(layer)
        lists = [each for each in given if any(g.many or g.records for g in each.values())]
        rows = assemble(page, taught).rows if lists and taught.engine == "default" else []
        longer = {
            name: counts for each in lists for name, counts in longer_lists(rows, spelled_out(page, each)).items()
        }
        return TeachingResult(taught, reading, likely, longer, asked, unread, feed_offer(feeds, given[0]))

    def size_once_shown(layer: Layer) -> int:
        """The example may come with the first batch of records, so the page must also have stopped growing."""
        is_shown = all(is_on(layer, each) for each in _as_linked(examples, layer))
        return 1 + len(layer.texts) if is_shown and (examples or not like or has_records(layer, like)) else 0

    async def attempt(mode: Mode, start: Wrapper = wrapper) -> tuple[TeachingResult | ExampleError, ModeFinding]:
        progress(f"Running the scripts of {url}" if mode == "live" else f"Loading {url}")
        layer, _ = await load(renderer, start, url, mode, size_once_shown, feeds)
        check_status(url, layer.status)
        try:
            lesson = await learn_from(start, layer, mode)
        except ExampleError as error:
            if opened := _with_folds(start, layer, examples):
                return await attempt(mode, opened)
            return error, ModeFinding(False, needs_live=layer.scripts_pending and not render)
        if start.unfold and not (start.taught_counts or start.folds or check or layer.is_feed):
            lesson = await closed_if_enough(lesson, layer, mode)
        return lesson, ModeFinding(True)

    async def closed_if_enough(opened: TeachingResult, layer: Layer, mode: Mode) -> TeachingResult:
        closed: TeachingResult | ExampleError = replace(opened, wrapper=_closed(opened.wrapper))
        if layer.was_unfolded:
            closed, _ = await attempt(mode, _closed(wrapper))
        if isinstance(closed, ExampleError):
            return opened
        return opened if needs_unfolding(opened.wrapper, opened.reading.records, closed.reading.records) else closed

    result, _ = await in_best_mode(render or wrapper.mode, attempt)
    if isinstance(result, ExampleError):
        raise result
    if result.layer and len(examples) == 1 and not (like or wrapper.taught_counts):
        progress("Learning again from other records")
        [example] = _as_linked(examples, result.layer)
        return await asyncio.to_thread(_cross_checked, result, result.layer, example, is_counted=bool(records))
    return result


def _cross_checked(lesson: TeachingResult, layer: Layer, example: Example, *, is_counted: bool) -> TeachingResult:
    wrapper, doubt = cross_checked(lesson.wrapper, layer, example, is_counted=is_counted)
    reading = replace(lesson.reading, verdict=with_doubt(lesson.reading.verdict, wrapper))
    return replace(lesson, wrapper=wrapper, reading=reading, doubt=doubt)


def _closed(wrapper: Wrapper) -> Wrapper:
    return wrapper.model_copy(update={"unfold": False})


def _with_folds(wrapper: Wrapper, layer: Layer, examples: list[Example]) -> Wrapper | None:
    """The wrapper with more to open, if the examples have hidden text. A draft that is closed is meant to be."""
    if not wrapper.unfold:
        may_open = wrapper.taught_counts and wrapper.engine == "default" and not layer.is_feed
        is_lacking = may_open and not all(is_on(layer, each) for each in examples)
        return wrapper.model_copy(update={"unfold": True}) if is_lacking else None
    more = [selector for selector in hidden_holders(layer, examples) if selector not in wrapper.folds]
    return wrapper.model_copy(update={"folds": [*wrapper.folds, *more]}) if more else None


def _with_next(wrapper: Wrapper, layer: Layer, reading: Reading, text: str) -> Wrapper:
    way: dict[str, object] = {}
    if layer.is_feed:
        way["next_page"] = next_page_named(layer, wrapper.post, text)
    elif reading.table:
        way["next"] = control_saying(layer, reading.table, text)
    else:
        raise ExampleError("--next needs records that the page shows: try --render live, or give a shown field")
    return wrapper.model_copy(update={"navigation": wrapper.navigation.model_copy(update=way)})


def _likely_next(wrapper: Wrapper, layer: Layer, reading: Reading) -> str | None:
    if layer.is_feed:
        return likely_next(layer, wrapper.post)
    return found.text if reading.table and (found := find_next(layer, reading.table)) else None


def _as_linked(examples: list[Example], layer: Layer) -> list[Example]:
    """The examples, with the queries of their addresses encoded as the page's are."""
    encoding = resolve_encoding(layer.encoding) or "utf-8"

    def linked(given: Given) -> Given:
        if given.kind == "text":
            return given
        if given.records:
            return replace(given, records=tuple(_as_linked(list(given.records), layer)))
        return replace(given, values=tuple(with_encoded_query(value, encoding) for value in given.values))

    return [{name: linked(given) for name, given in example.items()} for example in examples]


def _with_optional(wrapper: Wrapper, layers: Mapping[str, Layer]) -> Wrapper:
    """A nested field, or one of the data, is optional if a single record lacks it."""
    apart = wrapper.fields.keys() - {name for layout in wrapper.layouts for name in layout.profiles}
    others = list(layers.values())[1:] if apart else []
    absent = {name for layer in others for name in read(wrapper, layer).verdict.absent} & apart
    optional = {
        name: wrapper.fields[name].model_copy(update={"quantifier": "*" if wrapper.fields[name].many else "?"})
        for name in absent
    }
    return wrapper.model_copy(update={"fields": wrapper.fields | optional})


def _checked(wrapper: Wrapper, layers: Mapping[str, Layer]) -> tuple[Wrapper, list[tuple[str, Question]], list[str]]:
    """The wrapper as all the pages settle it, what they leave open, and those of them that it does not read."""
    if wrapper.engine != "default" or not wrapper.layouts:
        return wrapper, [], []
    pages = list(map(Page, layers.values()))
    found = readings(wrapper, pages)
    if found[0] and any(found[1:]):
        wrapper = checked(wrapper, list(filter(None, found)))
        found = readings(wrapper, pages)
    read = {url: own for url, own in zip(layers, found, strict=True) if own}
    asked = questions(wrapper, list(read.values())) if read else []
    return wrapper, [(list(read)[each.page], each) for each in asked], [url for url in layers if url not in read]


def check_status(url: str, status: int) -> None:
    if status >= 400:
        raise PageError(f"cannot learn from {url}: it answers with HTTP status {status}")
