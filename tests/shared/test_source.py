"""Workers of the `source` spider, side by side in this process."""

import json
import threading
from urllib.parse import parse_qs

from pytest_twisted import ensureDeferred
from twisted.internet.defer import gatherResults

from tests.crawl import shop
from tests.health.viewer import view
from tests.navigate import pages
from tests.navigate.test_lists import number_of
from tests.shared.conftest import in_order
from tests.site import Reply
from vexspider.cli import main
from vexspider.health.history.crawls import History
from vexspider.wrapper.navigation import Form


def together(work, **arguments):
    """Two workers, which a site can tell apart, and which each make one request at a time."""
    settings = {"CONCURRENT_REQUESTS_PER_DOMAIN": 1, **arguments.pop("settings", {})}
    return gatherResults([work(settings=settings | {"USER_AGENT": name}, **arguments) for name in "ab"])


def once_both_have_come(page):
    agents, both = set(), threading.Event()

    def reply(request):
        agents.add(request.headers["User-Agent"])
        if len(agents) == 2:
            both.set()
        both.wait(50)
        return page(request)

    return reply


@ensureDeferred
async def test_sessions_details_and_keys_give_each_record_once(site, work, save, store, book, control, tmp_path):
    answers, sessions = {"salt": pages.BOOKS[:10], "amber": pages.BOOKS[:5] + pages.BOOKS[10:15]}, {}

    def form(request):
        sessions[token := request.headers["User-Agent"]] = None
        html = "<form method=post action=/results><input type=search name=q></form>"
        return Reply(html, headers={"Set-Cookie": f"s={token}; Path=/"})

    def results(request):
        session, number = request.headers["Cookie"].removeprefix("s="), number_of(request)
        if request.command == "POST":
            sessions[session] = parse_qs(request.rfile.read(int(request.headers["Content-Length"])).decode())["q"][0]
            return Reply(status=303, headers={"Location": "/results?page=1"})
        if (number, site.hits(request.path)) == (2, 1):
            return Reply("Busy", 503)
        return pages.page(answers[sessions[session]][number * 5 - 5 : number * 5], pages.worded(number, 2))

    site.put("/results", results)
    for number in range(15):
        site.put(f"/book/{number}", pages.detail(number))
    store.save("book", book)
    search = Form(url=site.put("/search", once_both_have_come(form)), field="q")
    save("books", form=search, next=control("Next", pages.worded(1, 2)), details={"url": "book"}, keys=["url"])
    (tmp_path / "queries").write_text("\n".join(answers))

    done = await together(work, wrapper="books", queries="queries")
    assert [(each.exit_code, each.alerts, each.stats["finish_reason"]) for each in done] == [(0, [], "finished")] * 2
    found = sorted((item["year"], item["title"], item["_incomplete"]) for each in done for item in each.items)
    assert found == [(pages.year_of(n), pages.BOOKS[n]["title"], False) for n in range(15)]
    assert sum(each.stats.get("vexspider/repeats", 0) for each in done) == 5


@ensureDeferred
async def test_a_run_is_one_crawl_in_history_and_a_breakage_alerts_once(
    site, work, postgres_url, tmp_path, background, renderer
):
    urls = [site.url(f"/teas?{n}") for n in range(4)]
    (tmp_path / "urls").write_text("\n".join(urls))
    sent = site.inbox("/hook")
    settings = {"VEXSPIDER_HISTORY": postgres_url, "VEXSPIDER_ALERTS": site.url("/hook").replace("http", "json")}

    site.put("/teas", once_both_have_come(lambda _: shop.listing()))
    done = await together(work, wrapper="teas", urls="urls", settings=settings, run="monday")
    assert in_order(done[0].items + done[1].items) == in_order(item for url in urls for item in shop.items(url))
    assert [(each.exit_code, each.alerts, bool(each.items)) for each in done] == [(0, [], True)] * 2

    site.put("/teas", once_both_have_come(lambda _: Reply("Go away", 403, "text/plain")))
    done = await together(work, wrapper="teas", urls="urls", settings=settings, run="tuesday")
    assert [each.exit_code for each in done] == [4, 4]
    (message,) = map(json.loads, sent)
    assert message["title"] == "vexspider: wrapper teas is broken"
    assert message["message"].startswith("4 of 4 pages broken")

    history = History(postgres_url)
    crawls = [(crawl.status, crawl.figures.pages) for crawl in history.crawls(history.states()[0].series)]
    assert crawls == [("ok", {"ok": 4}), ("broken", {"broken": 4})]

    assert main(["health", "teas", "--history", postgres_url, "--html", "report.html"]) == 4
    shown = view(background, renderer, tmp_path / "report.html")["teas"]
    assert shown["cost"][0] == "about 24 records not delivered: 1 crawl gave 0 of the usual 24"
    assert shown["commands"][-1].startswith("vexspider crawl teas -a urls=urls -s ")
    assert "s3cret" not in (tmp_path / "report.html").read_text("utf-8")


@ensureDeferred
async def test_a_worker_that_cannot_do_its_part_leaves_it_to_the_others(site, work, store, teas, tmp_path):
    url, listing = site.put("/teas", shop.scripted()), tmp_path / "urls"
    listing.write_text(url)
    ours = {"wrapper": "teas", "urls": "urls"}

    async def refusal(settings=None, **arguments):
        done = await work(settings=settings, **ours | arguments)
        assert (done.exit_code, len(done.alerts)) == (1, 1)
        return f"{done.stats['finish_reason']}: {done.alerts[0]}"

    assert (await refusal({"VEXSPIDER_CHROMIUM": "/no/such/browser"})).startswith("no_browser")
    differ = "cannot_share: ERROR this worker and run night differ in {}: give every worker the same, or choose another"
    assert (await refusal(wrapper="live_teas")).startswith(differ.format("the wrappers"))
    assert (await refusal(max_pages="3")).startswith(differ.format("the arguments"))
    listing.write_text(f"{url}?more")
    assert (await refusal()).startswith(differ.format("the start pages"))
    listing.write_text(url)
    store.save("teas", teas.model_copy(update={"navigation": teas.navigation.model_copy(update={"keys": ["name"]})}))
    assert (await refusal()).startswith(differ.format("wrapper teas"))
    assert site.requests == []

    store.save("teas", teas)
    done = await work(wrapper="teas", url=url)
    assert (done.exit_code, done.items, done.stats["vexspider/rendered/live"]) == (0, shop.items(url), 1)
    (state,) = History(str(tmp_path / ".vexspider/history.sqlite")).states()
    assert state.series.arguments == {"urls": "urls"}
