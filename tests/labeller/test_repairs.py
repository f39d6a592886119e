"""What a repair proposes is offered on a changed page, and taken by a click."""

import signal
import subprocess
import sys
import threading

import pytest

from tests.crawl import shop as kettle
from tests.engine.pages import BLOCK, cards, each, listing, page, teas
from tests.health.goods import crawled
from tests.labeller.conftest import RefusedError
from tests.labeller.hand import Hand, in_its_thread
from vexspider.health.history.crawls import History
from vexspider.health.history.series import Series
from vexspider.labeller import repairs
from vexspider.learn.example import Given
from vexspider.learn.induce import learn
from vexspider.wrapper.model import Wrapper
from vexspider.wrapper.revisions import Revisions

OLD, NEW = teas(), teas(later=True)
SOLD = [tea | {"picked": f"{tea['picked'][:-2]}28"} for tea in NEW]


def with_two_dates(records):
    item = "<article><b>{price}</b><h2>{name}</h2><i>{grower}</i><p><u>{picked}</u> <u>{sold}</u></p></article>"
    return page(each(item, [tea | {"sold": sold["picked"]} for tea, sold in zip(records, SOLD, strict=True)]))


def taught(layer, record):
    return learn(Wrapper(), layer, [{name: Given((value,)) for name, value in record.items()}])


@pytest.fixture
def wrapper(render, store):
    store.save("papers", taught(render(listing(OLD)), OLD[0]))
    return store.load("papers")


def readings(hand):
    hand.page.wait_for_selector("#repair[aria-busy=false]")
    return hand.page.locator("#readings > li").all_inner_texts()


@in_its_thread
def test_one_of_two_readings_is_seen_on_the_page_and_taken(at, labeller, wrapper, store):
    hand = at(labeller(with_two_dates([NEW[0] | {"name": "Bancha &lt;b&gt;Evening Infusion"}, *NEW[1:]])))
    shown, before = readings(hand), hand.records
    [number] = [number for number, text in enumerate(shown, 1) if SOLD[1]["picked"] in text]
    assert NEW[1]["picked"] in shown[2 - number]
    assert all("8 records" in text and "Bancha <b>Evening" in text for text in shown)
    hand.press(f"Show reading {number}")
    assert hand.tip_over(SOLD[3]["picked"]) == f"picked{SOLD[3]['picked']}"
    hand.press(f"Show reading {3 - number}")
    assert hand.tip_over(NEW[3]["picked"]) == f"picked{NEW[3]['picked']}"
    assert hand.records == before
    hand.press(f"Take reading {3 - number}")
    assert hand.records[1:] == NEW[1:]
    assert hand.page.locator("#repair").is_hidden()
    hand.press("Undo")
    assert (readings(hand), hand.records) == (shown, before)
    hand.press(f"Take reading {number}")
    assert (hand.records[1:], store.load("papers")) == (SOLD[1:], wrapper)
    hand.press("Save")
    assert "as revision 2" in hand.page.locator("#written").inner_text()
    assert store.load("papers").layouts[:-1] == wrapper.layouts
    assert Revisions(store, "papers").diff_file(2).is_file()


@in_its_thread
def test_the_page_can_be_taught_while_a_repair_is_looked_for(at, labeller, wrapper, monkeypatch):
    may_answer, propose = threading.Event(), repairs.propose
    monkeypatch.setattr(repairs, "propose", lambda *given: may_answer.wait(60) and propose(*given))
    hand = at(labeller(with_two_dates([tea | {"price": ""} for tea in NEW])))
    try:
        hand.wait_for_review()
        assert "Looking for a repair" in hand.page.locator("#repair").inner_text()
        hand.label(NEW[0]["picked"], "picked")
        assert hand.column("picked") == [tea["picked"] for tea in NEW]
    finally:
        may_answer.set()
    assert hand.page.locator("#repair").is_hidden()
    hand.press("Undo")
    assert "price: not found in the new layout" in readings(hand)[0]


@in_its_thread
def test_the_command_repairs_by_the_history_and_names_the_loss(browser, render, site, store, tmp_path):
    wrapper = taught(render(kettle.listing(kettle.MENU)), kettle.MENU[0])
    layout = wrapper.layouts[0].model_copy(update={"known": []})  # only the history knows the records
    store.save("teas", wrapper := wrapper.model_copy(update={"layouts": [layout]}))
    crawled(History(str(tmp_path / "past.sqlite")), Series("teas", {}), kettle.MENU * 5, wrapper=wrapper)
    url = site.put("/teas", kettle.redesigned())
    command = [sys.executable, "-m", "vexspider", "label", "teas", url, "--no-open", "--history", "past.sqlite"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            hand = Hand(browser, process.stdout.readline().strip())
            [shown] = readings(hand)
            assert "records: 6 a page, usually 30" in shown
            hand.press("Take the repair")
            assert (hand.records, hand.faults) == (kettle.MENU, [])
        finally:
            process.send_signal(signal.SIGINT)


def test_a_repair_that_lacks_a_field_is_offered_once_and_can_be_taught_on(labeller, wrapper):
    tool = labeller(cards([tea | {"price": ""} for tea in NEW]))
    tool.do("rename", name="name", to="tea")
    offer = tool.ask("repairs")
    assert offer["readings"][0]["losses"] == ["price: not found in the new layout"]
    assert not tool.do("repair", version=offer["version"], number=0)["needsRepair"]
    assert tool.column("tea") == [tea["name"] for tea in NEW]
    tool.do("reject", row=7)
    assert tool.column("tea") == [tea["name"] for tea in NEW[:7]]


@pytest.mark.parametrize(("html", "reasons"), [(listing(NEW), ""), (BLOCK, "block page")], ids=["ok", "blocked"])
def test_nothing_is_offered_on_a_page_that_is_read_well_or_is_not_the_source(labeller, wrapper, html, reasons):
    tool = labeller(html)
    offer = tool.ask("repairs")
    assert (offer["readings"], tool.view["needsRepair"]) == ([], bool(reasons))
    assert reasons in " ".join(offer["reasons"])
    with pytest.raises(RefusedError, match="422 no such repair"):
        tool.do("repair", number=0)
