"""What `learn` does where one example leaves it open: it reads back, it asks, and it takes unlabelled pages."""

import pytest

from tests.engine.conftest import example_of
from tests.engine.pages import each, listing, page, teas
from vexspider.errors import ExampleError
from vexspider.extract.engine import best_reading
from vexspider.learn.check import checked, questions, readings
from vexspider.learn.readback import longer_lists, row_of_example
from vexspider.page.model import Page

TEAS = teas()


@pytest.fixture
def read(render):
    return lambda wrapper, *pages: readings(wrapper, [Page(render(html)) for html in pages])


def test_a_difference_from_the_example_is_shown(teach, render):
    table = best_reading(Page(render(listing(TEAS))), teach(listing(TEAS), TEAS[0])).table
    assert row_of_example(table, example_of(TEAS[2] | {"name": TEAS[2]["name"].upper()})) == table.rows[2]
    with pytest.raises(ExampleError, match=r"name: the example has 'Assam', and .* reads 'Assam Morning Blend' there"):
        row_of_example(table, example_of(TEAS[0] | {"name": "Assam"}))


def test_a_list_that_stands_for_more_is_named(teach, reading):
    html = page("<h1>Masala chai</h1><ul><li>Assam leaves<li>Cinnamon<li>Cardamom</ul>")
    record = {"name": "Masala chai", "needs": ["Assam leaves"]}
    [read] = reading(teach(html, record), html).records
    assert longer_lists([{"name": [read["name"]], "needs": read["needs"]}], example_of(record)) == {"needs": (1, 3)}


def twice(heading, card, note="<p>Note: loose leaf</p>"):
    return page(f'<h1>{heading}</h1>{note}<div class="card"><h2 class="name">{card}</h2></div>')


def test_two_places_that_part_on_another_page_are_asked_about(teach, read):
    first = twice("Masala chai", "Masala chai")
    wrapper = teach(first, {"name": "Masala chai"})
    assert questions(wrapper, read(wrapper, first)) == []
    [asked] = questions(wrapper, read(wrapper, first, twice("Why I drink mint tea", "Mint tea")))
    assert (asked.page, asked.field) == (1, "name")
    assert {asked.row["name"][0].value, *asked.other} == {"Why I drink mint tea", "Mint tea"}


def test_an_unlabelled_page_shows_which_place_only_echoes_the_example(teach, read, reading):
    first, second = twice("Masala chai", "Masala chai"), twice("Masala chai", "Mint tea")
    wrapper = teach(first, {"name": "Masala chai"})
    assert reading(wrapper, second).records == [{"name": "Masala chai"}]
    assert reading(checked(wrapper, read(wrapper, first, second)), twice("Masala chai", "Cold brew")).records == [
        {"name": "Cold brew"}
    ]


def test_an_unlabelled_page_shows_that_a_field_may_be_absent(teach, read, reading):
    first, second = twice("Masala chai", "Masala chai"), twice("Mint tea", "Mint tea", note="")
    wrapper = teach(first, {"name": "Masala chai", "note": "loose leaf"})
    assert reading(wrapper, second).verdict.status == "degraded"
    assert reading(checked(wrapper, read(wrapper, first, second)), second).verdict.status == "ok"


def test_two_cuts_that_part_on_one_record_are_asked_about(teach, read):
    lines = ["Assam / Ida", "Sencha / Wen", "Oolong / Mai / Tom", "Keemun / Pia"]
    html = page(
        each("<div><p>{line}</p><b>{price}</b></div>", [t | {"line": x} for t, x in zip(TEAS, lines, strict=False)])
    )
    wrapper = teach(html, {"name": "Assam", "price": TEAS[0]["price"]})
    [asked] = questions(wrapper, read(wrapper, html))
    assert {asked.row["name"][0].value, *asked.other} == {"Oolong", "Oolong / Mai"}


def test_a_value_that_the_example_has_twice_is_asked_about_where_the_two_differ(teach, read, reading):
    def shop(prices):
        item = "<div><h3>{name}</h3><p>List price: <span>{price}</span></p><p>Buy new: <span>{new}</span></p></div>"
        return page(each(item, [tea | {"new": prices.get(n, tea["price"])} for n, tea in enumerate(TEAS)]))

    example, html = {"name": TEAS[0]["name"], "price": TEAS[0]["price"]}, shop({2: "$1.25"})
    wrapper = teach(html, example)
    assert questions(wrapper, read(wrapper, shop({}))) == []
    [asked] = questions(wrapper, read(wrapper, html))
    assert (asked.row["price"][0].value, asked.other) == (TEAS[2]["price"], ("$1.25",))
    answered = teach(html, {"name": TEAS[2]["name"], "price": "$1.25"}, onto=wrapper, correct=True)
    assert reading(answered, shop({4: "$2.75"})).records[4]["price"] == "$2.75"
    assert questions(answered, read(answered, html)) == []


def test_a_correction_that_would_lose_the_first_example_is_refused(teach):
    def shop(lines):
        return page(
            each("<div><p>{line}</p><b>{price}</b></div>", [t | {"line": x} for t, x in zip(TEAS, lines, strict=False)])
        )

    first = teach(shop(["Assam / Ida", "Sencha / Wen", "Keemun / Pia"]), {"name": "Assam", "price": TEAS[0]["price"]})
    with pytest.raises(ExampleError, match="name: no one cut gives"):
        teach(
            shop(["Mate / Tom", "Tulsi / Eva", "Puerh / Ben"]),
            {"name": "Tom", "price": TEAS[0]["price"]},
            onto=first,
            correct=True,
        )
