import pytest

from tests.saved import render  # noqa: F401
from vexspider.page.model import Page


@pytest.fixture
def page_of(render):  # noqa: F811
    return lambda html: Page(render(html))
