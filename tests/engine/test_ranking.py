"""Of the tables that an example may stand for, the one that explains the page."""

import pytest

from tests.engine.conftest import example_of
from tests.engine.pages import each, page, table, teas
from vexspider.learn.example import specs_of
from vexspider.learn.locate import places_of
from vexspider.learn.seeds import all_proposals
from vexspider.page.model import Page
from vexspider.wrapper.model import Options

TEAS = teas()
DAYS = {"May 4, 2026": TEAS[:3], "May 3, 2026": TEAS[3:5], "May 2, 2026": TEAS[5:]}


def only(records, *names):
    return [{name: record[name] for name in names} for record in records]


@pytest.mark.parametrize("name", ["name", "price", "picked"])
def test_one_field_of_a_table_is_its_column(learned, name):
    assert learned(table(TEAS), only(TEAS, name)[1]) == only(TEAS, name)


def test_one_labelled_fact_is_no_list_of_facts(learned):
    facts = {"Grower": "Ida Marsh", "Weight": "250 g", "Picked": "2021-04-12", "Steep for": "4 minutes", "Lot": "B-17"}
    rows = "".join(f"<li><b>{label}:</b> <span>{value}</span></li>" for label, value in facts.items())
    assert learned(page(f"<h1>Assam</h1><ul>{rows}</ul>"), {"grower": "Ida Marsh"}) == [{"grower": "Ida Marsh"}]


def test_one_field_is_shared_by_another(learned):
    html = "".join(f"<h3>{day}</h3><ul>{each('<li>{name}</li>', own)}</ul>" for day, own in DAYS.items())
    wanted = [{"name": tea["name"], "day": day} for day, own in DAYS.items() for tea in own]
    assert learned(page(html), wanted[0]) == wanted


def test_a_value_that_stands_in_its_record_by_chance_is_passed_over(learned):
    records = [{"name": tea["name"], "batch": str(7 - n)} for n, tea in enumerate(TEAS)]
    item = "<h3>{name}</h3><p><i>Packed by hand, sealed and weighed in batch {batch}</i></p>"
    assert learned(page(each(item, records) + '<div><a href="/0">(0)</a></div>'), records[-1]) == records


def test_the_heading_after_a_run_is_not_its_own(learned):
    line = '<a href="/t">{name}</a>, {price}<br><br>'
    html = "".join(f"<div>{day} Arrivals</div>{each(line, own)}" for day, own in DAYS.items())
    wanted = [{"name": t["name"], "price": t["price"], "day": day} for day, own in DAYS.items() for t in own]
    assert learned(page(html), wanted[1]) == wanted


def test_a_line_is_a_record_whichever_of_its_texts_is_longest(teach, reading):
    def lines(names):
        records = [{"lot": f"2020-KA-000{n}7-EU", "name": name} for n, name in enumerate(names)]
        return page(each('<a href="/t">{lot}</a> - {name}<br><br>', records)), records

    first, records = lines([tea["name"] + " in a gift tin" for tea in TEAS])
    later, wanted = lines(["Mate", "Bancha Evening Infusion Pouch", "Tulsi", "Puerh Spring Harvest Pouch"])
    assert reading(teach(first, records[0]), later).records == wanted


def test_a_note_across_a_table_is_no_record(learned):
    records = [{"lot": f"102-58{n}", **tea} for n, tea in enumerate(only(TEAS, "picked", "name", "price"))]
    row = "<tr><td>{picked}<td>{lot}<td>{name}<td>{price}"
    note = "<tr><td>2026-02-01<td colspan=3>Lots with an asterisk have since been weighed again"
    assert (
        learned(page(f"<table>{each(row, records[:4])}{note}{each(row, records[4:])}</table>"), records[0]) == records
    )


def test_a_value_that_each_record_has_for_itself_is_not_shared(teach):
    item = "<li><p>{picked}</p><h4>{name}</h4><p>{grower}</p><b>{price}</b></li>"
    html = "".join(f"<h3>{day}</h3><ul>{each(item, own)}</ul>" for day, own in DAYS.items())
    slots = (
        teach(page(html), {"day": next(iter(DAYS)), **only(TEAS, "picked", "name", "price")[0]})
        .layouts[0]
        .template.slots
    )
    assert [name for name, slot in slots.items() if slot.shared] == ["day"]


def test_names_that_run_on_in_a_line_under_a_title_are_no_records(learned):
    def entry(number, tea):
        links = ", ".join(f'<a href="/g">{other["grower"]}</a>' for other in (TEAS * 2)[number : 2 * number + 3])
        return f'<dt><a href="/t">{tea["name"]}</a></dt><dd>{links}</dd><dd>{tea["price"]}</dd>'

    html = page("".join(entry(*each) for each in enumerate(TEAS)))
    assert learned(html, only(TEAS, "name", "grower")[0]) == only(TEAS, "name", "grower")


def by_day(rulings, line):
    days = dict.fromkeys(ruling["date"] for ruling in rulings)
    items = ("".join(f"<li><a href='/r'>{line(r)}</a></li>" for r in rulings if r["date"] == day) for day in days)
    return page("".join(f"<p><b>{day}</b></p><ul>{own}</ul>" for day, own in zip(days, items, strict=True)))


RULINGS = [
    {"date": f"March {3 + n // 2}, 2024", "docket": f"2023-{410 + 7 * n}", "name": tea["name"]}
    for n, tea in enumerate(teas(24))
]


def test_a_date_and_the_first_item_under_it_stand_for_all_items(learned):
    wanted = [{name: ruling[name] for name in ("date", "docket")} for ruling in RULINGS]
    assert learned(by_day(RULINGS, "{docket}, {name}".format_map), wanted[4]) == wanted


def test_an_example_with_a_slip_between_two_values_stands_for_the_records_without(learned):
    html = by_day(RULINGS, lambda r: f"{r['docket']}{' ' * (r is RULINGS[5])}. {r['name']}")
    assert learned(html, RULINGS[5]) == RULINGS


@pytest.mark.parametrize(
    ("group", "item"),
    [
        ("<h3>{day}</h3>{items}", "{docket} <a href='/r'>{name}</a> [2 KB]<br><br>"),
        ("<h3>{day}</h3><table>{items}</table>", "<tr><td>View<td>{name}<td>Final"),
        ("<tr><td colspan=2><h4>{day}</h4>{items}", "<tr><td>{name}<td><a href='/r'>{docket}</a>"),
    ],
    ids=["within a line", "one cell of several", "under a heading's row"],
)
def test_one_field_under_a_heading(learned, group, item):
    days = dict.fromkeys(ruling["date"] for ruling in RULINGS[:8])
    html = "".join(group.format(day=day, items=each(item, [r for r in RULINGS if r["date"] == day])) for day in days)
    wanted = only(RULINGS[:8], "date", "name")
    assert learned(page(f"<table>{html}</table>" if group.startswith("<tr>") else html), wanted[2]) == wanted


def test_a_number_before_a_colon_is_no_label(learned):
    items = [tea | {"number": f"2024-{('CA', 'SP', 'KA')[n % 3]}-{410 + n}"} for n, tea in enumerate(TEAS)]
    html = page(f"<ul>{each('<li><a href=/r>{number}</a>: {name}</li>', items)}</ul>")
    assert learned(html, {"name": TEAS[0]["name"]}) == only(TEAS, "name")


def test_a_link_that_each_record_repeats_is_no_record(learned):
    parties = ["Roe", *["In re Mill Lane and the Harbour Road Residents, Ltd."] * (len(RULINGS) - 1)]
    rulings = [r | {"name": f"{party} v. {r['name']}"} for party, r in zip(parties, RULINGS, strict=True)]
    links = "<a href='/s/{docket}'><i>Read the summary</i></a><br><a href='/r/{docket}'>{name}</a>"
    item = f"<div><b>{{docket}}:</b><br>{links}</div>"
    days = {r["date"]: each(item, [other for other in rulings if other["date"] == r["date"]]) for r in rulings}
    html = page("".join(f"<div><h3>{day}</h3>{items}</div>" for day, items in days.items()))
    example = rulings[0] | {"url": f"/r/{rulings[0]['docket']}"}
    assert only(learned(html, example), "date", "docket", "name") == rulings


def test_a_colon_in_the_example_s_title_is_no_label(learned):
    records = [{"name": "Assam: the second flush, from the upper gardens"}, *only(TEAS[1:5], "name")]
    assert learned(page(each("<div class=tea><p>{name}</p><p>In stock</p></div>", records)), records[0]) == records


def test_a_price_that_the_example_shows_twice_is_the_one_that_every_record_has(learned):
    listed = ["{price}", "$99.00", "", "$98.00", "$97.00", "", "$96.00", "$95.00"]
    rows = (f"<p>List: <i>{own}</i></p>" * bool(own) + "<p>Ours: <b>{price}</b></p>" for own in listed)
    html = "".join(f"<div><h3>{{name}}</h3>{row}</div>".format_map(tea) for row, tea in zip(rows, TEAS, strict=True))
    assert learned(page(html), only(TEAS, "name", "price")[0]) == only(TEAS, "name", "price")


def test_prose_between_dates_is_no_date(learned):
    item = "<h2>{name}</h2><p><em>{picked}</em></p><p>Lot 5.1 comes from the upper garden of {grower}.</p>"
    assert learned(page(each(item, TEAS)), only(TEAS, "picked")[0]) == only(TEAS, "picked")


def test_a_row_of_notes_under_each_record_is_no_record(learned):
    notes = "<tr><td colspan=3>Grown by {grower} on the upper slopes, and dried slowly<div>Sold in tins</div>"
    html = page(f"<table>{each('<tr><td><a>{name}</a><td>{picked}<td>{price}' + notes, TEAS)}</table>")
    assert learned(html, only(TEAS, "name")[2]) == only(TEAS, "name")


def test_a_second_record_shows_that_one_field_stands_in_a_list(teach, reading):
    html = page("<div><p class=name>Masala chai</p></div><div><p class=name>Mint tea</p></div>")
    records = [{"name": "Masala chai"}, {"name": "Mint tea"}]
    alone = teach(html, records[0])
    assert reading(alone, html).records == records[:1]
    assert reading(teach(html, records[1], onto=alone, correct=True), html).records == records
    assert reading(teach(html, *records), html).records == records


def test_a_correction_makes_no_list_of_the_titles_in_a_sidebar(teach, reading):
    def post(tea):
        return page(f"<h1>{tea['name']}</h1><p>Notes</p><ul>{each('<li><a href=/t>{name}</a>', TEAS[:3])}</ul>")

    first, second, third = only(TEAS[:3], "name")
    wrapper = teach(post(second), second, onto=teach(post(first), first), correct=True)
    assert reading(wrapper, post(third)).records == [third]


def test_paragraphs_under_a_record_s_sub_heading_are_not_records_that_it_leaves_over(render):
    item = (
        "<h2>{name}</h2><p>{grower} has sent it.</p><p>It keeps for a year.</p><h3>Notes</h3><p>Picked on {picked}.</p>"
    )
    found = Page(render(page(each(item, TEAS))))
    specs = specs_of(
        {}, [example := example_of({"name": TEAS[1]["name"], "lead": f"{TEAS[1]['grower']} has sent it."})]
    )
    proposals = all_proposals(found, places_of(found, example, specs), specs, Options())
    whole = [own for own in proposals if own.table and len(own.table.rows) == len(TEAS)]
    assert whole and not any(own.features.get("leaves_over") for own in whole)
