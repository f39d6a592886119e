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


def test_a_label_in_another_section_is_not_the_records(read):
    def facts(*names):
        return f"<table>{''.join(f'<tr><th>{name}:<td>{FACTS[name]}' for name in names)}</table>"

    first = f"<h1>Assam Blend</h1><div class=about>{facts(*FACTS)}</div>"
    more = f"<div class=also><h2>Goes well with</h2>{facts('Grade', 'Season')}</div>"
    second = f"<h1>Sencha</h1><div class=about>{facts('Grower', 'Region')}</div>{more}"
    assert read(first, {"name": "Assam Blend", "season": "Spring"}, second)["season"] is None


def test_a_label_may_have_a_plural_in_another_language(read):
    def facts(name, label, *kinds):
        links = ", ".join(f"<a href=/t>{kind}</a>" for kind in kinds)
        return f"<h1>{name}</h1><table><tr><td>Ernte:<td>Mai<tr><td>{label}:<td>{links}<tr><td>Land:<td>Nepal</table>"

    first, second = facts("Morgentee", "Teesorte", "Assam"), facts("Abendtee", "Teesorten", "Bancha", "Mate")
    assert read(first, {"name": "Morgentee", "kinds": ["Assam"]}, second)["kinds"] == ["Bancha", "Mate"]


def test_the_price_beside_a_struck_one_takes_its_place(read):
    first = "<h1>Assam Blend</h1><div class=price><span class='amount regular'>$18.00</span></div>"
    sale = "<s class='amount regular'>$24.00</s> <span class='amount lower'>$19.50</span> <span class=tag>Sale</span>"
    second = f"<h1>Sencha</h1><div class='price reduced'>{sale}</div>"
    assert read(first, {"name": "Assam Blend", "price": "$18.00"}, second)["price"] == "$19.50"


def test_a_list_has_no_items_before_its_heading(teach, reading):
    def post(name, leaves, first=""):
        items = "".join(f"<li>{leaf}" for leaf in leaves)
        return page(
            f"<h1>{name}</h1><div class=text>{first}<h2>Leaves</h2><ul class=list>{items}</ul><h2>Use</h2></div>"
        )

    taught, leaves = ["2 parts assam", "1 part keemun", "1 part yunnan"], ["3 parts sencha", "1 part matcha"]
    wrapper = teach(post("Breakfast Blend", taught), {"name": "Breakfast Blend", "leaves": taught})
    result = reading(wrapper, post("Green Blend", leaves, "<h2>First</h2><ul class=list><li>Warm the pot</ul>"))
    assert (result.records[0]["leaves"], result.verdict.status) == (leaves, "ok")


def test_a_label_that_only_starts_like_an_absent_one_is_no_plural(read):
    def facts(name, **more):
        rows = "".join(f"<tr><td>{label}:<td>{value}" for label, value in (FACTS | more).items())
        return f"<h1>{name}</h1><table>{rows}</table>"

    first, second = facts("Assam Blend", Blend="Morning Mix"), facts("Sencha", Blender="Wen Liu")
    assert read(first, {"name": "Assam Blend", "blend": "Morning Mix"}, second)["blend"] is None


@pytest.mark.parametrize("other", ["<p>box<p>jar", "<br>box<br>jar", "<ul><li>box<li>jar</ul>"])
def test_a_box_around_a_labels_list_is_no_item(read, other):
    def packed(name, listed):
        return f"<h1>{name}</h1><div class=about><div><b>Packings:</b>{listed}</div></div>"

    first, second = packed("Assam Blend", "<div>tin</div><div>pouch</div>"), packed("Sencha", other)
    assert read(first, {"name": "Assam Blend", "packings": ["tin", "pouch"]}, second)["packings"] == ["box", "jar"]


def test_the_links_of_one_list_may_lead_to_several_folders(read):
    def about(name, *paths):
        links = " | ".join(f"<a href=/{path}>{path.rpartition('/')[2]}</a>" for path in paths)
        return f"<h1>{name}</h1><p><b>Notes:</b> {links}<p><b>Grade:</b> <a href=/grades>Orthodox</a>"

    first, second = about("Assam Blend", "note/Malty", "note/Brisk"), about("Sencha", "note/Grassy", "leaf/Sweet")
    assert read(first, {"name": "Assam Blend", "notes": ["Malty", "Brisk"]}, second)["notes"] == ["Grassy", "Sweet"]


@pytest.mark.parametrize("size", ["width=900 height=120", "width=40 height=40"], ids=["banner", "icon"])
def test_a_picture_that_is_put_in_before_the_record_s_is_not_taken(teach, reading, size):
    def pictured(name, before=""):
        return page(f"<div>{before}<img src=/img/{name}.jpg width=400 height=400></div><h1>{name}</h1>")

    wrapper = teach(pictured("Assam"), {"name": "Assam", "photo": "/img/Assam.jpg"})
    [record] = reading(wrapper, pictured("Sencha", f"<img src=/img/sale.jpg {size}>")).records
    assert record["photo"].endswith("/img/Sencha.jpg")
