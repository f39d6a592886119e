"""A part of a list stands or is built a little otherwise than the rest."""

import pytest

from tests.engine.pages import each, page, teas

TEAS = [{name: tea[name] for name in ("name", "grower", "price")} for tea in teas(10)]
CARD = "<div><h3>{name}</h3><p>{grower}</p><p><b>{price}</b></p></div>"
LINE = "<p><a href=/t>{name}</a>, grown by {grower}, costs {price}</p>"
RUN = "<h3>{name}</h3>{grower}<br><b>{price}</b>"


def box(item, records, style=""):
    return f"<div style='{style}'>{each(item, records)}</div>"


PARTED = {
    "indented": (CARD, f"{box(CARD, TEAS[:6])}<blockquote>{box(CARD, TEAS[6:])}</blockquote>"),
    "in a box": (LINE, f"{box(LINE, TEAS[:6])}<section style=padding:20px>{box(LINE, TEAS[6:])}</section>"),
    "in columns": (
        CARD,
        f"<div style=display:flex>{box(CARD, TEAS[:5], 'flex:1')}{box(CARD, TEAS[5:], 'flex:1')}</div>",
    ),
    "in other blocks": (LINE, f"<div>{each(LINE, TEAS[:7])}{each(LINE.replace('p>', 'div>'), TEAS[7:])}</div>"),
    "in another font": (RUN, f"{box(RUN, TEAS[:6])}<font face=serif size=2>{box(RUN, TEAS[6:])}</font>"),
}


@pytest.mark.parametrize("way", PARTED)
def test_all_of_it_is_read(teach, reading, learned, way):
    item, parted = PARTED[way]
    assert reading(teach(page(box(item, TEAS)), TEAS[1]), page(parted)).records == TEAS
    assert learned(page(parted), TEAS[1]) == TEAS


def test_a_list_that_has_moved_is_not_looked_for_in_the_menu(teach, reading):
    names = [{"name": tea["name"]} for tea in TEAS]
    items = each("<li><a href=/t>{name}</a><br>by {grower}</li>", TEAS)
    wrapper = teach(page(f"<ul>{items}</ul>"), names[1])
    assert reading(wrapper, page(f"<section><h2>Spring</h2><ul>{items}</ul></section>")).records == names


def test_records_that_each_have_classes_of_their_own_are_found_in_every_group(learned):
    records = [{name: tea[name] for name in ("name", "price")} for tea in teas(9)]
    names = [" ".join(f"tag-{word.lower()}" for word in record["name"].split()) for record in records]
    items = [
        f'<li class="tea {own}"><h3>{record["name"]}</h3><p>{record["price"]}</p></li>'
        for record, own in zip(records, names, strict=True)
    ]
    groups = (f"<h2>Shelf {n}</h2><ul>{''.join(items[n : n + 3])}</ul>" for n in (0, 3, 6))
    assert learned(page("".join(groups)), records[1]) == records


def test_a_list_ends_at_the_heading_of_another_field_that_is_now_built_as_it_is(teach, reading):
    def recipe(name, needs, steps):
        items = "".join(f"<li>{need}" for need in needs)
        return page(f"<h1>{name}</h1><div class=box><h2>You need</h2><ul>{items}</ul><h2>Method</h2>{steps}</div>")

    record = {"name": "Chai", "needs": ["2 cups of milk", "4 cloves"], "steps": ["Warm the milk.", "Add the cloves."]}
    wrapper = teach(recipe("Chai", record["needs"], "".join(f"<p>{step}</p>" for step in record["steps"])), record)
    later = recipe("Mint tea", ["1 sprig of mint", "3 cups of water"], "<ul><li>Boil the water.<li>Pour it over.</ul>")
    assert [own["needs"] for own in reading(wrapper, later).records] == [["1 sprig of mint", "3 cups of water"]]


def test_a_note_within_a_list_does_not_end_it_though_a_section_has_its_name(teach, reading):
    def recipe(name, steps):
        return page(f"<h1>{name}</h1><h2>Method</h2><div class=a>{steps}</div><h2>Tips</h2><div class=a><p>Sip.</div>")

    steps = ["Warm the milk.", "Add the cloves."]
    wrapper = teach(recipe("Chai", "".join(f"<p>{step}" for step in steps)), {"name": "Chai", "steps": steps})
    later = recipe("Mint tea", "<p>Boil the water.<h4>Tip</h4><p>Pour it over.")
    assert [own["steps"] for own in reading(wrapper, later).records] == [["Boil the water.", "Pour it over."]]
