"""Records in groups and grids: values that several share, cells that span, and rows that are no records."""

import pytest

from tests.engine.pages import each, page, teas

TEAS = [{name: tea[name] for name in ("name", "grower", "price")} for tea in teas(9)]
DAYS = {"3 March 2025": TEAS[:1], "10 March 2025": TEAS[1:5], "17 March 2025": TEAS[5:]}
ROW = "<tr><td>{name}</td><td>{grower}</td><td>{price}</td></tr>"
LINE = '<a href="/t">{name}, grown by {grower} ({price})</a>'
GROUPS = {
    "lists under bold lines": lambda day, own: (
        f"<p><b>{day} – new arrivals</b></p><ul>{each(f'<li>{LINE}</li>', own)}</ul>"
    ),
    "siblings under headings": lambda day, own: (
        f"<h3>{day}</h3>{each(f'<p>{LINE}</p><blockquote>In stock</blockquote>', own)}"
    ),
    "heading rows": lambda day, own: f"<tr><th colspan=3>{day}</th></tr>{each(ROW, own)}",
    "spanning cells": lambda day, own: each(ROW, own).replace("<tr>", f"<tr><td rowspan={len(own)}>{day}</td>", 1),
}


def grouped(form, days):
    body = "".join(GROUPS[form](day, own) for day, own in days.items())
    return page(f"<table>{body}</table>" if "<tr>" in body else body)


def dated(days):
    return [{"day": day, **tea} for day, own in days.items() for tea in own]


@pytest.mark.parametrize("taught", [0, 2])
@pytest.mark.parametrize("form", GROUPS)
def test_a_day_belongs_to_all_the_records_under_it(learned, form, taught):
    assert learned(grouped(form, DAYS), dated(DAYS)[taught]) == dated(DAYS)


@pytest.mark.parametrize("form", GROUPS)
def test_one_heading_over_all_records(teach, reading, form):
    one = {"3 March 2025": TEAS}
    assert reading(teach(grouped(form, one), dated(one)[0]), grouped(form, DAYS)).records == dated(DAYS)


def test_cells_that_first_span_on_a_later_page(teach, reading):
    wrapper = teach(page(f"<table>{each(ROW, TEAS)}</table>"), TEAS[0])
    rows = each(ROW, TEAS[:1]).replace(f"<td>{TEAS[0]['grower']}", f"<td rowspan=2>{TEAS[0]['grower']}")
    rows += each("<tr><td>{name}</td><td>{price}</td></tr>", TEAS[1:2]) + each(ROW, TEAS[2:])
    assert reading(wrapper, page(f"<table>{rows}</table>")).records == [
        TEAS[0],
        TEAS[1] | {"grower": TEAS[0]["grower"]},
        *TEAS[2:],
    ]


def test_a_table_with_a_record_in_each_column(teach, reading):
    def comparison(records, order):
        rows = (f"<tr><th>{name.title()}</th>{each(f'<td>{{{name}}}</td>', records)}</tr>" for name in order)
        return page(f"<table><tr><th></th>{each('<th>{name}</th>', records)}</tr>{''.join(rows)}</table>")

    wrapper = teach(comparison(TEAS[:3], ["grower", "price"]), TEAS[1])
    assert reading(wrapper, comparison(TEAS[3:8], ["price", "grower"])).records == TEAS[3:8]


def test_a_pager_is_no_record(learned):
    pager = "<tr><td>1</td><td>2</td><td>3</td></tr>"
    assert learned(page(f"<table>{pager}{each(ROW, TEAS)}{pager}</table>"), TEAS[0]) == TEAS


def test_a_link_that_each_record_repeats_is_no_record(learned):
    wanted = [
        {"price": tea["price"], "name": tea["name"], "url": f"http://127.0.0.1:9/{tea['price'][1:]}"} for tea in TEAS
    ]
    html = page(
        each('<div><b>{price}</b> <a href="/notes">Tasting notes</a><br><a href="{url}">{name}</a></div>', wanted)
    )
    assert learned(html, wanted[0]) == wanted


def test_values_stay_in_step_when_the_next_record_has_the_same(learned):
    wanted = [{"name": tea["name"], "grower": TEAS[n // 3]["grower"]} for n, tea in enumerate(TEAS)]
    html = page(each("<h3>{name}</h3><p>Picked by hand.</p><p>Dried slowly.</p><div><i>{grower}</i></div>", wanted))
    assert learned(html, wanted[1]) == wanted


def test_values_stay_in_step_when_the_same_one_ends_the_record_before(learned):
    wanted = [tea | {"picked": "2024-05-01", "kind": ("Black", "Green")[n // 3 % 2]} for n, tea in enumerate(teas())]
    more = "<br>".join(["{name}", "{grower}", "{price}", "Picked by hand", "Dried slowly", "Packed in tins"])
    rows = "<tr><td>{name}<td>{grower}<td>{price}<td>{picked}<tr><td colspan=4>" + more + "<p>Kind: {kind}</p>"
    assert learned(page(f"<table>{each(rows, wanted)}</table>"), wanted[4]) == wanted


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("{name} 4/{n}/24 SC", ["Assam Morning Blend", "Sencha", "Smoked Winter Edition No. 2 Caddy", "Mate, Roasted"]),
        ("{name}, Lot {n}-7", ["Assam", "Sencha", "Smoked, Winter Edition", "Mate"]),
        ("{name} - {n} tins", ["Assam", "Sencha", "Smoked - Winter Edition", "Mate"]),
    ],
)
@pytest.mark.parametrize("taught_on_all", [False, True])
def test_a_cut_goes_by_what_follows_the_value(teach, reading, line, names, taught_on_all):
    def shop(own):
        return page(
            each(
                "<div><p>{line}</p><b>{price}</b></div>",
                [
                    tea | {"line": line.format(name=name, n=n + 1)}
                    for n, (tea, name) in enumerate(zip(TEAS, own, strict=False))
                ],
            )
        )

    wrapper = teach(
        shop(names if taught_on_all else [names[0], "Keemun Leaf Tin", "Pure Green Ceylon"]),
        {"name": names[0], "price": TEAS[0]["price"]},
    )
    assert [record["name"] for record in reading(wrapper, shop(names)).records] == names


def test_an_identifier_keeps_a_form_that_was_not_taught(teach, reading):
    def shop(lots):
        return page(
            each(
                "<div><p>Lot {lot} (sealed)</p><h3>{name}</h3></div>",
                [tea | {"lot": lot} for tea, lot in zip(TEAS, lots, strict=False)],
            )
        )

    wrapper = teach(shop(["6134", "6135", "6140", "6152", "6177"]), {"lot": "6134", "name": TEAS[0]["name"]})
    lots = ["A6201", "2026-UP-110", "6203", "B-17", "2026-UP-112"]
    assert [record["lot"] for record in reading(wrapper, shop(lots)).records] == lots


def test_a_value_does_not_take_in_the_word_that_followed_the_example(teach, reading):
    def shop(names):
        lines = [{"name": name, "n": n} for n, name in enumerate(names)]
        return page(each("<div><p>{name}, Packed May {n}1, 2026</p><a href=/t>Order</a></div>", lines))

    wrapper = teach(shop(["Assam, Inc.", "Sencha", "Keemun Leaf", "Mate"]), {"name": "Assam, Inc.,", "url": "/t"})
    names = ["Bancha", "Puerh, Ltd.", "Nilgiri Frost"]
    assert [record["name"].rstrip(",") for record in reading(wrapper, shop(names)).records] == names


def test_days_are_shared_though_the_example_is_alone_in_its_own_and_built_otherwise(learned):
    item = '<li><a href="/t">{name}</a> {price}</li>'
    days = {"May 4, 2026": TEAS[:3], "May 3, 2026": TEAS[3:5], "May 2, 2026": TEAS[5:7]}
    last = each('<li><p><a href="/t">{name}</a> {price}</p></li>', TEAS[7:8])
    lists = "".join(f"<p><b>{day}</b></p><ul>{each(item, own)}</ul>" for day, own in days.items())
    example = {"name": TEAS[7]["name"], "price": TEAS[7]["price"], "day": "May 1, 2026"}
    records = learned(page(f"{lists}<p><b>May 1, 2026</b></p><ul>{last}</ul>"), example)
    assert [record["name"] for record in records] == [tea["name"] for tea in TEAS[:8]]


def test_a_number_is_not_cut_out_of_an_identifier(learned):
    lots = ["1508", "1511", "001-69-21", "1490", "1493"]
    rows = [tea | {"lot": lot} for tea, lot in zip(TEAS, lots, strict=False)]
    html = page(each("<div><h3>{name}</h3><p>Lot No. {lot}</p></div>", rows))
    assert [record["lot"] for record in learned(html, {"name": TEAS[0]["name"], "lot": "1508"})] == lots


def test_a_day_ends_with_its_block_and_later_records_have_their_own(learned):
    own = [tea | {"day": f"{20 + n} February 2025"} for n, tea in enumerate(TEAS[3:])]
    today = f"<section><h2>New today: 3 March 2025</h2>{each(f'<p>{LINE}</p>', TEAS[:3])}</section>"
    earlier = f"<section><h2>Recent arrivals</h2>{each(f'<p>{LINE} {{day}}</p>', own)}</section>"
    wanted = dated({"3 March 2025": TEAS[:3]}) + own
    assert learned(page(today + earlier), wanted[0]) == wanted


def day_first(days):
    rows = (ROW.replace("<tr>", f"<tr><td>{day or ''}</td>").format(**tea) for day, tea in zip(days, TEAS, strict=True))
    return page(f"<table><tr><th>Day<th>Name<th>Grower<th>Price</tr>{''.join(rows)}</table>")


@pytest.mark.parametrize("taught", [0, 1, 3])
def test_a_day_that_is_written_once_holds_for_the_blank_cells_below_it(learned, taught):
    written = [day * (not number) for day, own in DAYS.items() for number in range(len(own))]
    assert learned(day_first(written), dated(DAYS)[taught]) == dated(DAYS)


def test_undated_rows_at_the_end_of_a_table_stay_so(learned):
    wanted = [{"day": f"{3 + n} March 2025" if n < 6 else None, **tea} for n, tea in enumerate(TEAS)]
    assert learned(day_first([tea["day"] for tea in wanted]), wanted[0]) == wanted
