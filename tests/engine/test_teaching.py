"""Teaching forgives how an example is typed, and takes corrections."""

import pytest

from tests.engine.pages import each, listing, page, table, teas
from vexspider.errors import ExampleError, RefusedError
from vexspider.extract.cut import spans
from vexspider.wrapper.model import FieldSpec, Options, Wrapper

TEAS = teas()


def test_spacing_case_and_quotes_do_not_count(learned):
    records = [tea | {"name": f"“{tea['name']}” l’été"} for tea in TEAS]
    typed = records[0] | {"name": '  "ASSAM   morning blend" l\'été', "grower": "ida marsh"}
    assert learned(listing(records), typed) == records


def test_a_currency_sign_may_be_missing_on_either_side(learned):
    bare = [tea | {"price": tea["price"][1:]} for tea in TEAS]
    assert learned(listing(TEAS), bare[0]) == bare
    assert learned(listing(bare), TEAS[0]) == bare


def test_two_fields_may_have_the_same_example_value(learned):
    records = [
        {"name": tea["name"], "low": tea["price"], "high": TEAS[2 * n % 8]["price"]} for n, tea in enumerate(TEAS)
    ]
    assert records[0]["low"] == records[0]["high"]
    assert learned(table(records, ("name", "low", "high")), records[0]) == records


def test_two_fields_may_share_one_place(learned):
    records = [{"name": tea["name"], "title": tea["name"], "price": tea["price"]} for tea in TEAS]
    assert learned(listing(TEAS), records[0]) == records


def test_values_that_are_only_in_attributes(learned):
    words = ["One", "Four", "Three", "Five"]
    records = [
        {"name": tea["name"], "picked": tea["picked"], "stars": words[n % 4], "score": f"{n % 4 + 1}.5"}
        for n, tea in enumerate(TEAS)
    ]
    item = (
        '<li><a href="/t" title="{name}">{name:.9}…</a><time datetime="{picked}">a while ago</time>'
        '<p class="rating {stars}"></p><span role="img" aria-label="{score} out of 5">★</span></li>'
    )
    assert learned(page(f"<ul>{each(item, records)}</ul>"), records[0]) == records


def test_links_and_images_come_out_absolute(teach, reading, render):
    item = '<li><img src="../p/{picked}.png" width=40 height=40><a href="t/{picked}">{name}</a></li>'
    html = page(f"<ul>{each(item, TEAS)}</ul>")
    site = render(html).url.removesuffix("/page")
    wrapper = teach(html, {"url": f"t/{TEAS[0]['picked']}", "photo": f"/p/{TEAS[0]['picked']}.png"})
    wanted = [{"url": f"{site}/t/{tea['picked']}", "photo": f"{site}/p/{tea['picked']}.png"} for tea in TEAS]
    assert reading(wrapper, html).records == wanted
    assert site not in wrapper.model_dump_json()


def test_a_value_that_is_not_there_names_its_field_and_the_nearest_text(teach):
    with pytest.raises(ExampleError, match=r"name: 'Asam Mourning Blend' is not on the page.*'Assam Morning Blend'"):
        teach(listing(TEAS), TEAS[0] | {"name": "Asam Mourning Blend"})


def test_a_further_example_adds_a_field_that_the_first_lacks(teach, reading):
    records = [tea | {"picked": None} if n % 2 == 0 else tea for n, tea in enumerate(TEAS)]
    html = listing(records)
    assert reading(teach(html, records[0], records[1]), html).records == records


def test_an_example_on_another_page_corrects_a_cut(teach, reading):
    first = teach(listing(TEAS), TEAS[0])
    later = teas(later=True)
    noted = listing([tea | {"grower": f"{tea['grower']} (organic)"} if n % 2 else tea for n, tea in enumerate(later)])
    assert reading(first, noted).records != later
    corrected = teach(noted, later[1], onto=first, correct=True)
    assert len(corrected.layouts) == 1
    assert reading(corrected, noted).records == later
    assert reading(corrected, listing(TEAS)).records == TEAS


def test_a_pattern_that_backtracks_without_end_refuses_the_page(teach, reading, monkeypatch):
    monkeypatch.setattr(spans, "PATTERN_SECONDS", 0.2)
    item = "<li><b>{name}</b> <i>LOT</i></li>"
    draft = Wrapper(fields={"lot": FieldSpec(pattern=r"((?:\d|\d\d)+)$")})
    wrapper = teach(
        page(each(item.replace("LOT", "{picked}"), TEAS)), {"name": TEAS[0]["name"], "lot": "11"}, onto=draft
    )
    with pytest.raises(RefusedError, match=r"is refused: the pattern .* takes more than"):
        reading(wrapper, page(each(item.replace("LOT", "1" * 80 + "x"), TEAS)))


def test_a_selector_and_a_pattern_by_hand(teach, reading):
    item = '<li><b>{name}</b> <span class="a">{price}</span> <span class="b">{price}</span> <i>lot {picked}</i></li>'
    draft = Wrapper(fields={"price": FieldSpec(selector="span.b"), "year": FieldSpec(pattern=r"lot (\d+)")})
    wrapper = teach(
        page(each(item, TEAS)), {"name": TEAS[0]["name"], "price": TEAS[0]["price"], "year": "2011"}, onto=draft
    )
    later = page(each(item.replace('"a">{price}', '"a">$1.00'), TEAS))
    wanted = [{"price": tea["price"], "year": tea["picked"][:4], "name": tea["name"]} for tea in TEAS]
    assert reading(wrapper, later).records == wanted


def test_optionality_sets_how_many_fields_a_record_needs(teach, reading):
    html = listing([*TEAS, TEAS[1] | {"picked": None}])
    assert len(reading(teach(html, TEAS[0]), html).records) == 9
    assert len(reading(teach(html, TEAS[0], onto=Wrapper(options=Options(optionality=1))), html).records) == 8


def test_typed_values_when_the_wrapper_asks(teach, reading):
    wrapper = teach(listing(TEAS), TEAS[0], onto=Wrapper(fields={"price": FieldSpec(parse="price")}))
    assert reading(wrapper, listing(TEAS)).records[0]["price"]["amount"] == 11.2
