"""Nothing that a person has done, in the labeller or beside it, is lost without a word."""

import pytest

from tests.labeller import shop
from tests.labeller.conftest import RefusedError
from tests.labeller.hand import in_its_thread
from tests.labeller.test_examples import PRICES, TITLES, titled
from tests.labeller.test_sources import scripted
from vexspider.wrapper.comments import dump_over
from vexspider.wrapper.file import parse
from vexspider.wrapper.revisions import Revisions

LIST = shop.listing(shop.items())


def edit(store, old, new):
    file = store.path("papers")
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new, 1))


@in_its_thread
def test_saving_keeps_edits_comments_and_a_name_that_is_being_typed(labeller, at, store):
    tool = titled(labeller, LIST)
    tool.do("save")
    hand = at(tool)
    edit(store, "fields:\n  title:", "# Ask Ines first\nquery_url: http://127.0.0.1/?q={query}\nfields:\n  title:")
    edit(store, "{type: number}", "{type: number, parse: price}  # with tax")
    hand.page.get_by_label("Name of title").fill("heading")
    hand.page.keyboard.press("Control+s")
    assert "the two are merged" in hand.page.get_by_role("dialog", name="Saved").inner_text()
    saved, lines = store.load("papers"), store.path("papers").read_text().splitlines()
    assert (list(saved.fields), saved.fields["price"].parse) == (["heading", "price"], "price")
    assert lines[1:3] == ["# Ask Ines first", "query_url: http://127.0.0.1/?q={query}"]
    assert lines[5].split() == ["price:", "{type:", "number,", "parse:", "price}", "#", "with", "tax"]
    hand.press("Close")

    hand.label("Coastal Notes, 2001 (print)", "venue")
    Revisions(store, "papers").restore()
    assert "differs from yours in the learned rules" in hand.is_asked("Save")
    hand.answer("Cancel")
    assert (list(store.load("papers").fields), hand.fields) == (["title", "price"], ["heading", "price", "venue"])
    hand.is_asked("Save")
    hand.answer("Keep mine")
    assert list(store.load("papers").fields) == ["heading", "price", "venue"]


def test_a_rollback_is_kept_if_asked_and_undoing_does_not_overwrite_it(labeller, store):
    tool = titled(labeller, LIST)
    tool.do("save")
    tool.mark("Ines Varga", "authors")
    tool.do("save")
    Revisions(store, "papers").restore()
    tool.mark("Coastal Notes, 2001 (print)", "venue")
    assert [field["name"] for field in tool.do("save", keep="file")["fields"]] == ["title", "price"]
    assert len(tool.do("undo")["fields"]) == 4
    with pytest.raises(RefusedError, match=r"409 .* has been changed meanwhile"):
        tool.do("save")
    store.path("papers").write_text("# half done\nfields: [")
    with pytest.raises(RefusedError, match=r"409 .* cannot be read"):
        tool.do("save")
    tool.do("save", keep="mine")
    assert (len(store.load("papers").fields), "# half done" in store.path("papers").read_text()) == (4, True)


def test_comments_stay_beside_their_keys_or_else_at_the_end():
    earlier = """\
# The pier's list
format: 2
fields:
  # what it is called
  title: {}  # never empty
  note: {quantifier: '?', selector: 'a#more'}  # seldom there
  no: {quantifier: '?'}
layouts:
- records: 7  # a usual day
  profiles: {title: {}}
"""
    wrapper = parse(earlier.replace("title", "name").replace("7", "9").encode(), "")
    wrapper = wrapper.model_copy(update={"fields": {n: s for n, s in wrapper.fields.items() if n != "note"}})
    written = dump_over(wrapper, earlier.encode())
    lines = [" ".join(line.split()) for line in written.splitlines()]
    assert lines[:5] == ["# The pier's list", "format: 2", "fields:", "# what it is called", "name: {} # never empty"]
    assert ("- records: 9 # a usual day" in lines, lines[-1]) == (True, "# seldom there")
    assert parse(written.encode(), "") == wrapper


@in_its_thread
def test_it_asks_before_a_key_a_detail_page_or_a_selector_goes(labeller, at, site, store):
    site.put("/papers/Tables", shop.detail)
    tool = titled(labeller, LIST)
    tool.mark(TITLES[0], "url", kind="link")
    tool.do("follow", field="url")
    tool.mark("QX-684", "shelf")
    tool.do("save")
    edit(store, "{type: number}", "{type: number, selector: .venue}")
    hand = at(labeller(LIST))
    hand.page.get_by_text("Which fields tell it").click()
    hand.page.get_by_label("url is a key").check()
    hand.wait()
    question = hand.is_asked("Remove url")
    assert "will have no key" in question
    assert "the detail page papers_detail, which will not be read" in question
    hand.answer("Cancel")
    assert hand.fields == ["title", "price", "url"]
    hand.is_asked("Remove url")
    hand.answer("Go ahead")
    assert hand.fields == ["title", "price"]

    assert hand.column("price") != PRICES
    hand.label(PRICES[1], "price")
    assert "the selector “.venue”" in hand.question
    hand.answer("Go ahead")
    assert hand.column("price") == PRICES


@in_its_thread
def test_fields_carry_over_to_the_page_with_its_scripts_and_records_are_sent_once(labeller, at, other_site):
    more = shop.items(shop.OTHER_TOPICS)
    entries = [*shop.items()[:3], shop.advert("Cheap Watches", classes="paper promoted"), *shop.items()[3:]]
    tool = titled(labeller, scripted("", first=entries, later=[*more, *entries]), live=False)
    tool.do("reject", row=3)
    hand = at(tool)
    hand.page.get_by_label("Run scripts").check()
    hand.wait()
    assert hand.column("title") == [paper["title"] for paper in shop.papers(shop.OTHER_TOPICS)] + TITLES
    view = hand.ask("view")
    assert ([value["value"] for value in view["examples"][0]], len(view["pages"])) == ([TITLES[0], PRICES[0]], 1)

    received = other_site.inbox("/in")
    hand.press("Send to…")
    hand.page.get_by_label("Address to send to").fill(other_site.url("/in"))
    send = hand.page.get_by_role("button", name="Send", exact=True)
    send.click()
    hand.page.get_by_text("Sent 12 records.").wait_for()  # a receiver may answer between the two clicks
    send.click(force=True)
    assert (send.is_disabled(), len(received)) == (True, 1)


def test_fields_whose_example_is_gone_with_the_scripts_carry_over_too(labeller):
    tool = titled(labeller, scripted("", first=shop.items(), later=shop.items(shop.OTHER_TOPICS)), live=False)
    tool.do("run_scripts", on=True)
    assert tool.column("title") == [paper["title"] for paper in shop.papers(shop.OTHER_TOPICS)]
