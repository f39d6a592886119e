"""Cards with lines of small facts, links that only some have, and groups that come to hold several."""

import pytest

from tests.engine.pages import GROWERS, page, teas
from vexspider.extract.cut.spans import Text, span_of
from vexspider.wrapper.cut import Cut, Mark

TEAS = teas(10)


def cards(items):
    return page(f"<div>{''.join(f'<div class=card>{item}</div>' for item in items)}</div>")


@pytest.mark.parametrize("name", ["{}", "<span>{}</span>"])
def test_a_list_of_names_ends_at_the_dot_before_the_next_fact(learned, name):
    records = [{"name": tea["name"], "by": GROWERS[n % 4 : n % 4 + 1 + n % 3]} for n, tea in enumerate(TEAS)]
    line = "<h3>{}</h3><div><span>{}</span> · <span>Loose leaf</span></div>"
    html = cards(line.format(record["name"], ", ".join(map(name.format, record["by"]))) for record in records)
    assert learned(html, records[1]) == records


def test_a_list_that_is_joined_by_dots_goes_on(learned):
    records = [{"name": tea["name"], "by": GROWERS[n % 4 : n % 4 + 2 + n % 2]} for n, tea in enumerate(TEAS)]
    html = cards(f"<h3>{r['name']}</h3><p>{' · '.join(f'<span>{by}</span>' for by in r['by'])}</p>" for r in records)
    assert learned(html, records[1]) == records


def test_a_link_that_other_records_end_their_text_with_is_left_out(learned):
    records = [
        {"name": tea["name"], "about": f"Grown on the hills above the river by {tea['grower']}."} for tea in TEAS
    ]
    more = ' <a href="/more">Read more</a>'
    html = cards(f"<h3>{r['name']}</h3><p>{r['about']}{more * bool(n % 3)}</p>" for n, r in enumerate(records))
    assert learned(html, records[0]) == records


def test_words_in_a_date_s_place_are_taken_if_no_neighbour_is_absent(learned):
    records = [{"name": t["name"], "picked": "gestern" if n in (2, 7) else t["picked"]} for n, t in enumerate(TEAS)]
    line = "<h3>{name}</h3><div><span>{grower}</span> · <span>{picked}</span></div>"
    assert learned(cards(line.format_map(tea | r) for tea, r in zip(TEAS, records, strict=True)), records[0]) == records


def test_a_card_that_alone_lacks_most_of_the_taught_fields_is_a_record(learned):
    card = '<h3>{name}</h3><p class="form">Loose leaf</p><p class="stock">Ships today</p>'
    full = card + '<p class="grower">{grower}</p><p class="price">{price}</p>'
    records = [{name: tea[name] for name in ("name", "grower", "price")} for tea in TEAS]
    records[6] |= {"grower": None, "price": None}
    assert learned(cards((full if r["price"] else card).format_map(r) for r in records), records[0]) == records


def test_records_within_what_was_taught_as_one_do_not_go_unnoticed(teach, reading):
    def html(groups):
        card = '<div class="card"><h3>{name}</h3><p class="grower">{grower}</p><p class="price">{price}</p></div>'
        sections = (f"<section><h2>{day}</h2>{''.join(map(card.format_map, own))}</section>" for day, own in groups)
        return page("".join(sections))

    days = ["Monday", "Tuesday", "Friday", "Sunday"]
    example = {"day": "Monday"} | {name: TEAS[0][name] for name in ("name", "grower", "price")}
    wrapper = teach(html((day, [TEAS[n]]) for n, day in enumerate(days)), example)
    later = reading(wrapper, html((day, TEAS[2 * n : 2 * n + 2]) for n, day in enumerate(days)))
    assert len(later.records) == 8 or later.verdict.status != "ok"


LABELLED = [{name: tea[name] for name in ("name", "grower", "price")} for tea in TEAS]
LATER = [{name: tea[name] for name in LABELLED[0]} for tea in teas(later=True)]


def labelled_cards():
    card = "<h3>{name}</h3><dl><dt>Grower<dd>{grower}<dt>Price<dd>{price}</dl>"
    return cards(map(card.format_map, LABELLED))


def test_after_a_redesign_a_value_does_not_take_in_the_next_label(teach, reading):
    row = "<li><b>{name}</b><br>Grower: {grower} Price: {price}"
    later = page(f"<ul>{''.join(map(row.format_map, LATER))}</ul>")
    assert reading(teach(labelled_cards(), LABELLED[1]), later).records == LATER


def test_a_label_alone_is_no_value_of_a_cut_that_starts_after_it():
    cut = Cut(after=Mark(text="Grower "))
    assert [span_of(Text(text), cut) for text in ("Grower", "Grower Ida", "Ida")] == [None, (7, 10), (0, 3)]
