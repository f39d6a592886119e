"""A site that is built anew, with none of its old tags and classes."""

import json

import pytest

from benchmarks.mutator import with_other_styles, with_other_tags
from tests.engine.pages import each, page, teas
from vexspider.reader.reading import read

SHOP_STYLE = ".now{color:#c00;font-size:20px} .was{color:#888} .usual{font-size:20px} h3{margin:0}"
GROUPS = {"For the syrup": ["200 g cane sugar", "1 piece of ginger"], "To serve": ["12 ice cubes", "2 sprigs of mint"]}
STEPS = ["Bring the water to the boil and pour it over the leaves.", "Let it cool, and stir in all the rest."]


def shop(records):
    def prices(tea):
        if not tea["was"]:
            return f"<span class=usual>{tea['price']}</span>"
        return f"<p class=old><s class=was>{tea['was']}</s></p><p class=offer><b class=now>{tea['price']}</b></p>"

    cards = (f"<li class=tea><h3>{tea['name']}</h3><div class=cost>{prices(tea)}</div></li>" for tea in records)
    return page(f"<ul>{''.join(cards)}</ul>", SHOP_STYLE)


def on_sale(records):
    return [
        {"name": tea["name"], "price": tea["price"], "was": f"${40 + n}.00" if n % 3 == 0 else None}
        for n, tea in enumerate(records)
    ]


def test_a_field_that_has_two_looks_is_found_by_both(teach, render):
    old, new = on_sale(teas()), on_sale(teas(9, later=True))
    reading = read(teach(shop(old), old[1], old[0]), with_other_tags(render(shop(new)), seed=1))
    assert (reading.records, reading.verdict.status) == (new, "ok")


def test_records_that_are_one_link_each_keep_the_date_above_them(teach, render):
    records = [
        {
            "lot": f"T{310 + n}",
            "name": tea["name"],
            "url": f"http://127.0.0.1:9/lots/{n}.pdf",
            "day": f"May {3 + n // 3}, 2024",
        }
        for n, tea in enumerate(teas(9))
    ]
    line = '<li><a href="{url}">{lot}. {name}</a></li>'
    html = page("".join(f"<h3>{records[n]['day']}</h3><ul>{each(line, records[n : n + 3])}</ul>" for n in (0, 3, 6)))
    assert read(teach(html, records[0]), with_other_tags(render(html), seed=1)).records == records


def recipe(title, items, groups=(), *, stated=False, teaser=""):
    def listed(own):
        return f"<ul class=needs>{''.join(f'<li class=need>{item}</li>' for item in own)}</ul>"

    lists = listed(items) + "".join(f"<h4>{name}</h4>{listed(GROUPS[name])}" for name in groups)
    data = f"<script type=application/ld+json>{json.dumps({'@type': 'Recipe', 'name': title})}</script>" * stated
    steps = "".join(f"<li class=step>{step}</li>" for step in STEPS)
    return page(
        f"{data}<h2 class=more>{teaser}</h2><h2 class=name>{title}</h2><h3>Ingredients</h3>{lists}"
        f"<h3>Method</h3><ol>{steps}</ol>"
    )


ICED = {"title": "Iced Tea", "ingredients": ["2 spoons of black tea", "1 litre of water", "1 lemon"], "steps": STEPS}


@pytest.mark.parametrize("restyled", [False, True])
def test_a_single_record_s_list_goes_on_across_its_sub_headings(teach, render, restyled):
    items = ["3 spoons of green tea", "750 ml of water", "2 limes"]
    later = with_other_tags(render(recipe("Mint Tea", items, GROUPS)), seed=1)
    wrapper = teach(recipe(ICED["title"], ICED["ingredients"]), ICED)
    [record] = read(wrapper, with_other_styles(later, seed=1) if restyled else later).records
    assert record["ingredients"] == [*items, *GROUPS["For the syrup"], *GROUPS["To serve"]]


def test_the_value_that_the_data_states_is_taken_though_another_is_more_like_the_example(teach, render):
    title = "Grandmother's slow-steeped lemon and ginger cooler for 12"
    later = render(recipe(title, ICED["ingredients"], stated=True, teaser="Mint Tea"))
    wrapper = teach(recipe(ICED["title"], ICED["ingredients"], stated=True), ICED)
    [record] = read(wrapper, with_other_styles(with_other_tags(later, seed=1), seed=1)).records
    assert record["title"] == title
