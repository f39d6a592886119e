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
