"""Rejected records and values stay out, on the taught page and on others."""

import pytest

from tests.labeller import shop
from tests.labeller.conftest import RefusedError
from tests.labeller.test_examples import PAPERS, PRICES, TITLES, titled
from vexspider.reader.reading import read

LATER = [paper["title"] for paper in shop.papers(shop.OTHER_TOPICS)]


def with_adverts(entries, *titles, **how):
    for number, title in enumerate(titles):
        entries.insert(2 + 3 * number, shop.advert(title, **how))
    return shop.listing(entries)


@pytest.mark.parametrize(
    ("how", "said"),
    [
        ({"classes": "paper promoted"}, "Records of the class promoted"),
        ({"extra": "<small>Sponsored</small>"}, "Records marked “sponsored”"),
    ],
)
def test_one_rejected_record_takes_its_like_with_it(labeller, store, render, how, said):
    tool = titled(labeller, with_adverts(shop.items(), "Cheap Watches", "Miracle Socks", **how))
    assert len(tool.records) == 9
    view = tool.do("reject", row=2)
    assert (tool.column("title"), view["status"], view["exclusions"]) == (TITLES, "ok", [said])
    tool.do("save")
    later = read(store.load("papers"), render(with_adverts(shop.items(shop.OTHER_TOPICS), "Golden Spoons", **how)))
    assert ([record["title"] for record in later.records], later.verdict.status) == (LATER, "ok")


def test_a_record_that_nothing_sets_apart_goes_alone(labeller):
    tool = titled(labeller, shop.listing(shop.items()))
    assert tool.do("reject", row=3)["exclusions"][0].startswith("Records with the text")
    assert tool.column("title") == TITLES[:3] + TITLES[4:]


def test_an_example_brings_back_what_a_rejection_took_with_it(labeller):
    entries = [shop.item(p, n, classes="paper new" if n in (2, 4) else "paper") for n, p in enumerate(PAPERS)]
    tool = titled(labeller, shop.listing(entries))
    tool.do("reject", row=2)
    assert TITLES[4] not in tool.column("title")
    tool.mark(TITLES[4], "title")
    assert tool.column("title") == TITLES[:2] + TITLES[3:]


def test_the_example_itself_can_be_rejected(labeller):
    tool = labeller(shop.listing([shop.advert("Cheap Watches", classes="paper promoted"), *shop.items()]))
    tool.mark("Cheap Watches", "title")
    tool.mark("$99.00", "price")
    tool.do("reject", row=0)
    assert (tool.column("title"), tool.column("price")) == (TITLES, PRICES)


def test_a_rejected_value_leaves_its_field_absent(labeller, store, render):
    def page(papers):
        deposit = "<p class=price><b class=deposit>$2.00</b></p>"
        return shop.listing(
            shop.item(p | {"price": None}, n, extra=deposit) if n in (1, 4) else shop.item(p, n)
            for n, p in enumerate(papers)
        )

    tool = titled(labeller, page(PAPERS))
    assert tool.column("price")[1] == "$2.00"
    tool.do("reject", row=1, name="price")
    expected = [None if n in (1, 4) else price for n, price in enumerate(PRICES)]
    assert (tool.column("price"), tool.column("title")) == (expected, TITLES)
    tool.do("rename", name="price", to="cost")
    tool.do("save")
    later = read(store.load("papers"), render(page(shop.papers(shop.OTHER_TOPICS))))
    assert [record["cost"] for record in later.records] == expected[:5]


def test_one_value_of_a_list_can_be_rejected(labeller):
    entries = [
        e.replace("</a></p>", "</a>, <a href=/all>others</a></p>") if n % 3 == 1 else e
        for n, e in enumerate(shop.items())
    ]
    tool = titled(labeller, shop.listing(entries))
    tool.mark("Ines Varga", "authors")
    tool.do("reject", row=1, name="authors", index=tool.column("authors")[1].index("others"))
    assert tool.column("authors") == [paper["authors"] for paper in PAPERS]


def test_a_saved_wrapper_takes_rejections_and_gives_them_up(labeller, store):
    html = with_adverts(shop.items(), "Cheap Watches", classes="paper promoted")
    titled(labeller, html).do("save")
    tool = labeller(html)
    tool.do("reject", row=2)
    tool.do("save")
    assert len(store.load("papers").layouts) == 1
    tool = labeller(html)
    assert tool.column("title") == TITLES
    tool.do("forget")
    assert "Cheap Watches" in tool.column("title")


def test_a_rejection_of_a_table_that_has_changed_is_refused(labeller):
    tool = titled(labeller, shop.listing(shop.items()))
    version = tool.view["version"]
    tool.do("reject", row=2, version=version)
    with pytest.raises(RefusedError, match="409"):
        tool.do("reject", row=2, version=version)
    assert len(tool.records) == 6
