"""Feeds as servers send them, through the commands and the crawl."""

import json
import shlex
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.engine.pages import teas
from tests.site import Reply

NO_BROWSER = {"VEXSPIDER_CHROMIUM": "/no/such/browser"}
TEAS = [{"name": tea["name"], "grower": tea["grower"]} for tea in teas(10)]
TEAS[1]["grower"] = "Zoë Müller"
FIELDS = ["--field", f"name={TEAS[0]['name']}", "--field", f"grower={TEAS[0]['grower']}"]
JSON = json.dumps({"items": TEAS}, ensure_ascii=False)
RSS = "<rss><channel>{}</channel></rss>".format(
    "".join(f"<item><title>{tea['name']}</title><author>{tea['grower']}</author></item>" for tea in TEAS)
)


def own(rows):
    return [{name: value for name, value in row.items() if not name.startswith("_")} for row in rows]


def as_json(value, status=200):
    return Reply(json.dumps(value), status, "application/json")


SENT = {
    "plain": (JSON.encode(), "application/json"),
    "as HTML": (JSON.encode(), "text/html"),
    "as bytes, with a BOM": (JSON.encode("utf-8-sig"), "application/octet-stream"),
    "UTF-16": (JSON.encode("utf-16"), "text/plain"),
    "Latin-1 by its header": (JSON.encode("latin-1"), "application/json; charset=iso-8859-1"),
    "Latin-1 by its declaration": (
        f'<?xml version="1.0" encoding="ISO-8859-1"?>\r\n{RSS}'.encode("latin-1"),
        "text/xml",
    ),
    "RSS as HTML, after blank lines": (f'\ufeff\n\n<?xml version="1.0"?>{RSS}'.encode(), "text/html"),
}


@pytest.mark.parametrize(("body", "content_type"), SENT.values(), ids=SENT)
async def test_every_entry_reads_it_with_no_browser(vexspider, crawl, site, body, content_type):
    url = site.put("/teas", Reply(body, content_type=content_type))
    done = vexspider("learn", "feed", url, *FIELDS, **NO_BROWSER)
    assert done.returncode == 0 and "needs no browser" in done.stderr, done.stderr
    assert own(vexspider("extract", "feed", url, **NO_BROWSER).rows) == TEAS
    outcome = await crawl(wrapper="feed", settings=NO_BROWSER)
    assert (own(outcome.items), outcome.alerts) == (TEAS, [])


def by_link(request):
    start = int(parse_qs(urlsplit(request.path).query).get("from", ["0"])[0])
    return as_json({"items": TEAS[start : start + 4], "next": f"?from={start + 4}" if start < 8 else None})


def by_posted_cursor(request):
    asked = json.loads(request.rfile.read(int(request.headers["Content-Length"])))
    assert (asked["kind"], request.headers["Content-Type"]) == ("tea", "application/json")
    start = len(asked.get("cursor", ""))
    return as_json({"items": TEAS[start : start + 4], "next_cursor": "x" * (start + 4) * (start < 8)})


def by_page_until_not_found(request):
    start = 5 * int(parse_qs(urlsplit(request.path).query).get("page", ["1"])[0]) - 5
    return as_json({"items": TEAS[start : start + 5]}) if start < 10 else as_json({"detail": "Invalid page."}, 404)


@pytest.mark.parametrize(
    ("server", "options"),
    [
        (by_link, ["--next", "next"]),
        (by_posted_cursor, ["--post", '{"kind": "tea"}', "--next", "next_cursor"]),
        (by_page_until_not_found, ["--next", "page"]),
    ],
)
async def test_a_crawl_goes_through_all_pages(vexspider, crawl, site, server, options):
    assert vexspider("learn", "feed", site.put("/teas", server), *FIELDS, *options).returncode == 0
    outcome = await crawl(wrapper="feed")
    assert (own(outcome.items), outcome.alerts, outcome.exit_code) == (TEAS, [], 0)


async def test_a_renamed_key_is_reported_by_the_crawl_and_mended_by_repair(vexspider, crawl, site, caplog):
    url = site.put("/teas", as_json({"items": TEAS}))
    vexspider("learn", "feed", url, *FIELDS)
    await crawl(wrapper="feed")
    site.put("/teas", as_json({"items": [{"title": tea["name"], "grower": tea["grower"]} for tea in TEAS]}))
    outcome = await crawl(wrapper="feed", settings=NO_BROWSER | {"VEXSPIDER_EVIDENCE_BYTES": 10**6})
    assert own(outcome.items) == TEAS
    assert "name: is read at items[].title, since items[].name is gone" in outcome.alerts[0]
    assert "name in the data: items[].name → items[].title" in vexspider("repair", "feed", url, **NO_BROWSER).stdout
    assert vexspider("verify", "feed", url, "--json", **NO_BROWSER).rows[0]["status"] == "ok"
    assert (await crawl(wrapper="feed")).alerts == []
    explained = vexspider("explain", "feed", url, **NO_BROWSER).stdout
    assert "at items[].title" in explained and "ok, 10 records" in explained

    site.put("/teas", "<h1>Back soon</h1>")
    outcome = await crawl(wrapper="feed")
    assert (outcome.items, outcome.exit_code) == ([], 4)


def test_the_feed_behind_a_live_page_is_offered(vexspider, site):
    site.put("/api", as_json({"items": TEAS}))
    site.put("/beacon", as_json({"ok": True}))
    script = """fetch("/beacon");
    fetch("/api", {method: "POST", body: "kind=tea"}).then((r) => r.json()).then(({items}) => {
        document.body.innerHTML = items.map((t) => `<div><h3>${t.name}</h3><p>${t.grower}</p></div>`).join("") })"""
    done = vexspider("learn", "shop", site.put("/", f"<body><script>{script}</script>"), *FIELDS)
    [command] = [line for line in done.stderr.splitlines() if "--post" in line]
    assert "far cheaper to crawl" in done.stderr
    assert vexspider(*shlex.split(command)[1:]).returncode == 0
    assert own(vexspider("extract", "shop", site.url("/api"), **NO_BROWSER).rows) == TEAS
    assert site.requests[-1].command == "POST"
