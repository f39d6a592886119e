"""A correction mends what was misread, keeps the earlier examples, and is refused where it cannot do both."""

import pytest

from tests.engine.pages import each, listing, page, table, teas
from vexspider.errors import ExampleError

TEAS = [{"name": tea["name"], "price": tea["price"]} for tea in teas(10)]


def test_a_record_outside_the_list_joins_it(taught, reading):
    names = [{"name": tea["name"]} for tea in TEAS]
    items = each("<li><a href=/t>{name}</a> in tins", names[1:])
    html = page(f"<h2>Today</h2><p><a href=/t>{names[0]['name']}</a> in tins<h2>Earlier</h2><ul>{items}</ul>")
    first = taught(html, names[4])
    assert reading(first, html).records == names[1:]
    assert reading(taught(html, names[0], onto=first, correct=True), html).records == names


def test_records_in_other_boxes_on_the_taught_page_need_no_second_layout(taught, reading):
    card = "<div class=card><h3 class=name>{name}</h3><p class=price>{price}</p></div>"
    stars = each("<li class=star><a href=/t><b>{name}</b></a><br><i>{price}</i></li>", TEAS[:3])
    plain = each(f"<div class=cell>{card}</div>", TEAS[3:])
    html = page(f"<section><ul class=stars>{stars}</ul></section><div class=all><div class=row>{plain}</div></div>")
    first = taught(html, TEAS[5])
    assert reading(first, html).records == TEAS[3:]
    corrected = taught(html, TEAS[0], onto=first, correct=True)
    assert (reading(corrected, html).records, len(corrected.layouts)) == (TEAS, 1)


def test_a_page_without_the_layout_has_nothing_to_correct(taught):
    first = taught(page(f"<ul class=teas>{each('<li class=tea><h3>{name}</h3><p>{price}', TEAS)}</ul>"), TEAS[1])
    other = page(f"<div><table>{each('<tr><td>{name}<td>{price}', TEAS)}</table></div>")
    with pytest.raises(ExampleError, match="none of the wrapper's layouts"):
        taught(other, TEAS[1], onto=first, correct=True)


GRADED = [tea | {"grade": ("Fine", "Choice", "Broken leaf")[n % 3]} for n, tea in enumerate(TEAS)]
SLOGAN = GRADED[6] | {"grade": "Our own blend"}
WITH_A_SLOGAN = page(
    each(
        "<div class=tea><h3>{name}</h3><p class=sub>{grade}</p><b>{price}</b></div>", [*GRADED[:6], SLOGAN, *GRADED[7:]]
    )
)
UNGRADED = SLOGAN | {"grade": None}


def test_a_null_takes_a_wrong_value_out(taught, reading):
    first = taught(WITH_A_SLOGAN, GRADED[0])
    assert reading(first, WITH_A_SLOGAN).records[6] == SLOGAN
    corrected = taught(WITH_A_SLOGAN, UNGRADED, onto=first, correct=True)
    assert reading(corrected, WITH_A_SLOGAN).records == [*GRADED[:6], UNGRADED, *GRADED[7:]]


def test_a_null_counts_among_the_first_examples_too(taught, reading):
    wrapper = taught(WITH_A_SLOGAN, [GRADED[0], UNGRADED])
    assert reading(wrapper, WITH_A_SLOGAN).records == [*GRADED[:6], UNGRADED, *GRADED[7:]]


def test_a_field_that_is_left_out_is_read_as_before(taught, reading):
    corrected = taught(WITH_A_SLOGAN, TEAS[6], onto=taught(WITH_A_SLOGAN, GRADED[0]), correct=True)
    assert reading(corrected, WITH_A_SLOGAN).records[6] == SLOGAN


def detail(name, *lines):
    return page(f"<h1>{name}</h1><div class=about>{''.join(lines)}</div><p>Brew for four minutes.")


def test_a_null_on_a_single_record_keeps_the_rules_that_find_nothing_there(taught, reading):
    one = detail("Assam Blend", "<p class='line first'>Ida Marsh</p>")
    other = detail("Sencha", "<p class=line>Lower Hills</p>")
    first = taught(one, {"name": "Assam Blend", "grower": "Ida Marsh"})
    assert reading(first, other).records[0]["grower"] == "Lower Hills"
    corrected = taught(other, {"name": "Sencha", "grower": None}, onto=first, correct=True)
    assert reading(corrected, other).records == [{"name": "Sencha", "grower": None}]
    assert reading(corrected, one).records == [{"name": "Assam Blend", "grower": "Ida Marsh"}]


def test_a_null_that_no_rule_can_give_is_refused(taught):
    first = taught(detail("Assam Blend", "<p>Ida Marsh</p>"), {"name": "Assam Blend", "grower": "Ida Marsh"})
    with pytest.raises(ExampleError, match="grower: the example has none, and what was learned reads 'Lower Hills'"):
        taught(detail("Sencha", "<p>Lower Hills</p>"), {"name": "Sencha", "grower": None}, onto=first, correct=True)


def test_one_field_of_a_single_record_is_corrected_alone(taught, reading):
    one, other = detail("Assam Blend", "<p>Ida Marsh</p>"), detail("Sencha (new)", "<p>Wen Liu</p>")
    first = taught(one, {"name": "Assam Blend", "grower": "Ida Marsh"})
    corrected = taught(other, {"name": "Sencha"}, onto=first, correct=True)
    assert reading(corrected, other).records == [{"name": "Sencha", "grower": "Wen Liu"}]
    assert reading(corrected, one).records == [{"name": "Assam Blend", "grower": "Ida Marsh"}]
    assert corrected.fields == first.fields


def test_a_list_is_corrected_on_a_page_where_no_record_has_one_of_its_fields(taught, reading):
    later = [{"name": tea["name"], "price": tea["price"]} for tea in teas(later=True)]
    html = page(each("<div class=tea><h3>{name}</h3><b>{price}</b></div>", later))
    corrected = taught(html, later[2], onto=taught(WITH_A_SLOGAN, GRADED[0]), correct=True)
    assert reading(corrected, html).records == [tea | {"grade": None} for tea in later]
    assert reading(corrected, WITH_A_SLOGAN).records[0] == GRADED[0]


def test_a_value_from_another_column_of_a_known_record_is_refused(taught):
    html = table(teas())
    first = taught(html, {"name": teas()[0]["name"]})
    with pytest.raises(ExampleError, match="no one layout"):
        taught(html, {"name": teas()[3]["picked"]}, onto=first, correct=True)


def test_a_missed_record_that_lacks_a_field_leaves_the_others_theirs(taught, reading):
    card = "<div class=card><div class=top><h3 class=name>{name}</h3></div>PRICE</div>"
    priced = card.replace("PRICE", "<p class=price>{price}</p>")
    items = each(f"<div class=tea>{priced}</div>", TEAS[1:])
    html = page(each(f"<div class=offer><span>{card.replace('PRICE', '')}</span></div>", TEAS[:1]) + items)
    first = taught(html, TEAS[4])
    assert reading(first, html).records == TEAS[1:]
    corrected = taught(html, {"name": TEAS[0]["name"]}, onto=first, correct=True)
    assert reading(corrected, html).records == [TEAS[0] | {"price": None}, *TEAS[1:]]


def test_one_field_among_like_lines_does_not_make_a_single_record_a_list(taught, reading):
    def about(name, region):
        regions = "".join(f"<li><a href=/r>{own}</a>" for own in (region, "Upper Valley", "East Ridge", "Far Shore"))
        return page(f"<h1>{name}</h1><ul class=regions>{regions}</ul>")

    one, other = about("Assam Blend", "North Bank"), about("Sencha", "Lower Hills")
    first = taught(one, {"name": "Assam Blend", "region": "North Bank"})
    corrected = taught(other, {"region": "Lower Hills"}, onto=first, correct=True)
    assert reading(corrected, one).records == [{"name": "Assam Blend", "region": "North Bank"}]


def test_a_list_that_is_given_as_it_was_read_stands_for_no_longer_run(taught, reading):
    def about(name, notes, more=""):
        links = " ".join(f"<a href=/note/{note}>{note}</a>" for note in notes)
        return page(f"<h1>{name}</h1><p>{more} {links}")

    first = taught(about("Assam Blend", ["Malty", "Brisk"]), {"name": "Assam Blend", "notes": ["Malty", "Brisk"]})
    other, wanted = (
        about("Sencha", ["Grassy"], "<a href=/menu>See the menu</a>"),
        {"name": "Sencha", "notes": ["Grassy"]},
    )
    assert reading(taught(other, wanted, onto=first, correct=True), other).records == [wanted]


def test_a_correction_that_would_spoil_a_field_that_it_leaves_out_is_refused(taught, reading):
    later = teas(later=True)
    item = (
        "<li class=tea><div><h3>{name}</h3><div><span>{grower}</span> <span>{price}</span></div><time>{picked}</time>"
    )
    html = page(f"<ul class=teas>{each(item, later)}</ul>")
    first = taught(listing(teas()), teas()[0])
    assert reading(first, html).records == later
    with pytest.raises(ExampleError, match="would change most of its values: give this field too"):
        taught(html, {"name": later[2]["name"]}, onto=first, correct=True)
    corrected = taught(html, later[2], onto=first, correct=True)
    assert (reading(corrected, html).records, reading(corrected, listing(teas())).records) == (later, teas())


def test_a_shown_field_is_added_to_a_wrapper_that_reads_only_the_page_s_data(taught, reading):
    data = '<script type="application/ld+json">{"@type": "Product", "sku": "TX-4471"}</script>'
    html = detail("Assam Blend", "<p>Ida Marsh</p>", data)
    corrected = taught(html, {"grower": "Ida Marsh"}, onto=taught(html, {"sku": "TX-4471"}), correct=True)
    assert reading(corrected, html).records == [{"sku": "TX-4471", "grower": "Ida Marsh"}]
