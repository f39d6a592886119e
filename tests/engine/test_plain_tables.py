"""Tables whose markup names nothing: empty cells, headings among the rows, and rows that are no records."""

import pytest

from tests.engine.pages import GROWERS, page, teas

TEAS = [{name: tea[name] for name in ("name", "grower", "picked")} for tea in teas(10)]
REGIONS = ["Upper Assam"] * 3 + ["Southern Uji"] * 4 + ["Nilgiri Hills"] * 3
MARKUPS = {
    "table": ("<table>{}</table>", "<tr>{}</tr>", "<td>{}</td>"),
    "boxes": ("<div>{}</div>", '<div style="display:flex">{}</div>', '<div style="width:240px">{}</div>'),
}


def row(cells, markup="table"):
    _, line, cell = MARKUPS[markup]
    return line.format("".join(cell.format(text or "") for text in cells))


def bold(*texts):
    return [text and f"<b>{text}</b>" for text in texts]


def only(records, *names):
    return [{name: record[name] for name in names} for record in records]


@pytest.mark.parametrize("markup", MARKUPS)
def test_bold_headings_are_no_record_however_often_they_stand(learned, markup):
    head, rows = row(bold("Tea", "Grower", "Picked"), markup), [row(tea.values(), markup) for tea in TEAS]
    html = page(MARKUPS[markup][0].format("".join([head, *rows[:5], head, *rows[5:]])))
    records = only(TEAS, "name", "grower")
    assert learned(html, records[1]) == records


def test_a_row_of_totals_is_no_record(learned):
    rows = [row([f'<a href="/tea/{n}">{tea["name"]}</a>', tea["grower"], str(n + 2)]) for n, tea in enumerate(TEAS)]
    html = page(f"<table>{''.join(rows)}{row(bold('All teas', '', '65'))}</table>")
    assert learned(html, only(TEAS, "name")[1]) == only(TEAS, "name")


def test_a_bold_record_at_an_end_stays(learned):
    cells = [[f'<a href="/tea/{n}">{tea["name"]}</a>', tea["grower"], tea["picked"]] for n, tea in enumerate(TEAS)]
    html = page(f"<table>{row(bold(*cells[0]))}{''.join(map(row, cells[1:]))}</table>")
    assert learned(html, only(TEAS, "name", "grower")[1]) == only(TEAS, "name", "grower")


@pytest.mark.parametrize("form", ["heading rows", "striped cells that span"])
def test_a_word_that_heads_a_group_is_not_taken_from_other_cells(learned, form):
    rows = []
    for number, (region, tea) in enumerate(zip(REGIONS, TEAS, strict=True)):
        is_first, cells = REGIONS.index(region) == number, row([f"{number + 1}.", *tea.values()])
        if form == "heading rows":
            rows.append(f'<tr><td colspan="4"><b>{region}</b>' * is_first + cells)
        else:
            cell = f'<td rowspan="{REGIONS.count(region)}">{region}' * is_first
            rows.append(cells.replace("<tr>", f'<tr class="{("odd", "even")[number % 2]}">{cell}'))
    records = [{"region": region} | tea for region, tea in zip(REGIONS, TEAS, strict=True)]
    assert learned(page(f"<table>{''.join(rows)}</table>"), records[4]) == records


def test_a_value_is_shared_though_few_records_have_every_field(learned):
    records = [{"region": region} | tea for region, tea in zip(REGIONS, TEAS, strict=True)]
    records = [record | ({} if n in (0, 3, 7) else {"picked": None}) for n, record in enumerate(records)]
    groups = {region: [list(r.values())[1:] for r in records if r["region"] == region] for region in REGIONS}
    html = "".join(f"<h3>{region}</h3><table>{''.join(map(row, rows))}</table>" for region, rows in groups.items())
    assert learned(page(html), records[3]) == records


@pytest.mark.parametrize("markup", MARKUPS)
def test_a_list_in_one_cell_does_not_run_on_into_the_next(learned, markup):
    records = [{"name": tea["name"], "by": GROWERS[n % 5 : n % 5 + 1 + n % 3]} for n, tea in enumerate(TEAS)]
    rows = (row([record["name"], "Loose leaf", ", ".join(record["by"]), "In stock"], markup) for record in records)
    assert learned(page(MARKUPS[markup][0].format("".join(rows))), records[1]) == records


def test_an_empty_cell_is_not_filled_from_another_column(teach, reading):
    def html(records):
        packers = (f"<ul><li>{GROWERS[(n + 3) % 7]}</ul>" for n in range(len(records)))
        rows = (row([r["name"], packer, r["grower"], "Loose leaf"]) for r, packer in zip(records, packers, strict=True))
        return page(f"<table>{''.join(rows)}</table>")

    records = only(TEAS, "name", "grower")
    later = only(teas(later=True), "name", "grower")
    later = [record | ({"grower": None} if n in (2, 5) else {}) for n, record in enumerate(later)]
    assert reading(teach(html(records), records[1]), html(later)).records == later


def test_a_row_that_alone_lacks_most_of_the_taught_fields_is_a_record(learned):
    records = [tea | ({"grower": None, "picked": None} if n == 6 else {}) for n, tea in enumerate(TEAS)]
    head = "<tr><th>Tea<th>Grower<th>Picked<th>Form"
    html = page(f"<table>{head}{''.join(row([*record.values(), 'Loose leaf']) for record in records)}</table>")
    assert learned(html, records[1]) == records


def test_a_row_alone_under_its_heading_is_a_record_whatever_its_stripe(learned):
    records = [*TEAS[:9], TEAS[9] | {"picked": None}]
    rows = [row(r.values()).replace("<tr>", f'<tr class="{("odd", "even")[n % 2]}">') for n, r in enumerate(records)]
    html = page(f"<h3>Black</h3><table>{''.join(rows[:9])}</table><h3>Green</h3><table>{rows[9]}</table>")
    assert learned(html, records[0]) == records


def test_a_badge_that_most_records_have_is_left_out(learned):
    badge = ' <span style="color:red;font-size:10px">NEW</span>'
    rows = (row([tea["name"] + badge * bool(n % 4), tea["grower"], tea["picked"]]) for n, tea in enumerate(TEAS))
    assert learned(page(f"<table>{''.join(rows)}</table>"), TEAS[0]) == TEAS


def test_a_first_record_that_has_only_its_bold_title_is_no_row_of_headings(learned):
    records = [tea | ({"grower": None, "picked": None} if n in (0, 4) else {}) for n, tea in enumerate(TEAS)]
    records[6] |= {"picked": None}
    facts = [f'<p class="by">{r["grower"] or ""}</p><p class="day">{r["picked"] or ""}</p>' for r in records]
    html = page("".join(f"<div><h3>{r['name']}</h3>{own}</div>" for r, own in zip(records, facts, strict=True)))
    assert learned(html, {"name": TEAS[1]["name"], "picked": TEAS[1]["picked"]}) == only(records, "name", "picked")


def test_records_side_by_side_in_one_row_have_a_field_in_several_columns(learned):
    cells = [[f"<b>{tea['name']}</b>", tea["grower"], tea["picked"]] for tea in TEAS]
    html = page(f"<table>{''.join(row([*cells[n], *cells[n + 1]]) for n in range(0, 10, 2))}</table>")
    assert learned(html, TEAS[0]) == TEAS


def test_a_group_s_heading_with_a_note_beside_it_is_no_record(learned):
    head = "<tr><td><b>{}</b><td colspan=3><b>* Starred lots have been graded again</b></tr>".format
    rows = [row([tea["picked"], f"<a href=/t>{tea['name']}</a>", tea["grower"], "Loose"]) for tea in TEAS]
    groups = "".join([head("2011-01-01"), *rows[:5], head("2016-01-01"), *rows[5:]])
    records = only(TEAS, "picked", "name")
    assert learned(page(f"<table>{groups}</table>"), records[1]) == records
