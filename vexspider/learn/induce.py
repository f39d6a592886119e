"""Learning from examples: each field from what the page shows or, failing that, from its data."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from vexspider.assemble.page import assemble
from vexspider.assemble.shown import read_flat, read_shown
from vexspider.assemble.tree import values_of
from vexspider.errors import ExampleError
from vexspider.extract.records import Values
from vexspider.extract.table import Table
from vexspider.layer import Layer
from vexspider.learn.abbreviations import spelled_out
from vexspider.learn.data.induce import LASTING, DataLearner, with_rules
from vexspider.learn.example import Example, Given, specs_of, without_nulls
from vexspider.learn.flat import learn_layout
from vexspider.learn.nested.induce import learn_shown
from vexspider.learn.places import PART_OF_WORD, SHORT, Finder
from vexspider.learn.readback import difference, not_null, read_for_nulls
from vexspider.learn.reject import Rejection
from vexspider.page.model import Page
from vexspider.page.values import name_words
from vexspider.wrapper.model import Engine, Wrapper

WEIGHED = 50  # places of a value that are looked at
UNBOUNDED_CANVAS = (6000, 900)


def viewport_for(engine: Engine) -> tuple[int, int]:
    """Vex assumes that no line wraps (section 3.1)."""
    return UNBOUNDED_CANVAS if engine == "vex" else Wrapper().viewport


def learn(
    wrapper: Wrapper,
    layer: Layer,
    examples: Sequence[Example],
    *,
    correct: bool = False,
    records: int | None = None,
    progress: Callable[[str], None] = lambda _: None,
) -> Wrapper:
    """The wrapper with rules for one more look of its source, or with those for this page corrected.

    `records` is how many the page has, where that is known.
    """
    page = Page(layer)
    typed = [spelled_out(page, example) for example in examples]
    examples = without_nulls(typed)
    wrapper = wrapper.model_copy(update={"fields": specs_of(wrapper.fields, examples)})
    if wrapper.engine != "default":
        if layer.is_feed or any(spec.is_nested for spec in wrapper.fields.values()):
            raise ExampleError(f"the {wrapper.engine} engine reads only flat records that a page shows")
        return learn_layout(wrapper, page, examples, correct=correct, progress=progress)
    errors = []
    for stated in _choices(page, wrapper, examples):
        try:
            attempt = partial(_learn, page, wrapper, examples, stated, correct, records, progress)
            return _giving_nulls(page, typed, attempt)
        except ExampleError as error:
            errors.append(error)
    raise errors[0]


def _giving_nulls(page: Page, typed: Sequence[Example], attempt: Callable[[Sequence[Rejection]], Wrapper]) -> Wrapper:
    """What is read where an example has a null is rejected, and the examples are then learned again."""
    taught = attempt(())
    if all(all(example.values()) for example in typed):
        return taught
    if rejections := read_for_nulls(read_flat(page, taught).table or Table([]), typed):
        taught = attempt(rejections)
        if left := read_for_nulls(read_flat(page, taught).table or Table([]), typed):
            raise not_null(left[0])
    return taught


def is_on(layer: Layer, example: Example) -> bool:
    """True if every value of the example is on the page, shown or not."""
    page = Page(layer)
    example, finder = spelled_out(page, example), Finder(page)
    unshown = {name: given for name, given in example.items() if not _is_shown(finder, name, given)}
    return not unshown or all(map(DataLearner(page, {}).has, unshown.values()))


def _is_shown(finder: Finder, name: str, given: Given) -> bool:
    inner = all(_is_shown(finder, field, own) for record in given.records for field, own in record.items())
    return inner and all(finder.occurrences(name, given, value) for value in given.values)


def _choices(page: Page, wrapper: Wrapper, examples: Sequence[Example]) -> Iterator[set[str]]:
    """The sets of fields that may have to come from the data, the likeliest first."""
    givens = {name: given for example in reversed(examples) for name, given in example.items()}
    if page.layer.is_feed:
        yield set(givens)
        return
    finder = Finder(page)
    unshown = {name for example in examples for name, given in example.items() if not _is_shown(finder, name, given)}
    unshown |= givens.keys() & wrapper.stated_fields - wrapper.shown_fields
    data = DataLearner(page, wrapper.fields) if unshown else DataLearner(page, wrapper.fields, LASTING)
    unshown = {name for name in unshown if data.has(givens[name])}
    search = data.search({name: given for name, given in givens.items() if name not in unshown | wrapper.shown_fields})
    doubtful, short = set(), set()
    for name, given in givens.items():
        if (matches := search.whole_matches(name)) and not wrapper.fields[name].selector:
            places = [each.place() for each in finder.occurrences(name, given, given.values[0])[:WEIGHED]]
            cost = min((place.cost for place in places), default=0.0)
            is_named = any(name_words(name) & name_words(str(match.leaf.chain[-1].key)) for match in matches)
            is_short = len(given.values[0]) <= SHORT
            short |= {name} if is_short else set()
            doubtful |= {name} if cost >= PART_OF_WORD - 0.5 or (is_short and is_named and cost > 0.5) else set()
    choices = [unshown | doubtful, unshown | doubtful | short, unshown]
    # A page that is built by script may show one of its values, in its heading say, and no records.
    choices += [set(givens)] if unshown and all(map(data.has, givens.values())) else []
    yield from map(set, dict.fromkeys(map(frozenset, choices)))


def _learn(
    page: Page,
    wrapper: Wrapper,
    examples: Sequence[Example],
    stated: set[str],
    correct: bool,
    records: int | None,
    progress: Callable[[str], None],
    rejections: Sequence[Rejection],
) -> Wrapper:
    specs = wrapper.fields
    shown = [{name: given for name, given in example.items() if name not in stated} for example in examples]
    rows: list[Values] = []
    if any(shown):
        given = list(filter(None, shown))
        wrapper = learn_shown(
            wrapper, page, given, correct=correct, rejections=rejections, records=records, progress=progress
        )
        wrapper = wrapper.model_copy(update={"fields": wrapper.fields | {name: specs[name] for name in stated}})
    data = DataLearner(page, wrapper.fields) if stated else DataLearner(page, wrapper.fields, LASTING)
    if any(shown) and data.leaves:
        rows = [values_of(page, row, wrapper.fields) for row in read_shown(page, wrapper).rows]
    if stated:
        wrapper = learn_stated(wrapper, data, examples, stated, rows, correct=correct)
    if rows and not stated and (second := data.second_source(max(examples, key=len), rows)):
        wrapper = with_rules(wrapper, [second], correct=correct)
    if stated or wrapper.nested:
        read = assemble(page, wrapper).rows
        if problem := next(filter(None, (difference(read, example) for example in examples)), None):
            raise ExampleError(f"{problem}; teach another record")
    return wrapper


def learn_stated(
    wrapper: Wrapper,
    data: DataLearner,
    examples: Sequence[Example],
    stated: set[str],
    rows: Sequence[Values],
    *,
    correct: bool,
) -> Wrapper:
    """The wrapper with rules that take the `stated` fields from the data. `rows` are the shown records."""
    for example in examples:
        wanted = {name for name in stated if name in example}
        learned = data.rules_for(example, wanted, rows)
        if lacking := [name for name in example if name in wanted and not any(name in own.fields for own in learned)]:
            raise data.not_found(lacking[0], example[lacking[0]])
        wrapper, correct = with_rules(wrapper, learned, correct=correct), True
    return wrapper
