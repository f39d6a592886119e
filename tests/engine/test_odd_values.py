"""A price or a date stands within a text, and one record has a range, words or another one there."""

import pytest

from tests.engine.pages import each, page, teas

FORMS = {
    "labelled": "<div class=tea><h3>{name}</h3><p><b>Price:</b> {price}<br><b>Picked:</b> {picked}</p></div>",
    "line": "<div><a href=/t>{name}</a><br>by {grower} | {price} | {picked}</div>",
    "sentence": "<p><a href=/t>{name}</a>, grown by {grower}, costs {price} (picked {picked})</p>",
}
ODD = [{"price": "Free", "picked": "2015-03-01 to 2015-04-02"}, {"price": "$5.00 - $9.00", "picked": "Yesterday"}]


def shelf(form, records):
    return page(f"<section>{each(FORMS.get(form, form), records)}</section>")


def values(records, names=("name", "price", "picked")):
    return [{name: record[name] for name in names} for record in records]


def later(*odd):
    return [tea | own for tea, own in zip(teas(12, later=True), [{}, *odd, *[{}] * 12], strict=False)]


@pytest.mark.parametrize("form", FORMS)
def test_what_stands_in_the_place_of_the_others_values_is_the_value(teach, reading, form):
    wrapper = teach(shelf(form, teas()), values(teas())[0])
    assert reading(wrapper, shelf(form, later(*ODD))).records == values(later(*ODD))


def test_a_record_is_not_lost_with_its_only_other_value(teach, reading):
    wrapper = teach(shelf("line", teas()), values(teas(), ("name", "price"))[0])
    assert reading(wrapper, shelf("line", later(*ODD))).records == values(later(*ODD), ("name", "price"))


def test_a_price_or_a_date_in_a_name_is_not_the_record_s(teach, reading):
    records = later({"name": "$5 Sampler Box"}, {"name": "May 2015 Harvest"})
    wrapper = teach(shelf("sentence", teas()), values(teas())[0])
    assert reading(wrapper, shelf("sentence", records)).records == values(records)


def test_a_value_that_is_absent_stays_so(teach, reading):
    wrapper = teach(shelf("line", teas()), values(teas())[0])
    html = shelf("line", later({"price": "?!"}, {"picked": "?!"}, {"price": "—"})).replace(" | ?!", "")
    assert reading(wrapper, html).records == values(later({"price": None}, {"picked": None}, {"price": None}))


def test_an_example_that_is_the_start_of_a_range_stands_for_starts(learned):
    html = shelf("line", later({"price": "$5.00 - $9.00"}))
    wanted = values(later({"price": "$5.00"}))
    assert learned(html, wanted[1]) == wanted


def test_a_record_with_two_numbers_gives_both(teach, reading):
    lots = [{"lot": f"B{19 + n}X{7440 + 13 * n}", "name": tea["name"]} for n, tea in enumerate(teas(10))]
    wrapper = teach(shelf("<p><a href=/t>{lot} {name}</a></p>", lots), lots[0])
    lots[4]["lot"] += ", B31X0021"
    assert reading(wrapper, shelf("<p><a href=/t>{lot} {name}</a></p>", lots)).records[4]["lot"] == lots[4]["lot"]


def test_an_example_with_two_numbers_stands_for_those_with_one(learned):
    lots = [{"lot": f"{19 + n}-{7440 + 13 * n}", "name": tea["name"]} for n, tea in enumerate(teas(10))]
    lots[4]["lot"] += ", 31-2021"
    assert learned(shelf("<p><a href=/t>{lot} {name}</a></p>", lots), lots[4]) == lots


def test_a_number_with_spaces_in_it_is_no_free_text(learned):
    lots = [{"name": tea["name"], "lot": f"{2019 + n % 3} CA {110 + 37 * n}"} for n, tea in enumerate(teas(10))]
    for lot in lots[3::3]:
        lot["name"] += ", loose"
    assert learned(shelf("<p><a href=/t>{name}, {lot}</a></p>", lots), lots[0]) == lots


def test_a_number_in_a_name_is_not_the_record_s(teach, reading):
    lots = [{"lot": f"{19 + n}-{7440 + 13 * n}", "name": tea["name"]} for n, tea in enumerate(teas(10))]
    wrapper = teach(shelf("<p><a href=/t>{name} {lot}</a></p>", lots), lots[0])
    lots[4]["name"] = "Blend 1245 Reserve"
    assert reading(wrapper, shelf("<p><a href=/t>{name} {lot}</a></p>", lots)).records[4]["lot"] == lots[4]["lot"]


def single(tea):
    about = "<p class=about>Grown by {grower}, costs {price} (picked {picked})</p>"
    return page(f"<h1>{tea['name']}</h1>{about.format_map(tea)}", title=tea["name"])


@pytest.mark.parametrize(
    "odd", [{"price": "$5.00–$9.00"}, {"picked": "2015-03-01 to 2015-04-02"}, {"grower": "Ida Marsh, Wen Liu"}]
)
def test_a_single_record_s_value_is_not_cut_short(teach, reading, odd):
    tea = teas(later=True)[3] | odd
    assert reading(teach(single(teas()[1]), teas()[1]), single(tea)).records == [tea]
