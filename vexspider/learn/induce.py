"""Learning a wrapper's layout from examples on a page."""

from vexspider.extract.page import Page
from vexspider.extract.table import Table
from vexspider.layer import Layer
from vexspider.learn.example import Example
from vexspider.learn.grow import grow
from vexspider.learn.layout import layout_of
from vexspider.learn.locate import locate
from vexspider.wrapper.model import Engine, FieldSpec, Layout, Wrapper

UNBOUNDED_CANVAS = (6000, 900)


def viewport_for(engine: Engine) -> tuple[int, int]:
    """Vex assumes that no line wraps (section 3.1)."""
    return UNBOUNDED_CANVAS if engine == "vex" else Wrapper().viewport


def learn(wrapper: Wrapper, layer: Layer, examples: list[Example], *, correct: bool = False) -> Wrapper:
    """The wrapper with one more layout, or with the page's layout corrected."""
    page = Page(layer)
    specs = _specs(wrapper, examples)
    selectors = {name: spec.selector for name, spec in specs.items() if spec.selector}
    grown = []
    for seed in locate(page, examples[0], selectors):
        pieces = [place.piece for places in seed.values() for place in places]
        start, end = min(piece.start for piece in pieces), max(piece.end for piece in pieces)
        if not any(
            not r.is_run and r.root and r.start <= start and end <= r.end for g in grown for r in g.table.regions
        ):
            grown.append(grow(page, seed, specs, wrapper.options))
    best = max(enumerate(grown), key=lambda e: e[1].quality * (1 - 0.03 * e[0]))[1]
    layout = layout_of(page, best.table, {n: [t.parts for t in ts] for n, ts in best.taught.items()})
    layouts = [*wrapper.layouts, layout]
    return wrapper.model_copy(update={"fields": _quantified(specs, layouts), "layouts": layouts})


def _specs(wrapper: Wrapper, examples: list[Example]) -> dict[str, FieldSpec]:
    specs = dict(wrapper.fields)
    for example in examples:
        for name, given in example.items():
            spec = specs.get(name, FieldSpec())
            specs[name] = spec.model_copy(
                update={"type": given.kind, "quantifier": "+" if given.many or spec.many else "1"}
            )
    return specs


def _quantified(specs: dict[str, FieldSpec], layouts: list[Layout]) -> dict[str, FieldSpec]:
    fields = {}
    for name, spec in specs.items():
        profiles = [layout.profiles[name] for layout in layouts if name in layout.profiles]
        optional = len(profiles) < len(layouts) or any(profile.fill < 1 for profile in profiles)
        numeric = all(p.kinds.get("price", 0) + p.kinds.get("number", 0) >= 0.9 for p in profiles)
        quantifier = ("*" if optional else "+") if spec.many else "?" if optional else "1"
        fields[name] = spec.model_copy(update={"quantifier": quantifier, "type": "number" if numeric else spec.type})
    return fields
