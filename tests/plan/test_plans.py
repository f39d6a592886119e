"""`Source.visit` compares every answer of a plan with the page's render."""

import pytest

from tests.plan import pages
from tests.site import Reply

FIELDS = pages.example("name", "maker", "price")


@pytest.mark.parametrize(
    "page", [pages.cards, pages.table, pages.runs, pages.preformatted, pages.detail, pages.sections]
)
def test_each_form_of_page_compiles(source, page):
    shop = source(page(0), FIELDS)
    reasons = shop.compile(page)
    assert (reasons[0], reasons.count("proof")) == ("no_plan", 2)
    assert all(None not in record.values() for record in shop.reading.records)


def test_a_plan_gives_visible_text_cuts_lists_and_addresses(source, site):
    def card(good):
        whole, cents = good["price"].split(".")
        tags = "".join(f"<a class=tag>{tag.lower()}</a> " for tag in pages.FIRST[good["n"] :][: 1 + good["n"] % 3])
        return f"""<li><img src=blank.gif data-src='/p/{good["id"]} b.png' width=50 height=50>
        <h3><a href='../item/{good["id"]}?é'>{good["name"].replace(" ", "<i class=gone>x</i>&nbsp;&shy;")}</a></h3>
        <p>Sold by {good["maker"]} (since 19{good["id"] % 100:02})</p><p>{tags}</p>
        <div class=price><span class=sr>costs</span>{whole}<sup>{cents}</sup></div></li>"""

    links = {"url": {"link": site.url("/item/100?%C3%A9")}, "photo": {"image": site.url("/p/100%20b.png")}}
    shop = source(pages.cards(0, card), FIELDS | links | {"tags": ["amber"]})
    last = len(shop.compile(lambda n: pages.cards(n, card))) - 1
    good = pages.goods(last)[2]
    assert shop.reading.records[2] == {
        **{name: good[name] for name in FIELDS},
        "url": site.url(f"/item/{good['id']}?%C3%A9"),
        "photo": site.url(f"/p/{good['id']}%20b.png"),
        "tags": ["cedar", "dune", "ember"],
    }


def once(old, new):
    return lambda html: html.replace(old, new, 1)


CHANGES = {
    "a new element": (once("</h3>", "</h3><em>Bargain</em>"), None),
    "a missing field": (lambda html: once(f"<span>{pages.goods(50)[0]['maker']}</span>", "")(html), None),
    "more records": (lambda _: pages.cards(50, count=9), None),
    "a login below the records": (once("Open daily", "<input type=password>"), None),
    "a new class that hides": (once("class=price", "class='price gone'"), "markup"),
    "an inline style": (once("<p class=by", "<p style='display: none' class=by"), "markup"),
    "the hidden attribute": (once("<li ", "<li hidden "), "markup"),
    "an attribute that a rule tests": (once("data-sold=no", "data-sold=yes"), "markup"),
    "small digits that may be cents": (once(pages.goods(50)[0]["price"], "$12<sup>50</sup>"), "markup"),
    "a notice above them": (once("All goods", "No results found, but see these"), "verdict"),
    "no records": (lambda _: pages.cards(50, count=0), "verdict"),
    "another rule": (once(".gone", ".by, .gone"), "styles"),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_page_is_rendered_only_if_its_styles_or_its_verdict_are_in_doubt(source, name):
    change, reason = CHANGES[name]
    shop = source(pages.cards(0), FIELDS)
    shop.compile(pages.cards)
    assert shop.visit(change(pages.cards(50))) == reason
    assert None in (shop.visit(pages.cards(50)), shop.visit(pages.cards(50)))


def test_new_markup_far_from_the_fields_is_no_reason_to_render(source):
    shop = source(pages.detail(0), FIELDS)
    shop.compile(pages.detail)
    body = "<section><details class=gone><summary>More</summary></details><video></video><p hidden>x</section>"
    assert shop.visit(pages.detail(9).replace("</main>", f"{body}</main>")) is None
    assert shop.visit(pages.detail(9).replace("</h2>", " <code>No. 2</code></h2>")) is None
    assert shop.reading.records[0]["name"].endswith(" No. 2")
    assert shop.visit(pages.detail(9).replace("</h2>", " <span class=sr>new</span></h2>")) == "markup"


def test_what_comes_between_a_label_and_its_value_is_not_passed_over(source):
    shop = source(pages.detail(0), FIELDS)
    shop.compile(pages.detail)
    shop.visit(pages.detail(9).replace("<dt>Maker</dt>", "<dt>Maker</dt><div>Unknown</div><dt>Seller</dt>"))
    assert shop.reading.records[0]["maker"] != pages.goods(9)[0]["maker"]


def test_a_rule_that_hides_by_place_is_tried_on_each_page(source):
    def page(number, count=8):
        return pages.cards(number, count=count).replace("<style>", "<style>li:nth-child(n+10) { display: none }")

    shop = source(page(0), FIELDS)
    shop.compile(page)
    assert (shop.visit(page(20, 11)), shop.visit(page(21, 12)), len(shop.reading.records)) == ("markup", None, 9)


def test_the_memo_takes_over_from_the_engine_on_a_list(source, monkeypatch):
    shop = source(pages.cards(0), FIELDS)
    shop.compile(pages.cards)
    monkeypatch.setattr("vexspider.plan.plan.assemble", None)
    assert shop.visit(pages.cards(7)) is None


def test_an_error_status_is_rendered(source):
    shop = source(pages.cards(0), FIELDS)
    shop.compile(pages.cards)
    assert shop.visit(pages.cards(1), 503) == "status"


def test_swapped_column_headings_are_rendered(source):
    shop = source(pages.table(0), FIELDS)
    shop.compile(pages.table)
    assert shop.visit(pages.table(1, ("Maker", "Name", "Price"))) == "verdict"


def test_a_rendered_variant_compiles_from_then_on_and_in_new_combinations(source):
    def varied(*changes):
        def card(good):
            html = pages.card(good)
            for old, new in changes if good["n"] == 3 else ():
                html = html.replace(old, new)
            return html

        return card

    badge, note = ("<h3>", "<em>New</em><h3>"), ("</li>", "<small class=gone>$1.00</small></li>")
    hidden = ("data-sold=no", "data-sold=yes")
    shop = source(pages.cards(0), FIELDS)
    shop.compile(pages.cards)
    assert [shop.visit(pages.cards(1, varied(change))) for change in (badge, note, hidden)] == [
        None,
        "markup",
        "markup",
    ]
    assert shop.visit(pages.cards(2, varied(badge, note))) is None
    assert (shop.visit(pages.cards(3, varied(hidden))), len(shop.reading.records)) == (None, 7)


def test_a_serial_class_counts_if_an_imported_sheet_names_it(source, site):
    site.put("/main.css", Reply("@import 'more.css';", content_type="text/css"))
    site.put("/more.css", Reply(".good-50102 { display: none }", content_type="text/css"))

    def page(number):
        return pages.cards(number).replace("<style>", "<link rel=stylesheet href=/main.css><style>")

    shop = source(page(0), FIELDS)
    shop.compile(page)
    assert (shop.visit(page(50)), len(shop.reading.records)) == ("markup", 7)


def test_a_fault_in_a_plan_costs_only_a_render(source, monkeypatch, caplog):
    shop = source(pages.detail(0), FIELDS)
    shop.compile(pages.detail)
    monkeypatch.setattr("vexspider.plan.plan.records_of", None)
    assert [shop.visit(pages.detail(number)) for number in (1, 2)] == ["dropped"] * 2
    assert caplog.text.count("TypeError") == 1


def test_records_in_a_frame_stay_rendered(source):
    def page(number):
        return f'<iframe width=900 height=2000 srcdoc="{pages.cards(number)}"></iframe>'

    shop = source(page(0), FIELDS)
    assert all(shop.visit(page(number)) for number in range(5))
    assert len(shop.reading.records) == 8


def test_a_field_that_no_render_has_had_is_not_left_out(source):
    def post(number, tag=""):
        tags = f"<ul class=tags><li><a class=tag href=/t>{tag}</a></li></ul>" * bool(tag)
        return pages.detail(number).replace("</dl>", f"</dl><div><p>Thank you for looking.</p>{tags}</div>")

    shop = source(post(0, "amber"), FIELDS | {"tags": ["amber"]})
    shop.compile(post)
    assert (shop.visit(post(20, "birch")), shop.reading.records[0]["tags"]) == ("verdict", ["birch"])


def test_a_missing_field_with_no_class_or_label_is_looked_for_until_a_render_has_had_it(source):
    def post(number, tag=""):
        tags = f"<ol><li>{tag}</li></ol>" * bool(tag)
        return pages.detail(number).replace("</dl>", f"</dl><div><p>Thank you for looking.</p>{tags}</div>")

    shop = source(post(0, "amber"), FIELDS | {"tags": ["amber"]})
    assert all(shop.visit(post(number)) for number in range(1, 7))
    assert (shop.visit(post(7, "birch")), shop.reading.records[0]["tags"]) == ("verdict", ["birch"])
    shop.compile(post)
    assert (shop.visit(post(20, "cedar")), shop.reading.records[0]["tags"]) == (None, ["cedar"])
