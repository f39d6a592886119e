"""One record is unlike the others: on a later page, or the very one that is taught."""

import pytest

from tests.engine.pages import each, page, teas
from vexspider.extract.judge.features import value_features
from vexspider.page.paths import is_variant
from vexspider.wrapper.profile import Profile

STYLE = ".price{color:#a00}.grower{color:#555}.was{text-decoration:line-through}.now{color:red}.off{font-size:11px}"
FORMS = {
    "named": '<div class="tea"><h3>{title}</h3>{by}<div class="price">{cost}</div></div>',
    "labelled": '<div class="tea"><h3>{title}</h3>{by}<p><b>Price:</b> {cost}</p></div>',
    "unwrapped": "<h3>{title}</h3>{by}<b>{cost}</b><br>",
}
SALES = [
    "<s>$99.99</s> {}",
    '<span class="was">$199.99</span> <span class="now">{}</span>',
    "Was <s>$99.99</s>, now {}",
    '<del>$99.99</del> {} <span class="off">-46%</span>',
]
TEAS = [{name: tea[name] for name in ("name", "grower", "price")} for tea in teas()]


def shelf(form, records, at=0, **odd):
    parts = [
        {"title": f'<a href="/t">{r["name"]}</a>', "by": f'<p class="grower">{r["grower"]}</p>', "cost": r["price"]}
        for r in records
    ]
    parts[at] |= odd
    return page(f"<section>{each(FORMS[form], parts)}</section>", STYLE)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("sale", SALES)
def test_a_record_on_sale_gives_the_price_to_pay_and_can_be_the_example(teach, reading, form, sale):
    plain, reduced = shelf(form, TEAS), shelf(form, TEAS, cost=sale.format(TEAS[0]["price"]))
    assert reading(teach(plain, TEAS[0]), reduced).records == TEAS
    assert reading(teach(reduced, TEAS[0]), reduced).records == TEAS


def facts(tea, cost):
    lines = f"<b>Grower:</b> {tea['grower']}<br><b>Price:</b> {cost}<br><b>Weight:</b> 2 kg"
    return page(f"<h1>{tea['name']}</h1><p>{lines}</p>", "sup{font-size:9px}")


@pytest.mark.parametrize("cost", ["<s>$99.99</s> $14.25", "$14<sup>25</sup>"])
def test_a_single_record_s_price_is_whole_and_current(teach, reading, cost):
    assert reading(teach(facts(TEAS[0], "$11.20"), TEAS[0]), facts(TEAS[1], cost)).records == [TEAS[1]]
    assert reading(teach(facts(TEAS[1], cost), TEAS[1]), facts(TEAS[0], "$11.20")).records == [TEAS[0]]


def test_a_text_that_tells_of_a_sale_stays_a_text(teach, reading):
    def about(tea, text):
        return page(f'<h1>{tea["name"]}</h1><p class="about">{text}</p>')

    first = "A strong and malty tea for the morning, from one small garden."
    wrapper = teach(about(TEAS[0], first), {"name": TEAS[0]["name"], "about": first})
    [record] = reading(wrapper, about(TEAS[1], "A light tea, once <s>$9</s> and now $5 for a tin of it.")).records
    assert record["about"] == "A light tea, once $9 and now $5 for a tin of it."


def test_a_value_follows_its_label_whatever_state_the_example_was_in(teach, reading):
    def listed(tea, state):
        rows = f"<dt>Grower<dd>{tea['grower']}<dt>Price<dd {state}>{tea['price']}<dt>Weight<dd>2 kg"
        return page(f"<article><h1>{tea['name']}</h1><dl>{rows}</dl></article>", ".now{color:red;font-size:20px}")

    assert reading(teach(listed(TEAS[0], "class=now"), TEAS[0]), listed(TEAS[1], "")).records == [TEAS[1]]


@pytest.mark.parametrize("form", FORMS)
def test_a_title_may_lack_its_link(teach, reading, form):
    assert reading(teach(shelf(form, TEAS), TEAS[0]), shelf(form, TEAS, 2, title=TEAS[2]["name"])).records == TEAS


def test_other_words_in_an_absent_field_s_place_are_not_its_value(teach, reading):
    later = shelf("named", TEAS, 2, by="<p>Only two left, so be quick.</p>")
    assert reading(teach(shelf("named", TEAS), TEAS[0]), later).records[2] == TEAS[2] | {"grower": None}


def test_a_path_is_a_variant_if_each_step_keeps_a_class():
    assert is_variant("div > p.stock.no > span", "div > p.stock.yes")
    assert not any(is_variant(path, "div > p.stock.yes") for path in ("div > p", "div > p.note", "div > b.stock"))


NOTES = [
    {
        "name": tea["name"],
        "grower": tea["grower"],
        "picked": f"March {n + 3}, 2024",
        "reviews": str(31 + 7 * n),
        "tags": [["malty", "floral"], ["floral", "smoky"], ["smoky", "malty"]][n % 3],
    }
    for n, tea in enumerate(teas())
]


def note(record, heading="h3", more=""):
    grower = record["grower"] and f'by <a href="/growers/1">{record["grower"]}</a>'
    line = " · ".join(filter(None, [grower, record["picked"], record["reviews"] and f"{record['reviews']} reviews"]))
    tags = ", ".join(f'<a href="/tags/{tag}">{tag}</a>' for tag in record["tags"])
    title = f"<{heading}>{record['name']}</{heading}>"
    return f'<div class="note">{title}<p><small>{line}</small></p><p>Tags: {tags}</p>{more}</div>'


@pytest.mark.parametrize("absent", ["grower", "reviews"])
def test_the_rest_of_a_line_does_not_stand_in_for_an_absent_part(teach, reading, absent):
    """The example's last tag is also the next record's first."""
    later = [record | {absent: None} if n == 2 else record for n, record in enumerate(NOTES)]
    wrapper = teach(page("".join(map(note, NOTES))), NOTES[0])
    assert reading(wrapper, page("".join(map(note, later)))).records == later


def test_a_list_that_runs_on_after_its_label_ends_with_its_line(teach, reading):
    later = page(note(NOTES[1], "h1", '<p><a href="/more">Read more</a></p>'))
    assert reading(teach(page(note(NOTES[0], "h1")), NOTES[0]), later).records == [NOTES[1]]


def test_a_column_of_mixed_kinds_loses_nothing_by_having_only_its_commonest():
    known, pure, bare = (Profile(kinds={"address": share, "text": 1 - share}) for share in (0.7, 1.0, 0.0))
    assert value_features(known, pure, True)["lost_kind"] == 0 < value_features(known, bare, True)["lost_kind"]


def test_a_table_s_foot_is_no_record(learned):
    rows = each("<tr><td>{name}<td>{grower}<td>{price}", TEAS)
    assert learned(page(f"<table>{rows}<tfoot><tr><td>Total<td><td>$175.00</table>"), TEAS[0]) == TEAS


def test_a_short_name_that_tells_of_a_sale_is_not_cut_to_its_price(teach, reading):
    later = shelf("named", TEAS, at=2, title='<a href="/t">Sencha <s>$9</s> $5 tin</a>')
    assert reading(teach(shelf("named", TEAS), TEAS[0]), later).records[2]["name"] == "Sencha $9 $5 tin"
