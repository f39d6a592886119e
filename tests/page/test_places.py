"""A page's margins and sections."""

import pytest

LINKS = "".join(f"<div><a href=/{n}>Shelf {n}</a></div>" for n in range(9))


def in_margins(page):
    return {page.layer.texts[token] for token in page.layer.shown if page.is_in_a_margin(page.layer.owners[token])}


def columns(*widths):
    boxes = (f"<div style=width:{width}px;height:600px>{LINKS if width < 400 else 'Story'}</div>" for width in widths)
    return f"<div style=display:flex>{''.join(boxes)}</div>"


@pytest.mark.parametrize("widths", [(250, 900), (900, 250), (250, 700, 250)])
def test_a_narrow_column_beside_the_content_is_a_sidebar(page_of, widths):
    assert in_margins(page_of(columns(*widths))) == {f"Shelf {n}" for n in range(9)}


@pytest.mark.parametrize("widths", [(250, 250), (220, 220, 220, 600)])
def test_the_cards_of_a_grid_are_no_sidebars(page_of, widths):
    assert in_margins(page_of(columns(*widths))) == set()


def test_an_article_has_its_own_footer(page_of):
    html = "<header>Plum cake<nav>Home</nav></header><article>Bake<footer>Tags</footer></article><footer>Imprint"
    assert in_margins(page_of(html)) == {"Home", "Imprint"}


def test_a_section_ends_with_its_block_and_a_title_heads_none(page_of):
    teaser = "<h3><a href=/pie>Plum pie</a></h3><p>Quick</p>"
    page = page_of(f"<title>Plum cake</title><h1>Plum cake</h1><div><h2>Related</h2>{teaser}</div><p>End</p>")
    texts = {section.key: page.layer.text_of(section.tokens.start, section.tokens.stop) for section in page.sections}
    assert texts == {"related": "Plum pie Quick"}
