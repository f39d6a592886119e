"""A class may only say how an element is set. It then stands on unlike things, and makes them no more alike."""

import pytest

from tests.engine.pages import GROWERS, OTHER_GROWERS, each, page, teas

STYLE = ".mb-2{margin-bottom:8px}.link{color:#25b}.italic{font-style:italic}.bold{font-weight:700}"
FACTS = {
    "table": ("<table>{}</table>", "<tr><td>{}:</td><td>{}</td></tr>"),
    "terms": ("<dl>{}</dl>", "<dt class=bold>{}</dt><dd>{}</dd>"),
}


def with_facts(form, name, facts):
    whole, row = FACTS[form]
    links = {label: ", ".join(f"<a class=link href=/p>{person}</a>" for person in own) for label, own in facts.items()}
    return page(f"<h1>{name}</h1>{whole.format(''.join(row.format(*fact) for fact in links.items()))}", STYLE)


@pytest.mark.parametrize("form", FACTS)
def test_links_under_the_next_label_are_no_more_of_a_list(teach, reading, form):
    first = {"Pickers": GROWERS[:3], "Tasters": GROWERS[3:5], "Packers": GROWERS[5:]}
    later = {"Pickers": OTHER_GROWERS[:1], "Tasters": OTHER_GROWERS[1:4], "Packers": OTHER_GROWERS[4:]}
    wrapper = teach(with_facts(form, "Assam", first), {"name": "Assam", "tasters": first["Tasters"]})
    assert reading(wrapper, with_facts(form, "Bancha", later)).records == [
        {"name": "Bancha", "tasters": later["Tasters"]}
    ]


def review(name, pros, cons):
    lists = (
        f"<h3 class=mb-2>{heading}</h3><ul>{''.join(f'<li class=mb-2>{item}</li>' for item in items)}</ul>"
        for heading, items in (("Pros", pros), ("Cons", cons))
    )
    return page(f"<h1>{name}</h1><p class=mb-2>We brewed it for a week.</p>{''.join(lists)}", STYLE)


def test_items_under_the_next_heading_are_no_more_of_a_list(teach, reading):
    pros, later = ["Keeps for a year", "Takes milk well"], ["Low in caffeine", "Good iced", "Sold in small tins"]
    wrapper = teach(review("Assam", pros, ["Turns bitter", "Dear"]), {"name": "Assam", "pros": pros})
    assert reading(wrapper, review("Bancha", later, ["Hard to find"])).records == [{"name": "Bancha", "pros": later}]


def test_one_note_in_italics_does_not_take_all_italics_out_of_the_column(learned):
    starts = ["", "Camellia ", "Wild Camellia "]
    records = [{"name": starts[n % 3] + tea["name"], "price": tea["price"]} for n, tea in enumerate(teas())]
    shown = [own | {"name": own["name"].replace("Camellia", "<em class=italic>Camellia</em>")} for own in records]
    shown[4]["name"] += "<br><em class=italic>Back in May</em>"
    found = learned(page(f"<table>{each('<tr><td>{name}<td>{price}', shown)}</table>", STYLE), records[0])
    assert found[:4] + found[5:] == records[:4] + records[5:]
