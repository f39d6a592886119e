"""What a repair accepts, refuses, and asks about."""

import pytest

from tests.engine.pages import BLOCK, cards, each, listing, page, table, teas
from vexspider.extract.engine import best_reading
from vexspider.learn.repair.whole import repair
from vexspider.page.model import Page

OLD, NEW = teas(), teas(12, later=True)


@pytest.fixture(scope="module")
def wrapper(teach):
    return teach(listing(OLD), OLD[0])


def test_repair_adds_a_layout_and_keeps_the_old_one(wrapper, render, reading):
    repaired = repair(wrapper, render(cards(OLD))).wrapper
    assert repaired.layouts[:-1] == wrapper.layouts
    for design in (cards, listing):
        again = reading(repaired, design(NEW))
        assert (again.records, again.verdict.status) == (NEW, "ok")
        assert best_reading(Page(render(design(NEW))), repaired).certain


def test_known_records_repair_what_the_profiles_cannot_read(wrapper, render, reading):
    def prose(records):
        return page(each("<p>{price} buys {name} (grown by {grower}; {picked})</p>", records))

    repaired = repair(wrapper, render(prose(OLD)))
    assert reading(repaired.wrapper, prose(NEW)).records == NEW


@pytest.mark.parametrize(
    ("html", "said"),
    [
        (BLOCK, "block page"),
        (listing(NEW), "as it is"),
        (page("<p>No results</p>"), "no records to learn from"),
        (cards([tea | {"price": ""} for tea in NEW]), "price"),
    ],
)
def test_repair_refuses(wrapper, render, html, said):
    refusal = repair(wrapper, render(html))
    assert refusal.wrapper is None
    assert said in " ".join(refusal.reasons)


def test_a_repair_needs_no_old_record_on_the_page(wrapper, render, reading):
    repaired = repair(wrapper, render(table(NEW))).wrapper
    assert best_reading(Page(render(table(OLD))), repaired).certain
    assert reading(repaired, table(OLD)).records == OLD


def test_a_repair_that_is_unsure_offers_both_readings(wrapper, render, reading):
    def dated(records):
        item = "<article><b>{price}</b><h2>{name}</h2><i>{grower}</i><p><u>{picked}</u> <u>{sold}</u></p></article>"
        return page(each(item, [tea | {"sold": tea["picked"][:-2] + "28"} for tea in records]))

    unsure = repair(wrapper, render(dated(NEW[:8])))
    assert (unsure.wrapper, unsure.reasons) == (None, ("the page can be read in two ways",))
    days = {reading(choice, dated(OLD)).records[0]["picked"] for choice in unsure.choices}
    assert days == {"2011-01-10", "2011-01-28"}


@pytest.mark.parametrize("records", [OLD[:6], NEW[:6]])
def test_a_repair_never_takes_five_records_of_six_for_all(wrapper, render, reading, records):
    featured = each(
        "<section><b>{price}</b> <h2>{name}</h2> <time>{picked}</time> <i>{grower}</i></section>", records[:1]
    )
    html = cards(records[1:]).replace("<main>", f"<main>{featured}")
    result = repair(wrapper, render(html))
    assert reading(result.wrapper, html).records == records if result.wrapper else result.choices


def test_a_field_that_is_gone_is_given_up_only_by_choice(wrapper, render, reading):
    unpriced = [tea | {"price": None} for tea in NEW]
    [choice, *_] = repair(wrapper, render(cards(unpriced))).choices
    assert reading(choice, cards(unpriced)).records == unpriced
