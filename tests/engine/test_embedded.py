"""Values that a page has and does not show."""

import json

import pytest

from tests.engine.pages import each, listing, page, teas
from vexspider.errors import ExampleError
from vexspider.learn.repair.whole import repair

URL = "http://127.0.0.1:9"


def stocked(*, later=False):
    return [tea | {"sku": f"KL-{7000 + 13 * n + 500 * later}"} for n, tea in enumerate(teas(6, later=later))]


def json_ld(value):
    return f'<script type="application/ld+json">{json.dumps(value)}</script>'


def as_product(tea):
    offer = {"@type": "Offer", "price": float(tea["price"][1:]), "priceCurrency": "USD"}
    return {"@type": "Product", "name": tea["name"], "sku": tea["sku"], "offers": offer}


def next_data(own, key="sku"):
    items = [{"title": tea["name"], key: tea["sku"], "cost": tea["price"], "stock": 3} for tea in reversed(own)]
    return f'<script id="__NEXT_DATA__" type="application/json">{json.dumps({"props": {"items": items}})}</script>'


EMBEDDINGS = {
    "JSON-LD for each": lambda own: "".join(json_ld(as_product(tea)) for tea in own),
    "a JSON-LD graph": lambda own: json_ld(
        {"@graph": [{"@type": "WebSite", "name": "Kettle Lane"}, *map(as_product, own)]}
    ),
    "Next.js, in another order": next_data,
    "a JavaScript literal": lambda own: (
        f"<script>window.shop = {{teas: [{each('{{name: `{name}`, sku: `{sku}`,}},', own)}]}};</script>".replace(
            "`", "'"
        )
    ),
    "JSON.parse": lambda own: f"<script>var state = JSON.parse({json.dumps(json.dumps(own))});</script>",
    "objects by their ids": lambda own: (
        f"<script>window['cache'] = {json.dumps({f'Tea:{n}': tea for n, tea in enumerate(own)})}</script>"
    ),
    "microdata": lambda own: each(
        '<div hidden itemscope itemtype="https://schema.org/Product"><i itemprop="name">{name}</i>'
        '<meta itemprop="sku" content="{sku}"></div>',
        own,
    ),
    "RDFa": lambda own: each(
        '<div hidden vocab="https://schema.org/" typeof="Product"><i property="name">{name}</i>'
        '<span property="sku" content="{sku}"></span></div>',
        own,
    ),
    "JSON in an attribute": lambda own: f"<div data-state='{json.dumps(own * 1 + [{'filler': 'x' * 1000}])}'></div>",
}


def wanted(own, *names):
    return [{name: tea[name] for name in names} for tea in own]


@pytest.mark.parametrize("embed", EMBEDDINGS.values(), ids=EMBEDDINGS)
def test_a_hidden_value_is_joined_to_its_shown_record(taught, reading, embed):
    wrapper = taught(listing(stocked()) + embed(stocked()), wanted(stocked(), "name", "grower", "sku")[1])
    later = stocked(later=True)
    found = reading(wrapper, listing(later) + embed(later[::-1]))
    assert (found.records, found.verdict.status) == (wanted(later, "name", "grower", "sku"), "ok")


@pytest.fixture(scope="module")
def mixed(taught):
    return taught(listing(stocked()) + next_data(stocked()), wanted(stocked(), "name", "price", "sku")[0])


def test_data_that_is_gone_or_has_other_records_is_reported(mixed, reading):
    later = stocked(later=True)
    for data in ("", next_data(stocked())):
        found = reading(mixed, listing(later) + data)
        assert found.records == [record | {"sku": None} for record in wanted(later, "name", "price")]
        assert found.verdict.reasons == ("sku: filled in 0% of records, usually 100%",)
    found = reading(mixed, listing(later) + next_data(later[:4]))
    assert [record["sku"] for record in found.records] == [tea["sku"] for tea in later[:4]] + [None, None]
    assert found.verdict.reasons == ("sku: the page's data has nothing for 2 of 6 records",)


def test_a_renamed_key_is_followed_reported_and_repaired(mixed, reading, render):
    later = stocked(later=True)
    html = listing(later) + next_data(later, "article")
    found = reading(mixed, html)
    assert found.records == wanted(later, "name", "price", "sku")
    place = "script.__NEXT_DATA__[].props.items[]"
    assert found.verdict.reasons == (f"sku: is read at {place}.article, since {place}.sku is gone",)
    assert reading(repair(mixed, render(html)).wrapper, html).verdict.status == "ok"


def test_records_survive_on_the_data_when_nothing_is_shown(mixed, reading):
    later = stocked(later=True)
    found = reading(
        mixed, page('<div id="app"></div><h2>A new look is here</h2>' + "<p>Our story.</p>" * 40) + next_data(later)
    )
    assert (found.records, found.verdict.status) == (wanted(later[::-1], "name", "price", "sku"), "ok")


def test_a_shown_field_survives_on_the_data_and_the_reverse(taught, reading):
    embed = EMBEDDINGS["JSON-LD for each"]
    wrapper = taught(listing(stocked()) + embed(stocked()), wanted(stocked(), "name", "grower", "price")[0])
    later = stocked(later=True)
    for html in (listing([tea | {"price": ""} for tea in later]) + embed(later), listing(later)):
        found = reading(wrapper, html)
        assert (found.records, found.verdict.status) == (wanted(later, "name", "grower", "price"), "ok")


def test_a_page_that_shows_nothing_is_read_from_its_data(taught, reading):
    wrapper = taught(page("") + next_data(stocked()), wanted(stocked(), "name", "price", "sku")[2])
    later = stocked(later=True)
    assert reading(wrapper, page("") + next_data(later)).records == wanted(later[::-1], "name", "price", "sku")
    assert [reading(wrapper, page("") + data).verdict.status for data in (next_data([]), "")] == ["empty", "broken"]


def detail(tea, stock):
    head = f'<meta property="og:image" content="/p/{tea["sku"]}.jpg">'
    head += json_ld(as_product(tea) | {"inventoryLevel": stock, "keywords": ["black", tea["grower"]]})
    return page(f"<h1>{tea['name']}</h1><p>Rated by 3 of our tasters</p>", title=tea["name"]) + head


def test_a_single_record_mixes_several_sources_and_is_not_misled_by_a_chance_number(taught, reading):
    first, later = stocked()[0], stocked(later=True)[0]
    example = {"name": first["name"], "inventory": "3", "tags": ["black"], "photo": {"image": "/p/KL-7000.jpg"}}
    found = reading(taught(detail(first, 3), example), detail(later, 41))
    assert found.records == [
        {"name": later["name"], "inventory": "41", "tags": ["black", later["grower"]], "photo": f"{URL}/p/KL-7500.jpg"}
    ]


@pytest.mark.parametrize(
    "control",
    [
        """<button onclick="window.open('/docs/{sku}.pdf', '_blank')">Open</button>""",
        """<a href="javascript:show(7, '/docs/{sku}.pdf')">Open</a>""",
        '<span data-file="/docs/{sku}.pdf">Open</span>',
    ],
)
def test_an_address_in_an_attribute(taught, reading, control):
    def html(own):
        return page(each(f'<div class="row"><h3>{{name}}</h3>{control}</div>', own))

    wrapper = taught(html(stocked()), {"name": stocked()[0]["name"], "file": {"link": "/docs/KL-7000.pdf"}})
    later = stocked(later=True)
    assert reading(wrapper, html(later)).records == [
        {"name": t["name"], "file": f"{URL}/docs/{t['sku']}.pdf"} for t in later
    ]


def test_data_that_is_too_deep_or_is_code_is_passed_over(taught):
    scripts = json_ld([]).replace("[]", "[" * 50_000) + "<script>a = {b: alert(1), c: [[[</script>"
    with pytest.raises(ExampleError, match="sku: 'KL-7000' is not on the page"):
        taught(listing(stocked()) + scripts, wanted(stocked(), "name", "sku")[0])
