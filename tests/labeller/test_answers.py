"""Starting with a suggestion, seeing where it is unsure, and checking further pages."""

import pytest

from tests.cli.conftest import run_in
from tests.labeller import shop
from tests.labeller.conftest import RefusedError
from tests.labeller.hand import in_its_thread
from tests.labeller.test_examples import PAPERS, PRICES, TITLES, titled
from vexspider.discover.like.choice import siblings_named

LATER = shop.papers(shop.OTHER_TOPICS)


@in_its_thread
def test_a_usual_list_takes_under_five_clicks(labeller, at, store):
    hand = at(labeller(shop.listing(shop.items()), suggests=True))
    assert hand.records[1].items() >= {"title": TITLES[1], "price": PRICES[1]}.items()
    assert hand.tip_over(PRICES[3]) == f"price{PRICES[3]}"
    assert hand.page.evaluate("document.body.scrollWidth <= innerWidth")
    hand.press("Keep title")
    hand.label(PRICES[3], "cost")
    hand.page.get_by_role("button", name="Drop the").click()
    hand.wait()
    hand.press("Save")
    assert hand.table == [[title, price] for title, price in zip(TITLES, PRICES, strict=True)]
    assert list(store.load("papers").fields) == ["title", "cost"]


def test_another_table_takes_the_place_of_own_fields_only_if_asked(labeller):
    hours = "".join(f"<tr><td>{day}<td>{n + 8}:00<td>{n + 15}:30" for n, day in enumerate(shop.PEOPLE * 2))
    tool = labeller(shop.listing(shop.items(), after=f"<table>{hours}</table>"), suggests=True)
    first = len(tool.records)
    tool.do("keep", name=tool.view["fields"][0]["name"])
    with pytest.raises(RefusedError, match="409 this takes the place of"):
        tool.do("suggest", number=1)
    assert {first, len(tool.do("suggest", number=1, sure=True)["rows"])} == {7, 14}


def test_it_starts_with_the_fields_of_siblings(labeller, store, background, site, tmp_path):
    tool = titled(labeller, shop.listing(shop.items()))
    tool.do("rename", name="title", to="work")
    tool.do("save")
    store.path("papers").rename(store.path("pier"))
    cards = "".join(
        f"<article><h4><a href=/{n}>{p['title']}</a></h4><b>{p['price']}</b></article>" for n, p in enumerate(LATER)
    )
    tool = labeller(shop.page(cards))
    background.run(tool.session.suggest_like(siblings_named("pier", store, ["papers"])))
    assert tool.records == [{"work": paper["title"], "price": paper["price"]} for paper in LATER]
    assert all(field["isSuggested"] for field in tool.view["fields"])
    refused = run_in(tmp_path, "label", "pier", site.url("/list"), "--like", "amazon*", "--no-open")
    assert (refused.returncode, "--like starts a new wrapper" in refused.stderr) == (2, True)


@in_its_thread
def test_doubts_are_shown_and_further_pages_are_checked(labeller, at, site):
    def page(papers, after=""):
        row = "<li class=paper><h3>{title} - {venue}</h3><p><b>{price}</b></p></li>"
        return shop.listing(
            [row.format_map({"venue": shop.VENUES[n % 3]} | p) for n, p in enumerate(papers)], after=after
        )

    papers = [*PAPERS[:5], PAPERS[5] | {"price": "Sold out"}, PAPERS[6]]
    tool = labeller(page(papers, after="<ol class=older><li><h3>Lamp Oil</h3></li></ol>"))
    tool.mark(f"{TITLES[0]} - Coastal Notes", "title", part=TITLES[0])
    tool.mark(PRICES[0], "price")
    hand = at(tool)
    assert "1 cell unlike the rest" in hand.notes
    assert hand.page.locator("td.odd").inner_text().startswith("Sold out")

    later = [*LATER[:3], LATER[3] | {"title": "Kites - A Short Account"}, LATER[4]]
    hand.go_to(site.put("/more", page(later)))
    hand.press("list")
    assert "Which is the title of record 4 of page 2?" in hand.notes
    assert hand.page.locator("#pages .verdict").all_inner_texts() == ["7 records, ok", "5 records, ok"]
    hand.page.locator("#notes").get_by_role("button", name="Kites - A Short Account").click()
    hand.page.locator("#examples").get_by_text("Kites").wait_for()
    assert "Which is" not in hand.notes
    assert hand.column("title") == [paper["title"] for paper in later]


@in_its_thread
def test_what_is_left_over_is_marked(labeller, at):
    card = "<div><h3><a href=/{price}>{title}</a></h3><i>{year}</i> <span><b>{price}</b></span></div>"
    tool = titled(labeller, shop.listing(shop.items(), after="".join(map(card.format_map, LATER[:2]))))
    tool.mark(TITLES[0], "url", kind="link")
    hand = at(tool)
    assert (len(hand.table), "Left over, in dashed boxes: 2" in hand.notes) == (7, True)
    box, title = hand.page.locator(".leftover").first.bounding_box(), hand.spot(LATER[0]["title"]).bounding_box()
    assert box["y"] == pytest.approx(title["y"], abs=2)
