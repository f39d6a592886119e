"""Next pages, scripted lists, details, queries and keys. Each site is crawled under both of its markups."""

import csv
import json
import re
import time
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from pytest_twisted import ensureDeferred

from tests.crawl import shop
from tests.navigate import pages
from tests.navigate.pages import BOOKS, MARKUP
from tests.site import Reply
from vexspider.browser import live
from vexspider.wrapper.navigation import Form


def number_of(request):
    return int(parse_qs(urlsplit(request.path).query).get("page", ["1"])[0])


def paged(pager, last, markup="first"):
    return lambda request: pages.page(pages.chunk(number_of(request)), pager(number_of(request), last), markup)


def found(done, **marks):
    own = (item for item in done.items if marks.items() <= item.items())
    # Scrapy may interleave the items of two pages.
    return sorted(({"title": item["title"], "price": item["price"]} for item in own), key=BOOKS.index)


@ensureDeferred
async def test_links_and_numbers_lead_to_the_last_page_mostly_compiled(site, crawl, save, control):
    for markup in MARKUP:
        for name, text, pager in (("worded", "Next", pages.worded), ("numbered", "2", pages.numbered)):
            url = site.put(f"/{name}/{markup}", paged(pager, 12, markup))
            save(f"{name}_{markup}", {"start_url": url}, next=control(text, pager(1, 12)))
    done = await crawl(wrapper="worded_*,numbered_*")
    assert done.alerts == []
    for name in ("worded_first", "worded_renamed", "numbered_first", "numbered_renamed"):
        assert found(done, _wrapper=name) == BOOKS[:60], name
    assert done.stats["vexspider/compiled"] >= 24
    assert "vexspider/rendered/for_next" not in done.stats


@ensureDeferred
async def test_loops_dead_links_limits_and_lost_controls(site, crawl, save, control, closed_url, monkeypatch):
    def to(target):
        return lambda number, _: f"<a href={'?page=2' if number == 1 else target}>Next</a>"

    site.put("/moved", Reply(status=302, headers={"Location": "/around"}))
    ends = {"loop": "?page=1", "around": "/moved", "dead": "/gone", "refused": closed_url}
    taught = control("Next", pages.worded(1, 3))
    for name, target in ends.items():
        save(f"x_{name}", {"start_url": site.put(f"/{name}", paged(to(target), 0))}, next=taught)
    save("x_long", {"start_url": site.put("/long", paged(pages.worded, 9))}, next=taught)
    save("x_lost", {"start_url": site.put("/lost", paged(pages.worded, 1))}, next=taught)

    def with_sessions(request):
        html = paged(to("?page=2"), 0)(request)
        return re.sub(r"href=[^>]*", lambda link: f"{link[0]}&token={len(site.requests)}", html)

    for name, page in {"itself": paged(to("?page=2"), 0), "session": with_sessions, "inert": paged(to("#"), 0)}.items():
        save(f"x_{name}", {"start_url": site.put(f"/{name}", page)}, next=taught)
        ends[name] = None
    monkeypatch.setattr(live, "PATIENCE", 0.5)
    done = await crawl(wrapper="x_*", max_pages="4")
    states = {name: done.stats[f"vexspider/wrappers/x_{name}/status"] for name in (*ends, "long", "lost")}
    assert states == dict.fromkeys(("loop", "around", "long", "itself", "session", "inert"), "ok") | dict.fromkeys(
        ("dead", "refused", "lost"), "degraded"
    )
    assert [found(done, _wrapper=f"x_{name}") for name in ends] == [BOOKS[:10]] * 7
    assert (found(done, _wrapper="x_long"), done.exit_code, len(done.alerts)) == (BOOKS[:20], 0, 4)
    assert any("x_long is cut short" in line for line in done.alerts)


@ensureDeferred
async def test_history_tells_of_a_control_that_has_gone(site, crawl, save, control):
    save("books", next=control("Next", pages.worded(1, 3)))
    assert (await crawl(wrapper="books", url=site.put("/books", paged(pages.worded, 4)))).alerts == []
    done = await crawl(wrapper="books", url=site.put("/books", paged(pages.worded, 1)))
    assert done.alerts == [
        "WARNING wrapper books is degraded: pages: 1 a list, usually 4: the next control seems to be gone"
    ]


@ensureDeferred
async def test_buttons_and_scrolling_give_each_record_once(site, crawl, save, control):
    script = Path(__file__).with_name("lists.js").read_text()
    buttons = {"turn": "Next", "more": "Load more", "failing": "Load more", "endless": "", "window": ""}
    names = [(kind, markup) for kind in buttons for markup in MARKUP if (kind, markup) != ("failing", "renamed")]
    for kind, markup in names:
        button = f"<button>{buttons[kind]}</button>" * bool(buttons[kind])
        batches = json.dumps([[pages.rows([book], markup) for book in pages.chunk(n)] for n in range(1, 5)])
        html = pages.page(pages.chunk(1), button, markup, f"<script>({script})({kind!r}, {batches})</script>")
        how = {"next": control(buttons[kind], button)} if button else {"scroll": True}
        save(f"x_{kind}_{markup}", {"start_url": site.put(f"/{kind}/{markup}", html), "viewport": (900, 400)}, **how)
    site.put("/batch", lambda request: Reply(status=500 if request.path.endswith("failing2") else 200))
    done = await crawl(wrapper="x_*")
    for kind, markup in names:
        assert found(done, _wrapper=f"x_{kind}_{markup}") == BOOKS[: 10 if kind == "failing" else 20], (kind, markup)
    assert len(done.alerts) == 1
    assert "x_failing_first is degraded: its list stops short" in done.alerts[0]
    assert "HTTP 500" in done.alerts[0]


@ensureDeferred
async def test_clicks_wait_for_the_crawl_delay(site, crawl, save, control):
    button, asked = "<button>Load more</button>", []
    batches = json.dumps([[pages.rows(pages.chunk(n))] for n in (1, 2)])
    script = f"<script>({Path(__file__).with_name('lists.js').read_text()})('more', {batches})</script>"
    html = pages.page(pages.chunk(1), button, after=script)
    site.put("/robots.txt", "User-agent: *\nCrawl-delay: 2.5")
    site.put("/batch", lambda _: asked.append(time.monotonic()) or Reply())
    url = site.put("/books", lambda _: asked.append(time.monotonic()) or html)
    save("books", {"start_url": url}, next=control("Load more", button))
    assert found(await crawl(wrapper="books", settings={"ROBOTSTXT_OBEY": True})) == BOOKS[:10]
    assert asked[-1] - asked[-2] >= 2.5


@ensureDeferred
async def test_detail_pages_are_merged_and_a_record_outlives_its_own(site, other_site, crawl, save, store, book):
    store.save("book", book)
    shown = [*BOOKS[:12], BOOKS[0]]
    for number in range(12):
        site.put(f"/book/{number}", pages.detail(number, "first" if number < 6 else "renamed"))
    del site.pages["/book/4"]
    site.put("/book/5", Reply(status=302, headers={"Location": other_site.url().replace("127.0.0.1", "localhost")}))
    site.put("/robots.txt", Reply("User-agent: *\nDisallow: /book/7", content_type="text/plain"))
    save("books", details={"url": "book"})
    done = await crawl(wrapper="books", url=(url := site.put("/books", pages.page(shown))), allowed_domains="127.0.0.1")
    expected = []
    for number in map(BOOKS.index, shown):
        lost = number in (4, 5, 7)
        added = (
            {"year": None, "shelf": None} if lost else {"year": pages.year_of(number), "shelf": f"QB-{number + 100}"}
        )
        expected.append(BOOKS[number] | {"url": site.url(f"/book/{number}"), **added, "_url": url, "_incomplete": lost})
    assert sorted(done.items, key=lambda item: item["url"]) == sorted(expected, key=lambda item: item["url"])
    assert (other_site.requests, site.hits("/book/7"), done.stats["vexspider/incomplete"]) == ([], 0, 3)


@ensureDeferred
async def test_queries_go_through_templates_and_forms_and_keys_drop_repeats(site, crawl, save, control, tmp_path):
    answers = {"thé & c++": BOOKS[:10], "50% #1=x": BOOKS[5:15]}
    sessions = {}

    def form(method, field):
        def reply(_):
            sessions[token := f"t{len(sessions)}"] = None
            inputs = f"<input type=hidden name=token value={token}><input type=search name={field}>"
            html = f"<form method={method} action=/results/{field}>{inputs}</form>"
            return Reply(html, headers={"Set-Cookie": f"s={token}; Path=/"})

        return reply

    def posted(request):
        assert request.headers["Content-Type"] == "application/x-www-form-urlencoded"
        return parse_qs(request.rfile.read(int(request.headers["Content-Length"])).decode())

    def results(request):
        sent = request.rfile.read(int(request.headers["Content-Length"] or 0)).decode() or urlsplit(request.path).query
        field, sent = urlsplit(request.path).path.rpartition("/")[2], parse_qs(sent)
        session = (request.headers["Cookie"] or "").removeprefix("s=")
        if field in sent:
            assert sent["token"] == [session]
            sessions[session] = sent[field][0]
        number = number_of(request)
        shown = answers[sessions[session]][number * 5 - 5 : number * 5]
        return pages.page(shown, pages.worded(number, 2), "first" if field == "q" else "renamed")

    site.put("/results/q", results), site.put("/results/k", results)
    site.put("/s", lambda request: pages.page(answers[parse_qs(urlsplit(request.path).query)["q"][0]]))
    save("x_template", {"query_url": site.url("/s?q={query}")})
    onward = control("Next", pages.worded(1, 2))
    site.put("/results/live", lambda request: pages.page(answers[posted(request)["q"][0]]))
    url = site.put("/live", "<form method=post action=/results/live><input name=q></form>")
    save("x_live", {"render": "live"}, form=Form(url=url, field="q"))
    for name, method, field in (("get", "get", "q"), ("post", "post", "q"), ("renamed", "post", "k")):
        url = site.put(f"/{name}", form(method, field))
        save(f"x_{name}", form=Form(url=url, field="q"), next=onward, keys=["url"] * (name == "renamed"))
    (tmp_path / "queries").write_text("\r\n".join(answers), encoding="utf-8-sig")
    done = await crawl(wrapper="x_*", queries="queries")
    assert done.alerts == []
    for name in ("x_template", "x_get", "x_post", "x_live"):
        assert {query: found(done, _wrapper=name, _query=query) for query in answers} == answers, name
    assert found(done, _wrapper="x_renamed") == BOOKS[:15]


def test_one_csv_has_the_columns_of_all_sources_and_a_broken_one_stops_no_other(site, save, store, teas, command):
    save("books", {"start_url": site.put("/books", pages.page(BOOKS[:5]))})
    store.save("teas", teas.model_copy(update={"start_url": site.put("/teas", shop.listing())}))
    save("blocked", {"start_url": site.put("/blocked", shop.BLOCKED)})
    fast = ["-s", "AUTOTHROTTLE_ENABLED=0", "-s", "RETRY_ENABLED=0", "-s", "VEXSPIDER_EVIDENCE_BYTES=0"]
    done = command("vexspider", "crawl", "books,teas,blocked", "-O", "all.csv", *fast)
    assert (done.returncode, len(done.errors), "blocked is broken" in done.errors[0]) == (4, 1, True)
    rows = list(csv.DictReader(Path("all.csv").read_text().splitlines()))
    assert list(rows[0]) == ["title", "price", "url", "name", "origin", "_url", "_wrapper"]
    assert [row["title"] for row in rows if row["_wrapper"] == "books"] == [book["title"] for book in BOOKS[:5]]
    assert [row["name"] for row in rows if row["_wrapper"] == "teas"] == [tea["name"] for tea in shop.TEAS]


@ensureDeferred
async def test_a_batch_that_fails_once_costs_a_retry_and_scrolling_has_its_limit(site, crawl, save):
    script = Path(__file__).with_name("lists.js").read_text()
    batches = json.dumps([[pages.rows([book], "first") for book in pages.chunk(n)] for n in range(1, 5)])
    html = pages.page(pages.chunk(1), "", "first", f"<script>({script})('endless', {batches})</script>")
    save("books", {"start_url": site.put("/books", html), "viewport": (900, 400)}, scroll=True)
    site.put("/batch", lambda _: Reply(status=503 if site.hits("/books") == 1 else 200))
    done = await crawl(wrapper="books", settings={"VEXSPIDER_MAX_SCROLLS": 1})
    assert (found(done), site.hits("/books")) == (BOOKS[:10], 2)
    assert [" after 2 pages in one tab (VEXSPIDER_MAX_SCROLLS)" in line for line in done.alerts] == [True]
