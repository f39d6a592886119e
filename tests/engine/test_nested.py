"""Records within records: reviews under a product, documents in a docket, and the groups of a list."""

import pytest

from tests.engine.pages import each, page, teas
from vexspider.errors import ExampleError, VexspiderError
from vexspider.extract.rows import row_fields, rows_of
from vexspider.learn.repair.whole import repair

SAYINGS = ["Smooth and a little sweet.", "Too smoky for me, but fresh.", "Arrived quickly and brews well twice."]


def reviews(count, *, later=False):
    return [
        {"author": tea["grower"], "date": tea["picked"], "text": SAYINGS[n % 3]}
        for n, tea in enumerate(teas(count, later=later))
    ]


REVIEW = '<div class="review"><b class="by">{author}</b> <span class="on">{date}</span><p>{text}</p></div>'
OTHER_REVIEW = '<article><p class="said">{text}</p><footer><i>{author}</i> · <time>{date}</time></footer></article>'


def product(tea, own, form=REVIEW):
    related = each('<li><a href="/t">{name}</a> <b>{grower}</b> <span>{picked}</span></li>', teas(9)[5:])
    return page(
        f'<h1>{tea["name"]}</h1><p class="price">{tea["price"]}</p><h2>Reviews</h2>'
        f'<div class="reviews">{each(form, own) or "Be the first to write one."}</div>'
        f'<h2>More teas</h2><ul class="related">{related}</ul>',
        title=tea["name"],
    )


def record(tea, **more):
    return {"name": tea["name"], "price": tea["price"], **more}


FIRST, LATER = teas()[0], teas(later=True)[1]


@pytest.fixture(scope="module")
def reviewed(taught):
    return taught(product(FIRST, reviews(4)), record(FIRST, reviews=reviews(1)))


@pytest.mark.parametrize("count", [0, 1, 6])
def test_one_inner_record_stands_for_all_however_many_a_page_has(reviewed, reading, count):
    found = reading(reviewed, product(LATER, reviews(count, later=True)))
    assert found.records == [record(LATER, reviews=reviews(count, later=True) or None)]
    assert found.verdict.status == "ok"


def test_inner_records_survive_a_redesign_and_are_repaired(reviewed, reading, render):
    html = product(LATER, reviews(5, later=True), OTHER_REVIEW)
    assert reading(reviewed, html).records == [record(LATER, reviews=reviews(5, later=True))]
    repaired = repair(reviewed, render(html)).wrapper
    assert (len(repaired.layouts), len(repaired.nested["reviews"].layouts)) == (1, 2)
    assert repair(reviewed, render(product(LATER, []))).wrapper is None


def test_a_lost_inner_field_is_named(reviewed, reading):
    found = reading(reviewed, product(LATER, reviews(6, later=True), REVIEW.replace("{date}", "")))
    assert found.verdict.status == "degraded"
    assert [reason.partition(":")[0] for reason in found.verdict.reasons] == ["reviews.date"]
    assert {review["date"] for review in found.records[0]["reviews"]} == {None}


def test_a_page_with_one_inner_record_cannot_teach_them(taught):
    html = page(f'<h1>{FIRST["name"]}</h1><p class="price">{FIRST["price"]}</p>{each(REVIEW, reviews(1))}')
    with pytest.raises(ExampleError, match="reviews: only one such record is found"):
        taught(html, record(FIRST, reviews=reviews(1)))


def test_an_inner_value_that_is_not_there_is_named_by_its_path(taught):
    with pytest.raises(ExampleError, match=r"reviews\.author: 'Nobody' is not on the page"):
        taught(product(FIRST, reviews(4)), record(FIRST, reviews=[{"author": "Nobody", "text": SAYINGS[0]}]))


PAPERS = ["Opening brief", "Order on costs", "Reply of the appellant", "Notice of hearing", "Final opinion"]
URL = "http://127.0.0.1:9"


def dockets(counts, start=100):
    return [
        {
            "number": f"24-cv-{start + n}",
            "parties": f"{tea['grower']} v. {tea['name']}",
            "papers": [
                {"title": PAPERS[(n + k) % 5], "file": f"{URL}/d/{start + n}-{k}.pdf", "filed": f"2024-0{k + 1}-1{n}"}
                for k in range(count)
            ]
            or None,
        }
        for n, (count, tea) in enumerate(zip(counts, teas(len(counts), later=start > 100), strict=True))
    ]


def as_sections(cases):
    paper = '<li><a href="{file}">{title}</a> <span class="filed">{filed}</span></li>'
    form = '<section><h3>{number}</h3><p class="parties">{parties}</p><ul>{0}</ul></section>'
    return page("".join(form.format(each(paper, case["papers"] or []), **case) for case in cases))


def as_rows(cases):
    paper = '<tr class="paper"><td><a href="{file}">{title}</a></td><td>{filed}</td></tr>'
    form = '<tr class="case"><td><b>{number}</b></td><td><i>{parties}</i></td></tr>{0}'
    return page(f"<table>{''.join(form.format(each(paper, case['papers'] or []), **case) for case in cases)}</table>")


@pytest.mark.parametrize("design", [as_sections, as_rows])
def test_inner_records_go_to_their_own_outer_one(taught, reading, design):
    cases = dockets([2, 3, 1, 2])
    paper = cases[0]["papers"][0]
    wrapper = taught(design(cases), cases[0] | {"papers": [paper | {"file": {"link": paper["file"]}}]})
    later = dockets([1, 0, 4, 2, 3], 200)
    found = reading(wrapper, design(later))
    assert (found.records, found.verdict.status) == (later, "ok")


def sizes(colour, count):
    return [{"size": f"{50 * (n + 1)} g", "price": f"${len(colour) + 4 * n}.{n}5"} for n in range(count)]


def ranged(counts, *, later=False):
    return [
        {
            "name": tea["name"],
            "tins": [
                {"colour": colour, "code": f"T{n}{len(colour)}-{n}7", "sizes": sizes(colour, k + 2)}
                for k, colour in enumerate(colours)
            ],
        }
        for n, (colours, tea) in enumerate(zip(counts, teas(len(counts), later=later), strict=True))
    ]


def catalogue(products):
    size = '<li><span class="size">{size}</span> <b>{price}</b></li>'
    tin = '<div class="tin"><h4>{colour}</h4><p class="code">{code}</p><ul>{0}</ul></div>'
    tins = ("".join(tin.format(each(size, own["sizes"]), **own) for own in one["tins"]) for one in products)
    return page(
        "".join(f"<section><h2>{one['name']}</h2>{own}</section>" for one, own in zip(products, tins, strict=True))
    )


def test_three_levels(taught, reading):
    products = ranged([["Red", "Green"], ["Blue"], ["Silver", "Gold"]])
    example = products[0] | {"tins": [products[0]["tins"][0] | {"sizes": sizes("Red", 1)}]}
    wrapper = taught(catalogue(products), example)
    later = ranged([["Black"], ["Copper", "Tan", "White"], ["Grey"], ["Purple"]], later=True)
    assert reading(wrapper, catalogue(later)).records == later

    rows = rows_of(wrapper.fields, "tins.sizes", later[0])
    assert list(rows[0]) == list(row_fields(wrapper.fields, "tins.sizes"))
    assert rows[1] == {
        "name": later[0]["name"],
        "tins.colour": "Black",
        "tins.code": "T05-07",
        "tins.sizes.size": "100 g",
        "tins.sizes.price": "$9.15",
    }
    assert rows_of(wrapper.fields, "tins", {"name": "x", "tins": None}) == [
        {"name": "x", "tins.colour": None, "tins.code": None, "tins.sizes": None}
    ]
    with pytest.raises(VexspiderError, match="'name' is none; there are: tins"):
        row_fields(wrapper.fields, "name")


CHAI = [
    {"name": None, "items": ["2 cups of water", "1 cup of milk", "3 spoons of black tea"]},
    {"name": "For the spice mix", "items": ["4 cardamom pods", "1 stick of cinnamon"]},
    {"name": "To serve", "items": ["2 spoons of honey"]},
]
COOLER = [
    {"name": "Syrup", "items": ["100 g of sugar", "1 lemon, sliced"]},
    {"name": "The glass", "items": ["6 ice cubes", "2 sprigs of mint", "300 ml of cold sencha"]},
]
PLAIN = [{"name": None, "items": ["1 spoon of matcha", "80 ml of hot water", "1 pinch of salt"]}]
GROUP_NAMES = {
    "headings": "<h3>{}</h3>",
    "headings like the list's own": "<h2>{}</h2>",
    "bold lines": "<p><b>{}:</b></p>",
    "plain lines with a class": '<p class="part">{}</p>',
}


def recipe(title, groups, form):
    lists = (
        (form.format(group["name"]) if group["name"] else "")
        + f'<ul class="needs">{"".join(f"<li>{item}</li>" for item in group["items"])}</ul>'
        for group in groups
    )
    steps = "<h2>Method</h2><ol><li>Warm the pot and measure everything out.</li><li>Steep, strain and pour.</li></ol>"
    return page(f"<h1>{title}</h1><h2>Ingredients</h2>{''.join(lists)}{steps}", title=title)


@pytest.mark.parametrize("form", GROUP_NAMES.values(), ids=GROUP_NAMES)
@pytest.mark.parametrize(("shown", "given"), [(CHAI, CHAI[:2]), (COOLER, COOLER[:1])], ids=["unnamed first", "named"])
def test_groups_up_to_the_first_named_one_stand_for_all(taught, reading, form, shown, given):
    wrapper = taught(recipe("House drink", shown, form), {"title": "House drink", "groups": given})
    for groups in (CHAI, COOLER, PLAIN):
        found = reading(wrapper, recipe("Another cup", groups, form))
        assert (found.records, found.verdict.status) == ([{"title": "Another cup", "groups": groups}], "ok")


def test_groups_alone_are_a_record_and_need_no_name_to_be_taught(taught, reading):
    wrapper = taught(recipe("Matcha", PLAIN, "<h3>{}</h3>"), {"groups": PLAIN})
    assert reading(wrapper, recipe("Chai", CHAI, "<h3>{}</h3>")).records == [{"groups": CHAI}]
    assert reading(wrapper, page("<h1>About us</h1><p>We have sold tea since 1952.</p>")).verdict.status == "broken"
