"""What a reader makes of a page before any wrapper is known."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.saved import ADDRESS
from vexspider.browser import Download
from vexspider.page.data import CONTAINED, agreement
from vexspider.page.labels import label_key

SECTIONS = (
    "<h1>Plum cake</h1><h2>Ingredients</h2><p>Serves six</p><h3>Dough</h3><p>Flour</p>"
    "<p><b>Topping</b></p><p>Plums</p><p>To serve:</p><p>Cream</p><h2>Steps</h2><p><b>Bake it for an hour.</b></p>"
)


def test_a_heading_governs_up_to_the_next_of_its_rank(page_of):
    page = page_of(SECTIONS)
    assert {heading.key: page.layer.text_of(heading.line.end, heading.end) for heading in page.headings[1:]} == {
        "ingredient": "Serves six Dough Flour Topping Plums To serve: Cream",
        "dough": "Flour Topping Plums To serve: Cream",
        "topping": "Plums To serve: Cream",
        "to serve": "Cream",
        "step": "Bake it for an hour.",
    }


@pytest.mark.parametrize(
    ("html", "is_caption"),
    [
        ("<p><b>Width:</b> 90 cm", True),
        ("<p><b>Width</b>: 90 cm", True),
        ("<p><b>Width</b> <i>:</i> <i>90 cm</i>", True),
        ("<p>WIDTHS: 90 cm", True),
        ("<dl><dt>Width<dd>90 cm</dl>", True),
        ("<table><tr><td>Width<td>90 cm</table>", True),
        ("<p>Width<p>90 cm", False),
    ],
)
def test_a_label_points_at_its_value(page_of, html, is_caption):
    page = page_of(html)
    [label] = page.labels["width"]
    assert (page.layer.text[label.offset :], label.is_caption) == ("90 cm", is_caption)


def test_spellings_of_one_label():
    assert {label_key(text) for text in ("Author:", "AUTHORS", "Author(s) :", "author")} == {"author"}
    assert label_key("Gas") != label_key("Ga")


def test_cells_that_span_push_later_ones_along(page_of):
    page = page_of(
        "<table><tr><td rowspan=2>a<td colspan=2>b<td>c<tr><td>d<td rowspan=0>e<td>f"
        "<tr><td>g<td colspan=x>h<td>i</table>"
    )
    places = {page.layer.element_text(cell): (place.row, place.column) for cell, place in page.grid.items()}
    assert places == dict(
        zip("abcdefghi", [(0, 0), (0, 1), (0, 3), (1, 1), (1, 2), (1, 3), (2, 0), (2, 1), (2, 3)], strict=True)
    )


def test_the_page_s_own_data(page_of):
    recipe = {
        "@type": ["Recipe"],
        "name": "Plum &amp; pear cake",
        "author": {"@type": "Person", "name": "Ida Marsh"},
        "recipeInstructions": [
            {"@type": "HowToSection", "itemListElement": [{"@type": "HowToStep", "text": "<p>Mix"}]}
        ],
    }
    scripts = "".join(
        f"<script type=application/ld+json>{text}</script>" for text in ("{", json.dumps({"@graph": [recipe]}))
    )
    data = page_of(f"<title>Cake</title>{scripts}<meta property=og:title content=Plum><p>x").data
    assert data == {
        "Recipe.name": ["Plum & pear cake"],
        "Recipe.author.name": ["Ida Marsh"],
        "Person.name": ["Ida Marsh"],
        "Recipe.recipeInstructions.text": ["Mix"],
        "HowToSection.itemListElement.text": ["Mix"],
        "HowToStep.text": ["Mix"],
        "meta.og:title": ["Plum"],
        "title": ["Cake"],
    }


@pytest.mark.parametrize(
    ("read", "stated", "level"),
    [
        (["$1,299.50"], ["1299.5"], 1),
        (["1.299,00 €"], ["1299"], 1),
        (["$12.99"], ["112.99"], 0),
        (["Plum Cake"], ["Plum cake | Kettle Lane"], CONTAINED),
        (["2 eggs, beaten", "1 cup flour"], ["2 eggs (beaten)", "1 cup flour", "Salt", "Pepper"], 2 / 3),
    ],
)
def test_agreement_with_the_data(read, stated, level):
    assert agreement(read, stated, many=len(read) > 1) == pytest.approx(level)


@given(
    st.lists(st.text(min_size=1), min_size=1, max_size=4), st.lists(st.text(), min_size=1, max_size=4), st.booleans()
)
def test_agreement_is_a_share(read, stated, many):
    assert 0 <= agreement(read, stated, many=many) <= agreement(read, read, many=many) == 1


def test_saved_layers_are_what_the_browser_gives(render, background, renderer):
    """If this fails after a change to the capture, run `make layers`."""
    fresh, saved = (
        json.loads(each.to_json())
        for each in (background.run(renderer.lay_out(Download(ADDRESS, SECTIONS))), render(SECTIONS))
    )
    by_font = ("tokenBoxes", "elementBoxes", "styles")
    assert {key: fresh[key] for key in fresh if key not in by_font} == {
        key: saved[key] for key in saved if key not in by_font
    }
