"""Pages as the web has them, in a window that is 1,024 pixels wide."""

import csv
import io
import json

from tests.labeller import shop
from tests.labeller.hand import in_its_thread
from tests.labeller.test_examples import PAPERS, PRICES, TITLES, titled
from tests.labeller.test_sources import scripted
from tests.site import Reply
from vexspider.crawl.exporters.formats import CsvExporter
from vexspider.reader.visit import visit

DIALOG = (
    "<style>html,body{overflow:hidden;height:100%}</style>"
    "<div class=consent style='position:fixed;inset:0;background:#0008'></div>"
    "<div class=consent style='position:fixed;top:90px;left:300px;padding:40px;background:#fff'>"
    "<p>May we keep a cookie?</p><button>Yes, please</button></div>"
)


def numbered(count):
    return shop.papers([f"{shop.TOPICS[number % 7]} {number}" for number in range(count)])


@in_its_thread
def test_late_records_are_waited_for_and_it_can_look_again(labeller, at, site, monkeypatch):
    monkeypatch.setattr("vexspider.browser.live.PATIENCE", 2)
    welcome = f"<p>{'Welcome to our reading room. ' * 20}</p>"
    hand = at(labeller(scripted(welcome, first=["<li>Loading…</li>"], delay=1500), suggests=True))
    assert [row[0] for row in hand.table] == TITLES
    hand.press("Start from nothing")
    hand.label(TITLES[0], "title")
    site.put("/list", shop.listing(shop.items([*shop.TOPICS, "Lamp Oil"])))
    monkeypatch.setattr("vexspider.browser.live.PATIENCE", 0.3)
    hand.press("Look again")
    assert hand.column("title") == [*TITLES, "A Study of Lamp Oil"]


@in_its_thread
def test_a_dialog_is_removed_and_a_pane_shows_all_of_its_list(labeller, at):
    papers = numbered(30)
    pane = f"<div style='height:300px;overflow:auto'><ul>{''.join(map(shop.item, papers))}</ul></div>"
    hand = at(labeller(shop.page(f"{pane}<nav><b>1</b> <a href=/more>2</a> <a href=/more>Next</a></nav>{DIALOG}")))
    assert hand.spot("Yes, please").is_visible()
    hand.press("Remove the dialog")
    hand.label(papers[-1]["title"], "title")
    hand.label(papers[0]["price"], "price")
    assert hand.table == [[paper["title"], paper["price"]] for paper in papers]
    last, pager = (hand.spot(text).bounding_box() for text in (papers[-1]["price"], "Next"))
    assert last["y"] + last["height"] < pager["y"]
    hand.press("Follow “Next”")
    assert hand.ask("view")["next"]["taught"] == {"text": "Next"}


@in_its_thread
def test_a_dialog_that_holds_the_records_back_is_pressed_in_a_crawl_too(
    labeller, at, site, store, background, renderer
):
    accept = (
        f"document.querySelector('ul').innerHTML = {json.dumps(''.join(shop.items()))};"
        "document.querySelectorAll('.consent').forEach(each => each.remove())"
    )
    page = shop.listing([], after=f"<a href=/elsewhere>Yes, please</a>{DIALOG}")
    tool = labeller(
        f"{page}<script>document.querySelector('button').onclick = () => {{ {accept} }}</script>", live=False
    )
    hand = at(tool)
    hand.page.locator("#cover").get_by_role("option", name="Yes, please").click()
    hand.press("Press this, here and in every crawl")
    hand.label(TITLES[0], "title")
    hand.press("Save")
    visited = background.run(visit(renderer, store.load("papers"), site.url("/list")))
    assert ([record["title"] for record in visited.reading.records], site.hits("/elsewhere")) == (TITLES, 0)


@in_its_thread
def test_the_last_of_many_records_can_be_clicked_and_all_are_saved(labeller, at, store):
    papers = numbered(180)
    tool = labeller(shop.listing(map(shop.item, papers)))
    first = tool.ask("do/mark?partial", {"pointed": tool.at(papers[-1]["title"]), "name": "title"})
    assert first["isPartial"]
    assert [first["rows"][row]["cells"]["title"][0]["value"] for row in (0, -1)] == [
        papers[row]["title"] for row in (0, -1)
    ]
    hand = at(tool)
    hand.page.locator(".spot", has_text=papers[-1]["price"]).click()
    hand.call_it("price")
    assert hand.page.locator("#tiles img").last.evaluate("image => image.decode().then(() => image.naturalWidth)")
    hand.page.keyboard.press("Control+s")
    hand.page.locator("#saved[open]").wait_for()
    assert store.load("papers").layouts[0].records == 180
    assert hand.records == [{"title": paper["title"], "price": paper["price"]} for paper in papers]


@in_its_thread
def test_one_author_stands_for_papers_and_each_guess_takes_one_click_to_undo(labeller, at):
    hand = at(labeller(shop.listing(shop.items())))
    hand.label("Ines Varga", "authors")
    assert hand.column("authors") == [paper["authors"] for paper in PAPERS]
    hand.press("authors is one value")
    assert hand.column("authors") == [paper["authors"][0] for paper in PAPERS]
    hand.press("Smaller")
    assert hand.column("authors") == [name for paper in PAPERS for name in paper["authors"]]
    hand.press("Larger")
    hand.label(TITLES[0], "title")
    assert hand.records == [{"authors": paper["authors"][0], "title": paper["title"]} for paper in PAPERS]


def test_a_saved_list_becomes_one_value_and_back(labeller):
    tool = titled(labeller, shop.listing(shop.items()))
    tool.mark("Ines Varga", "authors")
    tool.do("describe", name="authors", parse=None, many=False)
    tool.do("save")
    tool = labeller(shop.listing(shop.items()))
    tool.do("describe", name="authors", parse=None, many=True)
    assert tool.column("authors") == [paper["authors"] for paper in PAPERS]


@in_its_thread
def test_a_detail_page_is_taught_past_a_dead_link_and_its_fields_join_the_table(labeller, at, site):
    def detail(request):
        word = request.path.rpartition("/")[2]
        return shop.page(f"<p><span>About {word}</span></p><p><span>In stock</span></p><p><span>Post free</span></p>")

    words = [topic.split()[-1] for topic in shop.TOPICS]
    for word in words:
        site.put(f"/papers/{word}", detail)
    site.put(f"/papers/{words[0]}", Reply("Gone", 404))
    tool = titled(labeller, shop.listing(shop.items()))
    tool.mark(TITLES[0], "url", kind="link")
    hand = at(tool)
    hand.press("Teach the page behind url")
    hand.label(f"About {words[1]}", "about")
    assert hand.table == [[f"About {words[1]}"]]
    hand.press("papers")
    assert "detail page of record 1" in hand.notes
    assert [row[-1] for row in hand.table[:4]] == ["", f"About {words[1]}", f"About {words[2]}", ""]


@in_its_thread
def test_the_csv_has_the_cells_of_a_crawl(labeller, at):
    entries = [entry.replace("Raul Petit", "Petit, Raul") for entry in shop.items()]
    tool = titled(labeller, shop.listing(entries))
    tool.mark("Ines Varga", "authors")
    tool.do("describe", name="price", parse="price", many=False)
    hand = at(tool)
    with hand.page.expect_download() as download:
        hand.press("Download CSV")
    exporter = CsvExporter(crawled := io.BytesIO())
    for record in hand.ask("records.json"):
        exporter.export_item(record)
    rows = list(csv.reader(io.StringIO(download.value.path().read_text("utf-8-sig"))))
    assert rows == list(csv.reader(io.StringIO(crawled.getvalue().decode())))
    assert rows[1][:4] == [TITLES[0], PRICES[0][1:-1], "$", "Ines Varga,Tom Okafor"]
    assert json.loads(rows[2][3]) == ["Mei Lindqvist", "Petit, Raul", "Ada Brennan"]
