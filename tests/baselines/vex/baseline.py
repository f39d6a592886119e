"""Learning and reading with a baseline engine, through the wrapper's file."""

from vexspider.baselines.read import read_baseline
from vexspider.learn.baselines import learn_baseline
from vexspider.learn.example import examples_from
from vexspider.learn.flat import with_layouts
from vexspider.learn.locate import locate, places_of
from vexspider.page.model import Page
from vexspider.wrapper.file import dump, parse
from vexspider.wrapper.model import FieldSpec, Wrapper


def teach(engine, layer, *records):
    page, draft = Page(layer), Wrapper(engine=engine)
    examples = examples_from(list(records), {}, "example")
    specs = {
        name: FieldSpec(type=given.kind, quantifier="+" if given.many else "1")
        for example in examples
        for name, given in example.items()
    }
    layout = learn_baseline(page, [locate(page, places_of(page, example, {}))[0] for example in examples], specs, draft)
    return parse(dump(with_layouts(draft, specs, [layout])).encode(), "wrapper.yaml")


def records(wrapper, layer):
    table = read_baseline(Page(layer), wrapper, wrapper.layouts[0])
    assert len(table.regions) == len(table.rows)
    return [
        {name: [c.value for c in cells] if wrapper.fields[name].many else cells[0].value for name, cells in row.items()}
        for row in table.rows
    ]
