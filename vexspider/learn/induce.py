"""Learning a wrapper's layout from examples on a page."""

from collections.abc import Iterable, Mapping, Sequence

from vexspider.errors import ExampleError
from vexspider.layer import Layer
from vexspider.learn.baselines import learn_baseline
from vexspider.learn.correct import corrected
from vexspider.learn.example import Example
from vexspider.learn.grow import Grown, beside, grow
from vexspider.learn.layout import layout_of
from vexspider.learn.locate import Seed, locate
from vexspider.learn.reject import Rejection, without_rejected
from vexspider.page.model import Page
from vexspider.wrapper.model import Engine, FieldSpec, Layout, Options, Wrapper

UNBOUNDED_CANVAS = (6000, 900)
LATER_SEED = 0.05  # how much better the table of each less likely place of the example must be


def viewport_for(engine: Engine) -> tuple[int, int]:
    """Vex assumes that no line wraps (section 3.1)."""
    return UNBOUNDED_CANVAS if engine == "vex" else Wrapper().viewport


def learn(wrapper: Wrapper, layer: Layer, examples: Sequence[Example], *, correct: bool = False) -> Wrapper:
    """The wrapper with one more layout, or with the page's layout corrected."""
    page = Page(layer)
    specs = _specs(wrapper, examples)
    if wrapper.engine != "default":
        if correct:
            raise ExampleError(f"the {wrapper.engine} engine takes no corrections: learn again from all the examples")
        seeds = [_seeds(page, example, specs)[0] for example in examples]
        return with_layouts(wrapper, specs, [*wrapper.layouts, learn_baseline(page, seeds, specs, wrapper)])
    grown = [grow_best(page, example, specs, wrapper.options) for example in examples]
    return _taught(page, wrapper, specs, grown, correct, ())


def learn_pinned(
    wrapper: Wrapper, page: Page, seeds: Sequence[Seed], rejections: Sequence[Rejection], *, correct: bool
) -> Wrapper:
    """As `learn`, by the default engine, from examples whose places are known. The wrapper has their fields."""
    grown = [_complete(grow(page, seed, wrapper.fields, wrapper.options), seed) for seed in seeds]
    lists = [each for each in grown if each.region != page.whole]
    if records := [region for each in lists for region in each.table.regions]:
        # The last example's column settles each cut, and a lone record's has one value.
        grown = [*(beside(page, each, records) for each in grown if each.region == page.whole), *lists]
    return _taught(page, wrapper, wrapper.fields, grown, correct, rejections)


def _taught(
    page: Page,
    wrapper: Wrapper,
    specs: Mapping[str, FieldSpec],
    grown: Sequence[Grown],
    correct: bool,
    rejections: Sequence[Rejection],
) -> Wrapper:
    layouts = list(wrapper.layouts)
    if correct:
        number, layout = corrected(page, grown, layouts, specs, wrapper.options, rejections)
        layouts[number] = layout
    elif len(grown) > 1:
        layouts.append(corrected(page, grown, [], specs, wrapper.options, rejections)[1])
    else:
        table = without_rejected(page, grown[0].table, grown, rejections)
        layouts.append(layout_of(page, table, specs, grown[0].taught_parts))
    return with_layouts(wrapper, specs, layouts)


def grow_best(page: Page, example: Example, specs: Mapping[str, FieldSpec], options: Options) -> Grown:
    """The best of the tables that the example's likely places grow into."""
    grown: list[Grown] = []
    for seed in _seeds(page, example, specs):
        pieces = [place.piece for places in seed.values() for place in places]
        start, end = min(piece.start for piece in pieces), max(piece.end for piece in pieces)
        wrapped = (region for each in grown for region in each.table.regions if region.root and not region.is_run)
        if not any(region.start <= start and end <= region.end for region in wrapped):
            grown.append(grow(page, seed, specs, options))
    best = max(enumerate(grown), key=lambda entry: entry[1].quality * (1 - LATER_SEED * entry[0]))[1]
    return _complete(best, example)


def _complete(grown: Grown, names: Iterable[str]) -> Grown:
    if missing := [name for name in names if not grown.table.column(name)]:
        hint = (
            "check its pattern" if grown.goal.specs[missing[0]].pattern else "give it a selector or a pattern by hand"
        )
        raise ExampleError(f"{missing[0]}: the value is on the page, but no rule reads it back; {hint}")
    return grown


def _seeds(page: Page, example: Example, specs: Mapping[str, FieldSpec]) -> list[Seed]:
    return locate(page, example, {name: spec.selector for name, spec in specs.items() if spec.selector})


def _specs(wrapper: Wrapper, examples: Sequence[Example]) -> dict[str, FieldSpec]:
    specs = dict(wrapper.fields)
    for name, given in (entry for example in examples for entry in example.items()):
        spec = specs.get(name, FieldSpec(type=given.kind))
        if (spec.type if spec.is_url else "text") != given.kind:
            raise ExampleError(f"{name}: the field is of type {spec.type}, and the example gives a {given.kind}")
        specs[name] = spec.model_copy(update={"quantifier": "+"}) if given.many and not spec.many else spec
    return specs


def with_layouts(wrapper: Wrapper, specs: Mapping[str, FieldSpec], layouts: list[Layout]) -> Wrapper:
    """The wrapper with these layouts, and with the types and quantifiers that they show (Vex, section 4.2)."""
    fields = {}
    for name, spec in specs.items():
        profiles = [layout.profiles[name] for layout in layouts if name in layout.profiles]
        optional = spec.optional or not profiles or any(profile.fill < 1 for profile in profiles)
        numeric = all(profile.kinds.get("price", 0) + profile.kinds.get("number", 0) >= 0.9 for profile in profiles)
        quantifier = ("*" if optional else "+") if spec.many else "?" if optional else "1"
        kind = spec.type if spec.is_url else "number" if numeric else "text"
        fields[name] = spec.model_copy(update={"quantifier": quantifier, "type": kind})
    return wrapper.model_copy(update={"fields": fields, "layouts": layouts})
