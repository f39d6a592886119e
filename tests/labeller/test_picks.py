"""Nested records, tables of labels, long and folded text, the page's data, and feeds."""

import json

import pytest

from tests.labeller import shop
from tests.labeller.conftest import RefusedError
from tests.labeller.hand import in_its_thread
from tests.labeller.test_examples import PAPERS, TITLES, titled
from tests.site import Reply

REVIEWS = [
    {"by": "Mira", "text": "Slow at first, and then hard to put down", "badge": None},
    {"by": "Ansel", "text": "Short and bright", "badge": None},
    {"by": "Lotte", "text": "Too calm for my taste", "badge": "Top reader"},
    {"by": "Piet", "text": "Worth the wait", "badge": "Top reader"},
]
FACTS = {"Binding": "Cloth", "Pages": "312", "Printer": "Gomer Press"}
ABOUT = ["For nine weeks they walk.", "The mules give out before the men do.", "At last they see the sea."]


def book(title="Salt Roads", reviews=REVIEWS, facts=FACTS, about=ABOUT):
    said = "".join(
        f"<div class=review><b class=by>{r['by']}</b><p class=text>{r['text']}</p>"
        f"{'<i class=badge>Top reader</i>' * bool(r['badge'])}</div>"
        for r in reviews
    )
    rows = "".join(f"<tr><th>{label}<td>{value}" for label, value in facts.items())
    text = "".join(f"<p>{paragraph}</p>" for paragraph in about)
    return shop.page(
        f"<h2 class=name>{title}</h2><div class=about>{text}</div><table class=facts>{rows}</table>"
        f"<section class=reviews>{said}</section>"
    )


@in_its_thread
def test_nested_records_a_table_and_a_long_text_are_picked(labeller, at, site):
    hand = at(labeller(book()))
    hand.label("Salt Roads", "title")
    hand.spot("Mira").click()
    hand.page.get_by_label("It is a field of").select_option("new nested records…")
    hand.page.get_by_label("Name of the nested records").fill("reviews")
    hand.call_it("by")
    for text, name in ((REVIEWS[1]["text"], "text"), ("Top reader", "badge")):
        hand.spot(text).click()
        hand.page.get_by_label("It is a field of").select_option("each of its reviews")
        hand.call_it(name)
    hand.spot("312").click()
    hand.page.get_by_role("radio", name="All labels and values").check()
    hand.call_it("facts")
    hand.spot(ABOUT[0]).click()
    hand.page.keyboard.press("Escape")
    hand.spot(ABOUT[2]).click(modifiers=["Shift"])
    hand.call_it("about")
    assert hand.records == [{"title": "Salt Roads", "reviews": REVIEWS, "facts": FACTS, "about": "\n\n".join(ABOUT)}]
    assert hand.tip_over("Ansel") == "reviews.byAnsel"
    other = {
        "reviews": REVIEWS[:0:-1],
        "facts": {"Pages": "96", "Translator": "Ida Voss"},
        "about": ["A town waits."] * 2,
    }
    hand.go_to(site.put("/other", book("The Quiet Harbour", **other)))
    assert hand.records == [{"title": "The Quiet Harbour", **other, "about": "A town waits.\n\nA town waits."}]


def test_the_fields_of_saved_nested_records_can_be_renamed_and_removed(labeller, store):
    tool = labeller(book())
    tool.mark("Salt Roads", "title")
    tool.mark("Mira", "by", within=["reviews"])
    tool.mark(REVIEWS[0]["text"], "text", within=["reviews"])
    tool.mark(ABOUT[1], "about", kind="All paragraphs")
    with pytest.raises(RefusedError, match="title holds texts, so nothing can be nested in it"):
        tool.mark("Ansel", "by", within=["title"])
    tool.do("save")
    tool = labeller(book())
    tool.do("rename", name="by", to="reader", within=["reviews"])
    tool.do("remove", name="text", within=["reviews"])
    tool.do("save")
    assert tool.column("reviews") == [[{"reader": review["by"]} for review in REVIEWS]]
    assert tool.column("about") == ["\n\n".join(ABOUT)]
    tool.do("remove", name="reader", within=["reviews"])
    tool.do("save")
    assert list(store.load("papers").fields) == ["title", "about"]


def test_the_groups_of_a_list_and_records_nested_in_a_list(labeller):
    parts = {"Inland": ["The pans", "Mules", "Dust"], "The coast": ["Low water", "Lamps"], "Home": ["Rain"]}
    contents = "".join(f"<h4>{p}</h4><ul>{''.join(f'<li>{c}' for c in own)}</ul>" for p, own in parts.items())
    tool = labeller(shop.page(f"<h2>Salt Roads</h2><div class=contents>{contents}</div>"))
    tool.mark("Salt Roads", "title")
    tool.mark("Inland", "part", within=["contents"])
    tool.mark("The pans", "chapters", within=["contents"])
    tool.do("describe", name="chapters", within=["contents"], parse=None, many=True)
    assert tool.column("contents") == [[{"part": part, "chapters": own} for part, own in parts.items()]]
    tool = titled(labeller, shop.listing(shop.items()))
    tool.mark("Ines Varga", "name", within=["authors"])
    tool.mark("Tom Okafor", "page", kind="link", within=["authors"])
    assert [[each["name"] for each in own] for own in tool.column("authors")] == [paper["authors"] for paper in PAPERS]
    assert tool.column("authors")[1][0]["page"].endswith("/people/2")


@in_its_thread
def test_what_the_page_does_not_show_is_picked(labeller, at, store):
    data = {"papers": [{"name": title, "isbn": f"978-0-{n}7"} for n, title in enumerate(TITLES)][::-1]}
    extra = "<details><summary>Abstract</summary><p>On {0}</p></details><p class=stock hidden>{0} copies</p>"
    entries = [shop.item(paper, n, extra=extra.format(n + 2)) for n, paper in enumerate(PAPERS)]
    tool = titled(labeller, shop.listing(entries, after=f"<script type=application/json>{json.dumps(data)}</script>"))
    hand = at(tool)
    hand.label("On 2", "abstract")
    hand.press("Not shown")
    hand.label("isbn: 978-0-37", "isbn")
    assert hand.tip_over("isbn: 978-0-57") == "isbn978-0-57"
    hand.spot("2 copies").click()
    hand.press("Show this text and its like on the page")
    hand.label("2 copies", "stock")
    hand.press("Save")
    expected = [[f"On {n + 2}", f"978-0-{n}7", f"{n + 2} copies"] for n in range(7)]
    assert ([row[2:] for row in hand.table], store.load("papers").folds) == (expected, ["p.stock"])


def api(papers, **more):
    books = [
        {"name": p["title"], "href": f"/b/{p['year']}", "by": p["authors"], "offers": [{"price": p["price"]}] * 2}
        for p in papers
    ]
    return Reply(json.dumps({"items": books, **more}), content_type="application/json")


@in_its_thread
def test_json_is_picked_and_its_next_page_is_followed(labeller, at, site, store):
    later = shop.papers(shop.OTHER_TOPICS)
    site.put("/more", api(later))
    hand = at(labeller(api(PAPERS, next="/more")))
    hand.label(f"name: {TITLES[0]}", "title")
    hand.label("href: /b/2004", "url")
    hand.label("[2]: Tom Okafor", "authors")
    hand.spot(f"price: {PAPERS[3]['price']}").click()
    hand.page.get_by_label("It is a field of").select_option("new nested records…")
    hand.page.get_by_label("Name of the nested records").fill("offers")
    hand.call_it("price")
    hand.press("Follow “next”")
    hand.press("Try the next page")
    assert hand.records == [
        {
            "title": paper["title"],
            "url": site.url(f"/b/{paper['year']}"),
            "authors": paper["authors"],
            "offers": [{"price": paper["price"]}] * 2,
        }
        for paper in later
    ]
    hand.press("Save")
    assert store.load("papers").is_feed


def test_a_feed_opens_with_a_suggestion(labeller):
    item = "<item><title>{title}</title><link>http://127.0.0.1:9/{year}</link><guid>g-{year}</guid></item>"
    feed = f"<rss><channel><title>News</title>{''.join(map(item.format_map, PAPERS))}</channel></rss>"
    tool = labeller(Reply(feed, content_type="application/rss+xml"), suggests=True)
    tool.do("keep", name="title")
    tool.do("drop_suggested")
    tool.mark("guid: g-2004", "year", sheet="data", part="2004")
    assert tool.records == [{"title": paper["title"], "year": paper["year"]} for paper in PAPERS]
