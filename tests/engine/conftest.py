import pytest

from tests.saved import render  # noqa: F401
from vexspider.learn.example import Given
from vexspider.learn.induce import learn
from vexspider.reader.reading import read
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


@pytest.fixture(scope="session")
def reading(render):  # noqa: F811
    return lambda wrapper, html, status=200: read(wrapper, render(html, status))


@pytest.fixture(scope="session")
def learned(teach, reading):
    """The records that a page gives after one of them was taught on it."""
    return lambda html, record: reading(teach(html, record), html).records
