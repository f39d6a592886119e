"""Records that lack some fields, in markup that has no classes to name them by."""

import pytest

from tests.engine.pages import GROWERS, page, teas

LABELS = {
    "colon": "<p>{label}: <span>{value}</span></p>",
    "bare": "<p><b>{label}:</b> {value}</p>",
    "grey": "<p><span style='color:#888'>{label}</span> {value}</p>",
    "one line": "<span><span style='color:#888'>{label}</span> <b>{value}</b></span> ",
    "one text": "{label}: {value} · ",
}
HOLDERS = {
    "boxes": ("<div>{}</div>", "<div>{}</div>"),
    "one column": ("<table>{}</table>", "<tr><td>{}"),
    "runs": ("<div>{}</div>", "{}<hr>"),
}


def lacking(**gaps):
    """Twelve teas with a grower, a packer and a day. `gaps` has the numbers of those that lack each."""
    records = [
        {"name": tea["name"], "grower": tea["grower"], "packer": GROWERS[(n + 3) % 7], "picked": tea["picked"]}
        for n, tea in enumerate(teas(6) + teas(6, later=True))
    ]
    return [record | {name: None for name in gaps if n in gaps[name]} for n, record in enumerate(records)]


def facts(record, form):
    shown = {name: value for name, value in record.items() if value and name != "name"}
    return f"<div>{''.join(form.format(label=name.title(), value=value) for name, value in shown.items())}</div>"


@pytest.mark.parametrize("holder", HOLDERS)
@pytest.mark.parametrize("label", LABELS)
def test_a_value_follows_its_label(learned, label, holder):
    records, (box, item) = lacking(grower=[1, 4, 5, 9], packer=[2, 7, 10]), HOLDERS[holder]
    items = (item.format(f"<h3>{record['name']}</h3>{facts(record, LABELS[label])}") for record in records)
    assert learned(page(box.format("".join(items))), records[3]) == records


def test_a_record_may_lack_every_field_that_some_other_lacks(learned):
    records = lacking(grower=[1, 8], packer=[2, 8], picked=[5, 8])
    items = (f"<article><h3>{record['name']}</h3>{facts(record, LABELS['colon'])}</article>" for record in records)
    assert learned(page("".join(items)), records[3]) == records


def test_what_stands_above_a_record_s_title_is_not_handed_down(learned):
    records = [{"name": tea["name"], "picked": tea["picked"]} for tea in lacking(picked=[1, 2, 4, 7, 8, 9, 11])]
    items = (f"<article>{facts(record, LABELS['colon'])}<h3>{record['name']}</h3></article>" for record in records)
    assert learned(page("".join(items)), records[3]) == records


def test_the_rows_of_a_grid_are_not_its_records(learned):
    records = lacking(grower=[1, 2, 4, 5, 7, 8, 10, 11], packer=[1, 2, 4, 7, 8, 10], picked=[5, 11])
    cards = [f"<div style='width:300px'><h3>{tea['name']}</h3>{facts(tea, LABELS['colon'])}</div>" for tea in records]
    rows = (f"<div style='display:flex'>{''.join(cards[n : n + 3])}</div>" for n in range(0, len(cards), 3))
    assert learned(page("".join(rows)), records[3]) == records


def test_a_value_is_not_looked_for_within_another_field_s(learned):
    kinds = ["Assam", None, None, "Rooibos", None, None, "Black", None]
    records = [{"kind": kind, "name": tea["name"]} for kind, tea in zip(kinds, teas(), strict=True)]
    items = (f"<article>{facts(record, LABELS['colon'])}<h3>{record['name']}</h3></article>" for record in records)
    assert learned(page("".join(items)), records[3]) == records


def test_an_absent_value_is_not_the_box_around_the_others(learned):
    records = lacking(grower=[0, 1, 4, 5, 7, 9])
    records = [
        {"name": r["name"], "picked": r["picked"], "grower": r["grower"], "tins": str(20 + 7 * n)}
        for n, r in enumerate(records)
    ]
    lines = (" | ".join(f"<b>{r[name]}</b>" for name in ("grower", "tins") if r[name]) for r in records)
    items = (
        f"<div><h3>{r['name']}</h3><div><b>{r['picked']}</b><br>{line}</div></div>"
        for r, line in zip(records, lines, strict=True)
    )
    assert learned(page("".join(items)), records[3]) == records


def test_of_two_prices_the_one_that_is_left_is_known_by_its_look(learned):
    records = [
        {"name": tea["name"], "postage": f"${n + 2}.50" if n % 3 else None, "price": tea["price"]}
        for n, tea in enumerate(teas(9))
    ]
    days = ["<span>2021-08-20</span> - " * (n != 3) for n in range(9)]
    lines = (
        f"<li><b>{r['postage']}</b>" * bool(r["postage"])
        + f"<li>{day}<a href=/p style='font-weight:bold'>{r['price']}</a>"
        for r, day in zip(records, days, strict=True)
    )
    items = (f"<div><h3>{r['name']}</h3><ul>{line}</ul></div>" for r, line in zip(records, lines, strict=True))
    assert learned(page("".join(items)), records[1]) == records


@pytest.mark.parametrize("tag", ["", "<span>"])
def test_labels_with_no_colon_that_share_a_line(learned, tag):
    records = [{"name": r["name"], "grower": r["grower"], "packer": r["packer"]} for r in lacking(grower=[1, 4, 5, 9])]

    def line(record):
        end = tag.replace("<", "</")
        shown = [(name.title(), record[name]) for name in ("grower", "packer") if record[name]]
        return " | ".join(f"<span style='color:#888'>{label}</span> {tag}{value}{end}" for label, value in shown)

    items = (f"<div><h3>{record['name']}</h3><p>{line(record)}</p></div>" for record in records)
    assert learned(page("".join(items)), records[3]) == records


def test_runs_start_at_the_field_that_none_lacks(learned):
    records = lacking(grower=[1, 7], packer=[1, 2, 5, 7, 10], picked=[1, 4, 7, 9])
    forms = {"grower": "<p><em>{}</em>", "packer": "<p><u>{}</u>", "picked": "<p><small>{}</small>"}
    items = (
        f"<h3>{r['name']}</h3>" + "".join(form.format(r[name]) for name, form in forms.items() if r[name]) + "<hr>"
        for r in records
    )
    found = learned(page(f"<div>{''.join(items)}</div>"), records[3])
    assert [record for record in found if record["grower"]] == [record for record in records if record["grower"]]
