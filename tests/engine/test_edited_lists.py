"""A list that is kept by hand: its editor has written some days, or some records, in another way than the rest."""

import pytest

from tests.engine.pages import each, page, teas

DAYS = ["3 March 2025", "10 March 2025", "17 March 2025", "24 March 2025"]
LOTS = [
    {"day": DAYS[n // 3], "lot": f"K5-{211 + 7 * n}", "name": tea["name"], "url": f"http://127.0.0.1:9/lots/{n}.pdf"}
    for n, tea in enumerate(teas(10))
]
LINE = "<a href={url}>{lot}</a> - {name}"
ROW = "<tr><td>{day}<td>{lot}<td><a href={url}>{name}</a></tr>"


def by_day(group, item, days=DAYS):
    return "".join(group.format(day, each(item, [lot for lot in LOTS if lot["day"] == day])) for day in days)


def with_odd(usual, odd, records=LOTS, places=(3, 7)):
    return "".join(each(odd if number in places else usual, [lot]) for number, lot in enumerate(records))


@pytest.mark.parametrize("taught", [0, 2])
@pytest.mark.parametrize("item", [f"{LINE}<br>", f"<p>{LINE}</p>"], ids=["lines", "paragraphs"])
def test_a_day_beside_a_cell_of_several_records(learned, item, taught):
    assert learned(page(f"<table>{by_day('<tr><td>{}<td>{}</tr>', item)}</table>"), LOTS[taught]) == LOTS


@pytest.mark.parametrize("day", ["{}", "Lots of {}"])
def test_a_day_in_a_bold_line_where_the_others_are_headings(learned, day):
    item = f"<p>{LINE}</p>"
    html = page(by_day(f"<h3>{day}</h3>{{}}", item, DAYS[:2]) + by_day(f"<p><b>{day}</b></p>{{}}", item, DAYS[2:]))
    assert learned(html, LOTS[0]) == LOTS


def test_a_bold_note_with_a_date_heads_no_records(learned):
    note = f"<p>{LINE}</p><p><b>Withdrawn on 1 April 2025</b></p>"
    html = page(
        by_day("<h3>{}</h3>{}", f"<p>{LINE}</p>").replace(each(f"<p>{LINE}</p>", LOTS[:1]), each(note, LOTS[:1]))
    )
    assert learned(html, LOTS[0]) == LOTS


@pytest.mark.parametrize(
    ("item", "odd"),
    [
        (f"<p>{LINE}</p>", ("<h3>{}</h3><p>{}</p>", f"{LINE}<br>")),
        (f"<div>{LINE}</div>", ("<h3>{}</h3><dl>{}</dl>", f"<dt>{LINE}</dt>")),
    ],
    ids=["lines of one paragraph", "other markup"],
)
def test_records_that_are_built_too_differently_to_be_read_are_reported(teach, reading, item, odd):
    wrapper = teach(page(by_day("<h3>{}</h3>{}", item)), LOTS[0])
    later = reading(wrapper, page(by_day("<h3>{}</h3>{}", item, DAYS[::2]) + by_day(*odd, DAYS[1:2])))
    assert later.verdict.status == "degraded"
    assert "more blocks stand like the" in later.verdict.reasons[-1]


@pytest.mark.parametrize("taught", [0, 7])
def test_bullets_where_the_other_days_have_paragraphs(learned, taught):
    paragraphs = by_day("<h3>{}</h3>{}", f"<p>{LINE}</p>", DAYS[:2])
    bullets = by_day("<h3>{}</h3><ul>{}</ul>", f"<li>{LINE}</li>", DAYS[2:])
    assert learned(page(paragraphs + bullets), LOTS[taught]) == LOTS


def test_a_dash_where_the_others_have_a_hyphen(learned):
    usual = f"<p>{LINE} - {{day}}</p>"
    assert learned(page(with_odd(usual, usual.replace(" - ", " – "))), LOTS[0]) == LOTS


def test_a_record_s_one_link_on_other_words(learned):
    odd = "<tr><td>{day}<td><a href={url}>{lot}</a><td>{name}</tr>"
    assert learned(page(f"<table>{with_odd(ROW, odd)}</table>"), LOTS[0]) == LOTS


def test_a_link_of_another_form_does_not_stand_in_for_one_that_is_absent(learned):
    odd = "<tr><td>{day}<td><a href=/help/>{lot}</a><td>{name}</tr>"
    wanted = [lot | {"url": None} if number in (3, 7) else lot for number, lot in enumerate(LOTS)]
    assert learned(page(f"<table>{with_odd(ROW, odd)}</table>"), LOTS[0]) == wanted


def test_the_same_further_link_after_some_names_is_no_part_of_them(learned):
    odd = ROW.replace("</a>", "</a><br><a href=/errata/{lot}>Errata</a>")
    assert learned(page(f"<table>{with_odd(ROW, odd)}</table>"), LOTS[0]) == LOTS


def test_nor_is_a_link_in_brackets_on_a_later_page(teach, reading):
    wrapper = teach(page(f"<table>{each(ROW, LOTS)}</table>"), LOTS[0])
    odd = ROW.replace("</a>", "</a> <a href=/errata/{lot}>[corrected]</a>")
    assert reading(wrapper, page(f"<table>{with_odd(ROW, odd, places=[3])}</table>")).records == LOTS


LATER = [
    {"day": f"4/{1 + n // 3}/2026", "lot": f"K6-{305 + 9 * n}", "name": tea["name"], "url": LOTS[n]["url"]}
    for n, tea in enumerate(teas(10, later=True))
]


def later_by_day(group, item):
    days = dict.fromkeys(lot["day"] for lot in LATER)
    return "".join(group.format(day, each(item, [lot for lot in LATER if lot["day"] == day])) for day in days)


@pytest.fixture(scope="module")
def tabled(teach):
    return teach(page(f"<table>{each(ROW, LOTS)}</table>"), LOTS[0])


@pytest.mark.parametrize(
    "item",
    ["<a href={url}>{lot} {name}</a>", "<a href={url}>{name} {lot}</a>", LINE],
    ids=["code first", "code last", "after a hyphen"],
)
def test_a_redesign_sets_a_code_and_a_name_in_one_line(tabled, reading, item):
    assert reading(tabled, page(later_by_day("<h3>{}</h3>{}", f"<p>{item}</p>"))).records == LATER


def test_a_redesign_writes_each_day_once(tabled, reading):
    rows = later_by_day("<div class=row><span class=day>{}</span>{}", f"<span>{LINE}</span></div><div class=row>")
    assert reading(tabled, page(rows)).records == LATER


def test_the_first_record_of_each_day_is_not_taken_for_the_whole_list(tabled, reading):
    later = reading(tabled, page(later_by_day("<p><b>{}</b><br>{}</p>", "{lot} <a href={url}>{name}</a><br>")))
    assert later.records == LATER or "more blocks stand like" in " ".join(later.verdict.reasons)


def test_a_redesign_with_a_second_date_leaves_the_field_in_doubt(tabled, reading):
    item = "<article><h3><a href={url}>{name}</a></h3><p>{lot}</p><p>Due {due}</p><p>Sent {day}</p></article>"
    lots = [lot | {"due": f"5/{2 + n // 3}/2026"} for n, lot in enumerate(LATER)]
    later = reading(tabled, page(each(item, lots)))
    assert later.verdict.status == "degraded"
    assert any(reason.startswith("day: ") and "nearly as likely" in reason for reason in later.verdict.reasons)
