"""Pages of one record on which something is absent, empty or put in, so that the rest has moved."""

import pytest

from tests.engine.pages import page

FACTS = {"Grower": "Ida Marsh", "Region": "Upper Valley", "Grade": "Orthodox", "Season": "Spring"}


@pytest.fixture
def read(teach, reading):
    """The record of a second page, after the first was taught."""
    return lambda first, example, second: reading(teach(page(first), example), page(second)).records[0]


@pytest.mark.parametrize("row", ["<tr><td><b>{}</b><td>{}", "<tr><th>{}<td>{}"])
def test_an_empty_value_is_not_the_next_label(read, row):
    def facts(name, **values):
        return f"<h1>{name}</h1><table>{''.join(row.format(*fact) for fact in (FACTS | values).items())}</table>"

    example = {"name": "Assam Blend", "grower": "Ida Marsh", "region": "Upper Valley"}
    assert read(facts("Assam Blend"), example, facts("Sencha", Region=""))["region"] is None


@pytest.mark.parametrize(("taught", "other"), [("4 min steep", "12 min steep"), ("May 3, 2024", "June 14, 2025")])
def test_a_value_that_only_its_form_names_is_followed(read, taught, other):
    def notes(name, *lines):
        return f"<h1>{name}</h1><div class=notes>{''.join(f'<div class=note>{line}</div>' for line in lines)}</div>"

    first, second = notes("Assam Blend", "Malty", "Organic", taught), notes("Sencha", "Grassy", other, "Sold loose")
    assert read(first, {"name": "Assam Blend", "more": taught}, second)["more"] == other


def test_a_list_of_one_may_have_more_blocks_on_the_next_page(read):
    def grown(name, *growers):
        blocks = (f"<div class=profile><strong>{grower}</strong><br>Keeps a garden</div>" for grower in growers)
        return f"<h1>{name}</h1><div class=people>{''.join(blocks)}</div>"

    example, growers = {"name": "Assam Blend", "growers": ["Ida Marsh"]}, ["Wen Liu", "Pia Strand"]
    assert read(grown("Assam Blend", "Ida Marsh"), example, grown("Sencha", *growers))["growers"] == growers


def test_a_list_does_not_resume_after_another_section(teach, reading):
    def section(heading, *terms):
        listed = "".join(f"<dt class=term>{term}<dd>As you like it." for term in terms)
        return f"<div class=part><h2>{heading}</h2>{f'<dl>{listed}</dl>' if terms else '<p>Keep it dry.'}</div>"

    first = "<h1>Assam Blend</h1>" + section("Packings", "tin", "pouch", "caddy") + section("Credits")
    second = "<h1>Sencha</h1>" + section("Packings", "box", "jar") + section("Storage") + section("Uses", "iced", "hot")
    wrapper = teach(page(first), {"name": "Assam Blend", "packings": ["tin", "pouch", "caddy"]})
    result = reading(wrapper, page(second + section("Credits")))
    assert (result.records[0]["packings"], result.verdict.status) == (["box", "jar"], "ok")


def test_a_notice_before_the_first_paragraph_is_not_that_paragraph(read):
    def about(name, text, notice=""):
        return f"<div class=body><section><h1>{name}</h1>{notice}<p>{text}</p><p>Keep it dry.</p></section></div>"

    notice, text = "<div class=added><p><i>New in the spring list.</i></p></div>", "A green tea that is steamed."
    example = {"name": "Assam Blend", "summary": "A strong tea for mornings."}
    assert read(about(*example.values()), example, about("Sencha", text, notice))["summary"] == text


def test_a_value_after_a_label_that_names_it_comes_before_a_word_of_the_title(read):
    def driver(title, code):
        return f"<h1>{title}</h1><pre>Code: {code}\nOrigin: India</pre>"

    example = {"code": "assam", "origin": "India"}
    assert read(driver("Assam 12B/C Morning Blend", "assam"), example, driver("Green Sencha", "sen"))["code"] == "sen"
