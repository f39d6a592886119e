import pytest

from tests.health.goods import WRAPPER, figures, records
from vexspider.health.history.course import Course
from vexspider.health.verdict.page import Verdict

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


def test_the_accounts_of_workers_add_up_to_one_course():
    large, small = Course(WRAPPER), Course(WRAPPER)
    large.add_page("/large", Verdict("ok"), records(3000))
    small.add_page("/small", Verdict("degraded", ("why",)), records(1000, price=lambda _: "N/A"))
    small.add_fault("its next page is dead")
    course = Course.of_all(WRAPPER, [large.account(), small.account()])
    assert course.state() == "degraded"
    assert course.reasons() == ["1 of 2 pages degraded, the first: /small: why", "its next page is dead"]
    price = course.tally.figures().fields["price"]
    assert (price.filled, price.values, price.placeholders) == (4000, 400, 100)


def test_a_small_crawl_has_the_same_figures_whether_or_not_it_is_shared():
    pages, courses = [records(30), records(20, priced=5)], [Course(WRAPPER), Course(WRAPPER)]
    for course, page in zip(courses, pages, strict=True):
        course.add_page("/page", Verdict("ok"), page)
    assert Course.of_all(WRAPPER, [course.account() for course in courses]).tally.figures() == figures(*pages)
