"""Pages of one record: programs with different anchors vote, and the page's own data bears witness."""

import json

import pytest

from tests.engine.pages import each, page, teas
from vexspider.errors import ExampleError
from vexspider.extract.propose.programs import run
from vexspider.page.model import Page

TEAS = [{name: tea[name] for name in ("name", "grower", "price")} for tea in teas()]
LEAVES, WATER = ["2 tsp Assam leaves", "1 stick of cinnamon", "4 green cardamom pods"], ["300 ml water", "100 ml milk"]
MINT, SYRUP = ["1 tbsp Gunpowder", "A handful of fresh mint"], ["50 g cane sugar", "50 ml water", "1 strip of peel"]
STEPS, OTHER_STEPS = (
    ["Bring the water to the boil.", "Steep it for four minutes."],
    ["Rinse the leaves once.", "Pour from a height.", "Serve it hot."],
)

FORMS = {
    "named items": ('<div class="group">{}<ul>{}</ul></div>', "<h4>{}</h4>", '<li class="need">{}</li>'),
    "bare lists": ("{}<ul>{}</ul>", "<h3>{}</h3>", "<li>{}</li>"),
    "bold lines": ("{}<ul>{}</ul>", "<p><b>{}</b></p>", "<li>{}</li>"),
    "headings among the items": ("{}{}", "<div>{}:</div>", "<div>{}</div>"),
}


def brew(name, groups, steps, form="named items", extra=""):
    group, heading, item = FORMS[form]
    needs = "".join(
        group.format(heading.format(key) if key else "", "".join(map(item.format, own))) for key, own in groups.items()
    )
    method = "".join(f"<li>{step}</li>" for step in steps)
    return page(f"{extra}<h1>{name}</h1><h2>Ingredients</h2>{needs}<h2>Method</h2><ol>{method}</ol>", title=name)


@pytest.mark.parametrize("form", FORMS)
def test_a_list_is_read_across_its_sub_headings(teach, reading, form):
    wrapper = teach(
        brew("Masala chai", {"": LEAVES}, STEPS, form), {"name": "Masala chai", "needs": LEAVES, "steps": STEPS}
    )
    later = reading(wrapper, brew("Mint tea", {"For the pot": MINT, "For the syrup": SYRUP}, OTHER_STEPS, form))
    assert later.records == [{"name": "Mint tea", "needs": MINT + SYRUP, "steps": OTHER_STEPS}]
    assert later.verdict.status == "ok"


@pytest.mark.parametrize("given", [LEAVES[:2], LEAVES])
@pytest.mark.parametrize("form", ["named items", "bare lists"])
def test_part_of_a_run_stands_for_all_of_it(learned, form, given):
    html = brew("Masala chai", {"For the spice": LEAVES, "For the pot": WATER}, STEPS, form)
    assert learned(html, {"name": "Masala chai", "needs": given}) == [{"name": "Masala chai", "needs": LEAVES + WATER}]


def test_a_run_ends_with_its_section(learned):
    html = page(
        f"<h1>Masala chai</h1><h2>Spices</h2><ul><li>{'<li>'.join(LEAVES)}</ul><h2>Tools</h2><ul><li>Pot<li>Sieve</ul>"
    )
    assert learned(html, {"name": "Masala chai", "needs": LEAVES[:1]})[0]["needs"] == LEAVES


@pytest.mark.parametrize("boxed_when_taught", [False, True])
def test_a_checkbox_is_no_part_of_an_item(teach, reading, boxed_when_taught):
    def boxed(items):
        return [f'<span class="box">▢</span> {item}' for item in items]

    wrapper = teach(
        brew("Masala chai", {"": boxed(LEAVES) if boxed_when_taught else LEAVES}, STEPS),
        {"name": "Masala chai", "needs": LEAVES},
    )
    assert reading(wrapper, brew("Mint tea", {"": boxed(MINT) + SYRUP}, STEPS)).records[0]["needs"] == MINT + SYRUP


def product(tea, buy=None, head="", side=""):
    buy = buy or f'<span class="price">{tea["price"]}</span>'
    related = each('<div class="card"><h3>{name}</h3><span class="price">{price}</span></div>', teas(3, later=True))
    main = (
        f'<div class="product"><h1>{tea["name"]}</h1><p>Grower: {tea["grower"]}</p><div class="buy">{buy}</div></div>'
    )
    return page(
        f"{head}<aside>{side}</aside>{main}<h2>You may also like</h2>{related}", ".was{text-decoration:line-through}"
    )


@pytest.mark.parametrize(
    ("buy", "price"),
    [
        ('<span class="price was">$30.00</span> <span class="price now">$8.30</span>', "$8.30"),
        ('<span class="price"><del>$30.00</del> <ins>$8.30</ins></span>', "$8.30"),
        ('<span class="gone">Sold out</span>', None),
    ],
)
def test_the_price_is_the_one_to_pay(teach, reading, buy, price):
    assert reading(teach(product(TEAS[0]), TEAS[0]), product(TEAS[1], buy)).records == [TEAS[1] | {"price": price}]


def test_a_link_to_the_taught_page_is_not_echoed(teach, reading):
    side = f'<a class="latest" href="/t">{TEAS[0]["name"]}</a>'
    assert reading(teach(product(TEAS[0], side=side), TEAS[0]), product(TEAS[1], side=side)).records == [TEAS[1]]


def test_the_page_s_data_chooses_between_two_places(teach, reading):
    def post(heading, name, groups):
        data = json.dumps({"@type": "Recipe", "name": name, "recipeIngredient": groups[""]})
        card = f'<script type="application/ld+json">{data}</script><h2 class="card-name">{name}</h2>'
        return brew(heading, groups, STEPS).replace("<h2>Ingredients", f"{card}<h2>Ingredients")

    wrapper = teach(post("Masala chai", "Masala chai", {"": LEAVES}), {"name": "Masala chai", "needs": LEAVES})
    assert reading(wrapper, post("How I came to love mint tea", "Mint tea", {"": MINT})).records == [
        {"name": "Mint tea", "needs": MINT}
    ]


def test_a_list_does_not_take_in_the_next_label_s_values(teach, reading):
    def film(name, **roles):
        lines = (
            f"<b>{role}:</b> " + ", ".join(f'<a href="/p">{who}</a>' for who in own) for role, own in roles.items()
        )
        return page(f"<h1>{name}</h1><p>{' '.join(lines)}</p>")

    wrapper = teach(
        film("Salt Roads", Growers=["Ida Marsh", "Wen Liu"], Packers=["Eva Novak"]),
        {"name": "Salt Roads", "growers": ["Ida Marsh", "Wen Liu"]},
    )
    assert reading(wrapper, film("Fog Hill", Grower=["Mai Tran"], Tasters=["Hugo Blanc", "Lena Voss"])).records[0][
        "growers"
    ] == ["Mai Tran"]
    assert reading(wrapper, film("Fog Hill", Packers=["Hugo Blanc", "Lena Voss"])).records[0]["growers"] is None


def test_a_short_name_in_another_script_is_read(teach, reading):
    later = reading(teach(product(TEAS[0]), TEAS[0]), product(TEAS[1] | {"name": "玉露", "grower": "林"}))
    assert later.records == [TEAS[1] | {"name": "玉露", "grower": "林"}]


def test_one_field_gives_one_record(teach, reading):
    def post(name):
        return page(f"<div><p class=name>{name}</p></div><div><p class=name>About the shop</p></div>")

    assert reading(teach(post("Masala chai"), {"name": "Masala chai"}), post("Mint tea")).records == [
        {"name": "Mint tea"}
    ]


def test_a_text_of_several_paragraphs_is_read_whole(teach, reading):
    def story(name, lines):
        return page(
            f"<article><h1>{name}</h1><p class=by>Our shop</p><p>{'</p><p>'.join(lines)}</p>"
            "<div class=share>Share this</div></article>"
        )

    wrapper = teach(story("Masala chai", STEPS), {"name": "Masala chai", "text": " ".join(STEPS)})
    for lines in (OTHER_STEPS, OTHER_STEPS[:1]):
        assert reading(wrapper, story("Mint tea", lines)).records == [{"name": "Mint tea", "text": " ".join(lines)}]


def test_a_correction_keeps_the_first_example(teach, reading):
    elsewhere = product(TEAS[1], '<table class="offer"><tr><td>Today</td><td><em>$4.10</em></td></tr></table>')
    corrected = teach(elsewhere, TEAS[1] | {"price": "$4.10"}, onto=teach(product(TEAS[0]), TEAS[0]), correct=True)
    assert reading(corrected, elsewhere).records == [TEAS[1] | {"price": "$4.10"}]
    assert reading(corrected, product(TEAS[0])).records == [TEAS[0]]


def test_a_correction_that_contradicts_the_first_example_is_refused(teach):
    def two(tea):
        return page(f"<h1>{tea['name']}</h1><p>Price: {tea['price']}</p><p>Postage: $3.95</p>")

    first = teach(two(TEAS[0]), {"name": TEAS[0]["name"], "price": TEAS[0]["price"]})
    with pytest.raises(ExampleError, match="price: no one rule reads both"):
        teach(two(TEAS[1]), {"name": TEAS[1]["name"], "price": "$3.95"}, onto=first, correct=True)


def test_an_unstyled_sub_heading_is_no_item(teach, reading):
    wrapper = teach(brew("Masala chai", {"": LEAVES}, STEPS, "bare lists"), {"name": "Masala chai", "needs": LEAVES})
    later = brew("Mint tea", {"": [*MINT, "the syrup", *SYRUP]}, STEPS, "bare lists").replace(
        "<li>the syrup", "<li class=sub>the syrup"
    )
    assert reading(wrapper, later).records[0]["needs"] == MINT + SYRUP


def test_labels_that_differ_only_in_their_number(teach, reading):
    def book(name, **codes):
        rows = "".join(f"<li><b>Code-{key[1:]}:</b> {code}</li>" for key, code in codes.items())
        return page(f"<h1>{name}</h1><ul>{rows}</ul>")

    wrapper = teach(book("Masala chai", n10="0451", n13="978-0451"), {"name": "Masala chai", "code": "978-0451"})
    assert reading(wrapper, book("Mint tea", n13="978-0782")).records == [{"name": "Mint tea", "code": "978-0782"}]


def test_an_item_that_is_built_otherwise_and_that_the_data_lacks_is_none(teach, reading):
    def stating(name, needs, more=""):
        data = json.dumps({"@type": "Recipe", "recipeIngredient": needs})
        items = "".join(f"<li>{need}</li>" for need in needs)
        return page(
            f'<script type="application/ld+json">{data}</script><h1>{name}</h1><ul id="needs">{items}{more}</ul>'
        )

    wrapper = teach(stating("Masala chai", LEAVES), {"name": "Masala chai", "needs": LEAVES})
    later = reading(wrapper, stating("Mint tea", SYRUP, '<li class="offer">Buy all of these from us</li>'))
    assert later.records == [{"name": "Mint tea", "needs": SYRUP}]


def test_a_list_that_was_taught_with_one_item_has_each_on_its_own(teach, reading):
    def post(name, tags):
        return page(f'<h1>{name}</h1><ul class="tags">{"".join(f"<li><a href=/t>{tag}</a></li>" for tag in tags)}</ul>')

    wrapper = teach(post("Masala chai", ["spiced"]), {"name": "Masala chai", "tags": ["spiced"]})
    assert reading(wrapper, post("Mint tea", ["green", "sweet"])).records[0]["tags"] == ["green", "sweet"]


def test_links_are_known_by_the_folder_that_they_lead_to(teach, reading):
    def post(name, tags, menu=""):
        links = " and ".join(f'<b><a href="/flavours/{tag}">{tag}</a></b>' for tag in tags)
        return page(f"<h1>{name}</h1><div>{menu}<p>{links}</p></div>")

    menu = '<p><b><a href="/leaflet.pdf">Read the leaflet</a></b></p>'
    wrapper = teach(
        post("Masala chai", ["spiced", "milky"], menu), {"name": "Masala chai", "tags": ["spiced", "milky"]}
    )
    for tags in (["green"], ["green", "sweet"]):
        assert reading(wrapper, post("Mint tea", tags)).records == [{"name": "Mint tea", "tags": tags}]


def test_a_value_follows_its_label_into_a_row_of_another_stripe(teach, reading):
    def facts(name, **rows):
        striped = zip(rows.items(), ["odd", "even"] * 3, strict=False)
        lines = "".join(f'<dt class="{row}">{key}:</dt><dd class="{row}">{own}</dd>' for (key, own), row in striped)
        return page(f"<h1>{name}</h1><dl>{lines}</dl>")

    wrapper = teach(facts("Assam", Grower="Ida Marsh", Grade="Fine"), {"name": "Assam", "grade": "Fine"})
    later = reading(wrapper, facts("Sencha", Grower="Wen Liu", Packer="Eva Novak", Grade="Choice"))
    assert (later.records, later.verdict.status) == ([{"name": "Sencha", "grade": "Choice"}], "ok")


def test_a_related_item_with_the_same_price_is_not_the_place(teach, reading):
    def offer(tea, *prices):
        cards = "".join(f'<li><a href="/t">Another tea</a><p class="price">{price}</p></li>' for price in prices)
        return page(f'<h1>{tea["name"]}</h1><p class="from">From {tea["price"]}</p><h2>Also seen</h2><ul>{cards}</ul>')

    first, later = ({name: tea[name] for name in ("name", "price")} for tea in TEAS[:2])
    wrapper = teach(offer(first, first["price"], "$5.00", "$6.00"), first)
    assert reading(wrapper, offer(later, "$7.00", "$8.00", "$9.00")).records == [later]


def test_a_fragment_of_the_title_does_not_outvote_the_programs(teach, reading):
    def book(name, title, short):
        return page(f"<h1>{name}</h1><b>$7.10</b><p>Readers liked <i>{short}</i> a lot.</p>", title=f"Shop: {title}")

    wrapper = teach(book(*["The Tea Road"] * 3), {"name": "The Tea Road", "price": "$7.10"})
    later = book("Fog Hill: A Novella (The Leaf Saga)", "Fog Hill: A Novella", "Fog Hill")
    assert reading(wrapper, later).records[0]["name"] == "Fog Hill: A Novella (The Leaf Saga)"


def test_a_named_element_keeps_its_value_when_its_label_moves_to_another(teach, reading):
    def offer(tea, label, others=""):
        price = f'<p class="main"><b>{label}:</b> <span class="ours">{tea["price"]}</span></p>'
        return page(f"<h1>{tea['name']}</h1>{price}<h2>Other sellers</h2>{others}")

    first, later = ({name: tea[name] for name in ("name", "price")} for tea in TEAS[:2])
    wrapper = teach(offer(first, "Price"), first)
    assert reading(wrapper, offer(later, "Sale", "<div><b>Price:</b> <i>$1.25</i></div>")).records == [later]


def test_like_items_that_stood_beside_a_taught_list_are_no_leftovers(teach, reading):
    def blend(name, growers, packers):
        rows = {"Growers": growers, "Packers": packers}
        links = {label: ", ".join(f'<a href="/people/1">{each}</a>' for each in own) for label, own in rows.items()}
        return page(f"<h1>{name}</h1>" + "".join(f"<p><b>{label}:</b> {own}</p>" for label, own in links.items()))

    first = {"name": "Assam", "growers": ["Ida Marsh", "Wen Liu"]}
    wrapper = teach(blend(*first.values(), ["Eva Novak"]), first)
    later = reading(wrapper, blend("Sencha", ["Ben Okafor"], ["Eva Novak", "Wen Liu"]))
    assert (later.records, later.verdict.status) == ([{"name": "Sencha", "growers": ["Ben Okafor"]}], "ok")


def test_no_program_is_kept_that_gives_the_example_with_a_sign_more(teach, render):
    html = page('<h1>Assam</h1><p>Picked: <b class="year">1999</b>.</p><p>Sold since (<i>1999</i>)</p>')
    wrapper = teach(html, {"name": "Assam", "year": "1999"})
    taught = Page(render(html))
    assert {run(taught, program).values for program in wrapper.layouts[0].programs["year"]} == {("1999",)}


def test_steps_that_the_data_states_in_sections_bear_witness_too(teach, reading):
    def post(name, groups):
        steps = {
            key: [{"@type": "HowToStep", "name": step, "text": step} for step in own] for key, own in groups.items()
        }
        parts = [{"@type": "HowToSection", "name": key, "itemListElement": own} for key, own in steps.items() if key]
        data = json.dumps({"@type": "Recipe", "name": name, "recipeInstructions": steps.get("", []) + parts})
        lists = (f"<h3>{key}</h3><ol>{''.join(f'<li>{step}</li>' for step in own)}</ol>" for key, own in groups.items())
        return page(f"<script type=application/ld+json>{data}</script><h1>{name}</h1><h2>Method</h2>{''.join(lists)}")

    wrapper = teach(post("Masala chai", {"": STEPS}), {"name": "Masala chai", "steps": STEPS})
    groups = {"": ["Rinse the leaves twice."], "To chill it": ["Pour it over the ice.", "Stir in the syrup slowly."]}
    later = reading(wrapper, post("Iced oolong", groups))
    assert later.records == [{"name": "Iced oolong", "steps": [*groups[""], *groups["To chill it"]]}]
    assert later.verdict.status == "ok"


def test_no_program_takes_the_first_price_of_the_whole_page(teach, render):
    def offer(name, price, banner):
        return page(f"<div><p>{banner}</p><div><h1>{name}</h1><div>From <span>{price}</span></div></div></div>")

    wrapper = teach(offer("Assam", "$12.50", "New this spring"), {"name": "Assam", "price": "$12.50"})
    later = Page(render(offer("Bancha", "$8.20", "Free delivery over $40.00")))
    assert {run(later, program).values for program in wrapper.layouts[0].programs["price"]} == {("$8.20",)}
