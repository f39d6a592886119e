"""One field for a whole table of labels and values."""

import pytest

from tests.engine.pages import page, teas
from vexspider.errors import ExampleError

FACTS = {"Origin": "Assam, India", "Harvest": "Second flush", "Weight": "250 g", "Steep for": "4 minutes"}
OTHERS = {"Weight": "80 g", "Cultivar": "Yabukita", "Shade": "20 days", "Water": "70 °C", "Origin": "Uji", "Lot": "7"}
DESIGNS = {
    "table": ("<table>{}</table>", "<tr><th>{}</th><td>{}</td></tr>"),
    "plain cells": ('<table class="facts">{}</table>', "<tr><td>{}</td><td>{}</td></tr>"),
    "definitions": ("<dl>{}</dl>", "<dt>{}</dt><dd>{}</dd>"),
    "bold labels": ('<ul class="facts">{}</ul>', "<li><b>{}:</b> {}</li>"),
    "one text": ('<ul class="facts">{}</ul>', "<li>{}: {}</li>"),
    "blocks": ("<div>{}</div>", '<div class="fact"><div class="k">{}</div><div class="v">{}</div></div>'),
    "lines": ('<p class="facts">{}</p>', "<b>{}:</b> {}<br>"),
}


def sheet(facts, design):
    around, row = DESIGNS[design]
    return around.format("".join(row.format(*pair) for pair in facts.items()))


def product(name, body):
    after = (
        "<h2>Delivery</h2><table><tr><td>Inland</td><td>2 days</td></tr><tr><td>Abroad</td><td>9 days</td></tr></table>"
    )
    return page(f"<h1>{name}</h1><h2>Details</h2>{body}{after}", title=name)


@pytest.mark.parametrize("design", DESIGNS)
def test_one_pair_stands_for_whichever_rows_a_page_has(taught, reading, design):
    wrapper = taught(product("Assam Gold", sheet(FACTS, design)), {"name": "Assam Gold", "facts": {"Weight": "250 g"}})
    for facts in (FACTS, OTHERS):
        found = reading(wrapper, product("Gyokuro", sheet(facts, design)))
        assert (found.records, found.verdict.status) == ([{"name": "Gyokuro", "facts": facts}], "ok")
        assert list(found.records[0]["facts"]) == list(facts)


def test_sections_two_pairs_to_a_row_empty_values_and_repeated_labels(taught, reading):
    wrapper = taught(product("Assam Gold", sheet(FACTS, "table")), {"name": "Assam Gold", "facts": FACTS})
    rows = (
        "<tr><th colspan=4>Leaf</th></tr><tr><th>Weight</th><td>80 g</td><th>Cut</th><td>Whole</td></tr>"
        "<tr><th colspan=4>Tin</th></tr><tr><th>Weight</th><td>30 g</td></tr><tr><th>Colour</th><td></td></tr>"
    )
    [record] = reading(wrapper, product("Gyokuro", f"<table>{rows}</table>")).records
    assert record["facts"] == {"Weight": "80 g", "Cut": "Whole", "Weight (2)": "30 g"}


def test_a_page_without_the_table_says_so(taught, reading):
    wrapper = taught(product("Assam Gold", sheet(FACTS, "definitions")), {"name": "Assam Gold", "facts": FACTS})
    found = reading(wrapper, page("<h1>Gyokuro</h1><p>Shaded for twenty days.</p>", title="Gyokuro"))
    assert (found.records, found.verdict.reasons) == ([{"name": "Gyokuro", "facts": None}], ("facts: not found",))


def test_each_record_of_a_list_has_its_own(taught, reading):
    def records(later):
        pairs = list((OTHERS if later else FACTS).items())
        return [
            {"name": tea["name"], "facts": dict(pairs[n % 2 : n + 2])} for n, tea in enumerate(teas(4, later=later))
        ]

    def listing(own):
        return page("".join(f"<article><h3>{r['name']}</h3>{sheet(r['facts'], 'definitions')}</article>" for r in own))

    wrapper = taught(listing(records(False)), records(False)[0])
    assert reading(wrapper, listing(records(True))).records == records(True)


def test_a_value_beside_another_label_is_refused(taught):
    with pytest.raises(
        ExampleError, match="facts: the label 'Weight' has the value '250 g' on the page, not '4 minutes'"
    ):
        taught(product("Assam Gold", sheet(FACTS, "table")), {"name": "Assam Gold", "facts": {"Weight": "4 minutes"}})
