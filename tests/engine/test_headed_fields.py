"""A single record's fields stand under their headings, and each page's editor has built them in another way."""

import pytest

from tests.engine.pages import page

ASSAM = {
    "name": "Assam Morning Blend",
    "needs": ["2 spoons of leaves", "300 ml of water", "1 dash of milk"],
    "steps": [
        "Warm the pot with a little hot water, and pour that away.",
        "Put in the leaves, and cover them with water that has just boiled.",
        "Wait for four minutes before you strain it into the cups.",
    ],
}
SENCHA = {
    "name": "Sencha Spring Harvest",
    "needs": ["5 g of sencha", "200 ml of soft water", "2 small bowls", "1 sieve"],
    "steps": [
        "Let the water cool in the bowls until you can hold them.",
        "Pour it over the leaves slowly, and leave the lid off the pot.",
        "Share it out after a minute, a little at a time to each bowl.",
        "Use the same leaves again with water that is somewhat hotter.",
    ],
}
FORMS = {
    "bullets": lambda items: f"<ul>{''.join(f'<li>{item}</li>' for item in items)}</ul>",
    "paragraphs": lambda items: "".join(f"<p>{item}</p>" for item in items),
    "lines": lambda items: f"<p>{'<br>'.join(items)}</p>",
}
BULLETS, PARAGRAPHS, _ = FORMS.values()
PAIRS = [(taught, later) for taught in FORMS for later in FORMS if taught != later]
STEPS = SENCHA["steps"]


def brewing(record, steps, needs=None, *, heading="<h2>{}</h2>", end=""):
    lists = heading.format("You need") + (needs or BULLETS(record["needs"])) + heading.format("Method") + steps
    return page(f"<h1>{record['name']}</h1><div class=box>{lists}</div>{end}")


def in_groups(form, items, heading="<p><b>{}</b></p>"):
    return heading.format("First pot") + form(items[:2]) + heading.format("To serve") + form(items[2:])


@pytest.fixture(scope="module")
def by(teach):
    return {name: teach(brewing(ASSAM, form(ASSAM["steps"])), ASSAM) for name, form in FORMS.items()}


@pytest.mark.parametrize(("taught", "later"), PAIRS)
def test_steps_are_read_however_they_are_built(by, reading, taught, later):
    assert reading(by[taught], brewing(SENCHA, FORMS[later](STEPS))).records == [SENCHA]


@pytest.mark.parametrize(("taught", "later"), PAIRS)
def test_a_list_that_is_built_anew_is_not_taken_from_under_the_next_heading(teach, reading, taught, later):
    wrapper = teach(brewing(ASSAM, PARAGRAPHS(ASSAM["steps"]), FORMS[taught](ASSAM["needs"])), ASSAM)
    assert reading(wrapper, brewing(SENCHA, PARAGRAPHS(STEPS), FORMS[later](SENCHA["needs"]))).records == [SENCHA]


@pytest.mark.parametrize(
    ("taught", "steps"),
    [
        ("paragraphs", "<p>This takes five minutes.</p>" + BULLETS(STEPS)),
        ("paragraphs", in_groups(FORMS["lines"], STEPS)),
        ("bullets", in_groups(PARAGRAPHS, STEPS)),
        ("bullets", PARAGRAPHS(STEPS).replace("slowly, and", "slowly,<br>and")),
    ],
    ids=["after an introduction", "lines in groups", "paragraphs in groups", "a break within one"],
)
def test_such_a_list_has_just_its_items(by, reading, taught, steps):
    assert reading(by[taught], brewing(SENCHA, steps)).records == [SENCHA]


def test_paragraphs_in_the_next_box_do_not_stand_in_for_steps_that_are_now_bullets(by, reading):
    end = f"<div class=box>{PARAGRAPHS(['Written down by our tasting room for the autumn list.', 'Ask for it.'])}</div>"
    assert reading(by["paragraphs"], brewing(SENCHA, BULLETS(STEPS), end=end)).records == [SENCHA]


def test_a_lone_bullet_of_two_lines_is_one_item(by, reading):
    later = reading(by["bullets"], brewing(SENCHA, BULLETS(["<br>".join(STEPS[:2])])))
    assert later.records[0]["steps"] == [" ".join(STEPS[:2])]


def test_unnamed_items_end_at_a_heading_of_the_same_rank_and_the_rest_is_reported(by, reading):
    notes = "<h2>Notes</h2>" + PARAGRAPHS(["Keep the tin closed and away from the light.", "It lasts a year."])
    later = reading(by["paragraphs"], brewing(SENCHA, PARAGRAPHS(STEPS) + notes))
    assert (later.records, later.verdict.status) == ([SENCHA], "degraded")
    assert "stand under 'Notes'" in later.verdict.reasons[0]


def test_the_last_list_of_a_page_is_taught_across_its_bold_sub_headings(teach, reading):
    first, later = (brewing(t, in_groups(PARAGRAPHS, t["steps"]), PARAGRAPHS(t["needs"])) for t in (ASSAM, SENCHA))
    assert reading(teach(first, ASSAM), later).records == [SENCHA]


@pytest.mark.parametrize("is_grouped", [False, True], ids=["taught whole", "taught in groups"])
@pytest.mark.parametrize(
    ("heading", "lower"),
    [("<p style=font-size:20px><b>{}</b></p>", "<p><b>{}</b></p>"), ("<p><b>{}:</b></p>", "<p><u>{}:</u></p>")],
    ids=["by size", "by weight"],
)
def test_lines_that_are_only_set_like_headings_have_ranks(teach, reading, heading, lower, is_grouped):
    def built(record, *, grouped):
        names = ("steps", "needs")
        lists = (in_groups(PARAGRAPHS, record[n], lower) if grouped else PARAGRAPHS(record[n]) for n in names)
        return brewing(record, *lists, heading=heading)

    wrapper = teach(built(ASSAM, grouped=is_grouped), ASSAM)
    assert reading(wrapper, built(SENCHA, grouped=not is_grouped)).records == [SENCHA]


BUYER = {"title": "Buyer for the spring auctions", "place": "Hamburg", "pay": "€52,000 a year"}
PACKER = {"title": "Packer, night shift", "place": "Port of Rotterdam", "pay": "€39,500 a year"}


def post(record, *facts, row="<h4>{}</h4><p>{}</p>"):
    facts = (*facts, ("Location", record["place"]), ("Salary", record["pay"]))
    return page(f"<h1>{record['title']}</h1><div class=text>{''.join(row.format(*f) for f in facts if f[1])}</div>")


@pytest.mark.parametrize("place", [PACKER["place"], None])
def test_what_stands_under_a_new_heading_is_not_the_first_value(teach, reading, place):
    later = PACKER | {"place": place}
    assert reading(teach(post(BUYER), BUYER), post(later, ("Hours", "Full time"))).records == [later]


def test_a_tagline_over_a_value_may_differ(teach, reading):
    def about(title, tagline, text):
        return page(f"<h1>{title}</h1><div class=text><h2>{tagline}</h2><p>{text}</p></div>")

    first, later = ({"name": tea["name"], "about": tea["steps"][0]} for tea in (ASSAM, SENCHA))
    wrapper = teach(about(first["name"], "Strong and malty", first["about"]), first)
    assert reading(wrapper, about(later["name"], "Fresh as cut grass", later["about"])).records == [later]


@pytest.mark.parametrize("row", ["<p><b>{}</b>: {}</p>", "<p><b>{}</b> – {}</p>"], ids=["colon", "dash"])
def test_the_sign_after_a_label_is_no_part_of_the_value(teach, reading, row):
    wrapper = teach(post(BUYER, row="<ul><li><b>{}:</b> {}</li></ul>"), BUYER)
    assert reading(wrapper, post(PACKER, row=row)).records == [PACKER]


def test_a_measure_may_have_any_of_the_example_s_units(teach, reading):
    def facts(record):
        return page(f"<h1>{record['name']}</h1><ul class=meta><li>6 cups</li><li>{record['time']}</li></ul>")

    first, later = {"name": ASSAM["name"], "time": "1 hour 10 minutes"}, {"name": SENCHA["name"], "time": "45 minutes"}
    assert reading(teach(facts(first), first), facts(later)).records == [later]
