"""A crawl's figures against those before it."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.health.goods import WRAPPER, figures, records
from vexspider.health.history.baseline import Baseline, PastCrawl, baseline_of
from vexspider.health.history.drift import drift
from vexspider.page.values import KINDS
from vexspider.wrapper.model import FieldSpec, Layout
from vexspider.wrapper.navigation import Control, Navigation
from vexspider.wrapper.profile import Profile


def nights(*crawls, wrapper=WRAPPER):
    """The reasons of each crawl. Those with none join the baseline."""
    healthy, found = [], []
    for now in crawls:
        found.append(list(map(str, drift(now, baseline_of(healthy), wrapper))))
        healthy += [] if found[-1] else [PastCrawl(now)]
    return found


def test_a_fall_in_fill_alerts_on_that_crawl_alone():
    found = nights(*(figures(records(priced=n)) for n in (81, 79, 80, 15)))
    assert found == [[], [], [], ["price: filled in 15% of records, usually 80%"]]


def test_slow_decay_is_caught_against_the_earliest_crawls():
    fills = range(97, 40, -1)
    found = nights(*(figures(records(priced=n)) for n in fills))
    assert next((n, reasons) for n, reasons in zip(fills, found, strict=True) if reasons) == (
        71,
        ["price: filled in 71% of records, at first 95%"],
    )


@pytest.mark.parametrize(("count", "fill"), [(3, 0.97), (10, 0.8), (25, 0.7), (300, 0.8)])
def test_chance_alone_wakes_nobody_in_a_season(count, fill):
    dice = random.Random(count)
    crawls = [figures(records(count, sum(dice.random() < fill for _ in range(count)))) for _ in range(90)]
    assert not any(nights(*crawls))


def test_a_field_that_always_swung_may_swing_but_not_vanish():
    found = nights(*(figures(records(priced=n)) for n in (50, 95, 70, 98, 58, 90, 45, 2)))
    assert [bool(reasons) for reasons in found] == [False] * 7 + [True]


@pytest.mark.parametrize(
    ("changed", "reason"),
    [
        (
            {"price": lambda n: f"{n} reviews"},
            "price: 0% of values look like a price, usually 100%; one is “0 reviews”",
        ),
        ({"title": lambda n: f"${n}.99"}, "title: 0% of values look like a text, usually 100%"),
        ({"price": lambda n: f"${n % 3 + 1}.{n:02}"}, "price: prices are around 2.5, usually 60"),
        ({"title": lambda n: f"A long account of book {n}. " * 4}, "title: values are about 108 characters long"),
        (
            {"title": lambda n: ["", "N/A", "{{ title }}", "undefined", "Real"][n % 5]},
            "title: 80% of values are blanks",
        ),
        ({"price": lambda n: "$0.00"}, "price: 100% of values are “$0.00”; usually they differ"),
        ({"cover": lambda n: "http://127.0.0.1/grey.gif"}, "cover: 100% of values are “http://127.0.0.1/grey.gif”"),
    ],
)
def test_wrong_columns_and_placeholders_are_named(changed, reason):
    _, (found,) = nights(figures(records()), figures(records(**changed)))
    assert found.startswith(reason)


def test_pages_that_lose_their_records_count_and_a_short_last_page_does_not():
    full, short = records(20), records(3)
    crawls = figures(full, full), figures(full, full, short), figures(short, short), figures(full, [], [], [])
    assert nights(*crawls) == [[], [], ["records: 3 a page, usually 17"], ["records: 5 a page, usually 17"]]


def test_the_training_page_is_the_first_baseline_in_what_holds_for_any_query():
    assert nights(figures(records(priced=4))) == [["price: filled in 4% of records, on the training page 80%"]]
    assert nights(figures(records(6, title=lambda n: "Dune"))) == [[]]
    (count,) = drift(figures(records(3)), Baseline(), WRAPPER, training_page=True)
    assert str(count) == "records: 3 a page, on the training page 20"


def test_with_no_history_any_layout_may_be_the_one_that_is_served():
    other = Layout(records=20, profiles={"title": Profile(kinds={"number": 1})})
    both = WRAPPER.model_copy(update={"layouts": [*WRAPPER.layouts, other]})
    assert nights(figures(records(priced=0)), figures(records()), figures(records(priced=0)), wrapper=both) == [[]] * 3


def test_a_list_with_fewer_pages_is_shorter_only_if_it_has_fewer_records():
    paged = WRAPPER.model_copy(update={"navigation": Navigation(next=Control(text="Next"))})

    def crawl(pages, each):
        return figures(*[records(each)] * pages).model_copy(update={"followed": pages - 1})

    assert nights(crawl(10, 12), crawl(3, 12), crawl(3, 40), wrapper=paged) == [[], ["pages: 3 a list, usually 10"], []]


def test_parsed_prices_that_stop_parsing_are_noticed():
    wrapper = WRAPPER.model_copy(update={"fields": WRAPPER.fields | {"price": FieldSpec(parse="price")}})
    parsed = records(price=lambda n: {"amount": n + 0.5, "currency": None})
    first, (second,) = nights(figures(parsed), figures(records(price=lambda n: f"{n} left")), wrapper=wrapper)
    assert (first, second[:38]) == ([], "price: 0% of values look like a price,")


def test_a_long_crawl_is_sampled_from_start_to_end():
    column = figures(*[records()] * 20, *[records(price=lambda n: "N/A")] * 20).fields["price"]
    assert (column.filled, column.values) == (4000, 400)
    assert 170 < column.placeholders < 230


@given(st.from_regex(KINDS["price"], fullmatch=True) | st.text())
def test_any_text_can_be_counted(text):
    assert figures(records(2, price=lambda n: text)).fields["price"].repeats == 1
