import pytest

from tests.crawl.conftest import closed_url, command, crawl, store, teas  # noqa: F401
from tests.navigate import pages
from vexspider.learn.example import examples_from
from vexspider.learn.induce import learn
from vexspider.navigate.control import control_saying
from vexspider.reader.reading import read
from vexspider.wrapper.model import Wrapper
from vexspider.wrapper.navigation import Navigation


@pytest.fixture(scope="session")
def books(render):
    layer = render(pages.page(pages.chunk(1)))
    example = pages.BOOKS[1] | {"url": {"link": "/book/1"}}
    return learn(Wrapper(), layer, examples_from(example, {}))


@pytest.fixture(scope="session")
def book(render):
    return learn(Wrapper(), render(pages.detail(3)), examples_from({"year": pages.year_of(3), "shelf": "QB-103"}, {}))


@pytest.fixture(scope="session")
def control(books, render):
    """What is learned of the control with this text, in this pager."""

    def control(text, pager):
        layer = render(pages.page(pages.chunk(1), pager))
        return control_saying(layer, read(books, layer).table, text)

    return control


@pytest.fixture
def save(books, store):  # noqa: F811
    def save(name, wrapper=None, **navigation):
        store.save(name, books.model_copy(update={"navigation": Navigation(**navigation), **(wrapper or {})}))

    return save
