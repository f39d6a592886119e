"""What the rest of its column shows about where a value starts and ends."""

import pytest

from tests.engine.pages import each, page, teas

TEAS = teas(6)


def listed(item, key, values):
    return page(
        f"<ul>{each(f'<li>{item}</li>', [tea | {key: own} for tea, own in zip(TEAS, values, strict=True)])}</ul>"
    )


def column(records, name):
    return [record[name] for record in records]


@pytest.mark.parametrize("noted_when_taught", [True, False])
def test_a_note_beside_a_date_is_no_part_of_it(teach, reading, noted_when_taught):
    days = [f"May {n + 1}, 2026" for n in range(6)]
    noted = [day + " – see the tasting notes" * (n % 2) for n, day in enumerate(days)]
    item = "<h3>{name}</h3><p>{day}</p>"
    wrapper = teach(
        listed(item, "day", noted if noted_when_taught else days), {"name": TEAS[0]["name"], "day": days[0]}
    )
    assert column(reading(wrapper, listed(item, "day", noted)).records, "day") == days


def test_a_range_of_dates_stays_whole(learned):
    days = ["May 1, 2026", "May 2, 2026 to May 9, 2026", *(f"May {n}, 2026" for n in range(3, 7))]
    records = learned(listed("<h3>{name}</h3><p>{day}</p>", "day", days), {"name": TEAS[0]["name"], "day": days[0]})
    assert column(records, "day") == days


def test_a_record_may_have_several_numbers(learned):
    lots = ["S19G07", "S19A92, S19A06", "S19C07", "S19Y64, S19Y65, S19Y66", "S20A01", "S20A02"]
    records = learned(listed("{lot}. {name}", "lot", lots), {"lot": lots[0], "name": TEAS[0]["name"]})
    assert column(records, "lot") == lots


def test_the_emphasis_that_every_record_starts_with_is_the_value(learned):
    notes = ["", "Back in stock.", "", "Withdrawn and listed again.", "", ""]
    html = listed("<p><b>{name}</b> {note}</p><i>{price}</i>", "note", notes)
    assert column(learned(html, {name: TEAS[0][name] for name in ("name", "price")}), "name") == column(TEAS, "name")


def test_a_named_element_has_the_value_with_or_without_emphasis(learned):
    costs = ["Free delivery", *(f"+${n}.90 delivery" for n in range(3, 8))]
    shown = [f'<span class="loud">{costs[0]}</span>', *costs[1:]]
    item = '<h3>{name}</h3><span class="post">{post}</span> <span class="sold"><span class="loud">12 sold</span></span>'
    html = listed(item, "post", shown).replace("</style>", ".loud{font-weight:bold}</style>")
    assert column(learned(html, {"name": TEAS[0]["name"], "post": costs[0]}), "post") == costs


def test_a_line_in_italics_under_a_value_is_a_note(learned):
    notes = ["", "", "<br><em>Revised label</em>", "", "", ""]
    html = listed("<p>{name}{note}</p><b>{price}</b>", "note", notes)
    assert column(learned(html, {name: TEAS[0][name] for name in ("name", "price")}), "name") == column(TEAS, "name")


def test_a_mark_is_counted_from_the_side_that_has_no_words(teach, reading):
    lots = [f"C91762{n}" for n in range(6)]
    first = listed("{name} ({lot})", "lot", lots)
    later = first.replace(TEAS[2]["name"], "Oolong (Estate 12)")
    wrapper = teach(first, {"name": TEAS[0]["name"], "lot": lots[0]})
    assert reading(wrapper, later).records[2] == {"name": "Oolong (Estate 12)", "lot": lots[2]}


def test_a_date_before_a_colon_is_no_label(teach, reading):
    def month(name):
        return listed("<b>{day}</b>: {name} <i>{price}</i>", "day", [f"{name} {n + 1}, 2026" for n in range(6)])

    wrapper = teach(month("February"), {"day": "February 1, 2026", "name": TEAS[0]["name"]})
    assert column(reading(wrapper, month("July")).records, "name") == column(TEAS, "name")


def test_a_title_that_ends_its_emphasis_in_a_colon_goes_on(learned):
    subtitles = ["</b>", ":</b> A Field Guide", "</b>", ":</b> Notes from the Hills", "</b>", "</b>"]
    html = listed("<p><b>{name}{more}</p><i>{price}</i>", "more", subtitles)
    names = column(learned(html, {name: TEAS[0][name] for name in ("name", "price")}), "name")
    assert names[1] == f"{TEAS[1]['name']}: A Field Guide"


def test_a_second_element_of_that_name_is_something_else(learned):
    slogans = ["", '<div class="sub">Picked by hand</div>', "", '<div class="sub">A best seller</div>', "", ""]
    item = '<h3>{name}</h3>{slogan}<div class="sub"><span class="state">Loose leaf</span></div><i>{price}</i>'
    example = {"name": TEAS[0]["name"], "state": "Loose leaf", "price": TEAS[0]["price"]}
    assert set(column(learned(listed(item, "slogan", slogans), example), "state")) == {"Loose leaf"}
