"""Whatever is done to a wrapper, a layer or an example, it is refused in one line or it works."""

import json
from contextlib import contextmanager

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.learn.test_example import RECORD
from tests.mutation import mutants
from vexspider.cli.words import describe
from vexspider.crawl.sources.addresses import DEMOS
from vexspider.errors import VexspiderError
from vexspider.layer import Layer
from vexspider.learn.example import examples_from
from vexspider.reader.reading import read
from vexspider.wrapper.file import parse
from vexspider.wrapper.store import bundled_folder

CONTENT = (bundled_folder() / "amazon_books.yaml").read_bytes()
BOOKS = yaml.safe_load(CONTENT)


@pytest.fixture(scope="module")
def page(render):
    return render((DEMOS / "amazon_books.html").read_text("utf-8"))


@pytest.fixture(scope="module")
def layers(page):
    return mutants(json.loads(page.to_json()))


@contextmanager
def refused_in_one_line_or_not():
    try:
        yield
    except VexspiderError as error:
        assert len(str(error).splitlines()) == 1


def check_reading(wrapper, layer):
    reading = read(wrapper, layer)
    assert all(list(record) == list(wrapper.fields) for record in reading.records)
    assert bool(reading.records) == (reading.verdict.status in ("ok", "degraded"))


@settings(max_examples=20)
@given(data=mutants(BOOKS))
def test_a_wrapper_that_loads_is_explained_and_reads_a_page(page, data):
    with refused_in_one_line_or_not():
        wrapper = parse(json.dumps(data).encode(), "file")
        assert "Each record has" in list(describe(wrapper))
        check_reading(wrapper, page)


def test_a_wrapper_whose_fills_are_all_0_reads_a_page(page):
    layouts = [
        {**layout, "profiles": {name: {**profile, "fill": 0} for name, profile in layout["profiles"].items()}}
        for layout in BOOKS["layouts"]
    ]
    check_reading(parse(json.dumps({**BOOKS, "layouts": layouts}).encode(), "file"), page)


@settings(max_examples=20)
@given(data=st.data())
def test_a_layer_that_loads_is_read(layers, data):
    with refused_in_one_line_or_not():
        check_reading(parse(CONTENT, "file"), Layer.from_json(json.dumps(data.draw(layers))))


@given(mutants([RECORD, RECORD]))
def test_an_example_that_loads_has_a_text_for_each_value(data):
    with refused_in_one_line_or_not():
        examples = examples_from(data, {})
        assert all(field.values and all(field.values) for example in examples for field in example.values())
