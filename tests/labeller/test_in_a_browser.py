"""The labeller's own page, used with the mouse and with the keyboard."""

import json
import signal
import subprocess
import sys

from tests.cli.conftest import run_in
from tests.labeller import shop
from tests.labeller.hand import Hand, in_its_thread
from tests.labeller.test_examples import PAPERS, PRICES, TITLES
from tests.site import Reply

PAGER = "<nav><a href=/more>Next</a></nav>"


@in_its_thread
def test_a_wrapper_made_by_clicks_crawls_the_previewed_records(browser, site, tmp_path):
    def members_only(page):
        return lambda request: page if request.headers["X-Card"] == "4711" else Reply("Who are you?", 401)

    first, second = shop.items(), shop.items(shop.OTHER_TOPICS)
    first.insert(2, shop.advert("Cheap Watches", classes="paper promoted"))
    second.insert(4, shop.advert("Golden Spoons", classes="paper promoted"))
    url = site.put("/list", members_only(shop.listing(first, after=PAGER)))
    site.put("/more", members_only(shop.listing(second)))
    for topic in shop.TOPICS + shop.OTHER_TOPICS:
        site.put(f"/papers/{topic.split()[-1]}", shop.detail)
    (tmp_path / "access.yaml").write_text(f"papers: {{site: '{site.url()}', headers: {{X-Card: 4711}}}}")
    options = ["--wrappers", "mine", "--access", "access.yaml"]
    command = [sys.executable, "-m", "vexspider", "label", "papers", url, "--no-open", *options]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            hand = Hand(browser, process.stdout.readline().strip())
            assert [row[0] for row in hand.table][:2] == TITLES[:2]
            hand.press("Start from nothing")
            hand.label(TITLES[0], "title")
            hand.label("Tom Okafor", "authors")
            hand.drag_over("Coastal Notes, 2001 (print)", "2001")
            hand.call_it("year")
            hand.label(PRICES[0], "price")
            hand.spot(TITLES[0]).click()
            hand.page.get_by_role("radio", name="Link").check()
            hand.call_it("page")
            hand.press("Reject record 2")
            hand.press("Undo")
            hand.spot("Cheap Watches").click()
            hand.press("Reject this record")
            assert [row[:4] for row in hand.table] == [
                [paper["title"], "|".join(paper["authors"]), paper["year"], paper["price"]] for paper in PAPERS
            ]
            assert hand.tip_over(PRICES[3]) == f"price{PRICES[3]}"
            hand.page.get_by_label("Type of year").select_option("Number")
            hand.wait()
            hand.slide("Optionality", 0.6)
            hand.press("Point at the control")
            hand.spot("Next").click()
            hand.wait()
            with hand.page.expect_download() as download:
                hand.press("Download JSON")
            previewed = json.loads(download.value.path().read_text())
            hand.press("Teach the page behind page")
            hand.label("QX-684", "shelf")
            hand.press("papers")
            hand.press("Try the next page")
            previewed += hand.ask("records.json")
            hand.press("Save")
            crawl = hand.page.locator("#command").inner_text()
            assert not hand.faults
        finally:
            process.send_signal(signal.SIGINT)
            said = process.communicate(timeout=30)[1]
    assert (process.returncode, said.splitlines()[-1]) == (0, f"Next: {crawl}")
    done = run_in(tmp_path, *crawl.split()[1:], "-s", "DOWNLOAD_DELAY=0", "-s", "AUTOTHROTTLE_ENABLED=0")
    assert done.returncode == 0, done.stderr
    crawled = {item["title"]: item for item in map(json.loads, (tmp_path / "papers.jsonl").read_text().splitlines())}
    assert (len(crawled), len(previewed), previewed[1]["year"]) == (12, 12, 2004)
    assert all(crawled[record["title"]].items() >= record.items() for record in previewed)
    assert crawled[TITLES[1]]["shelf"] == "QX-683"


@in_its_thread
def test_it_can_be_used_by_keyboard_alone(browser, labeller, store):
    hand = Hand(browser, labeller(shop.listing(shop.items())).address)
    keyboard = hand.page.keyboard

    def name_it(name, *keys):
        for key in (*keys, "Enter"):
            keyboard.press(key)
        hand.page.get_by_role("radio", checked=True).wait_for()
        keyboard.type(f"{name}\n")
        hand.wait()

    keyboard.type("/tide tab\n")
    name_it("title")
    name_it("venue", "ArrowDown", "ArrowDown")
    name_it("_price", "ArrowRight")
    assert "is no field name" in hand.error
    name_it("price")
    assert hand.table[1] == [TITLES[1], "Field Letters, 2004 (print)", PRICES[1]]
    for key in ("Control+z", "Control+s"):
        keyboard.press(key)
    hand.page.get_by_role("dialog", name="Saved").wait_for()
    assert (list(store.load("papers").fields), hand.faults) == (["title", "venue"], [])


@in_its_thread
def test_the_site_is_only_ever_text_and_pixels(browser, labeller, site):
    markup = "<img src=/beacon onerror=\"document.title='run'\">"
    papers = [paper | {"title": f"{paper['title']} {markup} x"} for paper in PAPERS]
    script = "<script>fetch('/beacon')</script><img src=/logo.png onload=\"fetch('/beacon')\">"
    tool = labeller(shop.listing(map(shop.item, papers), after=script))
    hand = Hand(browser, tool.address)
    hand.label(papers[0]["title"], "title")
    hand.spot(papers[1]["title"]).hover()
    assert hand.table == [[paper["title"]] for paper in papers]
    assert all(request.startswith(f"http://{tool.host}/") for request in hand.requests)
    assert (hand.page.title(), site.hits("/beacon"), hand.faults) == ("papers · vexspider", 0, [])
