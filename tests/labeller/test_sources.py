"""Beyond one page: other addresses, next pages, detail pages, scripts, and mending."""

import json

import pytest

from tests.labeller import shop
from tests.labeller.conftest import RefusedError
from tests.labeller.test_examples import FEATURED, PAPERS, PRICES, TITLES, titled
from tests.site import Reply
from vexspider.reader.reading import read
from vexspider.wrapper.revisions import Revisions

LATER = shop.papers(shop.OTHER_TOPICS)
PAGER = "<nav><a href=/list>1</a> <a href=/more>2</a> <a href=/more>Next</a> <a href=/help>Advice</a></nav>"


def test_another_address_is_read_and_can_be_taught_on(labeller, site, store):
    tool = titled(labeller, shop.listing(shop.items()))
    entries = [shop.item(paper, n, extra=f"<i class=note>Copy {n + 1} of 9</i>") for n, paper in enumerate(LATER)]
    view = tool.do("open", address=site.put("/more", shop.listing(entries)))
    assert (tool.column("title"), view["examples"]) == ([paper["title"] for paper in LATER], [])
    tool.mark("Copy 2 of 9", "note")
    assert tool.column("note")[4] == "Copy 5 of 9"
    assert len(tool.do("open", address=site.url("/list"))["examples"]) == 1
    assert (tool.column("price"), tool.column("note")) == (PRICES, [None] * 7)
    tool.do("save")
    assert len(store.load("papers").layouts) == 1


def test_an_error_page_is_shown_and_not_learned_from(labeller, site):
    tool = titled(labeller, shop.listing(shop.items()))
    assert tool.do("open", address=site.put("/gone", Reply("<h1>Gone</h1>", 410)))["status"] == "broken"
    with pytest.raises(RefusedError, match="HTTP status 410"):
        tool.mark("Gone", "title")


def test_only_a_control_that_leads_on_is_taken_for_the_next(labeller, site):
    site.put("/more", shop.listing(shop.items(shop.OTHER_TOPICS)))
    tool = titled(labeller, shop.listing(shop.items(), after=PAGER))
    with pytest.raises(RefusedError, match="does not lead to a next page"):
        tool.do("lead_on", pointed=tool.at(TITLES[2]))
    assert tool.do("lead_on", pointed=tool.at("Next"))["next"]["taught"] == {"text": "Next"}
    view = tool.do("open_next")
    assert (view["page"]["url"], view["next"]["found"]) == (site.url("/more"), None)
    assert tool.do("stay")["next"]["taught"] is None


def test_a_detail_page_must_be_taught_or_unlinked_before_saving(labeller, site, store):
    site.put("/papers/Tables", shop.detail)
    tool = titled(labeller, shop.listing(shop.items()))
    tool.mark(TITLES[0], "url", kind="link")
    assert tool.do("follow", field="url")["wrappers"] == ["papers", "papers_detail"]
    with pytest.raises(RefusedError, match="papers_detail has no field yet"):
        tool.do("save")
    tool.do("unfollow", field="url")
    tool.do("save")
    assert (store.find("papers_detail"), store.load("papers").navigation.details) == (None, {})


def test_a_page_of_the_web_cannot_lead_to_a_file(labeller, tmp_path):
    (private := tmp_path / "private.html").write_text("<h1>Private</h1>")
    tool = titled(labeller, shop.listing(shop.items()).replace("/papers/Tables", private.as_uri()))
    tool.mark(TITLES[0], "url", kind="link")
    with pytest.raises(RefusedError, match="no http or https address"):
        tool.do("follow", field="url")


def scripted(shell, *, first=(), later=None, delay=100):
    fill = f"document.querySelector('ul').innerHTML = {json.dumps(''.join(later or shop.items()))}"
    return f"{shop.listing(first, before=shell)}<script>setTimeout(() => {{ {fill} }}, {delay})</script>"


def test_a_page_that_is_bare_without_its_scripts_is_taught_live(labeller, store):
    tool = titled(labeller, scripted(""))
    assert tool.column("title") == TITLES
    tool.do("save")
    assert store.load("papers").render == "live"


def test_scripts_can_be_turned_on(labeller):
    tool = labeller(scripted("", first=shop.items(shop.OTHER_TOPICS)), live=False)
    assert tool.view["page"].items() >= {"live": False, "hasScripts": True}.items()
    tool.do("run_scripts", on=True)
    tool.mark(TITLES[0], "title")
    assert (tool.column("title"), tool.session.now.wrapper.render) == (TITLES, "live")


def test_mending_adds_a_layout_as_a_new_revision(labeller, store, render):
    old = shop.listing(shop.items())
    titled(labeller, old).do("save")
    html, rows = shop.redesigned()
    tool = labeller(html)
    assert [(f["name"], f["earlier"]) for f in tool.view["fields"]] == [("title", TITLES[0]), ("price", PRICES[0])]
    assert not tool.records
    assert "price: not taught on pages like this one" in tool.mark(rows[0]["title"], "title")["notes"][0]
    tool.mark(rows[0]["price"], "price")
    assert tool.records == rows
    assert tool.do("save")["written"] == [{"file": str(store.path("papers")), "revision": 2}]
    mended = store.load("papers")
    assert (mended, Revisions(store, "papers").in_force()) == (tool.session.now.wrapper, 2)
    assert [record["title"] for record in read(mended, render(old)).records] == TITLES


def test_a_field_that_has_moved_is_mended_by_one_click(labeller):
    titled(labeller, shop.listing(shop.items())).do("save")
    moved = [shop.item(p | {"price": None}, n, extra=f"<div><tt>{n} crowns</tt></div>") for n, p in enumerate(PAPERS)]
    tool = labeller(shop.listing(moved))
    assert tool.view["status"] == "degraded"
    assert tool.mark("2 crowns", "price")["status"] == "ok"
    assert tool.records == [{"title": title, "price": f"{n} crowns"} for n, title in enumerate(TITLES)]


def test_a_saved_wrapper_is_given_a_missed_record_and_keeps_the_others(labeller, store):
    html = shop.listing(shop.items(), before=FEATURED.format("Lamp Oil", "$7.25"))
    titled(labeller, html).do("save")
    tool = labeller(html)
    tool.mark("Lamp Oil", "title")
    tool.mark("$7.25", "price")
    assert (tool.column("price"), len(tool.session.now.wrapper.layouts)) == (["$7.25", *PRICES], 1)


def test_the_fields_of_a_saved_wrapper_can_be_renamed_and_removed(labeller, store):
    html = shop.listing(shop.items())
    titled(labeller, html).do("save")
    tool = labeller(html)
    assert not tool.view["unsaved"]
    tool.do("rename", name="title", to="name")
    assert tool.records[0] == {"name": TITLES[0], "price": PRICES[0]}
    tool.do("remove", name="price")
    tool.do("save")
    assert (tool.column("name"), list(store.load("papers").layouts[0].profiles)) == (TITLES, ["name"])


def test_categories_a_search_and_a_sitemap_are_set_up(labeller, site, store):
    tool = titled(labeller, shop.listing(shop.items()))
    shelves = "".join(f"<li><a href=/shelf/{number}>{name}</a>" for number, name in enumerate(shop.VENUES))
    home = site.put("/", shop.page(f"<form action=/find><input name=q></form><ul>{shelves}</ul>"))
    tool.do("open", address=home)
    assert tool.do("follow_links", pointed=tool.at(shop.VENUES[1]))["reach"]["linksHere"] == 3
    tool.do("search_by", field="q")
    for action, body, message in [
        ("use_sitemap", {"address": home}, "takes the place of the links"),
        ("search_at", {"address": home}, "with {query} in it"),
        ("follow_links", {"pointed": tool.at("Pier Library")}, "that is no link"),
    ]:
        with pytest.raises(RefusedError, match=message):
            tool.do(action, **body)
    tool.do("save")
    saved = store.load("papers")
    [links] = saved.navigation.follow
    assert (saved.start_url, saved.navigation.form.url, links.text, links.records) == (
        home,
        home,
        shop.VENUES[1],
        False,
    )
    tool.do("stop_following_links")
    tool.do("use_sitemap", address=site.url("/sitemap.xml"), match="/shelf/")
    tool.do("search_at", address=site.url("/find?q={query}"))
    tool.do("save")
    saved = store.load("papers")
    assert (saved.navigation.sitemap.match, saved.navigation.form, saved.query_url[-7:]) == ("/shelf/", None, "{query}")


def test_the_order_of_a_date_can_be_given(labeller):
    entries = [shop.item(paper, n, extra=f"<i>0{n + 1}/09/2020</i>") for n, paper in enumerate(PAPERS)]
    tool = titled(labeller, shop.listing(entries))
    tool.mark("01/09/2020", "added")
    assert tool.do("describe", name="added", parse="date", many=False)["status"] == "degraded"
    with pytest.raises(RefusedError, match="is no time zone"):
        tool.do("date", name="added", zone="Atlantis")
    tool.do("date", name="added", order="DMY")
    assert tool.column("added")[2] == "2020-09-03"
