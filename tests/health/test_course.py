import pytest

from tests.health.goods import WRAPPER
from vexspider.health.course import Course
from vexspider.health.verdict import Verdict

STATUSES = {".": "ok", "e": "empty", "d": "degraded", "b": "broken", "4": "broken"}


@pytest.mark.parametrize(
    ("pages", "state", "settled"),
    [
        ("b", "broken", "ok"),
        ("e", "empty", "ok"),
        ("e.e", "ok", "ok"),
        ("..b", "broken", "ok"),
        ("....b", "degraded", "ok"),
        ("." * 30 + "b", "ok", "ok"),
        ("d", "degraded", "ok"),
        ("." * 300 + "b" * 10, "broken", "broken"),
        ("." * 300 + "db" * 5, "degraded", "degraded"),
        ("." * 300 + "4" * 12, "ok", "ok"),
        ("4" * 10, "broken", "broken"),
        ("f", "failed", "ok"),
        ("....f", "ok", "ok"),
    ],
)
def test_the_state_follows_from_the_pages(pages, state, settled):
    """A letter for each page; 4 is an HTTP 404, and f a page that could not be fetched."""
    course = Course(WRAPPER)
    for page in pages:
        if page == "f":
            course.add_failure("cannot reach it")
        else:
            course.add_page("/page", Verdict(STATUSES[page], ("why",)), [], missing=page == "4")
    assert (course.state(), course.settled) == (state, settled)
