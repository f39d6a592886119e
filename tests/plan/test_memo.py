"""The memo must give what the engine would, or nothing. Only the plan's first pages are rendered."""

from functools import partial
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.plan import pages
from vexspider.plan.document import HtmlDocument
from vexspider.plan.memo.memo import Memo
from vexspider.plan.plan import Plan
from vexspider.plan.refusal import Refusal
from vexspider.reader.reading import read

FIELDS = pages.example("name", "maker", "price")


@pytest.fixture
def remembering(source):
    def remember(page, fields=FIELDS):
        shop = source(page(0), fields)
        sheets = [text for _, text in HtmlDocument(shop.url, page(0)).stylesheets(str)]
        plan, layer = Plan.of(shop.wrapper, sheets), shop.lay_out(page(0))
        reading = read(shop.wrapper, layer)
        plan.learn(HtmlDocument(shop.url, page(0)), layer, reading.records, reading.table, ())
        memo = Memo(plan, sheets)

        def visit(html):
            """Whether the memo answered."""
            recalled = memo.read(document := HtmlDocument(shop.url, html))
            try:
                answer = plan.read(document)
            except Refusal:
                assert recalled is None
                return False
            assert recalled in (None, answer.records)
            if recalled is None:
                memo.learn(document, answer.layer, answer.records, answer.table)
            return recalled is not None

        return SimpleNamespace(visit=visit, first=[visit(page(number)) for number in range(4)])

    return remember


@pytest.mark.parametrize("page", [pages.cards, pages.table])
def test_it_answers_once_it_has_foretold_two_pages(remembering, page):
    assert remembering(page).first == [False, False, False, True]


@pytest.mark.parametrize("page", [pages.runs, pages.sections, pages.detail])
def test_records_that_are_not_one_element_each_are_left_to_the_engine(remembering, page):
    assert not any(remembering(page).first)


def test_it_gives_cuts_lists_and_addresses(remembering, site):
    def card(good):
        whole, cents = good["price"].split(".")
        return f"""<li><img src=blank.gif data-src='/p/{good["id"]} b.png' width=50 height=50>
        <h3><a href='../item/{good["id"]}'>{good["name"].replace(" ", "<i class=gone>x</i>&nbsp;&shy;")}</a></h3>
        <p>Sold by {good["maker"]} (since 19{good["id"] % 100:02})</p><p><a class=tag>oak</a> <a class=tag>elm</a></p>
        <div class=price>{whole}<sup>{cents}</sup></div></li>"""

    links = {"url": {"link": site.url("/item/100")}, "photo": {"image": site.url("/p/100%20b.png")}}
    shop = remembering(partial(pages.cards, one=card), FIELDS | links | {"tags": ["oak", "elm"]})
    assert shop.first[-1]
    assert not shop.visit(pages.cards(5, card).replace("../item/5100", "../item/5|100"))


CHANGES = {
    "a badge": ("<h3>", "<em>New</em><h3>"),
    "a badge in a value": ("</div></li>", " <span class=badge>Sale</span></div></li>"),
    "a struck price": ("<div class=price>", "<div class=price><s>$99.99</s> "),
    "another label": ("Maker:", "Seller:"),
    "a line break": ("wood Works", "wood<br>Works"),
    "a hidden part": ("wood Works", "wood Works</span></p><p class=gone><span>"),
    "words for a price": ("<div class=price>$", "<div class=price>Ask for no. "),
}


@pytest.mark.parametrize("name", ["a badge", "a struck price", "another label", "words for a price"])
def test_a_new_outline_is_read_by_the_engine_once(remembering, name):
    def card(good):
        return pages.card(good).replace(*CHANGES[name]) if good["n"] == 3 else pages.card(good)

    shop = remembering(pages.cards)
    assert [shop.visit(pages.cards(number, card)) for number in (5, 6)] == [False, True]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("<main>", "<main><p>No results match your search</p>"),
        ("Welcome", "No results match your search"),
        ("Open daily", f"<ul>{pages.card(pages.goods(9)[0])}</ul>"),
    ],
)
def test_a_notice_or_a_record_beside_the_list_is_left_to_the_engine(remembering, old, new):
    def page(number):
        return pages.cards(number).replace("<main>", "<div><p>Welcome</p></div><main>")

    shop = remembering(page)
    assert (shop.visit(page(5)), shop.visit(page(6).replace(old, new))) == (True, False)


def test_a_text_with_one_price_more_is_left_to_the_engine(remembering):
    def card(good):
        name = f"{good['name']} $5" if good["id"] == 6103 else good["name"]
        return f"<li class=good><p>{name}, made by {good['maker']}, costs {good['price']} today</p></li>"

    shop = remembering(partial(pages.cards, one=card))
    assert [shop.visit(pages.cards(number, card)) for number in (5, 6, 7)] == [True, False, True]


def test_more_records_than_ever_are_read_by_the_engine_once(remembering):
    shop = remembering(pages.cards)
    assert [shop.visit(pages.cards(number, count=9)) for number in (5, 6)] == [False, True]


def test_it_agrees_with_the_engine_on_any_mix_of_records(remembering):
    shop, answered = remembering(pages.cards), []

    @settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    @given(st.integers(5, 500), st.dictionaries(st.integers(0, 7), st.sampled_from(sorted(CHANGES)), max_size=2))
    def check(number, changes):
        def card(good):
            return pages.card(good).replace(*CHANGES[changes[good["n"]]]) if good["n"] in changes else pages.card(good)

        answered.append(shop.visit(pages.cards(number, card)))

    check()
    assert sum(answered) > len(answered) / 2
