"""Sitemaps, links to follow, and detail pages that lead on."""

import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.nightly.court import as_json, detail, going, row, taught
from tests.site import Reply
from vexspider.crawl.sources import sitemaps
from vexspider.crawl.sources.sitemaps import listing_in
from vexspider.errors import ExampleError, PageError
from vexspider.navigate.links import addresses_of, links_like
from vexspider.plan.document import HtmlDocument
from vexspider.wrapper.navigation import Sitemap

HERE = "https://a.example/"


def sitemap(entries, kind="url"):
    root = "urlset" if kind == "url" else "sitemapindex"
    listed = "".join(f"<{kind}><loc>{url}</loc><lastmod>{day}</lastmod></{kind}>\n" for url, day in entries.items())
    space = "http://www.sitemaps.org/schemas/sitemap/0.9"
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<{root} xmlns="{space}">\n{listed}</{root}>'


def summaries(outcome):
    return sorted((item["_change"], int(item["summary"].split()[4])) for item in outcome.items)


async def test_a_sitemap_is_found_unpacked_matched_and_skipped_by_lastmod(court, site, store, save, night):
    listed = {court.cases[number]["url"]: "2026-03-01" for number in range(30)} | {site.url("/about"): ""}
    site.put("/robots.txt", Reply(f"\ufeffSitemap: {site.url('/index')}\r\n", content_type="text/plain"))
    site.put("/index", Reply(sitemap({site.url("/a.gz"): "", site.url("/index"): ""}, "sitemap"), 200, "text/plain"))
    site.put("/a.gz", lambda _: Reply(gzip.compress(sitemap(listed).encode()), content_type="application/gzip"))
    store.save("case", going(store.load("case"), keys=["_url"], sitemap=Sitemap(url=site.url(), match=r"n=\d")))
    first = await night("case")
    assert (len(first.items), first.alerts, site.hits("/about")) == (30, [], 0)

    court.asked("/case")
    court.cases[1]["judge"] = "Justice Oak"
    listed[court.cases[1]["url"]] = listed[court.cases[3]["url"]] = "2026-03-02"
    del listed[court.cases.pop(2)["url"]], court.cases[3]  # the last is still listed
    second = await night("case")
    assert (summaries(second), second.alerts) == ([("changed", 1), ("gone", 2), ("gone", 3)], [])
    assert court.asked("/case") == ["n=0", "n=1", "n=3"]  # the first shows that the wrapper still works

    listed = dict(list(listed.items())[:2])
    shrunk = await night("case")
    assert shrunk.items == [] and "its sitemap or its links name 2, usually 30" in shrunk.alerts[0]

    wrong = await night("case", sitemap=site.url("/a.gz"), match="/opinion/", changes=None)
    assert wrong.exit_code == 1 and "no address in the sitemap matches '/opinion/'; one is http" in wrong.alerts[0]


PLAIN = sitemap({f"{HERE}é?a=1&amp;b=2": "2026-03-01"})


@pytest.mark.parametrize(
    "body",
    [
        PLAIN.encode(),
        f"\ufeff\r\n\r\n{PLAIN}<!-- cached -->".encode(),
        PLAIN.replace("UTF-8", "UTF-16").encode("utf-16"),
        PLAIN.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
        PLAIN.replace("&amp;", "&").replace("<loc>https://a.example", "<loc>\n ").encode(),
        PLAIN.replace("&amp;", "&").replace("<loc>", "<loc><![CDATA[").replace("</loc>", "]]></loc>").encode(),
    ],
)
def test_a_sitemap_as_sites_write_it(body):
    assert listing_in(HERE, body).pages == {f"{HERE}%C3%A9?a=1&b=2": "2026-03-01"}


@given(st.integers(0, len(PLAIN) - 1), st.booleans())
def test_half_a_sitemap_is_refused(length, is_packed):
    with pytest.raises(PageError, match=r"is no sitemap|breaks off"):
        listing_in(HERE, (gzip.compress if is_packed else bytes)(PLAIN[:length].encode()))


def test_a_sitemap_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(sitemaps, "LARGEST", 1000)
    with pytest.raises(PageError, match="unpacks to more than 1,000 bytes"):
        listing_in(HERE, gzip.compress(b" " * 10**6))


def links(holder, *addresses):
    items = "".join(f'<li><a href="{address}">{address.strip("/")[-4:]}</a></li>' for address in addresses)
    return f"<ul class={holder}>{items}</ul>"


@pytest.mark.parametrize(
    ("page", "example", "later", "found"),
    [
        (links("y", "/op/2024/", "/op/2025/"), "2024", "<p><a href=/op/2026/>x</a><a href=/op/all/>y</a>", "op/2026/"),
        (links("y", "/2024-cases", "/2025-cases"), "/2025-cases", links("z", "/9-cases", "/x-cases"), "9-cases"),
        (links("y", "/l?by=A&n=9", "/l?by=B&n=9"), "/l?by=A&n=9", links("y", "/l?by=Z&n=9", "/l?by=Z"), "l?by=Z&n=9"),
        (
            links("top", "/about", "/help") + links("kinds", "/teas", "/cups") + links("kinds", "/pots"),
            "TEAS",
            links("top", "/jobs") + links("kinds", "/jars", "//b.example/ads"),
            "jars",
        ),
    ],
)
def test_one_link_stands_for_its_like(page, example, later, found):
    rule, _ = links_like(HtmlDocument(HERE, page), example)
    assert addresses_of(rule, HtmlDocument(HERE, later)) == [HERE + found]
    with pytest.raises(ExampleError, match="no link in the HTML"):
        links_like(HtmlDocument(HERE, page), "1999")


async def test_links_are_taught_and_followed_level_by_level(court, site, night, command):
    start = site.put("/", links("top", "/about") + links("years", "/in/2025", "/in/2026"))
    site.put("/in/2025", links("parts", "/part?from=0", "/part?from=10"))
    site.put("/in/2026", links("parts", "/part?from=10", "/part?from=20"))
    site.put("/part", site.pages["/cases"])
    example = [f"--field={name}={court.cases[0][name]}" for name in ("docket", "title")]
    ways = ["--start-url", start, "--follow", "2025", "--follow", "/part?from=0"]
    done = command("vexspider", "learn", "years", court.url, *example, *ways)
    assert f"A crawl follows 2 links like '2025' on {start}" in done.stderr
    outcome = await night("years", changes=None)
    assert (outcome.told, outcome.alerts) == ([("", number) for number in range(30)], [])

    site.put("/", links("top", "/about"))
    lost = await night("years", changes=None)
    assert lost.exit_code == 1 and "has no links like '2025' any more" in lost.alerts[0]


async def test_a_detail_page_holds_a_list_whose_rows_have_details(court, site, store, save, night):
    """Divisions, each with its cases on two pages, each with its own page."""
    save(details={"url": "case"})
    divisions = [{"division": name, "list": site.url(f"/{name}")} for name in ("civil", "criminal", "family")]
    example = {"division": "civil", "list": {"link": divisions[0]["list"]}}
    outer = taught({"all": divisions}, example, keys=["division"], details={"list": "cases"})
    store.save("divisions", outer.model_copy(update={"start_url": site.put("/all", as_json({"all": divisions}))}))

    def shown(*numbers, **more):
        return lambda _: as_json({"cases": [row(court.cases[n]) for n in numbers if n in court.cases], **more})

    site.put("/civil", shown(0, 1, next="/civil2"))
    site.put("/civil2", shown(2, 3))
    site.put("/criminal", shown(3, 4))
    site.put("/family", shown())
    first = await night("divisions")
    found = sorted((item["division"], item["docket"] or "") for item in first.items)
    assert found == [
        *(("civil", f"S26A000{n}") for n in range(4)),
        *(("criminal", f"S26A000{n}") for n in (3, 4)),
        ("family", ""),
    ]
    assert first.alerts == [] and len({item["_id"] for item in first.items}) == 7
    assert (
        next(item for item in first.items if item["docket"] == "S26A0004").items()
        >= detail(court.cases[4])["case"].items()
    )

    del court.cases[2]
    site.put("/criminal", Reply("Not found", 404))
    assert (await night("divisions", {"VEXSPIDER_REFRESH_DAYS": 0})).told == []
    site.put("/criminal", shown(3, 4))
    assert (await night("divisions")).told == [("gone", 2)]
