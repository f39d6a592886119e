"""A page that is past a limit is refused by name, and the crawl goes on."""

import gzip

import pytest
from pytest_twisted import ensureDeferred

from tests.crawl import shop
from tests.crawl.test_faults import listed
from tests.reader import slow_reading
from tests.site import Reply
from vexspider import Reader
from vexspider.browser.markup import check_markup
from vexspider.errors import PageError, RefusedError, VexspiderError
from vexspider.limits import Limits
from vexspider.reader import worker

LOW = {"PAGE_BYTES": 200_000, "ELEMENTS": 1000, "NESTING": 40, "RECORDS": 20}
SETTINGS = {f"VEXSPIDER_MAX_{name}": most for name, most in LOW.items()}


def endless(request):
    request.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n")
    while True:
        request.wfile.write(b"tea " * 10_000)


def refusals(done):
    return sorted(line for line in done.alerts if " is refused: " in line)


@ensureDeferred
@pytest.mark.parametrize("wrapper", ["teas", "live_teas"])
async def test_each_limit_refuses_its_page_once(site, crawl, wrapper):
    built = "<body><script>let at = document.body; for (let n = 0; n < 2000; n++) {}</script>"
    pages = {
        "/bytes": (shop.listing() + "tea " * 60_000, "it is larger than 200,000 bytes (VEXSPIDER_MAX_PAGE_BYTES)"),
        "/deep": (shop.listing() + "<div>" * 50, "its elements are nested more than 40 deep (VEXSPIDER_MAX_NESTING)"),
        "/many": (shop.listing() + "<br>" * 1000, "it has more than 1,000 elements (VEXSPIDER_MAX_ELEMENTS)"),
        "/records": (shop.listing(shop.TEAS * 4), "it has more than 20 records (VEXSPIDER_MAX_RECORDS)"),
    }
    pages["/built"] = built.replace("{}", "at.append(document.createElement('i'))"), pages["/many"][1]
    pages["/unending"] = endless, pages["/bytes"][1]
    pages["/zipped"] = Reply(gzip.compress(b"tea " * 10**5), headers={"Content-Encoding": "gzip"}), pages["/bytes"][1]
    urls = [site.put(path, page) for path, (page, _) in pages.items()]
    good = site.put("/teas", shop.listing())
    done = await crawl(wrapper=wrapper, urls=listed([*urls, good]), settings=SETTINGS)
    assert (done.items, done.exit_code, "retry/count" in done.stats) == (shop.items(good), 1, False)
    assert refusals(done) == [f"ERROR {site.url(path)} is refused: {pages[path][1]}" for path in sorted(pages)]
    assert done.stats["vexspider/refused"] == done.stats["vexspider/pages/failed"] == len(pages)


@ensureDeferred
@pytest.mark.parametrize("mode", ["layout", "live"])
async def test_a_reading_that_takes_too_long_is_cut_short(site, crawl, store, teas, monkeypatch, mode):
    monkeypatch.setattr(worker, "_read_sent", slow_reading.read_sent)
    store.save("teas", teas.model_copy(update={"render": mode}))
    slow, good = (site.put(path, shop.listing()) for path in ("/slow", "/teas"))
    done = await crawl(wrapper="teas", urls=listed([slow, good]), settings={"VEXSPIDER_MAX_EXTRACTION_SECONDS": 2})
    assert done.items == shop.items(good)
    assert refusals(done) == [
        f"ERROR {slow} is refused: reading it takes more than 2 seconds (VEXSPIDER_MAX_EXTRACTION_SECONDS)"
    ]


def test_the_environment_sets_the_limits_outside_a_crawl(site, teas, tmp_path, monkeypatch):
    monkeypatch.setenv("VEXSPIDER_MAX_PAGE_BYTES", "100000")
    (file := tmp_path / "large.html").write_text("tea " * 30_000)
    with Reader() as reader:
        for page in (file, site.put("/unending", endless)):
            with pytest.raises(PageError, match="larger than 100,000 bytes"):
                reader.read(teas, page)
        assert reader.read(teas, site.put("/teas", shop.listing())).records == shop.TEAS


@pytest.mark.parametrize("value", ["0", "-1", "1.5", "many", "", "9" * 5000])
def test_a_limit_is_a_whole_number(value):
    with pytest.raises(VexspiderError, match=r"VEXSPIDER_MAX_RECORDS is .*whole number"):
        Limits.of({"VEXSPIDER_MAX_RECORDS": value}.get)


@pytest.mark.parametrize(
    ("html", "limit"),
    [
        ("<div>" * 200_000, "NESTING"),
        ("<div>" * 100_000 + "</div>" * 100_000, "NESTING"),
        ("<p>" + "".join(f"<b id={n}>" for n in range(4000)) + "<p>x" * 4000, "NESTING"),
        ("<i></i>" * 300_000, "ELEMENTS"),
    ],
    ids=["open", "closed", "reopened", "flat"],
)
def test_markup_that_would_tie_a_parser_up_never_reaches_one(html, limit):
    with pytest.raises(RefusedError, match=limit):
        check_markup("http://a.example/", html, Limits())


@pytest.mark.parametrize(
    "html",
    [
        "<table>" + "<tr><td><font size=2><b>a<td><a href=x>b" * 8000,
        "<dl>" + "<dt>a<dd><p>b<wbr><br><img>" * 8000,
        "<ul>" + "<li><span>a" * 400 + "<br>" * 30_000,
        "<script>" + "if (a <b) c = '<div>';" * 30_000 + "</script>",
    ],
    ids=["table", "definitions", "list", "script"],
)
def test_tags_that_need_no_end_are_not_nesting(html):
    assert check_markup("http://a.example/", html, Limits()) is None
