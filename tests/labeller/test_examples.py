"""Naming values, and correcting with further examples."""

import pytest

from tests.labeller import shop
from tests.labeller.conftest import RefusedError

PAPERS = shop.papers()
TITLES = [paper["title"] for paper in PAPERS]
PRICES = [paper["price"] for paper in PAPERS]
FEATURED = "<section class=pick><h2>The Pick of the Month</h2><div><em>{}</em> <span>{}</span></div></section>"


def titled(labeller, html, **how):
    tool = labeller(html, **how)
    tool.mark(TITLES[0], "title")
    tool.mark(PRICES[0], "price")
    return tool


@pytest.mark.parametrize("author_first", [False, True])
def test_one_click_on_one_author_finds_them_all(labeller, author_first):
    tool = labeller(shop.listing(shop.items()))
    for text, name in [(TITLES[0], "title"), ("Tom Okafor", "authors")][:: -1 if author_first else 1]:
        tool.mark(text, name)
    assert tool.records == [{"title": paper["title"], "authors": paper["authors"]} for paper in PAPERS]


def test_a_list_that_was_guessed_can_be_overruled(labeller):
    tool = titled(labeller, shop.listing(shop.items()))
    tool.mark("Ines Varga", "author")
    tool.do("describe", name="author", parse=None, many=False)
    tool.mark("Coastal Notes, 2001 (print)", "venue")
    assert tool.column("author") == [paper["authors"][0] for paper in PAPERS]


def test_the_cells_of_a_row_are_no_list(labeller):
    rows = "".join(f"<tr><td>{p['title']}<td>{p['authors'][0]}<td>{shop.VENUES[n % 3]}" for n, p in enumerate(PAPERS))
    tool = labeller(shop.page(f"<table>{rows}</table>"))
    tool.mark("Ines Varga", "author")
    tool.mark(TITLES[0], "title")
    assert tool.records == [{"author": paper["authors"][0], "title": paper["title"]} for paper in PAPERS]


def test_a_value_that_occurs_twice_is_taken_where_it_was_clicked(labeller):
    popular = "".join(f"<div class=hit><a href=/hit/{n}>{title}</a></div>" for n, title in enumerate(TITLES[:3]))
    tool = labeller(shop.listing(shop.items(), after=f"<aside style='width:300px'>{popular}</aside>"))
    tool.mark(TITLES[0], "title", nth=1)
    assert tool.column("title") == TITLES[:3]
    tool.do("undo")
    tool.mark(TITLES[0], "title")
    assert tool.column("title") == TITLES


def test_a_field_that_the_first_example_lacks_is_taught_on_another_record(labeller):
    notes = {2: "Signed copy", 5: "Water damage"}
    entries = [
        shop.item(p, n, extra=f"<i class=note>{notes[n]}</i>" if n in notes else "") for n, p in enumerate(PAPERS)
    ]
    tool = titled(labeller, shop.listing(entries))
    assert len(tool.mark("Signed copy", "note")["examples"]) == 2
    assert (tool.column("note"), tool.column("price")) == ([notes.get(n) for n in range(7)], PRICES)


def test_a_second_field_may_be_clicked_in_another_record(labeller):
    tool = labeller(shop.listing(shop.items()))
    tool.mark(TITLES[5], "title")
    tool.mark(PRICES[1], "price")
    assert (tool.column("title"), tool.column("price")) == (TITLES, PRICES)


def test_a_value_in_other_markup_takes_one_click(labeller):
    offer = "<div class=offer><span class=tag>Now only</span><strong class=deal>{}</strong></div>"
    entries = shop.items()
    for n in (3, 5):
        entries[n] = shop.item(PAPERS[n] | {"price": None}, n, extra=offer.format(f"{n} euros"))
    tool = titled(labeller, shop.listing(entries))
    assert tool.column("price")[3] is None
    tool.mark("3 euros", "price")
    assert tool.column("price") == [*PRICES[:3], "3 euros", PRICES[4], "5 euros", PRICES[6]]


def test_a_second_list_in_other_markup_is_added_by_a_second_example(labeller):
    more = shop.papers(shop.OTHER_TOPICS)
    cards = "".join(f"<article><h4>{p['title']}</h4><span>{p['price']}</span></article>" for p in more)
    tool = titled(labeller, shop.listing(shop.items(), after=f"<div class=older>{cards}</div>"))
    assert tool.column("title") == TITLES
    tool.mark(more[1]["title"], "title")
    view = tool.mark(PRICES[1], "price", nth=1)
    assert tool.records == [{"title": paper["title"], "price": paper["price"]} for paper in PAPERS + more]
    assert (view["status"], view["notes"]) == ("ok", [])


def test_a_record_that_is_the_only_one_of_its_kind_is_added_by_a_second_example(labeller):
    tool = titled(labeller, shop.listing(shop.items(), before=FEATURED.format("Lamp Oil", "$7.25")))
    tool.mark("Lamp Oil", "title")
    tool.mark("$7.25", "price")
    assert (tool.column("title"), tool.column("price")) == (["Lamp Oil", *TITLES], ["$7.25", *PRICES])


def test_facts_of_one_record_are_not_taken_for_a_list_of_records(labeller):
    facts = {"Binding": "Cloth", "Language": "Welsh", "Printer": "Gomer Press", "Town": "Llandysul"}
    rows = "".join(f"<tr><th>{label}<td>{value}" for label, value in facts.items())
    tool = labeller(shop.page(f"<h2>Notes on Slate</h2><table>{rows}</table>"))
    tool.mark("Cloth", "binding")
    tool.mark("Gomer Press", "printer")
    tool.mark("Notes on Slate", "title")
    assert tool.records == [{"binding": "Cloth", "printer": "Gomer Press", "title": "Notes on Slate"}]


def test_what_a_click_offers(labeller):
    card = (
        "<div style='position:relative'><h3>Old <em>fern</em> prints</h3><p>$<b>12</b><sup>50</sup></p>"
        "<p><time datetime=2020-03-04>in spring</time></p><a href=/card style='position:absolute;inset:0'></a></div>"
        "<div style='overflow:hidden;height:20px'><p style='margin-top:60px'>Cut off</p></div><p hidden>Hidden</p>"
    )
    tool = labeller(shop.page(card))

    def offered(text):
        return {each["label"]: each["value"] for each in tool.ask("choices", {"pointed": tool.at(text)})}

    assert offered("fern").items() >= {"Text": "Old fern prints", "Less": "fern"}.items()
    assert offered("fern")["Link"].endswith("/card")
    assert offered("12")["Text"] == "$12.50"
    assert offered("in spring")["Its datetime"] == "2020-03-04"
    assert not {"Cut off", "Hidden"} & {spot["name"] for spot in tool.ask("sheet")["spots"]}


def test_types_names_and_removal(labeller):
    tool = titled(labeller, shop.listing(shop.items()))
    tool.mark("Coastal Notes, 2001 (print)", "year", part="2001")
    tool.do("describe", name="year", parse="number", many=False)
    tool.do("describe", name="price", parse="price", many=False)
    tool.do("rename", name="price", to="cost")
    tool.do("remove", name="title")
    assert tool.records[1] == {"cost": {"amount": 13.5, "currency": "$"}, "year": 2004}


def test_undo_and_redo_go_through_every_step(labeller):
    tool = titled(labeller, shop.listing(shop.items()))
    full = tool.records
    assert [len(tool.do("undo")["fields"]) for _ in range(3)] == [1, 0, 0]
    assert [len(tool.do("redo")["fields"]) for _ in range(3)] == [1, 2, 2]
    assert tool.records == full


def test_examples_that_contradict_each_other_cannot_be_saved(labeller, store):
    tool = titled(labeller, shop.listing(shop.items()))
    before = tool.records
    tool.mark("Pier Library", "title")
    view = tool.mark("Open every day but Monday", "price")
    assert "no one layout" in view["problem"]
    assert "--" not in view["problem"]
    with pytest.raises(RefusedError, match="cannot be saved"):
        tool.do("save")
    assert not store.find("papers")
    assert tool.do("forget", example=1)["problem"] is None
    assert tool.records == before


def test_each_slider_changes_the_records(labeller):
    loose = "<li class=paper><h3><a href=/x>Odd Ends</a></h3><p class=by><a href=/people/1>Tom Okafor</a></p>"
    loose += "<p class=price><b>$5.00</b></p></li>"
    sparse = "<li class=paper><h3><a href=/y>Bare Title</a></h3></li>"
    entries = [*shop.items(), sparse]
    entries[3] = entries[3].replace("</a></p>", "</a> with help from <a href=/people/4>Ada Brennan</a></p>")
    tool = titled(labeller, shop.listing(entries, after=f"<div><ul class=papers>{loose}</ul></div>"))
    tool.mark("Ines Varga", "authors")

    def with_options(**options):
        tool.do("tune", options=options)
        return tool

    assert with_options().column("title") == [*TITLES, "Odd Ends"]
    assert tool.column("authors")[3] == [*PAPERS[3]["authors"], "Ada Brennan"]
    assert with_options(tolerance=0).column("title") == TITLES
    assert with_options(optionality=0.2).column("title") == [*TITLES, "Bare Title", "Odd Ends"]
    assert with_options(grouping=0.1).column("authors")[3] == PAPERS[3]["authors"]
