"""A file has each field's meaning apart from its look."""

import pytest
import yaml

from tests.engine.pages import cards, listing, teas
from vexspider.errors import WrapperError
from vexspider.learn.repair.whole import repair
from vexspider.wrapper.file import dump, parse


@pytest.fixture(scope="module")
def wrapper(teach):
    return teach(listing(teas()), teas()[0])


def test_values_are_in_one_section_and_styles_in_the_other(wrapper):
    [layout] = yaml.safe_load(dump(wrapper))["layouts"]
    assert layout["meanings"]["price"]["kinds"] == {"price": 1.0}
    assert layout["looks"]["price"]["styles"]["bold"] == 1.0
    assert layout["meanings"]["price"].keys().isdisjoint(layout["looks"]["price"])


def test_a_new_look_is_learned_from_the_meanings_alone(wrapper, render, reading):
    data = yaml.safe_load(dump(wrapper))
    data["layouts"] = [{key: data["layouts"][0][key] for key in ("records", "meanings")}]
    later = teas(later=True)
    proposal = repair(parse(yaml.safe_dump(data).encode(), "w.yaml"), render(cards(later)))
    assert reading(proposal.wrapper or proposal.choices[0], cards(later)).records == later


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        ("meanings: {name: {}}\n  looks:\n    name: {size: big}", r"line 7: layouts\[0\].looks.name.size: should be a"),
        ("meanings:\n    name: {fill: 7}", r"line 6: layouts\[0\].meanings.name.fill: should be less"),
        ("meanings:\n    name: {size: 2}", r"line 6: layouts\[0\].meanings.name.size: unknown key"),
        ("meanings: {name: {}}\n  looks: {title: {}}", r"line 6: layouts\[0\].looks.title: this field is not among"),
        ("meanings: [name]", r"line 5: layouts\[0\].meanings: should be a mapping"),
        ("looks: {}", r"line 4: layouts\[0\].meanings: a layout needs"),
    ],
)
def test_a_slip_is_named_where_the_file_has_it(layout, message):
    with pytest.raises(WrapperError, match=message):
        parse(f"format: 2\nfields: {{name: {{}}}}\nlayouts:\n- records: 3\n  {layout}\n".encode(), "w.yaml")
