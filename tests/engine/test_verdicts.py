"""What one page's verdict says."""

import json

import pytest

from tests.engine.pages import BLOCK, cards, each, listing, page, table, teas
from vexspider.wrapper.model import FieldSpec, Wrapper

OLD, NEW = teas(), teas(12, later=True)


@pytest.fixture(scope="module")
def wrapper(teach):
    return teach(listing(OLD), OLD[0])


@pytest.mark.parametrize(
    "main",
    [
        "<p>Sorry, no teas match your search.</p>",
        "<p>Keine Ergebnisse</p>",
        "<ul></ul>",
        f"<p>0 results. Try these:</p>{each('<div><h4>{name}</h4><p>{grower}</p><b>{price}</b></div>', NEW)}",
    ],
)
def test_no_results(wrapper, reading, main):
    empty = reading(wrapper, page(main))
    assert (empty.verdict.status, empty.records) == ("empty", [])


@pytest.mark.parametrize(
    ("html", "status", "cause", "said"),
    [
        (BLOCK, 200, "block", "Security check"),
        ("<h1>Members</h1><form><input name=u><input type=password></form>", 200, "login", "password"),
        (page("<p>Something went wrong. No results can be shown.</p>"), 200, "error", "went wrong"),
        (page("<p>Loading…</p>"), 200, "error", "Loading"),
        (listing(OLD), 503, "error", "503"),
        ("<p>Go away</p>", 403, "block", "403"),
        ("", 200, "changed", "no records"),
        (
            page(each("<h2>{name}</h2><p>Read the story of this tea and its garden.</p>", NEW), title="Stories"),
            200,
            "changed",
            "no records",
        ),
    ],
)
def test_other_pages_are_broken_and_named(wrapper, reading, html, status, cause, said):
    broken = reading(wrapper, html, status)
    assert (broken.verdict.status, broken.verdict.cause, broken.records) == ("broken", cause, [])
    assert said in broken.verdict.reasons[0]


def test_an_empty_page_may_lose_what_went_with_the_records(teach, reading):
    filters = each("<p>Only from {grower}</p>", OLD[:6])
    wrapper = teach(listing(OLD).replace("<main>", f"<aside>{filters}</aside><main>"), OLD[0])
    assert reading(wrapper, page("")).verdict.status == "empty"
    assert reading(wrapper, page("", title="Welcome")).verdict.status == "broken"


def test_a_remark_within_a_text_is_no_word_that_there_are_no_records(wrapper, reading):
    remark = "<p>Each grower names the grades of a harvest as they please. There are no rules for that.</p>"
    assert reading(wrapper, page(f"<h1>Grades</h1>{remark}", title="Grades")).verdict.status == "broken"


def test_a_basket_that_is_always_empty_is_no_message(teach, reading):
    basket = "<p>0 items in your basket</p>"
    wrapper = teach(listing(OLD).replace("<main>", f"{basket}<main>"), OLD[0])
    assert reading(wrapper, page(f"{basket}<h1>Our history</h1>", title="About")).verdict.status == "broken"


@pytest.mark.parametrize(
    ("price", "said"),
    [
        (lambda n, tea: tea["price"] if n == 0 else "", "price: filled in 8% of records, usually 100%"),
        (lambda n, tea: "undefined", "placeholders"),
        (lambda n, tea: "$0.00", "placeholders"),
        (lambda n, tea: f"{n + 2} in stock", "are text and used to be prices"),
    ],
)
def test_a_spoilt_column_is_named_and_not_emitted(wrapper, reading, price, said):
    spoilt = reading(wrapper, listing([tea | {"price": price(n, tea)} for n, tea in enumerate(NEW)]))
    assert spoilt.verdict.status == "degraded"
    [reason] = spoilt.verdict.reasons
    assert reason.startswith("price: ")
    assert said in reason
    assert spoilt.records[1:] == [tea | {"price": None} for tea in NEW[1:]]


def test_one_title_for_all_is_a_fault_and_one_price_is_not(wrapper, reading):
    assert reading(wrapper, listing([tea | {"price": "$9.99"} for tea in NEW])).verdict.status == "ok"
    [reason] = reading(wrapper, listing([tea | {"name": "Untitled Product Name"} for tea in NEW])).verdict.reasons
    assert reason == "name: every record has 'Untitled Product Name', and they used to differ"


def test_columns_that_swapped_in_the_same_markup_are_never_emitted_swapped(teach, reading):
    wrapper = teach(table(OLD, headed=False), OLD[0])
    later = reading(wrapper, table(NEW, ("grower", "name", "price", "picked"), headed=False))
    assert later.records == NEW


def test_a_page_that_lost_most_of_its_records_says_so(wrapper, reading):
    broken_item = '<li class="tea"><h4>Oops</h4><div>We could not</div><div>show this</div><div>tea</div></li>'
    lost = reading(wrapper, listing(NEW[:3]).replace('"teas">', f'"teas">{broken_item * 9}'))
    assert (lost.verdict.status, lost.records) == ("degraded", NEW[:3])
    assert "9 more blocks" in lost.verdict.reasons[0]


@pytest.mark.parametrize("place", [0, 5])
def test_a_title_that_sounds_like_no_results_empties_no_page(wrapper, reading, place):
    records = [tea | {"name": "There Is No Better Brew"} if n == place else tea for n, tea in enumerate(NEW[:9])]
    assert reading(wrapper, cards(records)).records == records


def test_a_box_of_titles_does_not_break_an_empty_page(teach, reading):
    def with_box(html, records):
        return html.replace("<main>", f"<aside><ul>{each('<li><h3>{name}</h3></li>', records)}</ul></aside><main>")

    short = [{name: tea[name] for name in ("name", "grower", "price")} for tea in OLD]
    wrapper = teach(with_box(listing(OLD), OLD[3:]), short[0])
    assert reading(wrapper, with_box(listing([]), OLD[:5])).verdict.status == "empty"


def test_another_list_with_half_of_the_fields_gives_no_records(wrapper, reading):
    news = page(
        each('<article><h3 class="name">{name}</h3><p class="picked">{picked}</p></article>', NEW), title="News"
    )
    other = reading(wrapper, news)
    assert (other.verdict.status, other.records) == ("broken", [])


def test_suggestions_in_the_records_own_markup_are_no_results(wrapper, reading):
    suggested = listing(NEW[:4]).replace("<main>", "<main><p>No results for “kettel”</p><h2>You may like</h2>")
    found = reading(wrapper, suggested)
    assert (found.verdict.status, found.records) == ("empty", [])


def test_an_empty_box_beside_the_records_empties_no_page(wrapper, reading):
    boxed = listing(NEW[:4]).replace("<main>", "<aside><p>No recent searches found</p></aside><main>")
    assert reading(wrapper, boxed).records == NEW[:4]


def test_a_page_whose_heading_says_that_its_record_is_gone(teach, reading):
    def detail(name, rest):
        return page(f'<div class="tea"><h1>{name}</h1><p class="about">{rest}</p></div>')

    record = {"name": "Assam Morning Blend", "about": "A malty tea for the first cup of the day."}
    gone = reading(teach(detail(*record.values()), record), detail("Product not found", "Try our other teas instead."))
    assert (gone.verdict.status, gone.verdict.cause, gone.records) == ("broken", "error", [])


@pytest.mark.parametrize(("said", "status"), [("21–28 of 340", "ok"), ("21–40 of 340", "degraded")])
def test_the_records_are_as_many_as_the_page_says(wrapper, reading, said, status):
    counted = listing(NEW[:8]).replace("<main>", f"<main><p>Showing {said}</p>")
    assert reading(wrapper, counted).verdict.status == status


def test_a_column_that_the_page_s_data_contradicts_is_named(teach, reading):
    def stating(shown, stated):
        data = [{"@type": "Product", "name": tea["name"], "offers": {"price": tea["price"][1:]}} for tea in stated]
        return listing(shown).replace("<main>", f'<script type="application/ld+json">{json.dumps(data)}</script><main>')

    wrapper = teach(stating(OLD, OLD), OLD[0])
    assert reading(wrapper, stating(NEW, NEW[:5])).verdict.status == "ok"
    dearer = [tea | {"price": f"$9{n}.00"} for n, tea in enumerate(NEW[:4])] + NEW[4:]
    reasons = reading(wrapper, stating(dearer, NEW)).verdict.reasons
    assert reasons == ("price: differs from the page's own data in 4 of 12 records",)


def test_a_field_that_was_always_filled_and_is_mostly_null(wrapper, reading):
    few = [tea | {"price": None} for tea in NEW[:3]] + NEW[3:5]
    assert reading(wrapper, listing(few)).verdict.reasons == ("price: filled in 40% of records, usually 100%",)


@pytest.mark.parametrize(
    ("price", "tags", "absent"),
    [
        ("$8.30", "", ()),
        ("$8.30", "<p>Tags: <span>(loading)</span></p>", ("tags",)),
        ("", '<p>Tags: <a class="tag" href="/c">green</a></p>', ("price",)),
    ],
)
def test_a_record_may_have_no_tags_unless_the_page_suggests_some(teach, reading, price, tags, absent):
    def post(name, price, tags):
        return page(f'<h1>{name}</h1><p class="price">{price}</p>{tags}')

    tagged = '<p>Tags: <a class="tag" href="/a">spiced</a>, <a class="tag" href="/b">milky</a></p>'
    record = {"name": "Masala chai", "price": "$7.10", "tags": ["spiced", "milky"]}
    found = reading(teach(post("Masala chai", "$7.10", tagged), record), post("Mint tea", price, tags))
    assert (found.verdict.status, found.verdict.absent) == ("degraded" if absent else "ok", absent)


@pytest.mark.parametrize(("day", "value", "status"), [(20, "2026-04-03", "ok"), (10, "03/04/2026", "degraded")])
def test_a_wrapper_remembers_the_order_of_day_and_month(teach, reading, day, value, status):
    old = [tea | {"picked": f"{day + n % 2}/0{n + 1}/2025"} for n, tea in enumerate(OLD)]
    wrapper = teach(listing(old), old[0], onto=Wrapper(fields={"picked": FieldSpec(parse="date")}))
    found = reading(wrapper, listing([tea | {"picked": f"0{n + 3}/04/2026"} for n, tea in enumerate(NEW[:6])]))
    assert (found.records[0]["picked"], found.verdict.status) == (value, status)


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("We are dusting the tins, and will open the shop at noon.", "broken"),
        ("It seems that we don't stock anything of the kind.", "empty"),
    ],
)
def test_a_sentence_in_the_records_place_must_deny_them_for_the_page_to_be_empty(wrapper, reading, words, status):
    assert reading(wrapper, page(f"<p>{words}</p>")).verdict.status == status


def test_names_in_another_script_are_not_doubted_where_the_template_is_as_it_was(teach, reading):
    def html(names):
        return page("".join(f"<div class=tea><p class=name>{name}</p><p>In stock</p></div>" for name in names))

    wrapper = teach(html(tea["name"] for tea in teas()), {"name": teas()[0]["name"]})
    names = [
        "西湖龙井明前特级绿茶",
        "武夷山大红袍岩茶礼盒",
        "安溪铁观音清香型",
        "云南普洱古树生茶饼",
        "福鼎白毫银针散茶",
    ]
    later = reading(wrapper, html(names))
    assert ([record["name"] for record in later.records], later.verdict.status) == (names, "ok")
