"""Learning a layout from the fields of examples that a page shows, and that are not nested."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from vexspider.errors import ExampleError
from vexspider.extract.engine import best_reading
from vexspider.extract.exclusions import RECORD
from vexspider.learn.baselines import learn_baseline
from vexspider.learn.correct import corrected, nearest_layout
from vexspider.learn.example import Example, Given
from vexspider.learn.grow import Grown, beside, grow, lone
from vexspider.learn.layout import layout_of
from vexspider.learn.locate import FieldPlaces, Seed, locate, places_of
from vexspider.learn.places import Place
from vexspider.learn.readback import row_of_example
from vexspider.learn.reject import Rejection, without_rejected
from vexspider.learn.seeds import likeliest
from vexspider.learn.single.layout import single_layout
from vexspider.page.model import Page
from vexspider.wrapper.model import FieldSpec, Layout, Wrapper
from vexspider.wrapper.profile import Profile

INNER = "inner value"


def learn_layout(
    wrapper: Wrapper,
    page: Page,
    examples: Sequence[Example],
    *,
    correct: bool = False,
    rejections: Sequence[Rejection] = (),
    inner: Given | None = None,
    records: int | None = None,
    is_inner: bool = False,
    progress: Callable[[str], None] = lambda _: None,
) -> Wrapper:
    """The wrapper with one more layout, or with the page's layout corrected. It gives the examples back.

    It has their fields already, and none of them is nested. `inner` is a value that is nested in the first.
    With `is_inner`, the examples are themselves nested in other records. `records` is how many the page has.
    """
    specs = wrapper.fields
    progress("Looking for the example")
    places = [places_of(page, example, specs) for example in examples]
    if wrapper.engine != "default":
        if correct:
            raise ExampleError(f"the {wrapper.engine} engine takes no corrections: learn again from all the examples")
        seeds = [locate(page, fields)[0] for fields in places]
        return with_layouts(wrapper, specs, [*wrapper.layouts, learn_baseline(page, seeds, specs, wrapper)])
    progress("Looking for records like it")
    correct = correct and bool(wrapper.layouts)  # all its fields so far may be nested, or come from the page's data
    if records == 1:
        grown = [lone(page, locate(page, fields)[0], specs, wrapper.options) for fields in places]
    else:
        others = _texts_of(examples, wrapper.layouts if correct else [])
        # A few of a single record's fields are more easily like other lines than all of them were.
        was_lone = correct and all(own.single and own.profiles.keys() - places[0].keys() for own in wrapper.layouts)
        choose = partial(likeliest, is_inner=is_inner, was_lone=was_lone, others=others, records=records)
        grown = [choose(page, own, specs, wrapper.options) for own in places]
    if inner and not records and len(grown) == 1 and (seed := _lone_seed(page, wrapper, places[0], inner)):
        grown = [lone(page, seed, specs, wrapper.options)]
    progress("Working out each field's rules")
    taught = _taught(page, wrapper, specs, grown, correct, rejections, places)
    progress("Reading the page back")
    reading = best_reading(page, taught)
    for example in examples:
        row_of_example(reading.accepted if reading else None, example)
    return taught


def _texts_of(examples: Sequence[Example], layouts: Sequence[Layout]) -> list[dict[str, str]]:
    """The one-value texts of each example, and of the last that each layout was taught."""
    given = [{n: own.values[0] for n, own in each.items() if own.kind == "text" and not own.many} for each in examples]
    return given + [{n: own.taught[-1][1] for n, own in layout.profiles.items() if own.taught} for layout in layouts]


def _lone_seed(page: Page, wrapper: Wrapper, places: Mapping[str, FieldPlaces], inner: Given) -> Seed | None:
    """The example's places, if with its inner value it is the page's one record. A title alone is like many others."""
    specs = {**wrapper.fields, INNER: FieldSpec(type=inner.kind)}
    whole = likeliest(page, {**places, **places_of(page, {INNER: inner}, specs)}, specs, wrapper.options)
    is_lone = all(len({cell.piece for cell in whole.table.column(name)}) <= 1 for name in places)
    return {name: whole.seed[name] for name in places} if is_lone else None


def learn_list(
    wrapper: Wrapper,
    page: Page,
    items: list[Place],
    elsewhere: Mapping[str, FieldPlaces] | None = None,
    *,
    correct: bool,
) -> Wrapper:
    """As `learn_layout`, for a wrapper whose one field lists these items of the whole page."""
    record = lone(page, dict.fromkeys(wrapper.fields, items), wrapper.fields, wrapper.options)
    return _taught(page, wrapper, wrapper.fields, [record], correct, (), [elsewhere or {}])


def learn_pinned(
    wrapper: Wrapper,
    page: Page,
    seeds: Sequence[Seed],
    rejections: Sequence[Rejection],
    *,
    correct: bool,
    roots: Sequence[int | None] = (),
) -> Wrapper:
    """As `learn_layout`, by the default engine, from examples whose places are known. The wrapper has their fields.

    `roots` has the element that wraps each example's record, where that is known too.
    """
    known = zip(seeds, roots or [None] * len(seeds), strict=True)
    grown = [grow(page, seed, wrapper.fields, wrapper.options, root) for seed, root in known]
    lists = [each for each in grown if each.region != page.whole]
    if records := [region for each in lists for region in each.table.regions]:
        # The last example's column settles each cut, and a lone record's has one value.
        grown = [*(beside(page, each, records) for each in grown if each.region == page.whole), *lists]
    return _taught(page, wrapper, wrapper.fields, grown, correct, rejections, [{} for _ in grown])


def _taught(
    page: Page,
    wrapper: Wrapper,
    specs: Mapping[str, FieldSpec],
    grown: Sequence[Grown],
    correct: bool,
    rejections: Sequence[Rejection],
    places: Sequence[Mapping[str, FieldPlaces]],
) -> Wrapper:
    layouts = list(wrapper.layouts)
    before = _untaught(page, wrapper, grown) if correct else {}
    absent = [name for name, values in before.items() if not values]
    are_lone = all(each.region == page.whole for each in grown)
    if are_lone and not correct:
        layouts.append(single_layout(page, grown, places, None, rejections))
    elif are_lone and (old := layouts[number := nearest_layout(page, grown[0], layouts)]).programs:
        layouts[number] = single_layout(page, grown, places, old, rejections, absent)
    elif correct:
        number, layout = corrected(page, grown, layouts, specs, wrapper.options, rejections, absent)
        layouts[number] = layout
    elif len(grown) > 1:
        layouts.append(corrected(page, grown, [], specs, wrapper.options, rejections)[1])
    else:
        table = without_rejected(page, _complete(grown[0]).table, grown, rejections)
        layouts.append(layout_of(page, table, specs, grown[0].taught_parts))
    taught = with_layouts(wrapper.model_copy(update={"doubt": None}) if correct else wrapper, specs, layouts)
    rejected = {rejection.field for rejection in rejections}
    if RECORD not in rejected and (kept := {name: own for name, own in before.items() if own and name not in rejected}):
        _check_kept(kept, _untaught(page, taught, grown))
    return taught


def _untaught(page: Page, wrapper: Wrapper, grown: Sequence[Grown]) -> dict[str, list[str]]:
    """The values that the wrapper reads on the page for each field that no example has, if it reads the page."""
    names = [name for name in wrapper.fields if not any(name in each.seed for each in grown)]
    if not names or not (reading := best_reading(page, wrapper)) or not reading.trusted:
        return {}
    return {name: [cell.value for cell in reading.accepted.column(name)] for name in names}


def _check_kept(before: Mapping[str, Sequence[str]], after: Mapping[str, Sequence[str]]) -> None:
    for name, values in before.items():
        if 2 * (Counter(values) & Counter(after.get(name, ()))).total() < len(values):
            raise ExampleError(f"{name}: the correction would change most of its values: give this field too")


def _complete(grown: Grown) -> Grown:
    if missing := [name for name in grown.seed if not grown.table.column(name)]:
        raise ExampleError(
            f"{missing[0]}: the value is on the page, but no rule reads it back; give it a --selector or a --pattern"
        )
    return grown


def with_layouts(wrapper: Wrapper, specs: Mapping[str, FieldSpec], layouts: list[Layout]) -> Wrapper:
    """The wrapper with these layouts, and with the types and quantifiers that they show (Vex, section 4.2)."""
    fields = {}
    for name, spec in specs.items():
        profiles = [layout.profiles[name] for layout in layouts if name in layout.profiles]
        has_other_rules = not profiles and (spec.is_nested or name in wrapper.stated_fields)
        fields[name] = spec if has_other_rules else settled(spec, profiles, optional=not profiles)
    return wrapper.model_copy(update={"fields": fields, "layouts": layouts})


def settled(spec: FieldSpec, profiles: Sequence[Profile], *, optional: bool) -> FieldSpec:
    """The field with the type and the quantifier that its profiles show."""
    optional = optional or spec.optional or any(profile.fill < 1 for profile in profiles)
    numeric = all(profile.kinds.get("price", 0) + profile.kinds.get("number", 0) >= 0.9 for profile in profiles)
    quantifier = ("*" if optional else "+") if spec.many else "?" if optional else "1"
    kind = spec.type if spec.is_url or spec.is_nested else "number" if numeric and profiles else "text"
    return spec.model_copy(update={"quantifier": quantifier, "type": kind})
