"""A link within a value, around it, or around the whole record."""

import re

import pytest

from tests.engine.pages import each, page, teas

TEAS = teas()


@pytest.mark.parametrize(
    "note",
    [
        "Good with <a class=out href=/m>milk</a>",
        "<a class=out href=/m>Milk</a> goes well with it",
        "<span class=quote>Milk</span> goes well with it",
    ],
)
def test_words_that_the_sentence_runs_through_stay_in_it(learned, note):
    records = [{"name": tea["name"], "note": f"Picked by {tea['grower']}"} for tea in TEAS]
    shown = [own | {"note": note} if n in (3, 5) else own for n, own in enumerate(records)]
    plain = re.sub("<.*?>", "", note)
    found = learned(page(each("<div class=tea><h3>{name}</h3><p>{note}</p></div>", shown)), records[0])
    assert found == [own | {"note": plain} if n in (3, 5) else own for n, own in enumerate(records)]


def test_small_cents_are_no_footnote_in_a_card_that_is_a_link(learned):
    records = [{"name": tea["name"], "price": f"{110 + 7 * n}.{'99' if n % 2 else '-'}"} for n, tea in enumerate(TEAS)]
    shown = [own | {"price": own["price"].replace(".99", ".<sup>99</sup>")} for own in records]
    card = "<div class=tea><a href=/t><h3>{name}</h3><div class=price>{price}</div></a></div>"
    assert learned(page(each(card, shown)), records[0]) == records


def test_the_box_around_a_link_that_is_named_otherwise_is_not_taken_for_it(learned):
    row = "<li><dl><dt><a href=/t>{name}</a></dt><dd class=lastorder><span>{last}</span></dd></dl></li>"
    last = "<dfn>Last order</dfn> <a{rank} href=/u>{grower}</a><br>{picked}"
    shown = [tea | {"last": last.format(**tea, rank=" class=staff-name" * (n == 1))} for n, tea in enumerate(TEAS)]
    html = page(f"<ul>{each(row, [*shown, {'name': 'Mate', 'last': 'No orders<br>'}])}</ul>", ".staff-name{color:#a00}")
    wanted = [{"name": tea["name"], "grower": tea["grower"]} for tea in TEAS]
    assert learned(html, wanted[0])[:-1] == wanted


def test_a_badge_before_a_name_in_lower_case_starts_no_sentence(learned):
    records = [{"name": tea["name"].lower(), "price": tea["price"]} for tea in TEAS]
    shown = [own | {"badge": "<span class=badge>New</span> " * (n in (3, 5))} for n, own in enumerate(records)]
    assert (
        learned(page(each("<div class=tea><h3>{badge}{name}</h3><p>{price}</p></div>", shown)), records[0]) == records
    )
