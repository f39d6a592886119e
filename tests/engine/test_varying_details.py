"""Pages of one record whose facts come and go, beside reviews and teasers that have the like of them."""

import pytest

from tests.engine.pages import page
from vexspider.extract.propose.programs import run
from vexspider.extract.propose.votes import Vote
from vexspider.page.data import CONTAINED
from vexspider.page.labels import label_key
from vexspider.page.model import Page
from vexspider.wrapper.profile import Profile
from vexspider.wrapper.program import Program

FULL = {"Grower": "Ida Marsh", "Region": "Upper Assam", "Grade": "Golden Tips", "Packer": "Tomas Reed"}
LATER = {"Grower": "Ben Okafor", "Colour": "Deep amber", "Region": "Southern Uji", "Packer": "Mai Tran", "Cup": "Sweet"}
CELL = '<div style="display:flex"><div style="width:99px;color:#777">{}</div><div>{}</div></div>'
FORMS = {
    "parted by bars": lambda facts: " | ".join(f"<b>{label}:</b> {value}" for label, value in facts),
    "parted by commas": lambda facts: ", ".join(f"{label}: {value}" for label, value in facts),
    "parted by nothing": lambda facts: " ".join(f"<b>{label}:</b> {value}" for label, value in facts),
    "grey beside black": lambda facts: "".join(CELL.format(*fact) for fact in facts),
    "grey above black": lambda facts: "".join(CELL.replace("flex", "block").format(*fact) for fact in facts),
}


def detail(name, body, after=""):
    return page(f'<div class="tea"><h1>{name}</h1>{body}</div>{after}', title=name)


@pytest.mark.parametrize("form", FORMS)
def test_a_fact_follows_its_label_and_ends_at_the_next(teach, reading, form):
    first, second = (f'<div class="facts">{FORMS[form](facts.items())}</div>' for facts in (FULL, LATER))
    names = {"Grower": "by", "Region": "place", "Grade": "kind", "Packer": "firm"}
    wrapper = teach(detail("Morning Blend", first), {"name": "Morning Blend"} | {names[k]: FULL[k] for k in FULL})
    read = reading(wrapper, detail("Evening Infusion", second))
    assert read.records == [{"name": "Evening Infusion"} | {name: LATER.get(label) for label, name in names.items()}]
    assert read.verdict.reasons == ("kind: not found",)


def test_a_list_after_a_label_does_not_go_on_past_other_facts(teach, reading):
    def html(name, *growers):
        links = ", ".join(f'<a href="/by/{number}">{each}</a>' for number, each in enumerate(growers))
        return detail(name, f'<div>Growers: {links}<br>Cup: Sweet</div><p><a href="/t/1">black</a></p>')

    wrapper = teach(
        html("Morning Blend", "Ida Marsh", "Wen Liu"), {"name": "Morning Blend", "by": ["Ida Marsh", "Wen Liu"]}
    )
    body = '<div>Growers: <a href="/by/7">Mai Tran</a><br>Cup: Malty</div><p><a href="/t/2">green</a></p>'
    assert reading(wrapper, detail("Evening Infusion", body)).records[0]["by"] == ["Mai Tran"]


def test_a_description_of_one_paragraph_may_have_several(teach, reading):
    one = "A strong and malty tea that takes milk well, picked in the first week of June."
    two = ["A soft and grassy tea for the late afternoon.", "Steep it briefly, and never in boiling water."]
    wrapper = teach(
        detail("Morning Blend", f"<h3>Description</h3><div><p>{one}</p></div>"), {"name": "Morning Blend", "about": one}
    )
    later = detail("Evening Infusion", f"<h3>Description</h3><div><p>{two[0]}</p><p>{two[1]}</p></div>")
    assert reading(wrapper, later).records[0]["about"] == " ".join(two)


def test_a_reviewer_does_not_stand_in_for_the_author(teach, reading):
    byline = '<p class="meta">by <a href="/people/{}">{}</a> · 2021-03-14</p>'.format
    wrapper = teach(detail("Morning Blend", byline(1, "Ida Marsh")), {"name": "Morning Blend", "author": "Ida Marsh"})
    review = f'<h3>Reviews</h3><div class="review">{byline(2, "Mai Tran")}<p>Far too sweet.</p></div>'
    later = reading(wrapper, detail("Evening Infusion", f'<p class="meta">2022-05-01</p>{review}'))
    assert [record["author"] for record in later.records] in ([], [None])
    assert later.verdict.status != "ok"


def test_a_teaser_s_picture_does_not_stand_in_for_the_record_s(teach, reading):
    def html(name, picture, price, after=""):
        return page(
            f"<div><h1>{name}</h1><div>{picture}</div><p>{price}</p><p>Ships today</p></div>{after}", title=name
        )

    picture = '<img src="http://127.0.0.1:9/i/{}.jpg" width="{size}" height="{size}">'.format
    example = {"name": "Morning Blend", "photo": "http://127.0.0.1:9/i/1.jpg", "price": "$11.20"}
    wrapper = teach(html("Morning Blend", picture(1, size=300), "$11.20"), example)
    teasers = "".join(f'<div>{picture(n, size=90)}<h4><a href="/{n}">Tin {n}</a></h4></div>' for n in (2, 3))
    later = html("Evening Infusion", "", "$14.50", f"<div><h3>More teas</h3>{teasers}</div>")
    assert reading(wrapper, later).records == [{"name": "Evening Infusion", "photo": None, "price": "$14.50"}]


def test_a_labelled_price_that_was_taught_on_sale_loses_its_label(teach, reading):
    line = '<p style="color:#a00">Price: {}</p>'.format
    wrapper = teach(
        detail("Morning Blend", line("<del>$14.00</del> $11.20")), {"name": "Morning Blend", "cost": "$11.20"}
    )
    assert reading(wrapper, detail("Evening Infusion", line("$9.50"))).records[0]["cost"] == "$9.50"


def test_two_fields_that_were_equal_keep_their_own_places(teach, reading):
    def html(name, price, postage=""):
        return detail(name, f'<p class="price">{price}</p><div>Weight: 100 g<br>{postage}</div>')

    example = {"name": "Morning Blend", "price": "$4.50", "postage": "$4.50"}
    wrapper = teach(html("Morning Blend", "$4.50", "Postage: $4.50"), example)
    later = reading(wrapper, html("Evening Infusion", "$9.20"))
    assert later.records == [{"name": "Evening Infusion", "price": "$9.20", "postage": None}]


def test_a_label_outweighs_a_word_of_the_title(teach, reading):
    def html(name, brand):
        return detail(name, f'<div><b>Weight:</b> 100 g<br><b>Maker:</b> <a href="/by/{brand[0]}">{brand}</a></div>')

    wrapper = teach(html("Marsh morning blend", "Marsh"), {"name": "Marsh morning blend", "brand": "Marsh"})
    assert reading(wrapper, html("Strong morning cup", "Okafor Estates")).records[0]["brand"] == "Okafor Estates"


def test_a_link_into_another_folder_is_no_item_that_was_left_over(teach, reading):
    def html(name, *tags, more=""):
        return detail(name, more + "<p>" + " ".join(f'<a href="/tag/{tag}">{tag}</a>' for tag in tags) + "</p>")

    wrapper = teach(html("Morning Blend", "black", "malty"), {"name": "Morning Blend", "tags": ["black", "malty"]})
    later = reading(wrapper, html("Evening Infusion", "green", "soft", more='<p>by <a href="/by/4">Mai Tran</a></p>'))
    assert (later.records[0]["tags"], later.verdict.status) == (["green", "soft"], "ok")


def test_the_numbers_of_steps_are_no_steps(learned):
    steps = ["Bring the water to the boil.", "Steep it for four minutes.", "Serve it hot."]
    items = "".join(f"<li><span>{number}.</span> <span>{step}</span></li>" for number, step in enumerate(steps, 1))
    example = {"name": "Masala chai", "steps": steps}
    assert learned(detail("Masala chai", f"<h2>Method</h2><ol>{items}</ol>"), example) == [example]


def test_an_item_is_not_found_in_the_end_of_the_one_before(teach, reading):
    def html(name, *needs):
        items = ("<li>" + " ".join(f"<span>{part}</span>" for part in need.split(" of ")) for need in needs)
        return detail(name, f"<h2>Needs</h2><ul>{''.join(items)}</ul>")

    example = {"name": "Masala chai", "needs": ["2 tsp leaves", "1 slice lemon", "lemon", "1 cup milk"]}
    wrapper = teach(html("Masala chai", "2 tsp of leaves", "1 slice of lemon", "lemon", "1 cup of milk"), example)
    assert "needs" in wrapper.layouts[0].programs
    assert reading(wrapper, html("Mint tea", "mint", "2 cups of water")).records[0]["needs"] == ["mint", "2 cups water"]


def test_a_value_that_is_wrapped_anew_under_another_heading_is_still_the_record_s(teach, reading):
    def html(name, price):
        return detail(name, f'<h2>Buy {name} today</h2><div class="buy"><p class="price">{price}</p></div>')

    wrapper = teach(html("Morning Blend", "$11.20"), {"name": "Morning Blend", "price": "$11.20"})
    later = html("Evening Infusion", "$9.50").replace('<p class="price">', '<div class="sale"><p class="price">')
    assert reading(wrapper, later).records[0]["price"] == "$9.50"


def test_a_short_value_is_not_read_from_an_attribute_that_equals_it_by_chance(teach, reading):
    def html(name, views):
        logo = '<div class="logo"><a href="/"><img src="/logo.png" width="120" height="40"></a></div>'
        return page(f"{logo}<h1>{name}</h1><div><b>Cup:</b> Sweet | <b>Seen:</b> {views} | <b>Form:</b> Leaf</div>")

    wrapper = teach(html("Morning Blend", 40), {"name": "Morning Blend", "views": "40"})
    assert not any(program.cut.attribute for program in wrapper.layouts[0].programs["views"])
    assert reading(wrapper, html("Evening Infusion", 90)).records[0]["views"] == "90"


REBUILT = {
    "a table": lambda facts: f"<table>{''.join(f'<tr><th>{label}<td>{value}' for label, value in facts)}</table>",
    "paragraphs": lambda facts: "".join(f"<p><strong>{label}:</strong> {value}</p>" for label, value in facts),
    "lines": lambda facts: "<br>".join(f"{label}: {value}" for label, value in facts),
}


@pytest.mark.parametrize("then", ["parted by bars", "grey beside black"])
@pytest.mark.parametrize("now", REBUILT)
def test_facts_that_are_built_anew_keep_to_their_labels(teach, reading, then, now):
    names = {"Grower": "by", "Region": "place", "Packer": "firm"}
    first = detail("Morning Blend", f"<div>{FORMS[then](FULL.items())}</div>")
    wrapper = teach(first, {"name": "Morning Blend"} | {name: FULL[label] for label, name in names.items()})
    read = reading(wrapper, detail("Evening Infusion", f"<div>{REBUILT[now](LATER.items())}</div>"))
    assert read.records == [{"name": "Evening Infusion"} | {name: LATER[label] for label, name in names.items()}]


def test_a_label_of_little_weight_does_not_keep_the_title_from_deciding(render):
    whole = Page(render(detail("Evening Infusion", "<p>Goes with: <b>Morning Blend</b></p><h2>Other teas</h2>")))
    known = Profile(data={path: CONTAINED for path, texts in whole.data.items() if "Evening Infusion" in texts})

    def winner(label_weight):
        programs = [
            Program(label=label_key("Goes with"), take="b", weight=label_weight),
            Program(take="h1", weight=0.2),
        ]
        programs.append(Program(take="h2", weight=0.4))
        return Vote(whole, [(each, run(whole, each)) for each in programs], known, many=False).answers[0].values

    assert (winner(0.05), winner(0.5)) == (("Evening Infusion",), ("Morning Blend",))
