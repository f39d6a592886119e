import pytest

from tests.saved import render  # noqa: F401
from vexspider.learn.example import Given, examples_from
from vexspider.learn.induce import learn
from vexspider.reader.reading import read
from vexspider.wrapper.file import dump, parse
from vexspider.wrapper.model import Wrapper


def example_of(record):
    """`url` is a link and `photo` an image."""
    kinds = {"url": "link", "photo": "image"}
    return {
        name: Given(
            tuple(value) if isinstance(value, list) else (value,), kinds.get(name, "text"), isinstance(value, list)
        )
        for name, value in record.items()
        if value
    }


@pytest.fixture(scope="session")
def teach(render):  # noqa: F811
    def teach(html, *records, onto=None, correct=False):
        return learn(onto or Wrapper(), render(html), [example_of(record) for record in records], correct=correct)

    return teach


def learned_from(layer, example, onto=None, correct=False, **fields):
    """The wrapper from an example as a file has it, after it has been written and read. `fields` are given by hand."""
    start = onto or Wrapper(fields=fields, render="none" if layer.is_feed else "layout")
    return parse(dump(learn(start, layer, examples_from(example, start.fields), correct=correct)).encode(), "w.yaml")


@pytest.fixture(scope="session")
def taught(render):  # noqa: F811
    return lambda html, example, **options: learned_from(render(html), example, **options)


@pytest.fixture(scope="session")
def reading(render):  # noqa: F811
    return lambda wrapper, html, status=200: read(wrapper, render(html, status))


@pytest.fixture(scope="session")
def learned(teach, reading):
    """The records that a page gives after one of them was taught on it."""
    return lambda html, record: reading(teach(html, record), html).records
