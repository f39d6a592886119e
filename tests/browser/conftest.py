import pytest

from vexspider.browser import Download


@pytest.fixture
def lay_out(background, renderer):
    """Lays HTML out as if it came from an address."""
    return lambda url, html: background.run(renderer.lay_out(Download(url, html)))
