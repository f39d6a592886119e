"""A crawl's state, from its pages."""

import json

import pytest

from tests.health.goods import PROFILES, WRAPPER, figures, records
from vexspider.health.history.baseline import PastCrawl, baseline_of
from vexspider.health.history.counts import CrawlCounts, WorkerCounts
from vexspider.health.history.outcome import outcome_of, page_reasons, state_by_pages
from vexspider.health.history.siblings import odd_pages
from vexspider.health.verdict.page import Verdict
from vexspider.wrapper.model import Layout
from vexspider.wrapper.profile import Profile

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
    counts = CrawlCounts(WRAPPER)
    for page in pages:
        if page == "f":
            counts.add_failure("cannot reach it")
        else:
            counts.add_page("/page", Verdict(STATUSES[page], ("why",)), [], missing=page == "4")
    assert (state_by_pages(counts), counts.settled) == (state, settled)


def test_the_accounts_of_workers_add_up_to_one_crawl():
    large, small = CrawlCounts(WRAPPER), CrawlCounts(WRAPPER)
    large.add_page("/large", Verdict("ok"), records(3000))
    small.add_page("/small", Verdict("degraded", ("why",)), records(1000, price=lambda _: "N/A"))
    small.add_fault("its next page is dead")
    counts = CrawlCounts.of_all(WRAPPER, [large.account(), small.account()])
    assert state_by_pages(counts) == "degraded"
    assert page_reasons(counts) == ["1 of 2 pages degraded, the first: /small: why", "its next page is dead"]
    price = counts.tally.figures().fields["price"]
    assert (price.filled, price.values, price.placeholders) == (4000, 400, 100)


def test_a_small_crawl_has_the_same_figures_whether_or_not_it_is_shared():
    pages, parts = [records(30), records(20, priced=5)], [CrawlCounts(WRAPPER), CrawlCounts(WRAPPER)]
    for counts, page in zip(parts, pages, strict=True):
        counts.add_page("/page", Verdict("ok"), page)
    assert CrawlCounts.of_all(WRAPPER, [counts.account() for counts in parts]).tally.figures() == figures(*pages)


def test_an_account_that_an_earlier_release_left_in_a_run_still_adds_up():
    counts = {"pages": {"broken": 1}, "followed": 0, "records": 0, "filled": {}, "sample": [], "known": []}
    earlier = {"counts": counts, "settled": "ok", "address": "/a", "first": {"broken": "/a: why"}, "faults": []}
    assert page_reasons(CrawlCounts.of_all(WRAPPER, [WorkerCounts.model_validate(earlier)])) == ["/a: why"]


def test_each_reason_of_a_page_stays_one_of_its_own():
    counts = CrawlCounts(WRAPPER)
    counts.add_page("/a", Verdict("degraded", ("title: gone", "price: odd; very")), records(3))
    assert page_reasons(counts) == ["/a: title: gone", "price: odd; very"]


DETAIL = WRAPPER.model_copy(update={"layouts": [Layout(records=1, profiles=PROFILES | {"price": Profile()})]})
LACKS_PRICE = Verdict("degraded", ("price: not found",), absent=("price",))


def detail_pages(count, priced):
    """Those that lack the price come last, in one run."""
    counts = CrawlCounts(DETAIL)
    for number, record in enumerate(records(count, priced)):
        counts.add_page(f"/{number}", Verdict("ok") if record["price"] else LACKS_PRICE, [record])
    return counts


def after(*past):
    return baseline_of([PastCrawl(detail_pages(*crawl).tally.figures()) for crawl in past])


@pytest.mark.parametrize(
    ("past", "now", "state"),
    [
        ([], (40, 25), "ok"),
        ([], (3, 1), "ok"),
        ([], (40, 0), "degraded"),
        ([], (1, 0), "degraded"),
        ([], (8, 1), "degraded"),
        ([], (100, 4), "degraded"),
        ([(40, 25), (40, 29)], (40, 22), "ok"),
        ([(40, 25), (40, 29)], (1, 0), "ok"),
        ([(40, 25), (40, 29)], (40, 2), "degraded"),
        ([(40, 25), (40, 29)], (4, 0), "degraded"),
        ([(40, 0)], (40, 0), "ok"),
        ([(40, 40)] * 3, (40, 35), "degraded"),
        ([(12, 12)], (12, 8), "degraded"),
        ([(1, 1)], (1, 0), "degraded"),
        ([(40, 40)] * 3, (40, 39), "ok"),
        ([(400, 400)], (400, 390), "ok"),
    ],
)
def test_a_field_that_pages_lack_is_a_fault_unless_it_comes_and_goes(past, now, state):
    """Each crawl is so many single-record pages, of which so many have the price."""
    counts = detail_pages(*now)
    assert (outcome_of(counts, DETAIL, after(*past)).status, counts.settled) == (state, "ok")


def test_a_field_that_pages_lack_is_named_either_way():
    assert outcome_of(detail_pages(40, 35), DETAIL, after()).reasons == [
        "price comes and goes: 5 of 40 records lack it"
    ]
    assert outcome_of(detail_pages(40, 35), DETAIL, after((40, 40))).reasons == [
        "price: filled in 88% of records, usually 100%",
        "price: not found on 5 of 40 pages, the first: /35",
    ]


@pytest.mark.parametrize(("past", "priced", "state"), [(40, 35, "degraded"), (40, 39, "ok"), (36, 31, "ok")])
def test_a_field_that_all_pages_had_is_missed_even_where_their_verdicts_allow_it(past, priced, state):
    counts = list_pages([[record] for record in records(40, priced)])
    assert outcome_of(counts, DETAIL, after((40, past))).status == state


def test_a_field_that_comes_and_goes_excuses_no_other_fault():
    counts = detail_pages(10, 5)
    counts.add_page("/odd", Verdict("degraded", ("title: doubtful", "price: not found")), records(1, 0))
    outcome = outcome_of(counts, DETAIL, after())
    assert (outcome.status, outcome.reasons[0]) == (
        "degraded",
        "1 of 11 pages degraded, the first: /odd: title: doubtful",
    )


def list_pages(pages):
    counts = CrawlCounts(WRAPPER)
    for number, page in enumerate(pages):
        counts.add_page(f"/{number}", Verdict("ok"), page)
    return counts


def test_a_page_unlike_its_many_siblings_is_named_and_changes_no_state():
    twice_odd = records(10, priced=0, title=lambda n: f"${n}.99")
    pages = [*[records(10)] * 200, twice_odd, records(10, price=lambda n: f"{n} reviews"), records(10, priced=7)]
    halves = [json.dumps(list_pages(part).account().model_dump()) for part in (pages, pages[:200])]
    counts = CrawlCounts.of_all(WRAPPER, [WorkerCounts.model_validate_json(half) for half in halves])
    outcome = outcome_of(counts, WRAPPER, after())
    assert list(map(str, outcome.oddities)) == [
        "title: of the kind price on 1 page, and of the kind text on 402: /200",
        "price: null on 1 page, and of the kind price on 400: /200",
        "price: of the kind text on 1 page, and of the kind price on 400: /201",
    ]
    assert (outcome.status, odd_pages(outcome.oddities)) == ("ok", 2)


@pytest.mark.parametrize(
    "pages",
    [
        [*[records(10)] * 10, records(10, priced=0)],
        [*[records(10, priced=7)] * 200, records(1, priced=0)],
        [*[records(1)] * 170, *[records(1, priced=0)] * 30],
    ],
    ids=["few siblings", "often lacking, and a short last page", "a large minority"],
)
def test_a_page_is_not_odd_unless_many_others_agree(pages):
    assert outcome_of(list_pages(pages), WRAPPER, after()).oddities == []
